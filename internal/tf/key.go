package tf

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"

	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// Key returns text that is equal for equal values, and the same in every run. Two
// calls of one getter give different tokens, so compare values by this. The scope is
// where the value is used. For a construct id, use [Stack.ID].
func Key(scope constructs.Construct, value string) string { return StackOf(scope).identify(value).key }

// AppKey is Key for comparing values that are used in different stacks.
func AppKey(scope constructs.Construct, value string) string {
	return StackOf(scope).identify(value).appKey
}

// Value pairs text with its AppKey.
func (s *Stack) Value(text string) model.Value {
	return model.Value{Text: text, Key: s.identify(text).appKey}
}

// Values is Value for a list.
func (s *Stack) Values(texts []string) []model.Value {
	var values []model.Value
	for _, text := range texts {
		values = append(values, s.Value(text))
	}
	return values
}

// AppKeys returns the AppKey of each value.
func (s *Stack) AppKeys(texts ...string) []string {
	keys := make([]string, len(texts))
	for i, text := range texts {
		keys[i] = s.identify(text).appKey
	}
	return keys
}

// keys remembers the values that a stack has compared.
type keys struct {
	known map[string]identity
	// values lists all that were given each key, and so may have been merged.
	values map[string][]string
}

// identity is a value as Terraform will see it, followed by the stacks that its references
// lead to. Without those, the roles at one address in two stacks would be taken for one.
type identity struct {
	// key leaves the stack that uses the value unnamed, so that renaming it changes no address.
	key    string
	appKey string
	// formerKey is the key in state format 1, which could miss some of the stacks.
	formerKey string
}

func (s *Stack) identify(value string) identity {
	id, known := s.keys.known[value]
	if !known {
		id = s.describe(s.TerraformStack, value)
		s.keys.known[value], s.keys.values[id.key] = id, append(s.keys.values[id.key], value)
	}
	return id
}

// describe resolves a value in the scope, and asks where its references lead.
func (s *Stack) describe(scope constructs.Construct, value string) identity {
	if !token.In(value) {
		return identity{value, value, value}
	}
	text := s.app.probe().resolved(scope, value)
	if !strings.Contains(text, "${") {
		return identity{text, text, text}
	}
	in := func(stacks ...string) string { return strings.Join(append([]string{text}, stacks...), " in ") }
	var origins, former []string
	for _, one := range token.All(value) {
		own := s.app.probe().originsOf(one)
		origins = append(origins, own...)
		if local := slices.Index(own, s.path); local >= 0 {
			own = own[:local]
		}
		former = append(former, slices.Compact(own)...)
	}
	switch distinct := slices.Compact(slices.Clone(origins)); {
	case len(distinct) == 0 || len(distinct) == 1 && distinct[0] == s.path:
		return identity{text, in(s.path), text}
	case len(distinct) == 1:
		return identity{in(former...), in(distinct...), in(former...)}
	}
	unnamed := slices.Clone(origins)
	for i, origin := range origins {
		if origin == s.path {
			unnamed[i] = "."
		}
	}
	return identity{in(unnamed...), in(origins...), in(former...)}
}

// findWrongMerges looks again, at synth, at the values that were taken to be equal. A lazy
// token may have stood for something else when the construct was built.
func (s *Stack) findWrongMerges(found *Findings) {
	for _, key := range slices.Sorted(maps.Keys(s.keys.values)) {
		values := s.keys.values[key]
		if len(values) == 1 {
			continue
		}
		// In the probe a reference resolves to its own address, also once this stack has imported it.
		first := s.describe(s.app.probe().stack, values[0])
		for _, value := range values[1:] {
			if now := s.describe(s.app.probe().stack, value); now.key != first.key {
				found.Fail(s.path, fmt.Sprintf("two values were both %q when their constructs were built, and were taken for one, but now they are %q and %q: "+
					"give each lazy token its value before you pass it to a construct", key, first.key, now.key))
				break
			}
		}
	}
}
