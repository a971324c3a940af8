package edits

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/stacktest"
	"github.com/cdktfeks/cdktf-eks/e2e/harness"
)

// rollingAttributes are those whose update in place replaces nodes or restarts pods.
var rollingAttributes = map[string][]string{
	"aws_eks_cluster":       {"version"},
	"aws_eks_node_group":    {"launch_template.0.version", "release_version", "version"},
	"aws_autoscaling_group": {"launch_template.0.version", "mixed_instances_policy.0.launch_template.0.launch_template_specification.0.version"},
	"aws_eks_addon":         {"addon_version", "service_account_role_arn"},
}

var undrainedGuard = regexp.MustCompile(`terraform_data\.[\w-]+_self-managed-groups_\w+`)

// storedProgram returns what a user of the test kit would have stored of the last synth.
func (d *deployment) storedProgram() string {
	return stacktest.Load(d.t, filepath.Join(d.Dir, "cdktf.out")).Snapshot()
}

// planEdit plans the last synth over the first deploy, and holds the test kit's verdict to that plan.
// The kit must name all that the plan deletes, replaces or rolls, and what it is sure of must happen.
func (d *deployment) planEdit(args ...string) (*harness.Plan, error) {
	d.t.Helper()
	effects, err := stacktest.Compare(d.deployed, d.storedProgram())
	require.NoError(d.t, err)
	plan, err := d.TryPlan(args...)
	if err != nil {
		// A condition on an AWS resource reads live values, of which the kit knows nothing.
		if len(effects) == 0 && strings.Contains(err.Error(), "terraform_data") {
			d.t.Errorf("the test kit calls harmless what a guard refuses: %v", err)
		}
		// A user may accept that self-managed nodes are not drained, and all else must then be safe.
		if address := undrainedGuard.FindString(err.Error()); address != "" && d.lifted == "" {
			d.t.Logf("lifted: %s", address)
			_, err = d.Terraform("state", "rm", address)
			require.NoError(d.t, err)
			d.lifted = address
			return d.planEdit(args...)
		}
		return nil, err
	}
	effects = slices.DeleteFunc(effects, func(effect stacktest.Effect) bool { return d.lifted != "" && effect.Address == d.lifted })

	planned := map[string]stacktest.Kind{}
	for _, change := range plan.Changes() {
		if kind := kindOf(change); kind != "" && change.Type != "terraform_data" {
			planned[change.Address] = kind
			if !slices.ContainsFunc(effects, func(effect stacktest.Effect) bool {
				return effect.Address == change.Address && (effect.Kind == kind || effect.Kind == stacktest.Unknown)
			}) {
				d.t.Errorf("the test kit misses that %s is %s", change.Address, kind)
			}
		}
	}
	verdicts := map[stacktest.Kind]int{}
	for _, effect := range effects {
		verdicts[effect.Kind]++
		// A smaller group counts as rolled, although it may have no node to lose.
		if effect.Kind != stacktest.Unknown && effect.Kind != stacktest.Rolled && planned[effect.Address] != effect.Kind {
			d.t.Errorf("the plan does not have what the test kit expects: %s", effect)
		}
	}
	d.t.Logf("the plan deletes, replaces or rolls %d resources; the test kit's verdicts: %v", len(planned), verdicts)
	return plan, nil
}

func kindOf(change harness.Change) stacktest.Kind {
	switch change.Action {
	case harness.Delete:
		return stacktest.Deleted
	case harness.CreateThenDelete, harness.DeleteThenCreate:
		return stacktest.Replaced
	case harness.Update:
		for _, path := range rollingAttributes[change.Type] {
			if change.Before.Get(path).String() != change.After.Get(path).String() {
				return stacktest.Rolled
			}
		}
	default:
	}
	return ""
}
