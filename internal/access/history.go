package access

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// History keeps one cluster's access in one stack safe from one deploy to the next. It builds
// each of its guards when the first resource needs it.
type History struct {
	site tf.Site
	// cluster is the address of the cluster's resource, if this stack has it.
	cluster string

	record guard.Guard
	// entries holds those for people and programs.
	entries []*Entry
	// forms holds what AWS knows each entry and association by, under its address.
	forms map[string]string
	// roleEntries holds the ARN of each role that the library creates, under the address of its entry.
	roleEntries map[string]string
	scopes      []*builtPolicy
}

// NewHistory builds nothing yet. The cluster's address is empty unless this stack has that resource.
func NewHistory(site tf.Site, cluster string) *History {
	return &History{site: site, cluster: cluster, forms: map[string]string{}, roleEntries: map[string]string{}}
}

// addForm guards an entry, or one of its policies, against its principal being written in another form.
func (h *History) addForm(address, principal, policy string) {
	if principal == "" {
		return
	}
	if len(h.forms) == 0 {
		guard.Forms(h.site, "access-forms", "the access of a principal", func() map[string]string { return h.forms })
	}
	h.forms[address] = strings.TrimSpace(principal + " " + policy)
}

// addRoleEntry guards the entry of a role that is moved in the state, as the entry's address follows the role's. It has
// a guard apart from addForm's, since the ARN of a new role is unknown in the plan, and that resets the guard.
func (h *History) addRoleEntry(address, roleARN string) {
	if len(h.roleEntries) == 0 {
		guard.Forms(h.site, "role-entries", "the access entry of a role", func() map[string]string { return h.roleEntries })
	}
	h.roleEntries[address] = roleARN
}

// add returns the address of a record that the entry waits for. Terraform updates the record
// after it has removed entries and policies, and before it creates others. So where guard.Forms
// cannot tell that two are the same in AWS, the old one at least goes before the new one comes.
func (h *History) add(entry *Entry) string {
	if len(h.entries) == 0 {
		h.record = guard.New(h.site, "access-history", func(r *guard.Record) {
			for _, e := range h.entries {
				if e.hasUsername() {
					r.Write(e.key, hadUsername)
				} else {
					r.Recall(e.key, "default username")
				}
				r.Write(e.key+"-policies", e.Policies.summary())
			}
		})
	}
	h.entries = append(h.entries, entry)
	return h.record.Address
}

const hadUsername = "own username"

// usernameAfterRemoval is what an entry with no username is given. The provider keeps the last
// one in force, so an entry that once had one gets the name that EKS would have made.
func (h *History) usernameAfterRemoval(e *Entry, principal string) *string {
	made := cdktf.Fn_Replace(new(token.EscapeArgument(principal)), new(`/^arn:([^:]+):iam::([0-9]+):role/(?:.*/)?([^/]+)$/`), new("arn:$1:sts::$2:assumed-role/$3/{{SessionName}}"))
	return new("${" + h.record.Value(e.key) + ` == "` + hadUsername + `" ? ` + *made + " : null}")
}

// addScope refuses a plan that both updates the cluster and changes the namespaces of a policy.
//
// The provider replaces an association to change them. Terraform puts an update of anything that
// a replaced resource depends on between its removal and its creation. Alone the gap is two
// calls long, but an update of the cluster takes many minutes, and may fail.
func (h *History) addScope(policy *builtPolicy) {
	if h.scopes = append(h.scopes, policy); h.cluster == "" || len(h.scopes) > 1 {
		return
	}
	updated := guard.New(h.site, "cluster-updated", func(r *guard.Record) {
		r.ResetOnUpdateOf(h.cluster)
		r.Stamp("at")
	})
	guard.New(h.site, "access-scopes", func(r *guard.Record) {
		var unchanged []string
		for _, p := range slices.SortedFunc(slices.Values(h.scopes), func(a, b *builtPolicy) int { return strings.Compare(a.address, b.address) }) {
			key := "policy-" + names.Hash(p.address)
			changed := r.IsNew(key + "-" + names.Hash(keysOf(p.namespaces)...))
			if p.scopeValues != nil {
				changed = "(" + changed + " || " + p.scopeValues.IsNew("at") + ")"
			}
			unchanged = append(unchanged, "!"+changed+" || "+r.IsNew(key))
		}
		r.Require("!"+updated.IsNew("at")+" || alltrue(["+strings.Join(unchanged, ", ")+"])",
			"This deploy updates the cluster and also changes the namespaces of an access policy. Terraform would revoke that policy until the update ends, "+
				"and for good if it fails. Deploy the two changes one after the other, in either order.")
	})
}

// watchScopeTokens lets addScope see a change of namespaces in which the program's text stays the same.
func (h *History) watchScopeTokens(policy *builtPolicy, namespaces []string) {
	if h.cluster == "" || policy.scopeValues != nil || !token.InAny(namespaces...) {
		return
	}
	policy.scopeValues = new(guard.New(h.site, "access-scope-"+names.Hash(policy.address), func(r *guard.Record) {
		tf.Override(r.Resource, "triggers_replace", model.Texts(policy.namespaces))
		r.Stamp("at")
	}))
}

// summary changes when a policy comes or goes, and when the admins' policy gains or loses its namespaces.
func (p *Policies) summary() string {
	var policies []string
	for _, key := range slices.Sorted(maps.Keys(p.byKey)) {
		if key == model.ClusterAdmin && len(p.byKey[key].namespaces) > 0 {
			key += " in namespaces"
		}
		policies = append(policies, names.Fit(maxSummaryPart, key))
	}
	return strings.Join(policies, " ")
}

const maxSummaryPart = 60

func keysOf(values []model.Value) []string {
	keys := make([]string, len(values))
	for i, value := range values {
		keys[i] = value.Key
	}
	return keys
}
