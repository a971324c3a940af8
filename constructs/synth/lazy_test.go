package synth_test

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/cdktfeks/cdktf-eks/constructs/synth"
	"github.com/cdktfeks/cdktf-eks/constructs/vpc"
	"github.com/cdktfeks/cdktf-eks/internal/test/synthtest"
)

// reporter is a user's own preload. When the Node that holds the constructs ends, it says
// how many modules of the AWS bindings that Node had loaded.
const reporter = `process.on("exit", () => {
  const modules = Object.keys(require.cache).filter((file) => file.includes("provider-aws")).length;
  if (modules > 0) require("node:fs").writeFileSync(__dirname + "/report.json", JSON.stringify({ modules }));
});`

// inNewNode runs a program in a Node of its own, and returns how many AWS modules it loaded.
func inNewNode(t *testing.T, program func()) int64 {
	t.Helper()
	dir := t.TempDir()
	preload := filepath.Join(dir, "reporter.js")
	require.NoError(t, os.WriteFile(preload, []byte(reporter), 0o600))
	t.Setenv("NODE_OPTIONS", "--require "+strconv.Quote(preload))
	t.Setenv("CDKTF_OUTDIR", dir)
	environment := os.Environ()
	jsii.Close()
	program()
	jsii.Close()
	assert.Equal(t, environment, os.Environ())
	report, err := os.ReadFile(filepath.Join(dir, "report.json"))
	require.NoError(t, err, "the user's NODE_OPTIONS reach Node")
	return gjson.GetBytes(report, "modules").Int()
}

func TestLoadingLazily(t *testing.T) {
	t.Cleanup(synth.LoadLazily) // for the tests that follow
	network := func(app cdktf.App) []string {
		stack := synthtest.AddStack(app, "test", "us-east-1")
		_, err := vpc.New(stack, "network", vpc.Props{Name: "test"})
		require.NoError(t, err)
		unusual := synthtest.AddStack(cdktf.NewApp(nil), "unusual", "us-east-1")
		return append(resolveUnusualValues(unusual), *cdktf.Testing_Synth(stack, new(true)))
	}

	var eager []string
	assert.Greater(t, inNewNode(t, func() {
		eager = network(cdktf.NewApp(nil))
		synth.LoadLazily()
		assert.Equal(t, eager, network(cdktf.NewApp(nil)), "a late call does no harm")
	}), int64(2000))

	assert.Less(t, inNewNode(t, func() {
		app := cdktf.NewApp(nil)
		synth.LoadLazily()
		synth.LoadLazily()
		assert.Equal(t, eager, network(app), "an app that was made before the call still works")
	}), int64(30))

	cache := t.TempDir()
	t.Setenv("JSII_RUNTIME_PACKAGE_CACHE_ROOT", cache)
	assert.Less(t, inNewNode(t, func() {
		synth.Main(func(app cdktf.App) error {
			assert.Equal(t, eager, network(app))
			return nil
		})
	}), int64(30))
	indexes, err := filepath.Glob(filepath.Join(cache, "@cdktf", "provider-aws", "*", "*", ".jsii.runtime.*.json"))
	require.NoError(t, err)
	assert.Len(t, indexes, 1, "the first synth on a machine leaves the index that makes later ones quick")
}
