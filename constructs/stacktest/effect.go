package stacktest

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/snapshot"
)

// Effect is something that a deploy does and that is not known to be harmless.
type Effect struct {
	Kind Kind
	// Path is the construct's, with its stack.
	Path string
	// Address is the resource's, with its key if it has for_each. It is empty for an effect on a whole stack.
	Address string
	// Reason says what causes the effect.
	Reason string
}

// Kind says what happens.
type Kind string

const (
	// Deleted is a resource, or a Kubernetes object in a release, that goes with no moved block to keep it.
	Deleted Kind = "deleted"
	// Replaced is a resource that is destroyed and made anew.
	Replaced Kind = "replaced"
	// Rolled is an update in place that replaces or removes nodes, evicts their pods, restarts an add-on, or upgrades the control plane.
	Rolled Kind = "rolled"
	// Refused is a change at which a guard or prevent_destroy stops the plan.
	Refused Kind = "refused"
	// Unknown is a change whose effect only a plan can tell.
	Unknown Kind = "unknown"
)

func (e Effect) String() string { return fmt.Sprintf("%s: %s: %s", e.Kind, e.Path, e.Reason) }

func effectsOf(before, after snapshot.App) []Effect {
	var effects []Effect
	old, now := before.Stacks(), after.Stacks()
	stacks := map[string]*stackChange{}
	for name, stack := range old {
		if next, exists := now[name]; exists {
			stacks[name] = newStackChange(stack, next, stacks)
		} else {
			effects = append(effects, Effect{Unknown, name, "", "the stack is no longer in the app, so its resources are left behind or destroyed by hand"})
		}
	}
	for name, stack := range stacks {
		for _, section := range stack.unclassifiedSections() {
			effects = append(effects, Effect{Unknown, name, "", section + " changes"})
		}
		for _, address := range snapshot.Keys(stack.old, stack.now) {
			effects = append(effects, stack.effectsOn(address)...)
		}
	}
	slices.SortStableFunc(effects, func(a, b Effect) int { return cmp.Compare(a.Path, b.Path) })
	return effects
}

// unclassifiedSections names what changes outside the resources, and may change any of them.
func (s *stackChange) unclassifiedSections() []string {
	var changed []string
	for _, section := range snapshot.Keys(s.before.Sections, s.after.Sections) {
		old, now := s.before.Sections[section], s.after.Sections[section]
		switch section {
		case "locals", "variable", "output", "moved", "import": // These count where they reach a resource.
		case "module":
			for _, name := range snapshot.Keys(snapshot.Members(old), snapshot.Members(now)) {
				if before := snapshot.Dig(old, name); before != nil && s.compare(before, snapshot.Dig(now, name), nil) != same {
					changed = append(changed, "the module "+name)
				}
			}
		case "provider":
			for kind, blocks := range snapshot.Members(old) {
				for _, block := range snapshot.Items(blocks) {
					for _, next := range snapshot.Items(snapshot.Dig(now, kind)) {
						if snapshot.Dig(block, "alias") == snapshot.Dig(next, "alias") && s.compare(block, next, nil) != same {
							changed = append(changed, "the configuration of the provider "+kind)
						}
					}
				}
			}
		case "terraform":
			for _, key := range snapshot.Keys(snapshot.Members(old), snapshot.Members(now)) {
				if key != "required_providers" && !reflect.DeepEqual(snapshot.Dig(old, key), snapshot.Dig(now, key)) {
					changed = append(changed, "the stack's "+key)
				}
			}
			for kind, wanted := range snapshot.Members(snapshot.Dig(old, "required_providers")) {
				if next := snapshot.Dig(now, "required_providers", kind); next != nil && !reflect.DeepEqual(wanted, next) {
					changed = append(changed, "the version of the provider "+kind)
				}
			}
		default:
			if now != nil && !reflect.DeepEqual(old, now) {
				changed = append(changed, "the section "+section)
			}
		}
	}
	slices.Sort(changed)
	return changed
}

