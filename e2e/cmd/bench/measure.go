package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/tidwall/gjson"

	"github.com/cdktfeks/cdktf-eks/e2e/localaws"
	"github.com/cdktfeks/cdktf-eks/e2e/localaws/eksapi"
	"github.com/cdktfeks/cdktf-eks/e2e/toolchain"
)

// subject is a column of the results. With no groups, it is a plain CDKTF app that holds only the provider.
type subject struct {
	groups   int
	baseline string
}

func (s subject) String() string {
	switch {
	case s.groups == 0:
		return "empty"
	case s.baseline != "":
		return fmt.Sprintf("%d baseline", s.groups)
	}
	return fmt.Sprintf("%d groups", s.groups)
}

// trial is one run of a subject, in an account of its own.
type trial struct {
	subject
	*bench

	account    *localaws.Account
	home, root string
	env        []string
}

func (b *bench) measure(ctx context.Context, s subject) error {
	t := trial{subject: s, bench: b, account: b.moto.NewAccount(eksapi.Options{}), root: s.baseline}
	defer t.account.Close()
	network, err := t.account.NewNetwork(region)
	if err != nil {
		return err
	}
	if t.home, err = os.MkdirTemp(b.dir, ""); err != nil {
		return err
	}
	defer os.RemoveAll(t.home)
	mirrors, _ := filepath.Glob(filepath.Join(s.baseline, "terraform.d", "plugins"))
	if t.env, err = toolchain.Current.Env(t.home, t.account, region, mirrors...); err != nil {
		return err
	}
	subnets, _ := json.Marshal(network.SubnetIDs) // strings always encode
	t.env = append(t.env, "TF_DATA_DIR="+filepath.Join(t.home, "data"),
		"TF_VAR_groups="+strconv.Itoa(s.groups), "TF_VAR_vpc_id="+network.VPCID, "TF_VAR_subnet_ids="+string(subnets))
	if s.baseline == "" {
		t.root = filepath.Join(t.home, "cdktf.out", "stacks", "fleet")
		if err := t.synth(ctx, network); err != nil {
			return err
		}
	}
	return t.deploy(ctx)
}

// warmPairs is how often a trial times a warm synth. That takes about a second, so a single sample says little.
const warmPairs = 5

// synth runs the app cold, which is when jsii has to unpack the bindings. A fleet then
// takes turns with the empty app, on the same cache, so that both meet the same machine.
func (t *trial) synth(ctx context.Context, network localaws.Network) error {
	app := func(s subject, outdir string) *exec.Cmd {
		command := exec.CommandContext(ctx, t.program)
		command.Dir, command.Env = t.home, append(slices.Clone(t.env), "JSII_RUNTIME_PACKAGE_CACHE_ROOT="+filepath.Join(t.home, "jsii"), "CDKTF_OUTDIR="+outdir,
			"FLEET_GROUPS="+strconv.Itoa(s.groups), "FLEET_VPC_ID="+network.VPCID, "FLEET_SUBNET_IDS="+strings.Join(network.SubnetIDs, ","))
		return command
	}
	if _, err := t.timed("Synth, cold (s)", t.subject, app(t.subject, "cdktf.out")); err != nil {
		return err
	}
	syscall.Sync() // Writing the 400 MB of the cache to disk would slow whatever is timed next.
	if t.groups == 0 {
		return nil
	}
	for range warmPairs {
		for _, s := range []subject{{}, t.subject} {
			warm := app(s, "warm.out")
			if _, err := t.timed(warmSynth, s, warm); err != nil {
				return err
			}
			t.results.add(synthCPU, s.String(), (warm.ProcessState.UserTime() + warm.ProcessState.SystemTime()).Seconds())
			t.results.add(synthMemory, s.String(), peakMegabytes(warm.ProcessState))
		}
	}
	return nil
}

// planSamples is how often a trial times each plan of a fleet that it applies, as one plan can take a fifth longer than the next.
const planSamples = 3

func (t *trial) deploy(ctx context.Context) error {
	state, planFile := "-state="+filepath.Join(t.home, "state"), filepath.Join(t.home, "plan")
	terraform := func(row string, args ...string) ([]byte, error) {
		command := exec.CommandContext(ctx, toolchain.Current.Binary(), args...)
		command.Dir, command.Env = t.root, t.env
		return t.timed(row, t.subject, command)
	}
	if _, err := terraform("", "init", "-input=false"); err != nil {
		return err
	}
	samples := planSamples
	if t.groups > largestApplied {
		samples = 1
	}
	for range samples {
		if _, err := terraform(firstPlan, "plan", "-input=false", state, "-out="+planFile); err != nil {
			return err
		}
	}
	plan, err := terraform("", "show", "-json", planFile)
	if err != nil {
		return err
	}
	// Data sources that the plan has read are in its prior state, and the others among its changes.
	t.add("Resources", countMode(gjson.GetBytes(plan, "resource_changes"), "managed"))
	t.add("Data sources", countMode(gjson.GetBytes(plan, "resource_changes"), "data")+countData(gjson.GetBytes(plan, "prior_state.values.root_module")))
	if t.groups > largestApplied {
		return nil
	}
	if _, err := terraform("Apply (s)", "apply", "-input=false", state, planFile); err != nil {
		return err
	}
	for range samples {
		before := len(t.account.Calls())
		if _, err := terraform(settledPlan, "plan", "-input=false", state); err != nil {
			return err
		}
		t.add("API calls in that plan", float64(len(t.account.Calls())-before))
	}
	return nil
}

func countMode(resources gjson.Result, mode string) float64 {
	return float64(len(resources.Get(`#(mode=="` + mode + `")#`).Array()))
}

func countData(module gjson.Result) float64 {
	count := countMode(module.Get("resources"), "data")
	for _, child := range module.Get("child_modules").Array() {
		count += countData(child)
	}
	return count
}

// timed runs command and, unless row is empty, adds its time to the subject's results.
func (t *trial) timed(row string, s subject, command *exec.Cmd) ([]byte, error) {
	start := time.Now()
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("%s: %w\n%s", command, err, exit.Stderr)
	}
	if row != "" {
		t.results.add(row, s.String(), time.Since(start).Seconds())
	}
	return output, err
}

func (t *trial) add(row string, value float64) { t.results.add(row, t.String(), value) }

func peakMegabytes(process *os.ProcessState) float64 {
	peak := float64(process.SysUsage().(*syscall.Rusage).Maxrss) / 1024 // Linux counts kilobytes
	if runtime.GOOS == "darwin" {
		peak /= 1024
	}
	return peak
}
