package nodegroup_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/internal/test/synthtest"
)

func TestUserDataIsMeasuredAsItIsSent(t *testing.T) {
	f := newFixture(t)
	script := "aws s3 ls " + synthtest.Variable(f.stack, "bucket", "logs") + "\n" + strings.Repeat("echo 1234\n", 1400)
	_, err := nodegroup.NewManaged(f.stack, "encoded", managedProps{Cluster: f.cluster, Node: node{OS: nodegroup.AL2023{Scripts: []string{script + "# é"}}}})
	assert.ErrorContains(t, err, "EC2 allows 16384")

	f.managed("plain", managedProps{Node: node{OS: nodegroup.AL2023{Scripts: []string{script}}}})
	sent := string(userDataOf(t, f.synth(), "plain"))
	assert.Contains(t, sent, "aws s3 ls logs\n", "the part is plain text")
	assert.Less(t, len(sent), 15000)
}

func TestANumberTokenInUserDataIsLeftToTerraform(t *testing.T) {
	f := newFixture(t)
	port := *cdktf.NewTerraformVariable(f.stack, new("port"), &cdktf.TerraformVariableConfig{Default: 5432}).NumberValue()
	f.managed("script", managedProps{Node: node{OS: nodegroup.AL2023{Scripts: []string{fmt.Sprint("echo ", port)}}}})
	f.managed("flag", managedProps{Node: node{OS: nodegroup.AL2023{NodeConfig: fmt.Sprintf("spec: {kubelet: {config: {port: %v}, flags: ['--v=%[1]v']}}", port)}}})
	f.managed("toml", managedProps{Node: node{OS: nodegroup.Bottlerocket{Settings: fmt.Sprint("settings.kubernetes.max-pods = ", port)}}})
	s := f.synth()
	assert.Contains(t, string(userDataOf(t, s, "script")), "echo 5432\n")
	assert.Regexp(t, `(?s)port"?: ?5432\b`, string(userDataOf(t, s, "flag")))
	assert.Contains(t, string(userDataOf(t, s, "flag")), "--v=5432")
	assert.Contains(t, string(userDataOf(t, s, "toml")), "max-pods = 5432\n")
}

func TestWholeUserDataMustSuitTheImage(t *testing.T) {
	const badLabel = "[settings.kubernetes.node-labels]\n'node-role.kubernetes.io/worker' = 'true'"
	f := newFixture(t)
	for want, n := range map[string]node{
		"is not TOML":                                      {OS: nodegroup.Bottlerocket{}, UserData: "#!/bin/bash\necho hi"},
		"sets the label":                                   {OS: nodegroup.Bottlerocket{}, UserData: badLabel},
		"has no <powershell> block":                        {OS: nodegroup.Windows{}, UserData: "Write-Host hi"},
		"calls /etc/eks/bootstrap.sh":                      {UserData: mimeOf("text/x-shellscript", "#!/bin/bash\n/etc/eks/bootstrap.sh prod")},
		"no line holds its boundary":                       {UserData: strings.ReplaceAll(mimeOf("text/cloud-config", "a: b"), "--//", "--B")},
		"flags at line 1 of the NodeConfig must be a list": {UserData: mimeOf(nodeConfigType, "spec: {kubelet: {flags: --v=2}}")},
		"must be MIME multipart":                           {UserData: "# Ours\n" + mimeOf("text/cloud-config", "a: b")},
	} {
		_, err := nodegroup.NewManaged(f.stack, strings.Fields(want)[0], managedProps{Cluster: f.cluster, Node: n})
		assert.ErrorContains(t, err, want)
	}
	f.managed("toml", managedProps{Node: node{OS: nodegroup.Bottlerocket{}, UserData: "settings.motd = 'hi'"}})
	f.managed("tagged", managedProps{Node: node{OS: nodegroup.Windows{}, UserData: "<PowerShell>\nWrite-Host hi\n</PowerShell>"}})
}

const nodeConfigType = "application/node.eks.aws"

func mimeOf(contentType, content string) string {
	return "MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=\"//\"\n\n--//\nContent-Type: " + contentType + "\n\n" + content + "\n--//--\n"
}

