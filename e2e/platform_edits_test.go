package e2e_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"testing"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	controllers "github.com/cdktfeks/cdktf-eks/constructs/controller"
	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/karpenter"
	"github.com/cdktfeks/cdktf-eks/constructs/kubernetes"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/internal/test/synthtest"
)

const (
	widgetType = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
---
`
	appsNamespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: apps}\n---\n"
	password      = "apiVersion: v1\nkind: Secret\nmetadata: {name: login, namespace: apps}\nstringData: {password: %s}\n---\n"
	trickyText    = "a \"quoted\" \\ line\nkey: {{ .Values }} ${HOME} %{x} <no value> \U0001F680\n---\n"
)

// installs is one version of a program that installs things.
type installs struct {
	// parent holds the constructs, and karpenterParent holds Karpenter unless it is "none".
	parent, karpenterParent string
	// first and second are the YAML of two sets of manifests, besides the widget in the second.
	first, second string
	iops          string
	handler       bool
	pools         map[string]karpenter.NodePool
}

func TestLaterDeploysKeepWhatIsInstalledOrAreRefused(t *testing.T) {
	s, k := newKubeScenario(t)
	k.playBalancers(func() []string { return nil })
	network, karpenterCharts := s.ExistingNetwork(), standInCharts(t)
	synth := func(p installs) {
		s.Synth(func(stack cdktf.TerraformStack) error {
			props := quickCluster(network)
			props.Addons = map[string]eks.Addon{"aws-ebs-csi-driver": {}}
			cluster, err := eks.NewCluster(stack, "cluster", props)
			if err != nil {
				return err
			}
			scope := constructs.NewConstruct(stack, &p.parent)
			connection, err := kubernetes.NewConnection(scope, "kubernetes", kubernetes.ConnectionProps{Cluster: cluster})
			faults := []error{err}
			note := func(_ any, err error) { faults = append(faults, err) }

			text := synthtest.Variable(stack, "text", "")
			port := fmt.Sprint(*cdktf.NewTerraformVariable(stack, new("port"), &cdktf.TerraformVariableConfig{Default: 5432}).NumberValue())
			widget := fmt.Sprintf("apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: one}\nspec:\n"+
				"  literal: %q\n  token: %s\n  mixed: a \"%[2]s\" ${b}\n  port: %[3]s\n  quoted: '%[3]s'\n  empty: {}\n  count: 10000000\n", trickyText, text, port)
			note(kubernetes.NewManifests(scope, "second", kubernetes.ManifestsProps{Connection: connection, Name: "second", Namespace: "apps", YAML: p.second + widget}))
			note(kubernetes.NewManifests(scope, "first", kubernetes.ManifestsProps{Connection: connection, Name: "first", YAML: p.first}))
			note(kubernetes.NewChart(scope, "app", kubernetes.ChartProps{
				Connection: connection, Namespace: "apps", Values: "text: " + text + "\nlist: [null]",
				Source: kubernetes.Source{Folder: standInChart("app", "1.0.0", showsValues)},
			}))
			note(kubernetes.NewDefaultStorage(scope, "storage", kubernetes.DefaultStorageProps{
				Connection: connection, Parameters: map[string]string{"iops": cmp.Or(p.iops, "3000")},
			}))
			note(nodegroup.NewSelfManaged(stack, "nodes", nodegroup.SelfManagedProps{Cluster: cluster}))
			if p.handler {
				note(controllers.NewTerminationHandler(scope, "handler", controllers.TerminationHandlerProps{
					Connection: connection, Chart: controllers.Chart{Source: kubernetes.Source{Folder: standInChart("handler", "1.0.0", showsValues)}},
				}))
			}
			if p.karpenterParent != "none" {
				note(karpenter.New(constructs.NewConstruct(stack, &p.karpenterParent), "karpenter", karpenter.Props{
					Cluster: cluster, Queue: karpenter.Queue{Disabled: true},
					Install: &karpenter.Install{Connection: connection, Charts: karpenterCharts, NodePools: p.pools, NoDefaultPool: p.pools != nil},
				}))
			}
			return errors.Join(faults...)
		})
	}
	s.Env = append(s.Env, "TF_VAR_text="+trickyText)
	const widget = "/apis/example.com/v1/namespaces/apps/widgets/one"
	uid := func() string { return k.get(widget).Get("metadata.uid").String() }
	refused := func(p installs, message string) {
		t.Helper()
		synth(p)
		_, err := s.TryPlan()
		assert.ErrorContains(t, err, message)
	}

	// The server refuses this Secret's name, after Helm has recorded the release.
	deployed := installs{parent: "a", karpenterParent: "k", first: widgetType + appsNamespace + "{apiVersion: v1, kind: Secret, metadata: {name: NOT_VALID}}"}
	synth(deployed)
	_, err := s.TryApply()
	require.ErrorContains(t, err, "NOT_VALID")
	deployed.first = widgetType + appsNamespace + fmt.Sprintf(password, "first-password")
	synth(deployed)
	s.Apply()
	s.ExpectSettled()
	assert.JSONEq(t, fmt.Sprintf(`{"literal": %s, "token": %[1]s, "mixed": %s, "port": 5432, "quoted": "5432", "empty": {}, "count": 10000000}`,
		jsonText(t, trickyText), jsonText(t, `a "`+trickyText+`" ${b}`)), k.get(widget).Get("spec").Raw)
	assert.JSONEq(t, `{"list": [null], "text": `+jsonText(t, trickyText)+"}", k.valuesOf("apps", "app").Raw)
	original := uid()

	// One deploy adds the handler, changes the storage class and a Secret, and moves the namespace and the type.
	deployed.handler, deployed.iops = true, "4000"
	deployed.first, deployed.second = fmt.Sprintf(password, "second-password"), widgetType+appsNamespace
	synth(deployed)
	changed := s.Apply()
	shown, err := s.Terraform("show", "plan")
	require.NoError(t, err)
	assert.Contains(t, string(shown), "(sensitive value)")
	assert.NotRegexp(t, "(first|second)-password", string(shown))
	assert.Empty(t, changed.Changes("aws_autoscaling_group", "aws_launch_template"))
	assert.Equal(t, []string{"autoscaling:EC2_INSTANCE_TERMINATING"}, changed.Calls.Named("autoscaling:PutLifecycleHook").Params("LifecycleTransition"))
	assert.Contains(t, k.valuesOf("kube-system", "aws-node-termination-handler").Get("queueURL").String(), "/termination-handler-")
	assert.Equal(t, "4000", k.get(storageClassPath).Get("parameters.iops").String())
	assert.Equal(t, original, uid())

	deployed.parent = "b"
	synth(deployed)
	s.ExpectSettled()

	edit := deployed
	edit.karpenterParent = "elsewhere"
	refused(edit, "Karpenter was deployed as")
	edit = deployed
	edit.pools = map[string]karpenter.NodePool{"blue": {}, "green": {}}
	refused(edit, "A pool would be deleted as another is created")
	edit = deployed
	edit.first, edit.second = appsNamespace, widgetType+deployed.first
	refused(edit, "which would delete them: object-Secret-apps-login")
	edit = deployed
	edit.second = widgetType
	refused(edit, "No manifests declare the namespace apps")

	// These are the steps for a move to another stack. The next deploy takes the release over, as that stack would.
	listed, err := s.Terraform("state", "list")
	require.NoError(t, err)
	forgotten := regexp.MustCompile(`helm_release\S*namespace-apps\S*|terraform_data\S*_installed\S*`).FindAllString(string(listed), -1)
	require.Len(t, forgotten, 2)
	_, err = s.Terraform(append([]string{"state", "rm"}, forgotten...)...)
	require.NoError(t, err)
	moved, err := s.TryPlan()
	require.NoError(t, err)
	assert.Empty(t, moved.Changes("helm_release"))

	deployed.karpenterParent = "none"
	synth(deployed)
	s.Apply()
	s.ExpectSettled()
	_, err = k.do(http.MethodGet, poolsPath, "json", "")
	assert.Error(t, err, "Karpenter went in one deploy")
	assert.Equal(t, original, uid())
	s.Destroy()
}

func TestTheRoleOfKarpentersWindowsNodesOutlastsTheirClass(t *testing.T) {
	s, _ := newKubeScenario(t)
	network, charts := s.ExistingNetwork(), standInCharts(t)
	synth := func(keepRole bool, install karpenter.Install) {
		s.Synth(func(stack cdktf.TerraformStack) error {
			cluster, err := eks.NewCluster(stack, "cluster", quickCluster(network))
			if err != nil {
				return err
			}
			install.Charts = charts
			return errors.Join(
				errorOf(nodegroup.NewManaged(stack, "system", nodegroup.ManagedProps{Cluster: cluster})),
				errorOf(karpenter.New(stack, "karpenter", karpenter.Props{
					Cluster: cluster, Windows: keepRole, Queue: karpenter.Queue{Disabled: true}, Install: &install,
				})),
			)
		})
	}
	synth(false, karpenter.Install{
		NodeClasses: map[string]karpenter.NodeClass{"windows": {ImageFamily: karpenter.Windows2022}},
		NodePools:   map[string]karpenter.NodePool{"windows": {NodeClass: "windows"}},
	})
	s.Apply()

	synth(false, karpenter.Install{})
	_, err := s.TryPlan()
	require.ErrorContains(t, err, "Windows nodes would lose their role along with their class")

	synth(true, karpenter.Install{})
	assert.Empty(t, s.Apply().Changes("aws_iam_role", "aws_eks_access_entry"))

	synth(false, karpenter.Install{})
	assert.Len(t, s.Apply().Calls.Named("iam:DeleteRole"), 1)
	s.ExpectSettled()
}

func jsonText(t *testing.T, text string) string {
	t.Helper()
	encoded, err := json.Marshal(text)
	require.NoError(t, err)
	return string(encoded)
}
