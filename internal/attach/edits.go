package attach

import (
	"github.com/cdktfeks/cdktf-eks/internal/access"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// This file holds what keeps later deploys safe, and belongs to no one construct.

// prepareForEdits builds what each stack needs once it has any part of the cluster.
func (v *View) prepareForEdits() {
	if v.prepared {
		return
	}
	v.prepared = true
	site := v.Shared()
	v.AddStep(site, tf.Untyped(site, "last-step", "terraform_data", nil), model.Step{Last: true})
	guard.Owners(site.Stack, v.Place.Name(check.InCluster, "").Within)
}

// History returns what guards the stack's access entries and policies.
func (v *View) History() *access.History {
	if v.history == nil {
		cluster := ""
		if v.AtHome() {
			cluster = v.Address
		}
		v.history = access.NewHistory(v.Shared(), cluster)
	}
	return v.history
}
