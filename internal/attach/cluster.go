// Package attach is how node groups, Fargate profiles and other constructs reach their
// cluster. It records what they tell it as facts in package model, builds what they share,
// and writes at synth what package resolve decides. It keeps that plumbing out of eks's API.
package attach

import (
	"cmp"
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/partition"
	"github.com/cdktfeks/cdktf-eks/internal/access"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/permissions"
	"github.com/cdktfeks/cdktf-eks/internal/role"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// facts is embedded under a name of its own, as a View embeds a Cluster in turn.
type facts = model.Cluster

// Cluster is a created or existing cluster: its facts, and the values that resources refer to.
type Cluster struct {
	*facts
	// Home is the site of the cluster's own construct.
	Home  tf.Site
	Place check.Place

	// Name and Version are as the user gave them, so they suit derived names, policies
	// and lookups, and order nothing.
	Name, Version string
	// ID and LiveVersion are the same values read from the cluster, so what uses them
	// waits for it. Give ID to every cluster_name.
	ID, LiveVersion string

	ARN, Endpoint, CA, ServiceCIDR string
	Issuer, OIDCProviderARN        string
	// Address is that of the cluster's resource, and is empty for an existing cluster.
	Address string
	// OutpostID is how nodes name a local cluster on Outposts.
	OutpostID string
	Partition partition.Partition

	VPCID     string
	SubnetIDs []string
	// The node security group is the one group with the cluster's tag that a node gets.
	NodeSecurityGroupID, ControlPlaneSecurityGroupID, PrimarySecurityGroupID string

	RoleDefaults iam.RoleDefaults
	// NodeRole holds the options that all roles of EC2 nodes share.
	NodeRole iam.RoleOptions
	// CNIOnNodes says that the VPC CNI takes its credentials from the node's role.
	CNIOnNodes bool
	// ReadyResource is the resource at the address Ready.
	ReadyResource cdktf.ITerraformDependable

	views    map[*tf.Stack]*View
	entries  map[string]*access.Entry
	bindings []*Binding
	onDemand *OnDemand
}

// NewCluster starts from what the props alone say.
func NewCluster(facts model.Cluster) *Cluster {
	return &Cluster{facts: &facts, views: map[*tf.Stack]*View{}, entries: map[string]*access.Entry{}}
}

// Facts returns the cluster as package resolve takes it.
func (c *Cluster) Facts() *model.Cluster { return c.facts }

// Settle gives a checked cluster its site, and adds it to the app's facts.
func (c *Cluster) Settle(home tf.Site, place check.Place) {
	c.Home, c.Place, c.Owner = home, place, home.Owner()
	home.Stack.Facts.Clusters = append(home.Stack.Facts.Clusters, c.facts)
	c.HomeView().prepareForEdits()
}

// Handle is embedded in eks.Cluster, and leads here from it.
type Handle struct{ cluster *Cluster }

// NewHandle wraps a cluster's state.
func NewHandle(cluster *Cluster) Handle { return Handle{cluster} }

func (h Handle) state() *Cluster { return h.cluster }

// Holder is *eks.Cluster.
type Holder interface{ state() *Cluster }

// View is a cluster as one stack sees it.
type View struct {
	*Cluster
	// Site has the provider, region and tags for this stack. Build at the site that
	// Mount returns, not at this one.
	Site tf.Site
	// Provider holds the settings of the AWS provider that the stack uses for the cluster.
	Provider tf.ProviderSettings

	providerLate bool
	shared       *tf.Site
	roles        map[string]*role.Built
	// rolePaths maps the ARN of each role created in the stack, by key, to its path.
	rolePaths map[string]string
	// guarded holds the keys of the existing node roles that the stack uses.
	guarded map[string]bool
	// These belong to the guards of later deploys.
	prepared        bool
	history         *access.History
	guardedBindings []*Binding
	guardedRoles    []guardedRole
	scalingGroups   map[string]ScalingGroup
	hold            *Hold
}

// To returns the view of props.Cluster from the report's stack. It returns nil,
// with the fault in the report, if the constructor can check nothing further.
func To(r *check.Report, holder Holder) *View {
	f := r.Field("Cluster")
	if check.IsNil(holder) || holder.state() == nil {
		f.Fail("is required: pass the result of eks.NewCluster or eks.NewExistingCluster")
		return nil
	}
	if r.Stack == nil {
		return nil
	}
	c := holder.state()
	r.Partition, r.Region, r.Place = c.Partition, cmp.Or(c.Home.Region, c.HomeView().Provider.Region), c.Place
	if r.Stack == c.Home.Stack && slices.Contains(r.DependsOn, c.ReadyResource) {
		r.Field("DependsOn").Fail("holds the cluster's Ready, which itself waits for this construct: remove it")
	}
	if view, ok := c.views[r.Stack]; ok {
		return view
	}
	return c.foreignView(f)
}

// HomeView is the view from the cluster's own stack.
func (c *Cluster) HomeView() *View {
	if view, ok := c.views[c.Home.Stack]; ok {
		return view
	}
	return c.addView(c.Home)
}

func (c *Cluster) addView(site tf.Site) *View {
	view := &View{Cluster: c, Site: site, Provider: site.Settings(), roles: map[string]*role.Built{}, rolePaths: map[string]string{}, guarded: map[string]bool{}}
	c.views[site.Stack] = view
	view.providerLate = site.Provider == nil && site.Stack.AWSProvider("") == nil
	return view
}

func (c *Cluster) foreignView(f check.Field) *View {
	stack := f.Report.Stack
	site := tf.Site{Scope: stack.TerraformStack, Stack: stack, Region: c.Home.Region, Partition: c.Partition, Tags: c.Home.Tags}
	if stack.Node().Root() != c.Home.Stack.Node().Root() {
		f.Fail("belongs to another app: refer to it with eks.NewExistingCluster")
		return nil
	}
	if *c.Home.Stack.DependsOn(stack.TerraformStack) {
		f.Fail("is in a stack that depends on this one: move this construct to the cluster's stack, or to a later one")
		return nil
	}
	if alias := tf.Alias(c.Home.Provider); alias != "" {
		if site.Provider = stack.AWSProvider(alias); site.Provider == nil {
			f.Fail("uses the AWS provider with the alias %q: first create one with that alias in this stack", alias)
			return nil
		}
	}
	if site.Region != "" && !stack.V6 {
		f.Field("Region").NeedsV6()
		return nil
	}
	here, there := site.ConfiguredRegion(), c.Home.ConfiguredRegion()
	if here != there && here != "" && there != "" && !token.InAny(here, there) {
		f.Fail("is in %s, but this stack's AWS provider is in %s: give the provider the cluster's region", there, here)
		return nil
	}
	return c.addView(site)
}

// AtHome reports whether the view is from the cluster's own stack.
func (v *View) AtHome() bool { return v.Site.Stack == v.Home.Stack }

// InheritedTags returns what an attached construct's resources get without asking.
func (v *View) InheritedTags() map[string]string {
	return tf.Merge(v.Provider.DefaultTags, v.Site.Tags)
}

// Mount adds an attached construct to the tree, and returns the site to build at.
func (v *View) Mount(r *check.Report, self constructs.Construct, tags map[string]string, dependsOn []cdktf.ITerraformDependable) tf.Site {
	r.Mount(self)
	if v.providerLate {
		v.providerLate = false
		check.AtSynth(self, func() []string {
			if settings := v.Site.Settings(); len(settings.DefaultTags) == 0 && settings.Profile+settings.RoleARN == "" {
				return nil
			}
			return []string{"the AWS provider was created after this construct, which therefore missed its default tags and credentials: create it first"}
		})
	}
	site := v.SiteOf(self)
	site.Tags = tf.Merge(site.Tags, tags)
	return site.DependingOn(dependsOn)
}

// SiteOf attaches a construct that is already in the tree, and returns its site.
func (v *View) SiteOf(construct constructs.Construct) tf.Site {
	v.prepareForEdits()
	if !v.AtHome() {
		v.Site.Stack.AddDependency(v.Home.Stack.TerraformStack)
	}
	site := v.Site
	site.Scope, site.After = construct, nil
	return site
}

// Shared returns the site for what belongs to no one attached construct.
func (v *View) Shared() tf.Site {
	if v.shared == nil {
		id := tf.ReservedPrefix
		if !v.AtHome() {
			// Not by the other stack's name, or renaming that would replace roles and nodes here.
			id += "-" + v.Site.ID(v.Home.PathInStack(), v.Name)
		}
		v.shared = new(v.Site.Child(id))
	}
	return *v.shared
}

// RegionName is Site.RegionName, without reading the provider's settings again.
func (v *View) RegionName() string {
	if region := cmp.Or(v.Site.Region, v.Provider.Region); region != "" {
		return region
	}
	return v.Site.RegionName()
}

// Target describes the cluster to the permissions package.
func (c *Cluster) Target() permissions.Target {
	return permissions.Target{Partition: c.Partition, ClusterName: c.Name, VPCID: c.VPCID, IPv6: c.IPv6}
}

// RefuseOutposts refuses a construct that local clusters do not support.
func (v *View) RefuseOutposts(r *check.Report, what string) {
	if v.Outpost {
		r.Field("Cluster").Fail("is a local cluster on Outposts, which has no %s: use a cluster in the region", what)
	}
}

// RefuseConfigMapOnly refuses what cannot work without an access entry.
func (v *View) RefuseConfigMapOnly(r *check.Report) {
	if v.ConfigMapOnly {
		r.Field("Cluster").Fail("takes no access entries: set its AuthenticationMode to eks.AccessEntriesAndConfigMap")
	}
}
