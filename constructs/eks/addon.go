package eks

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksaddon"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/internal/addon"
	"github.com/cdktfeks/cdktf-eks/internal/attach"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/permissions"
	"github.com/cdktfeks/cdktf-eks/internal/role"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// Addon configures an EKS add-on. The zero value is its most recent version, with an IAM role if the add-on is
// known to need one.
type Addon struct {
	// Skip leaves out an add-on that the library would install. Use it to run another CNI, or to install the
	// add-on from another stack with [NewAddon]. No other field can be set with it. Default: false.
	Skip bool
	// Version is one such as "v1.19.2-eksbuild.1", or [DefaultAddonVersion]. Default:
	// the most recent for the cluster's version, so a deploy may upgrade the add-on.
	Version string
	// Configuration is JSON or YAML that follows the add-on's schema, which "aws eks describe-addon-configuration"
	// prints. Default: none.
	Configuration string

	// Role configures the add-on's IAM role. Setting it, or Identity, gives a role to an add-on that has none by
	// default. vpc-cni then stops using the node's role.
	Role iam.RoleOptions
	// Identity defaults to Pod Identity, or to IRSA if the pods run on Fargate.
	Identity iam.Identity
	// Namespace and ServiceAccount tell the library where the add-on's pods run, so that it can give them a role.
	// They do not move the pods. Default: known for the common add-ons. To give any other a role, set both.
	Namespace, ServiceAccount string

	// BeforeCompute installs the add-on before any EC2 node exists, which works only for a DaemonSet. Default:
	// true for vpc-cni, kube-proxy and the Pod Identity agent. All others wait for compute that can run them.
	BeforeCompute bool
	// ConflictsOnCreate says what EKS does if the cluster already runs the software without the add-on. It cannot
	// be PreserveConflicts. Default: FailOnConflicts.
	ConflictsOnCreate Conflicts
	// ConflictsOnUpdate says what EKS does with fields that someone has edited in the cluster. Default:
	// OverwriteConflicts.
	ConflictsOnUpdate Conflicts
	// RemoveOnDelete uninstalls the software when you later remove the add-on from the program. Deploy it before
	// that. Default: false, which leaves the software running, unmanaged. An add-on for which the library made a
	// role is always uninstalled, as that role is deleted.
	RemoveOnDelete bool
	// Timeouts default to the provider's.
	Timeouts Timeouts
	// Tags are added to the cluster's. Default: none.
	Tags map[string]string
}

// Conflicts says what EKS does where the cluster differs from an add-on.
type Conflicts string

// The ways to resolve conflicts.
const (
	FailOnConflicts    Conflicts = "NONE"
	OverwriteConflicts Conflicts = "OVERWRITE"
	PreserveConflicts  Conflicts = "PRESERVE"
)

// DefaultAddonVersion is the version that EKS marks as its default for the cluster's.
const DefaultAddonVersion = "default"

// The add-ons that the library installs by itself.
const (
	VPCCNI           = "vpc-cni"
	KubeProxy        = "kube-proxy"
	CoreDNS          = "coredns"
	PodIdentityAgent = "eks-pod-identity-agent"
)

// AddonProps describes an add-on that is installed by a construct of its own, rather than through
// ClusterProps.Addons.
type AddonProps struct {
	// Cluster is required.
	Cluster *Cluster
	// Name is required. For an add-on that the cluster installs by default, such as CoreDNS, also set Skip in the
	// cluster's Addons.
	Name string
	// Addon holds its version, configuration and role. Default: see [Addon].
	Addon Addon
	// DependsOn makes the add-on and its role wait. Default: nothing.
	DependsOn []cdktf.ITerraformDependable
}

// InstalledAddon is an add-on that [NewAddon] installed.
type InstalledAddon struct {
	constructs.Construct

	Resource eksaddon.EksAddon
	// Role is empty if the add-on has none.
	Role iam.Role
}

