package edits

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/e2e/harness"
)

// deployment is an account with a program in it.
type deployment struct {
	*harness.Scenario

	t        *testing.T
	fixtures *accountFixtures
	// deployed is the test kit's snapshot of the first deploy.
	deployed string
}

func (d *deployment) synth(p program) {
	d.t.Helper()
	d.Synth(func(stack cdktf.TerraformStack) error { return p.build(stack, d.fixtures) })
}

// freshDeploys keeps what the first deploy of each program leaves. The program that one trial starts
// from is the one that another ends with, so most trials need only one deploy of their own.
type freshDeploys struct {
	snapshots sync.Map // by program, of *pending
}

type pending struct {
	done     chan struct{}
	snapshot snapshot
}

// deploy puts a program into an empty account.
func (f *freshDeploys) deploy(t *testing.T, p program) *deployment {
	t.Helper()
	result := &pending{done: make(chan struct{})}
	defer close(result.done)
	f.snapshots.LoadOrStore(p.String(), result)

	s := harness.New(t, harness.Options{Serial: true})
	d := &deployment{Scenario: s, t: t, fixtures: &accountFixtures{Scenario: s, t: t, ids: map[string]string{}}}
	d.synth(p)
	d.deployed = d.storedProgram()
	d.Apply()
	result.snapshot = takeSnapshot(d, d.ExpectSettled())
	return d
}

// snapshot returns what a fresh deploy of the program leaves.
func (f *freshDeploys) snapshot(t *testing.T, p program) snapshot {
	t.Helper()
	if _, started := f.snapshots.Load(p.String()); !started {
		f.deploy(t, p)
	}
	found, _ := f.snapshots.Load(p.String())
	result := found.(*pending)
	<-result.done
	if result.snapshot == nil {
		t.Fatal("a fresh deploy of the edited program failed in another trial")
	}
	return result.snapshot
}

// planAgain plans after a failed apply. It untaints what a refusal says to, and what the exemptions allow.
func (d *deployment) planAgain() *harness.Plan {
	d.t.Helper()
	plan, err := d.TryPlan()
	if err != nil && strings.Contains(err.Error(), "terraform untaint") {
		d.t.Log("the second plan is refused until what is tainted is untainted")
		d.untaint(guardedAgainstTaints.MatchString)
		plan, err = d.TryPlan()
	}
	require.NoError(d.t, err, "rule 3: the plan after a failed apply is refused")
	collides := func(address string) bool {
		return slices.ContainsFunc(plan.Changes(), func(change harness.Change) bool { return change.Address == address && needsUntaint(change) })
	}
	// A security group may still have the rule for all outbound traffic that EC2 gave it, so it is deleted instead.
	for _, change := range plan.Changes("aws_security_group") {
		if collides(change.Address) && slices.Contains(d.Tainted(), change.Address) {
			d.Do("ec2", "DeleteSecurityGroup", "GroupId", change.Before.Get("id").String())
		}
	}
	if d.untaint(collides) {
		return d.Plan()
	}
	return plan
}

var guardedAgainstTaints = regexp.MustCompile(`^aws_(iam_role_policy|eks_access_|eks_addon|eks_fargate_profile|cloudwatch_log_group|subnet|route)`)

// untaint reports whether any tainted address matched.
func (d *deployment) untaint(matches func(address string) bool) (found bool) {
	d.t.Helper()
	for _, address := range d.Tainted() {
		if matches(address) {
			d.t.Logf("terraform untaint %s", address)
			_, err := d.Terraform("untaint", address)
			require.NoError(d.t, err)
			found = true
		}
	}
	return found
}
