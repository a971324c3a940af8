package attach

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// ScalingGroup is the Auto Scaling group of a self-managed node group.
type ScalingGroup struct {
	Resource cdktf.TerraformResource
	// Identity changes with all that replaces the group.
	Identity string
	// Drained says that a hook of its own lets the nodes be drained as the group is deleted.
	Drained bool
	// GoesFirst says that it has an exact name, so that its user has accepted a gap.
	GoesFirst bool
}

// GuardSuccession refuses a plan that replaces or renames a group which is not drained. Terraform would
// delete it once its successor's instances run, and no resource can wait for those to join the cluster.
func (v *View) GuardSuccession(site tf.Site, group ScalingGroup) {
	if v.scalingGroups == nil {
		v.scalingGroups = map[string]ScalingGroup{}
		guard.New(v.Shared(), "self-managed-groups", v.requireNoSuccession, v.Name)
	}
	v.scalingGroups[site.PathInStack()] = group
}

func (v *View) requireNoSuccession(r *guard.Record) {
	why := " The old nodes would end with no drain, before the new ones have joined. Add the new group beside the old one, deploy, " +
		"drain the old nodes, and then remove their group. To accept the gap, run " + r.Forget() + "."
	var unmoved []string
	allDrained := true
	for _, path := range slices.Sorted(maps.Keys(v.scalingGroups)) {
		group, key := v.scalingGroups[path], "group-"+names.Hash(path)
		replaced := "The self-managed group " + path + " would be replaced, as its name, role, instance profile or hooks have changed." + why
		r.WaitFor(tf.Address(group.Resource))
		if !tf.IsMoved(group.Resource) {
			unmoved = append(unmoved, path)
		}
		switch allDrained = allDrained && group.Drained; {
		case group.Drained && group.GoesFirst:
		case group.Drained:
			r.Require("!"+r.HasEverHeld(key+"-undrained", false), replaced)
		case group.GoesFirst:
			r.HasEverHeld(key+"-undrained", true)
			r.Write(key, "exact name")
		default:
			r.HasEverHeld(key+"-undrained", true)
			r.RequireUnchanged(key, group.Identity, replaced)
		}
	}
	// The plan cannot tell which group has gone, so any that is or was undrained counts.
	someUndrained := r.HasEverHeld("some-undrained", !allDrained)
	if unmoved != nil {
		r.Require("!("+someUndrained+" && "+r.Swaps("path", unmoved)+")", "One self-managed group would be deleted as another is created."+why)
	}
}
