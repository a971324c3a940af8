// Package access checks and builds access entries and their policies.
package access

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksaccessentry"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/resolve"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// Grant is access for one principal. Grants for the same principal are merged.
type Grant struct {
	Principal string
	// Type is one of those in package model.
	Type     string
	Username string
	Groups   []string
	Policies []Policy
	Tags     map[string]string
	// Pinned keeps the principal that the first apply saw, under this id.
	Pinned string
}

// CheckMerge refuses a grant that cannot be one entry with the type and username that its
// principal already has.
func CheckMerge(f check.Field, entryType, username string, grant Grant) {
	switch {
	case entryType != grant.Type:
		f.Reject(grant.Principal, "needs an access entry (%s), but already has one (%s), and EKS allows one a principal: use a separate role for each",
			grant.Type, entryType)
	case username != "" && grant.Username != "" && f.SameKey(username) != f.SameKey(grant.Username):
		f.Reject(grant.Principal, "is given the usernames %s and %s: keep one", check.Quote(username), check.Quote(grant.Username))
	}
}

// Entry is a principal's one access entry.
type Entry struct {
	Resource eksaccessentry.EksAccessEntry
	Policies *Policies
	// Site is that of the entry and its policies.
	Site tf.Site

	fact model.Resource
	// key stands for the entry in its history, and withoutUsername is what that gives it for a username.
	key             string
	withoutUsername *string
	// written holds what the library has put on the resource so far.
	written model.Grant
	// groupsInput is the first list of groups, as the resource holds it.
	groupsInput []string
}

// NewEntry builds the entry, without policies, from the principal's first grant. ourRole says
// that the library creates the principal, and so the user did not write it.
func (h *History) NewEntry(site tf.Site, cluster string, grant Grant, ourRole bool) *Entry {
	e := &Entry{Site: site, key: *site.Scope.Node().Id()}
	e.written = e.describe(grant)
	config := &eksaccessentry.EksAccessEntryConfig{
		ClusterName: &cluster, PrincipalArn: tf.String(grant.Principal), Type: tf.String(grant.Type), Tags: site.TagMap(grant.Tags),
		UserName: tf.String(grant.Username), KubernetesGroups: tf.Strings(model.Texts(e.written.Groups)),
	}
	if grant.Type == model.Standard && config.KubernetesGroups == nil {
		// Left out, groups that the user removes would stay in force.
		config.KubernetesGroups = &[]*string{}
	}
	if grant.Pinned != "" {
		config.Lifecycle = &cdktf.TerraformResourceLifecycle{IgnoreChanges: []string{"principal_arn"}}
	}
	var after []string
	if grant.Type == model.Standard {
		after = append(after, h.add(e))
		if grant.Pinned == "" {
			e.withoutUsername = h.usernameAfterRemoval(e, grant.Principal)
			config.UserName = cmp.Or(config.UserName, e.withoutUsername)
		}
	}
	e.Resource = tf.New(site, "entry", eksaccessentry.NewEksAccessEntry, config, after...)
	e.fact, e.groupsInput = site.Resource(e.Resource), tf.List(config.KubernetesGroups)
	principal := *e.Resource.PrincipalArn()
	e.Policies = h.NewPolicies(site, cluster, principal, e.fact.Address+".access_entry_arn")
	switch {
	case grant.Pinned != "":
		e.Policies.written = principal
	case ourRole:
		h.addRoleEntry(e.fact.Address, grant.Principal)
	default:
		e.Policies.written = grant.Principal
	}
	h.addForm(e.fact.Address, e.Policies.written, "")
	return e
}

// Add builds the grant's policies, and returns its facts.
func (e *Entry) Add(grant Grant) model.Grant {
	fact := e.describe(grant)
	fact.Entry, fact.Policies = e.fact, e.Policies.Add(grant.Policies)
	return fact
}

func (e *Entry) describe(grant Grant) model.Grant {
	stack := e.Site.Stack
	return resolve.Access([]model.Grant{{
		Type: grant.Type, Username: stack.Value(grant.Username), Groups: stack.Values(grant.Groups), Tags: grant.Tags,
	}})
}

// Apply writes, at synth, what later grants added. What the user has set on the resource stays.
func (e *Entry) Apply(found *tf.Findings, merged model.Grant) {
	if merged.Username != e.written.Username && !e.hasUsername() {
		e.Resource.SetUserName(tf.String(merged.Username.Text))
	}
	if !slices.Equal(merged.Groups, e.written.Groups) {
		e.applyGroups(merged.Groups)
	}
	if !maps.Equal(merged.Tags, e.written.Tags) {
		tags := map[string]*string{}
		if current := e.Resource.TagsInput(); current != nil {
			tags = *current
		}
		for key, value := range merged.Tags {
			if written, has := e.written.Tags[key]; !has || written != value {
				maps.Copy(tags, *tf.Map(map[string]string{key: value}))
			}
		}
		e.Resource.SetTags(&tags)
	}
	e.written = merged
	e.Policies.widen(found, merged.Policies)
}

// hasUsername reports whether a grant or the user has put one on the resource.
func (e *Entry) hasUsername() bool {
	name := e.Resource.UserNameInput()
	return name != nil && (e.withoutUsername == nil || *name != *e.withoutUsername)
}

// applyGroups writes a sorted list, so that the order of the grants leaves no trace. To a list
// that the user has set, it only adds.
func (e *Entry) applyGroups(groups []model.Value) {
	texts := model.Texts(groups)
	if current := tf.List(e.Resource.KubernetesGroupsInput()); !slices.Equal(current, e.groupsInput) {
		added := slices.DeleteFunc(slices.Clone(groups), func(group model.Value) bool { return slices.Contains(e.written.Groups, group) })
		texts = slices.Concat(current, model.Texts(added))
	}
	e.Resource.SetKubernetesGroups(tf.Strings(texts))
}
