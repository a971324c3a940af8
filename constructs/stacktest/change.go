package stacktest

import (
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/snapshot"
)

// This file works out which attributes a plan would show as changed. A change travels along references:
// a replaced role has a new ARN, and that replaces the node group whose own text is as it was.

// certainty says whether a value is the same in two deploys.
type certainty int

const (
	same certainty = iota
	// mayDiffer is for a value that only Terraform can compare, such as a lookup with a new query.
	mayDiffer
	differs
)

// stackChange is one stack in two snapshots. The old one has already been through the moved blocks of the new.
type stackChange struct {
	before, after snapshot.Stack
	old, now      map[string]*instance
	// instances lists the addresses in now of each block.
	instances map[string][]string
	others    map[string]*stackChange
	changes   map[string]*change
	named     map[string]certainty
}

func newStackChange(before, after snapshot.Stack, others map[string]*stackChange) *stackChange {
	moves := movesBetween(before, after)
	s := &stackChange{
		before: moves.rename(before), after: after, old: map[string]*instance{}, now: instancesOf(after),
		instances: map[string][]string{}, others: others, changes: map[string]*change{}, named: map[string]certainty{},
	}
	for address, old := range instancesOf(s.before) {
		s.old[moves.destination(address)] = old
	}
	for address := range s.now {
		s.instances[withoutKey(address)] = append(s.instances[withoutKey(address)], address)
	}
	return s
}

// change is what a plan does to one instance that is in the new program.
type change struct {
	created bool
	// attributes holds those that are not the same, by path.
	attributes map[string]certainty
	replaced   certainty
	replacedBy []string
}

// at tells whether anything at, in or around a path changes. The empty path is the whole resource.
func (c *change) at(path string) certainty {
	result := same
	for other, certainty := range c.attributes {
		if within(other, path) || within(path, other) {
			result = max(result, certainty)
		}
	}
	return result
}

// goesBeyondTags reports whether anything changes but tags and timeouts, which replace no resource.
func (c *change) goesBeyondTags() bool {
	return slices.ContainsFunc(snapshot.Keys(c.attributes), func(path string) bool {
		return !within(path, "tags") && !within(path, "tags_all") && !within(path, "timeouts")
	})
}

func within(path, outer string) bool { return outer == "" || strings.HasPrefix(path+".", outer+".") }

func (c *change) replace(certainty certainty, cause string) {
	if certainty > c.replaced {
		c.replaced, c.replacedBy = certainty, nil
	}
	if certainty != same && certainty == c.replaced && !slices.Contains(c.replacedBy, cause) {
		c.replacedBy = append(c.replacedBy, cause)
	}
}

func (s *stackChange) changeOf(address string) *change {
	if c, known := s.changes[address]; known {
		return c
	}
	old, now := s.old[address], s.now[address]
	c := &change{created: old == nil, attributes: map[string]certainty{}}
	s.changes[address] = c
	if c.created {
		return c
	}
	each := func() certainty { return s.compare(old.each, now.each, nil) }
	for _, path := range snapshot.Keys(old.attributes, now.attributes) {
		if now.ignores(path) {
			continue
		}
		certainty := s.compare(old.attributes[path], now.attributes[path], each)
		if old.ignores(path) {
			certainty = max(certainty, mayDiffer) // The state may have left the program behind.
		} else if now.attributes[path] == nil && treatments[now.kind].clears(path) {
			certainty = differs
		}
		if certainty == same {
			continue
		}
		c.attributes[path] = certainty
		if treatment, name := treatmentOf(now, path); treatment == replace {
			c.replace(certainty, name)
		}
	}
	for _, trigger := range snapshot.Items(snapshot.Dig(now.Body, "lifecycle", "replace_triggered_by")) {
		for _, steps := range referencesOfArgument(trigger) {
			// Terraform takes an update or a replacement for a trigger, but not a creation.
			if block, _ := snapshot.Split(steps); !s.isNew(block) {
				c.replace(s.changeOfReference(steps), "replace_triggered_by")
			}
		}
	}
	return c
}

func (s *stackChange) isNew(block string) bool {
	return slices.ContainsFunc(s.instances[block], func(address string) bool { return s.old[address] == nil })
}

// referencesOfArgument reads an entry of depends_on or replace_triggered_by, which needs no "${".
func referencesOfArgument(entry any) [][]string {
	text, _ := entry.(string)
	if !strings.HasPrefix(text, "${") {
		text = "${" + text + "}"
	}
	return snapshot.References(text)
}

// compare tells whether an old and a new expression give the same value. Each does that for each.value.
func (s *stackChange) compare(old, now any, each func() certainty) certainty {
	through := s.changeThrough(now, each)
	switch {
	case reflect.DeepEqual(old, now):
		return through
	case now == nil, old == nil && isZero(now), isReordered(old, now):
		// The provider may keep a value that is left out, and a list may be a set.
		return max(through, mayDiffer)
	case old == nil, textAroundReferences(old) != textAroundReferences(now) && sameReferences(old, now):
		return differs
	}
	return max(through, mayDiffer)
}

