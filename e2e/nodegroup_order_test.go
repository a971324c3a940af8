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
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/e2e/harness"
	"github.com/cdktfeks/cdktf-eks/e2e/localaws"
)

// deployAfterFailing fails one call of an edit, deploys again, and expects that nothing was missing at any time.
// Groups are slow to come and to go, as on AWS, so whatever does not wait for them overtakes them.
func (f *fleet) deployAfterFailing(t *testing.T, call localaws.Match) {
	t.Helper()
	f.Synth(f.define)
	watch := f.Watch()
	defer f.AWS.Slow(localaws.Named("eks:CreateNodegroup", "eks:DeleteNodegroup",
		"autoscaling:CreateAutoScalingGroup", "autoscaling:DeleteAutoScalingGroup"), 2*time.Second)()
	f.AWS.Fail(call)
	_, err := f.TryApply()
	require.ErrorContains(t, err, localaws.CodeInjected)
	f.Apply()
	watch.ExpectNoGap()
	f.ExpectSettled()
}

func TestTheOnlyGroupKeepsItsRoleUntilItHasGone(t *testing.T) {
	harness.Each(t, bothProviders, func(t *testing.T, s *harness.Scenario) {
		f := newFleet(s)
		only := &nodegroup.ManagedProps{}
		f.managed["system"] = only
		f.deploy()

		// A group that fails to come up stays in the state, beside the one that it was to replace.
		only.Role.Policies = map[string]string{"ssm": "arn:aws:iam::aws:policy/AmazonSSMManagedInstanceCore"}
		f.deployAfterFailing(t, localaws.Named("eks:DescribeNodegroup").After(localaws.Named("eks:CreateNodegroup")))

		only.Role = iam.RoleOptions{}
		f.deployAfterFailing(t, localaws.Named("eks:CreateNodegroup"))

		only.OwnRole = true
		f.deployAfterFailing(t, localaws.Named("eks:DeleteNodegroup"))
	})
}

// existingNodeRole makes a role that no stack manages, and an instance profile that holds it.
func existingNodeRole(s *harness.Scenario, name string) (role, profile string) {
	const trust = `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"ec2.amazonaws.com"},"Action":"sts:AssumeRole"}]}`
	role = s.Do("iam", "CreateRole", "RoleName", name, "AssumeRolePolicyDocument", trust).Get("Role.Arn").String()
	for _, policy := range []string{"AmazonEKSWorkerNodePolicy", "AmazonEC2ContainerRegistryPullOnly", "AmazonEKS_CNI_Policy"} {
		s.Do("iam", "AttachRolePolicy", "RoleName", name, "PolicyArn", "arn:aws:iam::aws:policy/"+policy)
	}
	profile = s.Do("iam", "CreateInstanceProfile", "InstanceProfileName", name).Get("InstanceProfile.Arn").String()
	s.Do("iam", "AddRoleToInstanceProfile", "InstanceProfileName", name, "RoleName", name)
	return role, profile
}

func TestNodesKeepTheirEntryAndProfileWhenAGroupChangesKindOrName(t *testing.T) {
	s := harness.New(t, harness.Options{})
	f := newFleet(s)
	role, profile := existingNodeRole(s, "nodes")
	existing := iam.RoleOptions{ExistingARN: role}
	f.self["web"], f.self["own"] = &nodegroup.SelfManagedProps{Role: existing}, &nodegroup.SelfManagedProps{OwnRole: true}
	f.deploy()

	f.self["web"].ExistingProfileARN = profile
	assert.Equal(t, []string{"autoscaling:CreateAutoScalingGroup", "autoscaling:DeleteAutoScalingGroup", "iam:RemoveRoleFromInstanceProfile"},
		f.deployUndrained(t).Calls.Named("autoscaling:CreateAutoScalingGroup", "autoscaling:DeleteAutoScalingGroup", "iam:RemoveRoleFromInstanceProfile").Names(),
		"the old nodes keep their profile until they are gone")

	clear(f.self)
	f.managed["web"], f.managed["own"] = &nodegroup.ManagedProps{Role: existing}, &nodegroup.ManagedProps{OwnRole: true}
	refusal := f.refusal(t)
	assert.Contains(t, refusal, "role/nodes would pass between a managed Linux group")
	assert.Regexp(t, `role/test-own-\w+ would pass between`, refusal)

	f.managed["web"].Role, f.managed["own"].Role.NamePrefix = iam.RoleOptions{}, "other-"
	f.deployAfterFailing(t, localaws.Named("eks:CreateNodegroup"))

	f.managed = map[string]*nodegroup.ManagedProps{"renamed": {}}
	f.deployAfterFailing(t, localaws.Named("eks:CreateNodegroup"))

	f.managed, f.self["again"] = nil, &nodegroup.SelfManagedProps{}
	f.deployAfterFailing(t, localaws.Named("autoscaling:CreateAutoScalingGroup"))
}

