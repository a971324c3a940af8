package karpenter

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/guard"
)

// guardNodes refuses the edits that would take something from nodes that still run. Terraform
// cannot wait for them to go: Karpenter replaces them at its own pace, which may take hours.
func (b *builder) guardNodes(roleIdentities map[nodeOS]string) {
	guard.New(b.site.Following(b.controller.After...), "nodes-guard", func(r *guard.Record) {
		whenDrained := " First remove the pools that use it, and wait until their nodes are gone. Then run " + r.Forget() + ", and deploy this."
		for _, os := range []nodeOS{linux, windows} {
			if identity, exists := roleIdentities[os]; exists {
				r.RequireUnchanged(os.idPrefix+"role", identity, "Karpenter's nodes would lose their role, as its name, path or ARN has changed."+whenDrained)
			}
		}
		r.RefuseRemoval("profile", b.props.InstanceProfile, "Karpenter's nodes would lose their instance profile, as InstanceProfile is no longer set."+whenDrained)
		if in := b.install; in != nil && len(in.pools) > 0 { // With the count in the key, pools may be added or removed.
			r.RequireUnchanged("pools-"+strconv.Itoa(len(in.pools)), strings.Join(slices.Sorted(maps.Keys(in.pools)), " "),
				"A pool would be deleted as another is created, and Karpenter would drain all of its nodes at once, before the new pool has any. "+
					"Add the new pool, deploy, and move the pods to it. Then remove the old one.")
		}
		switch {
		case b.install != nil && b.install.hasWindows():
			r.Write("windows-classes", "some")
		case b.props.Windows, b.install != nil && b.install.Uninstall: // An uninstall waits for the nodes.
			r.Write("windows-classes", "none")
		default:
			r.Require(r.Recall("windows-classes", "none")+` == "none"`, "Karpenter's Windows nodes would lose their role along with their class. "+
				"Set Windows in karpenter.Props for this deploy, and remove it once those nodes are gone.")
		}
	}, b.cluster.ARN)
}
