package apptest

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/jsii-runtime-go"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/provider"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/s3bucket"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/constructs/partition"
	"github.com/cdktfeks/cdktf-eks/constructs/vpc"
	"github.com/cdktfeks/cdktf-eks/internal/test/ekstest"
	"github.com/cdktfeks/cdktf-eks/internal/test/synthtest"
)

func everything(synthtest.Resource) bool { return true }

func mustBuild(t *testing.T, p Platform, home, scope constructs.Construct) *eks.Cluster {
	t.Helper()
	cluster, err := p.Build(home, scope)
	require.NoError(t, err)
	return cluster
}

func TestEveryPartitionGetsItsOwnARNsAndOnlyRealPrincipals(t *testing.T) {
	for _, region := range []string{
		"us-east-1", "cn-north-1", "us-gov-west-1", "us-iso-east-1", "us-isob-east-1", "eu-isoe-west-1", "us-isof-south-1", "eusc-de-east-1",
	} {
		in, _ := partition.ForRegion(region)
		stack := ekstest.AddStack(synthtest.NewApp(t), "test", region)
		mustBuild(t, NewPlatform(in), stack, stack)
		s := synthtest.Synth(t, stack)

		for _, arn := range regexp.MustCompile(`arn:aws[a-z-]*:`).FindAllString(s.Raw.Raw, -1) {
			require.Equal(t, "arn:"+string(in)+":", arn)
		}
		assert.NotContains(t, s.Raw.Raw, "ContainerRegistryPublic", "a policy that most partitions lack")
		for _, role := range s.All("aws_iam_role") {
			for _, service := range synthtest.Strings(role.JSON("assume_role_policy").Get("Statement.#.Principal.Service|@flatten")) {
				assert.True(t, strings.HasSuffix(service, ".amazonaws.com") || in == partition.China && service == "ec2.amazonaws.com.cn", service)
			}
		}
		assert.Equal(t, in == partition.Commercial || in == partition.GovCloud, s.One("aws_eks_cluster").Get("deletion_protection").Bool())
	}
}

func TestClustersInOneStackKeepToTheirProviderAndRegion(t *testing.T) {
	stack := ekstest.Stack(t)
	other := provider.NewAwsProvider(stack, new("other"), &provider.AwsProviderConfig{Alias: new("other"), Region: new("cn-north-1")})
	aliased, moved := NewPlatform(partition.China), NewPlatform(partition.Commercial)
	aliased.Cluster.Provider, aliased.VPC.Provider = other, other
	moved.Cluster.Region, moved.VPC.Region = "eu-west-1", "eu-west-1"
	for id, p := range map[string]Platform{"aliased": aliased, "moved": moved, "plain": NewPlatform(partition.Commercial)} {
		scope := constructs.NewConstruct(stack, &id)
		mustBuild(t, p, scope, scope)
	}
	s := synthtest.Synth(t, stack)

	for _, r := range s.Where(func(r synthtest.Resource) bool { return strings.HasPrefix(r.Type, "aws_") }) {
		owner, _, _ := strings.Cut(r.Path, "/")
		for _, used := range append(s.Where(func(source synthtest.Resource) bool {
			return strings.HasPrefix(source.Type, "data.") && strings.Contains(r.Raw.Raw, source.Address+".")
		}), r) {
			regional := !strings.Contains(used.Type, "aws_iam_") && used.Type != "data.aws_caller_identity"
			assert.Equal(t, owner == "aliased", used.Get("provider").String() == "aws.other", used.Address)
			assert.Equal(t, owner == "moved" && regional, used.Get("region").String() == "eu-west-1", used.Address)
		}
		if owner == "moved" {
			assert.NotContains(t, r.Raw.Raw, "us-east-1", r.Address)
		}
	}
}

func TestNothingAccountWideHasAFixedName(t *testing.T) {
	stack := ekstest.Stack(t)
	p := NewPlatform(partition.Commercial)
	p.Cluster.Name = strings.Repeat("n", 100)
	mustBuild(t, p, stack, stack)
	s := synthtest.Synth(t, stack)
	for kind, limit := range map[string]int{"aws_iam_role": 38, "aws_iam_policy": 102, "aws_iam_instance_profile": 102} {
		for _, r := range s.All(kind) {
			assert.False(t, r.Get("name").Exists(), r.Address)
			assert.LessOrEqual(t, len(r.Get("name_prefix").String()), limit, r.Address)
		}
	}
}

