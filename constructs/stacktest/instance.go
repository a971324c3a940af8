package stacktest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/snapshot"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// instance is a block of a snapshot, or one key of its for_each.
type instance struct {
	snapshot.Block
	kind string
	// key is as in an address, such as `["a"]`, and each is the value under it.
	key  string
	each any
	// attributes holds each text, number or list of those by its path, such as "scaling_config.max_size".
	attributes snapshot.Object
	ignored    []string
}

func instancesOf(stack snapshot.Stack) map[string]*instance {
	instances := map[string]*instance{}
	for address, block := range stack.Blocks {
		whole := instance{Block: block, kind: address[:max(0, strings.LastIndex(address, "."))], attributes: snapshot.Object{}}
		entries := snapshot.Members(block.Body["for_each"])
		if block.Body["for_each"] == "${{}}" { // CDKTF would drop an empty map.
			continue
		}
		for name, value := range block.Body {
			if whole.kind == "helm_release" && name == "values" {
				whole.attributes[name] = value // To Helm, a null is not the same as a key that is left out.
			} else if name != "depends_on" && name != "lifecycle" && (name != "for_each" || entries == nil) {
				flatten(whole.attributes, name, value)
			}
		}
		for _, entry := range snapshot.Items(snapshot.Dig(block.Body, "lifecycle", "ignore_changes")) {
			for _, steps := range referencesOfArgument(entry) {
				whole.ignored = append(whole.ignored, pathOf(steps))
			}
		}
		if entries == nil {
			instances[address] = &whole
		}
		for key, value := range entries {
			one := whole
			one.key, one.each = "["+strconv.Quote(key)+"]", value
			instances[address+one.key] = &one
		}
	}
	return instances
}

// flatten leaves the index 0 out of a path, as a block may be written with or without a list around it.
func flatten(into snapshot.Object, path string, value any) {
	blocks := snapshot.Items(value)
	if len(blocks) == 0 || slices.ContainsFunc(blocks, func(block any) bool { return len(snapshot.Members(block)) == 0 }) {
		if value != nil {
			into[path] = value
		}
		return
	}
	for i, block := range blocks {
		for name, inner := range snapshot.Members(block) {
			flatten(into, path+"."+pathOf([]string{strconv.Itoa(i), name}), inner)
		}
	}
}

func pathOf(steps []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(steps), func(step string) bool { return step == "0" }), ".")
}

func (i *instance) ignores(path string) bool {
	return slices.ContainsFunc(i.ignored, func(ignored string) bool { return ignored == "all" || within(path, ignored) })
}

// isRecord reports whether the resource exists only in the state, and runs nothing.
func (i *instance) isRecord() bool { return i.kind == "terraform_data" && i.Body["provisioner"] == nil }

func withoutKey(address string) string {
	block, _, _ := strings.Cut(address, "[")
	return block
}

func asJSON(value any) string { return tf.Marshal(value) }
