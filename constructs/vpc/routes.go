package vpc

import (
	"slices"
	"strconv"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/egressonlyinternetgateway"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/eip"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/internetgateway"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/natgateway"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/route"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/routetable"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/routetableassociation"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/subnet"

	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

const anyIPv4, anyIPv6 = "0.0.0.0/0", "::/0"

func (v *VPC) buildTable(name string) routetable.RouteTable {
	return tf.New(v.site, name+"-routes", routetable.NewRouteTable, &routetable.RouteTableConfig{VpcId: &v.id, Tags: v.tags("-" + name)})
}

func (v *VPC) buildRoute(id string, config *route.RouteConfig) string {
	return tf.Address(tf.New(v.site, id, route.NewRoute, config))
}

// associate returns the subnet's id as the association has it, so that what uses the
// id waits for the routes without knowing of them.
func (v *VPC) associate(name string, s subnet.Subnet, table routetable.RouteTable, after []string) string {
	return *tf.New(v.site, name+"-association", routetableassociation.NewRouteTableAssociation,
		&routetableassociation.RouteTableAssociationConfig{SubnetId: s.Id(), RouteTableId: table.Id()}, after...).SubnetId()
}

// buildPublicRoutes returns the ids of the NAT gateways.
func (v *VPC) buildPublicRoutes() []*string {
	gateway := tf.New(v.site, "internet", internetgateway.NewInternetGateway, &internetgateway.InternetGatewayConfig{VpcId: &v.id, Tags: v.tags("")})
	table := v.buildTable(publicTier)
	v.InternetGateway, v.PublicRouteTable = gateway, table
	routes := []string{v.buildRoute("public-ipv4", &route.RouteConfig{RouteTableId: table.Id(), DestinationCidrBlock: new(anyIPv4), GatewayId: gateway.Id()})}
	if v.props.IPv6 {
		routes = append(routes, v.buildRoute("public-ipv6", &route.RouteConfig{RouteTableId: table.Id(), DestinationIpv6CidrBlock: new(anyIPv6), GatewayId: gateway.Id()}))
	}
	var nats []*string
	for i, s := range v.PublicSubnets {
		v.publicIDs = append(v.publicIDs, v.associate(numbered(publicTier, i), s, table, routes))
		if i < v.props.natCount() {
			nat := v.buildNAT(i)
			v.NATGateways, nats = append(v.NATGateways, nat), append(nats, nat.Id())
		}
	}
	if nats != nil {
		v.guardNATAddresses()
	}
	return nats
}

// guardNATAddresses refuses the changes of address in which a gateway cannot be created first: see buildNAT.
func (v *VPC) guardNATAddresses() {
	site := v.site
	for _, gateway := range v.NATGateways {
		site = site.Following(tf.Address(gateway))
	}
	guard.New(site, "nat-guard", func(r *guard.Record) {
		r.RefuseRemoval("addresses", len(v.props.NATAllocationIDs) > 0, "Without NATAllocationIDs each NAT gateway may be deleted before its "+
			"successor is created, and the private subnets would have no way out for some minutes. Keep the addresses, or pick a quiet time and run "+r.Forget()+".")
		for zone, address := range v.props.NATAllocationIDs {
			r.RequireUnchanged("zone-"+names.Hash(tf.Key(v, address)), strconv.Itoa(zone), "An address in NATAllocationIDs would pass from one NAT gateway "+
				"to another, and two cannot hold it at once. Deploy first with spare addresses, and then with the ones that you want.")
		}
	}, v.id)
}

func (v *VPC) buildNAT(zone int) natgateway.NatGateway {
	name := numbered("nat", zone)
	config := &natgateway.NatGatewayConfig{SubnetId: &v.publicIDs[zone], Tags: v.tags("-" + name)}
	if given := v.props.NATAllocationIDs; len(given) > 0 {
		// With another address, the routes move to the new gateway before the old one goes. An address
		// that we allocate stays the same, and the old gateway must first let go of it.
		config.AllocationId, config.Lifecycle = tf.String(given[zone]), tf.CreateFirst()
	} else {
		// The address goes last. Otherwise a change to a given one is a cycle in Terraform.
		address := &eip.EipConfig{Domain: new("vpc"), Tags: v.tags("-" + name), Lifecycle: tf.CreateFirst()}
		config.AllocationId = tf.New(v.site, name+"-address", eip.NewEip, address).Id()
	}
	return tf.New(v.site, name, natgateway.NewNatGateway, config)
}

// buildControlPlaneRoutes keeps those subnets off the VPC's main table, to which others
// may add routes.
func (v *VPC) buildControlPlaneRoutes() {
	if len(v.ControlPlaneSubnets) == 0 {
		return
	}
	v.ControlPlaneRouteTable = v.buildTable(controlPlaneTier)
	for i, s := range v.ControlPlaneSubnets {
		v.controlPlaneIDs = append(v.controlPlaneIDs, v.associate(numbered(controlPlaneTier, i), s, v.ControlPlaneRouteTable, nil))
	}
}

// buildPrivateRoutes gives each zone a table of its own, whatever the NAT, so that a
// new choice of NAT only edits routes.
func (v *VPC) buildPrivateRoutes(nats []*string) {
	var ipv6Gateway *string
	if v.props.IPv6 && len(nats) > 0 {
		ipv6Gateway = tf.New(v.site, "ipv6-egress", egressonlyinternetgateway.NewEgressOnlyInternetGateway,
			&egressonlyinternetgateway.EgressOnlyInternetGatewayConfig{VpcId: &v.id, Tags: v.tags("")}).Id()
	}
	for i := range v.PrivateSubnets {
		v.PrivateRouteTables = append(v.PrivateRouteTables, v.buildTable(numbered(privateTier, i)))
	}
	endpoints := v.buildEndpoints()
	for i, table := range v.PrivateRouteTables {
		name, after := numbered(privateTier, i), slices.Clone(endpoints)
		if len(nats) > 0 {
			after = append(after, v.buildRoute(name+"-ipv4",
				&route.RouteConfig{RouteTableId: table.Id(), DestinationCidrBlock: new(anyIPv4), NatGatewayId: nats[i%len(nats)]}))
		}
		if ipv6Gateway != nil {
			after = append(after, v.buildRoute(name+"-ipv6",
				&route.RouteConfig{RouteTableId: table.Id(), DestinationIpv6CidrBlock: new(anyIPv6), EgressOnlyGatewayId: ipv6Gateway}))
		}
		v.privateIDs = append(v.privateIDs, v.associate(name, v.PrivateSubnets[i], table, after))
		if len(v.PodSubnets) > 0 {
			v.podIDs = append(v.podIDs, v.associate(numbered(podTier, i), v.PodSubnets[i], table, after))
		}
	}
}
