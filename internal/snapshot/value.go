package snapshot

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/cdktfeks/cdktf-eks/internal/template"
)

// Members returns the value if it is an object, and else nil.
func Members(value any) Object {
	object, _ := value.(Object)
	return object
}

// Items returns a list, or any other value but nil as a list of one. Terraform's JSON allows both for a block.
func Items(value any) []any {
	if list, isList := value.([]any); isList || value == nil {
		return list
	}
	return []any{value}
}

// Dig follows keys through objects.
func Dig(value any, keys ...string) any {
	for _, key := range keys {
		value = Members(value)[key]
	}
	return value
}

// MapText returns a copy of a value, with each text and key passed through change.
func MapText(value any, change func(string) string) any {
	return mapLeaves(value, change, func(leaf any) any {
		if text, isText := leaf.(string); isText {
			return change(text)
		}
		return leaf
	})
}

func mapLeaves(value any, changeKey func(string) string, change func(any) any) any {
	switch value := value.(type) {
	case Object:
		object := make(Object, len(value))
		for key, item := range value {
			object[changeKey(key)] = mapLeaves(item, changeKey, change)
		}
		return object
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = mapLeaves(item, changeKey, change)
		}
		return list
	}
	return change(value)
}

func unchanged(text string) string { return text }

// decodeJSON keeps whole numbers whole, which YAML would otherwise write with an exponent.
func decodeJSON(text []byte) (any, error) {
	if !json.Valid(text) {
		return nil, errors.New("invalid JSON")
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var value any
	err := decoder.Decode(&value)
	return mapLeaves(value, unchanged, func(leaf any) any {
		number, isNumber := leaf.(json.Number)
		if !isNumber {
			return leaf
		}
		if whole, err := number.Int64(); err == nil {
			return whole
		}
		fraction, _ := number.Float64()
		return fraction
	}), err
}

// References returns the steps of each reference in a value, such as {"aws_vpc", "main", "id"}, sorted.
func References(value any) [][]string {
	var references [][]string
	MapText(value, func(text string) string {
		if strings.Contains(text, "${") || strings.Contains(text, "%{") {
			expression, _ := template.Parse(text) // Terraform reports one that does not parse.
			for _, traversal := range expression.Variables() {
				references = append(references, Steps(traversal))
			}
		}
		return text
	})
	slices.SortFunc(references, slices.Compare)
	return references
}

// Steps returns the names and keys along a reference.
func Steps(traversal hcl.Traversal) []string {
	steps := []string{traversal.RootName()}
	for _, step := range traversal[1:] {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			steps = append(steps, step.Name)
		case hcl.TraverseIndex:
			if step.Key.Type() == cty.Number {
				steps = append(steps, step.Key.AsBigFloat().String())
			} else if step.Key.Type() == cty.String {
				steps = append(steps, step.Key.AsString())
			}
		}
	}
	return steps
}

// Split parts a reference into the address of its block and the steps within that.
func Split(steps []string) (address string, within []string) {
	length := 2
	if steps[0] == "data" {
		length = 3
	}
	length = min(length, len(steps))
	return strings.Join(steps[:length], "."), steps[length:]
}
