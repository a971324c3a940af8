package attach

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// ScalingGroup is an Auto Scaling group whose successor is created first.
type ScalingGroup struct {
	Resource cdktf.TerraformResource
	// Identity changes with all that replaces the group.
	Identity string
	// Drained says that a hook of its own lets the nodes be drained as the group is deleted.
	Drained bool
}

// GuardSuccession refuses a plan that replaces or renames a group which is not drained. Terraform would
// delete it once its successor's instances run, and no resource can wait for those to join the cluster.
func (v *View) GuardSuccession(site tf.Site, group ScalingGroup) {
	if v.scalingGroups == nil {
		v.scalingGroups = map[string]ScalingGroup{}
		guard.New(v.Shared(), "self-managed-groups", v.requireNoSuccession)
	}
	v.scalingGroups[site.PathInStack()] = group
}

func (v *View) requireNoSuccession(r *guard.Record) {
	why := " The old nodes would end with no drain, before the new ones have joined. Add the new group beside the old one, deploy, " +
		"drain the old nodes, and then remove their group. To accept the gap, run " + r.Forget() + "."
	var addresses, renamable []string
	for _, path := range slices.Sorted(maps.Keys(v.scalingGroups)) {
		group, key := v.scalingGroups[path], "group-"+names.Hash(path)
		replaced := "The self-managed group " + path + " would be replaced, as its role, instance profile or hooks have changed." + why
		addresses = append(addresses, tf.Address(group.Resource))
		if r.RefuseRemoval(key+"-undrained", !group.Drained, replaced); group.Drained {
			continue
		}
		r.RequireUnchanged(key, group.Identity, replaced)
		if !tf.IsMoved(group.Resource) {
			renamable = append(renamable, path)
		}
	}
	if renamable != nil {
		r.Require("!"+r.Swaps("path", renamable), "One self-managed group would be deleted as another is created."+why)
	}
	r.Resource.AddOverride(new("depends_on"), addresses)
}
