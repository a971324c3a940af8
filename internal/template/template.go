// Package template parses Terraform's string templates.
package template

import (
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

type result struct {
	expression  hclsyntax.Expression
	diagnostics hcl.Diagnostics
}

// parsed holds the result for each text so far. Parsing is slow, and constructs of one kind repeat most of their templates.
var parsed sync.Map

// Parse returns a template's expression, which is partial if there are errors. Callers share the result, so none may change it.
func Parse(text string) (hclsyntax.Expression, hcl.Diagnostics) {
	known, _ := parsed.Load(text)
	r, isKnown := known.(result)
	if !isKnown {
		r.expression, r.diagnostics = hclsyntax.ParseTemplate([]byte(text), "template", hcl.InitialPos)
		parsed.Store(text, r)
	}
	return r.expression, r.diagnostics
}
