package main

import (
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAStateInAnyOrderGivesTheSameFiles(t *testing.T) {
	s := shop(t)
	first := s.adopt(t)
	slices.Reverse(s.Resources)
	second := s.adopt(t)
	for _, name := range []string{"main.go", "values.go", "imports.go", "cdktf.json", "ADOPTION.txt", "release/removed.tf", "release/removed.json", "release/state-rm.sh"} {
		assert.Equal(t, first.file(t, name), second.file(t, name), name)
	}

	assert.Contains(t, first.report, "Adopted: 56 resources of the cluster shop")
	assert.Contains(t, first.report, "1 iam_role, 1 security_group, 2 subnet, 1 vpc, 1 terraform_data")
	assert.Contains(t, first.report, "turns on deletion protection")
	assert.Regexp(t, `The user data of .*aws_launch_template.general is copied`, first.report)
	main := first.file(t, "main.go")
	assert.Regexp(t, `adopt.Keep\(general.LaunchTemplate, "block_device_mappings", \w+\) // adopted: deleting this encrypts the disks.*; replaces the nodes`, main)
	assert.Contains(t, main, `"kube-proxy": {Skip: true}, // adopted: deleting this installs the add-on`)
	assert.Contains(t, main, "Policy: adopt.Text(", "a policy variable is not a reference")
}

func TestBadInputWritesNothing(t *testing.T) {
	for want, edit := range map[string]func(*testState){
		"has no aws_eks_cluster":                                       func(s *testState) { s.declared("aws_eks_cluster.this").Mode = "data" },
		"has module.cluster.aws_eks_node_group.general tainted":        func(s *testState) { s.at("aws_eks_node_group.general").Status = "tainted" },
		"deposed object of module.cluster.aws_launch_template.general": func(s *testState) { s.at("aws_launch_template.general").Deposed = "00000001" },
		"has no role_arn for":                                          func(s *testState) { delete(s.at("aws_eks_cluster.this").Attributes, "role_arn") },
		"CDKTF would take for one of its tokens":                       func(s *testState) { s.at("aws_iam_role.cart").Attributes["description"] = "${TfToken[TOKEN.0]}" },
		`has 2 clusters: give -cluster the name or address of one of "other" at aws_eks_cluster.other, "shop" at module.cluster.aws_eks_cluster.this`: func(s *testState) {
			s.add("", "aws_eks_cluster.other", attributes{"name": "other"})
		},
	} {
		s := shop(t)
		edit(s)
		out := s.adopt(t)
		assert.ErrorContains(t, out.err, want)
		assert.NoDirExists(t, out.dir)
	}
	assert.ErrorContains(t, shop(t).adopt(t, "-cluster", "shpo").err, `has no cluster "shpo"`)
	assert.ErrorContains(t, run([]string{"testdata/shop.json"}, nil, io.Discard), "give -out and one state")
	assert.ErrorContains(t, run([]string{"-out", t.TempDir(), "missing.tfstate"}, nil, io.Discard), "missing.tfstate")
}

func TestAFolderWithAProgramIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "app.go"), []byte("package main"), 0o600))
	assert.ErrorContains(t, run([]string{"-out", dir, "testdata/shop.json"}, nil, io.Discard), "already holds a program (app.go)")

	require.Error(t, writeFiles(dir, map[string][]byte{"a/first.txt": nil, "app.go": nil}))
	left, err := filepath.Glob(filepath.Join(dir, "*"))
	require.NoError(t, err)
	assert.Equal(t, []string{filepath.Join(dir, "app.go")}, left)
	assert.Equal(t, "package main", output{dir: dir}.file(t, "app.go"))
}

func TestWhatOthersUseTooStaysBehind(t *testing.T) {
	s := shop(t, `"module":"module.cluster",`, "")
	key, policy, cluster := s.at("aws_kms_key.secrets").Attributes["arn"], s.at("aws_iam_policy.karpenter").Attributes["arn"], s.at("aws_eks_cluster.this").Attributes
	s.add("", "aws_db_instance.orders", attributes{"kms_key_id": key})
	s.add("", "aws_iam_role_policy_attachment.admin", attributes{"role": "admin", "policy_arn": policy})
	s.add("", "aws_vpc_security_group_ingress_rule.database", attributes{
		"id": "sgr-1", "security_group_id": s.at("aws_security_group.database").Attributes["id"], "referenced_security_group_id": s.at("aws_security_group.nodes").Attributes["id"],
	})
	// The second cluster is another instance of the same declaration, and has the same role.
	s.at("aws_eks_cluster.this").Key = "shop"
	s.declared("aws_eks_cluster.this").Instances = append(s.declared("aws_eks_cluster.this").Instances, &instance{
		Key: "test", Attributes: attributes{"name": "test", "arn": "arn:aws:eks:us-east-1:111122223333:cluster/test", "role_arn": cluster["role_arn"]},
	})
	s.at("aws_security_group.database").Status = "tainted"

	out := s.adopt(t, "-cluster", "shop")
	main, script := out.file(t, "main.go"), out.file(t, "release/state-rm.sh")
	for _, literal := range []any{key, policy, cluster["role_arn"]} {
		assert.Contains(t, main, literal)
	}
	for _, left := range []string{"aws_kms_", "aws_iam_policy.", `aws_iam_role.this["cluster"]`, `aws_eks_cluster.this["test"]`, "database"} {
		assert.NotContains(t, script, left)
	}
	assert.Contains(t, script, "'aws_security_group.nodes'")
	assert.Contains(t, script, `'aws_eks_cluster.this["shop"]'`)
	assert.NotContains(t, out.file(t, "release/removed.tf"), "aws_eks_cluster", "a removed block would forget both clusters")
	assert.Contains(t, out.report, "Only some instances of aws_eks_cluster.this, aws_iam_role.this")
	assert.Contains(t, out.report, "refer to what is adopted: aws_vpc_security_group_ingress_rule.database")
}

