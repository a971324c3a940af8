package kubernetes_test

import (
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/kubernetes"
	"github.com/cdktfeks/cdktf-eks/constructs/stacktest"
	"github.com/cdktfeks/cdktf-eks/internal/test/ekstest"
	"github.com/cdktfeks/cdktf-eks/internal/test/synthtest"
)

func TestAStackRefusesToUninstallWhatAnotherNowHas(t *testing.T) {
	snapshot := func(stackOfNamespace string) string {
		return stacktest.Synth(t, func(app cdktf.App) error {
			stacks := map[string]cdktf.TerraformStack{"old": synthtest.AddStack(app, "old", "us-east-1"), "new": synthtest.AddStack(app, "new", "us-east-1")}
			cluster := ekstest.Cluster(t, stacks["old"], ekstest.Reachable)
			stack, installs := stacks[stackOfNamespace]
			if !installs {
				return nil
			}
			_, err := kubernetes.NewManifests(stack, "shop", kubernetes.ManifestsProps{
				Connection: ekstest.Connection(t, stack, cluster), Name: "shop", YAML: "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}",
			})
			return err
		}).Snapshot()
	}
	refusals := func(before, after string) (reasons string) {
		effects, err := stacktest.Compare(snapshot(before), snapshot(after))
		require.NoError(t, err)
		for _, effect := range effects {
			if effect.Kind == stacktest.Refused {
				reasons += effect.Reason
			}
		}
		return reasons
	}
	assert.Regexp(t, `new/shop has [^.]*Namespace[^.]*, which this stack deployed and would now delete`, refusals("old", "new"))
	assert.Empty(t, refusals("none", "new"))
	assert.Empty(t, refusals("new", "none"))
}
