package tf

import (
	"maps"
	"slices"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/resolve"
)

// LateStepID is the id of the child through which a stack acts at synth.
const LateStepID = ReservedPrefix + "-synth"

// AtSynth registers what can be done only once the whole app is known: setting an attribute
// that follows from other constructs, or finding a fault. This is the only way in which the
// library acts late. The function runs more than once, so it must be safe to repeat. It
// creates nothing.
func (s *Stack) AtSynth(apply func(*Findings)) { s.addApplier(applier{apply, true}) }

// AfterAspects is AtSynth for what the user's Aspects need not see, such as a check. That can save a run of the function.
func (s *Stack) AfterAspects(apply func(*Findings)) { s.addApplier(applier{apply, false}) }

type applier struct {
	apply      func(*Findings)
	forAspects bool
}

func (s *Stack) addApplier(a applier) {
	s.MarkBuilt()
	s.late.appliers = append(s.late.appliers, a)
}

// Findings collects the faults and warnings of a synth.
type Findings struct{ list []resolve.Finding }

// Fail records a fault of the construct at the path. The message ends in the fix.
func (f *Findings) Fail(path, message string) {
	f.list = append(f.list, resolve.Finding{Path: path, Message: message})
}

// Warn records a warning for the construct at the path.
func (f *Findings) Warn(path, message string) {
	f.list = append(f.list, resolve.Finding{Path: path, Message: message, Warning: true})
}

// lateStep is a stack's hook into CDKTF's synth. CDKTF prepares each stack, which is when it
// finds the references between stacks; runs the user's Aspects; validates; and writes the
// stack. A test may start at any of those steps.
type lateStep struct {
	cdktf.TerraformElement
	stack    *Stack
	appliers []applier
	// additions is what decide adds to the stack's JSON, or nil until it has run in this synth.
	additions map[string]any
	// busy is set while the step has CDKTF go through the stack, of which it is a part.
	busy   bool
	warned map[resolve.Finding]bool
}

func newLateStep(stack *Stack) *lateStep {
	step := &lateStep{stack: stack, warned: map[resolve.Finding]bool{}}
	cdktf.NewTerraformElement_Override(step, stack.TerraformStack, new(LateStepID), nil)
	step.Node().AddValidation(&validation{step})
	return step
}

// ToMetadata overrides CDKTF's method, which it calls on every element before it writes any.
func (l *lateStep) ToMetadata() any {
	if !l.busy && l.additions == nil {
		l.decide()
	}
	return map[string]any{}
}

// ToTerraform overrides CDKTF's method. Only a lazy value is told whether CDKTF is preparing or writing.
func (l *lateStep) ToTerraform() any { return cdktf.Lazy_AnyValue(&fragment{l}, nil) }

type fragment struct{ step *lateStep }

func (f *fragment) Produce(context cdktf.IResolveContext) any {
	switch l := f.step; {
	case l.busy:
	case *context.Preparing():
		l.prepare()
	case l.additions != nil:
		additions := l.additions
		l.additions = nil
		return additions
	}
	return map[string]any{}
}

type validation struct{ step *lateStep }

func (v *validation) Validate() *[]*string {
	faults := []*string{}
	for _, finding := range v.step.decide() {
		if !finding.Warning {
			faults = append(faults, new(finding.Path+": "+finding.Message))
			v.step.additions = nil
		} else if !v.step.warned[finding] {
			v.step.warned[finding] = true
			cdktf.Annotations_Of(v.step.stack.constructAt(finding.Path)).AddWarning(&finding.Message)
		}
	}
	return &faults
}

func (l *lateStep) apply(onlyForAspects bool) *Findings {
	found := &Findings{}
	for _, a := range l.appliers {
		if a.forAspects || !onlyForAspects {
			a.apply(found)
		}
	}
	return found
}

// prepare sets the late attributes in time for the user's Aspects to see them.
func (l *lateStep) prepare() {
	l.busy = true
	defer func() { l.busy = false }()
	if l.stack.isAlone() {
		l.apply(true)
		return
	}
	// Any of them may refer to another stack, and CDKTF may already have passed their resources.
	l.apply(false)
	l.stack.PrepareStack()
}

// decide sets the late attributes again, as the order of the stacks is final only now. Then it
// reads the whole stack, the user's own resources included, and has resolve put it in order.
func (l *lateStep) decide() []resolve.Finding {
	l.busy = true
	defer func() { l.busy = false }()
	stack, found := l.stack, l.apply(false)
	stack.findWrongMerges(found)
	graph := graphOf(stack.render())
	for address, node := range graph {
		node.Ours = stack.built[address]
		graph[address] = node
	}
	decisions := resolve.Stack(stack.Facts, stack.Deploy(), graph)

	l.additions = additionsFor(decisions, stack.moves.blocks(graph))
	addTaintGuard(l.additions, stack.path, decisions.Layers)
	return append(found.list, decisions.Findings...)
}

// additionsFor returns Terraform JSON that CDKTF merges into that of the resources. It joins
// lists, so the edges that a resource already has stay.
func additionsFor(decisions resolve.Decisions, moved []movedBlock) map[string]any {
	additions := map[string]any{}
	set := func(address, argument string, value any) {
		put(additions, value, strings.Split("resource."+address+"."+argument, ".")...)
	}
	for address, needs := range decisions.Edges {
		set(address, "depends_on", needs)
	}
	for _, address := range decisions.CreateFirst {
		set(address, "lifecycle.create_before_destroy", true)
	}
	for address, input := range decisions.Inputs {
		set(address, "input", input)
	}
	for _, address := range slices.Sorted(maps.Keys(decisions.Apart)) {
		move := movedBlock{From: address + `["` + resolve.ApartKey + `"]`, To: address}
		if decisions.Apart[address] {
			set(address, "for_each."+resolve.ApartKey, true)
			move.From, move.To = move.To, move.From
		}
		moved = append(moved, move)
	}
	if len(moved) > 0 {
		additions["moved"] = generic(Marshal(moved))
	}
	return additions
}

// put sets a value in nested objects.
func put(object map[string]any, value any, keys ...string) {
	for _, key := range keys[:len(keys)-1] {
		inner, exists := object[key].(map[string]any)
		if !exists {
			inner = map[string]any{}
			object[key] = inner
		}
		object = inner
	}
	object[keys[len(keys)-1]] = value
}

func (s *Stack) constructAt(path string) constructs.IConstruct {
	var construct constructs.IConstruct = s.TerraformStack
	for _, id := range strings.Split(strings.TrimPrefix(path, s.path), "/")[1:] {
		if child := NodeOf(construct).TryFindChild(&id); child != nil {
			construct = child
		}
	}
	return construct
}

// SetLocal gives a local any value that encodes as JSON. Its strings and keys are escaped.
func SetLocal(local cdktf.TerraformLocal, value any) {
	local.SetExpression(escapeAll(generic(Marshal(value))))
}

// Encoded returns a token for the JSON of the value that produce returns at synth.
// Terraform does the encoding, from a local with the given id, so a token in the value
// may stand for any text or for a whole list. Nulls are dropped.
func Encoded(scope constructs.Construct, id string, produce func() any) string {
	local := cdktf.NewTerraformLocal(scope, &id, "")
	StackOf(scope).AtSynth(func(*Findings) { SetLocal(local, produce()) })
	return *cdktf.Fn_Jsonencode(local.AsString())
}
