package eks

import (
	"cmp"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/dataawsekscluster"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/partition"
	"github.com/cdktfeks/cdktf-eks/internal/attach"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/role"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// ExistingClusterProps describes a cluster that was made elsewhere. To attach a construct that makes an access
// entry, such as a self-managed group or Karpenter, the cluster must have access entries turned on.
type ExistingClusterProps struct {
	// Name is required.
	Name string
	// KubernetesVersion is the version for nodes and add-ons. Default: the cluster's
	// at each plan, so they follow its upgrades.
	KubernetesVersion string
	// Partition and Region are as in [ClusterProps].
	Partition partition.Partition
	Region    string
	// IPFamily must be the cluster's, or the plan fails. It cannot be looked up, as policies and user data depend
	// on it at synth. Default: IPv4.
	IPFamily IPFamily
	// SubnetIDs are the default subnets for nodes and Fargate. Default: the control plane's.
	SubnetIDs []string
	// NodeSecurityGroupID is put on every EC2 node. Default: the cluster's primary group.
	NodeSecurityGroupID string
	// CNIHasRole says that the cluster's CNI has an IAM role of its own, so that node roles need not have its
	// permissions. Default: false.
	CNIHasRole bool
	// HasPodIdentityAgent says that the cluster runs the agent, or Auto Mode. Default:
	// false, which draws a warning when Pod Identity is used.
	HasPodIdentityAgent bool
	// NodeRole is as in [ClusterProps].
	NodeRole iam.RoleOptions
	// RoleDefaults applies to the role of every construct that is attached to the cluster.
	RoleDefaults iam.RoleDefaults
	// Tags go on the resources of every construct that is attached to the cluster. Default: none.
	Tags map[string]string
	// Provider is also used by every construct that is attached to the cluster. Default: the stack's AWS provider
	// without an alias.
	Provider cdktf.TerraformProvider
}

// NewExistingCluster looks a cluster up by name, for other constructs to attach to. It changes nothing in that
// cluster. For IRSA to work, the cluster's OIDC provider must already exist in IAM.
func NewExistingCluster(scope constructs.Construct, id string, props ExistingClusterProps) (*Cluster, error) {
	r := check.New(scope, id, props)
	if r.Stack == nil {
		return nil, r.Err()
	}
	site := r.Site(props.Provider, props.Region)
	r.SettlePartition(&site, props.Partition)
	r.Field("Tags").Tags(props.Tags, site.Settings().DefaultTags)
	state := attach.NewCluster(model.Cluster{
		Existing: true, IRSA: true, HasAgent: props.HasPodIdentityAgent, OwnNodeSecurityGroup: props.NodeSecurityGroupID != "",
		IPv6: check.Choice(r.Field("IPFamily"), props.IPFamily, IPv4, IPv6) == IPv6,
	})
	state.Partition, state.CNIOnNodes = r.Partition, !props.CNIHasRole
	state.Name = r.Field("Name").Required(props.Name, check.EKSName, "name the cluster")
	state.Version = r.Field("KubernetesVersion").Text(props.KubernetesVersion, check.KubernetesVersion)
	state.SubnetIDs = r.Field("SubnetIDs").List(props.SubnetIDs, check.SubnetID)
	state.NodeSecurityGroupID = r.Field("NodeSecurityGroupID").Text(props.NodeSecurityGroupID, check.SecurityGroupID)
	state.RoleDefaults = role.CheckDefaults(r.Field("RoleDefaults"), props.RoleDefaults)
	state.NodeRole = state.CheckSharedNodeRole(r.Field("NodeRole"), props.NodeRole, tf.Merge(site.Settings().DefaultTags, props.Tags))
	// Only Terraform knows the VPC, so the cluster's name stands in for it.
	r.InCluster(state.Name, state.Name)
	if err := r.Err(); err != nil {
		return nil, err
	}

	c := mount(r, state, site, props.Tags, nil)
	family := string(c.IPFamily())
	source := tf.Lookup(state.Home, dataawsekscluster.NewDataAwsEksCluster, &dataawsekscluster.DataAwsEksClusterConfig{
		Name: tf.String(state.Name),
		Lifecycle: &cdktf.TerraformResourceLifecycle{Postcondition: tf.Postconditions(
			"The cluster's IP family is not "+family+". Set IPFamily in eks.ExistingClusterProps to match it.",
			`self.kubernetes_network_config[0].ip_family == "`+family+`"`)},
	}, "cluster", state.Name, family)
	c.read(source)
	c.Role = iam.Role{ARN: *source.RoleArn(), Name: tf.LastSegment(*source.RoleArn())}
	state.ID = *source.Name()
	state.Version = cmp.Or(state.Version, *source.Version())
	state.LiveVersion = state.Version
	state.VPCID = *source.GetStringAttribute(new("vpc_config[0].vpc_id"))
	if len(state.SubnetIDs) == 0 {
		state.SubnetIDs = tf.List(source.VpcConfig().Get(new(0.0)).SubnetIds())
	}
	state.ControlPlaneSecurityGroupID = state.PrimarySecurityGroupID
	state.NodeSecurityGroupID = cmp.Or(state.NodeSecurityGroupID, state.PrimarySecurityGroupID)
	state.OIDCProviderARN = state.Partition.ARN("iam", "", c.partOfARN(accountInARN), "oidc-provider/"+tf.TrimScheme(state.Issuer))
	c.buildReady()
	return c, nil
}
