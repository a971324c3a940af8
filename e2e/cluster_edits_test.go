package e2e_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/fargate"
	"github.com/cdktfeks/cdktf-eks/constructs/firewall"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/karpenter"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/constructs/workload"
	"github.com/cdktfeks/cdktf-eks/e2e/harness"
	"github.com/cdktfeks/cdktf-eks/e2e/localaws"
)

func TestAVersionThatEKSWouldRefuseIsRefusedInThePlan(t *testing.T) {
	harness.Each(t, bothProviders, func(t *testing.T, s *harness.Scenario) {
		p := newProgram(t, s)
		refused := func(version string) {
			t.Helper()
			p.cluster.KubernetesVersion = version
			assert.Contains(t, p.refusal(), "one minor version at a time", version)
		}
		p.cluster.KubernetesVersion = "1.33"
		p.deploy()
		refused("1.35")

		// An upgrade that failed can be taken back.
		p.cluster.KubernetesVersion = "1.34"
		p.synth()
		s.AWS.Fail(localaws.Named("eks:UpdateClusterVersion"))
		_, err := s.TryApply()
		require.ErrorContains(t, err, localaws.CodeInjected)
		p.cluster.KubernetesVersion = "1.33"
		assert.Empty(t, p.deploy().Calls.Writes().Names())

		p.cluster.KubernetesVersion = "1.34"
		p.deploy()
		refused("1.33")

		p.before = func(stack cdktf.TerraformStack, props *eks.ClusterProps) {
			props.KubernetesVersion = asVariable(stack, "kubernetes", props.KubernetesVersion)
		}
		refused("1.33")
		refused("1.36")
		p.cluster.KubernetesVersion = "1.35"
		assert.Len(t, p.deploy().Calls.Named("eks:UpdateClusterVersion"), 1)
		s.ExpectSettled()

		p.before = nil
		refused("1.34")
		p.cluster.KubernetesVersion = "1.35"
		assert.Empty(t, p.deploy().Calls.Writes().Names())
	})
}

func TestClusterEditsThatWouldLoseSomethingAreRefused(t *testing.T) {
	p := newProgram(t, harness.New(t, harness.Options{}))
	const office, readOnly = "192.0.2.0/24", "arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryReadOnly"
	rule := func(peer string, toPort int) []firewall.Rule {
		return []firewall.Rule{{Peer: firewall.CIDR(peer), Port: 80, ToPort: toPort}}
	}
	p.cluster.NodeSecurityGroup = firewall.GroupOptions{Name: "nodes", Ingress: rule(office, 0)}
	p.cluster.Role = iam.RoleOptions{Name: "cluster", Policies: map[string]string{"registry": readOnly}}
	p.deploy()

	p.before = func(_ cdktf.TerraformStack, props *eks.ClusterProps) {
		props.Logs.Class, props.NodeSecurityGroup.Description, props.Role.Path = "INFREQUENT_ACCESS", "new", "/eks/"
	}
	refusal := p.refusal()
	for _, want := range []string{"cannot change the class of a log group", "A new description replaces a security group", "A new path replaces a role"} {
		assert.Contains(t, refusal, want)
	}

	p.before = func(stack cdktf.TerraformStack, props *eks.ClusterProps) {
		props.Logs.ExistingGroup = true
		props.Role.Policies = map[string]string{"registry": readOnly, "ours": asVariable(stack, "policy", "arn:aws:iam::aws:policy/AmazonEKSClusterPolicy")}
	}
	refusal = p.refusal()
	assert.Contains(t, refusal, "Logs.ExistingGroup would delete the log group")
	assert.Contains(t, refusal, "has a policy of a role twice")

	p.before = func(stack cdktf.TerraformStack, props *eks.ClusterProps) {
		props.NodeSecurityGroup.Ingress = rule(asVariable(stack, "office", office), 0)
		props.Role.Policies = map[string]string{"registry": asVariable(stack, "policy", readOnly)}
	}
	runStateCommands(p.t, p.Root, p.refusal())
	assert.Empty(t, p.deploy().Calls.Writes().Names())

	// Both programs want port 80, so the old rule stays while the new one cannot be made.
	p.before = nil
	p.cluster.Role.Policies, p.cluster.NodeSecurityGroup.Ingress = nil, rule(office, 90)
	p.synth()
	p.AWS.Fail(localaws.Named("ec2:AuthorizeSecurityGroupIngress"))
	failed, err := p.TryApply()
	require.ErrorContains(t, err, localaws.CodeInjected)
	assert.Empty(t, failed.Calls.Named("ec2:RevokeSecurityGroupIngress"))
	assert.Len(t, p.Apply().Calls.Named("ec2:RevokeSecurityGroupIngress"), 1)
	p.ExpectSettled()
}

