package vpc

import (
	"maps"
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/cloudwatchloggroup"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/defaultsecuritygroup"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/flowlog"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/internetgateway"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/natgateway"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/routetable"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/securitygroup"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/subnet"
	awsvpc "github.com/cdktf/cdktf-provider-aws-go/aws/v19/vpc"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/vpcendpoint"

	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/partition"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// VPC is a network for a cluster. Its lists have one entry per zone.
type VPC struct {
	constructs.Construct

	Resource                      awsvpc.Vpc
	PublicSubnets, PrivateSubnets []subnet.Subnet
	// PodSubnets and ControlPlaneSubnets are empty unless the props ask for them.
	PodSubnets, ControlPlaneSubnets []subnet.Subnet
	InternetGateway                 internetgateway.InternetGateway
	PublicRouteTable                routetable.RouteTable
	PrivateRouteTables              []routetable.RouteTable
	ControlPlaneRouteTable          routetable.RouteTable
	// NATGateways has one entry for SingleNAT, and none for NoNAT or ExternalNAT.
	NATGateways []natgateway.NatGateway
	// Endpoints holds each endpoint by its short name, including "s3". A service that has two types of endpoint
	// has its less usual one under "s3-interface", "dynamodb-interface" or "s3express-gateway".
	Endpoints map[string]vpcendpoint.VpcEndpoint
	// EndpointSecurityGroup admits HTTPS from the VPC's IPv4 ranges to the interface
	// endpoints. It is nil if there are none.
	EndpointSecurityGroup securitygroup.SecurityGroup
	// FlowLog is nil without flow logs. FlowLogGroup is nil unless the construct created the log group.
	FlowLog      flowlog.FlowLog
	FlowLogGroup cloudwatchloggroup.CloudwatchLogGroup
	FlowLogRole  iam.Role

	site                                           tf.Site
	props                                          Props
	id                                             string
	zones                                          []string
	publicIDs, privateIDs, podIDs, controlPlaneIDs []string
}

const (
	publicRole  = "kubernetes.io/role/elb"
	privateRole = "kubernetes.io/role/internal-elb"
)

// New creates a VPC.
func New(scope constructs.Construct, id string, props Props) (*VPC, error) {
	r := check.New(scope, id, props)
	if r.Stack == nil {
		return nil, r.Err()
	}
	site := r.Site(props.Provider, props.Region)
	r.Partition, _ = partition.ForRegion(r.Region)
	props = props.check(r, site)
	if err := r.Err(); err != nil {
		return nil, err
	}

	v := &VPC{props: props}
	r.Mount(v)
	site.Scope, site.Tags, site.Partition = v, props.Tags, r.Partition
	v.site = site.DependingOn(props.DependsOn)
	v.Resource = tf.New(v.site, "vpc", awsvpc.NewVpc, &awsvpc.VpcConfig{
		CidrBlock: tf.String(props.CIDR), AssignGeneratedIpv6CidrBlock: props.IPv6,
		EnableDnsSupport: true, EnableDnsHostnames: true,
		Tags: v.tags(""),
	})
	v.id = *v.Resource.Id()
	// Without rules, so that nothing is reachable by having been left in it.
	tf.New(v.site, "default-security", defaultsecuritygroup.NewDefaultSecurityGroup,
		&defaultsecuritygroup.DefaultSecurityGroupConfig{VpcId: &v.id, Tags: v.tags("-default")})

	v.buildSubnets()
	v.buildPrivateRoutes(v.buildPublicRoutes())
	v.buildControlPlaneRoutes()
	v.buildFlowLogs()
	v.recordFacts()
	return v, nil
}

// recordFacts lets a cluster check its props against the VPC, though it is given only ids.
func (v *VPC) recordFacts() {
	stack := v.site.Stack
	facts := model.Network{
		Stack: stack.Name(), ID: v.id, CIDRs: v.CIDRs(), IPv6: v.props.IPv6, Isolated: v.props.NAT == NoNAT, IDs: stack.AppKeys(v.id),
		Zones: map[string]string{}, Endpoints: slices.Sorted(maps.Keys(v.Endpoints)),
		Parts: map[string]string{}, AllowSubnetRemoval: v.props.AllowSubnetRemoval,
	}
	if v.props.IPv6 {
		facts.Parts["ipv6"] = "on"
	}
	record := func(tier string, subnets []subnet.Subnet, routedIDs []string) []string {
		var all []string
		for i, s := range subnets {
			id := *s.Id()
			facts.Parts[numbered(tier, i)] = id
			for _, key := range stack.AppKeys(id, routedIDs[i]) {
				facts.Zones[key], all = v.zones[i], append(all, key)
			}
		}
		facts.IDs = append(facts.IDs, all...)
		return all
	}
	facts.PublicSubnets = record(publicTier, v.PublicSubnets, v.publicIDs)
	record(privateTier, v.PrivateSubnets, v.privateIDs)
	record(podTier, v.PodSubnets, v.podIDs)
	record(controlPlaneTier, v.ControlPlaneSubnets, v.controlPlaneIDs)
	stack.Facts.Networks = append(stack.Facts.Networks, facts)
}

// ID returns the VPC's id.
func (v *VPC) ID() string { return v.id }

// CIDR returns the VPC's first IPv4 range.
func (v *VPC) CIDR() string { return v.props.CIDR }

// CIDRs returns all the VPC's IPv4 ranges.
func (v *VPC) CIDRs() []string { return v.props.ranges() }

// Zones returns the name of each zone, in the order of the subnets.
func (v *VPC) Zones() []string { return slices.Clone(v.zones) }

// PrivateSubnetIDs returns a token for each private subnet. What uses one waits for
// its routes and the endpoints, and is destroyed before them, so nodes can always
// reach AWS.
func (v *VPC) PrivateSubnetIDs() []string { return slices.Clone(v.privateIDs) }

// PublicSubnetIDs is the same for the public subnets, which are for load balancers:
// they give instances no public address.
func (v *VPC) PublicSubnetIDs() []string { return slices.Clone(v.publicIDs) }

// PodSubnetIDs is the same for the pod subnets. Pass it to eks.PodNetwork.
func (v *VPC) PodSubnetIDs() []string { return slices.Clone(v.podIDs) }

// ControlPlaneSubnetIDs is the same for the control plane's subnets. Pass it to the
// field of that name in eks.ClusterProps.
func (v *VPC) ControlPlaneSubnetIDs() []string { return slices.Clone(v.controlPlaneIDs) }

func (v *VPC) tags(nameSuffix string, more ...map[string]string) *map[string]*string {
	return v.site.TagMap(map[string]string{"Name": v.props.Name + nameSuffix}, tf.Merge(more...))
}
