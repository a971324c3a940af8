package attach

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// undrainedGroup is an Auto Scaling group whose nodes end with no drain when it is deleted.
type undrainedGroup struct {
	resource cdktf.TerraformResource
	identity string
}

// GuardSuccession refuses a plan that replaces or renames an Auto Scaling group. Terraform would delete it once its
// successor's instances run, and no resource can wait for those to join. The identity changes with all that replaces it.
func (v *View) GuardSuccession(site tf.Site, group cdktf.TerraformResource, identity string) {
	if v.undrained == nil {
		v.undrained = map[string]undrainedGroup{}
		guard.New(v.Shared(), "self-managed-groups", v.requireNoSuccession)
	}
	v.undrained[site.PathInStack()] = undrainedGroup{group, identity}
}

func (v *View) requireNoSuccession(r *guard.Record) {
	why := " The old nodes would end with no drain, before the new ones have joined. Add the new group beside the old one, deploy, " +
		"drain the old nodes, and then remove their group. To accept the gap, run " + r.Forget() + "."
	var addresses, unmoved []string
	for _, path := range slices.Sorted(maps.Keys(v.undrained)) {
		group := v.undrained[path]
		r.RequireUnchanged("group-"+names.Hash(path), group.identity,
			"The self-managed group "+path+" would be replaced, as its role, instance profile or hooks have changed."+why)
		if addresses = append(addresses, tf.Address(group.resource)); !tf.IsMoved(group.resource) {
			unmoved = append(unmoved, path)
		}
	}
	r.RefuseSwap("path", unmoved, "One self-managed group would be deleted as another is created."+why)
	r.Resource.AddOverride(new("depends_on"), addresses)
}
