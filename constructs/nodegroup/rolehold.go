package nodegroup

import (
	"slices"

	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// holdRole keeps the role, its policies and its access entry until the last group that runs under them has gone.
func (b *builder) holdRole() {
	var key string
	if b.role.Resource != nil {
		key = tf.Address(b.role.Resource)
	} else {
		key = names.Hash(tf.Key(b.site.Scope, b.role.ARN))
	}
	needs, shared := slices.Clone(b.waitFor), b.cluster.NodeHold()
	b.waitFor = append(b.waitFor, shared.Address)
	if len(b.DependsOn) > 0 { // Its own role waits for these too, and the other groups must not.
		own := b.cluster.NewHold(b.site)
		own.Keep(key, needs)
		if b.waitFor = append(b.waitFor, own.Address); b.ownRole() {
			needs = nil
		}
	}
	shared.Keep(key, needs)
}
