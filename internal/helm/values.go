package helm

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/manifest"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
	"github.com/cdktfeks/cdktf-eks/internal/yamldoc"
)

// Object is a JSON object: a chart's values, or a part of them.
type Object = yamldoc.Object

// Values are a user's values for a chart.
type Values struct {
	// Parsed is nil if there are none, or if they are opaque.
	Parsed Object
	// Opaque is set if one token stands for all of them.
	Opaque string
}

// ReadValues checks YAML for a chart.
func ReadValues(f check.Field, source string) Values {
	if whole := strings.TrimSpace(source); token.Whole(whole) {
		return Values{Opaque: whole}
	}
	parsed, err := yamldoc.Mapping(QuotedAsText(source))
	if err == nil {
		err = manifest.CheckNumbers(parsed)
	}
	if err != nil {
		f.Fail("%v", err)
	}
	return Values{Parsed: parsed}
}

// Sets reports whether the values may set a dotted path.
func (v Values) Sets(path string) bool {
	_, set := yamldoc.Lookup(v.Parsed, path)
	return set || v.Opaque != ""
}

// Fixed is a value that follows from the cluster or from a prop.
type Fixed struct {
	// Value is empty if the user cannot repeat it.
	Path, Value string
	// From completes "which comes from".
	From string
}

// RefuseOthers refuses values that differ from those that are fixed.
func (v Values) RefuseOthers(f check.Field, fixed ...Fixed) {
	for _, ours := range fixed {
		given, set := yamldoc.Lookup(v.Parsed, ours.Path)
		if text, _ := given.(string); set && (text == "" || f.SameKey(text) != f.SameKey(ours.Value)) {
			f.Fail("sets %s, which comes from %s: remove it", ours.Path, ours.From)
		}
	}
}

// RefuseDottedKeys catches values that are written as for --set, for a chart that has no key with a dot.
func RefuseDottedKeys(f check.Field, values Object) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if strings.Contains(key, ".") {
			f.Fail("has the key %s, which Helm would not split as it does for --set: nest the keys", check.Quote(key))
		}
	}
}

// ServiceAccount returns the values by which most charts describe their service account.
func ServiceAccount(name string, annotations map[string]string) Object {
	return Object{"name": name, "annotations": Map(annotations)}
}

// Keep returns the annotations of an object that stays when its release goes.
func Keep() Object { return Object{"helm.sh/resource-policy": "keep"} }

// Over returns the documents of a release: the library's values, and then the user's, which win.
func (v Values) Over(ours Object) []string {
	var documents []string
	for _, values := range []Object{ours, v.Parsed} {
		if len(values) > 0 {
			documents = append(documents, Encode(values))
		}
	}
	if v.Opaque != "" {
		documents = append(documents, v.Opaque)
	}
	return documents
}

// At returns values that hold one value, at a dotted path.
func At(path string, value any) Object {
	key, rest, deeper := strings.Cut(path, ".")
	if deeper {
		value = At(rest, value)
	}
	return Object{key: value}
}

// QuotedAsText keeps the meaning of quotes around a token in YAML. A token that is a whole value
// has its own type, so without this a port in quotes would arrive as a number.
func QuotedAsText(source string) string {
	var pairs []string
	token.ReplaceFunc(source, func(found string) string {
		for _, quote := range []string{`"`, `'`} {
			if quoted := quote + found + quote; strings.Contains(source, quoted) {
				pairs = append(pairs, quoted, quote+*cdktf.Fn_Tostring(tf.Argument(found))+quote)
			}
		}
		return found
	})
	return strings.NewReplacer(pairs...).Replace(source)
}

// Encode returns JSON text in which Terraform encodes each string that holds a token, so that the
// token's value stays text. It does not hand the structure to CDKTF, which would drop its nulls
// and empty objects, and both mean something to Helm and to Kubernetes.
func Encode(value any) string {
	var out strings.Builder
	encode(&out, value)
	return out.String()
}

func encode(out *strings.Builder, value any) {
	switch value := value.(type) {
	case Object:
		out.WriteString("{")
		for i, key := range slices.Sorted(maps.Keys(value)) {
			out.WriteString(strings.Repeat(",", min(i, 1)) + tf.Marshal(key) + ":")
			encode(out, value[key])
		}
		out.WriteString("}")
	case []any:
		out.WriteString("[")
		for i, item := range value {
			out.WriteString(strings.Repeat(",", min(i, 1)))
			encode(out, item)
		}
		out.WriteString("]")
	case string:
		if token.In(value) {
			out.WriteString(*cdktf.Fn_Jsonencode(tf.Argument(value)))
		} else {
			out.WriteString(tf.Marshal(value))
		}
	default:
		out.WriteString(tf.Marshal(value))
	}
}

// List converts a list for values. Encode finds tokens only in the types that JSON decodes to.
func List[T any](items ...T) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = item
	}
	return list
}

// Map is List for a map.
func Map(entries map[string]string) Object {
	object := Object{}
	for key, value := range entries {
		object[key] = value
	}
	return object
}
