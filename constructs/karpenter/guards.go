package karpenter

import (
	"maps"
	"slices"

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
		if b.install != nil && len(b.install.pools) > 0 {
			r.Require("!"+r.Swaps("pool", slices.Collect(maps.Keys(b.install.pools))),
				"A pool would be deleted as another is created, and Karpenter would drain all of its nodes at once, before the new pool has any. "+
					"Add the new pool, deploy, and move the pods to it. Then remove the old one. If it has no nodes, run "+r.Forget()+".")
		}
		// Windows keeps the role without a class, and an uninstall waits for the nodes. Either leaves this out, which lifts it.
		hasClass := b.install != nil && b.install.hasWindows()
		if hasClass || !b.props.Windows && (b.install == nil || !b.install.Uninstall) {
			r.RefuseRemoval("windows-classes", hasClass, "Karpenter's Windows nodes would lose their role along with their class. "+
				"Set Windows in karpenter.Props for this deploy, and remove it once those nodes are gone.")
		}
	}, b.cluster.ARN)
}
