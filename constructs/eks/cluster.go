package eks

import (
	"cmp"
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/cloudwatchloggroup"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksaddon"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/ekscluster"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksidentityproviderconfig"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/iamopenidconnectprovider"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/kmsalias"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/kmskey"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/securitygroup"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/partition"
	"github.com/cdktfeks/cdktf-eks/internal/attach"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/resolve"
	"github.com/cdktfeks/cdktf-eks/internal/role"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

type handle = attach.Handle

// Cluster is a created or existing EKS cluster. A resource field is nil where the
// construct did not create that resource.
type Cluster struct {
	constructs.Construct
	handle

	Resource                  ekscluster.EksCluster
	Role                      iam.Role
	Key                       kmskey.KmsKey
	KeyAlias                  kmsalias.KmsAlias
	LogGroup                  cloudwatchloggroup.CloudwatchLogGroup
	ControlPlaneSecurityGroup securitygroup.SecurityGroup
	NodeSecurityGroup         securitygroup.SecurityGroup
	// PodSecurityGroup is made for PodNetwork.SecurityGroupsForPods. It allows a pod the cluster's
	// DNS and API, so list it in each SecurityGroupPolicy beside your own groups. Unless the CNI is in
	// strict mode, a pod's groups limit neither traffic within its node nor IPv4 traffic that leaves the VPC.
	PodSecurityGroup securitygroup.SecurityGroup
	// ControlPlaneRules and NodeRules hold the rules of those two security groups, under ids such as
	// "in-tcp-443-nodes".
	ControlPlaneRules, NodeRules map[string]cdktf.TerraformResource
	OIDCProvider                 iamopenidconnectprovider.IamOpenidConnectProvider
	IdentityProviders            map[string]eksidentityproviderconfig.EksIdentityProviderConfig
	// Addons holds each add-on that the cluster installs, by name. A later construct may add to it, as a workload
	// adds the Pod Identity agent. AddonRoles holds the role of each add-on that has one.
	Addons     map[string]eksaddon.EksAddon
	AddonRoles map[string]iam.Role
	// BuiltInPoolRole and CustomPoolRole are the node roles of Auto Mode.
	BuiltInPoolRole, CustomPoolRole iam.Role

	// Ready waits for access entries, add-ons, compute and workload roles in the
	// cluster's stack. Put it in the DependsOn of Helm releases and Kubernetes objects,
	// so that they are also destroyed while the cluster still works.
	Ready cdktf.TerraformResource
	// AccessReady waits only for the cluster and the access of its admins. It is for what
	// must come before nodes, such as another CNI.
	AccessReady cdktf.TerraformResource

	state *attach.Cluster
	// view is the cluster as its own stack sees it.
	view *attach.View
	// accessNeeds lists what AccessReady waits for, besides the cluster and its admins.
	accessNeeds []string
}

// NewCluster creates a cluster.
func NewCluster(scope constructs.Construct, id string, props ClusterProps) (*Cluster, error) {
	r := check.New(scope, id, props)
	if r.Stack == nil {
		return nil, r.Err()
	}
	site := r.Site(props.Provider, props.Region)
	r.SettlePartition(&site, props.Partition)
	defaultTags := site.Settings().DefaultTags
	props = props.check(r, defaultTags)
	state := props.state(r.Partition)
	r.Field("Name").Claim(check.InRegion, "a cluster named", props.Name)
	tags := tf.Merge(defaultTags, props.Tags)
	grants := props.checkAccess(r, tags)
	props.Addons = checkAddons(r.Field("Addons"), props.Addons, state, tags)
	state.PodNetwork = props.checkPodNetwork(r)
	if err := r.Err(); err != nil {
		return nil, err
	}

	c := mount(r, state, site, props.Tags, props.DependsOn)
	onDemand := c.build(props)
	network, _ := props.network(r)
	c.protect(props, network)
	c.buildPodNetwork(props)
	c.buildReady()
	c.grantAll(grants, props.CreatorIsAdmin && !state.Outpost)
	c.provideAddons(props.Addons, onDemand)
	c.buildAutoModeCompute(props.AutoMode)
	return c, nil
}

// state returns what follows from checked props alone.
func (p ClusterProps) state(in partition.Partition) *attach.Cluster {
	state := attach.NewCluster(model.Cluster{
		IPv6: p.IPFamily == IPv6, AutoMode: p.AutoMode != nil, Hybrid: len(p.RemoteNetworks.NodeCIDRs) > 0, Outpost: p.Outpost != nil,
		IRSA: !p.IRSA.Disabled && p.Outpost == nil, ComputeElsewhere: p.ComputeElsewhere,
		OwnNodeSecurityGroup: !p.PrimarySecurityGroupOnly, ConfigMapOnly: p.AuthenticationMode == ConfigMapOnly,
	})
	state.OnlyNodesReachAPI = p.onlyNodesReachAPI()
	state.Name, state.Version, state.Partition = p.Name, p.KubernetesVersion, in
	state.VPCID, state.SubnetIDs, state.RoleDefaults = p.VPCID, p.SubnetIDs, p.RoleDefaults
	state.NodeRole = p.NodeRole
	return state
}

// provideAddons installs the listed add-ons, and from now on those that the cluster turns out to need.
func (c *Cluster) provideAddons(addons map[string]Addon, onDemand attach.OnDemand) {
	onDemand.Listed, onDemand.Addons, onDemand.AddonRoles = map[string]attach.Addon{}, c.Addons, c.AddonRoles
	for name, addon := range addons {
		if addon.Skip {
			c.state.SkippedAddons = append(c.state.SkippedAddons, name)
			continue
		}
		c.state.ListedAddons = append(c.state.ListedAddons, name)
		onDemand.Listed[name] = addon.spec(name, c.state)
	}
	cni := addons[VPCCNI]
	c.state.CNIOnNodes = !cni.Skip && !cni.hasRole(VPCCNI, c.state)
	c.state.Provide(onDemand)
}

func mount(r *check.Report, state *attach.Cluster, site tf.Site, tags map[string]string, dependsOn []cdktf.ITerraformDependable) *Cluster {
	c := &Cluster{
		handle: attach.NewHandle(state), state: state,
		Addons: map[string]eksaddon.EksAddon{}, AddonRoles: map[string]iam.Role{},
	}
	r.Mount(c)
	site.Scope, site.Tags = c, tf.Merge(tags)
	state.Settle(site.DependingOn(dependsOn), r.Place)
	c.view = state.HomeView()
	check.PartitionAtSynth(state.Home)
	return c
}

// build returns what the cluster adds to later, for the constructs that attach to it.
func (c *Cluster) build(p ClusterProps) attach.OnDemand {
	site := c.state.Home
	keyARN := c.buildKey(p)
	onDemand := attach.OnDemand{Role: c.view.Role(site, "role", p.Role, p.roleSpec(site.Partition, keyARN))}
	c.Role, c.state.RolePolicies = onDemand.Role.Role, onDemand.Role.Needs
	c.setKeyPolicy(p.Encryption)
	needs := slices.Concat(onDemand.Role.Needs, c.buildLogGroup(p), c.buildSecurityGroups(p, &onDemand))

	config := c.config(p, keyARN)
	needs = append(needs, c.configureAutoMode(config, p)...)
	c.Resource = tf.New(site, "cluster", ekscluster.NewEksCluster, config, needs...)
	if tier := cmp.Or(p.ScalingTier, c.explicit(standardTier)); site.Stack.V6 && tier != "" {
		tf.Override(c.Resource, "control_plane_scaling_config", map[string]string{"tier": tier})
	}
	c.read(c.Resource)
	c.state.ID, c.state.LiveVersion = *c.Resource.Id(), *c.Resource.Version()
	if c.state.Outpost {
		c.state.OutpostID = *c.Resource.ClusterId()
	}

	if p.PrimarySecurityGroupOnly {
		onDemand.NodeSecurityGroup = c.usePrimaryGroup(p)
	}
	c.guardKey(p.Encryption)
	c.tagPrimaryGroup()
	c.buildOIDCProvider(p.IRSA)
	c.buildIdentityProviders(p.IdentityProviders)
	return onDemand
}

func (p ClusterProps) roleSpec(in partition.Partition, keyARN string) role.Spec {
	principals := []string{"eks.amazonaws.com"}
	spec := role.Spec{Name: []string{p.Name, "cluster"}, Description: "EKS control plane", AWSPolicies: []string{"AmazonEKSClusterPolicy"}}
	if p.Outpost != nil {
		principals = append(principals, in.EC2Principals()...)
		spec.AWSPolicies = []string{"AmazonEKSLocalOutpostClusterPolicy"}
	}
	spec.Trust = role.TrustService(principals, "sts:TagSession")
	if keyARN != "" {
		spec.Statements = []iam.Statement{{Sid: "SecretsKey", Actions: clusterKeyActions, Resources: []string{keyARN}}}
	}
	if p.PodNetwork.SecurityGroupsForPods {
		spec.AWSPolicies = append(spec.AWSPolicies, resolve.WindowsPolicy)
	}
	if p.AutoMode != nil {
		spec.AWSPolicies = append(spec.AWSPolicies, autoModePolicies...)
		spec.Statements = append(spec.Statements, customTagStatements(in)...)
		spec.Outlive = true
	}
	return spec
}

// hasAllSettings reports whether AWS offers deletion protection, zonal shift and
// scaling tiers where the cluster is. Elsewhere they are sent only when asked for.
func (c *Cluster) hasAllSettings() bool {
	return !c.state.Outpost && (c.state.Partition == partition.Commercial || c.state.Partition == partition.GovCloud)
}

// explicit returns a default that has to be written, because the provider keeps the
// old value in force when a setting is left out.
func (c *Cluster) explicit(value string) string {
	if !c.hasAllSettings() {
		return ""
	}
	return value
}

func (c *Cluster) config(p ClusterProps, keyARN string) *ekscluster.EksClusterConfig {
	// On an imported cluster, a change of the mode would end aws-auth for good, and one of
	// the flags would replace it.
	ignored := []string{"access_config[0].bootstrap_cluster_creator_admin_permissions", "bootstrap_self_managed_addons"}
	if p.AuthenticationMode == "" {
		ignored = slices.Insert(ignored, 0, "access_config[0].authentication_mode")
	}
	config := &ekscluster.EksClusterConfig{
		Name:                   tf.String(p.Name),
		Version:                tf.String(p.KubernetesVersion),
		RoleArn:                tf.String(c.Role.ARN),
		EnabledClusterLogTypes: tf.Strings(p.Logs.Types),
		ForceUpdateVersion:     tf.True(p.ForceVersionUpdate),
		// A local cluster has no EKS add-ons, so this is its only source of a CNI.
		BootstrapSelfManagedAddons: c.state.Outpost,
		AccessConfig: &ekscluster.EksClusterAccessConfig{
			AuthenticationMode: tf.String(cmp.Or(p.AuthenticationMode, AccessEntriesOnly)),
			// EKS insists on this where there are no access entries.
			BootstrapClusterCreatorAdminPermissions: c.state.ConfigMapOnly,
		},
		VpcConfig:           c.vpcConfig(p),
		RemoteNetworkConfig: p.RemoteNetworks.config(),
		OutpostConfig:       p.Outpost.config(),
		Tags:                c.state.Home.TagMap(),
		Lifecycle: &cdktf.TerraformResourceLifecycle{
			PreventDestroy: new(!p.AllowDestroy),
			IgnoreChanges:  ignored,
		},
	}
	if c.state.Outpost {
		// EKS creates a local cluster with no other settings.
		config.AccessConfig = &ekscluster.EksClusterAccessConfig{AuthenticationMode: new("CONFIG_MAP"), BootstrapClusterCreatorAdminPermissions: true}
	} else {
		config.KubernetesNetworkConfig = &ekscluster.EksClusterKubernetesNetworkConfig{
			IpFamily: tf.String(cmp.Or(p.IPFamily, IPv4)), ServiceIpv4Cidr: tf.String(p.ServiceCIDR),
		}
	}
	if keyARN != "" {
		config.EncryptionConfig = &ekscluster.EksClusterEncryptionConfig{
			Provider:  &ekscluster.EksClusterEncryptionConfigProvider{KeyArn: tf.String(keyARN)},
			Resources: tf.Strings([]string{"secrets"}),
		}
	}
	if support := cmp.Or(string(p.UpgradePolicy), c.explicit(string(ExtendedSupport))); support != "" {
		config.UpgradePolicy = &ekscluster.EksClusterUpgradePolicy{SupportType: tf.String(support)}
	}
	if p.ZonalShift || c.hasAllSettings() {
		config.ZonalShiftConfig = &ekscluster.EksClusterZonalShiftConfig{Enabled: p.ZonalShift}
	}
	if t := p.Timeouts; t != (Timeouts{}) {
		config.Timeouts = &ekscluster.EksClusterTimeouts{Create: tf.Duration(t.Create), Update: tf.Duration(t.Update), Delete: tf.Duration(t.Delete)}
	}
	return config
}

func (c *Cluster) vpcConfig(p ClusterProps) *ekscluster.EksClusterVpcConfig {
	groups := p.ExtraSecurityGroupIDs
	if !p.PrimarySecurityGroupOnly {
		groups = append([]string{c.state.ControlPlaneSecurityGroupID}, groups...)
	}
	// Left out, an earlier list would stay in force.
	cidrs := p.PublicAccessCIDRs
	if p.public() && len(cidrs) == 0 {
		cidrs = []string{"0.0.0.0/0"}
		if c.state.IPv6 {
			cidrs = append(cidrs, "::/0")
		}
	}
	return &ekscluster.EksClusterVpcConfig{
		SubnetIds:             tf.Strings(p.controlPlaneSubnets()),
		SecurityGroupIds:      tf.Strings(groups),
		EndpointPrivateAccess: p.Endpoint != PublicEndpoint,
		EndpointPublicAccess:  p.public(),
		PublicAccessCidrs:     tf.Strings(cidrs),
	}
}

// read takes the attributes that the resource and the data source have in common.
func (c *Cluster) read(source interface{ GetStringAttribute(*string) *string }) {
	get := func(attribute string) string { return *source.GetStringAttribute(&attribute) }
	s := c.state
	s.ARN, s.Endpoint, s.CA = get("arn"), get("endpoint"), get("certificate_authority[0].data")
	s.ServiceCIDR = get("kubernetes_network_config[0].service_" + string(c.IPFamily()) + "_cidr")
	s.PrimarySecurityGroupID = get("vpc_config[0].cluster_security_group_id")
	if !s.Outpost {
		s.Issuer = get("identity[0].oidc[0].issuer")
	}
}

// buildReady makes the two markers. They get their edges at synth, from resolve.Order.
func (c *Cluster) buildReady() {
	c.AccessReady = tf.Untyped(c.state.Home, "access-ready", "terraform_data", nil, c.accessNeeds...)
	tf.Override(c.AccessReady, "input", c.state.ID)
	c.Ready = tf.Untyped(c.state.Home, "ready", "terraform_data", nil)
	c.state.AccessReady, c.state.Ready, c.state.ReadyResource = tf.Address(c.AccessReady), tf.Address(c.Ready), c.Ready
}
