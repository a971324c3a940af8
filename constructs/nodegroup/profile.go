package nodegroup

import (
	"cmp"

	"github.com/aws/jsii-runtime-go"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/iaminstanceprofile"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

const maxProfileName = 128

// roleIdentity changes whenever the nodes get another role. It is empty for the shared role at the default path.
func roleIdentity(s spec) string {
	path := cmp.Or(s.Role.Path, s.cluster.NodeRole.Path, s.cluster.RoleDefaults.Path, "/")
	switch {
	case s.Role.ExistingARN != "":
		return s.Role.ExistingARN
	case s.ownRole():
		return "own:" + path + ":" + s.Role.Name + ":" + s.Role.NamePrefix
	case path != "/":
		return "shared:" + path
	default:
		return ""
	}
}

// namePrefix changes with the role. Swapping the role under running nodes would cut them off from the cluster,
// so the profile and the group are replaced instead.
func namePrefix(s spec, limit int) *string {
	hash := roleHash(s)
	if hash == "" {
		return tf.String(names.Prefix(limit, s.cluster.Name, s.id))
	}
	return tf.String(names.Prefix(limit-hashLength-1, s.cluster.Name, s.id) + hash + "-")
}

const hashLength = 8

// roleHash is empty where roleIdentity is, and a token where that holds one.
func roleHash(s spec) string { return hashOf(roleIdentity(s)) }

func hashOf(identity string) string {
	switch {
	case identity == "":
		return ""
	case token.In(identity): // Terraform comes to the same digits for the same value.
		return *cdktf.Fn_Substr(cdktf.Fn_Sha256(tf.NestedArgument(identity)), jsii.Number(0), jsii.Number(hashLength))
	default:
		return names.Hash(identity)
	}
}

// replacementTriggers lists what replaces the group where its name does not. A refresh runs on after the apply, so
// without that the nodes would outlast their role or their instance profile.
func replacementTriggers(b *builder, profileARN string) *[]any {
	var triggers []any
	add := func(id, value string) { triggers = append(triggers, replacementTrigger(b.site, id, value)) }
	if b.newRole != "" {
		triggers = append(triggers, b.newRole)
	}
	if b.kind.exactName != "" {
		add("role-identity", "role "+roleIdentity(b.spec))
	}
	if b.Role.ExistingARN != "" { // Only then can the profile change while the role stays.
		add("profile-identity", "profile "+profileARN)
	}
	if triggers == nil {
		return nil
	}
	return &triggers
}

// guardRetry is for the deploy after one that failed to replace the group. A trigger fires only once, so
// Terraform would now give the old group the new role in place, and delete the old role under its nodes.
func guardRetry(b *builder, group *SelfManaged, profileARN string) {
	const id = "role-guard"
	if b.kind.exactName != "" {
		// Such a group goes first in any case. But dropping the guard as a group gains its name would make a cycle.
		guard.New(b.site, id, func(*guard.Record) {})
		return
	}
	flags := "-replace=" + tf.Address(group.AutoScalingGroup)
	if group.InstanceProfile != nil && b.Role.Name == "" {
		flags += " -replace=" + tf.Address(group.InstanceProfile)
	}
	guard.New(b.site, id, func(r *guard.Record) {
		r.KeepUntilReplaced()
		r.RequireUnchanged("role", b.role.ARN+" "+profileARN, "The nodes of "+b.path+" would lose their role or instance profile while they run. "+
			"Terraform plans that after an apply that failed to replace the group. Apply once with "+flags+" to finish.")
	}, *group.AutoScalingGroup.Id())
}

// replacementTrigger returns an attribute that changes with the value, for replace_triggered_by.
func replacementTrigger(site tf.Site, id, value string) string {
	// Unless the state has it as create_before_destroy, dropping the record with the exact name makes a cycle.
	record := tf.Untyped(site, id, "terraform_data", tf.CreateFirst())
	tf.Override(record, "triggers_replace", value)
	return tf.Address(record) + ".id"
}

func buildProfile(b *builder) iaminstanceprofile.IamInstanceProfile {
	s := b.spec
	config := &iaminstanceprofile.IamInstanceProfileConfig{
		Role: tf.String(b.role.Name), Name: tf.String(s.Role.Name), Path: tf.String(cmp.Or(s.Role.Path, s.cluster.RoleDefaults.Path)),
		Tags: b.site.TagMap(s.Role.Tags), Lifecycle: tf.CreateFirst(),
	}
	if config.Name == nil {
		config.NamePrefix = namePrefix(s, maxProfileName)
		if b.newRole != "" {
			config.Lifecycle.ReplaceTriggeredBy = &[]any{b.newRole}
		}
	}
	return tf.New(b.site, "profile", iaminstanceprofile.NewIamInstanceProfile, config)
}
