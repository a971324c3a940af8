package kubernetes

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/helm"
	"github.com/cdktfeks/cdktf-eks/internal/model"
)

// ManifestsProps describes Kubernetes objects that are installed, changed and removed together.
type ManifestsProps struct {
	// Connection is required.
	Connection *Connection
	// Name is required. It has up to 43 characters, and is unique in the cluster. The Helm release
	// that holds the objects is named "manifests-" and then this.
	Name string
	// YAML holds any number of objects, as kubectl takes them. Tokens may stand for values. Nothing is templated,
	// so {{ }} and ${ } stay as they are. It is required unless Files is set.
	YAML string
	// Files holds more objects, in each .yaml, .yml and .json file at any depth. Default: none.
	Files fs.FS
	// Namespace is that of the objects that name none. It is not created unless an object declares it.
	// Default: "default".
	Namespace string
	// NoWait ends an install or removal without waiting for its pods and load balancers. Default: false.
	NoWait bool
	// Timeout limits each install, upgrade and removal. Default: 15 minutes.
	Timeout time.Duration
	// DependsOn may hold the Release of charts and other manifests. The Namespaces and CRDs among the objects do
	// not wait for it. Without it, the objects still wait for the cluster's Ready, for controllers, and for the
	// manifests that declare their namespaces and CRDs. Default: nothing more.
	DependsOn []cdktf.ITerraformDependable
}

// Manifests are installed objects.
type Manifests struct {
	constructs.Construct
	// Release is the helm_release, which is complete once all of the objects exist. Each Namespace and CRD has a
	// release of its own, which this one waits for.
	Release cdktf.TerraformResource
}

// ReleaseName returns the name of the Helm release. What uses it waits for the release.
func (m *Manifests) ReleaseName() string { return helm.NameOf(m.Release) }

// NewManifests installs Kubernetes objects.
func NewManifests(scope constructs.Construct, id string, props ManifestsProps) (*Manifests, error) {
	r := check.New(scope, id, props)
	connection := helm.To(r, props.Connection)
	if connection == nil {
		return nil, r.Err()
	}
	release := helm.Release{
		Name:  helm.CheckManifestsName(r.Field("Name"), props.Name),
		Stage: model.Applications, NoWait: props.NoWait, Timeout: helm.CheckTimeout(r.Field("Timeout"), props.Timeout),
	}
	namespace := cmp.Or(r.Field("Namespace").Text(props.Namespace, check.Namespace), defaultNamespace)
	objects := connection.NewObjects(r)
	objects.Read(r.Field("YAML"), props.YAML, namespace)
	all := r.Field("YAML")
	if !check.IsNil(props.Files) {
		all = r.Field("Files")
		files, err := helm.ReadFiles(props.Files, isManifest)
		if err != nil {
			all.Fail("%v", err)
		}
		for _, name := range slices.Sorted(maps.Keys(files)) {
			objects.Read(all.Key(name), string(files[name]), namespace)
		}
	}
	if err := objects.Prepare(all); err != nil {
		return nil, err
	}

	m := &Manifests{}
	m.Release = objects.Install(connection.View.Mount(r, m, nil, props.DependsOn), release)
	return m, nil
}

func isManifest(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
}
