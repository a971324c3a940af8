package attach

import (
	"slices"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksaddon"

	"github.com/cdktfeks/cdktf-eks/constructs/firewall"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/internal/addon"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/resolve"
	"github.com/cdktfeks/cdktf-eks/internal/role"
	"github.com/cdktfeks/cdktf-eks/internal/secgroup"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// OnDemand is what a created cluster builds in its own stack once any construct needs it.
type OnDemand struct {
	// Listed holds the add-ons in the cluster's props. Others get their defaults.
	Listed map[string]Addon
	// Addons and AddonRoles are the maps that the cluster shows to the user.
	Addons     map[string]eksaddon.EksAddon
	AddonRoles map[string]iam.Role

	// Role is the control plane's.
	Role *role.Built

	NodeSecurityGroup *secgroup.Group
	// RestrictedEgress says that the node security group does not already let all traffic out.
	RestrictedEgress bool
	// PrimaryRules are further rules for EKS's primary security group, once pods are in it.
	PrimaryRules []firewall.Rule

	joinedPrimary bool
}

// Provide starts building what the facts call for, now and as more are recorded.
func (c *Cluster) Provide(onDemand OnDemand) {
	c.onDemand = &onDemand
	c.provide()
	if _, installed := c.Addon(model.VPCCNI); installed || c.AutoMode {
		c.HomeView().guardCNI()
	}
	c.Home.Stack.AtSynth(func(*tf.Findings) {
		if resolve.HasWindows(c.Facts()) {
			onDemand.Role.AttachAWS(resolve.WindowsPolicy)
		}
	})
}

// provide builds the shared resources that are wanted and still missing. It does not wait
// for synth, so that a program can refer to them.
func (c *Cluster) provide() {
	d, home := c.onDemand, c.HomeView()
	if d == nil {
		return
	}
	// An add-on with a role can itself call for the Pod Identity agent.
	for name := c.missingAddon(); name != ""; name = c.missingAddon() {
		a := d.Listed[name]
		a.Name = name
		if !addon.RunsBeforeNodes(name) { // eks.NewAddon can take over the others.
			home.Site.Stack.Facts.Claim(c.Place.Name(check.InCluster, "the add-on", name), c.Owner)
		}
		resource, role := home.install(home.Shared().Child("addon-"+name), a)
		if d.Addons[name] = resource; role.ARN != "" {
			d.AddonRoles[name] = role
		}
	}
	if !d.joinedPrimary && resolve.JoinsPrimaryGroup(c.Facts()) {
		d.joinedPrimary = true
		home.joinPrimaryGroup()
	}
}

func (c *Cluster) missingAddon() string {
	for _, name := range resolve.WantedAddons(c.Facts()) {
		if _, installed := c.Addon(name); !installed {
			return name
		}
	}
	return ""
}

func (v *View) joinPrimaryGroup() {
	const description = "Between EC2 nodes and Fargate or Auto Mode"
	nodes := v.onDemand.NodeSecurityGroup
	if nodes.Omits("in-all-primary") {
		return
	}
	primary := secgroup.Build(v.Shared(), "primary-security", firewall.GroupOptions{ExistingID: v.PrimarySecurityGroupID}, secgroup.Spec{})
	primary.Peers, nodes.Primary = nodes.Peers, v.PrimarySecurityGroupID
	primary.Ingress(v.onDemand.PrimaryRules...)
	further, earlier := len(primary.Rules), len(nodes.Rules)
	primary.Ingress(firewall.Rule{Peer: firewall.Nodes, Protocol: firewall.AllProtocols, Description: description})
	toPrimary := firewall.Rule{Peer: firewall.Group(v.PrimarySecurityGroupID), Protocol: firewall.AllProtocols, Description: description}
	nodes.Ingress(toPrimary)
	if v.onDemand.RestrictedEgress {
		nodes.Egress(toPrimary)
	}
	v.Outlasting(slices.Concat(primary.Rules, nodes.Rules)...)
	// The old nodes need these two for as long as they run, also if their security group is being replaced.
	v.NodeHold().Keep("primary-rules", slices.Concat(primary.Rules[further:], nodes.Rules[earlier:]))
}
