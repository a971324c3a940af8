package e2e_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/e2e/harness"
	"github.com/cdktfeks/cdktf-eks/e2e/localaws"
	"github.com/cdktfeks/cdktf-eks/e2e/localaws/eksapi"
	"github.com/cdktfeks/cdktf-eks/e2e/toolchain"
)

// program is a cluster with one managed group, which a test edits between deploys.
type program struct {
	*harness.Scenario
	t       *testing.T
	cluster eks.ClusterProps
	// before may put tokens in a copy of the props. After adds to the stack, and may change the group.
	before func(cdktf.TerraformStack, *eks.ClusterProps)
	after  func(cdktf.TerraformStack, *eks.Cluster, *nodegroup.ManagedProps) error
}

func newProgram(t *testing.T, s *harness.Scenario) *program {
	t.Helper()
	return &program{Scenario: s, t: t, cluster: quickCluster(s.ExistingNetwork())}
}

func (p *program) synth() {
	p.t.Helper()
	p.Synth(func(stack cdktf.TerraformStack) error {
		props := p.cluster
		if p.before != nil {
			p.before(stack, &props)
		}
		cluster, err := eks.NewCluster(stack, "cluster", props)
		group := nodegroup.ManagedProps{Cluster: cluster}
		if err == nil && p.after != nil {
			err = p.after(stack, cluster, &group)
		}
		if err == nil {
			_, err = nodegroup.NewManaged(stack, "general", group)
		}
		return err
	})
}

// deploy applies the program, and fails the test if anything that it kept was missing on the way.
func (p *program) deploy() *harness.Plan {
	p.t.Helper()
	p.synth()
	watch := p.Watch()
	plan := p.Apply()
	watch.ExpectNoGap()
	return plan
}

// refusal returns why Terraform refuses to plan the program.
func (p *program) refusal() string {
	p.t.Helper()
	p.synth()
	_, err := p.TryPlan()
	require.Error(p.t, err)
	return err.Error()
}

var stateCommand = regexp.MustCompile("`terraform (state (?:mv|rm) [^`]+)`")

// runStateCommands runs those that a refusal gives.
func runStateCommands(t *testing.T, root *harness.Root, refusal string) {
	t.Helper()
	commands := stateCommand.FindAllStringSubmatch(refusal, -1)
	require.NotEmpty(t, commands, refusal)
	done := map[string]bool{}
	for _, command := range commands {
		if done[command[1]] { // Several conditions of one guard may fail.
			continue
		}
		done[command[1]] = true
		_, err := root.Terraform(strings.Fields(strings.ReplaceAll(command[1], "'", ""))...)
		require.NoError(t, err)
	}
}

func asVariable(stack cdktf.TerraformStack, name, value string) string {
	return *cdktf.NewTerraformVariable(stack, &name, &cdktf.TerraformVariableConfig{Default: value}).StringValue()
}

func (p *program) scopeOf(principal, policy string) []string {
	p.t.Helper()
	associated := p.Cluster().AccessEntries[principal].Policies["arn:aws:eks::aws:cluster-access-policy/"+policy]
	require.NotNil(p.t, associated, "%s has no %s", principal, policy)
	return associated.AccessScope.Namespaces
}

const teamARN, leadARN = "arn:aws:iam::111122223333:role/teams/shop", "arn:aws:iam::111122223333:role/lead"

