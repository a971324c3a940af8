package e2e_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/e2e/harness"
	"github.com/cdktfeks/cdktf-eks/e2e/localaws/eksapi"
	"github.com/cdktfeks/cdktf-eks/e2e/toolchain"
)

func TestAutoModeChangesInPlaceAndSettles(t *testing.T) {
	modes := map[string]*eks.AutoMode{"off": nil, "on": {}, "custom": {NodePools: []eks.NodePool{}}}
	t.Parallel()
	// Together the first two make each of the six changes.
	for steps, chain := range map[string]toolchain.Toolchain{
		"on off custom on":  toolchain.Current,
		"off on custom off": toolchain.Current,
		"on custom on off":  toolchain.Floor,
	} {
		t.Run(chain.Name+" "+steps, func(t *testing.T) {
			s := harness.New(t, harness.Options{Toolchain: chain, EKS: eksapi.Options{ComputeElsewhere: true}})
			props := quickCluster(s.ExistingNetwork())
			props.ComputeElsewhere = true
			order := strings.Fields(steps)
			for i, mode := range order {
				props.AutoMode = modes[mode]
				synthControlPlane(s, props)
				if mode == "custom" && order[i-1] == "on" {
					_, err := s.TryPlan()
					require.ErrorContains(t, err, "First deploy CustomPoolRole")
					runStateCommands(t, s.Root, err.Error())
				}
				applied := s.Apply()
				if i > 0 {
					require.Equal(t, []harness.Action{harness.Update}, applied.Actions()["aws_eks_cluster"], "to %s", mode)
					calls := applied.Calls.Named("eks:UpdateClusterConfig", "iam:DetachRolePolicy", "iam:DeleteRole").Names()
					assert.Equal(t, 0, slices.Index(calls, "eks:UpdateClusterConfig"), "nothing goes before the update to %s: %v", mode, calls)
				}
				expectAutoMode(t, s, mode)
				s.ExpectSettled()
			}
			s.Destroy()
		})
	}
}

func expectAutoMode(t *testing.T, s *harness.Scenario, mode string) {
	t.Helper()
	cluster, on := s.Cluster(), mode != "off"
	assert.Equal(t, []bool{on, on, on}, []bool{
		*cluster.ComputeConfig.Enabled, *cluster.StorageConfig.BlockStorage.Enabled, *cluster.KubernetesNetworkConfig.ElasticLoadBalancing.Enabled,
	}, mode)
	assert.Equal(t, mode == "on", len(cluster.ComputeConfig.NodePools) == 2, mode)
	assert.Equal(t, on, slices.Contains(s.AttachedPolicies(*cluster.RoleArn), "arn:aws:iam::aws:policy/AmazonEKSComputePolicy"), mode)
	assert.Equal(t, on, len(cluster.Addons) == 0, mode)
	customEntries := 0
	for arn, entry := range cluster.AccessEntries {
		if strings.Contains(arn, "custom-node") {
			customEntries++
			assert.Equal(t, "EC2", *entry.Type)
			assert.Contains(t, entry.Policies, "arn:aws:eks::aws:cluster-access-policy/AmazonEKSAutoNodePolicy")
		}
	}
	assert.Equal(t, mode == "custom", customEntries == 1, mode)
}

func TestAutoModeExample(t *testing.T) {
	deployExample(t, "auto-mode", func(s *harness.Scenario, _ *harness.Plan) {
		expectAutoMode(t, s, "on")
		assert.Contains(t, *s.Cluster().ComputeConfig.NodeRoleArn, s.Output("node_role").String())
	})
}
