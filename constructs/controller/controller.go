// Package controller installs the controllers that most clusters need and that EKS has no add-on for.
//
// Each constructor makes the controller's IAM role and Helm release, and sets the chart's values that follow from
// the cluster. A controller is installed after the cluster's Ready, and before all charts and manifests of its
// stack. It is removed in the reverse order.
//
// You can rename a controller's construct, or move it within its stack, and nothing is reinstalled.
package controller

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/kubernetes"
	"github.com/cdktfeks/cdktf-eks/constructs/partition"
	"github.com/cdktfeks/cdktf-eks/internal/attach"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/helm"
	"github.com/cdktfeks/cdktf-eks/internal/manifest"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
	"github.com/cdktfeks/cdktf-eks/internal/yamldoc"
)

// Chart says where a controller comes from, and how it is installed. The zero value is the project's own chart and
// image.
type Chart struct {
	// Source names a mirror of the chart, or another version. A field that you leave out is taken from the
	// project's own chart. Set Version in production, or a new release of this library upgrades the controller.
	Source kubernetes.Source
	// Image is a copy of the controller's image, without a tag. Default: the project's.
	Image string
	// Namespace defaults to "kube-system", or for External Secrets to "external-secrets".
	Namespace string
	// Values is YAML that overrides the library's values. A value that contradicts the cluster, such as another
	// cluster's name, is refused. Default: none.
	Values string
	// Timeout limits each install, upgrade and removal. Default: 15 minutes.
	Timeout time.Duration
}

// Controller is an installed controller.
type Controller struct {
	constructs.Construct
	// Release is the helm_release. Use AddOverride for its other arguments.
	Release cdktf.TerraformResource
	// Role is the zero value for a device plugin, which needs none.
	Role iam.Role
}

// ReleaseName returns the name of the Helm release. What uses it waits for the release.
func (c *Controller) ReleaseName() string { return helm.NameOf(c.Release) }

// project is what the library knows of a controller's chart.
type project struct {
	// title names the project in messages.
	title  string
	source helm.Source
	// namespace is empty for kube-system.
	namespace string
	// imageAt is the path of the image in the values.
	imageAt string
	// placementAt starts the paths of the tolerations, the node selector and the pods' labels.
	placementAt string
	// accountAt is the path of the service account, and empty for a project without a role.
	accountAt string
	// podName is the pods' label app.kubernetes.io/name, where it is not the chart's name.
	podName string
}

// builder carries checked props through the steps that all controllers share.
type builder struct {
	project
	report     *check.Report
	connection *helm.Connection
	cluster    *attach.View
	release    helm.Release
	image      string
	values     helm.Values
	account    attach.ServiceAccount
	// site is the construct's. Beside is where the release's AWS resources go.
	site   tf.Site
	beside func() tf.Site
}

var imageRule = check.Pattern(`[a-z0-9.-]+(:\d+)?(/[a-z0-9._-]+)+`,
	"a registry and a path without a tag or a scheme, such as registry.example.com/mirror/controller; a tag goes in Values")

// start checks what all controllers take. It returns nil if nothing more can be checked.
func (p project) start(r *check.Report, connection *kubernetes.Connection, chart Chart) *builder {
	b := &builder{project: p, report: r, connection: helm.To(r, connection)}
	if b.connection == nil {
		return nil
	}
	f := r.Field("Chart")
	b.cluster = b.connection.View
	b.release = helm.Release{
		Name:      helm.CheckName(r.Field("Connection"), p.source.Chart),
		Namespace: cmp.Or(f.Field("Namespace").Text(chart.Namespace, check.Namespace), p.namespace, helm.SystemNamespace),
		Chart:     helm.Source(chart.Source).Check(f.Field("Source"), p.source),
		Stage:     model.Controllers, Timeout: helm.CheckTimeout(f.Field("Timeout"), chart.Timeout),
		Needs: []string{manifest.AnyType},
	}
	b.values = helm.ReadValues(f.Field("Values"), chart.Values)
	helm.RefuseDottedKeys(f.Field("Values"), b.values.Parsed)
	if b.image = f.Field("Image").Text(chart.Image, imageRule); b.image != "" {
		b.fix(helm.Fixed{Path: p.imageAt, Value: b.image, From: "Image"})
	}
	return b
}

// fix refuses values of the user's that contradict these.
func (b *builder) fix(fixed ...helm.Fixed) {
	b.values.RefuseOthers(b.report.Field("Chart").Field("Values"), fixed...)
}

func (b *builder) hasOwnImage() bool { return b.image != "" || b.values.Sets(b.imageAt) }

// beyondPublicRegistries reports whether the cluster is where the projects' registries are blocked or slow.
func (b *builder) beyondPublicRegistries() bool {
	reach := []partition.Partition{partition.Commercial, partition.GovCloud, partition.EuropeanSovereign}
	return !slices.Contains(reach, b.cluster.Partition) && !token.In(string(b.cluster.Partition))
}

// prepare ends the checks.
func (b *builder) prepare() error {
	if b.beyondPublicRegistries() && !b.hasOwnImage() {
		b.report.Field("Chart").Field("Image").Warn("is unset, and nodes in %s may not reach the registry of %s: set it to a copy", b.cluster.Partition, b.title)
	}
	return b.connection.Prepare(b.report, b.release.Chart)
}

// mount adds the construct to the tree.
func (b *builder) mount(self constructs.Construct, tags map[string]string, dependsOn []cdktf.ITerraformDependable) {
	b.site = b.cluster.Mount(b.report, self, tags, dependsOn)
	// Only the release waits for the user's dependencies. The role is part of the cluster's Ready, which they may wait for.
	plain := b.site
	plain.After = nil
	b.beside = sync.OnceValue(func() tf.Site { return b.connection.Beside(plain, b.release.Name) })
}

// install builds the release. The late values are asked for at synth, when all compute is known.
func (b *builder) install(c *Controller, values helm.Object, late func() helm.Object) {
	if b.image != "" {
		values = yamldoc.Merge(values, helm.At(b.imageAt, b.image))
	}
	b.release.LateValues = func() []string { return b.values.Over(yamldoc.Merge(values, late())) }
	c.Release = b.connection.Install(b.site, b.release)
}
