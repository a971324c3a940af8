package edits

import (
	"sync"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/e2e/harness"
)

// deployment is an account with a program in it.
type deployment struct {
	*harness.Scenario

	t        *testing.T
	fixtures *accountFixtures
	// deployed is the test kit's snapshot of the first deploy.
	deployed string
	// lifted is the address of the guard that the trial has taken out of the state.
	lifted string
	// deletedTaints are tainted in the state, and gone from AWS.
	deletedTaints []string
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
