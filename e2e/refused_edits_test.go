package e2e_test

import (
	"regexp"
	"testing"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/iampolicy"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/e2e/harness"
	"github.com/cdktfeks/cdktf-eks/e2e/localaws"
	"github.com/cdktfeks/cdktf-eks/e2e/toolchain"
)

var allTerraforms = []toolchain.Toolchain{toolchain.Current, toolchain.Oldest, toolchain.OpenTofu}

func TestATaintedPolicyOrAddonIsNeverReplacedByItself(t *testing.T) {
	harness.Each(t, allTerraforms, func(t *testing.T, s *harness.Scenario) {
		p := newProgram(t, s)
		p.cluster.Addons = map[string]eks.Addon{eks.KubeProxy: {Skip: true}}
		var options iam.RoleOptions
		p.after = func(_ cdktf.TerraformStack, _ *eks.Cluster, group *nodegroup.ManagedProps) error {
			group.Role = options
			return nil
		}
		p.deploy()

		failRead := func(read, write string, tainted *regexp.Regexp) {
			p.synth()
			watch := p.Watch()
			p.AWS.Fail(localaws.Named(read).After(localaws.Named(write)))
			_, err := p.TryApply()
			require.ErrorContains(t, err, localaws.CodeInjected)
			assert.Contains(t, p.refusal(), "would be replaced by itself")
			addresses := p.Tainted()
			require.Len(t, addresses, 1)
			assert.Regexp(t, tainted, addresses[0])
			_, err = p.Terraform("untaint", addresses[0])
			require.NoError(t, err)
			p.Apply()
			watch.ExpectNoGap()
			p.ExpectSettled()
		}
		options.NamePrefix = "own-"
		failRead("iam:ListAttachedRolePolicies", "iam:AttachRolePolicy", regexp.MustCompile(`^aws_iam_role_policy_attachment\.general_`))
		p.cluster.Addons = nil
		failRead("eks:DescribeAddon", "eks:CreateAddon", regexp.MustCompile(`^aws_eks_addon\..*kube-proxy`))

		// A successor under another role is another attachment.
		options.NamePrefix = "other-"
		assert.Len(t, p.deploy().Calls.Named("iam:DeleteRole"), 1)
	})
}

func TestEditsThatWouldTakeAwayPermissionsAreRefused(t *testing.T) {
	p := newProgram(t, harness.New(t, harness.Options{}))
	const driver = "aws-ebs-csi-driver"
	p.cluster.Addons = map[string]eks.Addon{driver: {Identity: iam.IRSA}, eks.VPCCNI: {Identity: iam.PodIdentity}}
	var prefix string
	ids := []string{"blue"}
	p.after = func(stack cdktf.TerraformStack, cluster *eks.Cluster, group *nodegroup.ManagedProps) error {
		group.Role.NamePrefix = prefix
		policy := iampolicy.NewIamPolicy(stack, new("policy"), &iampolicy.IamPolicyConfig{
			Name: new("images"), Policy: iam.Document{{Actions: []string{"s3:GetObject"}, Resources: []string{"*"}}}.Attribute(),
		})
		for _, id := range ids {
			role := iam.RoleOptions{Policies: map[string]string{"images": *policy.Arn()}}
			if _, err := nodegroup.NewManaged(stack, id, nodegroup.ManagedProps{Cluster: cluster, Role: role}); err != nil {
				return err
			}
		}
		return nil
	}
	p.deploy()

	// Each refusal is followed by the way through that it gives.
	p.cluster.Addons[driver] = eks.Addon{}
	assert.Contains(t, p.refusal(), "its role would stop trusting the running pods")
	p.cluster.Addons[driver] = eks.Addon{Role: iam.RoleOptions{NamePrefix: "driver-"}}
	p.deploy()

	delete(p.cluster.Addons, eks.VPCCNI)
	prefix = "general-"
	assert.Contains(t, p.refusal(), "vpc-cni would lose its own role while a role of nodes is replaced")
	prefix = ""
	p.deploy()

	prefix, ids = "general-", []string{"green"}
	assert.Contains(t, p.refusal(), "A role with policies of yours, such as green/role, would replace another")
	ids = []string{"blue", "green"}
	p.deploy()
	ids = []string{"green"}
	p.deploy()
	p.ExpectSettled()
}

func TestNodesReachTheAPIWhileTheirSecurityGroupIsReplaced(t *testing.T) {
	f := newFleet(harness.New(t, harness.Options{}))
	f.managed["system"] = &nodegroup.ManagedProps{}
	f.deploy()

	f.cluster.NodeSecurityGroup.Description, f.cluster.ControlPlaneSecurityGroup.Description = "second", "second"
	assert.Contains(t, f.refusal(t), "replaces both the nodes' and the control plane's")
	f.cluster.ControlPlaneSecurityGroup.Description = ""
	f.deployAfterFailing(t, localaws.Named("eks:UpdateNodegroupVersion"))
	f.cluster.ControlPlaneSecurityGroup.Description = "second"
	f.deployAfterFailing(t, localaws.Named("eks:UpdateClusterConfig"))

	f.self["web"], f.cluster.NodeSecurityGroup.Description = &nodegroup.SelfManagedProps{}, "third"
	assert.Contains(t, f.refusal(t), "cannot wait for self-managed nodes")
}
