package stacktest

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/cdktfeks/cdktf-eks/internal/snapshot"
	"github.com/cdktfeks/cdktf-eks/internal/template"
	"github.com/cdktfeks/cdktf-eks/internal/tfeval"
)

// This file evaluates the conditions of a terraform_data as a plan would. Under ignore_changes its input
// keeps what the earlier deploy wrote, which is how a guard compares the program with the past.

func (s *stackChange) guardEffects(address string) []Effect {
	var effects []Effect
	passed := conditionsOf(s.old[address])
	conditions := conditionsOf(s.now[address])
	for _, condition := range snapshot.Keys(conditions) {
		if _, isOld := passed[condition]; !s.mayFail(address, condition, isOld) {
			continue
		}
		switch holds, message := s.evaluateCondition(address, condition), s.fillIn(address, conditions[condition]); {
		case holds.RawEquals(cty.False) && s.changeOf(address).replaced == same:
			effects = append(effects, Effect{Kind: Refused, Reason: message})
		case !holds.RawEquals(cty.True):
			effects = append(effects, Effect{Kind: Unknown, Reason: "the plan may be refused with: " + message})
		}
	}
	return effects
}

// conditionsOf returns the message of each condition.
func conditionsOf(guard *instance) map[string]string {
	conditions := map[string]string{}
	for _, stage := range []string{"precondition", "postcondition"} {
		for _, block := range snapshot.Items(snapshot.Dig(guard.Body, "lifecycle", stage)) {
			condition, _ := snapshot.Dig(block, "condition").(string)
			conditions[condition], _ = snapshot.Dig(block, "error_message").(string)
		}
	}
	return conditions
}

// mayFail reports whether a condition reads something that changes, or is new and reads the past.
func (s *stackChange) mayFail(address, condition string, isOld bool) bool {
	return slices.ContainsFunc(snapshot.References(condition), func(steps []string) bool {
		if steps[0] != "self" {
			return s.changeOfReference(steps) != same
		}
		path := pathOf(steps[1:])
		return s.changeOf(address).at(path) != same || !isOld && slices.ContainsFunc(snapshot.Keys(s.old[address].attributes), func(stored string) bool {
			return within(stored, path) && s.now[address].ignores(stored)
		})
	})
}

const thisPlan, earlierPlan = "the time of this plan", "the time of an earlier plan"

var conditionFunctions = map[string]function.Function{
	"contains":   stdlib.ContainsFunc,
	"join":       stdlib.JoinFunc,
	"jsonencode": stdlib.JSONEncodeFunc,
	"length":     stdlib.LengthFunc,
	"split":      stdlib.SplitFunc,
	"plantimestamp": function.New(&function.Spec{
		Type: function.StaticReturnType(cty.String),
		Impl: func([]cty.Value, cty.Type) (cty.Value, error) { return cty.StringVal(thisPlan), nil },
	}),
	"alltrue": function.New(&function.Spec{
		Params: []function.Parameter{{Type: cty.List(cty.Bool)}},
		Type:   function.StaticReturnType(cty.Bool),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			all := cty.True
			for _, item := range args[0].AsValueSlice() {
				all = all.And(item)
			}
			return all, nil
		},
	}),
}

// fillIn evaluates the expressions in a guard's message. One that only Terraform can evaluate becomes an ellipsis.
func (s *stackChange) fillIn(address, message string) string {
	expression, _ := template.Parse(message)
	whole, hasParts := expression.(*hclsyntax.TemplateExpr)
	if !hasParts {
		return message
	}
	var filled strings.Builder
	for _, part := range whole.Parts {
		value, diagnostics := part.Value(s.contextOf(address, message))
		if diagnostics.HasErrors() || !value.IsKnown() || value.IsNull() || value.Type() != cty.String {
			value = cty.StringVal("…")
		}
		filled.WriteString(value.AsString())
	}
	return filled.String()
}

// evaluateCondition returns an unknown value if the condition needs more than the inputs of guards.
func (s *stackChange) evaluateCondition(address, condition string) cty.Value {
	expression, diagnostics := template.Parse(condition)
	holds, more := expression.Value(s.contextOf(address, condition))
	if diagnostics.HasErrors() || more.HasErrors() {
		return cty.DynamicVal
	}
	return holds
}

// contextOf returns the values of the references in a guard's text.
func (s *stackChange) contextOf(address, text string) *hcl.EvalContext {
	variables := tfeval.NewVariables()
	for _, steps := range snapshot.References(text) {
		guard, inside := snapshot.Split(steps)
		if steps[0] == "self" {
			guard, inside = address, steps[1:]
		}
		path := pathOf(inside)
		variables.Set(steps, s.plannedInput(guard, path))
		if now := s.now[guard]; now != nil && path == "input" { // The guard picks its keys as it runs, as in self.input[key].
			for key := range snapshot.Members(now.Body["input"]) {
				variables.Set(append(slices.Clip(steps), key), s.plannedInput(guard, path+"."+key))
			}
		}
	}
	return &hcl.EvalContext{Variables: variables.Values(), Functions: conditionFunctions}
}

// plannedInput returns what the plan has at a path in a guard, as far as the snapshots tell.
func (s *stackChange) plannedInput(address, path string) cty.Value {
	old, now := s.old[address], s.now[address]
	switch {
	case now == nil || !now.isRecord():
		return cty.DynamicVal
	case old == nil || !now.ignores(path) || old.attributes[path] == nil || s.changeOf(address).replaced == differs:
		return literalIn(s.now, now.attributes[path], thisPlan)
	case s.changeOf(address).replaced == mayDiffer:
		return cty.DynamicVal
	}
	return literalIn(s.old, old.attributes[path], earlierPlan)
}

var plainReference = regexp.MustCompile(`^\$\{([\w-]+\.[\w-]+)\.(\w+)\}$`)

// literalIn returns a text that is a literal, or a reference to an attribute that is set to one.
func literalIn(program map[string]*instance, value any, planTime string) cty.Value {
	text, isText := value.(string)
	if match := plainReference.FindStringSubmatch(text); match != nil && program[match[1]] != nil && !program[match[1]].ignores(match[2]) {
		text, isText = program[match[1]].attributes[match[2]].(string)
	}
	switch {
	case text == "${plantimestamp()}":
		return cty.StringVal(planTime)
	case !isText || strings.Contains(text, "${"):
		return cty.DynamicVal
	}
	return cty.StringVal(text)
}
