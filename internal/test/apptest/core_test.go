package apptest

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/jsii-runtime-go"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/autoscalinggroup"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/s3bucket"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/fargate"
	"github.com/cdktfeks/cdktf-eks/constructs/fault"
	"github.com/cdktfeks/cdktf-eks/constructs/firewall"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/karpenter"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/constructs/vpc"
	"github.com/cdktfeks/cdktf-eks/constructs/workload"
	"github.com/cdktfeks/cdktf-eks/internal/test/ekstest"
	"github.com/cdktfeks/cdktf-eks/internal/test/synthtest"
)

const developer = "arn:aws:iam::111122223333:role/dev"

func addManaged(t *testing.T, scope constructs.Construct, id string, props nodegroup.ManagedProps) *nodegroup.Managed {
	t.Helper()
	group, err := nodegroup.NewManaged(scope, id, props)
	require.NoError(t, err)
	return group
}

func addProfile(t *testing.T, scope constructs.Construct, cluster *eks.Cluster, selector fargate.Selector) {
	t.Helper()
	require.NoError(t, errorOf(fargate.NewProfile(scope, "fargate", fargate.ProfileProps{Cluster: cluster, Selectors: []fargate.Selector{selector}})))
}

func addWorkload(t *testing.T, scope constructs.Construct, cluster *eks.Cluster) *workload.Workload {
	t.Helper()
	w, err := workload.New(scope, "web", workload.Props{Cluster: cluster, Namespace: "apps", ServiceAccount: "web"})
	require.NoError(t, err)
	return w
}

func TestALaterConstructKeepsAnAddonsValuesThatWereSetOnTheResource(t *testing.T) {
	const own = `{"env":{"WARM_IP_TARGET":"5"}}`
	for name, set := range map[string]func(cluster *eks.Cluster){
		"setter":   func(c *eks.Cluster) { c.Addons[eks.VPCCNI].SetConfigurationValues(new(own)) },
		"override": func(c *eks.Cluster) { c.Addons[eks.VPCCNI].AddOverride(new("configuration_values"), own) },
	} {
		for _, setFirst := range []bool{true, false} {
			stack := ekstest.Stack(t)
			cluster := ekstest.Cluster(t, stack)
			if setFirst {
				set(cluster)
			}
			addManaged(t, stack, "windows", nodegroup.ManagedProps{Cluster: cluster, Node: nodegroup.Node{OS: nodegroup.Windows{}}})
			if !setFirst {
				set(cluster)
			}
			assert.JSONEq(t, `{"enableWindowsIpam":"true","env":{"WARM_IP_TARGET":"5"}}`,
				synthtest.Synth(t, stack).One("aws_eks_addon", "vpc-cni").Get("configuration_values").String(), name)
		}
	}
}

func TestALaterGrantKeepsWhatWasSetOnTheEntry(t *testing.T) {
	stack := ekstest.Stack(t)
	cluster := ekstest.Cluster(t, stack, func(p *eks.ClusterProps) {
		p.CreatorIsAdmin, p.AccessEntries = false, []eks.AccessEntry{{PrincipalARN: developer, KubernetesGroups: []string{"first"}}}
	})
	entry, _ := cluster.AccessEntry(developer)
	entry.SetKubernetesGroups(jsii.Strings("first", "set"))
	entry.SetTags(&map[string]*string{"set": new("yes")})
	require.NoError(t, cluster.Grant(eks.AccessEntry{PrincipalARN: developer, KubernetesGroups: []string{"later"}, Tags: map[string]string{"later": "yes"}}))

	assert.JSONEq(t, `[["first","set","later"],{"later":"yes","set":"yes"}]`, synthtest.Synth(t, stack).One("aws_eks_access_entry").Get("[kubernetes_groups,tags]").Raw)
}

