package resolve

import (
	"slices"

	"github.com/cdktfeks/cdktf-eks/internal/model"
)

// Order returns the edges between the constructs of a stack. A deploy runs like this, and a
// destroy the other way:
//
//  1. The cluster, after its role, key, log group and security groups.
//  2. Access entries and their policies. AccessReady follows the entries and the admins' policy.
//  3. vpc-cni and kube-proxy. The Pod Identity agent comes before any add-on that uses it.
//  4. Node groups, each after its role, entry and firewall rules. Fargate profiles need only 1.
//  5. CoreDNS and the other add-ons, each after the compute that can run it.
//  6. Karpenter's releases, after access, their hosts and their role. Its pools follow its controller.
//  7. Add-ons that only those pools can run.
//  8. Ready, after all of that. Controllers follow it, and then charts and manifests: see releases.go.
//  9. The last step. After it, Terraform removes what the deploy has replaced or dropped.
//
// What a resource needs of its own construct is an edge from the start. No edge crosses a
// stack: there the order of the stacks does the job.
func Order(app *model.App, deploy Deploy, graph model.Graph) map[string][]string {
	var steps []placedStep
	for _, cluster := range app.Clusters {
		o := newOrdering(cluster, deploy)
		steps = slices.Concat(steps, o.steps(), o.typeSteps(graph))
	}
	edges := map[string][]string{}
	add := func(address string, needs []string) {
		// The user may have taken a resource out of the tree, and so may the switch to IRSA.
		needs = slices.DeleteFunc(slices.Clone(needs), func(need string) bool { _, exists := graph[need]; return !exists })
		if _, exists := graph[address]; exists && len(needs) > 0 {
			edges[address] = sortedSet(edges[address], needs)
		}
	}
	for _, step := range steps {
		add(step.address, step.after)
	}
	ordered := throughModules(withEdges(graph, edges))
	for _, step := range steps {
		possible := slices.DeleteFunc(step.afterIfPossible, func(need string) bool { return upstream(ordered, need)[step.address] })
		add(step.address, possible)
		addEdges(ordered, step.address, possible)
	}
	// A release's stage depends on what needs it, so it is placed last.
	for _, cluster := range app.Clusters {
		for _, step := range newOrdering(cluster, deploy).stageSteps(withEdges(graph, edges)) {
			add(step.address, step.after)
			steps = append(steps, step)
		}
	}
	// An edge from a create_before_destroy resource would make a fragile one so too.
	createFirst := createdFirst(withEdges(graph, edges))
	for _, step := range steps {
		if !createFirst[step.address] {
			add(step.address, step.afterFragile)
		}
	}
	return edges
}

// placedStep is a resource with the addresses that it waits for.
type placedStep struct {
	address             string
	after, afterFragile []string
	// afterIfPossible gives way where the user has ordered the two the other way round.
	afterIfPossible []string
}

// ordering places one cluster's steps in one stack.
type ordering struct {
	cluster *model.Cluster
	deploy  Deploy
	atHome  bool
	// admins holds the entries and the admins' policy, and otherAccess the remaining policies.
	admins, otherAccess []string
}

func newOrdering(cluster *model.Cluster, deploy Deploy) ordering {
	o := ordering{cluster: cluster, deploy: deploy, atHome: cluster.Stack == deploy.Stack}
	for _, grants := range cluster.Grants {
		access := Access(grants)
		if access.Entry.Stack != deploy.Stack {
			continue
		}
		o.admins = append(o.admins, access.Entry.Address)
		for name, policy := range access.Policies {
			if name == model.ClusterAdmin && len(policy.Namespaces) == 0 {
				o.admins = append(o.admins, policy.Association)
			} else {
				o.otherAccess = append(o.otherAccess, policy.Association)
			}
		}
	}
	return o
}

