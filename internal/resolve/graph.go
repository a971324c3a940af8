package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/model"
)

// withEdges returns a copy of the graph that also has the edges.
func withEdges(graph model.Graph, edges map[string][]string) model.Graph {
	graph = maps.Clone(graph)
	for address, needs := range edges {
		addEdges(graph, address, needs)
	}
	return graph
}

func addEdges(graph model.Graph, address string, needs []string) {
	node := graph[address]
	node.Needs = slices.Concat(node.Needs, needs)
	graph[address] = node
}

// throughModules changes a graph so that each output of a module follows from all of its inputs, as it may.
func throughModules(graph model.Graph) model.Graph {
	for address := range graph {
		if module, isInputs := strings.CutSuffix(address, ".inputs"); isInputs && strings.HasPrefix(module, "module.") {
			addEdges(graph, module, []string{address})
		}
	}
	return graph
}

// upstream returns the addresses with all that they wait for, by any chain of edges.
func upstream(graph model.Graph, addresses ...string) map[string]bool {
	seen := map[string]bool{}
	for queue := slices.Clone(addresses); len(queue) > 0; queue = queue[1:] {
		if !seen[queue[0]] {
			seen[queue[0]] = true
			queue = append(queue, graph[queue[0]].Needs...)
		}
	}
	return seen
}

// createdFirst returns all that Terraform treats as create_before_destroy.
func createdFirst(graph model.Graph) map[string]bool {
	var marked []string
	for address, node := range graph {
		if node.CreateFirst {
			marked = append(marked, address)
		}
	}
	return upstream(graph, marked...)
}

// findCycle reports the first cycle. Terraform would refuse it too, but with a list of
// generated addresses in no order.
func findCycle(found *findings, graph model.Graph) {
	cycle := firstCycle(graph)
	if cycle == nil {
		return
	}
	var names []string
	owner := model.Owner{Stack: found.stack, Path: string(found.stack)}
	for _, address := range slices.Backward(cycle) {
		names = slices.Insert(names, 0, cmp.Or(graph[address].Path, address))
		owner.Path = cmp.Or(graph[address].Path, owner.Path)
	}
	found.fail(owner, "waits for itself, so Terraform could never start on it: %s. Remove the DependsOn or the reference that makes one of these steps. "+
		"Add-ons wait for nodes, and Ready waits for everything: what nodes need can wait for the cluster's AccessReady",
		strings.Join(append(names, names[0]), " waits for "))
}

// firstCycle returns addresses of which each waits for the next, and the last for the first.
func firstCycle(graph model.Graph) []string {
	finished, place := map[string]bool{}, map[string]int{}
	var path []string
	var visit func(address string) []string
	visit = func(address string) []string {
		if finished[address] {
			return nil
		}
		if start, onPath := place[address]; onPath {
			return path[start:]
		}
		place[address], path = len(path), append(path, address)
		for _, need := range sortedSet(graph[address].Needs) {
			if cycle := visit(need); cycle != nil {
				return cycle
			}
		}
		finished[address], path = true, path[:len(path)-1]
		return nil
	}
	for _, address := range slices.Sorted(maps.Keys(graph)) {
		if cycle := visit(address); cycle != nil {
			return cycle
		}
	}
	return nil
}
