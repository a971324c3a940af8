package tf

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/token"
)

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// EncodeTokens takes JSON text that holds tokens, and has Terraform encode their values, so that none can change the
// document. A token outside quotes stands for the JSON that it holds, such as a number, or else for text.
func EncodeTokens(text string) string {
	if !token.In(text) {
		return text
	}
	bare := func(between string) string {
		return token.ReplaceFunc(between, func(found string) string {
			return Raw(fmt.Sprintf("${try(jsonencode(jsondecode(%s)), jsonencode(%[1]s))}", quotedTemplate(found)))
		})
	}
	var out strings.Builder
	start := 0
	for _, at := range jsonString.FindAllStringIndex(text, -1) {
		quoted := text[at[0]:at[1]]
		if token.In(quoted) {
			value, _ := generic(quoted).(string)
			quoted = Raw("${jsonencode(" + quotedTemplate(value) + ")}")
		}
		out.WriteString(bare(text[start:at[0]]) + quoted)
		start = at[1]
	}
	return out.String() + bare(text[start:])
}

// quotedTemplate writes text with tokens as a string inside a Terraform expression. Its ${""} makes the value text even
// if a token is a number. It also makes CDKTF keep the braces of the tokens, which it drops between a "${" and the next "}".
func quotedTemplate(text string) string {
	return `"${""}` + combiningMark.ReplaceAllStringFunc(Argument(text), func(mark string) string {
		return fmt.Sprintf(`\U%08x`, []rune(mark)[0])
	}) + `"`
}
