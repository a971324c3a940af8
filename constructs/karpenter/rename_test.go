package karpenter_test

import (
	"slices"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/karpenter"
	"github.com/cdktfeks/cdktf-eks/constructs/stacktest"
	"github.com/cdktfeks/cdktf-eks/internal/test/ekstest"
	"github.com/cdktfeks/cdktf-eks/internal/test/synthtest"
)

func TestAPoolIsRenamedInTwoDeploys(t *testing.T) {
	snapshot := func(names ...string) string {
		return stacktest.Synth(t, func(app cdktf.App) error {
			stack := synthtest.AddStack(app, "test", "us-east-1")
			pools := map[string]karpenter.NodePool{}
			for _, name := range names {
				pools[name] = karpenter.NodePool{}
			}
			_, err := karpenter.New(stack, "karpenter", karpenter.Props{
				Cluster: ekstest.Cluster(t, stack, ekstest.Reachable), Install: &karpenter.Install{NodePools: pools},
			})
			return err
		}).Snapshot()
	}
	isRefused := func(before, after string) bool {
		effects, err := stacktest.Compare(before, after)
		require.NoError(t, err)
		return slices.ContainsFunc(effects, func(effect stacktest.Effect) bool { return effect.Kind == stacktest.Refused })
	}
	blue, both, green := snapshot("blue"), snapshot("blue", "green"), snapshot("green")
	assert.True(t, isRefused(blue, green))
	assert.True(t, isRefused(blue, snapshot("green", "red")))
	assert.True(t, isRefused(both, snapshot("red")))
	assert.False(t, isRefused(blue, both))
	assert.False(t, isRefused(both, green))
}