func TestNoEdgeCrossesAStack(t *testing.T) {
	app := synthtest.NewApp(t)
	base, home, compute := ekstest.AddStack(app, "base", "us-east-1"), ekstest.AddStack(app, "home", "us-east-1"), ekstest.AddStack(app, "compute", "us-east-1")
	p := NewPlatform(partition.Commercial)
	p.Cluster.ComputeElsewhere = true
	p.Cluster.DependsOn = []cdktf.ITerraformDependable{s3bucket.NewS3Bucket(base, new("bucket"), nil)}
	mustBuild(t, p, home, compute)

	// Synth refuses an edge to what is not in the stack.
	first, second := synthtest.Synth(t, home), synthtest.Synth(t, compute)
	assert.Equal(t, []string{"base"}, first.Dependencies)
	assert.Equal(t, []string{"home"}, second.Dependencies)
	assert.Contains(t, first.One("aws_eks_addon", "vpc-cni").Get("configuration_values").String(), "enableWindowsIpam")
	assert.Contains(t, second.One("aws_eks_node_group", "managed").Get("cluster_name").String(), "data.terraform_remote_state.")
}

func TestEqualAddressesInDifferentStacksAreDifferentValues(t *testing.T) {
	app := synthtest.NewApp(t)
	viewers, ops, home := ekstest.AddStack(app, "viewers", "us-east-1"), ekstest.AddStack(app, "ops", "us-east-1"), ekstest.AddStack(app, "home", "us-east-1")
	viewer, admin, local := newRole(viewers), newRole(ops), newRole(home)
	ekstest.Cluster(t, home, func(p *eks.ClusterProps) {
		p.CreatorIsAdmin, p.Admins = false, []string{*admin.Arn(), *local.Arn(), *admin.Arn()}
		p.AccessEntries = []eks.AccessEntry{{PrincipalARN: *viewer.Arn(), Policies: []eks.AccessPolicy{{Name: eks.ViewPolicy}}}}
	})
	cdktf.NewS3Backend(ops, &cdktf.S3BackendConfig{Bucket: new("set-late"), Key: new("ops")})
	s := synthtest.Synth(t, home)

	assert.Len(t, s.All("aws_eks_access_entry"), 3)
	assert.Contains(t, s.One("aws_eks_access_entry", "viewers").Get("principal_arn").String(), "input-viewers")
	assert.Contains(t, s.One("aws_eks_access_policy_association", "viewers").Get("policy_arn").String(), eks.ViewPolicy)
	assert.ElementsMatch(t, []string{"viewers", "ops"}, s.Dependencies)
	assert.Equal(t, "s3", s.Raw.Get("data.terraform_remote_state.*ops.backend").String())
	assert.False(t, s.Raw.Get("output").Exists(), "nothing is exported for a reference within the stack")
}

func TestACycleOfStacksIsAnErrorAndNotAPanic(t *testing.T) {
	app := synthtest.NewApp(t)
	base, home := ekstest.AddStack(app, "base", "us-east-1"), ekstest.AddStack(app, "home", "us-east-1")
	network, err := vpc.New(base, "network", vpc.Props{})
	require.NoError(t, err)
	cluster := ekstest.Cluster(t, home, func(p *eks.ClusterProps) { p.VPCID = network.ID() })
	require.NoError(t, errorOf(nodegroup.NewManaged(base, "general", nodegroup.ManagedProps{Cluster: cluster})))

	_, err = vpc.New(home, "second", vpc.Props{DependsOn: []cdktf.ITerraformDependable{network.Resource}})
	assert.ErrorContains(t, err, "is in the stack base, which depends on this one")
	assert.Regexp(t, `^[\w ]+: Cannot add dependency .* circular dependency\.$`, synthtest.Fault(home))
}

func TestAProviderWithDefaultTagsMustComeFirst(t *testing.T) {
	stack := cdktf.NewTerraformStack(synthtest.NewApp(t), new("test"))
	cluster := ekstest.Cluster(t, stack, func(p *eks.ClusterProps) { p.Partition = partition.Commercial })
	require.NoError(t, errorOf(nodegroup.NewManaged(stack, "general", nodegroup.ManagedProps{Cluster: cluster})))
	provider.NewAwsProvider(stack, new("aws"), &provider.AwsProviderConfig{
		DefaultTags: []*provider.AwsProviderDefaultTags{{Tags: &map[string]*string{"team": new("a")}}},
	})
	assert.ErrorContains(t, synthtest.Fault(stack), "create it first")
}

