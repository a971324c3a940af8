package attach

import (
	"cmp"
	"slices"

	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/internal/access"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/permissions"
	"github.com/cdktfeks/cdktf-eks/internal/role"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// CheckRole checks a role's options. Tags are those of the construct it belongs to.
func (v *View) CheckRole(f check.Field, options iam.RoleOptions, spec role.Spec, tags map[string]string) iam.RoleOptions {
	if check.IsZero(options) {
		return iam.RoleOptions{}
	}
	return role.Check(f, options, spec, v.InheritedTags(), tags)
}

// Role builds a role with the cluster's defaults.
func (v *View) Role(site tf.Site, id string, options iam.RoleOptions, spec role.Spec) *role.Built {
	built := role.Build(site, id, options, v.RoleDefaults, spec)
	if built.Resource != nil {
		v.rolePaths[v.principalKey(built.ARN)] = site.PathInStack() + "/" + id
		v.guardRole(site, id, built, spec)
	}
	v.addSteps(model.Step{GrantsCNI: spec.GrantsCNI}, built.Needs)
	v.Outlasting(built.Outlasting...)
	v.FragileBeforeReady(built.Fragile...)
	return built
}

// SharedRole returns this stack's one role for a kind of compute. The kind is its id.
func (v *View) SharedRole(kind string, spec role.Spec) *role.Built {
	return v.sharedRole(kind, iam.RoleOptions{}, spec)
}

// SharedNodeRole is SharedRole for EC2 nodes.
func (v *View) SharedNodeRole(kind string, spec role.Spec) *role.Built {
	return v.sharedRole(kind, v.NodeRole, spec)
}

func (v *View) sharedRole(kind string, options iam.RoleOptions, spec role.Spec) *role.Built {
	if v.roles[kind] == nil {
		v.roles[kind] = v.Role(v.Shared(), kind, options, spec)
	}
	return v.roles[kind]
}

// CheckSharedNodeRole checks the options that all of the cluster's node roles share.
func (c *Cluster) CheckSharedNodeRole(f check.Field, options iam.RoleOptions, tags map[string]string) iam.RoleOptions {
	check.Unused(f, iam.RoleOptions{ExistingARN: options.ExistingARN, Name: options.Name, NamePrefix: options.NamePrefix},
		"here, as each kind of node has a role of its own: set it on the node group, or on Karpenter")
	options.ExistingARN, options.Name, options.NamePrefix = "", "", ""
	return role.Check(f, options, c.NodeRoleSpec(true), tags)
}

// CheckNodeRole is CheckRole for the role of EC2 nodes. Where that has options of its own, it
// returns them with the cluster's, which count against the same quotas.
func (v *View) CheckNodeRole(f check.Field, own iam.RoleOptions, spec role.Spec, tags map[string]string) iam.RoleOptions {
	if shared := v.NodeRole; !check.IsZero(own) && own.ExistingARN == "" {
		own.Path, own.Description = cmp.Or(own.Path, shared.Path), cmp.Or(own.Description, shared.Description)
		own.PermissionsBoundary = cmp.Or(own.PermissionsBoundary, shared.PermissionsBoundary)
		own.MaxSessionDuration = cmp.Or(own.MaxSessionDuration, shared.MaxSessionDuration)
		own.Tags, own.Policies = tf.Merge(shared.Tags, own.Tags), tf.Merge(shared.Policies, own.Policies)
		own.Statements, own.Trust = slices.Concat(own.Statements, shared.Statements), slices.Concat(own.Trust, shared.Trust)
		own.WithoutPolicies = slices.Concat(own.WithoutPolicies, shared.WithoutPolicies)
	}
	return v.CheckRole(f, own, spec, tags)
}

// NodeRoleOptions returns the options to build a node role with, given the result of CheckNodeRole.
func (v *View) NodeRoleOptions(checked iam.RoleOptions) iam.RoleOptions {
	if check.IsZero(checked) {
		return v.NodeRole
	}
	return checked
}

// NodeRoleSpec is what an EC2 node needs. The name parts follow the cluster's name.
// Windows nodes do not run the VPC CNI, so pass linux as false for them.
func (c *Cluster) NodeRoleSpec(linux bool, name ...string) role.Spec {
	spec := role.Spec{
		Name:        append([]string{c.Name}, name...),
		Description: "EKS nodes",
		Trust:       role.TrustService(c.Partition.EC2Principals()),
		AWSPolicies: []string{"AmazonEKSWorkerNodePolicy", "AmazonEC2ContainerRegistryPullOnly"},
	}
	if spec.RunsCNI = linux; linux && c.CNIOnNodes {
		cni := permissions.VPCCNI(c.Target())
		spec.AWSPolicies = append(spec.AWSPolicies, cni.AWSPolicies...)
		spec.Statements, spec.GrantsCNI = cni.Statements, true
	}
	return spec
}

// GrantNodes is Grant for the role of EC2 nodes, which a cluster without access entries admits by aws-auth instead.
func (v *View) GrantNodes(grant access.Grant) (*access.Entry, []string) {
	if v.ConfigMapOnly {
		v.Facts().AddGrant(v.principalKey(grant.Principal), model.Grant{Type: grant.Type})
		return &access.Entry{}, nil
	}
	entry, needs := v.Grant(grant)
	if entry.Resource != nil {
		guardEntryType(entry, grant.Type)
	}
	return entry, needs
}
