// Package vpc builds a network that fits EKS: a public and a private subnet in each
// zone, tagged for load balancers, with NAT or with the endpoints that a cluster needs
// without it. Subnets for pods and for the control plane can be added at any time.
//
// Nothing else in the library depends on it: a cluster takes any VPC by id.
package vpc

import (
	"cmp"
	"strings"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// Props describes a VPC.
type Props struct {
	// Name starts the Name tag of each resource. Default: the construct's id.
	Name string
	// CIDR is an IPv4 range from /16 to /22, or to /26 if you choose the ranges of the private and public subnets.
	// AWS cannot change it later, so add SecondaryCIDRs for more addresses. Default: "10.0.0.0/16".
	CIDR string
	// SecondaryCIDRs are more IPv4 ranges from /16 to /28, such as "100.64.0.0/16". Add
	// new ones at the end. Default: none.
	SecondaryCIDRs []string
	// Zones names 2 to 6 availability zones. A zone's position in the list decides its subnets' ranges, so add new
	// ones at the end. When you do, see eks.ClusterProps.ControlPlaneSubnetIDs. Default: the region's first zones
	// that EKS supports.
	Zones []string
	// ZoneCount is how many zones to use, when Zones is empty or a token list.
	// Default: 3, or 2 in us-west-1, where accounts get no more.
	ZoneCount int
	// NAT is the private subnets' way out. Default: SingleNAT.
	NAT NAT
	// NATAllocationIDs are Elastic IP addresses of yours, one for each NAT gateway. AWS cannot change a gateway's
	// address. So a change here creates a new gateway, moves the routes to it, and then deletes the old one. To
	// use an address that another gateway still has, first deploy with a spare one. A plan that removes them is
	// refused, as the old gateway may then go first. Default: new addresses.
	NATAllocationIDs []string
	// IPv6 makes the VPC and all subnets dual-stack. Default: false.
	IPv6 bool

	// PrivateSubnetCIDRs has a range for each zone, within CIDR or SecondaryCIDRs.
	// Default: an eighth of CIDR each, from its start.
	PrivateSubnetCIDRs []string
	// PublicSubnetCIDRs is the same for the public subnets. Default: a 64th of CIDR each,
	// in its last eighth.
	PublicSubnetCIDRs []string
	// PodSubnets adds a subnet in each zone for eks.PodNetwork, with the same routes as the zone's private subnet.
	// Unless you choose the ranges, each gets a quarter of one of SecondaryCIDRs, so five or six zones need two of
	// those. Default: none.
	PodSubnets *Subnets
	// ControlPlaneSubnets adds a subnet in each zone with no route out, so that nodes and
	// pods cannot take the addresses that an upgrade needs. Unless you choose the ranges,
	// each is a /28 in the seventh eighth of CIDR. Default: none.
	ControlPlaneSubnets *Subnets

	// Endpoints adds VPC endpoints, by short name such as "ssm", or by full service name. That of "dynamodb" is a
	// gateway, and all others are interfaces. The VPC always has a gateway for S3, and NoNAT adds those that nodes
	// need. Default: none.
	Endpoints []string
	// GatewayEndpoints and InterfaceEndpoints are Endpoints of the type that you choose,
	// for the services that have both: "s3", "s3express" and "dynamodb". A gateway is
	// free. An interface is paid for by the hour, and connected networks can reach it.
	// Default: none.
	GatewayEndpoints, InterfaceEndpoints []string
	// FlowLogs records the VPC's traffic. Default: off.
	FlowLogs *FlowLogs
	// AllowSubnetRemoval lets a plan remove or replace subnets, or turn IPv6 off, although the VPC has a cluster
	// without AllowDestroy. Move everything off those subnets first, and set it for that one deploy. Default:
	// false, which refuses such a plan.
	AllowSubnetRemoval bool

	// PublicSubnetTags and PrivateSubnetTags are added to Tags. Default: none.
	PublicSubnetTags, PrivateSubnetTags map[string]string
	// Tags go on every resource. Default: none.
	Tags map[string]string
	// Region overrides the provider's, and needs eks.UseProviderV6. Default: the provider's.
	Region string
	// Provider defaults to the stack's AWS provider without an alias.
	Provider cdktf.TerraformProvider
	// DependsOn makes every resource wait. Default: nothing.
	DependsOn []cdktf.ITerraformDependable
}

// Subnets describes a further subnet in each zone.
type Subnets struct {
	// CIDRs has a range for each zone, within the VPC's. Default: see [Props].
	CIDRs []string
	// Tags are added to those of the VPC. Default: none.
	Tags map[string]string
}

// NAT is the private subnets' way to the internet.
type NAT string

const (
	// SingleNAT is the cheapest, but all zones lose the internet if the first one fails.
	SingleNAT NAT = "single"
	// NATPerZone keeps each zone independent.
	NATPerZone NAT = "per-zone"
	// NoNAT gives private subnets no route to the internet, over IPv4 or IPv6. It adds the interface endpoints
	// ec2, ecr.api, ecr.dkr, eks, eks-auth and sts.
	NoNAT NAT = "none"
	// ExternalNAT leaves the way out to you: add a route to each of PrivateRouteTables, such
	// as to a transit gateway.
	ExternalNAT NAT = "external"
)

const (
	minZones, maxZones = 2, 6
	defaultZones       = 3
)

var zoneRule = check.Pattern(`[a-z]+(-[a-z]+)+-\d+[a-z]`, "the name of an availability zone, such as eu-west-1a")

func (p Props) check(r *check.Report, site tf.Site) Props {
	p.Name = cmp.Or(r.Field("Name").Text(p.Name, check.Any), r.ID)
	r.Field("Name").MaxLength(p.Name, maxName)
	p.checkZones(r, site.ConfiguredRegion())
	p.checkRanges(r)
	p.checkNAT(r)
	p.checkEndpoints(r)

	inherited := tf.Merge(site.Settings().DefaultTags, map[string]string{"Name": "", publicRole: ""})
	r.Field("Tags").Tags(p.Tags, inherited)
	r.Field("PublicSubnetTags").Tags(p.PublicSubnetTags, inherited, p.Tags)
	r.Field("PrivateSubnetTags").Tags(p.PrivateSubnetTags, inherited, p.Tags)
	if p.PodSubnets != nil {
		r.Field("PodSubnets.Tags").Tags(p.PodSubnets.Tags, inherited, p.Tags)
	}
	if p.ControlPlaneSubnets != nil {
		r.Field("ControlPlaneSubnets.Tags").Tags(p.ControlPlaneSubnets.Tags, inherited, p.Tags)
	}
	p.FlowLogs = p.FlowLogs.check(r.Field("FlowLogs"), tf.Merge(site.Settings().DefaultTags, p.Tags))
	return p
}

func (p *Props) checkNAT(r *check.Report) {
	p.NAT = cmp.Or(check.Choice(r.Field("NAT"), p.NAT, SingleNAT, NATPerZone, NoNAT, ExternalNAT), SingleNAT)
	f := r.Field("NATAllocationIDs")
	p.NATAllocationIDs = f.List(f.Static(p.NATAllocationIDs), check.ResourceID("eipalloc"))
	switch given := len(p.NATAllocationIDs); {
	case given == 0:
	case p.natCount() == 0:
		f.Fail("has no effect without NAT gateways: remove it")
	case given != p.natCount():
		f.Fail("has %d distinct addresses, and NAT %q needs %d: give one for each gateway", given, p.NAT, p.natCount())
	}
}

func (p *Props) natCount() int {
	return map[NAT]int{SingleNAT: 1, NATPerZone: p.ZoneCount}[p.NAT]
}

// maxName leaves room in a tag's 256 characters for what follows the name.
const maxName = 200

func (p *Props) checkZones(r *check.Report, region string) {
	f := r.Field("Zones")
	p.Zones = f.List(p.Zones, func(f check.Field, zone string) string {
		zone = zoneRule(f, strings.ToLower(zone))
		if region != "" && !token.In(region) && !strings.HasPrefix(zone, region) {
			f.Reject(zone, "is not in %s: use one such as %sa", region, region)
		}
		return zone
	})
	r.Field("ZoneCount").Between(p.ZoneCount, minZones, maxZones)
	switch listed := len(p.Zones) > 0 && !token.HasList(p.Zones); {
	case !listed && region == "us-west-1":
		p.ZoneCount = cmp.Or(p.ZoneCount, minZones)
	case !listed:
		p.ZoneCount = cmp.Or(p.ZoneCount, defaultZones)
	case len(p.Zones) < minZones || len(p.Zones) > maxZones:
		f.Fail("has %d distinct zones: list %d to %d", len(p.Zones), minZones, maxZones)
	case p.ZoneCount != 0 && p.ZoneCount != len(p.Zones):
		r.Field("ZoneCount").Fail("is %d, but Zones has %d: remove ZoneCount", p.ZoneCount, len(p.Zones))
	default:
		p.ZoneCount = len(p.Zones)
	}
}