func TestAStackInAnotherRegionCannotAttach(t *testing.T) {
	app := synthtest.NewApp(t)
	cluster := ekstest.Cluster(t, ekstest.AddStack(app, "home", "us-east-1"))
	_, err := nodegroup.NewManaged(ekstest.AddStack(app, "compute", "eu-west-1"), "general", nodegroup.ManagedProps{Cluster: cluster})
	assert.ErrorContains(t, err, "is in us-east-1, but this stack's AWS provider is in eu-west-1")
}

func TestWhatReadyWaitsForCannotWaitForIt(t *testing.T) {
	stack := ekstest.Stack(t)
	p := NewPlatform(partition.Commercial)
	cluster, err := eks.NewCluster(stack, "cluster", p.Cluster)
	require.NoError(t, err)
	ready := []cdktf.ITerraformDependable{cluster.Ready}
	p.Managed.DependsOn, p.Self.DependsOn, p.Windows.DependsOn, p.Fargate.DependsOn, p.Karpenter.DependsOn = ready, ready, ready, ready, ready
	p.Workload.DependsOn, p.Hybrid.DependsOn, p.Capability.DependsOn, p.Addon.DependsOn = ready, ready, ready, ready
	steps := p.attachments(stack, cluster)
	for _, step := range steps[:len(steps)-1] {
		assert.ErrorContains(t, step(), "DependsOn holds the cluster's Ready")
	}
}

// team embeds its construct the way most people first write it, which jsii cannot take as a scope.
type team struct{ constructs.Construct }

type labeller struct{}

func (*labeller) Visit(node constructs.IConstruct) {
	if resource, ok := node.(cdktf.TerraformResource); ok {
		resource.AddOverride(new("seen"), true)
	}
}

func TestOurConstructsNestBothWaysAndAspectsReachEveryResource(t *testing.T) {
	stack := ekstest.Stack(t)
	cdktf.Aspects_Of(stack).Add(&labeller{})
	scope := &team{constructs.NewConstruct(stack, new("team"))}
	cluster := mustBuild(t, NewPlatform(partition.Commercial), scope, scope)
	backups := s3bucket.NewS3Bucket(cluster, new("backups"), nil)
	_, err := nodegroup.NewManaged(cluster, "inner", nodegroup.ManagedProps{Cluster: cluster})
	require.NoError(t, err)
	cluster.Resource.AddOverride(new("access_config.authentication_mode"), "API_AND_CONFIG_MAP")
	dns := cluster.Addons[eks.CoreDNS]
	dns.SetDependsOn(jsii.Strings(append(eks.List(dns.DependsOn()), "aws_s3_bucket."+*backups.FriendlyUniqueId())...))
	s := synthtest.Synth(t, stack)

	assert.True(t, s.WaitsFor(s.One("aws_eks_addon", "coredns"), s.One("aws_s3_bucket")))
	assert.True(t, s.WaitsFor(s.One("aws_eks_addon", "coredns"), s.One("aws_eks_node_group", "inner")))
	assert.Equal(t, "team/cluster/backups", s.One("aws_s3_bucket").Path)
	assert.Equal(t, "API_AND_CONFIG_MAP", s.One("aws_eks_cluster").Get("access_config.authentication_mode").String())
	for _, r := range s.Where(everything) {
		isConstruct := !strings.HasPrefix(r.Type, "data.") && r.Path != "_eks-guards/taints"
		assert.Equal(t, isConstruct, r.Get("seen").Bool(), r.Address)
	}
}

func TestAnIDOfTheUsersCannotCollideWithOneThatComesLater(t *testing.T) {
	stack := ekstest.Stack(t)
	cluster := ekstest.Cluster(t, stack)
	assert.NoError(t, errorOf(nodegroup.NewManaged(cluster, "primary-security", nodegroup.ManagedProps{Cluster: cluster})))
	for _, step := range NewPlatform(partition.Commercial).attachments(stack, cluster)[:6] {
		assert.NoError(t, step())
	}
}

func TestCDKTFsOwnTestingSynthWorks(t *testing.T) {
	stack := ekstest.AddStack(cdktf.Testing_App(nil), "test", "us-east-1")
	mustBuild(t, NewPlatform(partition.Commercial), stack, stack)
	synthesized := cdktf.Testing_Synth(stack, new(true))

	assert.True(t, *cdktf.Testing_ToHaveResourceWithProperties(synthesized, new("aws_eks_cluster"), &map[string]any{"name": "prod"}))
	edges := synthtest.Strings(gjson.Get(*synthesized, "resource.aws_eks_addon.*coredns*.depends_on"))
	assert.True(t, slices.ContainsFunc(edges, func(edge string) bool { return strings.HasPrefix(edge, "aws_eks_node_group.") }), edges)
}
