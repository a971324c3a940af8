package e2e_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/fargate"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/e2e/harness"
	"github.com/cdktfeks/cdktf-eks/e2e/localaws"
	"github.com/cdktfeks/cdktf-eks/e2e/toolchain"
)

const replacedByItself = "would be replaced by itself"

var allTerraforms = []toolchain.Toolchain{toolchain.Current, toolchain.Oldest, toolchain.OpenTofu}

// deployWithTaint fails the read that follows a write, expects the next plan to be refused, and does what that says.
func (p *program) deployWithTaint(read, write, tainted string) {
	p.t.Helper()
	p.synth()
	watch := p.Watch()
	// Creating a role lists its policies too, so a read of any other role is the wrong one.
	written := map[string]bool{}
	p.AWS.Fail(func(c localaws.Call) bool {
		role := c.Param("RoleName")
		written[role] = written[role] || c.Name() == write
		return written[role] && c.Name() == read
	})
	_, err := p.TryApply()
	require.ErrorContains(p.t, err, localaws.CodeInjected)
	addresses := p.Tainted()
	require.Len(p.t, addresses, 1)
	require.Regexp(p.t, tainted, addresses[0])
	assert.Contains(p.t, p.refusal(), replacedByItself)
	_, err = p.Terraform("untaint", addresses[0])
	require.NoError(p.t, err)
	p.Apply()
	watch.ExpectNoGap()
	p.ExpectSettled()
}

func TestATaintedResourceIsNeverReplacedByItself(t *testing.T) {
	harness.Each(t, allTerraforms, func(t *testing.T, s *harness.Scenario) {
		p := newProgram(t, s)
		p.cluster.Addons = map[string]eks.Addon{eks.KubeProxy: {Skip: true}}
		var options iam.RoleOptions
		var more func(cdktf.TerraformStack, *eks.Cluster) error
		p.after = func(stack cdktf.TerraformStack, cluster *eks.Cluster, group *nodegroup.ManagedProps) error {
			if group.Role = options; more == nil {
				return nil
			}
			return more(stack, cluster)
		}
		const attachment = `^aws_iam_role_policy_attachment\.`
		p.deployWithTaint("iam:ListAttachedRolePolicies", "iam:AttachRolePolicy", attachment)

		p.cluster.Addons = nil
		p.deployWithTaint("eks:DescribeAddon", "eks:CreateAddon", `^aws_eks_addon\..*kube-proxy`)

		role := iam.RoleOptions{NamePrefix: "first-"}
		more = func(stack cdktf.TerraformStack, cluster *eks.Cluster) error {
			return errorOf(fargate.NewProfile(stack, "jobs", fargate.ProfileProps{
				Cluster: cluster, Role: role, Selectors: []fargate.Selector{{Namespace: "jobs"}},
			}))
		}
		p.deployWithTaint("eks:DescribeFargateProfile", "eks:CreateFargateProfile", `^aws_eks_fargate_profile\.`)

		// The plan after this failure also replaces the profile, and for a good reason.
		role.NamePrefix = "second-"
		p.deployWithTaint("iam:ListAttachedRolePolicies", "iam:AttachRolePolicy", attachment)

		// A successor under another role is another attachment.
		options.NamePrefix = "other-"
		assert.Len(t, p.deploy().Calls.Named("iam:DeleteRole"), 1)

		for address := range s.State("aws_cloudwatch_log_group") {
			_, err := s.TryPlan("-replace=" + address)
			assert.ErrorContains(t, err, replacedByItself)
			_, err = s.TryPlan("-replace="+address, "-replace=terraform_data._eks-guards_taints")
			assert.NoError(t, err)
		}
	})
}

// A module may hold a create_before_destroy resource, but this one has none.
func TestAModuleThatWaitsForAccessStopsNoRoutineEdit(t *testing.T) {
	p := newProgram(t, harness.New(t, harness.Options{}))
	source := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(source, "main.tf"), []byte(`resource "terraform_data" "app" {}`), 0o600))
	namespace, secondTeam := "a", false
	p.before = func(stack cdktf.TerraformStack, props *eks.ClusterProps) {
		scope := []string{asVariable(stack, "namespace", namespace)}
		props.AccessEntries = []eks.AccessEntry{{PrincipalARN: teamARN, Policies: []eks.AccessPolicy{
			{Name: eks.ViewPolicy, Namespaces: scope}, {Name: eks.ClusterAdminPolicy, Namespaces: scope},
		}}}
		if secondTeam {
			props.AccessEntries = append(props.AccessEntries, eks.AccessEntry{
				PrincipalARN: teamARN + "-2", Policies: []eks.AccessPolicy{{Name: eks.ViewPolicy, Namespaces: scope}},
			})
		}
	}
	p.after = func(stack cdktf.TerraformStack, cluster *eks.Cluster, _ *nodegroup.ManagedProps) error {
		_, policies := cluster.AccessEntry(teamARN)
		cdktf.NewTerraformHclModule(stack, new("app"), &cdktf.TerraformHclModuleConfig{
			Source: &source, SkipAssetCreationFromLocalModules: new(true),
			DependsOn: &[]cdktf.ITerraformDependable{cluster.Ready, policies[eks.ViewPolicy], policies[eks.ClusterAdminPolicy]},
		})
		return errorOf(fargate.NewProfile(stack, "jobs", fargate.ProfileProps{Cluster: cluster, Name: "jobs", Selectors: []fargate.Selector{{Namespace: namespace}}}))
	}
	p.deploy()

	namespace, p.cluster.ZonalShift = "b", true
	assert.Contains(t, p.refusal(), "updates the cluster and also changes the namespaces", "although only a variable's value changes")
	secondTeam = true
	assert.Contains(t, p.refusal(), "updates the cluster and also changes the namespaces", "a new policy hides no change of another")
	secondTeam, p.cluster.ZonalShift = false, false
	p.deploy()
	assert.Equal(t, []string{"b"}, p.scopeOf(teamARN, eks.ViewPolicy))
	secondTeam, p.cluster.ZonalShift = true, true
	p.deploy()
	p.ExpectSettled()
}
