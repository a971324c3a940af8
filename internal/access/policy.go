package access

import (
	"maps"
	"slices"
	"strings"

	association "github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksaccesspolicyassociation"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/resolve"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

const policyPath = "cluster-access-policy/"

// Policy has the fields of eks.AccessPolicy. No namespaces is the whole cluster.
type Policy = struct {
	Name       string
	Namespaces []string
}

var (
	policyARNRule  = check.ARN("eks", policyPath)
	policyNameRule = check.Pattern(`[A-Z][A-Za-z0-9]+Policy`, "the name of an EKS access policy, such as eks.ViewPolicy")
	scopeRule      = check.Pattern(`[a-z0-9*]([a-z0-9*-]{0,61}[a-z0-9*])?`, `a namespace, or a pattern such as "team-*"`)
)

// CheckPolicies returns the clean policies, in which a name may still come twice.
func CheckPolicies[P ~Policy](f check.Field, policies []P) []Policy {
	var clean []Policy
	for i, given := range policies {
		entry, policy := f.Index(i), Policy(given)
		name := entry.Field("Name").Required(policy.Name, func(f check.Field, name string) string {
			if strings.HasPrefix(name, "arn:") {
				return policyARNRule(f, name)
			}
			return policyNameRule(f, name)
		}, "set one such as eks.ViewPolicy")
		if _, after, isARN := strings.Cut(name, policyPath); isARN {
			name = after
		}
		if policy.Namespaces != nil && len(policy.Namespaces) == 0 {
			entry.Field("Namespaces").Fail("is an empty list, which would grant the whole cluster: list namespaces, or leave it nil")
		}
		clean = append(clean, Policy{Name: name, Namespaces: entry.Field("Namespaces").List(policy.Namespaces, scopeRule)})
	}
	return clean
}

// Association is the resource that grants one access policy.
type Association = association.EksAccessPolicyAssociation

// Policies builds the associations of one principal's entry.
type Policies struct {
	// ByName holds the associations so far.
	ByName map[string]Association

	history            *History
	site               tf.Site
	cluster, principal string
	entryAttribute     string
	// written is the principal as the user gave it, and is empty for a role that the library creates.
	written string
	byKey   map[string]*builtPolicy
}

type builtPolicy struct {
	resource Association
	address  string
	// namespaces are those that the library last wrote.
	namespaces []model.Value
	// scopeValues is reset when a token among the namespaces gets another value.
	scopeValues *guard.Guard
}

// NewPolicies has no associations yet. Each will wait for the attribute that stands for the
// entry, and is made again when that changes: EKS drops an entry's policies with it, even if
// the principal stays the same.
func (h *History) NewPolicies(site tf.Site, cluster, principal, entryAttribute string) *Policies {
	return &Policies{
		ByName: map[string]Association{}, byKey: map[string]*builtPolicy{},
		history: h, site: site, cluster: cluster, principal: principal, entryAttribute: entryAttribute,
	}
}

// Add builds the associations that are missing, and returns the facts of the policies by key.
// One that is there keeps its scope until synth.
func (p *Policies) Add(policies []Policy) map[string]model.Policy {
	stack := p.site.Stack
	var grants []model.Grant
	for _, policy := range policies {
		grants = append(grants, model.Grant{Policies: map[string]model.Policy{
			stack.Value(policy.Name).Key: {Namespaces: stack.Values(policy.Namespaces)},
		}})
	}
	facts := resolve.Access(grants).Policies
	for _, policy := range policies {
		key := stack.Value(policy.Name).Key
		if p.byKey[key] == nil {
			p.byKey[key] = p.associate(policy.Name, facts[key].Namespaces)
			p.history.addForm(p.byKey[key].address, p.written, tf.LastSegment(policy.Name))
			p.history.addScope(p.byKey[key])
		}
		p.history.watchScopeTokens(p.byKey[key], policy.Namespaces)
		p.ByName[policy.Name] = p.byKey[key].resource
		facts[key] = model.Policy{Namespaces: facts[key].Namespaces, Association: p.byKey[key].address}
	}
	return facts
}

func (p *Policies) associate(policy string, namespaces []model.Value) *builtPolicy {
	// A token may stand for the name or for the ARN.
	arn := p.site.Partition.ARN("eks", "", "aws", policyPath+tf.LastSegment(policy))
	lifecycle := &cdktf.TerraformResourceLifecycle{ReplaceTriggeredBy: &[]any{p.entryAttribute}}
	if !token.In(policy) {
		// The address fixes the policy, and a token partition may turn its ARN unknown.
		lifecycle.IgnoreChanges = []string{"policy_arn"}
	}
	resource := tf.New(p.site, p.site.Stack.ID(policy), association.NewEksAccessPolicyAssociation,
		&association.EksAccessPolicyAssociationConfig{
			ClusterName: &p.cluster, PrincipalArn: tf.String(p.principal), PolicyArn: tf.String(arn), AccessScope: scopeOf(namespaces),
			Lifecycle: lifecycle,
		})
	return &builtPolicy{resource: resource, address: tf.Address(resource), namespaces: namespaces}
}

// widen writes, at synth, the scopes that later grants made wider.
func (p *Policies) widen(found *tf.Findings, merged map[string]model.Policy) {
	for _, key := range slices.Sorted(maps.Keys(merged)) {
		built, namespaces := p.byKey[key], merged[key].Namespaces
		if slices.Equal(built.namespaces, namespaces) {
			continue
		}
		if tf.Marshal(built.resource.AccessScopeInput()) != tf.Marshal(scopeOf(built.namespaces)) {
			found.Fail(*built.resource.Node().Path(), "has a scope that was set on the resource, and a second grant of the policy would replace that: "+
				"give all its namespaces in grants")
			continue
		}
		built.resource.PutAccessScope(scopeOf(namespaces))
		built.namespaces = namespaces
	}
}

func scopeOf(namespaces []model.Value) *association.EksAccessPolicyAssociationAccessScope {
	if len(namespaces) == 0 {
		return &association.EksAccessPolicyAssociationAccessScope{Type: new("cluster")}
	}
	return &association.EksAccessPolicyAssociationAccessScope{Type: new("namespace"), Namespaces: tf.Strings(model.Texts(namespaces))}
}
