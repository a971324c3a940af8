package harness

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-version"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/cdktfeks/cdktf-eks/e2e/localaws"
	"github.com/cdktfeks/cdktf-eks/e2e/localaws/wire"
)

const (
	configFile = "cdk.tf.json"
	// commandTimeout ends a command whose provider retries a refusal for a long time.
	commandTimeout = 6 * time.Minute
)

// Root is a Terraform root module: one synthesized stack.
type Root struct {
	scenario *Scenario
	dir      string
}

// Config returns the synthesized JSON.
func (r *Root) Config() gjson.Result {
	config, err := os.ReadFile(filepath.Join(r.dir, configFile))
	require.NoError(r.scenario.t, err)
	return gjson.ParseBytes(config)
}

func (r *Root) rewrite(config []byte) {
	require.NoError(r.scenario.t, os.WriteFile(filepath.Join(r.dir, configFile), config, 0o600))
}

// Plan plans. args go to `terraform plan`, such as "-destroy" or "-replace=…".
func (r *Root) Plan(args ...string) *Plan {
	r.scenario.t.Helper()
	plan, err := r.TryPlan(args...)
	require.NoError(r.scenario.t, err)
	return plan
}

// TryPlan is Plan for a plan that may be refused. The error holds Terraform's words on one line.
func (r *Root) TryPlan(args ...string) (*Plan, error) {
	r.scenario.t.Helper()
	r.init()
	before := len(r.scenario.AWS.Calls())
	if _, err := r.Terraform(append([]string{"plan", "-input=false", r.scenario.parallelism(), "-out=plan"}, args...)...); err != nil {
		return nil, err
	}
	plan := &Plan{Calls: r.scenario.AWS.Calls()[before:]}
	shown, err := r.Terraform("show", "-json", "plan")
	if err != nil {
		return nil, err
	}
	return plan, json.Unmarshal(shown, &plan.Plan)
}

// Apply plans and applies. The plan's Calls are those of the apply.
func (r *Root) Apply(args ...string) *Plan {
	r.scenario.t.Helper()
	plan, err := r.TryApply(args...)
	require.NoError(r.scenario.t, err)
	return plan
}

// TryApply is Apply for a plan or an apply that may fail.
func (r *Root) TryApply(args ...string) (*Plan, error) {
	r.scenario.t.Helper()
	plan, err := r.TryPlan(args...)
	if err != nil {
		return nil, err
	}
	plan.Calls, err = r.TryApplyPlan()
	return plan, err
}

// TryApplyPlan applies the last plan, and returns the calls that this made.
func (r *Root) TryApplyPlan() (localaws.Calls, error) {
	s := r.scenario
	s.t.Helper()
	before := len(s.AWS.Calls())
	_, err := r.Terraform("apply", "-input=false", s.parallelism(), "plan")
	if s.watch != nil {
		s.watch.watcher.EndRun()
	}
	return s.AWS.Calls()[before:], err
}

// ExpectSettled fails the test unless a new plan is empty. It returns that plan.
func (r *Root) ExpectSettled() *Plan {
	r.scenario.t.Helper()
	plan := r.Plan()
	if differences := plan.String(); differences != "" {
		r.scenario.t.Fatalf("the plan is not empty:\n%s", differences)
	}
	return plan
}

// Destroy destroys the stack as it is, and returns the calls that this made.
func (r *Root) Destroy() localaws.Calls {
	r.scenario.t.Helper()
	return r.Apply("-destroy").Calls
}

var guards = regexp.MustCompile(`("(?:prevent_destroy|deletion_protection)":\s*)true`)

// TearDown destroys a stack that does not set AllowDestroy, such as an example:
// it lifts the guards in the synthesized JSON, applies that, and destroys.
func (r *Root) TearDown() localaws.Calls {
	r.scenario.t.Helper()
	r.rewrite(guards.ReplaceAll([]byte(r.Config().Raw), []byte("${1}false")))
	r.Apply()
	return r.Destroy()
}

// Output returns an output of the applied stack.
func (r *Root) Output(name string) gjson.Result {
	r.scenario.t.Helper()
	output, err := r.Terraform("output", "-json", name)
	require.NoError(r.scenario.t, err)
	return gjson.ParseBytes(output)
}

