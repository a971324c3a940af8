package program

import (
	"encoding/json"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/tidwall/gjson"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/cdktfeks/cdktf-eks/internal/adoption/inventory"
	"github.com/cdktfeks/cdktf-eks/internal/adoption/schema"
	"github.com/cdktfeks/cdktf-eks/internal/adoption/state"
	"github.com/cdktfeks/cdktf-eks/internal/template"
	"github.com/cdktfeks/cdktf-eks/internal/tfeval"
)

// unknown stands for what only a plan could tell. It equals nothing in a state, so a marked line replaces it.
const unknown = "\x00unknown"

// evaluator works out a synthesized stack as the first plan will, when each imported resource has the attributes of the old state.
type evaluator struct {
	objects map[string]*state.Object
	account string
	locals  map[string]gjson.Result
	// each is the key and the value of the instance at hand.
	each cty.Value
}

var functions = tfeval.Functions(nil)

func newEvaluator(b *builder, stack gjson.Result) *evaluator {
	_, account := inventory.Place(b.inv.Cluster.Text("arn"))
	return &evaluator{objects: b.objects, account: account, locals: stack.Get("locals").Map()}
}

// block evaluates a block, and puts each nested one in a list, as a state does.
func (e *evaluator) block(of *schema.Attribute, config gjson.Result) map[string]any {
	values := map[string]any{}
	for name, value := range config.ForEach {
		switch child := of.Child(name.Str); {
		case child == nil || value.Type == gjson.Null:
		case child.IsBlock():
			blocks := []any{}
			for _, nested := range value.Array() {
				blocks = append(blocks, e.block(child, nested))
			}
			values[name.Str] = blocks
		default:
			values[name.Str] = e.value(value)
		}
	}
	return values
}

func (e *evaluator) value(config gjson.Result) any {
	switch {
	case config.IsArray():
		items := []any{}
		for _, item := range config.ForEach {
			items = append(items, e.value(item))
		}
		return items
	case config.IsObject():
		entries := map[string]any{}
		for key, item := range config.ForEach {
			entries[state.Encode(e.value(key)).String()] = e.value(item)
		}
		return entries
	case config.Type == gjson.String && strings.Contains(config.Str, "${"):
		return e.template(config.Str)
	default:
		return config.Value()
	}
}

func (e *evaluator) template(text string) any {
	expression, faults := template.Parse(text)
	if faults.HasErrors() {
		return unknown
	}
	variables := tfeval.NewVariables()
	for _, traversal := range expression.Variables() {
		var names []string
		for _, step := range traversal[1:] {
			attribute, isName := step.(hcl.TraverseAttr)
			if !isName {
				break
			}
			names = append(names, attribute.Name)
		}
		e.define(variables, append([]string{traversal.RootName()}, names...))
	}
	value, faults := expression.Value(&hcl.EvalContext{Variables: variables.Values(), Functions: functions})
	if faults.HasErrors() || !value.IsWhollyKnown() {
		return unknown
	}
	return ctyjson.SimpleJSONValue{Value: value}
}

// define adds the value of a reference, such as aws_iam_role.nodes.arn, if it is known.
func (e *evaluator) define(variables *tfeval.Variables, names []string) {
	const local, attribute, lookup = 2, 3, 4
	switch {
	case names[0] == "each":
		variables.Set(names[:1], e.each)
	case len(names) >= local && names[0] == "local":
		setFromJSON(variables, names[:local], state.Encode(e.value(e.locals[names[1]])))
	case len(names) == lookup && names[1] == "aws_caller_identity" && names[3] == "account_id":
		setFromJSON(variables, names, state.Encode(e.account))
	case len(names) >= attribute && e.objects[names[0]+"."+names[1]] != nil:
		setFromJSON(variables, names[:attribute], e.objects[names[0]+"."+names[1]].Get(names[2]))
	}
}

func setFromJSON(variables *tfeval.Variables, names []string, value gjson.Result) {
	var decoded ctyjson.SimpleJSONValue
	if json.Unmarshal([]byte(value.Raw), &decoded) == nil {
		variables.Set(names, decoded.Value)
	}
}
