package synth_test

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
)

// unusualValues has each form of token in each kind of place, and plain values that look like tokens.
func unusualValues(source cdktf.TerraformResource) []any {
	name := new("attribute")
	text, number := *source.GetStringAttribute(name), *source.GetNumberAttribute(name)
	list, numbers, mapping := source.GetListAttribute(name), source.GetNumberListAttribute(name), source.GetStringMapAttribute(name)
	var deep any = text
	for range 210 {
		deep = []any{deep}
	}
	return []any{
		text, number, list, numbers, mapping, source.GetBooleanAttribute(name), source.GetNumberMapAttribute(name), cdktf.Token_NullValue(),
		"a" + text + "${upper(" + text + ")}", fmt.Sprint("n=", number), map[string]any{text: 1}, []any{text, number, nil},
		"", "1e5", "1e+5", "-8e+298", "TfToken[", "${var.x}", 0, -1e9, 1e300, true, []any{}, map[string]any{"resolve": "a", "_children": 1},
		// CDKTF refuses these.
		"a" + *(*list)[0], []any{(*list)[0], "a"}, []any{(*numbers)[0], 1}, cdktf.Token_STRING_MAP_TOKEN_VALUE(), cdktf.Token_ANY_MAP_TOKEN_VALUE(),
		cdktf.Token_NUMBER_MAP_TOKEN_VALUE(), "${TfToken[TOKEN.99999999]}", map[string]any{"_children": 1, "_metadata": 1}, deep,
	}
}

var varying = regexp.MustCompile(`TOKEN\.\d+|-1\.888[\de+.]+`)

// resolveUnusualValues returns the JSON or the error for each of them.
func resolveUnusualValues(stack cdktf.TerraformStack) []string {
	source := cdktf.NewTerraformResource(stack, new("source"), &cdktf.TerraformResourceConfig{TerraformResourceType: new("terraform_data")})
	var results []string
	for _, value := range unusualValues(source) {
		func() {
			defer func() {
				if cause := recover(); cause != nil {
					message, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
					results = append(results, varying.ReplaceAllString(message, ""))
				}
			}()
			source.AddOverride(new("input"), []any{map[string]any{"inner": value}})
			results = append(results, *cdktf.Testing_Synth(stack, nil))
		}()
	}
	return results
}
