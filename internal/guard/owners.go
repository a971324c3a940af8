package guard

import (
	"maps"
	"slices"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// Owners refuses a plan in which something that AWS allows only once goes to another construct,
// as it does when a construct is renamed or moved. Terraform would fail to create it, and then
// delete it. A stack gets one such guard, however often this is called.
func Owners(stack *tf.Stack) {
	const id = "owners"
	scope := stack.Reserved("guards")
	if scope.Node().TryFindChild(new(id)) != nil {
		return
	}
	New(tf.Site{Scope: scope, Stack: stack}, id, func(r *Record) {
		type owned struct{ what, path string }
		byKey := map[string]owned{}
		for name, claims := range stack.Facts.Claims {
			if claim := claims[0]; claim.Stack == stack.Name() && !stack.Facts.Movable[name] {
				// The name's place holds that of the stack, which the user is free to change.
				key := names.ID("name", name.Key, names.Hash(name.Kind, strings.ReplaceAll(name.Within, string(stack.Name()), "")))
				byKey[key] = owned{name.Kind + " " + check.Quote(name.Key), strings.TrimPrefix(claim.Path, string(stack.Name())+"/")}
			}
		}
		for _, key := range slices.Sorted(maps.Keys(byKey)) {
			o := byKey[key]
			if stack.MovesInto(o.path) {
				r.Write(key, o.path)
				continue
			}
			r.RequireUnchanged(key, o.path, o.path+" has "+o.what+", which was deployed by "+tf.Raw("${self.input."+key+"}")+
				". Put the construct back. Or move all its resources in the state, and run "+r.Forget()+".")
		}
	})
}

// NodeRole refuses a plan that replaces the role of nodes which Terraform does not launch, and
// so cannot replace. The identity is role.Built.Identity, and the advice says how to go on.
func NodeRole(site tf.Site, id, identity, advice, clusterARN string) {
	Unchanged(site, id, identity, func(g Guard) string {
		return "Running nodes would lose their role, as its name, path or ARN has changed. " + advice + " If no node uses the role, run " + g.Forget() + "."
	}, clusterARN)
}