func TestASelfManagedGroupIsStillReplacedAfterItsSuccessorHasFailed(t *testing.T) {
	f := newFleet(harness.New(t, harness.Options{}))
	f.self["web"] = &nodegroup.SelfManagedProps{LifecycleHooks: []nodegroup.LifecycleHook{{Name: "drain", Transition: nodegroup.Terminating}}}
	f.managed["system"] = &nodegroup.ManagedProps{}
	f.deploy()

	// Linux and Windows nodes have different roles, and the group's name does not tell which.
	for i, call := range []string{"iam:CreateInstanceProfile", "autoscaling:CreateAutoScalingGroup"} {
		f.self["web"].Node.OS = []nodegroup.OS{nodegroup.Windows{}, nodegroup.AL2023{}}[i]
		f.Synth(f.define)
		watch := f.Watch()
		f.AWS.Fail(localaws.Named(call))
		_, err := f.TryApply()
		require.ErrorContains(t, err, localaws.CodeInjected)

		_, err = f.TryPlan(regexp.MustCompile(`-replace=aws_[\w.-]+`).FindAllString(f.refusal(t), -1)...)
		require.NoError(t, err)
		calls, err := f.TryApplyPlan()
		require.NoError(t, err)
		assert.Len(t, calls.Named("autoscaling:DeleteAutoScalingGroup"), 1)
		watch.ExpectNoGap()
		f.ExpectSettled()
	}
}

func TestAGroupThatIsMovedToANewIDIsNotReplaced(t *testing.T) {
	s := harness.New(t, harness.Options{})
	f := newFleet(s)
	role, _ := existingNodeRole(s, "nodes")
	roles := map[string]iam.RoleOptions{"shared": {}, "existing": {ExistingARN: role}}
	f.managed["system"] = &nodegroup.ManagedProps{}
	for id, options := range roles {
		f.self[id] = &nodegroup.SelfManagedProps{Role: options}
	}
	f.deploy()
	before := map[string]string{}
	for _, resourceType := range []string{"aws_eks_node_group", "aws_launch_template", "aws_autoscaling_group", "aws_iam_instance_profile"} {
		for address := range s.State(resourceType) {
			former, _, _ := strings.Cut(strings.TrimPrefix(address, resourceType+"."), "_")
			before[former+resourceType] = address
		}
	}
	moved := func(stack cdktf.TerraformStack) error {
		move := func(former string, resources ...cdktf.TerraformResource) {
			for _, resource := range resources {
				resource.MoveFromId(new(before[former+*resource.TerraformResourceType()]))
			}
		}
		cluster, err := eks.NewCluster(stack, "cluster", f.cluster)
		require.NoError(t, err)
		managed, err := nodegroup.NewManaged(stack, "system2", nodegroup.ManagedProps{Cluster: cluster})
		require.NoError(t, err)
		move("system", managed.NodeGroup, managed.LaunchTemplate)
		for id, options := range roles {
			self, err := nodegroup.NewSelfManaged(stack, id+"2", nodegroup.SelfManagedProps{Cluster: cluster, Role: options})
			require.NoError(t, err)
			move(id, self.AutoScalingGroup, self.LaunchTemplate, self.InstanceProfile)
		}
		return nil
	}
	s.Synth(moved)
	actions := s.Apply().Actions()
	updates := []harness.Action{harness.Update, harness.Update, harness.Update}
	assert.Equal(t, changesByType{"aws_eks_node_group": updates[:1], "aws_autoscaling_group": updates[:2], "aws_launch_template": updates}, actions,
		"only the Name tag changes")
	s.ExpectSettled()

	roles["shared"], roles["existing"] = iam.RoleOptions{ExistingARN: role}, iam.RoleOptions{}
	s.Synth(moved)
	_, err := s.TryPlan()
	require.Error(t, err)
	assert.Equal(t, 2, strings.Count(err.Error(), "cannot change its role"))
}

func TestAGroupDropsItsExactNameAndItsRoleInOneEdit(t *testing.T) {
	f := newFleet(harness.New(t, harness.Options{}))
	f.managed["system"] = &nodegroup.ManagedProps{Name: "system", Role: iam.RoleOptions{Name: "system"}}
	f.self["web"] = &nodegroup.SelfManagedProps{Name: "web", Role: iam.RoleOptions{Name: "web"}}
	f.deploy()

	f.managed["system"], f.self["web"] = &nodegroup.ManagedProps{}, &nodegroup.SelfManagedProps{}
	runStateCommands(t, f.Root, f.refusal(t))
	f.deployAfterFailing(t, localaws.Named("eks:DescribeNodegroup").After(localaws.Named("eks:CreateNodegroup")))
}
