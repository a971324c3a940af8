package e2e_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cdktfeks/cdktf-eks/e2e/harness"
)

// Resources and API calls are what make a plan slow, and what AWS throttles. At 50 groups, the limits on data sources
// and calls are half of what terraform-aws-eks needs.
func TestAFleetStaysCheapToPlan(t *testing.T) {
	t.Parallel()
	for _, limit := range []struct{ groups, resources, dataSources, calls int }{{3, 80, 12, 100}, {50, 174, 59, 293}} {
		t.Run(fmt.Sprint(limit.groups, " groups"), func(t *testing.T) {
			s := harness.New(t, harness.Options{})
			network := s.ExistingNetwork()
			s.SynthMain("e2e/cmd/fleet", fmt.Sprint("FLEET_GROUPS=", limit.groups),
				"FLEET_VPC_ID="+network.VPCID, "FLEET_SUBNET_IDS="+strings.Join(network.SubnetIDs, ","))

			resources := len(s.Apply().Changes())
			calls := len(s.ExpectSettled().Calls)
			dataSources := 0
			for _, ofType := range s.Config().Get("data").Map() {
				dataSources += len(ofType.Map())
			}

			t.Logf("%d resources, %d data sources, %d calls in a plan with no changes", resources, dataSources, calls)
			assert.Len(t, s.Cluster().NodeGroups, limit.groups)
			assert.LessOrEqual(t, resources, limit.resources, "resources")
			assert.LessOrEqual(t, dataSources, limit.dataSources, "data sources")
			assert.LessOrEqual(t, calls, limit.calls, "calls in a plan with no changes")
		})
	}
}