func isZero(value any) bool {
	list, isList := value.([]any)
	return isList && len(list) == 0 || reflect.ValueOf(value).IsZero()
}

func isReordered(old, now any) bool {
	sorted := func(value any) []string {
		var items []string
		for _, item := range snapshot.Items(value) {
			items = append(items, asJSON(item))
		}
		slices.Sort(items)
		return slices.Compact(items)
	}
	return slices.Equal(sorted(old), sorted(now))
}

var interpolation = regexp.MustCompile(`(^|[^$])\$\{[^}]*\}`)

func textAroundReferences(value any) string {
	return asJSON(snapshot.MapText(value, func(text string) string { return interpolation.ReplaceAllString(text, "$1") }))
}

// sameReferences reports whether two values refer to the same things, so that the text around those decides.
// A list that gains or loses an item differs too, unless an item may stand for several.
func sameReferences(old, now any) bool {
	return reflect.DeepEqual(snapshot.References(old), snapshot.References(now)) ||
		isList(old) && isList(now) && len(snapshot.Items(old)) != len(snapshot.Items(now))
}

func isList(value any) bool {
	_, is := value.([]any)
	return is
}

// changeThrough tells whether anything changes that a value of the new program refers to.
func (s *stackChange) changeThrough(value any, each func() certainty) certainty {
	result := same
	if snapshot.ReadsUnseenFile(value) {
		result = mayDiffer
	}
	for _, steps := range snapshot.References(value) {
		if steps[0] != "each" {
			result = max(result, s.changeOfReference(steps))
		} else if each != nil && !slices.Contains(steps, "key") {
			result = max(result, each())
		}
	}
	return result
}

func (s *stackChange) changeOfReference(steps []string) certainty {
	block, inside := snapshot.Split(steps)
	root := steps[0]
	switch {
	case len(steps) < 2:
		return same
	case root == "local":
		return s.changeOfEntry("locals", steps[1])
	case root == "var":
		return s.changeOfEntry("variable", steps[1], "default")
	case root == "module":
		return min(mayDiffer, s.changeOfEntry("module", steps[1]))
	}
	result := same
	for _, address := range s.instances[block] {
		if root == "data" {
			result = max(result, s.changeOfLookup(address, inside))
		} else {
			result = max(result, s.changeOfAttribute(address, inside))
		}
	}
	return result
}

// changeOfEntry compares a local, a variable, a module or an output.
func (s *stackChange) changeOfEntry(keys ...string) certainty {
	name := strings.Join(keys, ".")
	if _, known := s.named[name]; !known {
		s.named[name] = same // This ends a cycle.
		old, now := snapshot.Dig(s.before.Sections, keys...), snapshot.Dig(s.after.Sections, keys...)
		if old == nil { // What refers to a new entry has a new text, and may still have the old value.
			s.named[name] = s.changeThrough(now, nil)
		} else {
			s.named[name] = s.compare(old, now, nil)
		}
	}
	return s.named[name]
}

const crossStackInput = "data.terraform_remote_state.cross-stack-reference-input-"

func (s *stackChange) changeOfLookup(address string, inside []string) certainty {
	c, lookup := s.changeOf(address), s.now[address]
	result := min(mayDiffer, c.at(""))
	if origin, crosses := strings.CutPrefix(address, crossStackInput); crosses && s.others[origin] != nil {
		if len(inside) < 2 {
			return mayDiffer
		}
		return max(result, s.others[origin].changeOfEntry("output", inside[1], "value"))
	}
	// Terraform reads a data source only during the apply if a resource that it waits for has any change.
	references := snapshot.References(lookup.attributes)
	for _, entry := range snapshot.Items(lookup.Body["depends_on"]) {
		references = append(references, referencesOfArgument(entry)...)
	}
	for _, steps := range references {
		if block, _ := snapshot.Split(steps); steps[0] != "data" {
			result = max(result, min(mayDiffer, s.changeOfReference(strings.Split(block, "."))))
		}
	}
	return result
}

func (s *stackChange) changeOfAttribute(address string, inside []string) certainty {
	c, now := s.changeOf(address), s.now[address]
	if now.key != "" && len(inside) > 0 {
		if now.key != "["+strconv.Quote(inside[0])+"]" {
			return same
		}
		inside = inside[1:]
	}
	path := pathOf(inside)
	_, isSet := now.attributes[path]
	rules, known := treatments[now.kind]
	switch source, follows := rules.follows[strings.Split(path, ".")[0]]; {
	case isSet && now.ignores(path):
		return min(mayDiffer, c.replaced)
	case isSet:
		return c.at(path)
	case c.created:
		return differs
	case follows:
		return max(c.replaced, c.at(source))
	case !known && (path != "id" && path != "arn" || c.goesBeyondTags()):
		// Any change of such a type may alter what it computes, or replace it.
		return max(c.replaced, min(mayDiffer, c.at("")))
	}
	return max(c.replaced, c.at(path))
}
