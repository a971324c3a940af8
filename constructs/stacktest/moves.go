package stacktest

import (
	"regexp"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/snapshot"
)

// moves maps the from of each moved block to its to.
type moves map[string]string

// movesBetween returns the moves that Terraform would make. It skips one onto an address that
// the state already has, and so deletes what was to be moved.
func movesBetween(before, after snapshot.Stack) moves {
	instances, blocks := instancesOf(before), map[string]bool{}
	for address := range instances {
		blocks[withoutKey(address)] = true
	}
	m := moves{}
	for _, block := range snapshot.Items(after.Sections["moved"]) {
		from, _ := snapshot.Dig(block, "from").(string)
		to, _ := snapshot.Dig(block, "to").(string)
		if occupied := instances[to] != nil || from == withoutKey(from) && blocks[to]; !occupied {
			m[from] = to
		}
	}
	return m
}

// destination follows a chain of moves. Terraform refuses a cycle of them.
func (m moves) destination(address string) string {
	for range m {
		block := withoutKey(address)
		if to, moved := m[address]; moved {
			address = to
		} else if to, moved := m[block]; moved && to == withoutKey(to) {
			address = to + address[len(block):]
		} else {
			break
		}
	}
	return address
}

var blockAddress = regexp.MustCompile(`[\w-]+\.[\w-]+`)

// rename returns the stack with its references as they would be written after the moves.
func (m moves) rename(stack snapshot.Stack) snapshot.Stack {
	if len(m) == 0 {
		return stack
	}
	rename := func(object snapshot.Object) snapshot.Object {
		return snapshot.Members(snapshot.MapText(object, func(text string) string {
			if !strings.Contains(text, "${") {
				return text
			}
			return blockAddress.ReplaceAllStringFunc(text, m.destination)
		}))
	}
	renamed := snapshot.Stack{Sections: rename(stack.Sections), Blocks: map[string]snapshot.Block{}}
	for address, block := range stack.Blocks {
		renamed.Blocks[address] = snapshot.Block{Path: block.Path, Body: rename(block.Body)}
	}
	return renamed
}
