package eks

import (
	"fmt"
	"strings"

	"github.com/cdktfeks/cdktf-eks/constructs/firewall"
	"github.com/cdktfeks/cdktf-eks/internal/addon"
	"github.com/cdktfeks/cdktf-eks/internal/attach"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/secgroup"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// PodNetwork says how the VPC CNI connects the pods of EC2 nodes. Each field makes the matching settings in
// vpc-cni, on every node group and in Karpenter. All but NetworkPolicy change how many pods a node can run, so
// turning one on or off replaces the nodes of every node group.
type PodNetwork struct {
	// PrefixDelegation gives nodes their addresses in blocks of 16, so that even small ones
	// can run 110 pods. The subnets need free /28 blocks. Default: false.
	PrefixDelegation bool
	// SubnetIDs puts pods in subnets of their own, which AWS calls custom networking. It needs
	// one in each zone that has nodes, and an IPv4 cluster. Pods keep their node's security
	// groups. Default: pods are in their node's subnet.
	SubnetIDs []string
	// NetworkPolicy enforces Kubernetes network policies on Linux nodes. A plan that turns it off is
	// refused until you have deleted all such policies, and run the command in its message.
	// Default: false, which accepts policies and ignores them.
	NetworkPolicy bool
	// SecurityGroupsForPods lets a SecurityGroupPolicy give Linux pods security groups of their own. List
	// [Cluster.PodSecurityGroup] in each policy, or its pods lose DNS and the Kubernetes API. Default: false.
	SecurityGroupsForPods bool
}

// checkPodNetwork needs the add-ons to be checked first.
func (p *ClusterProps) checkPodNetwork(r *check.Report) model.PodNetwork {
	f, n := r.Field("PodNetwork"), &p.PodNetwork
	if check.IsZero(*n) {
		return model.PodNetwork{}
	}
	subnets := f.Field("SubnetIDs")
	n.SubnetIDs = subnets.List(subnets.Static(n.SubnetIDs), check.SubnetID)
	if len(n.SubnetIDs) > 0 && p.IPFamily == IPv6 {
		subnets.Fail("needs an IPv4 cluster: remove it, as IPv6 pods do not run out of addresses")
	}
	if r.HasPublicSubnet(n.SubnetIDs) {
		subnets.Warn("has public subnets, which are small and for load balancers: use PodSubnetIDs")
	}
	switch {
	case p.Outpost != nil:
		f.Fail("needs the add-on %s, and a local cluster on Outposts has no add-ons: remove it", VPCCNI)
	case p.Addons[VPCCNI].Skip:
		f.Fail("has no effect while %s is skipped: remove one", VPCCNI)
	}
	// IPv6 pods always take their addresses from prefixes. That matters once the library writes a limit of pods.
	prefixes := n.PrefixDelegation || p.IPFamily == IPv6 && n.SecurityGroupsForPods
	return addon.FitCNI(r.Field("Addons").Key(VPCCNI).Field("Configuration"), p.Addons[VPCCNI].Configuration, model.PodNetwork{
		Prefixes: prefixes, NetworkPolicy: n.NetworkPolicy, OwnSubnets: len(n.SubnetIDs) > 0, SecurityGroups: n.SecurityGroupsForPods,
	})
}

func (c *Cluster) buildPodNetwork(p ClusterProps) {
	if subnets := p.PodNetwork.SubnetIDs; len(subnets) > 0 {
		zones := attach.ZonesOf(c.state.Home, subnets)
		c.state.PodNetwork.ENIConfigs = eniConfigs(c.view.RegionName(), zones, subnets)
		c.state.PodSubnetIDs = subnets
		c.view.GuardPodZones(c.state.Home, "pod-zones", "the cluster's SubnetIDs", p.SubnetIDs)
	}
	if p.PodNetwork.SecurityGroupsForPods {
		c.buildPodSecurityGroup(p)
	}
}

// eniConfigs names each config for its zone, by which nodes find it. It lists no security
// groups, so the CNI gives pods those of their node, whichever group that belongs to.
func eniConfigs(region string, zones, subnets []string) string {
	// A map would be sorted by the tokens' text, which differs from run to run.
	entries := make([]string, len(subnets))
	for i, id := range subnets {
		entries[i] = fmt.Sprintf(`%s:{"id":%s}`, tf.Marshal(zones[i]), tf.Marshal(id))
	}
	return fmt.Sprintf(`{"create":true,"region":%s,"subnets":{%s}}`, tf.Marshal(region), strings.Join(entries, ","))
}

// buildPodSecurityGroup makes the group that gives a pod back the DNS and the API, which it
// loses with its node's groups.
func (c *Cluster) buildPodSecurityGroup(p ClusterProps) {
	site := c.state.Home
	pods := secgroup.Build(site, "pod-security", firewall.GroupOptions{}, secgroup.Spec{
		Name: []string{p.Name, "pod"}, Description: "EKS pods with security groups of their own", VPCID: p.VPCID,
	})
	c.PodSecurityGroup = pods.Resource
	allow := func(id, groupID string, rules func(firewall.Peer) []firewall.Rule) {
		target := secgroup.Build(site, id, firewall.GroupOptions{ExistingID: groupID}, secgroup.Spec{})
		target.Ingress(rules(firewall.Group(pods.ID))...)
		pods.Egress(rules(firewall.Group(groupID))...)
		c.view.BeforeReady(target.Rules...)
	}
	// The API is in the primary group, and so is CoreDNS when it runs on Fargate.
	allow("pods-to-primary", c.state.PrimarySecurityGroupID, func(peer firewall.Peer) []firewall.Rule {
		return append(dnsRules(peer), firewall.Rule{Peer: peer, Port: apiPort, Description: "Pods to the Kubernetes API"})
	})
	if c.state.OwnNodeSecurityGroup {
		allow("pods-to-nodes", c.state.NodeSecurityGroupID, dnsRules)
	}
	c.view.BeforeReady(pods.Rules...)
}
