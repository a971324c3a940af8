package nodegroup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/internal/attach"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/image"
	"github.com/cdktfeks/cdktf-eks/internal/instance"
)

// A constructor works in four steps, and each step only reads the results of those before it:
//
//  1. The check methods of the props look at each value alone, and return clean copies.
//  2. newSpec derives what follows from them. It reports nothing, so it must cope with values that were refused.
//  3. The rules look for values that do not fit each other. They change nothing, so their order does not matter.
//  4. A builder adds the resources.

// commonProps holds the props that both kinds of group have.
type commonProps struct {
	Size      Size
	Node      Node
	SubnetIDs []string
	Role      iam.RoleOptions
	OwnRole   bool
	Tags      map[string]string
	DependsOn []cdktf.ITerraformDependable
}

func (p commonProps) check(r *check.Report, cluster *attach.View) commonProps {
	p.Size = p.Size.check(r.Field("Size"))
	p.Node = p.Node.check(r.Field("Node"), cluster, p.Tags)
	p.SubnetIDs = r.Field("SubnetIDs").List(p.SubnetIDs, check.SubnetID)
	if p.OwnRole && p.Role.ExistingARN != "" {
		r.Field("OwnRole").Fail("has no effect with Role.ExistingARN: remove one")
	}
	p.Role = cluster.CheckNodeRole(r.Field("Role"), p.Role, cluster.NodeRoleSpec(!p.Node.system().traits().windows(), r.ID), p.Tags)
	return p
}

func (p commonProps) ownRole() bool { return p.OwnRole || !check.IsZero(p.Role) }

// spec describes a group in full: its clean props, and what follows from them. Nothing changes it after newSpec.
type spec struct {
	commonProps
	kind    kind
	cluster *attach.View
	// path leaves out the stack, so that names do not change with the stack's.
	id, path string

	os OS
	// instanceTypes is what the group launches. It is empty where a template or Auto Scaling chooses.
	instanceTypes []string
	instances     []instance.Type
	// version is the nodes' Kubernetes version, in a form that lookups can use.
	version   string
	imageType image.Type
	release   image.Release
	// volumes lists the image's own disks, then the user's.
	volumes    []Volume
	interfaces []NetworkInterface
	subnets    []string
	// namedByInstanceID is kept, as only the rendered user data can tell.
	namedByInstanceID bool
}

func newSpec(r *check.Report, cluster *attach.View, kind kind, props commonProps) spec {
	n := props.Node
	s := spec{commonProps: props, kind: kind, cluster: cluster, id: r.ID, os: n.system()}
	_, s.path, _ = strings.Cut(r.Path(), "/")
	s.instanceTypes, s.instances = chooseInstances(n, kind)
	s.version = cmp.Or(n.KubernetesVersion, cluster.Version)
	s.imageType, s.release = chooseImageType(n, s.instances), chooseRelease(n)
	s.volumes = layOutDisks(n, cluster.Outpost)
	s.interfaces = layOutInterfaces(n, s.instances)
	s.subnets = chooseSubnets(props, cluster.SubnetIDs)
	s.os = withPodLimit(s)
	s.namedByInstanceID = n.namedByInstanceID()
	return s
}

func (s spec) ownTemplate() bool { return !s.kind.withoutTemplate && !s.Node.existingTemplate() }

// rule reports the values of a group that do not fit each other, or its cluster.
type rule func(*check.Report, spec)

var (
	groupRules = []rule{checkInstanceCount, checkDefaultIsOffered, checkCapacity, checkImage, checkOS, checkPodLimit, checkSubnets, checkTags, checkAgainstOtherGroups}
	// templateRules are about what goes into the group's own launch template.
	templateRules = []rule{checkHardware, checkDisks, checkEFA, checkSecurityGroupCount, checkPlacement, checkUserData}
)

// checkRules applies the rules that hold for both kinds of group.
func checkRules(r *check.Report, s spec) {
	more := templateRules
	if s.kind.withoutTemplate {
		more = []rule{checkWithoutTemplate}
	} else if s.Node.existingTemplate() {
		more = []rule{checkBesideExistingTemplate}
	}
	for _, apply := range slices.Concat(groupRules, more) {
		apply(r, s)
	}
}
