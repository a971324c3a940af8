// Package role checks and builds every IAM role in the library.
package role

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/iampolicy"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/iamrole"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/iamrolepolicy"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/iamrolepolicyattachment"

	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// DefaultSid marks the library's trust statement, which a user's can replace.
const DefaultSid = "Default"

// Spec is what a role's job needs.
type Spec struct {
	// Name holds the parts of the generated name, such as the cluster's name and "node".
	Name        []string
	Description string
	Trust       iam.Statement
	// ServiceAccount is the namespace and name of the one that assumes the role, if any does.
	ServiceAccount string
	// MoreTrust is for a job whose trust takes several statements.
	MoreTrust []iam.Statement
	// AWSPolicies are AWS managed policies, by name with any path.
	AWSPolicies []string
	// Statements become an inline policy.
	Statements []iam.Statement
	// Documents become one customer managed policy each, and so leave the inline
	// quota to the user. Their keys are part of addresses and names.
	Documents map[string][]iam.Statement
	// Outlive keeps the role and its inline policy, once they are dropped from the
	// program, until what used them has been updated.
	Outlive bool
	// RunsCNI says that the role is for nodes that run the VPC CNI, and GrantsCNI that the policies include the CNI's.
	RunsCNI, GrantsCNI bool
}

// Built is a role with what must exist before it can do its job.
type Built struct {
	iam.Role
	// Needs lists the addresses that a user of the role waits for.
	Needs []string
	// Fragile lists the attachments of the user's own policies. A create_before_destroy
	// resource must not wait for them: see attachOwn.
	Fragile []string
	// Outlasting lists what should go only once the role's successor is in use.
	Outlasting []string
	// RemovedFirst holds the policies that a role loses as soon as its replacement starts, as ARNs or documents:
	// the user's own, and those that refer to the user's resources. Keeping them longer would take
	// create_before_destroy, which Terraform would spread to those resources.
	RemovedFirst []string
	// Identity is text that changes whenever the options lead to another role.
	Identity string
	// Documents are the policies made of the spec's, by the same keys.
	Documents map[string]iampolicy.IamPolicy

	site        tf.Site
	options     iam.RoleOptions
	without     *tf.Exclusions
	awsPolicies map[string]string
	attachment  iamrolepolicyattachment.IamRolePolicyAttachment
	firstTrust  string
	switched    bool
	outlive     bool
}

// Build makes the role under a child with the given id, from checked options.
func Build(site tf.Site, id string, options iam.RoleOptions, defaults iam.RoleDefaults, spec Spec) *Built {
	if options.ExistingARN != "" {
		return &Built{Role: iam.Role{ARN: options.ExistingARN, Name: tf.LastSegment(options.ExistingARN)}, Identity: options.ExistingARN}
	}
	site = site.Child(id)
	site.Tags = tf.Merge(site.Tags, options.Tags)
	options.Path = cmp.Or(options.Path, defaults.Path)
	config := &iamrole.IamRoleConfig{
		Name:                tf.String(options.Name),
		Path:                tf.String(options.Path),
		Description:         tf.String(cmp.Or(options.Description, spec.Description)),
		PermissionsBoundary: tf.String(cmp.Or(options.PermissionsBoundary, defaults.PermissionsBoundary)),
		MaxSessionDuration:  tf.Number(int(options.MaxSessionDuration.Seconds())),
		AssumeRolePolicy:    trustOf(options, spec.Trust, spec.MoreTrust...).Attribute(),
		ForceDetachPolicies: true,
		Tags:                site.TagMap(),
	}
	name := options.Name
	if name == "" {
		name = cmp.Or(options.NamePrefix, names.Prefix(maxName, spec.Name...))
		config.NamePrefix = tf.String(name)
	}
	if spec.Outlive {
		config.Lifecycle = tf.CreateFirst()
	}
	resource := tf.New(site, "role", iamrole.NewIamRole, config)
	if options.Name != "" {
		guard.Unchanged(site.Following(tf.Address(resource)), "path-guard", cmp.Or(options.Path, "/"), func(guard.Guard) string {
			return "A new path replaces a role, and IAM has no room for a second one of the same name. Give the role another Name in the same deploy."
		}, name)
	}
	b := &Built{
		Role:     iam.Role{ARN: *resource.Arn(), Name: *resource.Name(), Resource: resource},
		Identity: cmp.Or(options.Path, "/") + name, outlive: spec.Outlive,
		site: site, options: options, firstTrust: *config.AssumeRolePolicy, awsPolicies: map[string]string{}, Documents: map[string]iampolicy.IamPolicy{},
	}

	own := map[string]string{}
	b.without = tf.NewExclusions(site, "WithoutPolicies", options.WithoutPolicies)
	var awsPolicies []string
	for key, arn := range options.Policies {
		if name, isAWS := awsPolicyName(arn); isAWS {
			awsPolicies = append(awsPolicies, name)
		} else {
			own[key] = arn
		}
	}
	b.AttachAWS(spec.AWSPolicies...)
	b.attachByName(awsPolicies)
	b.attachOwn(own)
	if len(spec.Statements) > 0 && !b.without.Has("required") {
		b.inline("required", spec.Statements, spec.Outlive)
	}
	b.inline("additional", options.Statements, false)
	for _, key := range slices.Sorted(maps.Keys(spec.Documents)) {
		if !b.without.Has(key) {
			b.attachDocument(key, spec)
		}
	}
	b.Outlasting = append([]string{tf.Address(resource)}, b.Needs...)
	for _, policy := range b.Documents {
		b.Outlasting = append(b.Outlasting, tf.Address(policy))
	}
	return b
}

