// Package secgroup checks and builds security groups and their rules.
package secgroup

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/securitygroup"
	egress "github.com/cdktf/cdktf-provider-aws-go/aws/v19/vpcsecuritygroupegressrule"
	ingress "github.com/cdktf/cdktf-provider-aws-go/aws/v19/vpcsecuritygroupingressrule"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/firewall"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// Spec is what a group's job needs.
type Spec struct {
	// Name holds the parts of the generated name.
	Name        []string
	Description string
	VPCID       string
	// OwnerTags mark the one group of a node that controllers may find.
	OwnerTags map[string]string
}

// Group is a security group to which rules can be added.
type Group struct {
	ID string
	// Resource is nil for an existing group.
	Resource securitygroup.SecurityGroup
	// Peers holds the ids that firewall.Nodes and firewall.ControlPlane stand for.
	Peers map[firewall.Peer]string
	// Rules lists the addresses of the rules so far.
	Rules []string
	// Made holds the rules by id.
	Made map[string]cdktf.TerraformResource
	// Primary is the id of the group that EKS makes, once that is a peer.
	Primary string

	site  tf.Site
	owner model.Owner
	// own are the user's rules, and without the library's that the user leaves out.
	own     []firewall.Rule
	without *tf.Exclusions
	// contents holds what makes each rule distinct in EC2, by its address.
	contents map[string]string
}

// Build makes the group, without rules, under a child with the given id.
func Build(site tf.Site, id string, options firewall.GroupOptions, spec Spec) *Group {
	g := &Group{ID: options.ExistingID, Made: map[string]cdktf.TerraformResource{}, owner: site.Owner(), contents: map[string]string{}}
	site = site.Child(id)
	g.own, g.without = slices.Concat(options.Ingress, options.Egress), tf.NewExclusions(site, "WithoutRules", options.WithoutRules)
	shared := Undiscoverable(site.Tags)
	if g.ID == "" {
		if spec.OwnerTags == nil {
			site.Tags = shared
		}
		config := &securitygroup.SecurityGroupConfig{
			Name:        tf.String(options.Name),
			Description: tf.String(cmp.Or(options.Description, spec.Description)),
			VpcId:       tf.String(spec.VPCID),
			Tags:        site.TagMap(map[string]string{"Name": cmp.Or(options.Name, strings.Join(spec.Name, "-"))}, spec.OwnerTags, options.Tags),
		}
		if options.Name == "" {
			// EC2 takes a name that starts with "sg-" for an id.
			config.NamePrefix = tf.String(names.Prefix(maxText, append([]string{"eks"}, spec.Name...)...))
			config.Lifecycle = tf.CreateFirst()
		}
		g.Resource = tf.New(site, "group", securitygroup.NewSecurityGroup, config)
		g.ID = *g.Resource.Id()
		if options.Name != "" {
			guardDescription(site.Following(tf.Address(g.Resource)), options.Name, cmp.Or(options.Description, spec.Description), spec.VPCID)
		}
	}
	site.Tags = shared
	g.site = site
	if len(g.own) > 0 {
		g.guardRules()
	}
	return g
}

// Undiscoverable returns tags less those by which load balancer controllers and
// Karpenter find the node security group. They fail if a node has two such groups.
func Undiscoverable(tags map[string]string) map[string]string {
	tags = maps.Clone(tags)
	maps.DeleteFunc(tags, func(key, _ string) bool {
		return key == "karpenter.sh/discovery" || strings.HasPrefix(key, "kubernetes.io/cluster/")
	})
	return tags
}

// Ingress adds checked rules. Of equal rules the first is kept, so add the user's first.
func (g *Group) Ingress(rules ...firewall.Rule) {
	for _, rule := range rules {
		if id, content, config := g.describe("in", rule); config != nil {
			g.add(id, content, tf.New(g.site, id, ingress.NewVpcSecurityGroupIngressRule, config))
		}
	}
}

// Egress is Ingress for the other direction.
func (g *Group) Egress(rules ...firewall.Rule) {
	for _, rule := range rules {
		if id, content, config := g.describe("out", rule); config != nil {
			converted := (*egress.VpcSecurityGroupEgressRuleConfig)(config)
			g.add(id, content, tf.New(g.site, id, egress.NewVpcSecurityGroupEgressRule, converted))
		}
	}
}

