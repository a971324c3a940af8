package stacktest

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/cdktfeks/cdktf-eks/internal/snapshot"
)

// Stack is a synthesized stack.
type Stack struct {
	// App is the app that it belongs to.
	App *App
	// Raw is its JSON as written.
	Raw gjson.Result
	// Warnings are each "path: message".
	Warnings []string
	// Dependencies names the stacks that are deployed first.
	Dependencies []string

	// hashed is Raw with hashes of the files that Terraform reads, as they were at synth.
	hashed    []byte
	resources map[string]Resource
	addresses []string
	evaluator *evaluator
}

// Resource is a resource or a data source. Get reads an evaluated attribute by a gjson path, such as
// "scaling_config.max_size".
//
// Evaluation fills in locals and the defaults of variables, and runs Terraform's common functions. What only
// Terraform can know becomes its own text in angle brackets, such as "<aws_vpc.main.id>".
type Resource struct {
	gjson.Result
	// Raw is its JSON as written.
	Raw gjson.Result
	// Type and Address start with "data." for a data source.
	Type, Address string
	// Path is its construct path, without the stack's part.
	Path string

	t T
}

func newStack(app *App, path string, config []byte) (*Stack, error) {
	if !gjson.ValidBytes(config) {
		return nil, fmt.Errorf("the stack %s is not JSON: synthesize it without --hcl", path)
	}
	s := &Stack{App: app, Raw: gjson.ParseBytes(config), resources: map[string]Resource{}}
	s.evaluator = newEvaluator(s.Raw)
	for section, prefix := range map[string]string{"resource": "", "data": "data."} {
		for kind, byName := range s.Raw.Get(section).Map() {
			for name, raw := range byName.Map() {
				r := Resource{Raw: raw, Type: prefix + kind, Address: prefix + kind + "." + name}
				r.Path = strings.TrimPrefix(raw.Map()["//"].Get("metadata.path").String(), path+"/")
				r.Result = s.evaluator.block(r.Address, raw)
				s.resources[r.Address] = r
			}
		}
	}
	s.addresses = snapshot.Keys(s.resources)
	return s, s.evaluator.err
}

// With is [App.With] for a stack.
func (s *Stack) With(t T) *Stack {
	stack := *s
	stack.App = s.App.With(t)
	return &stack
}

func (s *Stack) resource(address string) (Resource, bool) {
	r, exists := s.resources[address]
	r.t = s.App.t
	return r, exists
}

// Addresses returns the address of each resource and data source, sorted.
func (s *Stack) Addresses() []string { return slices.Clone(s.addresses) }

// Where returns the resources and data sources that match, sorted by address.
func (s *Stack) Where(match func(Resource) bool) []Resource {
	var found []Resource
	for _, address := range s.addresses {
		if r, _ := s.resource(address); match(r) {
			found = append(found, r)
		}
	}
	return found
}

// All returns the resources of a type, such as "aws_iam_role" or "data.aws_region".
func (s *Stack) All(resourceType string) []Resource {
	return s.Where(func(r Resource) bool { return r.Type == resourceType })
}

// One returns the only resource of a type whose construct path has all the ids. If there is not exactly one, it ends
// the test. An id must be whole, so "web" finds neither webhooks nor web-2. It may be a run of ids, such as "web/role".
func (s *Stack) One(resourceType string, ids ...string) Resource {
	s.App.t.Helper()
	var found []Resource
	var paths []string
	for _, r := range s.All(resourceType) {
		paths = append(paths, r.Path)
		if !slices.ContainsFunc(ids, func(id string) bool { return !strings.Contains("/"+r.Path+"/", "/"+id+"/") }) {
			found = append(found, r)
		}
	}
	if len(found) != 1 {
		s.App.t.Fatalf("there is not exactly one %s with %q in its path. Those of that type are %q", resourceType, ids, paths)
		return Resource{}
	}
	return found[0]
}

// Output returns the evaluated value of the output with the name. If there is none, its Exists is false.
func (s *Stack) Output(name string) gjson.Result {
	s.App.t.Helper()
	evaluator := newEvaluator(s.Raw)
	output := evaluator.block("output."+name, s.Raw.Get("output").Map()[name])
	must(s.App.t, evaluator.err)
	return output.Get("value")
}

// Target returns the resource that an evaluated reference points to, and else ends the test.
func (s *Stack) Target(reference gjson.Result) Resource {
	s.App.t.Helper()
	address, _ := snapshot.Split(strings.Split(strings.Trim(reference.String(), "<>"), "."))
	target, exists := s.resource(address)
	if !exists {
		s.App.t.Fatalf("%q is not a reference to a resource", reference)
	}
	return target
}

// Upstream returns the sorted addresses of all that a resource waits for, by any chain of references and depends_on.
func (s *Stack) Upstream(r Resource) []string {
	seen := map[string]bool{}
	for queue := slices.Clone(s.evaluator.edges[r.Address]); len(queue) > 0; queue = queue[1:] {
		if !seen[queue[0]] {
			seen[queue[0]] = true
			queue = append(queue, s.evaluator.edges[queue[0]]...)
		}
	}
	return snapshot.Keys(seen)
}

// WaitsFor reports whether Terraform creates a only after b.
func (s *Stack) WaitsFor(a, b Resource) bool { return slices.Contains(s.Upstream(a), b.Address) }

// Ref returns what a reference to one of the resource's attributes evaluates to.
func (r Resource) Ref(attribute string) string { return "<" + r.Address + "." + attribute + ">" }

// JSON parses an attribute that holds JSON text, such as "policy", or "values.0" of a Helm release.
func (r Resource) JSON(attribute string) gjson.Result { return gjson.Parse(r.Get(attribute).String()) }

// UserData returns the decoded user data of a launch template, or "" if it has none.
func (r Resource) UserData() string {
	r.t.Helper()
	text, err := base64.StdEncoding.DecodeString(r.Get("user_data").String())
	if err != nil {
		r.t.Fatalf("the user data of %s is not base64: %v", r.Path, err)
	}
	return string(text)
}
