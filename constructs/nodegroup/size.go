package nodegroup

import (
	"cmp"
	"math"

	"github.com/cdktfeks/cdktf-eks/internal/check"
)

// Size is a group's number of nodes. Its zero value is 1 to 3.
type Size struct {
	// Min is 0 if it is left out while Max or Desired is set. So Size{Max: 5} starts with no nodes, and has none
	// until an autoscaler adds them. Default, with neither set: 1.
	Min int
	// Max defaults to Desired, or else to Min.
	Max int
	// Desired is the number that the group starts with. A group that replaces a larger one starts with as many
	// nodes as that one runs, up to Max. Default: Min.
	Desired int
	// Enforced makes every deploy set the group's size to Desired. That also happens when Min equals Max. Default:
	// off, so deploys leave the size of an existing group to an autoscaler, and a later change of Desired does
	// nothing.
	Enforced bool
}

const defaultMin, defaultMax = 1, 3

func (s Size) check(f check.Field) Size {
	if s.Min == 0 && s.Max == 0 && s.Desired == 0 {
		s.Min, s.Max = defaultMin, defaultMax
	}
	s.Desired = cmp.Or(s.Desired, s.Min)
	s.Max = cmp.Or(s.Max, s.Desired)
	f.Field("Min").Between(s.Min, 0, math.MaxInt32)
	f.Field("Max").Between(s.Max, 1, math.MaxInt32)
	switch {
	case s.Min > s.Max:
		f.Fail("has Min %d above Max %d: raise Max", s.Min, s.Max)
	case s.Desired < s.Min || s.Desired > s.Max:
		f.Field("Desired").Fail("%d is out of range: use Min to Max, %d to %d", s.Desired, s.Min, s.Max)
	}
	return s
}

// terraformOwns is also true where Min equals Max. No autoscaler can move such a group, and EKS would refuse
// to raise both past the old desired size.
func (s Size) terraformOwns() bool { return s.Enforced || s.Min == s.Max }