func TestAWSAuthSurvivesTheModuleThatHeldIt(t *testing.T) {
	s := shop(t)
	s.add("module.cluster", "kubernetes_config_map_v1_data.aws_auth", attributes{"id": "kube-system/aws-auth"})
	s.add("", "helm_release.karpenter", attributes{"id": "karpenter"})
	out := s.adopt(t)
	removed := out.file(t, "release/removed.tf")
	assert.Contains(t, removed, "from = module.cluster.kubernetes_config_map_v1_data.aws_auth\n lifecycle {\n destroy = false")
	assert.NotContains(t, removed, "helm_release")
	assert.Contains(t, out.report, "would also destroy module.cluster.kubernetes_config_map_v1_data.aws_auth")
}

func TestWhatAConstructRefusesIsKeptAllTheSame(t *testing.T) {
	s := shop(t)
	s.at("aws_eks_node_group.general").Attributes["labels"] = attributes{"tier": "web", "node-role.kubernetes.io/web": "true"}
	template := s.at("aws_launch_template.general").Attributes
	template["latest_version"], template["future_setting"] = 2, "on"
	s.at("aws_launch_template.batch").Attributes["image_id"] = "resolve:ssm:/images/batch"
	out := s.adopt(t)
	main := out.file(t, "main.go")

	assert.Contains(t, main, `Labels: map[string]string{"tier": "web"}`)
	assert.Contains(t, main, `adopt.Keep(general.NodeGroup, "labels", map[string]string{"node-role.kubernetes.io/web": "true", "tier": "web"})`)
	assert.Contains(t, main, `adopt.Keep(general.NodeGroup, "launch_template.version", "1") // adopted: deleting this moves the group to the template's latest version; replaces the nodes`)
	assert.Contains(t, main, `adopt.Keep(general.LaunchTemplate, "update_default_version", nil)`)
	assert.Contains(t, main, `"resolve:ssm:/images/batch"`)
	assert.Contains(t, out.report, "aws_launch_template.future_setting is from a provider that this command does not know")
}

func TestNodesWithoutAnAccessEntryGetNone(t *testing.T) {
	s := shop(t)
	s.declared("aws_eks_access_entry.nodes").Instances = nil
	out := s.adopt(t)
	assert.Equal(t, 2, strings.Count(out.file(t, "main.go"), "ExistingAccessEntry: true, // adopted"))
	assert.Equal(t, 1, strings.Count(out.file(t, "imports.go"), "aws_eks_access_entry."), "the admin's")
	assert.NotContains(t, out.file(t, "main.go"), "adopt.Omit(batch")
}

func TestTheConstructsGainNoDependencyFromTheCommand(t *testing.T) {
	dependencies := func(pattern, format string) []string {
		listed, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", format, pattern).Output()
		require.NoError(t, err)
		return strings.Fields(string(listed))
	}
	const constructs, module = "../../constructs/...", "{{with .Module}}{{.Path}}{{end}}"
	assert.NotContains(t, strings.Join(dependencies(constructs, "{{.ImportPath}}"), " "), "internal/adoption")
	assert.Subset(t, dependencies(constructs, module), dependencies(".", module), "the command adds no module to go.mod")
}

func BenchmarkAdopt(b *testing.B) {
	measure := func(b *testing.B, s *testState) {
		file := filepath.Join(b.TempDir(), "terraform.tfstate")
		text := s.encode(b)
		require.NoError(b, os.WriteFile(file, text, 0o600))
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			require.NoError(b, run([]string{"-out", b.TempDir(), file}, nil, io.Discard))
		}
	}
	for _, groups := range []int{5, 50, 500} {
		b.Run(strconv.Itoa(groups)+" groups", func(b *testing.B) { measure(b, shop(b).withGroups(b, groups)) })
	}
	b.Run("100 MB", func(b *testing.B) {
		large := shop(b)
		for n := range 100_000 {
			values := maps.Clone(large.at("aws_vpc.main").Attributes)
			values["values"] = strings.Repeat("x", 500)
			large.add("module.other["+strings.Repeat("1", 1+n%9)+"]", "aws_vpc.main", values)
		}
		measure(b, large)
	})
}
