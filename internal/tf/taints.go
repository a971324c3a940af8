package tf

import (
	"strconv"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/resolve"
)

// This file refuses a plan that would replace a resource by one that AWS takes for the same.
//
// Terraform taints a resource if the provider creates it and then fails. Under create_before_destroy the
// next apply attaches a policy again and then detaches it, or fails with "already exists". No expression
// can see a taint, but replace_triggered_by sees the replacement. So each layer has one record that is
// replaced with any of its resources, and one that is replaced only if AWS knows the successor as another.

const (
	taintGuard   = ReservedPrefix + "-guards_taints"
	taintRefusal = "A resource would be replaced by itself: AWS would take the new one for the old, and so remove both or fail. " +
		"Run `terraform untaint` on each resource that the plan calls tainted, except node groups. If one has failed in AWS, or is a security group, delete it there instead. " +
		"If your edit or -replace causes this, give it another name, range or address too, or delete it in AWS first. " +
		"If it only moves to another region, apply once with -replace=terraform_data." + taintGuard + "."
)

// addTaintGuard adds the records to a stack's JSON. They are no constructs, as only synth knows how many there are.
func addTaintGuard(additions map[string]any, stackPath string, layers []resolve.Layer) {
	if len(layers) == 0 {
		return
	}
	var imports []any
	// A record holds the time of the plan that last replaced it.
	record := func(name string, lifecycle map[string]any) (address string) {
		address, lifecycle["ignore_changes"] = "terraform_data."+name, []string{"input"}
		put(additions, map[string]any{
			"//":    map[string]any{"metadata": map[string]any{"path": stackPath + "/" + ReservedPrefix + "-guards/taints", "uniqueId": name}},
			"input": "${plantimestamp()}", "lifecycle": lifecycle,
		}, "resource", "terraform_data", name)
		// A record that is yet to be created sees no trigger, and after a failed apply it would be. An imported one does.
		imports = append(imports, map[string]any{"to": address, "id": "guard"})
		return address
	}
	var harmless []string
	for i, layer := range layers {
		name := taintGuard + "-" + strconv.Itoa(i+1)
		replaced := record(name+"-replaced", map[string]any{"replace_triggered_by": layer.IDs})
		renewed := record(name+"-renewed", map[string]any{"replace_triggered_by": layer.Identities})
		harmless = append(harmless, "("+replaced+".input != plantimestamp() || "+renewed+".input == plantimestamp())")
	}
	record(taintGuard, map[string]any{"postcondition": []any{map[string]any{
		"condition": "${self.input == plantimestamp() || " + strings.Join(harmless, " && ") + "}", "error_message": taintRefusal,
	}}})
	additions["import"] = imports
}