// effectsOn returns what happens to one instance of a resource.
func (s *stackChange) effectsOn(address string) []Effect {
	old, now := s.old[address], s.now[address]
	either := cmp.Or(now, old)
	effect := func(kind Kind, reason string) []Effect {
		if either.key != "" {
			reason = either.key + " " + reason
		}
		return []Effect{{kind, either.Path, address, reason}}
	}
	switch {
	case strings.HasPrefix(address, "data."):
		return nil
	case now == nil && isProtected(s.after.Blocks[withoutKey(address)]): // Terraform honours that only while the block is there.
		return effect(Refused, "is no longer a key of this "+old.kind+", which has prevent_destroy")
	case now == nil && old.isRecord():
		return nil
	case now == nil:
		return effect(Deleted, "this "+old.kind+" is no longer in the program")
	case old == nil && (s.imports(address) && !now.isRecord() || strings.HasPrefix(now.kind, "aws_default_") && s.vpcStays(now)):
		return effect(Unknown, "this "+now.kind+" takes over what exists, which may differ from the program")
	case old == nil:
		return nil
	}

	c := s.changeOf(address)
	causes := strings.Join(c.replacedBy, ", ")
	switch protected := isProtected(now.Block); {
	case c.replaced == differs && protected:
		return effect(Refused, "a change of "+causes+" replaces this "+now.kind+", which has prevent_destroy")
	case c.replaced == differs && now.isRecord():
		return nil
	case c.replaced == differs:
		return effect(Replaced, "a change of "+causes+" replaces this "+now.kind)
	case c.replaced == mayDiffer && (protected || !now.isRecord()):
		return effect(Unknown, "a change of "+causes+" may replace this "+now.kind)
	}
	var effects []Effect
	for _, found := range s.updateEffects(address) {
		effects = append(effects, effect(found.Kind, found.Reason)...)
	}
	return effects
}

// updateEffects returns the kinds and reasons of what an update in place does.
func (s *stackChange) updateEffects(address string) []Effect {
	old, now, c := s.old[address], s.now[address], s.changeOf(address)
	if now.isRecord() {
		return s.guardEffects(address)
	}
	var effects []Effect
	var rolls, unknown []string
	rolled := same
	for _, path := range snapshot.Keys(c.attributes) {
		switch treatment, name := treatmentOf(now, path); {
		case now.kind == "helm_release" && name == "values":
		case treatment == roll, treatment == size && mayShrink(old.attributes[path], now.attributes[path]):
			rolls, rolled = append(rolls, name), max(rolled, c.attributes[path])
		case treatment == unclassified:
			unknown = append(unknown, name)
		}
	}
	switch now.kind {
	case "helm_release":
		effects = s.releaseEffects(address)
	case "aws_eks_node_group":
		effects = s.taintEffects(address)
	}
	if causes := "a change of " + strings.Join(slices.Compact(rolls), ", "); rolled == differs {
		effects = append(effects, Effect{Kind: Rolled, Reason: causes + " will " + treatments[now.kind].rolling})
	} else if rolled == mayDiffer {
		effects = append(effects, Effect{Kind: Unknown, Reason: causes + " may " + treatments[now.kind].rolling})
	}
	if len(unknown) > 0 {
		effects = append(effects, Effect{Kind: Unknown, Reason: "only a plan can tell what a change of " + strings.Join(slices.Compact(unknown), ", ") + " does to this " + now.kind})
	}
	return effects
}

// taintEffects reports a new taint that evicts pods. EKS puts a group's taints on the nodes that are running.
func (s *stackChange) taintEffects(address string) []Effect {
	if s.changeOf(address).at("taint") == same {
		return nil
	}
	var effects []Effect
	for _, taint := range snapshot.Items(s.now[address].Body["taint"]) {
		isOld := slices.ContainsFunc(snapshot.Items(s.old[address].Body["taint"]), func(old any) bool { return reflect.DeepEqual(old, taint) })
		switch effect, name := snapshot.Dig(taint, "effect"), fmt.Sprint("the taint ", snapshot.Dig(taint, "key")); {
		case effect == "NO_SCHEDULE", effect == "PREFER_NO_SCHEDULE", isOld && s.changeThrough(taint, nil) == same:
		case effect == "NO_EXECUTE" && !isOld:
			effects = append(effects, Effect{Kind: Rolled, Reason: name + " will evict the pods that do not tolerate it"})
		default:
			effects = append(effects, Effect{Kind: Unknown, Reason: name + " may evict the pods that do not tolerate it"})
		}
	}
	return effects
}

func isProtected(block snapshot.Block) bool {
	return snapshot.Dig(block.Body, "lifecycle", "prevent_destroy") == true
}

func mayShrink(before, after any) bool {
	old, wasNumber := before.(int)
	now, isNumber := after.(int)
	return !wasNumber || !isNumber || now < old
}

func (s *stackChange) imports(address string) bool {
	return slices.ContainsFunc(snapshot.Items(s.after.Sections["import"]), func(block any) bool {
		to, _ := snapshot.Dig(block, "to").(string)
		return withoutKey(to) == withoutKey(address)
	})
}

// vpcStays reports whether a resource that manages one of a VPC's defaults does so for a VPC that is already in use.
func (s *stackChange) vpcStays(now *instance) bool {
	return s.changeThrough(now.Body["vpc_id"], nil) != differs
}
