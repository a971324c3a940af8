package guard

import (
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// Taints refuses a plan that would replace a resource by one that AWS takes for the same.
//
// Terraform taints a resource if the provider creates it and then fails. Under create_before_destroy
// the next apply attaches a policy again and then detaches it, or fails with "already exists".
// No expression can see a taint, but replace_triggered_by sees the replacement. Package resolve
// gives the two records their triggers. A stack gets one pair, however often this is called.
func Taints(stack *tf.Stack) {
	const id, key = "replaced", "at"
	site := tf.Site{Scope: stack.Reserved("guards"), Stack: stack}
	if site.Scope.Node().TryFindChild(new(id)) != nil {
		return
	}
	// Each must outlast an apply that fails, as a record that is yet to be created sees no trigger.
	replaced := New(site, id, func(r *Record) {
		r.createFirst = true
		r.Stamp(key)
	})
	renewed := New(site, "renewed", func(r *Record) {
		r.createFirst = true
		r.Require("!"+replaced.IsNew(key)+" || "+r.IsNew(key),
			"A policy, access entry, add-on, log group, subnet or route would be replaced by itself, which would remove it or fail. "+
				"Terraform plans that after the provider has created one and then failed. Run `terraform untaint` on each of those that the plan "+
				"calls tainted, or delete it in AWS if it has failed there. Then deploy again. The same goes for -replace: delete it in AWS instead.")
	})
	stack.Facts.TaintGuards = append(stack.Facts.TaintGuards, model.TaintGuard{Stack: stack.Name(), Replaced: replaced.Address, Renewed: renewed.Address})
}
