package eks

import (
	"time"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/firewall"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/partition"
)

// ClusterProps describes a cluster.
type ClusterProps struct {
	// Name is required. Changing it replaces the cluster.
	Name string
	// KubernetesVersion is required, such as "1.35". There is no default, so that a
	// new release of this library never upgrades a cluster.
	KubernetesVersion string
	// Partition is the second part of the ARNs of the cluster and of every construct attached to it. Default:
	// derived from the region, if Region or the provider has a literal one. Otherwise it is required.
	Partition partition.Partition
	// Region overrides the provider's region, for the cluster and every construct attached to it. It needs
	// [UseProviderV6]. Default: the provider's.
	Region string

	// VPCID is required.
	VPCID string
	// SubnetIDs is required: the default subnets for nodes and Fargate.
	SubnetIDs []string
	// ControlPlaneSubnetIDs holds the control plane's network interfaces, and needs subnets in at least two zones.
	// EKS never lets those zones change. So when SubnetIDs gains a zone, set this to the subnets that it had.
	// Default: SubnetIDs.
	ControlPlaneSubnetIDs []string
	// IPFamily is that of pods and services. Changing it replaces the cluster. Default: IPv4.
	IPFamily IPFamily
	// ServiceCIDR is a private IPv4 range from /12 to /24. Changing it replaces the cluster. Default: EKS chooses.
	ServiceCIDR string
	// PodNetwork says how pods get their addresses. Default: one by one, in their node's subnet.
	PodNetwork PodNetwork
	// Endpoint says from where the Kubernetes API is reachable. Default: PrivateEndpoint.
	Endpoint EndpointAccess
	// PublicAccessCIDRs limits who reaches a public endpoint. Default: everyone.
	PublicAccessCIDRs []string

	// Admins are the ARNs of roles or users with full access. Default: none, so that
	// nobody can use kubectl, which draws a warning.
	Admins []string
	// CreatorIsAdmin gives full access to whoever runs the first deploy that has it set. That identity stays the
	// admin when others run later deploys. Default: false.
	CreatorIsAdmin bool
	// AccessEntries give any other access. Default: none.
	AccessEntries []AccessEntry
	// AuthenticationMode is for a cluster that still needs aws-auth. Default: a new cluster
	// gets AccessEntriesOnly, and one that exists keeps the mode that it has.
	AuthenticationMode AuthenticationMode
	// IdentityProviders are external OIDC providers for users, by name. Default: none.
	IdentityProviders map[string]IdentityProvider
	// IRSA configures the OIDC provider for IAM roles for service accounts. Default: it is created.
	IRSA IRSA

	// Addons are EKS add-ons by name. vpc-cni, kube-proxy and coredns are installed
	// whether listed or not, unless skipped or replaced by Auto Mode.
	Addons map[string]Addon
	// ComputeElsewhere says that nodes which the library does not know of will run the add-ons. They must join
	// before the add-ons time out. Default: false, so synth fails if an add-on has nowhere to run.
	ComputeElsewhere bool
	// AutoMode lets EKS run nodes, load balancers and block storage. It needs
	// [UseProviderV6]. Default: off, and removing it turns Auto Mode off in place.
	AutoMode *AutoMode
	// RemoteNetworks admits hybrid nodes. Default: none.
	RemoteNetworks RemoteNetworks
	// Outpost makes this a local cluster on AWS Outposts. Default: in the region.
	Outpost *Outpost

	// Encryption is a [CreatedKey], an [ExistingKey] or the [AWSOwnedKey]. Once a cluster has one of the first
	// two, EKS cannot change its key. Default: CreatedKey{}.
	Encryption Encryption
	// Logs configures the control plane's logs. Default: api, audit and authenticator, kept for 90 days.
	Logs Logs
	// Role is the control plane's. A new name or path replaces the cluster.
	Role iam.RoleOptions
	// NodeRole applies to every role that the library creates for the EC2 nodes of node groups and of Karpenter. A
	// group's own Role options are added to it. Adding a policy here replaces nothing. It cannot have a Name,
	// NamePrefix or ExistingARN, as it stands for several roles.
	NodeRole iam.RoleOptions
	// RoleDefaults applies to every role of the cluster, and of the constructs attached to it.
	RoleDefaults iam.RoleDefaults

	// ControlPlaneSecurityGroup decides who reaches the private endpoint. It admits the nodes, so add rules here
	// for anyone else, such as a VPN.
	ControlPlaneSecurityGroup firewall.GroupOptions
	// ExtraSecurityGroupIDs puts the control plane in up to 3 more security groups, or 4 with
	// PrimarySecurityGroupOnly. Default: none.
	ExtraSecurityGroupIDs []string
	// NodeSecurityGroup is the security group that the nodes of every node group and of Karpenter are in.
	NodeSecurityGroup firewall.GroupOptions
	// RestrictNodeTraffic makes the node security group allow only the API, the kubelet and DNS. You must then add
	// rules for image pulls, traffic between pods, and webhooks. Default: false, which opens all traffic between
	// nodes, the usual webhook ports, and all outbound traffic.
	RestrictNodeTraffic bool
	// PrimarySecurityGroupOnly creates neither the control plane's nor the nodes' security group. Nodes then share
	// the one that EKS makes with the control plane, as with eksctl and the console, and your Ingress and Egress
	// rules for both go there. A plan that changes it on a deployed cluster is refused. Default: false.
	PrimarySecurityGroupOnly bool

	// UpgradePolicy says what happens when the version's standard support ends. Default: ExtendedSupport, which
	// costs more, but keeps the version until that support ends too.
	UpgradePolicy UpgradePolicy
	// ForceVersionUpdate upgrades despite failing upgrade insights. Default: false.
	ForceVersionUpdate bool
	// ZonalShift lets Application Recovery Controller move traffic out of a zone.
	// Default: false.
	ZonalShift bool
	// ScalingTier reserves capacity for the control plane: "tier-xl", "tier-2xl" and up. It needs [UseProviderV6].
	// Default: "standard".
	ScalingTier string
	// Timeouts default to the provider's.
	Timeouts Timeouts
	// AllowDestroy lets Terraform delete or replace the cluster, its key and its network. It takes effect once it
	// is deployed, so deploy it before you destroy. Default: false.
	AllowDestroy bool

	// Tags go on every resource of the cluster, and of the constructs attached to it. Changing them replaces the
	// nodes of its node groups. Default: none.
	Tags map[string]string
	// Provider is also used by every construct that is attached to the cluster. Default: the stack's AWS provider
	// without an alias.
	Provider cdktf.TerraformProvider
	// DependsOn makes every resource of the cluster wait. Default: nothing.
	DependsOn []cdktf.ITerraformDependable
}

// IPFamily is the address family of pods and services.
type IPFamily string

// The address families.
const (
	IPv4 IPFamily = "ipv4"
	IPv6 IPFamily = "ipv6"
)

// EndpointAccess says from where the Kubernetes API is reachable.
type EndpointAccess string

const (
	// PrivateEndpoint is reachable by the nodes, and from those parts of the VPC and its connected networks that
	// ControlPlaneSecurityGroup admits.
	PrivateEndpoint EndpointAccess = "private"
	// PublicAndPrivateEndpoint adds the internet, while nodes stay inside the VPC.
	PublicAndPrivateEndpoint EndpointAccess = "public-and-private"
	// PublicEndpoint sends nodes through the internet too.
	PublicEndpoint EndpointAccess = "public"
)

// UpgradePolicy says what happens when a version's standard support ends.
type UpgradePolicy string

const (
	// ExtendedSupport keeps the version, at a higher price.
	ExtendedSupport UpgradePolicy = "EXTENDED"
	// StandardSupport lets EKS upgrade the cluster.
	StandardSupport UpgradePolicy = "STANDARD"
)

// Timeouts say how long Terraform waits for AWS. Each defaults to the provider's.
type Timeouts struct {
	Create, Update, Delete time.Duration
}
