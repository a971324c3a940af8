package tf

import (
	"reflect"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
)

// Each method of a construct is a round trip to Node. This file remembers the answers that
// cannot change. jsii keeps the constructs anyway.

var (
	nodes = map[constructs.IConstruct]constructs.Node{}
	paths = map[constructs.IConstruct]string{}
	// addresses holds only those that CDKTF no longer lets anyone override.
	addresses = map[element]string{}
	// resourceTypes is by the Go type of the bindings.
	resourceTypes = map[reflect.Type]string{}
)

// remember asks only once for each key. A user's own struct need not be comparable, so it is asked each time.
func remember[K comparable, V any](answers map[K]V, key K, ask func() V) V {
	if !isPointer(key) {
		return ask()
	}
	answer, known := answers[key]
	if !known {
		answer = ask()
		answers[key] = answer
	}
	return answer
}

func isPointer(value any) bool { return reflect.TypeOf(value).Kind() == reflect.Pointer }

// NodeOf returns a construct's Node.
func NodeOf(construct constructs.IConstruct) constructs.Node {
	return remember(nodes, construct, construct.Node)
}

// PathOf returns a construct's path.
func PathOf(construct constructs.IConstruct) string {
	return remember(paths, construct, func() string { return *NodeOf(construct).Path() })
}

// notePath works out the path of a construct that was just made inside a stack, as package constructs does.
func notePath(construct, scope constructs.IConstruct, id string) {
	paths[construct] = PathOf(scope) + "/" + strings.ReplaceAll(id, "/", "--")
}

// Mount adds a struct that embeds a Construct to the tree.
func Mount(self, scope constructs.Construct, id string) {
	constructs.NewConstruct_Override(self, scope, &id)
	notePath(self, scope, id)
	stacks[self] = StackOf(scope)
}

// Address returns a resource's "type.name", as depends_on wants it.
func Address(resource element) string {
	if isPointer(resource) && addresses[resource] != "" {
		return addresses[resource]
	}
	return typeOf(resource) + "." + *resource.FriendlyUniqueId()
}

func typeOf(resource element) string {
	ask := func() string { return *resource.TerraformResourceType() }
	if goType := reflect.TypeOf(resource); isPointer(resource) && strings.Contains(goType.Elem().PkgPath(), "/cdktf-provider-aws-go/") {
		return remember(resourceTypes, goType, ask)
	}
	return ask()
}
