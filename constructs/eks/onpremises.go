package eks

import (
	"slices"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/ekscluster"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// RemoteNetworks are the on-premises ranges of hybrid nodes. Each is a private IPv4
// range that overlaps no other, nor the VPC or the service range. The cluster's
// security groups admit them to the API and to DNS.
type RemoteNetworks struct {
	// NodeCIDRs is required for hybrid nodes.
	NodeCIDRs []string
	// PodCIDRs is needed for webhooks that run on hybrid nodes. Default: none.
	PodCIDRs []string
}

// Outpost places the control plane on AWS Outposts. Such a local cluster has only a private endpoint and
// self-managed nodes. It has no EKS add-ons, IRSA, KMS key or access entries. Whoever creates it is its admin, and
// must add other users and the nodes' role to the aws-auth ConfigMap.
type Outpost struct {
	// ARN is required.
	ARN string
	// InstanceType is required: that of the three control plane instances.
	InstanceType string
	// PlacementGroup names an existing placement group for those instances. Default: none.
	PlacementGroup string
}

const maxRemoteCIDRs = 15

func (p ClusterProps) checkRemoteNetworks(f check.Field) RemoteNetworks {
	vpc, _ := p.network(f.Report)
	taken := append([]string{p.ServiceCIDR}, vpc.CIDRs...)
	clean := func(f check.Field, cidrs []string) []string {
		cidrs = f.List(f.Static(cidrs), privateRange(8, 32))
		f.AtMost(cidrs, maxRemoteCIDRs)
		for _, cidr := range cidrs {
			if i := slices.IndexFunc(taken, func(other string) bool { return check.Overlap(cidr, other) }); i >= 0 {
				f.Reject(cidr, "overlaps %s: the node, pod, service and VPC ranges must all be apart", taken[i])
			}
			taken = append(taken, cidr)
		}
		return cidrs
	}
	remote := RemoteNetworks{
		NodeCIDRs: clean(f.Field("NodeCIDRs"), p.RemoteNetworks.NodeCIDRs),
		PodCIDRs:  clean(f.Field("PodCIDRs"), p.RemoteNetworks.PodCIDRs),
	}
	switch {
	case check.IsZero(p.RemoteNetworks):
	case len(p.RemoteNetworks.NodeCIDRs) == 0:
		f.Field("NodeCIDRs").Fail("is required with PodCIDRs: list the ranges of the nodes")
	case p.IPFamily == IPv6:
		f.Fail("needs an IPv4 cluster: remove it, or remove IPFamily")
	case p.Endpoint == PublicAndPrivateEndpoint:
		f.Warn("with a public and private endpoint makes hybrid nodes resolve the public address, which can keep them from joining: choose one")
	}
	return remote
}

func (n RemoteNetworks) config() *ekscluster.EksClusterRemoteNetworkConfig {
	if len(n.NodeCIDRs) == 0 {
		return nil
	}
	config := &ekscluster.EksClusterRemoteNetworkConfig{
		RemoteNodeNetworks: &ekscluster.EksClusterRemoteNetworkConfigRemoteNodeNetworks{Cidrs: tf.Strings(n.NodeCIDRs)},
	}
	if len(n.PodCIDRs) > 0 {
		config.RemotePodNetworks = &ekscluster.EksClusterRemoteNetworkConfigRemotePodNetworks{Cidrs: tf.Strings(n.PodCIDRs)}
	}
	return config
}

var instanceTypeRule = check.Pattern(`[a-z][a-z0-9-]*\.[a-z0-9-]+`, "an instance type such as m5.large")

func (p ClusterProps) checkOutpost(r *check.Report) *Outpost {
	if p.Outpost == nil {
		return nil
	}
	_, ownedKey := check.Deref(p.Encryption).(AWSOwnedKey)
	for _, setting := range []struct {
		field string
		set   bool
	}{
		{"Admins", len(p.Admins) > 0}, {"AccessEntries", len(p.AccessEntries) > 0},
		{"Addons", len(p.Addons) > 0}, {"AutoMode", p.AutoMode != nil}, {"ComputeElsewhere", p.ComputeElsewhere},
		{"Encryption", !check.IsNil(p.Encryption) && !ownedKey}, {"Endpoint", p.public()}, {"IPFamily", p.IPFamily == IPv6},
		{"IRSA", !p.IRSA.Disabled && !check.IsZero(p.IRSA)}, {"IdentityProviders", len(p.IdentityProviders) > 0},
		{"RemoteNetworks", !check.IsZero(p.RemoteNetworks)}, {"ScalingTier", p.ScalingTier != ""},
		{"ServiceCIDR", p.ServiceCIDR != ""}, {"ZonalShift", p.ZonalShift}, {"AuthenticationMode", p.AuthenticationMode != ""},
	} {
		if setting.set {
			r.Field(setting.field).Fail("is not available on a local cluster on Outposts: remove it")
		}
	}
	f := r.Field("Outpost")
	return &Outpost{
		ARN:            f.Field("ARN").Required(p.Outpost.ARN, check.ARN("outposts", "outpost/"), "pass the Outpost's ARN"),
		InstanceType:   f.Field("InstanceType").Required(p.Outpost.InstanceType, instanceTypeRule, "pass a type that the Outpost has"),
		PlacementGroup: f.Field("PlacementGroup").Text(p.Outpost.PlacementGroup, check.Any),
	}
}

func (o *Outpost) config() *ekscluster.EksClusterOutpostConfig {
	if o == nil {
		return nil
	}
	config := &ekscluster.EksClusterOutpostConfig{OutpostArns: tf.Strings([]string{o.ARN}), ControlPlaneInstanceType: tf.String(o.InstanceType)}
	if o.PlacementGroup != "" {
		config.ControlPlanePlacement = &ekscluster.EksClusterOutpostConfigControlPlanePlacement{GroupName: tf.String(o.PlacementGroup)}
	}
	return config
}