func TestKarpenterEditsThatWouldCutOffItsNodesOrItsControllerAreRefused(t *testing.T) {
	p := newProgram(t, harness.New(t, harness.Options{}))
	props := karpenter.Props{InstanceProfile: true, Queue: karpenter.Queue{Disabled: true}}
	var inParent, onFargate bool
	p.after = func(stack cdktf.TerraformStack, cluster *eks.Cluster, _ *nodegroup.ManagedProps) error {
		var scope constructs.Construct = stack
		if inParent {
			scope = constructs.NewConstruct(stack, new("platform"))
		}
		props.Cluster = cluster
		_, err := karpenter.New(scope, "karpenter", props)
		if onFargate {
			_, profileErr := fargate.NewProfile(stack, "system", fargate.ProfileProps{Cluster: cluster, Selectors: []fargate.Selector{{Namespace: "kube-system"}}})
			return errors.Join(err, profileErr)
		}
		return err
	}
	p.deploy()

	inParent = true
	assert.Contains(t, p.refusal(), `platform/karpenter has a role for the service account "kube-system/karpenter", which was deployed by karpenter.`)

	inParent, onFargate = false, true
	props.NodeRole.NamePrefix, props.InstanceProfile = "renamed-", false
	refusal := p.refusal()
	for _, want := range []string{"would change to IRSA", "Karpenter's nodes would lose their role", "Karpenter's nodes would lose their instance profile"} {
		assert.Contains(t, refusal, want)
	}

	props.NodeRole.NamePrefix, props.InstanceProfile, props.Identity = "", true, iam.IRSA
	p.synth()
	assert.Equal(t, []harness.Action{harness.Delete}, p.Plan().Actions()["aws_eks_pod_identity_association"])
}

func TestNodesKeepTheirAccessEntry(t *testing.T) {
	p := newProgram(t, harness.New(t, harness.Options{}))
	empty := nodegroup.Size{Max: 1}
	shared, existing := nodegroup.SelfManagedProps{Size: empty}, nodegroup.SelfManagedProps{Size: empty}
	existing.Role.ExistingARN = createNodeRole(p.Scenario)
	id, movedFrom := "web", ""
	p.after = func(stack cdktf.TerraformStack, cluster *eks.Cluster, _ *nodegroup.ManagedProps) error {
		shared.Cluster, existing.Cluster = cluster, cluster
		_, sharedErr := nodegroup.NewSelfManaged(stack, "shared", shared)
		_, existingErr := nodegroup.NewSelfManaged(stack, "existing", existing)
		w, err := workload.New(stack, id, workload.Props{Cluster: cluster, Namespace: "apps", ServiceAccount: "web"})
		if movedFrom != "" {
			w.Association.MoveFromId(&movedFrom)
		}
		return errors.Join(sharedErr, existingErr, err)
	}
	p.deploy()

	existing.Node.OS = nodegroup.Windows{}
	assert.Contains(t, p.refusal(), "would need another type of access entry")
	existing.Node.OS, existing.ExistingAccessEntry = nil, true
	assert.Contains(t, p.refusal(), "would pass into or out of this stack")

	// Under a shared role, Windows means another role, which running nodes cannot be given.
	existing.ExistingAccessEntry, shared.Node.OS = false, nodegroup.Windows{}
	id, movedFrom = "renamed", slices.Collect(maps.Keys(p.State("aws_eks_pod_identity_association")))[0]
	refusal := p.refusal()
	assert.Contains(t, refusal, "The self-managed group shared would be replaced")
	runStateCommands(t, p.Root, refusal)
	actions := p.Apply().Actions()
	assert.Equal(t, []harness.Action{harness.CreateThenDelete}, actions["aws_autoscaling_group"])
	assert.Equal(t, []harness.Action{harness.CreateThenDelete}, actions["aws_iam_instance_profile"])
	assert.Equal(t, []harness.Action{harness.Update}, actions["aws_eks_pod_identity_association"])
	p.ExpectSettled()

	// The group stops being create_before_destroy, while the state still has its guards as that.
	shared.Name, p.cluster.ZonalShift = "exact", true
	p.synth()
	assert.Equal(t, []harness.Action{harness.DeleteThenCreate}, p.Plan().Actions()["aws_autoscaling_group"])
}

func TestSubnetsMayBeASetOrAnEmptyList(t *testing.T) {
	p := newProgram(t, harness.New(t, harness.Options{}))
	p.cluster.AllowDestroy = false
	p.before = func(stack cdktf.TerraformStack, props *eks.ClusterProps) {
		list := func(name, kind string, ids []string) []string {
			return eks.List(cdktf.NewTerraformVariable(stack, &name, &cdktf.TerraformVariableConfig{Type: &kind, Default: ids}).ListValue())
		}
		props.ControlPlaneSubnetIDs = append(list("none", "list(string)", []string{}), list("all", "set(string)", props.SubnetIDs)...)
	}
	p.synth()
	assert.Len(t, p.Plan().Changes("aws_eks_cluster"), 1)
}