func TestTheSwitchToIRSANeverUndoesInput(t *testing.T) {
	for want, use := range map[string]func(cdktf.TerraformStack, *workload.Workload){
		`test/web: output.id refers to the Pod Identity association of "apps/web"`: func(stack cdktf.TerraformStack, w *workload.Workload) {
			cdktf.NewTerraformOutput(stack, new("id"), &cdktf.TerraformOutputConfig{Value: w.Association.AssociationId()})
		},
		"test/web: test/bucket refers to the Pod Identity association": func(stack cdktf.TerraformStack, w *workload.Workload) {
			s3bucket.NewS3Bucket(stack, new("bucket"), &s3bucket.S3BucketConfig{DependsOn: &[]cdktf.ITerraformDependable{w.Association}})
		},
		"test/web: output.cross-stack-output-": func(stack cdktf.TerraformStack, w *workload.Workload) {
			other := ekstest.AddStack(cdktf.App_Of(stack), "other", "us-east-1")
			cdktf.NewTerraformOutput(other, new("id"), &cdktf.TerraformOutputConfig{Value: w.Association.AssociationId()})
		},
		"its trust policy was set on the resource": func(_ cdktf.TerraformStack, w *workload.Workload) {
			w.Role.Resource.SetAssumeRolePolicy(new("{}"))
		},
	} {
		stack := ekstest.Stack(t)
		cluster := ekstest.Cluster(t, stack)
		w := addWorkload(t, stack, cluster)
		use(stack, w)
		addProfile(t, stack, cluster, fargate.Selector{Namespace: "apps"})
		assert.Nil(t, w.Association)
		assert.ErrorContains(t, synthtest.Fault(stack), want)
	}
}

func TestALateTrustPolicyMayReferToAnotherStack(t *testing.T) {
	app := synthtest.NewApp(t)
	home, apps := ekstest.AddStack(app, "home", "us-east-1"), ekstest.AddStack(app, "apps", "us-east-1")
	team := constructs.NewConstruct(apps, new("team")) // CDKTF comes to this scope before the library's own hook.
	cluster := ekstest.Cluster(t, home)
	require.NoError(t, errorOf(vpc.New(apps, "network", vpc.Props{})))
	addWorkload(t, team, cluster).Role.Resource.AddOverride(new("description"), "ours")
	addProfile(t, home, cluster, fargate.Selector{Namespace: "apps"})

	trust := synthtest.Synth(t, apps).One("aws_iam_role", "web").JSON("assume_role_policy")
	assert.Contains(t, trust.Get("Statement.0.Principal.Federated").String(), "data.terraform_remote_state.")
}

func TestACycleIsAFaultHoweverItIsClosed(t *testing.T) {
	for name, props := range map[string]func(cdktf.TerraformStack, *eks.Cluster) nodegroup.ManagedProps{
		"DependsOn": func(_ cdktf.TerraformStack, c *eks.Cluster) nodegroup.ManagedProps {
			return nodegroup.ManagedProps{DependsOn: []cdktf.ITerraformDependable{c.Addons[eks.CoreDNS]}}
		},
		"a reference in user data": func(_ cdktf.TerraformStack, c *eks.Cluster) nodegroup.ManagedProps {
			return nodegroup.ManagedProps{Node: nodegroup.Node{OS: nodegroup.AL2023{Scripts: []string{"echo " + *c.Addons[eks.CoreDNS].Arn()}}}}
		},
		"a resource of the user's": func(stack cdktf.TerraformStack, c *eks.Cluster) nodegroup.ManagedProps {
			bucket := s3bucket.NewS3Bucket(stack, new("bucket"), &s3bucket.S3BucketConfig{DependsOn: &[]cdktf.ITerraformDependable{c.Ready}})
			return nodegroup.ManagedProps{Tags: map[string]string{"bucket": *bucket.Id()}}
		},
		"a module": func(stack cdktf.TerraformStack, c *eks.Cluster) nodegroup.ManagedProps {
			module := cdktf.NewTerraformHclModule(stack, new("module"), &cdktf.TerraformHclModuleConfig{
				Source: new("example/module/aws"), DependsOn: &[]cdktf.ITerraformDependable{c.Ready},
			})
			return nodegroup.ManagedProps{DependsOn: []cdktf.ITerraformDependable{module}}
		},
	} {
		stack := ekstest.Stack(t)
		cluster := ekstest.Cluster(t, stack)
		group := props(stack, cluster)
		group.Cluster = cluster
		addManaged(t, stack, "general", group)
		assert.Regexp(t, `waits for itself.*test/general/group waits for`, synthtest.Fault(stack), name)
		assert.Panics(t, func() { cdktf.Testing_Synth(stack, new(true)) }, name)
	}
}

