package eks

import (
	"slices"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/ec2tag"

	"github.com/cdktfeks/cdktf-eks/constructs/firewall"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/secgroup"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

func (p ClusterProps) checkPrimaryGroupOnly(r *check.Report) {
	if !p.PrimarySecurityGroupOnly {
		return
	}
	const reason = "with PrimarySecurityGroupOnly, as EKS makes that group and opens it to itself: remove one"
	check.Unused(r.Field("ControlPlaneSecurityGroup"), p.ControlPlaneSecurityGroup, reason, "Ingress", "Egress")
	check.Unused(r.Field("NodeSecurityGroup"), p.NodeSecurityGroup, reason, "Ingress", "Egress")
	check.Unused(r.Root(), ClusterProps{RestrictNodeTraffic: p.RestrictNodeTraffic}, reason)
}

// usePrimaryGroup puts the rules for the control plane and for nodes on the group that EKS has made.
func (c *Cluster) usePrimaryGroup(p ClusterProps) *secgroup.Group {
	id := c.state.PrimarySecurityGroupID
	c.state.NodeSecurityGroupID, c.state.ControlPlaneSecurityGroupID = id, id
	options := firewall.GroupOptions{
		ExistingID: id,
		Ingress:    slices.Concat(p.ControlPlaneSecurityGroup.Ingress, p.NodeSecurityGroup.Ingress),
		Egress:     slices.Concat(p.ControlPlaneSecurityGroup.Egress, p.NodeSecurityGroup.Egress),
	}
	primary := secgroup.Build(c.state.Home, "primary-security", options, secgroup.Spec{})
	c.ControlPlaneRules, c.NodeRules = primary.Made, primary.Made

	// EC2 refuses a rule that repeats one of EKS's.
	without := func(rules []firewall.Rule, peers ...firewall.Peer) []firewall.Rule {
		peers = append(peers, firewall.Self, firewall.Nodes, firewall.ControlPlane)
		return slices.DeleteFunc(rules, func(rule firewall.Rule) bool {
			return rule.Protocol == firewall.AllProtocols && slices.Contains(peers, rule.Peer)
		})
	}
	everywhere := []firewall.Peer{firewall.CIDR("0.0.0.0/0")}
	if c.state.IPv6 {
		everywhere = append(everywhere, firewall.IPv6CIDR("::/0"))
	}
	primary.Ingress(without(options.Ingress)...)
	primary.Egress(without(options.Egress, everywhere...)...)
	for _, cidr := range slices.Concat(p.RemoteNetworks.NodeCIDRs, p.RemoteNetworks.PodCIDRs) {
		primary.Ingress(append(dnsRules(firewall.CIDR(cidr)), hybridAPIRule(cidr))...)
	}
	c.view.Outlasting(primary.Rules...)
	// A rule may be what lets Terraform's Helm provider reach a private endpoint.
	c.accessNeeds = primary.Rules
	return primary
}

// tagPrimaryGroup tags the group that EKS makes, which names it itself.
func (c *Cluster) tagPrimaryGroup() {
	tags := c.view.InheritedTags()
	if c.state.OwnNodeSecurityGroup {
		tags = secgroup.Undiscoverable(tags)
	}
	delete(tags, "Name")
	delete(tags, "kubernetes.io/cluster/"+c.state.Name)
	if len(tags) == 0 {
		return
	}
	tf.ForEach(tf.New(c.state.Home, "primary-security-tags", ec2tag.NewEc2Tag, &ec2tag.Ec2TagConfig{
		ResourceId: &c.state.PrimarySecurityGroupID, Key: new("${each.key}"), Value: new("${each.value}"),
	}), tags)
}