// State returns the attributes of each applied resource of a type, by its address.
func (r *Root) State(resourceType string) map[string]gjson.Result {
	r.scenario.t.Helper()
	resources := map[string]gjson.Result{}
	for _, resource := range r.applied().Array() {
		if resource.Get("mode").String() == "managed" && resource.Get("type").String() == resourceType && !resource.Get("deposed_key").Exists() {
			resources[resource.Get("address").String()] = resource.Get("values")
		}
	}
	return resources
}

// Tainted returns the addresses of the resources that Terraform created and could not finish.
func (r *Root) Tainted() []string {
	r.scenario.t.Helper()
	return wire.Strings(r.applied().Get("#(tainted==true)#.address"))
}

func (r *Root) applied() gjson.Result {
	r.scenario.t.Helper()
	state, err := r.Terraform("show", "-json")
	require.NoError(r.scenario.t, err)
	return gjson.GetBytes(state, "values.root_module.resources")
}

// Validate checks the stack against the provider's schema, and needs no AWS.
func (r *Root) Validate() {
	r.scenario.t.Helper()
	r.init()
	_, err := r.Terraform("validate")
	require.NoError(r.scenario.t, err)
}

var slowResource = regexp.MustCompile(`(?m)^\S+: \w+ complete after (\d+m\w*|\d\ds)`)

// Terraform runs any command in the stack's folder, and returns its standard output.
func (r *Root) Terraform(args ...string) ([]byte, error) {
	s := r.scenario
	s.t.Helper()
	env := append(slices.Clone(s.Env), "TF_CLI_ARGS=-no-color", "GOGC=400")
	if s.provider != nil {
		provider, err := s.provider()
		if err != nil {
			return nil, err
		}
		env = append(env, provider.Attach(s.Toolchain.ProviderAddress()))
	}
	ctx, cancel := context.WithTimeout(s.t.Context(), commandTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, s.Toolchain.Binary(), args...)
	command.Dir, command.Env = r.dir, env
	var stderr bytes.Buffer
	command.Stderr = &stderr
	start, before := time.Now(), len(s.AWS.Calls())
	stdout, err := command.Output()
	if elapsed := time.Since(start); elapsed > 15*time.Second {
		s.t.Logf("terraform %s: %s, %d calls; slow: %s", args[0], elapsed.Round(time.Second), len(s.AWS.Calls())-before, bytes.Join(slowResource.FindAll(stdout, 8), []byte(", ")))
	}
	if ctx.Err() != nil {
		calls := s.AWS.Calls()
		return nil, fmt.Errorf("terraform %s timed out; the last calls were %v", args[0], calls[max(before, len(calls)-5):])
	}
	if err != nil {
		// Terraform wraps its messages, which would make a test depend on the length of a name.
		return nil, fmt.Errorf("terraform %s: %w: %s", args[0], err, strings.Join(strings.Fields(stderr.String()), " "))
	}
	return stdout, nil
}

func (r *Root) init() {
	s := r.scenario
	s.t.Helper()
	if s.provider != nil {
		r.readyWarmProvider()
	}
	_, err := r.Terraform("init", "-input=false")
	require.NoError(s.t, err)
}

func (r *Root) readyWarmProvider() {
	s := r.scenario
	s.t.Helper()
	// Terraform checks no version of a provider that it did not install.
	if wanted := r.Config().Get("terraform.required_providers.aws.version").String(); wanted != "" {
		constraint, err := version.NewConstraint(wanted)
		require.NoError(s.t, err)
		require.True(s.t, constraint.Check(version.Must(version.NewVersion(s.Toolchain.ProviderVersion))),
			"the stack wants AWS provider %s, and toolchain %s has %s", wanted, s.Toolchain.Name, s.Toolchain.ProviderVersion)
	}
	provider, err := s.provider()
	require.NoError(s.t, err)
	require.NoError(s.t, filepath.WalkDir(r.dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".tf") && !strings.HasSuffix(path, ".tf.json") {
			return err
		}
		config, err := os.ReadFile(path)
		provider.Use(config)
		return err
	}))
}
