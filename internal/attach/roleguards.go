package attach

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/resolve"
	"github.com/cdktfeks/cdktf-eks/internal/role"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// This file refuses the edits that would leave running pods or nodes without their permissions.

// guardedRole is a role that the library builds.
type guardedRole struct {
	// id changes whenever the role is replaced.
	id, path, address string
	runsCNI           bool
	// policies holds a key for each of role.Built.RemovedFirst, together with who assumes the role.
	policies []string
}

func (v *View) roleID(built *role.Built) string {
	return names.Hash(tf.Address(built.Resource), v.Site.Stack.Value(built.Identity).Key)
}

func (v *View) guardRole(site tf.Site, id string, built *role.Built, spec role.Spec) {
	guarded := guardedRole{id: v.roleID(built), path: site.PathInStack() + "/" + id, address: tf.Address(built.Resource), runsCNI: spec.RunsCNI}
	for _, policy := range built.RemovedFirst {
		holder := cmp.Or(spec.ServiceAccount, tf.Marshal(spec.Trust.Principals))
		guarded.policies = append(guarded.policies, names.Hash(tf.Key(site.Scope, holder), tf.Key(site.Scope, policy)))
	}
	if guarded.policies != nil && !slices.ContainsFunc(v.guardedRoles, func(other guardedRole) bool { return other.policies != nil }) {
		v.guardPolicies()
	}
	v.guardedRoles = append(v.guardedRoles, guarded)
}

// idsOf is a list of roles as a guard stores it.
func idsOf(roles []guardedRole) string {
	ids := make([]string, len(roles))
	for i, r := range roles {
		ids[i] = r.id
	}
	slices.Sort(ids)
	return strings.Join(ids, " ")
}

// allStay is a condition on two stored lists: each role of the first is in the second.
func allStay(earlier, now string) string {
	return `alltrue([for id in split(" ", ` + earlier + `) : id == "" || contains(split(" ", ` + now + `), id)])`
}

// guardPolicies refuses a plan in which a policy that is removed first passes from a role that goes to its successor.
func (v *View) guardPolicies() {
	guard.New(v.Shared(), "role-policies", func(r *guard.Record) {
		holders := map[string][]guardedRole{}
		for _, guarded := range v.guardedRoles {
			for _, policy := range guarded.policies {
				holders[policy] = append(holders[policy], guarded)
				r.WaitFor(guarded.address)
			}
		}
		rolesChange := r.IsNew("roles-" + names.Hash(idsOf(v.guardedRoles)))
		for _, policy := range slices.Sorted(maps.Keys(holders)) {
			roles := holders[policy]
			passes := r.Swaps("policy-"+policy, strings.Fields(idsOf(roles)))
			first := slices.MinFunc(roles, func(a, b guardedRole) int { return strings.Compare(a.path, b.path) })
			r.Require("!("+rolesChange+" && "+passes+")", "A role with policies of yours, such as "+first.path+", would replace another. "+
				"Terraform takes those policies off the old role first, while its nodes or pods still run. For a node group or Fargate profile, "+
				"add the new one beside the old one, deploy, and then remove the old one. To accept the gap, run "+r.Forget()+".")
		}
	})
}

// guardIdentity refuses two changes between Pod Identity and IRSA, after which running pods would have no credentials:
// one that follows only from a Fargate profile, and one that changes whom an add-on's role trusts.
func (v *View) guardIdentity(binding *Binding) {
	if v.guardedBindings = append(v.guardedBindings, binding); len(v.guardedBindings) > 1 {
		return
	}
	guard.New(v.Shared(), "identities", func(r *guard.Record) {
		byKey := map[string]*Binding{}
		for _, b := range v.guardedBindings {
			byKey[names.ID(append([]string{"account"}, v.Site.Stack.AppKeys(b.Fact.Pod.Namespace, b.Fact.Name)...)...)] = b
		}
		for _, key := range slices.Sorted(maps.Keys(byKey)) {
			b := byKey[key]
			identity := string(resolve.Identity(v.Facts(), b.Fact))
			switch {
			case b.ofAddon && b.Role.Resource != nil:
				r.Require(r.Recall(key+"-"+v.roleID(b.Role), identity)+` == "`+identity+`"`, b.Fact.Path+" would change to "+identity+
					", and its role would stop trusting the running pods before EKS has replaced them. Give its Role another NamePrefix in the same deploy, "+
					"so that the old role stays until then. Or, to keep the role and accept that the add-on's AWS calls may fail meanwhile, run "+r.Forget()+".")
			case b.Fact.Identity != "" || b.inAddon: // EKS restarts the pods of an add-on that holds its own association.
				r.Write(key, identity)
			default:
				r.Require(r.Recall(key, identity)+` == "`+identity+`"`, "A Fargate profile has come or gone, so "+b.Fact.Path+" would change to "+identity+
					", and its running pods would lose their credentials. Set its Identity to iam."+identity+" to go ahead. "+
					"Then give the service account the annotation eks.amazonaws.com/role-arn if that is IRSA, or remove it if not, and restart the pods.")
			}
		}
	})
}

// guardCNI is for the deploy in which vpc-cni gives up a role of its own, and takes its permissions from the nodes'
// roles. A role in a later stack would get them too late, and one that is being replaced would never get them.
func (v *View) guardCNI() {
	guard.New(v.Shared(), "cni-role", func(r *guard.Record) {
		roles := idsOf(slices.DeleteFunc(slices.Clone(v.guardedRoles), func(guarded guardedRole) bool { return !guarded.runsCNI }))
		if v.CNIOnNodes {
			r.Require("!"+r.IsNew("on-nodes")+" || "+allStay(r.Recall("node-roles", roles), r.Write("node-roles-now", roles)),
				"vpc-cni would lose its own role while a role of nodes is replaced or removed. The old nodes would have no permissions for it until they go. "+
					"Deploy the two changes one after the other, in either order.")
		} else {
			r.Write("node-roles", roles)
		}
		if !v.CNIOnNodes || slices.ContainsFunc(v.Steps, func(step model.Step) bool { return step.GrantsCNI && step.Stack != v.Stack }) {
			r.RefuseRemoval("role", !v.CNIOnNodes, "vpc-cni would lose its own role now, and nodes in another stack get its permissions only when that is deployed. "+
				"Deploy that stack first, with `cdktf deploy --ignore-missing-stack-dependencies`. Then run "+r.Forget()+" here.")
		}
	})
}
