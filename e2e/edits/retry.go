package edits

import (
	"regexp"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/e2e/harness"
	"github.com/cdktfeks/cdktf-eks/e2e/localaws/wire"
)

var ruleOfFormerGroup = regexp.MustCompile(`in resource\.(aws_vpc_security_group_\w+\.[\w-]+)\.lifecycle\.postcondition`)

var replaceFlag = regexp.MustCompile(`-replace=aws_[\w.-]+`)

const mostRefusals = 3

// applyAgain finishes a failed apply.
func (d *deployment) applyAgain() {
	d.t.Helper()
	apply := func() error {
		d.t.Logf("the second plan:\n%s", d.planAgain())
		_, err := d.TryApplyPlan()
		return err
	}
	err := apply()
	// A security group that had to be deleted has no id in the plan, so only the apply can stop at the rules for it.
	if err != nil && d.deletedTaints != nil && ruleOfFormerGroup.MatchString(err.Error()) {
		err = apply()
	}
	require.NoError(d.t, err, "rule 3: running again does not get there")
}

// planAgain plans after a failed apply, and does what a refusal says.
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
		args = append(args, replaceFlag.FindAllString(err.Error(), -1)...)
		if strings.Contains(err.Error(), "terraform untaint") {
			d.clearTaints(d.watchedTaints())
		}
		plan, err = d.TryPlan(args...)
	}
	require.NoError(d.t, err, "rule 3: the plan after a failed apply is refused")

	// One failure leaves nothing to hide a taint. A trial fails many calls, and another's replacement may then be due in the same layer.
	hidden := d.watchedTaints()
	for _, address := range hidden {
		require.True(d.t, d.isHidden(address, plan), "rule 3: no guard sees that %s is tainted", address)
		d.t.Logf("exempt: a second failure hides that %s is tainted", address)
	}
	if len(hidden) > 0 {
		d.clearTaints(hidden)
		plan, err = d.TryPlan(args...)
		require.NoError(d.t, err)
	}
	return plan
}

// layerOf returns the ids that the guard against taints watches together with that of a resource, or nil.
func (d *deployment) layerOf(address string) []string {
	for name, record := range d.Config().Get("resource.terraform_data").Map() {
		ids := wire.Strings(record.Get("lifecycle.replace_triggered_by"))
		if strings.HasPrefix(name, "_eks-guards_taints-") && slices.Contains(ids, address+".id") {
			return ids
		}
	}
	return nil
}

func (d *deployment) watchedTaints() []string {
	return slices.DeleteFunc(d.Tainted(), func(address string) bool {
		return d.layerOf(address) == nil || slices.Contains(d.deletedTaints, address)
	})
}

func (d *deployment) isHidden(address string, plan *harness.Plan) bool {
	layer, tainted := d.layerOf(address), d.Tainted()
	return slices.ContainsFunc(plan.Changes(), func(change harness.Change) bool {
		return change.Action == harness.CreateThenDelete && slices.Contains(layer, change.Address+".id") && !slices.Contains(tainted, change.Address)
	})
}

func (d *deployment) clearTaints(addresses []string) {
	d.t.Helper()
	for _, address := range addresses {
		if kind := "aws_security_group"; strings.HasPrefix(address, kind+".") { // It may still have the open egress that EC2 gave it.
			d.Do("ec2", "DeleteSecurityGroup", "GroupId", d.State(kind)[address].Get("id").String())
			d.deletedTaints = append(d.deletedTaints, address)
			continue
		}
		_, err := d.Terraform("untaint", address)
		require.NoError(d.t, err)
	}
}
