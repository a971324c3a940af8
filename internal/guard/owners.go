package guard

import (
	"maps"
	"slices"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// Owners refuses a plan in which something that AWS allows only once goes to another construct,
// as it does when a construct is renamed or moved. Terraform would fail to create it, and then
// delete it. It also refuses to delete a part of the cluster that another stack of the app now has.
//
// Cluster is the Within of the names in a cluster of which the stack has a part. A stack gets one
// such guard, however often this is called.
func Owners(stack *tf.Stack, cluster string) {
	const id = "owners"
	stack.Facts.AddPart(stack.Name(), cluster)
	scope := stack.Reserved("guards")
	if scope.Node().TryFindChild(new(id)) != nil {
		return
	}
	New(tf.Site{Scope: scope, Stack: stack}, id, func(r *Record) {
		byKey := map[string]model.Name{}
		for name, claims := range stack.Facts.Claims {
			if stack.Facts.HasPart(stack.Name(), name.Within) || claims[0].Stack == stack.Name() && !stack.Facts.Movable[name] {
				// Within may contain the stack's name. That is left out, so that renaming the stack keeps the key.
				byKey[names.ID("name", name.Key, names.Hash(name.Kind, strings.ReplaceAll(name.Within, string(stack.Name()), "")))] = name
			}
		}
		for _, key := range slices.Sorted(maps.Keys(byKey)) {
			requireSameOwner(r, stack, key, byKey[key])
		}
	})
}

func requireSameOwner(r *Record, stack *tf.Stack, key string, name model.Name) {
	owner, what := stack.Facts.Claims[name][0], name.Kind+" "+check.Quote(name.Key)
	path := strings.TrimPrefix(owner.Path, string(stack.Name())+"/")
	isHere := owner.Stack == stack.Name()
	if stack.Facts.HasPart(stack.Name(), name.Within) {
		r.RefuseRemoval(key+"-here", isHere, owner.Path+" has "+what+", which this stack deployed and would now delete. "+
			"Put the construct back. Or move its resources from this stack's state to that of the other, and run "+r.Forget()+".")
	}
	switch {
	case !isHere, stack.Facts.Movable[name]:
	case stack.MovesInto(path):
		r.Write(key, path)
	default:
		r.RequireUnchanged(key, path, path+" has "+what+", which was deployed by "+tf.Raw("${self.input."+key+"}")+
			". Put the construct back. Or move all its resources in the state, and run "+r.Forget()+".")
	}
}

// NodeRole refuses a plan that replaces the role of nodes which Terraform does not launch, and
// so cannot replace. The identity is role.Built.Identity, and the advice says how to go on.
func NodeRole(site tf.Site, id, identity, advice, clusterARN string) {
	Unchanged(site, id, identity, func(g Guard) string {
		return "Running nodes would lose their role, as its name, path or ARN has changed. " + advice + " If no node uses the role, run " + g.Forget() + "."
	}, clusterARN)
}