func TestWholeUserDataIsSentAsItIsLessWhatPrecedesItsHeaders(t *testing.T) {
	document := mimeOf("text/x-shellscript", "#!/bin/bash\necho hi")
	windowsLines := strings.ReplaceAll(document, "\n", "\r\n")
	f := newFixture(t)
	f.managed("blank", managedProps{Node: node{UserData: "\n" + document}})
	f.managed("indented", managedProps{Node: node{UserData: "\ufeff" + strings.ReplaceAll("\n"+document, "\n", "\n\t\t")}})
	f.managed("crlf", managedProps{Node: node{UserData: windowsLines}})
	s := f.synth()
	assert.Equal(t, []synthtest.UserData{synthtest.UserData(document), synthtest.UserData(document), synthtest.UserData(windowsLines)},
		[]synthtest.UserData{userDataOf(t, s, "blank"), userDataOf(t, s, "indented"), userDataOf(t, s, "crlf")})
	assert.Empty(t, s.Warnings)
}

func TestWholeUserDataWithoutABootstrapWarnsAndTheAdviceWorks(t *testing.T) {
	document := mimeOf("text/x-shellscript", "#!/bin/bash\necho hi")
	f := newFixture(t)
	f.selfManaged("linux", selfProps{Node: node{UserData: document}})
	f.selfManaged("toml", selfProps{Node: node{OS: nodegroup.Bottlerocket{}, UserData: "settings.motd = 'hi'"}})
	f.selfManaged("windows", selfProps{Node: node{OS: nodegroup.Windows{}, UserData: "<powershell>a</powershell>"}})
	f.selfManaged("joins", selfProps{Node: node{UserData: mimeOf(nodeConfigType, "spec: {cluster: {apiServerEndpoint: "+f.cluster.Endpoint()+"}}")}})
	f.selfManaged("advised", selfProps{Node: node{OS: nodegroup.AL2023{
		Document: document, NodeConfig: "spec: {cluster: {name: prod, apiServerEndpoint: " + f.cluster.Endpoint() + "}}",
	}}})
	s := f.synth()
	warnings := slices.DeleteFunc(s.Warnings, func(warning string) bool { return !strings.Contains(warning, "UserData") })
	require.Len(t, warnings, 3)
	for _, warning := range warnings {
		assert.Regexp(t, "the nodes will not join .* move it to the field (Document|Settings) of Node.OS", warning)
	}
	parts := userDataOf(t, s, "advised").Parts(t)
	assert.Contains(t, parts[0].YAML(t).Get("spec.cluster.apiServerEndpoint").String(), ".endpoint>")
	assert.Equal(t, "#!/bin/bash\necho hi", parts[2].Content)
}

func TestATokenInAKubeletFlagStaysText(t *testing.T) {
	const value = `a"b\c'd<e`
	f := newFixture(t, version("1.32"))
	flags := []string{"--x=" + synthtest.Variable(f.stack, "x", value)}
	f.managed("al2023", managedProps{Node: node{OS: nodegroup.AL2023{KubeletFlags: flags}}})
	f.selfManaged("al2", selfProps{Node: node{OS: nodegroup.AL2{KubeletFlags: flags}}})
	f.selfManaged("windows", selfProps{Node: node{OS: nodegroup.Windows{KubeletFlags: flags}}})
	s := f.synth()
	config := userDataOf(t, s, "al2023").Parts(t)[0]
	assert.Equal(t, "--x="+value, config.YAML(t).Get("spec.kubelet.flags.0").String())
	assert.Contains(t, config.Content, "d<e", "only what would break the document is escaped, so other values keep their bytes")
	assert.Contains(t, userDataOf(t, s, "al2"), `--kubelet-extra-args '--x=a"b\c'\''d<e'`)
	assert.Contains(t, userDataOf(t, s, "windows"), `-KubeletExtraArgs '--x=a"b\c''d<e'`)
}

func TestTheDefaultInstanceTypeFitsTheImage(t *testing.T) {
	f := newFixture(t)
	f.managed("arm", managedProps{Node: node{ImageType: nodegroup.AL2023ARM}})
	f.managed("x86", managedProps{Node: node{ImageType: nodegroup.BottlerocketX86}})
	s := f.synth()
	assert.Equal(t, "m6g.large", of(s, "arm", nodeGroup).Get("instance_types.0").String())
	assert.Equal(t, "m6i.large", of(s, "x86", nodeGroup).Get("instance_types.0").String())
}