// NewAddon installs an add-on by a construct of its own. You need it on an existing cluster, and when the add-on
// must be in the stack that has the cluster's compute. Elsewhere, listing the add-on in [ClusterProps] does the
// same.
func NewAddon(scope constructs.Construct, id string, props AddonProps) (*InstalledAddon, error) {
	r := check.New(scope, id, props)
	view := attach.To(r, props.Cluster)
	if view == nil {
		return nil, r.Err()
	}
	view.RefuseOutposts(r, "EKS add-ons")
	f := r.Field("Name")
	name := f.Required(props.Name, addonNameRule, `set one such as "coredns"`)
	checked := props.Addon.check(r.Field("Addon"), name, view.Cluster, view.InheritedTags())
	_, installed := view.Addon(name)
	switch {
	case token.In(name):
		f.Fail("is a token, but it decides the add-on's role and order: use a literal")
	case checked.Skip:
		r.Field("Addon").Field("Skip").Fail("has no effect here: remove the call instead")
	case (checked.BeforeCompute || addon.RunsBeforeNodes(name)) && !view.Existing:
		f.Reject(name, "comes before the cluster's nodes: list it in the cluster's Addons")
	case checked.BeforeCompute:
		r.Field("Addon").Field("BeforeCompute").Fail("has no effect on an existing cluster: put the add-on in the groups' DependsOn")
	case installed || name == CoreDNS && !view.Existing && !slices.Contains(view.SkippedAddons, name):
		f.Reject(name, "is already installed on the cluster: remove one, or set Skip in the cluster's Addons")
	default:
		f.Claim(check.InCluster, "the add-on", name)
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	a := &InstalledAddon{}
	a.Resource, a.Role = view.Install(view.Mount(r, a, nil, props.DependsOn), checked.spec(name, view.Cluster))
	return a, nil
}

// ARN returns the add-on's ARN.
func (a *InstalledAddon) ARN() string { return *a.Resource.Arn() }

var addonVersionRule = check.Pattern(`v\d+\.\d+\.\d+-[\w.-]+`, `a full version such as "v1.19.2-eksbuild.1", or eks.DefaultAddonVersion`)

func addonNameRule(f check.Field, name string) string { return check.EKSName(f, strings.ToLower(name)) }

func checkAddons(f check.Field, addons map[string]Addon, cluster *attach.Cluster, tags map[string]string) map[string]Addon {
	clean := map[string]Addon{}
	for _, key := range slices.Sorted(maps.Keys(addons)) {
		name := f.Key(key).Required(key, addonNameRule, "name the add-on")
		if _, repeated := clean[name]; repeated {
			f.Key(key).Fail("is listed twice: keep one")
		}
		clean[name] = addons[key].check(f.Key(key), name, cluster, tags)
	}
	return clean
}

func (a Addon) check(f check.Field, name string, cluster *attach.Cluster, tags map[string]string) Addon {
	pod, common := addon.PodOf(name)
	if a.BeforeCompute && common && !pod.DaemonSet {
		f.Field("BeforeCompute").Fail("would make nodes wait for an add-on that needs a node: remove it")
	}
	if a.Skip {
		if !common && !addon.RunsBeforeNodes(name) {
			f.Field("Skip").Warn("has no effect, as the library installs only %s, %s, %s and %s unasked", VPCCNI, KubeProxy, CoreDNS, PodIdentityAgent)
		}
		check.Unused(f, a, "on a skipped add-on: remove it, or remove Skip", "Skip")
		return Addon{Skip: true}
	}
	a.Version = f.Field("Version").Text(a.Version, func(f check.Field, version string) string {
		if version = strings.ToLower(version); version == DefaultAddonVersion {
			return version
		}
		return addonVersionRule(f, version)
	})
	a.Configuration = addon.CheckConfiguration(f.Field("Configuration"), a.Configuration)
	a.checkFit(f, name, cluster.Version)
	if a.BeforeCompute && (addon.Spec{Name: name, Version: a.Version}).Controller() != nil {
		// This is no fault, as it did no harm where the add-on was listed after the nodes were there.
		f.Field("BeforeCompute").Warn("is passed over, as the add-on also has a Deployment, which needs a node: remove it")
		a.BeforeCompute = false
	}
	a.ConflictsOnCreate = Conflicts(f.Field("ConflictsOnCreate").Text(string(a.ConflictsOnCreate), check.OneOf(FailOnConflicts, OverwriteConflicts)))
	a.ConflictsOnUpdate = Conflicts(f.Field("ConflictsOnUpdate").Text(string(a.ConflictsOnUpdate),
		check.OneOf(FailOnConflicts, OverwriteConflicts, PreserveConflicts)))
	a.Timeouts.check(f.Field("Timeouts"))
	f.Field("Tags").Tags(a.Tags, tags)

	known, _ := permissions.ForAddon(name, cluster.Target())
	a.Identity = cluster.CheckIdentity(f.Field("Identity"), a.Identity)
	a.Role = role.Check(f.Field("Role"), a.Role, addonRoleSpec(cluster, name), tags, a.Tags)
	if name == PodIdentityAgent && a.hasRole(name, cluster) {
		f.Fail("hands out credentials, and uses the node's role to do so: remove Role and Identity")
	}
	if !a.hasRole(name, cluster) {
		if known.Needs != "" {
			f.Warn("gets no AWS access, as it has no safe default: set Role to %s", known.Needs)
		}
		if a.ServiceAccount != "" {
			f.Field("ServiceAccount").Fail("has no effect without a role: set Role, or remove it")
		}
	}
	a.Namespace = f.Field("Namespace").Text(cmp.Or(a.Namespace, known.Namespace), check.Namespace)
	a.ServiceAccount = f.Field("ServiceAccount").Text(cmp.Or(a.ServiceAccount, known.ServiceAccount), check.ObjectName)
	if a.hasRole(name, cluster) && (a.Namespace == "" || a.ServiceAccount == "") {
		f.Field("Role").Fail("needs to know the add-on's pods: set Namespace and ServiceAccount, as `aws eks describe-addon-configuration` and the add-on's docs give them")
	}
	if a.hasRole(name, cluster) {
		a.spec(name, cluster).Account.Claim(f)
	}
	return a
}

// spec describes a checked add-on to the packages that build it.
func (a Addon) spec(name string, cluster *attach.Cluster) attach.Addon {
	spec := attach.Addon{Spec: addon.Spec{
		Name: name, Version: a.Version, Configuration: a.Configuration, Namespace: a.Namespace,
		BeforeCompute: a.BeforeCompute, RemoveOnDelete: a.RemoveOnDelete, Timeouts: a.Timeouts, Tags: a.Tags,
		ConflictsOnCreate: string(a.ConflictsOnCreate), ConflictsOnUpdate: string(a.ConflictsOnUpdate),
	}}
	if a.hasRole(name, cluster) {
		spec.Account = &attach.ServiceAccount{Pod: spec.Pod(), Name: a.ServiceAccount, Identity: a.Identity, Options: a.Role, Spec: addonRoleSpec(cluster, name)}
	}
	return spec
}

// hasRole is false for vpc-cni by default, which uses the node's role: a node can
// then get addresses before anything else in the cluster works.
func (a Addon) hasRole(name string, cluster *attach.Cluster) bool {
	known, ok := permissions.ForAddon(name, cluster.Target())
	return a.Identity != "" || !check.IsZero(a.Role) || ok && known.Needs == "" && name != VPCCNI
}

func addonRoleSpec(cluster *attach.Cluster, name string) role.Spec {
	known, _ := permissions.ForAddon(name, cluster.Target())
	return role.Spec{
		Name: []string{cluster.Name, name}, Description: "EKS add-on " + name,
		AWSPolicies: known.Set.AWSPolicies, Statements: known.Set.Statements,
	}
}
