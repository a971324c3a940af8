// Package token recognises CDKTF tokens in Go strings and escapes the text around
// them. It never calls jsii.
package token

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const marker = "{TfToken["

var (
	scalar = regexp.MustCompile(`\$\{TfToken\[[\w:.-]+\]\}`)
	// A number token is a float near -8.109e+298, which CDKTF also finds in text.
	number  = regexp.MustCompile(`-8\.109\d+e\+298`)
	list    = regexp.MustCompile(`#\{TfToken\[[\w:.-]+\]\}`)
	mapping = regexp.MustCompile(`&\{TfToken\[[\w:.-]+\]\}`)
	// The last alternative is a run that would fuse with the "${" of a token.
	opener            = regexp.MustCompile(`([$%]+)(\{|\z)`)
	specialInArgument = regexp.MustCompile(scalar.String() + "|" + list.String() + `|["\\$%{}\r\n]`)
	carriageReturn    = regexp.MustCompile(`[$%]*\r\n?`)
)

// In reports whether s is, or holds, a token of any kind.
func In(s string) bool {
	if strings.Contains(s, marker) {
		return scalar.MatchString(s) || list.MatchString(s) || mapping.MatchString(s)
	}
	return strings.Contains(s, "e+298") && number.MatchString(s)
}

// InAny reports whether any of the values holds a token.
func InAny(values ...string) bool { return slices.ContainsFunc(values, In) }

// IsList reports whether s is the element that stands for a whole list.
func IsList(s string) bool { return strings.Contains(s, marker) && list.MatchString(s) }

// HasList reports whether the length of values is unknown until Terraform runs.
func HasList(values []string) bool { return slices.ContainsFunc(values, IsList) }

// All returns the string, list and number tokens in s.
func All(s string) []string {
	return slices.Concat(scalar.FindAllString(s, -1), list.FindAllString(s, -1), number.FindAllString(s, -1))
}

// Replace returns s with each token replaced by the given text.
func Replace(s, with string) string {
	if !In(s) {
		return s
	}
	for _, kind := range []*regexp.Regexp{scalar, list, mapping, number} {
		s = kind.ReplaceAllLiteralString(s, with)
	}
	return s
}

// ReplaceFunc returns s with each string or number token replaced by what with returns for it.
func ReplaceFunc(s string, with func(token string) string) string {
	return number.ReplaceAllStringFunc(scalar.ReplaceAllStringFunc(s, with), with)
}

// Split returns the string tokens in s and the text between them, in order.
func Split(s string) []string {
	var parts []string
	start := 0
	for _, at := range scalar.FindAllStringIndex(s, -1) {
		parts, start = append(parts, s[start:at[0]], s[at[0]:at[1]]), at[1]
	}
	return slices.DeleteFunc(append(parts, s[start:]), func(part string) bool { return part == "" })
}

// Escape returns s as a Terraform template that evaluates to s, with its tokens
// left as references. Terraform's own "$${" will not do: CDKTF takes it for an
// open expression and drops the braces of the tokens that follow.
func Escape(s string) string {
	// HCL drops a byte order mark from the start of a template.
	if rest, marked := strings.CutPrefix(s, "\uFEFF"); marked {
		return `${"\uFEFF"}` + Escape(rest)
	}
	if !strings.Contains(s, "{") {
		return s
	}
	var out strings.Builder
	start := 0
	for _, at := range scalar.FindAllStringIndex(s, -1) {
		out.WriteString(escapeLiteral(s[start:at[0]], true))
		out.WriteString(s[at[0]:at[1]])
		start = at[1]
	}
	out.WriteString(escapeLiteral(s[start:], false))
	return out.String()
}

// EscapeArgument is Escape for an argument of a cdktf.Fn function, which CDKTF puts
// between quotes nearly as it is.
func EscapeArgument(s string) string {
	return specialInArgument.ReplaceAllStringFunc(s, func(match string) string {
		if len(match) > 1 {
			return match
		}
		return fmt.Sprintf(`\u%04x`, match[0])
	})
}

func escapeLiteral(text string, beforeToken bool) string {
	text = opener.ReplaceAllStringFunc(text, func(match string) string {
		run, beforeBrace := strings.CutSuffix(match, "{")
		if !beforeBrace && !beforeToken {
			return match
		}
		return `${"` + run + `"}` + match[len(run):]
	})
	// HCL takes all that follows a carriage return without a line feed for plain text.
	return carriageReturn.ReplaceAllStringFunc(text, func(match string) string {
		if strings.HasSuffix(match, "\n") {
			return match
		}
		return `${"` + strings.ReplaceAll(match, "\r", `\r`) + `"}`
	})
}
