package karpenter

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/Masterminds/semver/v3"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/kubernetes"
	"github.com/cdktfeks/cdktf-eks/constructs/partition"
	"github.com/cdktfeks/cdktf-eks/internal/catalog"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/helm"
)

// DefaultVersion is the release of Karpenter that the permissions and manifests follow.
const DefaultVersion = catalog.KarpenterVersion

// Install describes Karpenter inside the cluster. The zero value is the controller and
// one pool with its class, both named "default".
//
// Whoever runs Terraform must be an admin of the cluster and be able to reach its API.
type Install struct {
	// Version is that of both charts. Default: [DefaultVersion], which moves with this library.
	Version string
	// Charts is where the charts karpenter and karpenter-crd are: an oci:// or https://
	// repository, or the absolute path of a folder. Default: "oci://public.ecr.aws/karpenter".
	Charts string
	// Values is YAML for the controller's chart, and overrides the library's values. Default: none.
	Values string
	// IsolatedVPC is for a cluster with no route to the internet. It implies
	// [Props.InstanceProfile]. Default: false.
	IsolatedVPC bool
	// NodePools holds the pools, by name. A pool named "default" exists beside them: list it here to change it.
	// Default: only that one.
	NodePools map[string]NodePool
	// NoDefaultPool leaves out the pool "default", and so removes any nodes it has. Default: false.
	NoDefaultPool bool
	// NodeClasses holds the classes, by name. Default: one named "default", if a pool uses it.
	NodeClasses map[string]NodeClass
	// Manifests holds the text of YAML files, each with any number of NodePool and EC2NodeClass objects. They
	// exist beside NodePools and NodeClasses. A class that leaves out its role, selectors or image gets the
	// defaults. Default: none.
	Manifests []string
	// Connection supplies the Helm provider, and must lead to the same cluster. The provider then stays when you
	// remove Karpenter, so that takes only one deploy. Default: none, so Karpenter has a provider of its own.
	Connection *kubernetes.Connection
	// HelmProvider is a provider of your own for this cluster, if there is no Connection. Default: a new one under
	// an alias, which runs the AWS CLI for a token and leaves your providers as they are.
	HelmProvider cdktf.TerraformProvider
	// Timeout limits each install, upgrade and removal of a release. That includes draining all of Karpenter's
	// nodes on destroy. Default: 15 minutes.
	Timeout time.Duration
	// Uninstall removes the releases and their nodes, but keeps the Helm provider, without which Terraform could
	// not remove them. If you have no Connection, deploy it once before you remove Install. Default: false.
	Uninstall bool
}

const (
	defaultName   = "default"
	defaultCharts = "oci://public.ecr.aws/karpenter"
)

var (
	versionRule = check.Pattern(`1\.(0|[1-9]\d{0,3})\.(0|[1-9]\d{0,3})`, `a full release of Karpenter v1, such as "`+DefaultVersion+`"`)
	chartsRule  = check.Pattern(`(oci://|https?://|/|[A-Za-z]:[/\\]).+`, "an oci:// or https:// repository, or an absolute path")
	// A name becomes the value of a label on each node.
	objectNameRule = check.Pattern(`[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*`,
		"lower-case letters, digits, hyphens and dots, with a letter or digit at each end")
)

// installation is an Install that has been checked.
type installation struct {
	Install
	// values is Values parsed, unless it is one token and so opaque.
	values       object
	opaqueValues bool
	pools        map[string]pool
	classes      map[string]class
	connection   *helm.Connection
	nodesChart   helm.Chart
	chartFolder  string
	partition    partition.Partition
}

