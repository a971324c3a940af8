package resolve

import (
	"maps"
	"slices"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/names"
)

// outlasting returns the steps that become create_before_destroy, so that each goes only once
// its successor is in use. Terraform would spread that setting to all that they need. A user's
// resource with a fixed name could then no longer be replaced, so such a step goes without.
func outlasting(app *model.App, deploy Deploy, graph model.Graph) []string {
	wanted := map[string]bool{}
	for _, cluster := range app.Clusters {
		for _, step := range cluster.Steps {
			if _, exists := graph[step.Address]; exists && step.Outlasts && step.Stack == deploy.Stack {
				wanted[step.Address] = true
			}
		}
	}
	already := createdFirst(graph)
	harmless := map[string]bool{}
	var isHarmless func(address string) bool
	isHarmless = func(address string) bool {
		if verdict, known := harmless[address]; known {
			return verdict
		}
		harmless[address] = false // This ends a cycle, which is reported elsewhere.
		harmless[address] = already[address] || (wanted[address] || !isReplaceable(address, graph)) &&
			!slices.ContainsFunc(graph[address].Needs, func(need string) bool { return !isHarmless(need) })
		return harmless[address]
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(wanted)), func(address string) bool { return graph[address].CreateFirst || !isHarmless(address) })
}

// isReplaceable reports whether the order of a replacement matters to what is at the address.
func isReplaceable(address string, graph model.Graph) bool {
	return graph[address].Path != "" && !strings.HasPrefix(address, "data.") && !strings.HasPrefix(address, "terraform_data.")
}

// successions returns the input of each cluster's last step in this stack.
//
// Terraform removes a create_before_destroy resource that has left the program once all that
// depended on it has been updated. A renamed node group has no such dependent, and would go at
// once. The last step depends on everything, and its input changes whenever such a resource
// comes or goes. So nothing of that kind goes before all that is new is there.
func successions(app *model.App, deploy Deploy, graph model.Graph, createFirst map[string]bool) map[string]string {
	inputs := map[string]string{}
	for _, cluster := range app.Clusters {
		last := lastStep(cluster, deploy)
		if _, exists := graph[last]; !exists {
			continue
		}
		var outlasting []string
		for address := range upstream(graph, last) {
			if createFirst[address] && isReplaceable(address, graph) {
				outlasting = append(outlasting, address+" "+strings.Join(graph[address].Keys, " "))
			}
		}
		inputs[last] = names.Hash(sortedSet(outlasting)...)
	}
	return inputs
}

// lastStep returns "" if the stack has no part of the cluster.
func lastStep(cluster *model.Cluster, deploy Deploy) string {
	for _, step := range cluster.Steps {
		if step.Last && step.Stack == deploy.Stack {
			return step.Address
		}
	}
	return ""
}

// scopedAdmins returns the associations of the admins' policy that are limited to namespaces, and
// says of each whether it needs an address of its own.
//
// AccessReady waits for that policy when it is for the whole cluster. Where AccessReady is
// create_before_destroy, widening the policy in place would grant it and then revoke it. From
// another address, the narrow one is removed first.
func scopedAdmins(app *model.App, deploy Deploy, createFirst map[string]bool) map[string]bool {
	apart := map[string]bool{}
	for _, cluster := range app.Clusters {
		for _, grants := range cluster.Grants {
			access := Access(grants)
			if admin := access.Policies[model.ClusterAdmin]; len(admin.Namespaces) > 0 && access.Entry.Stack == deploy.Stack {
				apart[admin.Association] = createFirst[cluster.AccessReady]
			}
		}
	}
	return apart
}
