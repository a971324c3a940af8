package stacktest_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/constructs/stacktest"
)

var changedLine = regexp.MustCompile(`(?m)^[-+].*$`)

func store(t *testing.T, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "app.yaml")
	require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
	return file
}

func TestTheSwitchWritesASnapshot(t *testing.T) {
	file := filepath.Join(t.TempDir(), "testdata", "app.yaml")
	match := func(t stacktest.T) { stacktest.Synth(t, defineWith()).MatchSnapshot(file) }

	t.Setenv("UPDATE_SNAPS", "")
	assert.Regexp(t, `^there is no snapshot .*UPDATE_SNAPS=true$`, failuresOf(t, match))
	assert.NoFileExists(t, file)

	t.Setenv("UPDATE_SNAPS", "true")
	assert.Empty(t, failuresOf(t, match))
	written, err := os.ReadFile(file)
	require.NoError(t, err)
	folder, err := os.Getwd()
	require.NoError(t, err)
	assert.NotContains(t, string(written), folder)

	t.Setenv("UPDATE_SNAPS", "")
	file = store(t, "\ufeff"+strings.ReplaceAll(string(written), "\n", "\r\n"))
	assert.Empty(t, failuresOf(t, match), "a checkout on Windows")
	for _, broken := range []string{"", "<<<<<<< HEAD\n" + string(written), `{"resource": {}}`} {
		file = store(t, broken)
		assert.Contains(t, failuresOf(t, match), file+" is not a snapshot")
	}
}

func TestTheGuardAgainstTaintsIsLeftOut(t *testing.T) {
	t.Parallel()
	app := stacktest.Synth(t, defineWith(func(p *program) {
		p.then = func(_ cdktf.TerraformStack, _ *eks.Cluster, group *nodegroup.Managed) error {
			group.LaunchTemplate.ImportFrom(new("lt-1"), nil)
			return nil
		}
	}))

	assert.Contains(t, app.Stack("prod").Raw.Get("import").Raw, "guards_taints")
	assert.NotContains(t, app.Snapshot(), "guards_taints")
	assert.Contains(t, app.Snapshot(), "id: lt-1")
}

func TestASmallEditIsOneChangedLine(t *testing.T) {
	t.Setenv("UPDATE_SNAPS", "")
	for name, test := range map[string]struct {
		with func(value string) func(*program)
		path string
	}{
		"a kubelet flag": {path: "prod/web/template", with: func(value string) func(*program) {
			return func(p *program) {
				p.group.Node.OS = nodegroup.AL2023{KubeletFlags: []string{"--v=2", "--root-dir=/" + value}}
			}
		}},
		"a script with what YAML would quote": {path: "prod/web/template", with: func(value string) func(*program) {
			return func(p *program) {
				p.group.Node.OS = nodegroup.AL2023{Scripts: []string{"echo 🚀 ${HOME} \n\techo é\x1b\n\necho " + value}}
			}
		}},
		"user data with references": {path: "prod/own/template", with: func(value string) func(*program) {
			return func(p *program) {
				p.then = func(stack cdktf.TerraformStack, cluster *eks.Cluster, _ *nodegroup.Managed) error {
					_, err := nodegroup.NewSelfManaged(stack, "own", nodegroup.SelfManagedProps{
						Cluster: cluster, Size: nodegroup.Size{Max: 1}, Node: nodegroup.Node{OS: nodegroup.AL2023{KubeletFlags: []string{"--root-dir=/" + value}}},
					})
					return err
				}
			}
		}},
		"a policy": {path: "prod/web/role/", with: func(value string) func(*program) {
			return func(p *program) {
				p.group.Role.Statements = []iam.Statement{{Actions: []string{"s3:" + value}, Resources: []string{"arn:aws:s3:::${aws:username}/*"}}}
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			file := store(t, stacktest.Synth(t, defineWith(test.with("first"))).Snapshot())

			failure := failuresOf(t, func(t stacktest.T) { stacktest.Synth(t, defineWith(test.with("second"))).MatchSnapshot(file) })

			assert.Contains(t, failure, "\n"+test.path)
			lines := changedLine.FindAllString(failure, -1)
			require.Len(t, lines, 2, failure)
			assert.Regexp(t, `^-.{0,40}first.?$`, lines[0])
			assert.Regexp(t, `^\+.{0,40}second.?$`, lines[1])
		})
	}
}

func TestAssertHarmlessNamesTheConstruct(t *testing.T) {
	t.Setenv("UPDATE_SNAPS", "true")
	deployed := stacktest.Synth(t, defineWith()).Snapshot()
	file := store(t, deployed)
	assertHarmless := func(accepted ...string) string {
		return failuresOf(t, func(t stacktest.T) {
			stacktest.Synth(t, defineWith(func(p *program) { p.group.Node.DiskGiB = 50 })).AssertHarmless(file, accepted...)
		})
	}

	assert.Contains(t, assertHarmless("prod/we"), "rolled: prod/web/group: a change of launch_template.version will replace or remove nodes")
	assert.Empty(t, assertHarmless("prod/web"))
	kept, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, deployed, string(kept))
}
