package kubernetes

import (
	"cmp"
	"io/fs"
	"time"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/workload"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/helm"
	"github.com/cdktfeks/cdktf-eks/internal/manifest"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// Source is where a chart comes from: a repository, or a folder.
type Source struct {
	// Repository is an https:// or oci:// URL. Helm's own login is used, as from "helm registry login".
	Repository string
	// Chart is its name there. Default, for oci://: the last part of Repository.
	Chart string
	// Version is one exact version, such as "1.2.3".
	Version string
	// Folder holds a chart, from os.DirFS or from "//go:embed all:chart". It is copied into the
	// stack's output, and a change to any file upgrades the release. No other field can be set with it.
	Folder fs.FS
}

// ChartProps describes one release of a Helm chart.
type ChartProps struct {
	// Connection is required.
	Connection *Connection
	// Source is required.
	Source Source
	// Name is the Helm release's name, and must be unique in the cluster. If the namespace already has a release
	// of this name, that release is taken over. Changing it uninstalls the release and installs a new one.
	// Default: the chart's name.
	Name string
	// Namespace is created if it is missing, and stays when the release is removed. Changing it reinstalls the
	// release. Default: that of Workload, or else "default".
	Namespace string
	// Values is YAML, in which tokens may stand for values. Default: none.
	Values string
	// Workload is the IAM role of the chart's pods. The release waits until it exists. Default: none.
	Workload *workload.Workload
	// ServiceAccountAt is the key under which the chart's values describe its service account, usually
	// "serviceAccount". The library sets Workload's name and annotations there. Default: it sets neither.
	ServiceAccountAt string
	// NoWait ends an install or removal without waiting for its pods and load balancers. Default: false.
	NoWait bool
	// Timeout limits each install, upgrade and removal. Default: 15 minutes.
	Timeout time.Duration
	// DependsOn may hold the Release of other charts and manifests. Without it, the chart still waits for the
	// cluster's Ready, for controllers, and for the manifests that declare its Namespace or any CRD. Default:
	// nothing more.
	DependsOn []cdktf.ITerraformDependable
}

// Chart is an installed chart.
type Chart struct {
	constructs.Construct
	// Release is the helm_release. Use AddOverride for its other arguments.
	Release cdktf.TerraformResource
}

// ReleaseName returns the name of the Helm release. What uses it waits for the release.
func (c *Chart) ReleaseName() string { return helm.NameOf(c.Release) }

var valuesPath = check.Pattern(`[\w-]+(\.[\w-]+)*`, `keys joined by dots, such as "controller.serviceAccount"`)

// NewChart installs a Helm chart.
func NewChart(scope constructs.Construct, id string, props ChartProps) (*Chart, error) {
	r := check.New(scope, id, props)
	connection := helm.To(r, props.Connection)
	if connection == nil {
		return nil, r.Err()
	}
	release := helm.Release{
		Chart:     helm.Source(props.Source).Check(r.Field("Source"), helm.Source{}),
		Namespace: r.Field("Namespace").Text(props.Namespace, check.Namespace),
		Stage:     model.Applications, NoWait: props.NoWait, Timeout: helm.CheckTimeout(r.Field("Timeout"), props.Timeout),
		Needs: []string{manifest.AnyType},
	}
	if name := cmp.Or(props.Name, release.Chart.Name); name != "" {
		release.Name = helm.CheckName(r.Field("Name"), name)
	}
	values := helm.ReadValues(r.Field("Values"), props.Values)
	at := checkWorkload(r, props, &release, values)
	release.Namespace = cmp.Or(release.Namespace, defaultNamespace)
	helm.CheckRecord(r.Field("Values"), release.Chart, "with the chart's templates, that is too much: split the chart", tf.Marshal(values.Parsed))
	if err := connection.Prepare(r, release.Chart); err != nil {
		return nil, err
	}

	if w := props.Workload; at == "" {
		release.Values = values.Over(nil)
	} else {
		release.LateValues = func() []string {
			return values.Over(helm.At(at, helm.ServiceAccount(w.ServiceAccount, w.Annotations())))
		}
	}
	chart := &Chart{}
	site := connection.View.Mount(r, chart, nil, props.DependsOn)
	if props.Workload != nil {
		// Within a stack, the cluster's Ready waits for the role.
		if other := tf.StackOf(props.Workload); other != site.Stack {
			site.Stack.AddDependency(other.TerraformStack)
		}
	}
	chart.Release = connection.Install(site, release)
	return chart, nil
}

const defaultNamespace = "default"

// checkWorkload returns the clean ServiceAccountAt, and gives the release its workload's namespace.
func checkWorkload(r *check.Report, props ChartProps, release *helm.Release, values helm.Values) string {
	f, w := r.Field("ServiceAccountAt"), props.Workload
	at := helm.Literal(f, props.ServiceAccountAt, valuesPath)
	if w == nil {
		if at != "" {
			f.Fail("has no effect without Workload: set that, or remove this")
		}
		return ""
	}
	if w.Construct == nil {
		r.Field("Workload").Fail("is not a workload: pass the result of workload.New")
		return ""
	}
	if other := tf.StackOf(w); other != r.Stack && *other.DependsOn(r.Stack.TerraformStack) {
		r.Field("Workload").Fail("is in a stack that depends on this one: move it to this stack, or to an earlier one")
	}
	if release.Namespace = cmp.Or(release.Namespace, w.Namespace); release.Namespace != w.Namespace && !token.InAny(release.Namespace, w.Namespace) {
		r.Field("Namespace").Reject(release.Namespace, "is not that of Workload, whose role works only in %s: leave it empty", check.Quote(w.Namespace))
	}
	if at != "" {
		values.RefuseOthers(r.Field("Values"), helm.Fixed{Path: at + ".name", Value: w.ServiceAccount, From: "Workload"})
	}
	return at
}
