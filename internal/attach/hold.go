package attach

import (
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// Hold keeps what running nodes need until the last group that needs it has gone.
//
// Terraform does that by itself unless a successor fails. It then orders the removal of the old group by what the
// successor depends on, such as the new role. So both depend on this record, which has an instance for each role. An
// instance that is dropped still knows its own role, and is removed after the old group and before that role.
type Hold struct {
	// Address is for node groups to wait for.
	Address string

	view     *View
	site     tf.Site
	resource cdktf.TerraformResource
	keys     map[string]string
	kept     map[string]bool
}

// NodeHold returns the hold that all of the stack's node groups share.
func (v *View) NodeHold() *Hold {
	if v.hold == nil {
		v.hold = v.NewHold(v.Shared())
	}
	return v.hold
}

// NewHold builds a hold that keeps nothing yet.
func (v *View) NewHold(site tf.Site) *Hold {
	resource := tf.Untyped(site, "node-hold", "terraform_data", tf.CreateFirst())
	h := &Hold{Address: tf.Address(resource), view: v, site: site, resource: resource, keys: map[string]string{}, kept: map[string]bool{}}
	site.Stack.AtSynth(func(*tf.Findings) { tf.ForEach(resource, h.keys) })
	return h
}

// Keep holds the resources at the addresses, such as a role's policies and access entry. The key stands for them all.
func (h *Hold) Keep(key string, addresses []string) {
	h.keys[key] = ""
	var step model.Step
	for _, address := range addresses {
		if !h.kept[address] {
			h.kept[address], step.AfterIfPossible = true, append(step.AfterIfPossible, address)
		}
	}
	if step.AfterIfPossible != nil {
		h.view.AddStep(h.site, h.resource, step)
	}
}
