package edits

import (
	"regexp"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/e2e/harness"
)

var (
	guardedAgainstTaints = regexp.MustCompile(`^aws_(iam_role_policy|eks_access_|eks_addon|cloudwatch_log_group|subnet|route)`)
	ruleOfFormerGroup    = regexp.MustCompile(`in resource\.(aws_vpc_security_group_\w+\.[\w-]+)\.lifecycle\.postcondition`)
)

const mostRefusals = 3

// planAgain plans after a failed apply. It does what a refusal says, and takes the steps that the manual gives for a taint.
func (d *deployment) planAgain() *harness.Plan {
	d.t.Helper()
	var args []string
	plan, err := d.TryPlan()
	// Terraform does not plan what waits for a refused resource, so one refusal can hide the next.
	for refusals := 0; err != nil && refusals < mostRefusals; refusals++ {
		d.t.Logf("the second plan is refused: %v", err)
		for _, rule := range ruleOfFormerGroup.FindAllStringSubmatch(err.Error(), -1) {
			args = append(args, "-replace="+rule[1])
		}
		if strings.Contains(err.Error(), "terraform untaint") {
			d.untaint(slices.DeleteFunc(d.Tainted(), func(address string) bool { return !guardedAgainstTaints.MatchString(address) })...)
		}
		plan, err = d.TryPlan(args...)
	}
	require.NoError(d.t, err, "rule 3: the plan after a failed apply is refused")
	if !d.clearUnguardedTaints(plan) {
		return plan
	}
	plan, err = d.TryPlan(args...)
	require.NoError(d.t, err)
	return plan
}

// clearUnguardedTaints reports whether it found a tainted resource that would collide with its own successor.
func (d *deployment) clearUnguardedTaints(plan *harness.Plan) (found bool) {
	d.t.Helper()
	tainted := d.Tainted()
	// The guard cannot see a taint in a plan that also replaces such a resource for a good reason.
	hidden := slices.ContainsFunc(plan.Changes(), func(change harness.Change) bool {
		return change.Action == harness.CreateThenDelete && guardedAgainstTaints.MatchString(change.Address) && !slices.Contains(tainted, change.Address)
	})
	for _, change := range plan.Changes() {
		if change.Action != harness.CreateThenDelete || !slices.Contains(tainted, change.Address) {
			continue
		}
		switch {
		case hasExactName(change) && change.Type == "aws_security_group": // It may still have the open egress that EC2 gave it.
			d.Do("ec2", "DeleteSecurityGroup", "GroupId", change.Before.Get("id").String())
		case hasExactName(change), change.Type == "aws_eks_fargate_profile", hidden && guardedAgainstTaints.MatchString(change.Address):
			d.untaint(change.Address)
		default:
			continue
		}
		d.t.Logf("exempt: no guard sees that %s is tainted", change.Address)
		found = true
	}
	return found
}

func hasExactName(change harness.Change) bool {
	named := []string{"aws_placement_group", "aws_iam_role", "aws_security_group", "aws_launch_template", "aws_iam_instance_profile"}
	return slices.Contains(named, change.Type) && change.After.Get("name").Exists()
}

func (d *deployment) untaint(addresses ...string) {
	d.t.Helper()
	for _, address := range addresses {
		_, err := d.Terraform("untaint", address)
		require.NoError(d.t, err)
	}
}
