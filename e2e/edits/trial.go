package edits

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/e2e/localaws"
)

// Trial is one edit of one root.
type Trial struct {
	// Name is the root and the step, as in "cluster-access/first-to-second".
	Name          string
	before, after program
}

// All returns every step of every root that changes anything.
func All() []Trial {
	var trials []Trial
	for _, r := range allRoots() {
		lead := slices.MaxFunc(r.lanes, func(a, b lane) int { return cmp.Compare(distinct(a.cycle), distinct(b.cycle)) }).cycle
		for step := range lead {
			name := fmt.Sprintf("%s/%s-to-", r.name, lead[step])
			trials = append(trials, Trial{name + string(lead[(step+1)%len(lead)]), r.at(step), r.at(step + 1)})
			if lead[step] == second {
				trials = append(trials, Trial{name + string(tokens), r.at(step), r.at(step).withTokens()})
			}
		}
	}
	return slices.DeleteFunc(trials, func(trial Trial) bool { return trial.before.String() == trial.after.String() })
}

// Named returns the trials with the given names, and fails the test if one does not exist.
func Named(t *testing.T, names ...string) []Trial {
	t.Helper()
	trials := slices.DeleteFunc(All(), func(trial Trial) bool { return !slices.Contains(names, trial.Name) })
	require.Len(t, trials, len(names), "not all of these trials exist: %v", names)
	return trials
}

func distinct(cycle []stage) int { return len(slices.Compact(slices.Clone(cycle))) }

// Run runs trials as parallel subtests. The seed picks the calls that are slow and those that fail.
func Run(t *testing.T, trials []Trial, seed string) {
	t.Helper()
	fresh := new(freshDeploys)
	for _, trial := range trials {
		t.Run(trial.Name, func(t *testing.T) {
			t.Parallel()
			trial.run(t, fresh, seed+" "+trial.Name)
		})
	}
}

func (trial Trial) run(t *testing.T, fresh *freshDeploys, seed string) {
	d := fresh.deploy(t, trial.before)
	after := trial.after
	d.synth(after)
	plan, err := d.planEdit()
	if err != nil {
		if after = trial.withoutRefusedEdits(d); after.String() == trial.before.String() {
			return
		}
		d.synth(after)
		plan, err = d.planEdit()
		require.NoError(t, err, "the plan was refused. If that is right, mark the field as guarded()")
	}

	watch := d.Watch()
	slow, which := slowCalls(seed)
	d.AWS.Slow(slow, delay)
	t.Logf("slow are %s; the plan:\n%s", which, plan)

	stop := d.AWS.FailEach(failingCalls(seed))
	calls, err := d.TryApplyPlan()
	stop()
	if err != nil {
		t.Logf("these calls failed: %v", calls.Refused(localaws.CodeInjected).Names())
		for _, failure := range strings.Split(err.Error(), " Error: ")[1:] {
			// Terraform also checks the condition of a rule whose successor it has failed to create.
			if !strings.Contains(failure, localaws.CodeInjected) && !ruleOfFormerGroup.MatchString(failure) {
				t.Errorf("the apply failed by itself: %s", failure)
			}
		}
		d.applyAgain()
	}

	for _, gap := range watch.Gaps() {
		trial.report(t, "rule 2: "+gap.String())
	}
	next := d.Plan()
	if changes := next.String(); changes != "" {
		t.Errorf("rule 1: the next plan is not empty:\n%s", changes)
	}
	for _, difference := range takeSnapshot(d, next).differences(fresh.snapshot(t, after)) {
		trial.report(t, "rule 1: "+difference)
	}
}

func (trial Trial) report(t *testing.T, finding string) {
	if name := exemptionFor(trial.Name + ": " + finding); name != "" {
		t.Logf("exempt, as %s: %s", name, finding)
	} else {
		t.Error(finding)
	}
}

// refusal matches how Terraform reports a condition or a prevent_destroy.
var refusal = regexp.MustCompile(`Resource (pre|post)condition failed|Instance cannot be destroyed`)

// withoutRefusedEdits plans the edit of each guarded field alone, and holds back those that are refused.
func (trial Trial) withoutRefusedEdits(d *deployment) program {
	d.t.Helper()
	after := trial.after
	for _, g := range trial.after.guards() {
		probe := trial.before.with(g, trial.after)
		if probe.String() == trial.before.String() {
			continue
		}
		d.synth(probe)
		if _, err := d.planEdit("-refresh=false"); err != nil {
			require.Regexp(d.t, refusal, err.Error(), "the plan failed, and not by a guard")
			d.t.Logf("refused: %s%s", trial.before[g.lane].id, g.path)
			after = after.with(g, trial.before)
		}
	}
	return after
}
