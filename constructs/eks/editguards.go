package eks

import (
	"github.com/cdktfeks/cdktf-eks/constructs/firewall"
	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/resolve"
)

// guardFixedSettings refuses, protected or not, the edits that the provider would drop, and those
// that EKS, the running nodes or the cluster's users cannot take. A new cluster starts afresh.
func (c *Cluster) guardFixedSettings(p ClusterProps, network model.Network) {
	if c.state.Outpost {
		return
	}
	requireSameNetwork := c.requireSameNetwork(p, network)
	guard.New(c.state.Home, "fixed-settings", func(r *guard.Record) {
		requireSameNetwork(r)
		c.requireSameGroups(r, p)
		c.requireModeInOrder(r, p.AuthenticationMode)
		c.refuseRemovals(r, p)
	}, c.state.ARN)
}

func (c *Cluster) requireSameGroups(r *guard.Record, p ClusterProps) {
	outage := " Until they are replaced, the running nodes would be cut off from the API or from the new nodes. " +
		"Undo the edit, or accept that outage with " + r.Forget() + "."
	groups := "own"
	if p.PrimarySecurityGroupOnly {
		groups = "primary"
	}
	r.RequireUnchanged("groups", groups, "This plan changes PrimarySecurityGroupOnly."+outage)
	// The provider points the rules at another existing group at once.
	r.RequireUnchanged("existing-groups", p.ControlPlaneSecurityGroup.ExistingID+" "+p.NodeSecurityGroup.ExistingID,
		"This plan changes the ExistingID of ControlPlaneSecurityGroup or of NodeSecurityGroup."+outage+
			" If you have removed an ExistingID, the apply then stops once, and names the rules to replace.")
	isReplaced := func(group string, options firewall.GroupOptions) string {
		return "(" + r.IsNew(c.state.Home.Stack.ID(group, options.Name, options.Description)) + " && !" + r.IsNew("since") + ")"
	}
	nodes, controlPlane := isReplaced("nodes", p.NodeSecurityGroup), isReplaced("control-plane", p.ControlPlaneSecurityGroup)
	r.Require("!("+nodes+" && "+controlPlane+")", "Another Name or Description replaces a security group, and this plan replaces both the nodes' "+
		"and the control plane's. The running nodes would not admit the control plane. Deploy the two changes one after the other.")
	// The rules of a replaced group stay until the apply ends. Only the nodes of managed groups are gone by then.
	if !resolve.ReplacesAllNodes(c.state.Facts()) {
		r.Require("!"+nodes, "Another Name or Description replaces the node security group, and the apply "+
			"cannot wait for self-managed nodes, for Karpenter's or for those of another stack."+outage)
	}
}

// refuseRemovals is for settings whose default cannot be written, and for those that need a step inside the cluster first.
func (c *Cluster) refuseRemovals(r *guard.Record, p ClusterProps) {
	kept := func(key, field string, isSet bool) {
		r.RefuseRemoval(key, isSet, "The cluster would keep its earlier "+field+", which the AWS provider cannot remove. "+
			"Set it to the value that you want. Or, to leave it as it is in AWS, run "+r.Forget()+".")
	}
	kept("service-range", "ServiceCIDR", p.ServiceCIDR != "")
	if c.state.IRSA {
		kept("thumbprints", "IRSA.Thumbprints", len(p.IRSA.Thumbprints) > 0)
	}
	if !c.hasAllSettings() {
		kept("upgrade-policy", "UpgradePolicy", p.UpgradePolicy != "")
		kept("scaling-tier", "ScalingTier", p.ScalingTier != "")
		kept("zonal-shift", "ZonalShift", p.ZonalShift)
	}
	r.RefuseRemoval("network-policy", p.PodNetwork.NetworkPolicy, "Without PodNetwork.NetworkPolicy, the nodes would go on enforcing the policies that they have, "+
		"and never hear of a change. First delete every NetworkPolicy in the cluster, and then run "+r.Forget()+".")

	// A NodeClass of the user's may name the role of the built-in pools, unless it has had another to name.
	if auto := p.AutoMode; auto != nil && (len(auto.NodePools) == 0 || auto.CustomPoolRole == nil) {
		r.RefuseRemoval("pool-role", len(auto.NodePools) > 0, "The role of Auto Mode's built-in pools goes with them, and the nodes of any NodeClass "+
			"that names it would lose it. First deploy CustomPoolRole, and move such classes to that role. If there is none, run "+r.Forget()+".")
	}
}
