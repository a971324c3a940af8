// Package guard lets a plan compare the program with the one that was deployed before it.
//
// Synth knows nothing of the past, and Terraform shows an expression no earlier value, with
// one exception: an attribute under ignore_changes keeps what the state holds. So a guard is
// a terraform_data whose input has one attribute for each thing to remember. It costs no API
// call, and a failed condition on it refuses the plan before anything changes.
//
// A guard should wait for what it guards. If it came first, it would refuse the correction of
// a first deploy that failed.
package guard

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// Guard is the resource that holds a record.
type Guard struct {
	Resource cdktf.TerraformResource
	Address  string
}

// New creates a guard. Define says what it records and requires. It runs at synth, so it may
// ask package resolve. When any of the values in resetBy changes, the guard forgets the past.
func New(site tf.Site, id string, define func(*Record), resetBy ...string) Guard {
	resource := tf.Untyped(site, id, "terraform_data", nil)
	g := Guard{Resource: resource, Address: tf.Address(resource)}
	if len(resetBy) > 0 {
		tf.Override(resource, "triggers_replace", resetBy)
	}
	site.Stack.AfterAspects(func(*tf.Findings) {
		record := &Record{Guard: g, values: map[string]string{}, recalled: map[string]bool{}}
		define(record)
		record.write()
	})
	return g
}

// Unchanged refuses a plan in which the value is not the one that was first deployed. The
// message says why, and the way through.
func Unchanged(site tf.Site, id, value string, message func(Guard) string, resetBy ...string) Guard {
	return New(site, id, func(r *Record) { r.RequireUnchanged("value", value, message(r.Guard)) }, resetBy...)
}

// Forget is the command after which the guard accepts the program as it is.
func (g Guard) Forget() string { return "`terraform state rm " + g.Address + "`" }

// Value is an expression for what the guard holds under a key, for use in another resource.
func (g Guard) Value(key string) string { return g.Address + ".input." + key }

// IsNew is Record.IsNew for use in another resource. The guard must stamp the key.
func (g Guard) IsNew(key string) string { return isThisPlan(g.Value(key)) }

// Record is what a guard holds in one deploy. A key starts with a letter, and may also have
// digits, hyphens and underscores. A value may be a token.
type Record struct {
	Guard
	values      map[string]string
	recalled    map[string]bool
	conditions  []*cdktf.Postcondition
	resetOn     string
	createFirst bool
	after       []string
}

// Write stores a value, for this deploy's conditions and for later deploys. It returns an expression for it.
func (r *Record) Write(key, value string) string {
	r.values[key] = value
	return "self.input." + key
}

// Recall returns an expression for what an earlier deploy stored under the key, and leaves that
// as it is. If none did, the key gets the first value.
func (r *Record) Recall(key, first string) string {
	r.recalled[key] = true
	return r.Write(key, first)
}

// Stamp stores the time of the plan that first has the key, or that resets the guard.
func (r *Record) Stamp(key string) string { return r.Recall(key, tf.Raw("${plantimestamp()}")) }

// IsNew stamps the key, and returns a condition that holds only in that plan.
func (r *Record) IsNew(key string) string { return isThisPlan(r.Stamp(key)) }

func isThisPlan(stamp string) string { return "(" + stamp + " == plantimestamp())" }

// Require refuses the plan with the message unless the expression holds.
func (r *Record) Require(expression, message string) {
	r.conditions = append(r.conditions, *tf.Postconditions(message, expression)...)
}

// RequireUnchanged refuses the plan unless the value is what an earlier deploy stored under the key.
func (r *Record) RequireUnchanged(key, value, message string) {
	r.Require(r.Recall(key, value)+" == "+r.Write(key+"-now", value), message)
}

// HasEverHeld records a fact, and returns a condition that holds if it is true now or was in an earlier deploy.
func (r *Record) HasEverHeld(key string, holds bool) string {
	if holds {
		r.Write(key, "set")
		return "true"
	}
	return "(" + r.Recall(key, "unset") + ` == "set")`
}

// RefuseRemoval refuses the plan if a setting is not set now, and was in an earlier deploy.
func (r *Record) RefuseRemoval(key string, isSet bool, message string) {
	if wasSet := r.HasEverHeld(key, isSet); !isSet {
		r.Require("!"+wasSet, message)
	}
}

// Swaps returns a condition that holds in a plan which both adds a member to a set and removes one, as a rename does.
// The set must not be empty.
//
// A member that has gone leaves no trace. But the guard also stamps each place up to the size of the
// set, and more members are new than places only if some have taken the place of others.
func (r *Record) Swaps(key string, members []string) string {
	var newMembers, newPlaces []string
	for i, member := range slices.Compact(slices.Sorted(slices.Values(members))) {
		newMembers = append(newMembers, "("+r.IsNew(key+"-"+names.Hash(member))+" ? 1 : 0)")
		newPlaces = append(newPlaces, "("+r.IsNew(key+"-place-"+strconv.Itoa(i+1))+" ? 1 : 0)")
	}
	return "(" + strings.Join(newMembers, " + ") + " > " + strings.Join(newPlaces, " + ") + ")"
}

// ResetOnUpdateOf makes the guard forget the past in a plan that updates the resource at the address.
func (r *Record) ResetOnUpdateOf(address string) { r.resetOn = address }

// WaitFor has the guard record this deploy only once the resource at the address is there.
func (r *Record) WaitFor(address string) { r.after = append(r.after, address) }

// KeepUntilReplaced keeps what the guard holds through an apply that was to reset it, and failed. All that
// the guard waits for must be create_before_destroy already.
func (r *Record) KeepUntilReplaced() { r.createFirst = true }

func (r *Record) write() {
	tf.Override(r.Resource, "input", r.values)
	if r.after != nil {
		tf.Override(r.Resource, "depends_on", slices.Compact(slices.Sorted(slices.Values(r.after))))
	}
	lifecycle := &cdktf.TerraformResourceLifecycle{}
	if len(r.recalled) > 0 {
		var ignored []string
		for _, key := range slices.Sorted(maps.Keys(r.recalled)) {
			ignored = append(ignored, "input."+key)
		}
		lifecycle.IgnoreChanges = ignored
	}
	if len(r.conditions) > 0 {
		lifecycle.Postcondition = &r.conditions
	}
	if r.createFirst {
		lifecycle.CreateBeforeDestroy = new(true)
	}
	if r.resetOn != "" {
		lifecycle.ReplaceTriggeredBy = &[]any{r.resetOn}
	}
	r.Resource.SetLifecycle(lifecycle)
}
