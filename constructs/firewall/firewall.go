// Package firewall describes security groups and their rules.
//
// Each rule has one peer and becomes one resource. A rule that repeats another, or
// one of the library's own, is written once.
package firewall

// GroupOptions configures a security group. The zero value is a new group with a generated name, and the rules
// that the construct needs.
type GroupOptions struct {
	// ExistingID uses a group made elsewhere. Of the other fields only Ingress,
	// Egress and WithoutRules can be set with it.
	ExistingID string
	// Name is the group's exact name. Default: a generated one.
	Name string
	// Description defaults to one that names the group's job. Changing it replaces
	// the group.
	Description string
	// Tags are added to those of the construct. Default: none.
	Tags map[string]string
	// Ingress and Egress are added to the library's own rules. Default: none.
	Ingress, Egress []Rule
	// WithoutRules leaves out rules that the library would add. It is for an adopted security group that has other
	// rules in their place. It takes ids such as "in-all-self", which are the keys of eks.Cluster.NodeRules and
	// ControlPlaneRules. On the node security group, "in-all-primary" also leaves out the matching rule on EKS's
	// primary security group. Default: none.
	WithoutRules []string
}

// Protocol is an IP protocol: one of the constants, or a number such as "50".
type Protocol string

// The named protocols.
const (
	TCP          Protocol = "tcp"
	UDP          Protocol = "udp"
	ICMP         Protocol = "icmp"
	ICMPv6       Protocol = "icmpv6"
	AllProtocols Protocol = "-1"
)

// Rule allows traffic from or to one peer.
type Rule struct {
	// Peer is required.
	Peer Peer
	// Protocol defaults to TCP.
	Protocol Protocol
	// Port is the port, or the first of a range. TCP and UDP need Port or ToPort.
	// For ICMP it is the type, and the default is all types.
	Port int
	// ToPort ends the range. Default: Port alone. For ICMP it is the code, and the
	// default is all codes.
	ToPort int
	// Description defaults to none.
	Description string
}

// Peer is the other end of a rule: [CIDR], [IPv6CIDR], [Group], [PrefixList],
// [Self], [Nodes] or [ControlPlane].
type Peer interface{ peer() }

type (
	// CIDR is a range of addresses. A literal may be IPv4 or IPv6. A token must be IPv4: for IPv6, use IPv6CIDR.
	CIDR string
	// IPv6CIDR is a range of IPv6 addresses.
	IPv6CIDR string
	// Group is the id of a security group.
	Group string
	// PrefixList is the id of a managed prefix list.
	PrefixList string

	member string
)

const (
	// Self is the group that the rule belongs to.
	Self member = "self"
	// Nodes is the cluster's node security group.
	Nodes member = "nodes"
	// ControlPlane is the cluster's control plane security group.
	ControlPlane member = "control-plane"
)

func (CIDR) peer()       {}
func (IPv6CIDR) peer()   {}
func (Group) peer()      {}
func (PrefixList) peer() {}
func (member) peer()     {}