func (b *builder) checkInstall(f check.Field) *installation {
	in := &installation{Install: *b.props.Install, pools: map[string]pool{}, classes: map[string]class{}, partition: f.Report.Partition}
	b.checkConnection(f, in)
	if in.Uninstall {
		check.Unused(f, in.Install, "with Uninstall: remove it", "Uninstall", "HelmProvider", "Connection")
		return in
	}
	for _, name := range []string{crdRelease, chartName, nodesRelease} {
		helm.CheckName(f, name)
	}
	if b.cluster.AutoMode {
		f.Fail("cannot be used with Auto Mode, which owns Karpenter's CRDs in the cluster: use Auto Mode's custom pools, or install the controller yourself")
	}
	in.checkVersion(f.Field("Version"), b.cluster.Version)
	in.Charts = strings.TrimSuffix(cmp.Or(f.Field("Charts").Text(in.Charts, chartsRule), defaultCharts), "/")
	helm.CheckTimeout(f.Field("Timeout"), in.Timeout)
	in.checkValues(f.Field("Values"), b.ownValues())
	b.checkPoolsAndClasses(f, in)
	b.checkIsolation(f, in)
	b.fitToPrefixes(in)
	if len(in.classes) > 0 && b.cluster.Provider.OpaqueTags {
		f.Warn("cannot pass the AWS provider's default tags on to nodes, as their keys are tokens: repeat them in Tags")
	}
	return in
}

func objectNames[T any](f check.Field, objects map[string]T) []string {
	sorted := slices.Sorted(maps.Keys(objects))
	for _, name := range sorted {
		checkObjectName(f, name)
	}
	return sorted
}

func checkObjectName(f check.Field, name string) {
	objectNameRule(f, name)
	f.MaxLength(name, 63)
}

func (b *builder) checkConnection(install check.Field, in *installation) {
	in.HelmProvider = helm.CheckProvider(install.Field("HelmProvider"), in.HelmProvider)
	if in.Connection == nil {
		return
	}
	f := install.Field("Connection")
	if in.connection = helm.CheckHolder(f, in.Connection); in.connection != nil && in.connection.View != b.cluster {
		f.Fail("leads to another cluster: pass the connection to Cluster")
	}
	if in.HelmProvider != nil {
		install.Field("HelmProvider").Fail("has no effect with Connection: give it to the connection")
	}
}

func (in *installation) checkVersion(f check.Field, kubernetesVersion string) {
	in.Version = cmp.Or(f.Text(in.Version, func(f check.Field, value string) string {
		return versionRule(f, strings.TrimPrefix(strings.ToLower(value), "v"))
	}), DefaultVersion)
	minor, _ := check.Minor(kubernetesVersion)
	version, err := semver.StrictNewVersion(in.Version)
	if oldest, known := catalog.OldestKarpenter[minor]; known && err == nil && version.LessThan(semver.MustParse(oldest)) {
		f.Reject(in.Version, "does not support Kubernetes %s: use %s or later", kubernetesVersion, oldest)
	}
}

func (b *builder) checkPoolsAndClasses(f check.Field, in *installation) {
	classes, pools := f.Field("NodeClasses"), f.Field("NodePools")
	addClass := func(name string, c NodeClass) {
		in.classes[name] = b.checkClass(c, readSpec(classes.Key(name), c.Spec, classShape, in.Version))
	}
	addPool := func(name string, p NodePool) {
		in.pools[name] = checkPool(p, readSpec(pools.Key(name), p.Spec, poolShape, in.Version))
	}
	for _, name := range objectNames(classes, in.NodeClasses) {
		addClass(name, in.NodeClasses[name])
	}
	for _, name := range objectNames(pools, in.NodePools) {
		addPool(name, in.NodePools[name])
	}
	b.checkManifests(f, in)
	if _, listed := in.pools[defaultName]; listed && in.NoDefaultPool {
		f.Field("NoDefaultPool").Fail("contradicts the pool %q in NodePools or Manifests: remove one", defaultName)
	} else if !listed && !in.NoDefaultPool {
		addPool(defaultName, NodePool{})
	}

	used := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(in.pools)) {
		p := in.pools[name]
		if _, listed := in.classes[p.NodeClass]; !listed && p.NodeClass == defaultName {
			addClass(defaultName, NodeClass{})
		} else if !listed {
			p.field("NodeClass").Reject(p.NodeClass, "is not a key of NodeClasses, nor a class in Manifests: add the class, or use one that is there")
			continue
		}
		p.checkWith(in.classes[p.NodeClass])
		used[p.NodeClass] = true
	}
	for _, name := range slices.Sorted(maps.Keys(in.classes)) {
		if !used[name] && len(in.pools) > 0 {
			in.classes[name].owner.Warn("is used by no pool here: name it as a pool's NodeClass")
		}
	}
}

func (in *installation) hasWindows() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(in.classes)), class.isWindows)
}
