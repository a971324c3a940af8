package token_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// These are the forms in which CDKTF puts a token into a Go string.
const (
	text    = "${TfToken[TOKEN.1]}"
	list    = "#{TfToken[TOKEN.2]}"
	mapping = "&{TfToken[TOKEN.3]}"
	number  = "-8.109562212591468e+298"
)

func TestEachKindOfTokenIsRecognised(t *testing.T) {
	for _, one := range []string{text, list, mapping, number} {
		assert.True(t, token.In("a"+one+"b"), one)
		assert.True(t, token.Whole(one), one)
		assert.False(t, token.Whole(one+one), one)
		assert.Equal(t, "a?b", token.Replace("a"+one+"b", "?"))
		assert.Equal(t, one == list, token.HasList([]string{"a", one}))
	}
	for _, literal := range []string{"", "${var.x}", "{TfToken[TOKEN.1]}", "${TfToken[}", "8.109e+298", "e+298"} {
		assert.False(t, token.In(literal), literal)
	}
	assert.Equal(t, []string{text, list, number}, token.All(number+list+"/"+text))
}

func TestEscapedTextEvaluatesToItself(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"$", "%", "{", "}", "${", "%{", "$${", "~}", `"`, `\`, "\r", "\n", "\uFEFF", "a", " ", text})
	context := &hcl.EvalContext{Variables: map[string]cty.Value{"reference": cty.StringVal("VALUE")}}
	rapid.Check(t, func(t *rapid.T) {
		given := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		written := strings.ReplaceAll(token.Escape(given), text, "${reference}")
		template, diagnostics := hclsyntax.ParseTemplate([]byte(written), "", hcl.InitialPos)
		require.Empty(t, diagnostics, written)
		value, diagnostics := template.Value(context)
		require.Empty(t, diagnostics, written)
		assert.Equal(t, norm.NFC.String(strings.ReplaceAll(given, text, "VALUE")), value.AsString())
	})
}

func TestAFunctionsArgumentKeepsItsTokensAndLosesItsSyntax(t *testing.T) {
	assert.Equal(t, `\u0022\u0024\u007bx\u007d\u005c`+text, token.EscapeArgument(`"${x}\`+text))
}

func TestAMaskCarriesTokensThroughAParser(t *testing.T) {
	mask, given := &token.Mask{}, "a: "+text+", b: "+number+", c: "+text
	hidden := mask.Hide(given)
	assert.False(t, token.In(hidden))
	assert.Regexp(t, `^a: \d+, b: \d+, c: \d+$`, hidden)
	assert.True(t, mask.Hides(hidden))
	assert.False(t, mask.Hides("a: 12345"))
	assert.Equal(t, given, mask.Show(hidden))
}
