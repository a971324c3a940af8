package attach

import (
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksaddon"

	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/internal/addon"
	"github.com/cdktfeks/cdktf-eks/internal/catalog"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// Addon is a checked add-on.
type Addon struct {
	addon.Spec
	// Account is nil if it has no role.
	Account *ServiceAccount
}

// Install builds an add-on, with its role if it has one.
func (v *View) Install(site tf.Site, a Addon) (eksaddon.EksAddon, iam.Role) {
	resource, role := v.install(site, a)
	v.provide()
	return resource, role
}

func (v *View) install(site tf.Site, a Addon) (eksaddon.EksAddon, iam.Role) {
	site.Tags = tf.Merge(site.Tags, a.Tags)
	var (
		step     model.Step
		assumed  *addon.Role
		exported iam.Role
	)
	if a.Account != nil {
		beside := catalog.Addons[a.Name].RefusesAssociation
		b := &Binding{inAddon: true}
		if beside {
			b = v.bind(site, *a.Account, new(iam.Identity), new(Association))
		} else {
			b.Role, b.Fact = v.accountRole(site, *a.Account)
			v.Accounts = append(v.Accounts, b.Fact)
			v.guardIdentity(b)
		}
		b.ofAddon = true
		step = b.Step()
		assumed, exported = &addon.Role{ARN: b.Role.ARN, Account: b.Fact, AssociatedBeside: beside, Created: b.Role.Resource != nil}, b.Role.Role
	}
	installed := addon.Build(site, addon.Cluster{ID: v.ID, Version: v.Version}, a.Spec, assumed)
	if !installed.Fact.BeforeCompute {
		step.Needs, step.Pod = []model.Need{model.Hosts}, installed.Fact.Pod
	}
	v.AddStep(site, installed.Resource, step)
	if controller := installed.Fact.Controller; controller != nil {
		v.AddStep(site, installed.Resource, model.Step{Needs: []model.Need{model.Hosts}, Pod: *controller})
	}
	v.Addons = append(v.Addons, installed.Fact)
	site.Stack.AtSynth(func(found *tf.Findings) { installed.Apply(found, v.Facts()) })
	return installed.Resource, exported
}
