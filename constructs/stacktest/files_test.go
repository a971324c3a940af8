package stacktest_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/constructs/stacktest"
)

func TestEditingAFileThatTerraformReads(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	file := filepath.Join(folder, "boot.sh")
	type reader func(cdktf.TerraformStack) *string
	snapshotOf := func(content string, read reader) string {
		require.NoError(t, os.WriteFile(file, []byte(content), 0o600))
		return stacktest.Synth(t, defineWith(func(p *program) {
			p.then = func(stack cdktf.TerraformStack, _ *eks.Cluster, group *nodegroup.Managed) error {
				group.LaunchTemplate.SetUserData(read(stack))
				return nil
			}
		})).Snapshot()
	}
	template := func(cdktf.TerraformStack) *string {
		return cdktf.Token_AsString(cdktf.Fn_Templatefile(&file, map[string]string{"a": "b"}), nil)
	}
	unknown := []string{"unknown prod/web/group"}

	for name, read := range map[string]reader{
		"an absolute path":   func(cdktf.TerraformStack) *string { return cdktf.Fn_Base64encode(cdktf.Fn_File(&file)) },
		"a relative path":    func(cdktf.TerraformStack) *string { return cdktf.Fn_Filebase64(new("../../../boot.sh")) },
		"a path in a module": func(cdktf.TerraformStack) *string { return new(`${filebase64("${path.module}/../../../boot.sh")}`) },
		"a template":         template,
		"an asset": func(stack cdktf.TerraformStack) *string {
			return cdktf.Fn_Filebase64(cdktf.NewTerraformAsset(stack, new("boot"), &cdktf.TerraformAssetConfig{Path: &file}).Path())
		},
	} {
		before := snapshotOf("a", read)
		assert.NotContains(t, before, folder, name)
		assert.Empty(t, effects(t, before, before), name)
		assert.Equal(t, unknown, effects(t, before, snapshotOf("b", read)), name)
	}

	for name, unseen := range map[string]string{
		"a missing file": snapshotOf("a", func(cdktf.TerraformStack) *string { return cdktf.Fn_Filebase64(new("boot.sh")) }),
		"a path in a variable": snapshotOf("a", func(stack cdktf.TerraformStack) *string {
			return cdktf.Fn_Filebase64(cdktf.NewTerraformVariable(stack, new("path"), &cdktf.TerraformVariableConfig{}).StringValue())
		}),
		"a template that reads another file": snapshotOf(`${file("other")}`, template),
	} {
		assert.Equal(t, unknown, effects(t, unseen, unseen), name)
	}
}
