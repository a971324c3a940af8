package program

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/zclconf/go-cty/cty"

	"github.com/cdktfeks/cdktf-eks/internal/adoption/inventory"
	"github.com/cdktfeks/cdktf-eks/internal/adoption/schema"
	"github.com/cdktfeks/cdktf-eks/internal/adoption/state"
)

// resource is one instance that a construct put in the synthesized stack.
type resource struct {
	resourceType string
	// address has no instance key, and path is the construct path.
	address, path string
	// repeated says that the resource has for_each, in which this instance has the key and the value.
	repeated   bool
	key, value string
	// raw is as synthesized, and config evaluated.
	raw, config gjson.Result
	// reads lists the addresses whose attributes it refers to.
	reads []string
	// object is what it is in the old state, or nil if a deploy would create it.
	object *state.Object
}

func (r *resource) isAWS() bool { return strings.HasPrefix(r.resourceType, "aws_") }

func (r *resource) instance() string {
	if r.repeated {
		return state.Instance(r.address, r.key)
	}
	return r.address
}

var attributeReference = regexp.MustCompile(`\b(aws_\w+\.[\w-]+)\.\w`)

// match returns the constructs' resources, each with the object that it is.
func (b *builder) match(stack gjson.Result) []*resource {
	e := newEvaluator(b, stack)
	var made []*resource
	for resourceType, byName := range stack.Get("resource").ForEach {
		for name, raw := range byName.ForEach {
			r := resource{resourceType: resourceType.Str, address: resourceType.Str + "." + name.Str, raw: raw, path: raw.Get("//.metadata.path").String()}
			if s := b.byID[name.Str]; s != nil && s.constructor == "" {
				continue
			}
			source := raw.Raw
			if !r.isAWS() { // A guard's triggers follow what is in the stack, so they keep nothing there.
				source = strings.Replace(source, raw.Get("lifecycle.replace_triggered_by").Raw, "", 1)
			}
			for _, reference := range attributeReference.FindAllStringSubmatch(source, -1) {
				r.reads = append(r.reads, reference[1])
			}
			if r.repeated = raw.Get("for_each").Exists(); !r.repeated {
				r.object = b.objects[r.address]
				made = append(made, &r)
			}
			instances := state.Entries(state.Encode(e.value(raw.Get("for_each"))))
			for _, key := range slices.Sorted(maps.Keys(instances)) {
				r.key, r.value = key, instances[key]
				made = append(made, new(r))
			}
		}
	}

	candidates := map[string]*state.Object{}
	for _, o := range b.inv.Resources {
		if b.handles[o].step == nil || b.recognised[o] {
			candidates[identity(o.Type, o.Attributes)] = o
		}
	}
	delete(candidates, "")
	// A resource's identity may refer to another that is only just recognised.
	for progress := true; progress; {
		progress = false
		for _, r := range made {
			if r.object == nil && b.recognise(e, r, candidates) {
				progress = true
			}
		}
	}
	for _, r := range made {
		e.evaluate(r)
	}
	return made
}

func (e *evaluator) evaluate(r *resource) {
	if of := schema.Of(r.resourceType); of != nil {
		e.each = cty.ObjectVal(map[string]cty.Value{"key": cty.StringVal(r.key), "value": cty.StringVal(r.value)})
		r.config = state.Encode(e.block(of, r.raw))
	}
}

func (b *builder) recognise(e *evaluator, r *resource, candidates map[string]*state.Object) bool {
	e.evaluate(r)
	key := identity(r.resourceType, r.config)
	if r.object = candidates[key]; r.object == nil {
		return false
	}
	delete(candidates, key)
	b.handles[r.object], b.recognised[r.object] = b.handleOf(r), true
	if !r.repeated {
		b.objects[r.address] = r.object
	}
	return true
}

// identity is equal for a configuration and a state of the same thing. It is empty for types that are not recognised this way.
func identity(resourceType string, attributes gjson.Result) string {
	var parts []string
	for _, name := range inventory.KindOf(resourceType).Key {
		value := schema.Of(resourceType).Child(name).Canonical(attributes.Get(name))
		if strings.HasSuffix(name, "_port") && attributes.Get("ip_protocol").String() == "-1" {
			value = "" // EC2 ignores the ports of a rule for all protocols.
		}
		parts = append(parts, value)
	}
	if strings.Join(parts, "") == "" {
		return ""
	}
	return fmt.Sprintf("%s%q", resourceType, parts)
}

// handleOf returns the construct's field for a resource, or else one without a selector, for adopt.Resource to find.
func (b *builder) handleOf(r *resource) handle {
	if h := b.exposed[r.address]; h.step != nil {
		return h
	}
	s, _ := b.stepAt(r.path)
	return handle{step: s}
}

// owner names the role, security group or add-on whose props can leave the resource out.
func (r *resource) owner() (name inventory.Name, found bool) {
	switch r.resourceType {
	case inventory.Attachment, inventory.InlinePolicy, inventory.IngressRule, inventory.EgressRule:
		link := inventory.KindOf(r.resourceType).Owners[0]
		return inventory.Name{Type: link.Type, By: link.By, Value: r.config.Get(link.Path).String()}, true
	case inventory.Addon:
		return inventory.Name{Type: inventory.Addon, Value: r.config.Get("addon_name").String()}, true
	default:
		return name, false
	}
}

// without returns the names by which props leave out what a role or security group lacks, and marks their line.
func (b *builder) without(s *step, field string, owner inventory.Name) []string {
	var names, descriptions []string
	for _, r := range b.learned.missing[owner] {
		switch {
		case strings.Contains(r.path, "/primary-security/"):
			continue // The node security group's own rule for the primary group stands for these.
		case r.repeated:
			names = append(names, r.key)
		default:
			names = append(names, strings.TrimPrefix(path.Base(r.path), "attach-"))
		}
		descriptions = append(descriptions, r.describe())
	}
	s.marks[field] = "adds " + listed(descriptions)
	slices.Sort(names)
	return names
}

// describe names a resource that does not exist.
func (r *resource) describe() string {
	get := func(attribute string) string { return r.config.Get(attribute).String() }
	switch r.resourceType {
	case inventory.Attachment:
		if get("policy_arn") == unknown {
			return "the library's own policies"
		}
		return "the policy " + path.Base(get("policy_arn"))
	case inventory.InlinePolicy:
		return "the library's inline policy"
	case inventory.IngressRule, inventory.EgressRule:
		return "the rule " + strconv.Quote(cmp.Or(get("description"), path.Base(r.path)))
	case inventory.Tag:
		return "the cluster's tags to EKS's own security group"
	default:
		return "the " + cmp.Or(inventory.KindOf(r.resourceType).Noun, r.resourceType)
	}
}

// listed joins a few descriptions, and counts the rest.
func listed(items []string) string {
	const shown = 2
	if items = slices.Compact(slices.Sorted(slices.Values(items))); len(items) > shown {
		return fmt.Sprintf("%s and %d more", items[0], len(items)-1)
	}
	return strings.Join(items, " and ")
}
