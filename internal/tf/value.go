package tf

import (
	"encoding/base64"
	"maps"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// String escapes text for a resource's config. Empty text gives nil: unset.
func String[T ~string](text T) *string {
	if text == "" {
		return nil
	}
	return Text(string(text))
}

// Text is String for a value that may be empty and still has to be written.
func Text(text string) *string { return new(token.Escape(text)) }

// Argument escapes text for an argument of a cdktf.Fn function. There CDKTF would write the reference
// of a number token as plain words, so each becomes a string token.
func Argument(text string) string {
	return token.EscapeArgument(token.ReplaceFunc(text, func(found string) string {
		if number, err := strconv.ParseFloat(found, 64); err == nil {
			return *cdktf.Token_AsString(number, nil)
		}
		return found
	}))
}

// NestedArgument is Argument for a function whose result goes to another. There CDKTF
// prints a warning for text around a token, so the parts are joined instead.
func NestedArgument(text string) *string {
	parts := token.Split(Argument(text))
	if len(parts) == 1 {
		return &parts[0]
	}
	return cdktf.Fn_Join(new(""), jsii.Strings(parts...))
}

// Number gives nil for zero. Where zero has to be written, use jsii.Number.
func Number(n int) *float64 {
	if n == 0 {
		return nil
	}
	return jsii.Number(n)
}

// True gives nil for false, for the bindings' boolean fields.
func True(set bool) any {
	if !set {
		return nil
	}
	return true
}

// Duration formats a timeout. Zero gives nil: the provider's default.
func Duration(d time.Duration) *string {
	if d == 0 {
		return nil
	}
	return new(d.String())
}

// Strings escapes a list, which may mix token lists with single values. An empty
// list gives nil.
func Strings[T ~string](values []T) *[]*string {
	if len(values) == 0 {
		return nil
	}
	plain := Plain(values)
	if len(plain) > 1 && token.HasList(plain) {
		return cdktf.Token_AsList(flatten(plain), nil)
	}
	list := make([]*string, len(plain))
	for i, value := range plain {
		list[i] = Text(value)
	}
	return &list
}

// flatten is one Terraform expression for a list that holds token lists.
func flatten(values []string) any {
	parts := make([]any, len(values))
	for i, value := range values {
		parts[i] = []string{Argument(value)}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return cdktf.Fn_Flatten(parts)
}

// Plain converts a list of a named string type.
func Plain[T ~string](values []T) []string {
	plain := make([]string, len(values))
	for i, value := range values {
		plain[i] = string(value)
	}
	return plain
}

// List converts one of CDKTF's lists, which may be a token list, to a plain one.
func List(list *[]*string) []string {
	if list == nil {
		return nil
	}
	plain := make([]string, len(*list))
	for i, value := range *list {
		if value != nil {
			plain[i] = *value
		}
	}
	return plain
}

// Merge returns a new map in which later maps win.
func Merge(layers ...map[string]string) map[string]string {
	merged := map[string]string{}
	for _, layer := range layers {
		maps.Copy(merged, layer)
	}
	return merged
}

// Map escapes keys and values. An empty map gives nil.
func Map(entries map[string]string) *map[string]*string {
	if len(entries) == 0 {
		return nil
	}
	escaped := make(map[string]*string, len(entries))
	for key, value := range entries {
		escaped[escapeKey(key)] = Text(value)
	}
	return &escaped
}

// specialKey matches the keys that JavaScript or jsii takes for something other than an entry of a map.
var specialKey = regexp.MustCompile(`^(__\w+__|\$jsii\.\w+|constructor|hasOwnProperty|toJSON|toString|valueOf)$`)

// escapeKey is [token.Escape] for the key of a map.
func escapeKey(key string) string {
	if specialKey.MatchString(key) {
		return `${"` + key + `"}`
	}
	return token.Escape(key)
}

// Base64 encodes text: in Go if it can, or else in Terraform, through a local with
// the given id. Empty text gives nil.
func Base64(scope constructs.Construct, id, text string) *string {
	if !token.In(text) {
		return String(base64.StdEncoding.EncodeToString([]byte(text)))
	}
	return cdktf.Fn_Base64encode(cdktf.NewTerraformLocal(scope, &id, Text(text)).AsString())
}

// TrimScheme removes "https://" from a URL that may be a token.
func TrimScheme(url string) string {
	if !token.In(url) {
		return strings.TrimPrefix(url, "https://")
	}
	return *cdktf.Fn_Trimprefix(&url, new("https://"))
}

// LastSegment returns what follows the last slash of an ARN that may hold tokens.
func LastSegment(arn string) string {
	if last := arn[strings.LastIndex(arn, "/")+1:]; !token.In(last) {
		return last
	}
	return *cdktf.Fn_Basename(&arn)
}
