package eks

import (
	"slices"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/ekscluster"

	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/partition"
	"github.com/cdktfeks/cdktf-eks/internal/access"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/permissions"
	"github.com/cdktfeks/cdktf-eks/internal/role"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// AutoMode lets EKS run nodes, load balancers and block storage. The zero value has
// both built-in pools.
type AutoMode struct {
	// NodePools are the built-in pools. Default, when nil: both. An empty list leaves
	// only the pools that you define in Kubernetes.
	NodePools []NodePool
	// NodeRole is the role of the built-in pools' nodes. While those pools are on, a new name or path for it
	// replaces the cluster.
	NodeRole iam.RoleOptions
	// CustomPoolRole is the node role to name in the NodeClasses of your own pools. Default: created only when
	// there is no built-in pool. Set it, even to empty options, to have it beside the built-in pools too.
	CustomPoolRole *iam.RoleOptions
	// NoCustomPoolRole keeps the library from creating that role and its access entry when there is no built-in
	// pool. It is for an adopted cluster whose pools already have a role. Default: false.
	NoCustomPoolRole bool
}

// NodePool is one of Auto Mode's built-in pools.
type NodePool string

const (
	// GeneralPurposePool runs any pod.
	GeneralPurposePool NodePool = "general-purpose"
	// SystemPool runs only pods that tolerate the taint CriticalAddonsOnly.
	SystemPool NodePool = "system"
)

const firstAutoModeMinor = 29

var autoModePolicies = []string{
	"AmazonEKSBlockStoragePolicy", "AmazonEKSComputePolicy", "AmazonEKSLoadBalancingPolicy", "AmazonEKSNetworkingPolicy",
}

func (p ClusterProps) checkAutoMode(f check.Field, tags map[string]string) *AutoMode {
	if p.AutoMode == nil {
		return nil
	}
	// Provider 5 replaces the cluster when Auto Mode or its pools are turned off.
	f.NeedsV6()
	if minor, ok := check.Minor(p.KubernetesVersion); ok && minor < firstAutoModeMinor {
		f.Fail("needs Kubernetes 1.%d or later: raise KubernetesVersion", firstAutoModeMinor)
	}
	auto := *p.AutoMode
	if auto.NodePools == nil {
		auto.NodePools = []NodePool{GeneralPurposePool, SystemPool}
	}
	auto.NodePools = check.ListOf(f.Field("NodePools"), auto.NodePools, check.Known(GeneralPurposePool, SystemPool))
	spec := autoNodeSpec(f.Report.Partition)
	auto.NodeRole = role.Check(f.Field("NodeRole"), auto.NodeRole, spec, tags)
	switch {
	case len(auto.NodePools) == 0 && !check.IsZero(auto.NodeRole):
		f.Field("NodeRole").Fail("has no effect without built-in pools: use CustomPoolRole")
	case len(auto.NodePools) > 0 && len(p.ControlPlaneSubnetIDs) > 0:
		f.Warn("starts the nodes of its built-in pools in ControlPlaneSubnetIDs, not in SubnetIDs")
	}
	if auto.NoCustomPoolRole && (auto.CustomPoolRole != nil || len(auto.NodePools) > 0) {
		f.Field("NoCustomPoolRole").Fail("has no effect with CustomPoolRole or with built-in pools: remove it")
	}
	if auto.CustomPoolRole != nil {
		auto.CustomPoolRole = new(role.Check(f.Field("CustomPoolRole"), *auto.CustomPoolRole, spec, tags))
	} else if len(auto.NodePools) == 0 && !auto.NoCustomPoolRole {
		auto.CustomPoolRole = &iam.RoleOptions{}
	}
	return &auto
}

func autoNodeSpec(in partition.Partition, name ...string) role.Spec {
	return role.Spec{
		Name: name, Description: "EKS Auto Mode nodes", Outlive: true,
		Trust:       role.TrustService(in.EC2Principals(), "sts:TagSession"),
		AWSPolicies: []string{"AmazonEKSWorkerNodeMinimalPolicy", "AmazonEC2ContainerRegistryPullOnly"},
	}
}

// customTagStatements let Auto Mode create resources that carry the user's own tags,
// which its managed policies refuse. They follow the user guide's page on tag policies.
func customTagStatements(in partition.Partition) []iam.Statement {
	allow, all := permissions.Allow, permissions.Everywhere()
	ours := permissions.Equals("aws:RequestTag/eks:eks-cluster-name", "${aws:PrincipalTag/eks:eks-cluster-name}")
	tagged := func(key string) iam.Condition { return permissions.Like("aws:RequestTag/eks:"+key, "*") }
	return []iam.Statement{
		allow("ec2", []string{"CreateFleet", "CreateLaunchTemplate", "RunInstances"}, all,
			ours, tagged("kubernetes-node-class-name"), tagged("kubernetes-node-pool-name")),
		allow("ec2", []string{"CreateSnapshot", "CreateVolume"},
			[]string{in.ARN("ec2", "*", "*", "snapshot/*"), in.ARN("ec2", "*", "*", "volume/*")}, ours),
		allow("ec2", []string{"CreateNetworkInterface"}, all, ours, tagged("kubernetes-cni-node-name")),
		allow("ec2", []string{"CreateSecurityGroup"}, all, ours),
		allow("elasticloadbalancing", []string{"CreateListener", "CreateLoadBalancer", "CreateRule", "CreateTargetGroup"}, all, ours),
		allow("shield", []string{"CreateProtection"}, all, ours),
		allow("shield", []string{"TagResource"}, []string{in.ARN("shield", "", "*", "protection/*")}, ours),
	}
}

// configureAutoMode returns what the cluster waits for. On provider 6 it writes all
// three switches even when they are off: left out, Auto Mode would silently stay on.
func (c *Cluster) configureAutoMode(config *ekscluster.EksClusterConfig, p ClusterProps) []string {
	site, on := c.state.Home, p.AutoMode != nil
	if !site.Stack.V6 || c.state.Outpost {
		return nil
	}
	config.ComputeConfig = &ekscluster.EksClusterComputeConfig{Enabled: on}
	config.KubernetesNetworkConfig.ElasticLoadBalancing = &ekscluster.EksClusterKubernetesNetworkConfigElasticLoadBalancing{Enabled: on}
	config.StorageConfig = &ekscluster.EksClusterStorageConfig{BlockStorage: &ekscluster.EksClusterStorageConfigBlockStorage{Enabled: on}}
	if !on {
		return nil
	}
	var needs []string
	build := func(id string, options iam.RoleOptions) iam.Role {
		built := c.view.Role(site, id+"-role", options, autoNodeSpec(site.Partition, p.Name, id))
		if id == "custom-node" {
			guard.NodeRole(site.Following(built.Needs...), id+"-guard", built.Identity, "First delete the NodeClasses that name it, and wait until their nodes are gone.", p.Name)
		}
		// The edge also keeps a dropped role until EKS has removed its nodes.
		needs = append(needs, built.Needs...)
		return built.Role
	}
	if len(p.AutoMode.NodePools) > 0 {
		c.BuiltInPoolRole = build("auto-node", p.AutoMode.NodeRole)
		config.ComputeConfig.NodePools = tf.Strings(p.AutoMode.NodePools)
		config.ComputeConfig.NodeRoleArn = tf.String(c.BuiltInPoolRole.ARN)
	}
	if p.AutoMode.CustomPoolRole != nil {
		c.CustomPoolRole = build("custom-node", *p.AutoMode.CustomPoolRole)
	}
	return needs
}

func (a *AutoMode) customRoleARN() string {
	if a.CustomPoolRole == nil {
		return ""
	}
	return a.CustomPoolRole.ExistingARN
}

// autoModeGrants keeps the two roles apart: EKS's entry for the built-in pools
// outlives them, so an entry of ours for the same role would collide with it.
func autoModeGrants(builtInARN, customARN string) []access.Grant {
	return slices.DeleteFunc([]access.Grant{
		{Principal: builtInARN, Type: model.MadeByEKS},
		{Principal: customARN, Type: model.EC2Auto, Policies: []access.Policy{{Name: "AmazonEKSAutoNodePolicy"}}},
	}, func(grant access.Grant) bool { return grant.Principal == "" })
}

func (c *Cluster) buildAutoModeCompute(auto *AutoMode) {
	if auto == nil {
		return
	}
	for _, grant := range autoModeGrants(c.BuiltInPoolRole.ARN, c.CustomPoolRole.ARN) {
		c.view.Grant(grant)
	}
	if len(auto.NodePools) == 0 {
		return
	}
	pools := model.Compute{Kind: model.AutoMode, Resource: c.view.AddStep(c.state.Home, c.Resource, model.Step{})}
	if !slices.Contains(auto.NodePools, GeneralPurposePool) && !token.InAny(tf.Plain(auto.NodePools)...) {
		pools.Taints = []string{model.CriticalAddonsOnly}
	}
	c.view.AddCompute(pools)
}
