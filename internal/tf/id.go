package tf

import (
	"maps"
	"slices"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/names"
)

// ID returns a construct id that is readable, and distinct for distinct values. They may be tokens.
func (s *Stack) ID(values ...string) string {
	return s.IDFrom(func(key func(string) string) []string {
		parts := make([]string, len(values))
		for i, value := range values {
			parts[i] = key(value)
		}
		return parts
	})
}

// IDFrom is ID for parts that are worked out from the keys of values.
func (s *Stack) IDFrom(parts func(key func(value string) string) []string) string {
	id := names.ID(parts(func(value string) string { return s.identify(value).key })...)
	if former := names.ID(parts(func(value string) string { return s.identify(value).formerKey })...); former != id {
		s.moves.formerIDs[id] = former
	}
	return id
}

// moves keeps the state of resources whose id follows from a value with references to several
// stacks. State format 1 named only some of those stacks, so two values could get one id.
type moves struct {
	formerIDs map[string]string
	// to maps each former address to today's. Of values that shared an id, the first had the resource.
	to map[string]string
}

func (s *Stack) moveFromFormerID(resource cdktf.TerraformResource) {
	if len(s.moves.formerIDs) == 0 {
		return
	}
	ids := strings.Split(strings.TrimPrefix(PathOf(resource), s.path+"/"), "/")
	if !slices.ContainsFunc(ids, func(id string) bool { return s.moves.formerIDs[id] != "" }) {
		return
	}
	// CDKTF works out an address from a path, so build the former path where nobody sees it.
	var former constructs.Construct = cdktf.NewTerraformStack(constructs.NewRootConstruct(nil), new("former"))
	for i, id := range ids {
		if formerID, changed := s.moves.formerIDs[id]; changed {
			id = formerID
		}
		if i < len(ids)-1 {
			former = constructs.NewConstruct(former, &id)
			continue
		}
		from := *resource.TerraformResourceType() + "." + *cdktf.NewTerraformElement(former, &id, nil).FriendlyUniqueId()
		if s.moves.to[from] == "" {
			s.moves.to[from] = Address(resource)
		}
	}
}

// MovesInto reports whether the user has moved any resource of the construct at the path, which is less that of the stack.
func (s *Stack) MovesInto(path string) bool { return IsMoved(s.constructAt(s.path + "/" + path)) }

type movedBlock struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// blocks leaves out an address that another resource has today, as that one keeps its state.
func (m moves) blocks(graph model.Graph) []movedBlock {
	var blocks []movedBlock
	for _, from := range slices.Sorted(maps.Keys(m.to)) {
		if _, taken := graph[from]; !taken {
			blocks = append(blocks, movedBlock{from, m.to[from]})
		}
	}
	return blocks
}
