package stacktest

import (
	"fmt"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/snapshot"
)

// releaseEffects judges the values of a Helm release. What they do is up to the chart, and the only chart
// that is known here is the library's own, whose values are a list of Kubernetes objects.
func (s *stackChange) releaseEffects(address string) []Effect {
	release := s.now[address]
	old, now := manifestsIn(s.old[address].Body["values"]), manifestsIn(release.Body["values"])
	if release.ignores("values") {
		now = old
	}
	if (old == nil || now == nil) && s.changeOf(address).at("values") != same {
		return []Effect{{Kind: Unknown, Reason: "the chart decides what a change of its values does"}}
	}
	var effects []Effect
	add := func(kind Kind, reason string) { effects = append(effects, Effect{Kind: kind, Reason: reason}) }
	for _, name := range snapshot.Keys(old) {
		switch kind := old[name]["kind"]; {
		case now[name] == nil && snapshot.Dig(old[name], "metadata", "annotations", "helm.sh/resource-policy") == "keep":
		case now[name] == nil && strings.Contains(name, "${"): // Another expression may give the same name.
			add(Unknown, "the "+name+" may no longer be in the release")
		case now[name] == nil:
			add(Deleted, "the "+name+" is no longer in the release")
		case kind == "NodePool" || kind == "EC2NodeClass" || kind == "NodeClass":
			nodes, upgrade := s.changeOfNodes(old[name], now[name]), same
			if followsControlPlane(now[name]) {
				upgrade = s.upgradeUnder(release)
			}
			switch {
			case nodes == differs:
				add(Rolled, "nodes that no longer match the "+name+" will be replaced")
			case upgrade == differs:
				add(Rolled, "the nodes of the "+name+" follow the cluster's version, and will be replaced")
			case max(nodes, upgrade) == mayDiffer:
				add(Unknown, "the nodes of the "+name+" may be replaced")
			}
		case s.compare(old[name], now[name], nil) != same:
			add(Unknown, "Kubernetes decides what a change of the "+name+" does")
		}
	}
	return effects
}

// changeOfNodes tells whether the edit of a pool or class disturbs its nodes.
func (s *stackChange) changeOfNodes(old, now snapshot.Object) certainty {
	before, after := snapshot.Members(old["spec"]), snapshot.Members(now["spec"])
	if now["kind"] != "NodePool" || before == nil || after == nil {
		return s.compare(old["spec"], now["spec"], nil)
	}
	result := s.compare(before["template"], after["template"], nil)
	for _, key := range snapshot.Keys(before, after) {
		// Limits and weight only steer new nodes. The rest, such as disruption and replicas, may remove some.
		if key != "limits" && key != "weight" {
			result = max(result, min(mayDiffer, s.compare(before[key], after[key], nil)))
		}
	}
	return result
}

// manifestsIn returns the objects by kind and name, or nil for the values of another chart.
func manifestsIn(values any) map[string]snapshot.Object {
	files := snapshot.Items(values)
	if len(files) != 1 || len(snapshot.Members(files[0])) != 1 || !isList(snapshot.Dig(files[0], "manifests")) {
		return nil
	}
	objects := map[string]snapshot.Object{}
	for _, object := range snapshot.Items(snapshot.Dig(files[0], "manifests")) {
		name := fmt.Sprint(snapshot.Dig(object, "kind"), " ", snapshot.Dig(object, "metadata", "name"))
		if namespace := snapshot.Dig(object, "metadata", "namespace"); namespace != nil {
			name += fmt.Sprint(" in ", namespace)
		}
		if snapshot.Members(object) == nil || objects[name] != nil {
			return nil
		}
		objects[name] = snapshot.Members(object)
	}
	return objects
}
