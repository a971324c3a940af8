package tf

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// JSON encodes a value as compact JSON text, not yet escaped. Terraform encodes
// each string that holds a token, and each list that holds a token list.
func JSON(value any) string {
	text := Marshal(value)
	if !token.IsList(text) {
		return EncodeTokens(text)
	}
	return encodeWithLists(generic(text))
}

func encodeWithLists(value any) string {
	var items []string
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			items = append(items, EncodeTokens(Marshal(key))+":"+encodeWithLists(value[key]))
		}
		return "{" + strings.Join(items, ",") + "}"
	case []any:
		if texts := textsOf(value); token.HasList(texts) {
			return *cdktf.Fn_Jsonencode(flatten(texts))
		}
		for _, item := range value {
			items = append(items, encodeWithLists(item))
		}
		return "[" + strings.Join(items, ",") + "]"
	default:
		return EncodeTokens(Marshal(value))
	}
}

// Override sets an attribute that the bindings lack. The value is anything that
// encodes as JSON; its strings and keys are escaped. The path is split at dots.
func Override(element cdktf.TerraformElement, path string, value any) {
	element.AddOverride(&path, escapeAll(generic(Marshal(value))))
}

// Replacement prepares an Override whose value takes the place of the attribute's. CDKTF
// would merge a plain map into the attribute's own, and append a plain list. Nil unsets it.
func Replacement(element cdktf.TerraformElement, path string, value any) (apply func()) {
	var whole cdktf.IResolvable
	if escaped := escapeAll(generic(Marshal(value))); escaped != nil {
		whole = cdktf.Token_AsAny(escaped)
	} else {
		whole = cdktf.Token_NullValue()
	}
	return func() { element.AddOverride(&path, whole) }
}

func escapeAll(value any) any {
	switch value := value.(type) {
	case string:
		return token.Escape(value)
	case map[string]any:
		escaped := make(map[string]any, len(value))
		for key, item := range value {
			escaped[escapeKey(key)] = escapeAll(item)
		}
		return escaped
	case []any:
		if texts := textsOf(value); token.HasList(texts) {
			return Strings(texts)
		}
		for i, item := range value {
			value[i] = escapeAll(item)
		}
	}
	return value
}

func textsOf(items []any) []string {
	var texts []string
	for _, item := range items {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// Marshal is plain compact JSON, with token lists left as they are. It panics on a
// type that JSON cannot hold, which only our own code can pass.
func Marshal(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return combiningMark.ReplaceAllStringFunc(strings.TrimSuffix(out.String(), "\n"), func(mark string) string {
		var escaped strings.Builder
		for _, unit := range utf16.Encode([]rune(mark)) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
		return escaped.String()
	})
}

// Terraform normalises text, and would join such a mark to the letter of an escape
// before it: "\n" and an accent would become an invalid "\ń".
var combiningMark = regexp.MustCompile(`\p{M}`)

func generic(marshalled string) any {
	var value any
	if err := json.Unmarshal([]byte(marshalled), &value); err != nil {
		panic(err)
	}
	return value
}
