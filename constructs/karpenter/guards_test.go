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

func snapshotWith(t *testing.T, props karpenter.Props) string {
	t.Helper()
	return stacktest.Synth(t, func(app cdktf.App) error {
		stack := synthtest.AddStack(app, "test", "us-east-1")
		props.Cluster = ekstest.Cluster(t, stack, ekstest.Reachable)
		_, err := karpenter.New(stack, "karpenter", props)
		return err
	}).Snapshot()
}

func isRefused(t *testing.T, before, after string) bool {
	t.Helper()
	effects, err := stacktest.Compare(before, after)
	require.NoError(t, err)
	return slices.ContainsFunc(effects, func(effect stacktest.Effect) bool { return effect.Kind == stacktest.Refused })
}

func TestAPoolIsRenamedInTwoDeploys(t *testing.T) {
	snapshot := func(names ...string) string {
		pools := map[string]karpenter.NodePool{}
		for _, name := range names {
			pools[name] = karpenter.NodePool{}
		}
		return snapshotWith(t, karpenter.Props{Install: &karpenter.Install{NodePools: pools}})
	}
	blue, both, green := snapshot("blue"), snapshot("blue", "green"), snapshot("green")
	assert.True(t, isRefused(t, blue, green))
	assert.True(t, isRefused(t, blue, snapshot("green", "red")))
	assert.True(t, isRefused(t, both, snapshot("red")))
	assert.False(t, isRefused(t, blue, both))
	assert.False(t, isRefused(t, both, green))
}

func TestTheRoleOfWindowsNodesOutlastsTheirClass(t *testing.T) {
	withClass := snapshotWith(t, karpenter.Props{Install: &karpenter.Install{
		NodeClasses: map[string]karpenter.NodeClass{"windows": {ImageFamily: karpenter.Windows2022}},
		NodePools:   map[string]karpenter.NodePool{"windows": {NodeClass: "windows"}},
	}})
	withRole := snapshotWith(t, karpenter.Props{Windows: true, Install: &karpenter.Install{}})
	without := snapshotWith(t, karpenter.Props{Install: &karpenter.Install{}})
	assert.True(t, isRefused(t, withClass, without))
	assert.False(t, isRefused(t, withClass, withRole))
	assert.False(t, isRefused(t, withRole, without))
}
