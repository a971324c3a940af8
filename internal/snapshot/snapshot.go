// Package snapshot is the stored form of a synthesized app: YAML that a person can review, and that
// keeps all that Terraform would act on. Its strings are Terraform templates, as in the JSON.
package snapshot

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

const heading = "# A snapshot of a CDKTF app, by construct path. UPDATE_SNAPS=true go test rewrites it.\n"

// taintGuardPath holds the library's guard against taints. It is left out, as it follows wholly from the other resources.
const taintGuardPath = tf.ReservedPrefix + "-guards/taints"

// Object is a JSON object.
type Object = map[string]any

// App has an entry for each construct path, which holds its blocks by address. The entry that is named
// after a stack holds the stack's other sections, such as provider and output.
type App map[string]Object

// Add adds a stack, from its cdk.tf.json.
func (a App) Add(stack string, config []byte) error {
	decoded, err := decodeJSON(config)
	sections, isObject := decoded.(Object)
	if !isObject {
		return errors.Join(fmt.Errorf("the stack %s is not a JSON object", stack), err)
	}
	locals := newLocals(Members(sections["locals"]))
	for section, prefix := range map[string]string{"resource": "", "data": "data."} {
		for kind, byName := range Members(sections[section]) {
			for name, block := range Members(byName) {
				address, body := prefix+kind+"."+name, Members(block)
				path, placed := Dig(body, "//", "metadata", "path").(string)
				if _, inStack, _ := strings.Cut(path, stack+"/"); placed {
					path = stack + "/" + inStack
				} else { // It was made by an override.
					path = stack + "/" + address
				}
				if path == stack+"/"+taintGuardPath {
					forgetImport(sections, address)
					continue
				}
				delete(body, "//")
				if a[path] == nil {
					a[path] = Object{}
				}
				a[path][address] = locals.decode(kind, body)
			}
		}
	}
	for _, remote := range Members(Dig(sections, "data", "terraform_remote_state")) {
		forgetFolder(Members(Dig(remote, "config")))
	}
	forgetFolder(Members(Dig(sections, "terraform", "backend", "local")))
	for _, section := range []string{"module", "output", "variable"} {
		for _, block := range Members(sections[section]) {
			delete(Members(block), "//")
		}
	}
	for _, section := range []string{"//", "resource", "data"} {
		delete(sections, section)
	}
	a[stack] = sections
	locals.dropInlined(a, stack)
	return nil
}

func forgetImport(sections Object, address string) {
	imports := slices.DeleteFunc(Items(sections["import"]), func(block any) bool { return Dig(block, "to") == address })
	if sections["import"] = imports; len(imports) == 0 {
		delete(sections, "import")
	}
}

// forgetFolder removes the working folder from the path that CDKTF gives to local state by default.
func forgetFolder(backend Object) {
	path, _ := backend["path"].(string)
	if byDefault, _ := filepath.Match("terraform.*.tfstate", filepath.Base(path)); byDefault && filepath.IsAbs(path) {
		backend["path"] = filepath.Base(path)
	}
}

// String returns the YAML.
func (a App) String() string {
	entries := Object{}
	for path, entry := range a {
		entries[path] = MapText(entry, showHidden)
	}
	return heading + encode(entries)
}

func encode(value any) string {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(value), encoder.Close()); err != nil {
		panic(err) // The value came from JSON or YAML.
	}
	return text.String()
}

// Parse reads what String wrote. Texts keep the marks of showHidden, so compare one parsed app only with another.
func Parse(text string) (App, error) {
	var entries map[string]Object
	if err := yaml.Unmarshal([]byte(text), &entries); err != nil {
		return nil, fmt.Errorf("is not a snapshot: %w", err)
	}
	if len(entries) == 0 {
		return nil, errors.New("is not a snapshot: it holds no stack")
	}
	for path := range entries {
		if stack, _, _ := strings.Cut(path, "/"); entries[stack]["terraform"] == nil {
			return nil, fmt.Errorf("is not a snapshot: %q is in no stack", path)
		}
	}
	return entries, nil
}

// Stack is one stack of an app.
type Stack struct {
	// Sections are all but its resources and data sources.
	Sections Object
	// Blocks are those, by address.
	Blocks map[string]Block
}

// Block is a resource or a data source.
type Block struct {
	Path string
	Body Object
}

// Stacks returns the app's stacks by name.
func (a App) Stacks() map[string]Stack {
	stacks := map[string]Stack{}
	for path, entry := range a {
		name, _, isBlock := strings.Cut(path, "/")
		if stacks[name].Blocks == nil {
			stacks[name] = Stack{Sections: maps.Clone(a[name]), Blocks: map[string]Block{}}
		}
		if isBlock {
			for address, body := range entry {
				stacks[name].Blocks[address] = Block{Path: path, Body: Members(body)}
			}
		}
	}
	return stacks
}