func TestAccessEditsLoseNothingUnderCreateBeforeDestroy(t *testing.T) {
	harness.Each(t, []toolchain.Toolchain{toolchain.Current, toolchain.Oldest, toolchain.OpenTofu}, func(t *testing.T, s *harness.Scenario) {
		p := newProgram(t, s)
		p.cluster.KubernetesVersion, p.cluster.Admins, p.cluster.CreatorIsAdmin = "1.34", nil, true
		p.cluster.AccessEntries = []eks.AccessEntry{
			{PrincipalARN: teamARN, Username: "shop", Policies: []eks.AccessPolicy{{Name: eks.EditPolicy, Namespaces: []string{"a"}}}},
			{PrincipalARN: leadARN, Policies: []eks.AccessPolicy{{Name: eks.ClusterAdminPolicy, Namespaces: []string{"a"}}}},
		}
		team, lead := &p.cluster.AccessEntries[0], &p.cluster.AccessEntries[1]
		p.after = func(stack cdktf.TerraformStack, cluster *eks.Cluster, group *nodegroup.ManagedProps) error {
			group.DependsOn = []cdktf.ITerraformDependable{cluster.AccessReady}
			cdktf.NewDataResource(stack, new("certificate"), &cdktf.DataConfig{
				DependsOn: &[]cdktf.ITerraformDependable{cluster.Ready}, Lifecycle: &cdktf.TerraformResourceLifecycle{CreateBeforeDestroy: new(true)},
			})
			return nil
		}
		p.deploy()

		team.Policies[0].Namespaces, p.cluster.KubernetesVersion = []string{"a", "b"}, "1.35"
		assert.Contains(t, p.refusal(), "updates the cluster and also changes the namespaces")

		p.cluster.KubernetesVersion, team.Username, lead.Policies[0].Namespaces = "1.34", "", nil
		p.deploy()
		assert.ElementsMatch(t, []string{"a", "b"}, p.scopeOf(teamARN, eks.EditPolicy))
		assert.Empty(t, p.scopeOf(leadARN, eks.ClusterAdminPolicy))
		assert.Equal(t, "arn:aws:sts::111122223333:assumed-role/shop/{{SessionName}}", *p.Cluster().AccessEntries[teamARN].Username)

		// A policy that is new has nothing to lose by an update of the cluster.
		p.cluster.KubernetesVersion, lead.Policies[0].Namespaces = "1.35", nil
		team.Policies = append(team.Policies, eks.AccessPolicy{Name: eks.ViewPolicy, Namespaces: []string{"c"}})
		p.deploy()

		p.cluster.CreatorIsAdmin, p.cluster.Admins = false, []string{"arn:aws:iam::" + s.AWS.ID + ":user/" + eksapi.CallerName}
		runStateCommands(p.t, p.Root, p.refusal())
		assert.Empty(t, p.deploy().Calls.Writes().Names())
		s.ExpectSettled()
	})
}

func TestAnAdminInAnotherFormIsNeverLeftOut(t *testing.T) {
	p := newProgram(t, harness.New(t, harness.Options{}))
	p.deploy()
	p.before = func(stack cdktf.TerraformStack, props *eks.ClusterProps) {
		props.Admins = append([]string{asVariable(stack, "admin", adminARN)}, props.Admins[1:]...)
	}
	assert.Contains(t, p.refusal(), "writes the access of a principal in another form")

	// Beside a new admin the plan cannot tell, so the order of the calls has to.
	p.cluster.Admins = append(p.cluster.Admins, leadARN)
	p.synth()
	p.AWS.Slow(localaws.Named("eks:DeleteAccessEntry"), 2*time.Second)
	p.Apply()
	assert.Empty(t, p.scopeOf(adminARN, eks.ClusterAdminPolicy))
	p.ExpectSettled()
}

func createNodeRole(s *harness.Scenario) string {
	const trust = `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"ec2.amazonaws.com"},"Action":"sts:AssumeRole"}]}`
	return s.Do("iam", "CreateRole", "RoleName", "nodes", "AssumeRolePolicyDocument", trust).Get("Role.Arn").String()
}

func TestAnAccessEntryStaysInItsStack(t *testing.T) {
	s := harness.New(t, harness.Options{})
	props := quickCluster(s.ExistingNetwork())
	nodeRole := createNodeRole(s)
	props.Addons = map[string]eks.Addon{eks.CoreDNS: {Skip: true}}
	synth := func(named bool, order ...string) {
		s.SynthApp(func(app cdktf.App) error {
			cluster, err := eks.NewCluster(s.NewStack(app, "cluster"), "cluster", props)
			for _, name := range order {
				group := nodegroup.SelfManagedProps{Cluster: cluster, Size: nodegroup.Size{Max: 1}, ExistingAccessEntry: named && name == "green"}
				group.Role.ExistingARN = nodeRole
				if err == nil {
					_, err = nodegroup.NewSelfManaged(s.NewStack(app, name), name, group)
				}
			}
			return err
		})
	}
	synth(false, "blue", "green")
	for _, name := range []string{"cluster", "blue", "green"} {
		s.Stack(name).Apply()
	}

	synth(false, "green", "blue")
	for _, name := range []string{"blue", "green"} {
		_, err := s.Stack(name).TryPlan()
		assert.ErrorContains(t, err, "Put the calls back in their order, or set ExistingAccessEntry", name)
	}

	synth(true, "green", "blue")
	for _, name := range []string{"blue", "green"} {
		assert.Empty(t, s.Stack(name).Apply().Calls.Writes().Names(), name)
	}
}
