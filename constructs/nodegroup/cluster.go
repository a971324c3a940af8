package nodegroup

import (
	"path"
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksaccessentry"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/access"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/kubelet"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/role"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// This file holds all that a group asks of its cluster or adds to it. The other files only read the cluster's facts.

// builder adds the resources of a group that has passed its checks.
type builder struct {
	spec
	site tf.Site
	role *role.Built
	// A node cannot join without the addresses in waitFor, nor without what the cluster provides for needs.
	waitFor []string
	needs   []model.Need
	// newRole is the attribute that changes when a self-managed group gets another role of ours.
	newRole string
	// ending says how the nodes of a self-managed group end.
	ending model.Ending
}

// mount adds the group to the tree, with its role.
func mount(r *check.Report, s spec, self constructs.Construct) *builder {
	b := &builder{spec: s, site: s.cluster.Mount(r, self, s.Tags, s.DependsOn)}
	windows := s.os.traits().windows()
	// A role has one access entry, and a new type for it would shut out the running nodes. So each type has a role.
	naming := ""
	if s.namedByInstanceID {
		naming = "-instance-id"
	}
	if s.ownRole() {
		b.role = s.cluster.Role(b.site, "role"+naming, s.cluster.NodeRoleOptions(s.Role), s.cluster.NodeRoleSpec(!windows, s.id))
	} else {
		name := s.kind.name + naming
		if windows {
			name += "-windows"
		}
		b.role = s.cluster.SharedNodeRole(name+"-nodes", s.cluster.NodeRoleSpec(!windows, name))
	}
	// EKS gives nodes with no launch template only its primary security group.
	b.needs = s.cluster.ExpectNodes(b.site, model.Nodes{Windows: windows, InPrimaryGroup: s.kind.withoutTemplate, Managed: s.kind.launchedByEKS})
	if !windows { // The pods of Windows nodes stay in their node's subnet.
		s.cluster.GuardPodZones(b.site, "pod-zones", "the SubnetIDs of "+s.path, s.SubnetIDs)
	}
	b.waitFor = slices.Clone(b.role.Needs)
	return b
}

// grantAccess returns the role's access entry, which is nil where EKS makes it.
func (b *builder) grantAccess() eksaccessentry.EksAccessEntry {
	entry, addresses := b.cluster.GrantNodes(nodeGrant(b.spec, b.role.ARN))
	b.waitFor = append(b.waitFor, addresses...)
	if b.ownRole() { // Each kind of group has shared roles of its own.
		guardEntryMaker(b.cluster.Shared(), b.role.ARN, entry.Resource != nil)
	}
	return entry.Resource
}

// addGroup creates the resource that launches the nodes, and lets add-ons and the cluster's Ready wait for it.
func addGroup[C any, R cdktf.TerraformResource](b *builder, site tf.Site, create func(constructs.Construct, *string, *C) R, config *C, l launch) R {
	resource := tf.New(site, "group", create, config, slices.Concat(b.waitFor, l.firewallRules)...)
	step := b.cluster.AddStep(b.site, resource, model.Step{Needs: b.needs})
	compute := model.Compute{Kind: model.LinuxNodes, Resource: step, Nodes: b.Size.Desired, Taints: kubelet.Repelling(b.Node.Taints)}
	if b.os.traits().windows() {
		compute.Kind = model.WindowsNodes
	}
	if b.Node.capacityBlock() { // It has nodes only while the block lasts.
		compute.Nodes = 0
	}
	compute.Group = b.facts(resource)
	b.cluster.AddCompute(compute)
	return resource
}

// nodeGrant is the access of the node's role. The entry that EKS makes for a managed group is of the Linux type,
// so a group that needs another type needs ours first.
func nodeGrant(s spec, roleARN string) access.Grant {
	if s.namedByInstanceID {
		return access.Grant{Principal: roleARN, Type: model.EC2Auto}
	}
	if s.os.traits().windows() {
		return access.Grant{Principal: roleARN, Type: model.EC2Windows}
	}
	return access.Grant{Principal: roleARN, Type: s.kind.linuxEntry}
}

// checkAgainstOtherGroups refuses what AWS would refuse only during the apply.
func checkAgainstOtherGroups(r *check.Report, s spec) {
	r.Field("Name").Claim(s.kind.uniqueIn, s.kind.noun+" named", s.kind.exactName)
	r.Field("Node.TemplateName").Claim(check.InRegion, "a launch template named", s.Node.TemplateName)
	r.Field("Node.Placement.Name").Claim(check.InRegion, "a placement group named", s.Node.Placement.Name)
	s.cluster.RefusePrimaryGroup(r.Field("Node.SecurityGroup.ExistingID"), s.Node.SecurityGroup.ExistingID)
	// A group finds its live size by its nodes' Name tag, which holds only the last part of its path.
	namesake := slices.IndexFunc(s.cluster.Compute, func(other model.Compute) bool {
		return (other.Kind == model.LinuxNodes || other.Kind == model.WindowsNodes) && path.Base(other.Path) == s.id
	})
	if _, named := s.Tags["Name"]; namesake >= 0 && !named && !s.Size.terraformOwns() {
		r.Field("id").Warn("is also that of %s, so either group starts with as many nodes as both run, up to its Max: give one another id", s.cluster.Compute[namesake].Path)
	}
	s.cluster.CheckGrant(r.Field("Role.ExistingARN"), nodeGrant(s, s.Role.ExistingARN))
}

func checkManagedGroupQuota(r *check.Report, s spec) {
	const defaultQuota = 30
	if s.cluster.Count("aws_eks_node_group") == defaultQuota {
		r.Field("Cluster").Warn("has more than %d managed groups, EKS's default quota, so check that the account's is higher", defaultQuota)
	}
}
