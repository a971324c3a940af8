package stacktest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/snapshot"
)

// This file finds the nodes that an upgrade of the control plane replaces, although nothing in their release changes.

// followsControlPlane reports whether the nodes of an object get their image by the cluster's Kubernetes
// version. Those of an alias do even if it names a release of the image, and so do those of Auto Mode.
func followsControlPlane(object snapshot.Object) bool {
	hasAlias := slices.ContainsFunc(snapshot.Items(snapshot.Dig(object, "spec", "amiSelectorTerms")), func(term any) bool {
		return snapshot.Dig(term, "alias") != nil
	})
	return hasAlias || snapshot.Dig(object, "spec", "template", "spec", "nodeClassRef", "group") == "eks.amazonaws.com"
}

// upgradeUnder tells whether the version of a release's cluster changes. If the release's provider
// refers to no cluster, then it may be any of the app's.
func (s *stackChange) upgradeUnder(release *instance) certainty {
	_, alias, _ := strings.Cut(fmt.Sprint(release.Body["provider"]), ".")
	for _, provider := range snapshot.Items(snapshot.Dig(s.after.Sections, "provider", "helm")) {
		if name, _ := snapshot.Dig(provider, "alias").(string); name == alias {
			if stack, cluster := s.clusterBehind(provider); stack != nil {
				return stack.changeOf(cluster).at("version")
			}
		}
	}
	result := same
	for _, stack := range s.others {
		for address, resource := range stack.now {
			if resource.kind == "aws_eks_cluster" {
				result = max(result, min(mayDiffer, stack.changeOf(address).at("version")))
			}
		}
	}
	return result
}

// clusterBehind returns the stack and address of a cluster that a value refers to, or a nil stack.
func (s *stackChange) clusterBehind(value any) (*stackChange, string) {
	for _, steps := range snapshot.References(value) {
		block, inside := snapshot.Split(steps)
		if steps[0] == "aws_eks_cluster" && s.now[block] != nil {
			return s, block
		}
		if name, crosses := strings.CutPrefix(block, crossStackInput); crosses && s.others[name] != nil && len(inside) > 1 {
			origin := s.others[name]
			if stack, cluster := origin.clusterBehind(snapshot.Dig(origin.after.Sections, "output", inside[1])); stack != nil {
				return stack, cluster
			}
		}
	}
	return nil, ""
}
