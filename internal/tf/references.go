package tf

import (
	"slices"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// IsOurs reports whether the library built the resource at an address in this stack.
func (s *Stack) IsOurs(address string) bool { return s.built[address] }

// RefersToUsersResource reports whether a value holds an attribute of a resource in this stack
// that the library did not build.
func (s *Stack) RefersToUsersResource(value string) bool {
	if !token.In(value) {
		return false
	}
	return slices.ContainsFunc(referencesIn(s.app.probe().resolved(s.TerraformStack, value)), func(address string) bool {
		kind, _, _ := strings.Cut(address, ".")
		return strings.Contains(kind, "_") && !s.built[address]
	})
}
