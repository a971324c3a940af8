package stacktest_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/kubernetes"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/constructs/stacktest"
)

// withManifests installs each list of objects under its name.
func withManifests(releases map[string][]string) func(cdktf.App) error {
	return defineWith(func(p *program) {
		p.then = func(stack cdktf.TerraformStack, cluster *eks.Cluster, _ *nodegroup.Managed) error {
			connection, err := kubernetes.NewConnection(stack, "connection", kubernetes.ConnectionProps{Cluster: cluster})
			for name, objects := range releases {
				if err == nil {
					_, err = kubernetes.NewManifests(stack, name, kubernetes.ManifestsProps{Connection: connection, Name: name, YAML: strings.Join(objects, "\n---\n")})
				}
			}
			return err
		}
	})
}

func TestTheEffectsOfEditingManifests(t *testing.T) {
	t.Parallel()
	const (
		a       = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {script: 'echo \"${HOME}\"'}}"
		b       = "{apiVersion: v1, kind: ConfigMap, metadata: {name: b}}"
		editedB = "{apiVersion: v1, kind: ConfigMap, metadata: {name: b}, data: {a: b}}"
		kept    = "{apiVersion: v1, kind: ConfigMap, metadata: {name: c, annotations: {helm.sh/resource-policy: keep}}}"
		secret  = "{apiVersion: v1, kind: Secret, metadata: {name: s}}"
		shop    = "prod/_eks-helm/manifests-shop"
	)
	snapshotOf := func(objects ...string) string {
		return stacktest.Synth(t, withManifests(map[string][]string{"shop": objects})).Snapshot()
	}
	one, two, withSecret := snapshotOf(a), snapshotOf(a, b), snapshotOf(a, secret)

	assert.Contains(t, withSecret, " kind: Secret\n")
	assert.Empty(t, effects(t, one, two))
	assert.Empty(t, effects(t, one, withSecret))
	assert.Empty(t, effects(t, snapshotOf(a, kept), one))
	assert.Equal(t, []string{"deleted " + shop}, effects(t, two, one))
	assert.Equal(t, []string{"deleted " + shop}, effects(t, withSecret, one))
	assert.Equal(t, []string{"unknown " + shop}, effects(t, two, snapshotOf(a, editedB)))

	failure := failuresOf(t, func(kit stacktest.T) {
		stacktest.Synth(kit, withManifests(map[string][]string{"shop": {a}, "cart": {b}})).AssertHarmless(store(t, two), shop)
	})
	assert.Regexp(t, `effects:\n  refused: prod/_eks-helm/_installed: The manifests named cart .* delete them: object-ConfigMap-default-b-\w+\. Give[^\n]*$`, failure)
}
