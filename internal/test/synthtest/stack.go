// Package synthtest adds to the public test kit what only the library's own tests need: stacks that
// a test fills outside a callback, the promises that each of ours must keep, and readers for roles and user data.
package synthtest

import (
	"os"
	"slices"
	"strings"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/provider"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/cdktfeks/cdktf-eks/constructs/stacktest"
	"github.com/cdktfeks/cdktf-eks/constructs/synth"
)

// T is *testing.T or *rapid.T.
type T interface {
	require.TestingT
	stacktest.T
	Cleanup(func())
}

// NewApp returns an app that synthesizes into a temporary folder.
func NewApp(t T) cdktf.App {
	t.Helper()
	dir, err := os.MkdirTemp("", "synthtest")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })
	return cdktf.NewApp(&cdktf.AppConfig{Outdir: &dir, StackTraces: new(false)})
}

// NewStack returns the stack "test" of a new app, with an AWS provider in the region.
func NewStack(t T, region string) cdktf.TerraformStack {
	t.Helper()
	return AddStack(NewApp(t), "test", region)
}

// AddStack adds a stack with an AWS provider. An empty region is left unset.
func AddStack(app cdktf.App, name, region string) cdktf.TerraformStack {
	stack := cdktf.NewTerraformStack(app, &name)
	config := &provider.AwsProviderConfig{}
	if region != "" {
		config.Region = &region
	}
	provider.NewAwsProvider(stack, new("aws"), config)
	return stack
}

// Variable returns a token that evaluates to the value.
func Variable(stack cdktf.TerraformStack, name, value string) string {
	return *cdktf.NewTerraformVariable(stack, &name, &cdktf.TerraformVariableConfig{Default: value}).StringValue()
}

// ListVariable returns a token list that evaluates to the values.
func ListVariable(stack cdktf.TerraformStack, name string, values ...string) []string {
	list := cdktf.NewTerraformVariable(stack, &name, &cdktf.TerraformVariableConfig{Default: values}).ListValue()
	return []string{*(*list)[0]}
}

// Stack is a synthesized stack.
type Stack struct {
	*stacktest.Stack
	t T
}

// Resource is a resource or data source.
type Resource = stacktest.Resource

// Fault synthesizes the stack's app, and returns the faults of its validations.
func Fault(stack cdktf.TerraformStack) error { return synth.App(cdktf.App_Of(stack)) }

// Synth synthesizes the stack's app, and fails the test unless Terraform could plan
// the stack in one pass: see checkGraph.
func Synth(t T, stack cdktf.TerraformStack) *Stack {
	t.Helper()
	require.NoError(t, Fault(stack))
	return Load(t, *cdktf.App_Of(stack).Outdir(), *stack.Node().Id())
}

// Load is Synth for a stack that is already in an output folder.
func Load(t T, outdir, name string) *Stack {
	t.Helper()
	s := &Stack{Stack: stacktest.Load(t, outdir).Stack(name), t: t}
	s.checkGraph()
	return s
}

// One also takes parts of ids, as many of the library's own end in a hash. If those fit several resources, whole ids decide.
func (s *Stack) One(resourceType string, pathFragments ...string) Resource {
	s.t.Helper()
	found := slices.DeleteFunc(s.All(resourceType), func(r Resource) bool {
		return slices.ContainsFunc(pathFragments, func(fragment string) bool { return !strings.Contains(r.Path, fragment) })
	})
	if len(found) == 1 {
		return found[0]
	}
	return s.Stack.One(resourceType, pathFragments...)
}

// Policies returns the sorted ARNs that are attached to a role.
func (s *Stack) Policies(role Resource) []string {
	var arns []string
	for _, attachment := range s.ofRole("aws_iam_role_policy_attachment", role) {
		if !attachment.Get("for_each").Exists() {
			arns = append(arns, attachment.Get("policy_arn").String())
		}
		for _, arn := range attachment.Get("for_each").Map() {
			arns = append(arns, arn.String())
		}
	}
	slices.Sort(arns)
	return arns
}

// Statements returns those of a role's inline policies and of the policies created for it.
func (s *Stack) Statements(role Resource) []gjson.Result {
	policies := s.ofRole("aws_iam_role_policy", role)
	arns := s.Policies(role)
	for _, policy := range s.All("aws_iam_policy") {
		if slices.Contains(arns, policy.Ref("arn")) {
			policies = append(policies, policy)
		}
	}
	var statements []gjson.Result
	for _, policy := range policies {
		statements = append(statements, policy.JSON("policy").Get("Statement").Array()...)
	}
	return statements
}

// Actions returns every action in a role's Statements.
func (s *Stack) Actions(role Resource) []string {
	var actions []string
	for _, statement := range s.Statements(role) {
		actions = append(actions, Strings(statement.Get("Action"))...)
	}
	return actions
}

func (s *Stack) ofRole(resourceType string, role Resource) []Resource {
	return s.Where(func(r Resource) bool { return r.Type == resourceType && r.Get("role").String() == role.Ref("name") })
}

// Strings reads a list, or a single value as a list of one.
func Strings(value gjson.Result) []string {
	var texts []string
	for _, item := range value.Array() {
		texts = append(texts, item.String())
	}
	return texts
}

// Map reads a map of strings, such as tags.
func Map(value gjson.Result) map[string]string {
	entries := map[string]string{}
	for key, item := range value.Map() {
		entries[key] = item.String()
	}
	return entries
}

type bareProvider struct{ cdktf.TerraformProvider }

// Kind exists because jsii extends only a type with an exported pointer method.
func (p *bareProvider) Kind() string { return *p.TerraformResourceType() }

// Provider adds a provider such as "helm", for which there are no bindings here.
func Provider(stack cdktf.TerraformStack, kind string) cdktf.TerraformProvider {
	p := &bareProvider{}
	cdktf.NewTerraformProvider_Override(p, stack, &kind,
		&cdktf.TerraformProviderConfig{TerraformResourceType: &kind, TerraformProviderSource: new("hashicorp/" + kind)})
	return p
}