func (g *Group) add(id, content string, rule cdktf.TerraformResource) {
	g.contents[tf.Address(rule)] = content
	g.Made[id], g.Rules = rule, append(g.Rules, tf.Address(rule))
}

// Omits reports whether the user leaves out the library's rule with an id.
func (g *Group) Omits(id string) bool { return g.without.Has(id) }

// OpenEgress allows all outbound traffic.
func (g *Group) OpenEgress(ipv6 bool) {
	g.Egress(firewall.Rule{Peer: firewall.CIDR("0.0.0.0/0"), Protocol: firewall.AllProtocols, Description: "All outbound traffic"})
	if ipv6 {
		g.Egress(firewall.Rule{Peer: firewall.IPv6CIDR("::/0"), Protocol: firewall.AllProtocols, Description: "All outbound traffic"})
	}
}

// describe returns a rule's id and content, which both hold all that makes it distinct in EC2, and
// its config, or nil if the group already has the rule or does without it.
func (g *Group) describe(direction string, rule firewall.Rule) (id, content string, config *ingress.VpcSecurityGroupIngressRuleConfig) {
	protocol := cmp.Or(rule.Protocol, firewall.TCP)
	config = &ingress.VpcSecurityGroupIngressRuleConfig{
		SecurityGroupId: tf.String(g.ID),
		IpProtocol:      tf.String(protocol),
		Description:     tf.String(rule.Description),
		Tags:            g.site.TagMap(),
	}
	traffic := []string{direction, string(protocol)}
	if protocol == firewall.AllProtocols {
		traffic[1] = "all"
	}
	if from, to, ok := portsOf(protocol, rule); ok {
		config.FromPort, config.ToPort = new(float64(from)), new(float64(to))
		traffic = append(traffic, strconv.Itoa(from))
		if to != from {
			traffic = append(traffic, "to", strconv.Itoa(to))
		}
	}
	peer, stack := g.setPeer(config, rule.Peer), g.site.Stack
	id = stack.ID(append(slices.Clone(traffic), g.nameOf(peer))...)
	if g.Made[id] != nil || !slices.Contains(g.own, rule) && g.Omits(id) {
		return id, "", nil
	}
	if peer != g.ID && config.ReferencedSecurityGroupId != nil {
		config.Lifecycle = g.followPeer(peer)
	}
	// Other constructs can add rules to the same group, by its id.
	claim := stack.Facts.Claim
	if g.Resource != nil {
		claim = stack.Facts.ClaimMovable
	}
	claim(model.Name{
		Within: stack.Value(g.ID).Key, Kind: "the rule " + token.Replace(strings.Join(traffic, " "), "<token>") + " for that peer in that security group",
		Key: strings.Join(stack.AppKeys(string(protocol), peer), " "),
	}, g.owner)
	return id, strings.Join(append(traffic, peer), " "), config
}

func portsOf(protocol firewall.Protocol, rule firewall.Rule) (from, to int, ok bool) {
	if isICMP(protocol) {
		return cmp.Or(rule.Port, -1), cmp.Or(rule.ToPort, -1), true
	}
	return rule.Port, cmp.Or(rule.ToPort, rule.Port), hasPorts(protocol)
}

// setPeer writes the peer into the config, and returns its range or id.
func (g *Group) setPeer(config *ingress.VpcSecurityGroupIngressRuleConfig, peer firewall.Peer) string {
	groupID := cmp.Or(g.Peers[peer], g.ID)
	switch peer := peer.(type) {
	case firewall.CIDR:
		config.CidrIpv4 = tf.String(peer)
		return string(peer)
	case firewall.IPv6CIDR:
		config.CidrIpv6 = tf.String(peer)
		return string(peer)
	case firewall.PrefixList:
		config.PrefixListId = tf.String(peer)
		return string(peer)
	case firewall.Group:
		groupID = string(peer)
	}
	config.ReferencedSecurityGroupId = tf.String(groupID)
	return groupID
}

// nameOf returns what stands for a peer in a rule's id.
func (g *Group) nameOf(peer string) string {
	key := func(value string) string { return tf.Key(g.site.Stack.TerraformStack, value) }
	switch key(peer) {
	case key(g.ID):
		return string(firewall.Self)
	case key(g.Peers[firewall.Nodes]):
		return string(firewall.Nodes)
	case key(g.Peers[firewall.ControlPlane]):
		return string(firewall.ControlPlane)
	case key(g.Primary):
		return "primary"
	default:
		return peer
	}
}