func TestModulesThatUseEachOthersOutputsAreNoCycle(t *testing.T) {
	stack := ekstest.Stack(t)
	ekstest.Cluster(t, stack)
	a := cdktf.NewTerraformHclModule(stack, new("a"), &cdktf.TerraformHclModuleConfig{Source: new("example/a/aws")})
	b := cdktf.NewTerraformHclModule(stack, new("b"), &cdktf.TerraformHclModuleConfig{Source: new("example/b/aws")})
	a.Set(new("peer"), b.GetString(new("id")))
	b.Set(new("peer"), a.GetString(new("id")))
	assert.NoError(t, synthtest.Fault(stack))
}

func TestWhatAWSAllowsOnlyOnceIsRefusedTheSecondTime(t *testing.T) {
	app := synthtest.NewApp(t)
	home, compute := ekstest.AddStack(app, "home", "us-east-1"), ekstest.AddStack(app, "compute", "us-east-1")
	cluster := ekstest.Cluster(t, home, func(p *eks.ClusterProps) {
		p.Encryption, p.NodeSecurityGroup.Name = eks.CreatedKey{Aliases: []string{"secrets"}}, "nodes"
	})
	addManaged(t, home, "first", nodegroup.ManagedProps{Cluster: cluster, Role: iam.RoleOptions{Name: "nodes"}})
	require.NoError(t, errorOf(karpenter.New(home, "karpenter", karpenter.Props{Cluster: cluster})))

	for want, err := range map[string]error{
		`Role.Name is taken: home/first already has an IAM role named "nodes"`: errorOf(
			nodegroup.NewManaged(compute, "second", nodegroup.ManagedProps{Cluster: cluster, Role: iam.RoleOptions{Name: "Nodes"}})),
		`home/cluster already has a security group named "nodes"`: errorOf(
			nodegroup.NewManaged(home, "second", nodegroup.ManagedProps{Cluster: cluster, Node: nodegroup.Node{SecurityGroup: firewall.GroupOptions{Name: "nodes"}}})),
		`home/karpenter already has a queue named "karpenter-prod"`: errorOf(karpenter.New(home, "second", karpenter.Props{Cluster: cluster, Namespace: "other"})),
		`NodeRole.Name is taken: home/second already has an IAM role named "both"`: errorOf(karpenter.New(home, "second", karpenter.Props{
			Cluster: cluster, Windows: true, NodeRole: iam.RoleOptions{Name: "both"}, WindowsNodeRole: iam.RoleOptions{Name: "both"},
		})),
		`home/cluster already has the key alias "secrets"`: errorOf(eks.NewCluster(home, "second", ekstest.Props(func(p *eks.ClusterProps) {
			p.Name, p.Encryption = "other", eks.CreatedKey{Aliases: []string{"alias/secrets"}}
		}))),
	} {
		assert.ErrorContains(t, err, want)
	}

	// Nothing ties this stack to the others' account.
	elsewhere := ekstest.AddStack(app, "elsewhere", "us-east-1")
	addManaged(t, elsewhere, "first", nodegroup.ManagedProps{Cluster: ekstest.Cluster(t, elsewhere), Role: iam.RoleOptions{Name: "nodes"}})
	assert.NoError(t, synthtest.Fault(home))
}