// ready returns the cluster's Ready with its parts in this stack.
func (o ordering) ready() placedStep {
	ready := placedStep{address: o.cluster.Ready}
	o.meet(&ready, model.Access, model.Pod{})
	for _, step := range o.cluster.Steps {
		if step.Stack != o.deploy.Stack || step.Last {
			continue
		}
		if step.Fragile {
			ready.afterFragile = append(ready.afterFragile, step.Address)
		} else {
			ready.after = append(ready.after, step.Address)
		}
	}
	return ready
}

func (o ordering) steps() []placedStep {
	steps := o.foundationSteps()
	for _, step := range o.cluster.Steps {
		if step.Stack == o.deploy.Stack {
			steps = append(steps, o.place(step))
		}
	}
	ready := o.ready()
	last := ready
	if o.atHome {
		steps = append(steps, placedStep{address: o.cluster.AccessReady, after: o.admins}, ready, o.cniAfterNodeRoles())
		last.after = []string{ready.address}
	}
	last.address = lastStep(o.cluster, o.deploy)
	return append(steps, last)
}

// cniAfterNodeRoles matters when vpc-cni gives up a role of its own: the nodes' roles must have its permissions first.
func (o ordering) cniAfterNodeRoles() placedStep {
	cni, _ := o.cluster.Addon(model.VPCCNI)
	placed := placedStep{address: cni.Address}
	for _, step := range o.cluster.Steps {
		if step.GrantsCNI && step.Stack == o.deploy.Stack {
			placed.afterIfPossible = append(placed.afterIfPossible, step.Address)
		}
	}
	return placed
}

func (o ordering) place(step model.Step) placedStep {
	placed := placedStep{
		address: step.Address, after: slices.Clone(step.After),
		afterFragile: slices.Clone(step.AfterFragile), afterIfPossible: slices.Clone(step.AfterIfPossible),
	}
	for _, need := range step.Needs {
		o.meet(&placed, need, step.Pod)
	}
	// Pods get credentials only if the association and the agent were there when they started.
	if account := step.Account; account != nil && Identity(o.cluster, *account) == model.PodIdentity {
		placed.after = slices.Concat(placed.after, []string{account.Association}, o.addon(model.PodIdentityAgent))
	}
	return placed
}

// meet makes a step wait for whatever in this stack meets one of its needs.
func (o ordering) meet(step *placedStep, need model.Need, pod model.Pod) {
	switch need {
	case model.NodeAddons:
		for _, name := range addonsBeforeNodes(o.cluster) {
			step.after = append(step.after, o.addon(name)...)
		}
	case model.WindowsSupport:
		if o.atHome {
			step.after = append(step.after, o.cluster.RolePolicies...)
		}
	case model.Access:
		if o.atHome {
			step.after = append(step.after, o.cluster.AccessReady)
		}
		step.after, step.afterFragile = append(step.after, o.admins...), append(step.afterFragile, o.otherAccess...)
	case model.Hosts:
		// Pools take minutes more than other compute, so pods wait for them only if they must.
		needsPools := NeedsPools(o.cluster, o.deploy, pod)
		for _, host := range Hosts(o.cluster, pod) {
			if host.Stack == o.deploy.Stack && (host.Kind != model.KarpenterPools || needsPools) {
				step.after = append(step.after, host.Address)
			}
		}
	case model.DNS:
		if dns, installed := o.cluster.Addon(model.CoreDNS); installed && !NeedsPools(o.cluster, o.deploy, dns.Pod) {
			step.after = append(step.after, o.addon(model.CoreDNS)...)
		}
	}
}

// addon returns the add-on's address, if this stack installs it.
func (o ordering) addon(name string) []string {
	if addon, installed := o.cluster.Addon(name); installed && addon.Stack == o.deploy.Stack {
		return []string{addon.Address}
	}
	return nil
}

// addonsBeforeNodes leaves out the agent: a node needs that only by way of an add-on that uses it.
// An existing cluster already runs what its nodes need.
func addonsBeforeNodes(cluster *model.Cluster) []string {
	var names []string
	for _, addon := range cluster.Addons {
		if addon.BeforeCompute && addon.Name != model.PodIdentityAgent && !cluster.Existing {
			names = append(names, addon.Name)
		}
	}
	return names
}