func trustOf(options iam.RoleOptions, own iam.Statement, more ...iam.Statement) iam.Document {
	if slices.ContainsFunc(options.Trust, func(s iam.Statement) bool { return s.Sid == DefaultSid }) {
		return options.Trust
	}
	own.Sid = DefaultSid
	return slices.Concat(iam.Document{own}, more, options.Trust)
}

// SwitchTrust replaces the library's trust statement, at synth. It leaves an existing role
// alone, and reports false if the user has set the resource's trust policy, which then stays.
func (b *Built) SwitchTrust(trust iam.Statement) bool {
	if b.Resource == nil || b.switched {
		return true
	}
	if *b.Resource.AssumeRolePolicyInput() != b.firstTrust {
		return false
	}
	b.Resource.SetAssumeRolePolicy(trustOf(b.options, trust).Attribute())
	b.switched = true
	return true
}

// AttachAWS attaches AWS managed policies that the role's job needs, less those that the
// user leaves out. It leaves an existing role alone.
func (b *Built) AttachAWS(policies ...string) {
	if b.Resource != nil {
		b.attachByName(slices.DeleteFunc(slices.Clone(policies), func(name string) bool { return b.without.Has(path.Base(name)) }))
	}
}

// attachByName attaches AWS managed policies.
//
// Each is keyed by its name, whoever asked for it, so no policy is attached twice
// and a key never changes its ARN. That makes it safe to ignore the ARN, which turns
// unknown when a token partition does: Terraform would then attach the policy again,
// detach "the old one", and report success.
func (b *Built) attachByName(policies []string) {
	if len(policies) == 0 {
		return
	}
	for _, name := range policies {
		b.awsPolicies[path.Base(name)] = b.site.Partition.ManagedPolicy(name)
	}
	if b.attachment == nil {
		lifecycle := tf.CreateFirst("policy_arn")
		if b.options.Name != "" && !b.outlive { // Package resolve sets it, unless it would spread to a resource of the user's.
			lifecycle.CreateBeforeDestroy = nil
		}
		b.attachment = tf.New(b.site, "aws-policies", iamrolepolicyattachment.NewIamRolePolicyAttachment,
			&iamrolepolicyattachment.IamRolePolicyAttachmentConfig{
				Role: &b.Name, PolicyArn: new("${each.value}"), Lifecycle: lifecycle,
			})
		b.Needs = append(b.Needs, tf.Address(b.attachment))
	}
	tf.ForEach(b.attachment, b.awsPolicies)
}

// attachOwn attaches the user's policies. IAM knows an attachment only by role and
// ARN, so a detach that follows an attach of the same ARN undoes it. Two things keep
// every detach first. Nothing that is create_before_destroy waits for these. And they
// wait for a record of the whole map, whose update Terraform puts between the removal
// of one key and the creation of another.
func (b *Built) attachOwn(policies map[string]string) {
	byAddress := map[string]string{}
	if len(b.options.Policies) > 0 {
		guard.Forms(b.site, "policy-forms", "a policy of a role", func() map[string]string {
			for name, arn := range b.awsPolicies {
				byAddress[instance(b.attachment, name)] = arn
			}
			return byAddress
		})
	}
	if len(policies) == 0 {
		return
	}
	record := tf.Untyped(b.site, "policy-order", "terraform_data", nil)
	tf.Override(record, "input", policies)
	attachment := tf.New(b.site, "policies", iamrolepolicyattachment.NewIamRolePolicyAttachment,
		&iamrolepolicyattachment.IamRolePolicyAttachmentConfig{Role: &b.Name, PolicyArn: new("${each.value}")},
		tf.Address(record))
	tf.ForEach(attachment, policies)
	b.Fragile = append(b.Fragile, tf.Address(attachment))
	for key, arn := range policies {
		byAddress[instance(attachment, key)] = arn
		b.RemovedFirst = append(b.RemovedFirst, arn)
	}
}

func instance(attachment iamrolepolicyattachment.IamRolePolicyAttachment, key string) string {
	return tf.Address(attachment) + "[" + strconv.Quote(key) + "]"
}

func (b *Built) inline(name string, statements iam.Document, outlive bool) {
	if len(statements) == 0 {
		return
	}
	config := &iamrolepolicy.IamRolePolicyConfig{Name: &name, Role: &b.Name, Policy: statements.Attribute()}
	if outlive {
		config.Lifecycle = tf.CreateFirst()
	} else if b.site.Stack.RefersToUsersResource(*config.Policy) {
		b.RemovedFirst = append(b.RemovedFirst, *config.Policy)
	}
	b.Needs = append(b.Needs, tf.Address(tf.New(b.site, name, iamrolepolicy.NewIamRolePolicy, config)))
}

func (b *Built) attachDocument(key string, spec Spec) {
	policy := tf.New(b.site, "policy-"+key, iampolicy.NewIamPolicy, &iampolicy.IamPolicyConfig{
		NamePrefix: tf.String(names.Prefix(maxPolicyName, append(slices.Clone(spec.Name), key)...)),
		Path:       tf.String(b.options.Path),
		Policy:     iam.Document(spec.Documents[key]).Attribute(),
		Tags:       b.site.TagMap(),
	})
	b.Documents[key] = policy
	attachment := tf.New(b.site, "attach-"+key, iamrolepolicyattachment.NewIamRolePolicyAttachment,
		&iamrolepolicyattachment.IamRolePolicyAttachmentConfig{Role: &b.Name, PolicyArn: policy.Arn()})
	b.Needs = append(b.Needs, tf.Address(attachment))
}