func TestTwoConstructsCannotAddOneRuleToOneSecurityGroup(t *testing.T) {
	ssh := firewall.Rule{Peer: firewall.CIDR("10.0.0.0/8"), Port: 22}
	withRule := func(cluster *eks.Cluster, id string, rule firewall.Rule) nodegroup.ManagedProps {
		return nodegroup.ManagedProps{Cluster: cluster, Node: nodegroup.Node{SecurityGroup: firewall.GroupOptions{ExistingID: id, Ingress: []firewall.Rule{rule}}}}
	}
	stack := ekstest.Stack(t)
	cluster := ekstest.Cluster(t, stack)
	addManaged(t, stack, "first", withRule(cluster, "sg-1", ssh))
	addManaged(t, stack, "other-group", withRule(cluster, "sg-2", ssh))
	addManaged(t, stack, "other-port", withRule(cluster, "sg-1", firewall.Rule{Peer: ssh.Peer, Port: 23}))
	require.NoError(t, synthtest.Fault(stack))

	addManaged(t, stack, "second", withRule(cluster, "sg-1", ssh))
	addManaged(t, stack, "kubelet", withRule(cluster, cluster.NodeSecurityGroupID(), firewall.Rule{Peer: firewall.ControlPlane, Port: 10250}))
	faults := fault.All(synthtest.Fault(stack))
	require.Len(t, faults, 2)
	assert.Regexp(t, "^test/kubelet: .* test/cluster already has the rule in tcp 10250", faults[0])
	assert.Regexp(t, "^test/second: .* test/first already has the rule in tcp 22", faults[1])
}

func TestNoKindOfNodeTakesThePrimarySecurityGroup(t *testing.T) {
	stack := ekstest.Stack(t)
	cluster := ekstest.Cluster(t, stack)
	primary := cluster.PrimarySecurityGroupID()
	for field, err := range map[string]error{
		`Install.NodeClasses["default"].SecurityGroupIDs`: errorOf(karpenter.New(stack, "karpenter", karpenter.Props{
			Cluster: cluster, Install: &karpenter.Install{NodeClasses: map[string]karpenter.NodeClass{"default": {SecurityGroupIDs: []string{primary}}}},
		})),
		"Node.SecurityGroup.ExistingID": errorOf(nodegroup.NewManaged(stack, "general", nodegroup.ManagedProps{
			Cluster: cluster, Node: nodegroup.Node{SecurityGroup: firewall.GroupOptions{ExistingID: primary}},
		})),
	} {
		assert.ErrorContains(t, err, field+" holds EKS's primary security group")
	}
}

func TestAnAddressCannotBeOverriddenInSilence(t *testing.T) {
	stack := ekstest.Stack(t)
	cluster := ekstest.Cluster(t, stack)
	group := addManaged(t, stack, "general", nodegroup.ManagedProps{Cluster: cluster})
	for _, resource := range []cdktf.TerraformResource{group.NodeGroup, group.LaunchTemplate, group.Role.Resource, cluster.Resource} {
		assert.Panics(t, func() { resource.OverrideLogicalId(new("mine")) })
	}
}

func TestAVPCIsKnownByAnyOfItsIDs(t *testing.T) {
	app := synthtest.NewApp(t)
	base, home := ekstest.AddStack(app, "base", "us-east-1"), ekstest.AddStack(app, "home", "us-east-1")
	network, err := vpc.New(base, "network", vpc.Props{})
	require.NoError(t, err)
	for _, stack := range []cdktf.TerraformStack{base, home} {
		for _, change := range []func(*eks.ClusterProps){
			func(p *eks.ClusterProps) { p.VPCID = network.ID() },
			func(p *eks.ClusterProps) { p.VPCID = *network.Resource.Id() },
			func(p *eks.ClusterProps) { p.SubnetIDs[0] = *network.PrivateSubnets[0].Id() },
		} {
			_, err := eks.NewCluster(stack, "cluster", ekstest.Props(change, func(p *eks.ClusterProps) { p.IPFamily = eks.IPv6 }))
			assert.ErrorContains(t, err, "the VPC has no IPv6 range")
		}
	}
	_, err = fargate.NewProfile(home, "fargate", fargate.ProfileProps{
		Cluster: ekstest.Cluster(t, home), Selectors: []fargate.Selector{{Namespace: "*"}}, SubnetIDs: []string{*network.PublicSubnets[0].Id()},
	})
	assert.ErrorContains(t, err, "has public subnets")
}

