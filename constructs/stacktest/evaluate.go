package stacktest

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/tidwall/gjson"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/cdktfeks/cdktf-eks/internal/snapshot"
	"github.com/cdktfeks/cdktf-eks/internal/template"
	"github.com/cdktfeks/cdktf-eks/internal/tfeval"
)

var functions = tfeval.Functions(map[string]function.Function{
	"concat": stdlib.ConcatFunc, "element": stdlib.ElementFunc, "formatlist": stdlib.FormatListFunc, "join": stdlib.JoinFunc,
	"split": stdlib.SplitFunc, "tostring": stdlib.MakeToFunc(cty.String),
	"lookup": stdlib.LookupFunc, "sort": stdlib.SortFunc, "substr": stdlib.SubstrFunc,
	"jsondecode": stdlib.JSONDecodeFunc, "trimspace": stdlib.TrimSpaceFunc, "try": tryfunc.TryFunc,
	"sha256":       tfeval.TextFunction(func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }),
	"nonsensitive": tfeval.TextFunction(func(text string) string { return text }),
})

// evaluator reads a stack's JSON with HCL's own parser, so tests see what Terraform would send.
type evaluator struct {
	locals, variables map[string]gjson.Result
	// evaluated holds the JSON of each local that was used so far.
	evaluated map[string]string
	// edges lists the blocks that each block or local refers to, directly or through locals.
	edges map[string][]string
	// err holds what Terraform would refuse.
	err error
}

func newEvaluator(stack gjson.Result) *evaluator {
	return &evaluator{
		locals: stack.Get("locals").Map(), variables: stack.Get("variable").Map(),
		evaluated: map[string]string{}, edges: map[string][]string{},
	}
}

func (e *evaluator) fail(owner, format string, args ...any) {
	e.err = errors.Join(e.err, fmt.Errorf("%s %s", owner, fmt.Sprintf(format, args...)))
}

func (e *evaluator) block(address string, raw gjson.Result) gjson.Result {
	for _, entry := range raw.Get("depends_on").Array() {
		e.edges[address] = append(e.edges[address], strings.Trim(entry.String(), "${}"))
	}
	return gjson.Parse(e.value(address, raw))
}

// value returns the evaluated JSON of raw, and records its references as the owner's edges.
func (e *evaluator) value(owner string, raw gjson.Result) string {
	var items []string
	switch {
	case raw.IsArray():
		for _, item := range raw.Array() {
			items = append(items, e.value(owner, item))
		}
		return "[" + strings.Join(items, ",") + "]"
	case raw.IsObject():
		for key, item := range raw.ForEach {
			if key.String() != "//" || !item.IsObject() {
				items = append(items, e.template(owner, key.String())+":"+e.value(owner, item))
			}
		}
		return "{" + strings.Join(items, ",") + "}"
	case raw.Type == gjson.String:
		return e.template(owner, raw.String())
	default:
		return raw.Raw
	}
}

// template evaluates one string. What needs more than a placeholder to evaluate
// becomes a placeholder itself, in which quotes turn into apostrophes.
func (e *evaluator) template(owner, text string) string {
	if strings.Contains(text, "TfToken[TOKEN.") {
		e.fail(owner, "holds an unresolved token: %q", text)
	}
	expression, diagnostics := template.Parse(text)
	if diagnostics.HasErrors() {
		e.fail(owner, "holds %q, which Terraform cannot parse: %v", text, diagnostics)
		return `""`
	}
	variables := tfeval.NewVariables()
	for _, traversal := range expression.Variables() {
		variables.Set(e.resolve(owner, snapshot.Steps(traversal), string(traversal.SourceRange().SliceBytes([]byte(text)))))
	}
	context := &hcl.EvalContext{Variables: variables.Values(), Functions: functions}
	evaluate := func(part hclsyntax.Expression) cty.Value {
		value, diagnostics := part.Value(context)
		if diagnostics.HasErrors() {
			return cty.StringVal("<" + strings.ReplaceAll(string(part.Range().SliceBytes([]byte(text))), `"`, "'") + ">")
		}
		return value
	}
	if whole, ok := expression.(*hclsyntax.TemplateExpr); ok {
		evaluated := &hclsyntax.TemplateExpr{SrcRange: whole.SrcRange}
		for _, part := range whole.Parts {
			evaluated.Parts = append(evaluated.Parts, &hclsyntax.LiteralValueExpr{Val: evaluate(part), SrcRange: part.Range()})
		}
		expression = evaluated
	} else if wrap, ok := expression.(*hclsyntax.TemplateWrapExpr); ok {
		expression = wrap.Wrapped
	}
	encoded, err := json.Marshal(ctyjson.SimpleJSONValue{Value: evaluate(expression)})
	if err != nil {
		e.fail(owner, "holds %q: %v", text, err)
	}
	return string(encoded)
}

// resolve returns the value of a reference, with as many of its steps as lead to that value.
func (e *evaluator) resolve(owner string, steps []string, source string) ([]string, cty.Value) {
	address, _ := snapshot.Split(steps)
	root, name, _ := strings.Cut(address, ".")
	known := ""
	switch {
	case root == "var" && !e.variables[name].Exists(), root == "local" && !e.locals[name].Exists():
		e.fail(owner, "refers to %s, which does not exist", source)
	case root == "var":
		known = e.variables[name].Get("default").Raw
	case root == "local":
		if _, started := e.evaluated[name]; !started {
			e.evaluated[name] = "" // This ends a cycle.
			e.evaluated[name] = e.value(address, e.locals[name])
		}
		known, e.edges[owner] = e.evaluated[name], append(e.edges[owner], e.edges[address]...)
	case root == "data" || root == "module" || strings.Contains(root, "_"): // The others are such as each, self and path.
		e.edges[owner] = append(e.edges[owner], address)
	}
	var decoded ctyjson.SimpleJSONValue
	if json.Unmarshal([]byte(known), &decoded) != nil {
		return steps, cty.StringVal("<" + source + ">")
	}
	return steps[:2], decoded.Value
}
