package apptest

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/constructs/stacktest"
	"github.com/cdktfeks/cdktf-eks/internal/test/ekstest"
	"github.com/cdktfeks/cdktf-eks/internal/test/synthtest"
)

func TestASettingWhoseDefaultCannotBeWrittenIsNotRemoved(t *testing.T) {
	snapshot := func(region string, withSettings bool) string {
		return stacktest.Synth(t, func(app cdktf.App) error {
			stack := synthtest.AddStack(app, "test", region)
			eks.UseProviderV6(stack)
			group := nodegroup.ManagedProps{Cluster: ekstest.Cluster(t, stack, func(p *eks.ClusterProps) {
				if withSettings {
					p.UpgradePolicy, p.ScalingTier, p.ZonalShift = eks.StandardSupport, "tier-xl", true
				}
			})}
			if withSettings {
				group.Repair, group.Update.Strategy = &nodegroup.Repair{}, nodegroup.RemoveFirst
			}
			_, err := nodegroup.NewManaged(stack, "system", group)
			return err
		}).Snapshot()
	}
	removal := func(region string) string {
		effects, err := stacktest.Compare(snapshot(region, true), snapshot(region, false))
		require.NoError(t, err)
		return fmt.Sprint(effects)
	}
	refusals := removal("eusc-de-east-1")
	for _, field := range []string{"UpgradePolicy", "ScalingTier", "ZonalShift", "Repair", "Update.Strategy"} {
		assert.Regexp(t, `refused: \S+ The \w+ would keep its earlier `+field, refusals)
	}
	assert.NotContains(t, removal("us-east-1"), "would keep")
}
