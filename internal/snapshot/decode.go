package snapshot

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// jsonAttributes hold JSON text whose layout means nothing to the provider.
var jsonAttributes = []string{"policy", "assume_role_policy", "configuration_values", "event_pattern"}

// hiddenFromPlans ends the values of a release that holds a Secret. It adds nothing to their text.
const hiddenFromPlans = `${sensitive("")}`

// locals are those of one stack. One that only feeds an encoder is shown in the attribute that uses it.
type locals struct {
	values  Object
	inlined map[string]bool
}

func newLocals(values Object) locals { return locals{values, map[string]bool{}} }

var encodedLocal = regexp.MustCompile(`^\$\{(?:base64encode|jsonencode)\(local\.([\w-]+)\)\}$`)

// decode replaces the encoded attributes of a block by what they encode.
func (l locals) decode(kind string, body Object) Object {
	if text, isText := body["user_data"].(string); isText && kind == "aws_launch_template" {
		if plain, isBase64 := decodeBase64(text); isBase64 {
			text = plain
		} else if plain, isText := l.inline(text).(string); isText {
			text = plain
		}
		body["user_data"] = decodeParts(text)
	}
	for _, name := range jsonAttributes {
		if text, isText := body[name].(string); isText && strings.HasPrefix(kind, "aws_") {
			body[name] = l.inline(decodeTemplatedJSON(text))
		}
	}
	if values, isList := body["values"].([]any); isList && kind == "helm_release" {
		for i, value := range values {
			if text, isText := value.(string); isText {
				values[i] = l.inline(decodeTemplatedJSON(strings.TrimSuffix(text, hiddenFromPlans)))
			}
		}
	}
	return body
}

func (l locals) inline(value any) any {
	text, _ := value.(string)
	match := encodedLocal.FindStringSubmatch(text)
	if match == nil || l.values[match[1]] == nil {
		return value
	}
	l.inlined[match[1]] = true
	return l.values[match[1]]
}

// dropInlined removes the locals to which nothing in the stack refers any longer.
func (l locals) dropInlined(app App, stack string) {
	for path, entry := range app {
		if path == stack || strings.HasPrefix(path, stack+"/") {
			for _, steps := range References(entry) {
				if len(steps) > 1 && steps[0] == "local" {
					delete(l.inlined, steps[1])
				}
			}
		}
	}
	for name := range l.inlined {
		delete(l.values, name)
	}
	if len(l.values) == 0 {
		delete(app[stack], "locals")
	}
}

var asTemplate = strings.NewReplacer("${", "$${", "%{", "%%{")

// decodeBase64 returns a template for the text, unless what is encoded is binary.
func decodeBase64(encoded string) (string, bool) {
	text, err := base64.StdEncoding.DecodeString(encoded)
	return asTemplate.Replace(string(text)), err == nil && utf8.Valid(text)
}

var encodedPart = regexp.MustCompile(`(?im)(^Content-Transfer-Encoding: base64\r?\n(?:[^\r\n]+\r?\n)*\r?\n)((?:[a-z0-9+/=]+\r?\n)+)`)

// decodeParts decodes the parts of a MIME document that are base64 themselves.
func decodeParts(document string) string {
	return encodedPart.ReplaceAllStringFunc(document, func(part string) string {
		match := encodedPart.FindStringSubmatch(part)
		if plain, isText := decodeBase64(match[2]); isText {
			return match[1] + plain + "\r\n"
		}
		return part
	})
}

// A stand-in is a number between two characters that Unicode keeps for a program's own use.
const standInFormat = "\ufdd0%d\ufdd1"

var standIn = regexp.MustCompile("\ufdd0\\d+\ufdd1")

// decodeTemplatedJSON parses JSON that has Terraform expressions in it. It returns any other text as it is.
func decodeTemplatedJSON(text string) any {
	var masked strings.Builder
	var expressions []string
	depth, start, inString := 0, 0, false
	tokens, _ := hclsyntax.LexTemplate([]byte(text), "", hcl.InitialPos)
	for _, token := range tokens {
		switch {
		case token.Type == hclsyntax.TokenTemplateInterp || token.Type == hclsyntax.TokenTemplateControl:
			if depth++; depth == 1 {
				start = token.Range.Start.Byte
			}
		case token.Type == hclsyntax.TokenTemplateSeqEnd:
			if depth--; depth == 0 {
				mask := fmt.Sprintf(standInFormat, len(expressions))
				if !inString {
					mask = `"` + mask + `"`
				}
				masked.WriteString(mask)
				expressions = append(expressions, text[start:token.Range.End.Byte])
			}
		case depth == 0:
			masked.Write(token.Bytes)
			inString = inString != (strings.Count(withoutEscapes.Replace(string(token.Bytes)), `"`)%2 == 1)
		}
	}
	decoded, _ := decodeJSON([]byte(masked.String()))
	if Members(decoded) == nil || standIn.MatchString(text) {
		return text
	}
	return MapText(decoded, func(text string) string {
		return standIn.ReplaceAllStringFunc(text, func(mask string) string {
			index, _ := strconv.Atoi(strings.Trim(mask, "\ufdd0\ufdd1"))
			return expressions[index]
		})
	})
}

var withoutEscapes = strings.NewReplacer(`\\`, "", `\"`, "")

var (
	// The library has a longer way to write these escapes, which CDKTF needs.
	shortEscapes = strings.NewReplacer(`${"$"}{`, "$${", `${"%"}{`, "%%{")
	endingSpace  = regexp.MustCompile(`(?m) $`)
)

// showHidden marks the characters for which YAML would put a text of many lines on one. A carriage return
// becomes ␍ and a space that ends a line ␠. The rarer ones become a Terraform expression.
func showHidden(text string) string {
	text = shortEscapes.Replace(text)
	if text == "<<" { // As a key, YAML would read this as a merge.
		return `${"<<"}`
	}
	if !strings.Contains(text, "\n") {
		return text
	}
	var shown strings.Builder
	if strings.ContainsAny(text[:1], " \t\n") {
		shown.WriteString(`${""}`) // The YAML encoder writes such a start in a way that it cannot read back.
	}
	for _, r := range text {
		switch {
		case r == '\r':
			shown.WriteRune('␍')
		case r == '\n' || r == '\t' || unicode.IsGraphic(r) && r <= 0xFFFF && r != '␍' && r != '␠':
			shown.WriteRune(r)
		default:
			fmt.Fprintf(&shown, `${"\U%08X"}`, r)
		}
	}
	return endingSpace.ReplaceAllString(shown.String(), "␠")
}
