package attach

import (
	"cmp"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/access"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/resolve"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

func (v *View) principalKey(principal string) string { return v.Site.Stack.Value(principal).Key }

// CheckGrant refuses a grant that clashes with the principal's earlier ones. A role
// that is yet to be created cannot clash: pass an empty principal for it.
func (v *View) CheckGrant(f check.Field, grant access.Grant) {
	if grants := v.Grants[v.principalKey(grant.Principal)]; len(grants) > 0 {
		earlier := resolve.Access(grants)
		access.CheckMerge(f, earlier.Type, earlier.Username.Text, grant)
	}
}

// Grant gives access, from a checked grant. It returns the principal's entry, whose Resource
// is nil if EKS makes it, and the addresses that a node under it waits for.
func (v *View) Grant(grant access.Grant) (*access.Entry, []string) {
	key := v.principalKey(grant.Principal)
	if grant.Type == model.MadeByEKS {
		v.Facts().AddGrant(key, model.Grant{Type: grant.Type})
		return &access.Entry{}, nil
	}
	if v.entries[key] == nil {
		v.entries[key] = v.buildEntry(key, grant)
	}
	entry := v.entries[key]
	fact := entry.Add(grant)
	v.Facts().AddGrant(key, fact)
	if grant.Type != model.Standard && !v.buildsRole(key) {
		v.guardOwner(grant.Principal)
	}
	if entry.Site.Stack != v.Site.Stack {
		v.Site.Stack.AddDependency(entry.Site.Stack.TerraformStack)
		return entry, nil
	}
	return entry, []string{fact.Entry.Address}
}

func (v *View) buildEntry(key string, grant access.Grant) *access.Entry {
	// The id follows from the principal alone, so grants can move between fields.
	id := v.Site.Stack.IDFrom(func(keyOf func(string) string) []string {
		principal := keyOf(grant.Principal)
		if _, short, ok := strings.Cut(principal, ":iam::"); ok {
			principal = short
		}
		return []string{"access", cmp.Or(grant.Pinned, v.rolePaths[key], principal)}
	})
	entry := v.History().NewEntry(v.Shared().Child(id), v.ID, grant, v.rolePaths[key] != "")
	if v.rolePaths[key] != "" { // Its nodes need the entry for as long as they need the role.
		v.Steps = append(v.Steps, model.Step{Resource: entry.Site.Resource(entry.Resource), Outlasts: true})
	} else {
		v.Site.Stack.Facts.ClaimMovable(v.Place.Name(check.InCluster, "an access entry for", key), entry.Site.Owner())
	}
	v.Site.Stack.AtSynth(func(found *tf.Findings) { entry.Apply(found, resolve.Access(v.Grants[key])) })
	return entry
}

// buildsRole reports whether the library creates the role, in any stack.
func (c *Cluster) buildsRole(key string) bool {
	for _, view := range c.views {
		if view.rolePaths[key] != "" {
			return true
		}
	}
	return false
}

// UseExistingEntry records that nodes use a role whose access entry the user says is already there.
func (v *View) UseExistingEntry(roleARN string) { v.guardOwner(roleARN) }

// guardOwner keeps the entry of an existing node role where it is. It goes to the first construct
// that asks for it, but state cannot follow it from one stack to another, or out of the program:
// one side would fail to create it, and the other would delete it under the running nodes.
func (v *View) guardOwner(principal string) {
	key, site := v.principalKey(principal), v.Shared()
	if v.guarded[key] {
		return
	}
	v.guarded[key] = true
	isHere := func() bool { return v.entries[key] != nil && v.entries[key].Site.Stack == site.Stack }
	if isHere() {
		site = site.Following(tf.Address(v.entries[key].Resource))
	}
	guard.New(site, site.Stack.ID("entry-owner", principal), func(r *guard.Record) {
		place := "elsewhere"
		if isHere() {
			place = "this stack"
		}
		r.RequireUnchanged("place", place, "The access entry of the role "+check.Quote(principal)+" would pass into or out of this stack. "+
			"It belongs to the first construct in the program that uses the role without ExistingAccessEntry. "+
			"Put the calls back in their order, or set ExistingAccessEntry on all but the construct that had it. "+
			"To hand it over, take it out of the one state and import it into the other. Then run "+r.Forget()+".")
	}, v.ARN)
}

// guardEntryType refuses a new type for an entry that nodes run under. EKS has to replace the entry, and allows only one a role.
func guardEntryType(entry *access.Entry, entryType string) {
	const id = "type-guard"
	if entry.Site.Scope.Node().TryFindChild(new(id)) != nil {
		return
	}
	guard.Unchanged(entry.Site.Following(tf.Address(entry.Resource)), id, entryType, func(g guard.Guard) string {
		return "The nodes' role would need another type of access entry, and the running nodes would be shut out. Give the new nodes another role. " +
			"Or, once no node uses this one, remove its entry with `aws eks delete-access-entry`, and run " + g.Forget() + "."
	})
}

// EntryOf returns a principal's entry, or nil if the app makes none.
func (v *View) EntryOf(principal string) *access.Entry { return v.entries[v.principalKey(principal)] }