func TestAFaultCarriesItsPathAndField(t *testing.T) {
	stack := ekstest.Stack(t)
	_, err := eks.NewCluster(stack, "cluster", ekstest.Props(func(p *eks.ClusterProps) { p.Name, p.Admins = "", []string{"me"} }))
	first, found := errors.AsType[*fault.Error](fmt.Errorf("wrapped: %w", err))
	require.True(t, found)
	assert.Equal(t, &fault.Error{Path: "test/cluster", Field: "Name", Message: "is required: name the cluster"}, first)
	assert.Equal(t, "Admins[0]", fault.All(fmt.Errorf("wrapped: %w", err))[1].Field)

	ekstest.Cluster(t, stack, ekstest.NeedsHosts)
	atSynth := fault.All(synthtest.Fault(stack))
	require.Len(t, atSynth, 1)
	assert.Equal(t, "test/cluster/_eks/addon-coredns", atSynth[0].Path)
	assert.True(t, strings.HasPrefix(atSynth[0].Message, "nothing can run the add-on"), atSynth[0].Message)
}

func TestTheUsersOwnComputeCountsAsAHost(t *testing.T) {
	stack := ekstest.Stack(t)
	cluster := ekstest.Cluster(t, stack, ekstest.NeedsHosts)
	group := func(id string) autoscalinggroup.AutoscalingGroup {
		return autoscalinggroup.NewAutoscalingGroup(stack, &id, &autoscalinggroup.AutoscalingGroupConfig{MinSize: new(1.0), MaxSize: new(1.0)})
	}
	assert.ErrorContains(t, cluster.AddCompute(eks.Compute{}), "Resource is required")
	require.NoError(t, cluster.AddCompute(eks.Compute{Resource: group("gpu"), TaintKeys: []string{"gpu"}}))
	require.ErrorContains(t, synthtest.Fault(stack), "nothing can run the add-on coredns")

	module := cdktf.NewTerraformHclModule(stack, new("nodes"), &cdktf.TerraformHclModuleConfig{Source: new("example/nodes/aws")})
	require.NoError(t, cluster.AddCompute(eks.Compute{Resource: group("general")}))
	require.NoError(t, cluster.AddCompute(eks.Compute{Resource: module}))
	s := synthtest.Synth(t, stack)
	dns, general := s.One("aws_eks_addon", "coredns"), s.One("aws_autoscaling_group", "general")
	assert.ElementsMatch(t, []string{general.Address, "module.nodes"}, synthtest.Strings(dns.Get("depends_on")))
	assert.True(t, s.WaitsFor(general, s.One("aws_eks_addon", "vpc-cni")))
	assert.False(t, s.Raw.Get("module.nodes.depends_on").Exists())
}

func TestReadyDoesNotSpreadCreateBeforeDestroyToWhatWouldUndoItself(t *testing.T) {
	for _, createFirst := range []bool{false, true} {
		stack := ekstest.Stack(t)
		cluster := ekstest.Cluster(t, stack, func(p *eks.ClusterProps) {
			p.AccessEntries = []eks.AccessEntry{{PrincipalARN: developer, Policies: []eks.AccessPolicy{{Name: eks.ViewPolicy, Namespaces: []string{"a"}}}}}
			p.Role.Policies = map[string]string{"own": "arn:aws:iam::111122223333:policy/own"}
		})
		s3bucket.NewS3Bucket(stack, new("bucket"), &s3bucket.S3BucketConfig{
			DependsOn: &[]cdktf.ITerraformDependable{cluster.Ready}, Lifecycle: &cdktf.TerraformResourceLifecycle{CreateBeforeDestroy: &createFirst},
		})
		s := synthtest.Synth(t, stack)
		bucket := s.One("aws_s3_bucket")
		assert.Equal(t, !createFirst, s.WaitsFor(bucket, s.One("aws_eks_access_policy_association", eks.ViewPolicy)))
		assert.Equal(t, !createFirst, s.WaitsFor(bucket, s.One("aws_iam_role_policy_attachment", "role/policies")))
		assert.True(t, s.WaitsFor(bucket, s.One("aws_eks_access_policy_association", eks.ClusterAdminPolicy)))
	}
}
