// Package adopt holds what a program needs in order to take over resources that exist.
// The command eks-adopt writes such programs.
//
// Text that is given to these functions reaches AWS as it is written, and may hold tokens.
package adopt

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// Block is a nested block of a resource, by Terraform's names.
type Block = map[string]any

// Keep holds an attribute at a value, whatever the construct's props say. The path is the attribute's name in
// Terraform, with dots for nested blocks, such as "metadata_options.http_tokens". The value is anything that
// encodes as JSON, and nil leaves the attribute out.
//
// Keep replaces the whole value, where AddOverride would merge a map into the construct's, or append to a list.
func Keep(resource cdktf.TerraformResource, path string, value any) {
	// The constructs set some attributes at synth, such as an add-on's values, and this comes after them.
	replace := tf.Replacement(resource, path, value)
	tf.StackOf(resource).AtSynth(func(*tf.Findings) { replace() })
}

// Omit keeps Terraform from creating a resource. Other resources may still depend on it, but must not read its
// attributes.
func Omit(resource cdktf.TerraformResource) {
	Keep(resource, "for_each", map[string]string{})
}

// Resource returns a resource that its construct does not expose as a field. The path is the ids that lead from
// the construct to it, such as "role/aws-policies". If there is no such resource, synth fails.
func Resource(construct constructs.Construct, path string) cdktf.TerraformResource {
	var found constructs.IConstruct = construct
	for id := range strings.SplitSeq(path, "/") {
		if found != nil {
			found = found.Node().TryFindChild(&id)
		}
	}
	if resource, ok := found.(cdktf.TerraformResource); ok {
		return resource
	}
	check.AtSynth(construct, func() []string {
		return []string{fmt.Sprintf("has no resource at %q: correct the path, or delete the line that asks for it", path)}
	})
	// The stand-in lets the program run on to synth, which reports every fault at once.
	id := fmt.Sprintf("missing-%d", len(*construct.Node().Children()))
	return cdktf.NewTerraformResource(tf.Self(construct), &id, &cdktf.TerraformResourceConfig{TerraformResourceType: new("terraform_data")})
}

// Import has the next deploy take over resources, given as Terraform addresses with their
// import ids. Unlike ImportFrom, it reaches each instance of a resource with for_each.
// Terraform refuses to plan if the stack lacks one of the addresses.
func Import(stack cdktf.TerraformStack, ids map[string]string) {
	var blocks []map[string]*string
	for _, address := range slices.Sorted(maps.Keys(ids)) {
		// Terraform reads "to" as an address and not as a template, so it is not escaped.
		blocks = append(blocks, map[string]*string{"to": &address, "id": tf.Text(ids[address])})
	}
	if len(blocks) > 0 {
		id := fmt.Sprintf("%s-imports-%d", tf.ReservedPrefix, len(*stack.Node().Children()))
		cdktf.NewTerraformElement_Override(&imports{blocks: blocks}, stack, &id, nil)
	}
}

// imports is an element of its own, because CDKTF joins the lists of elements, where a second override would replace the first.
type imports struct {
	cdktf.TerraformElement
	blocks []map[string]*string
}

// ToTerraform overrides CDKTF's method.
func (i *imports) ToTerraform() any { return map[string]any{"import": i.blocks} }

// Text prepares text for the config of a plain resource, where Terraform would take a
// policy variable such as ${aws:username} for a reference.
func Text(text string) *string { return tf.Text(text) }
