package nodegroup

import (
	"github.com/cdktfeks/cdktf-eks/constructs/firewall"
	"github.com/cdktfeks/cdktf-eks/internal/attach"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/kubelet"
	"github.com/cdktfeks/cdktf-eks/internal/secgroup"
)

// Node describes each instance of a group.
type Node struct {
	// InstanceTypes lists up to 20 types (40 if self-managed) of one architecture, the preferred one first.
	// Default: m6i.large, m6g.large for an arm64 ImageType, or the type in an ExistingTemplate.
	InstanceTypes []string
	// Capacity is [Spot], [Reservation] or [CapacityBlock]. Default: on-demand.
	Capacity Capacity

	// OS is [AL2023], [Bottlerocket], [Windows] or [AL2], with its settings. Default: that of ImageType, or AL2023.
	OS OS
	// ImageType defaults to the image of OS that has the instance types' architecture and drivers.
	ImageType ImageType
	// Image is [PinnedRelease], [ClusterRelease] or [CustomImage].
	// Default: the latest release, so that an apply after AWS publishes one replaces the nodes.
	Image Image
	// KubernetesVersion keeps an existing group on an earlier version than the cluster, by up to three minor
	// versions. EKS creates a managed group only at the cluster's version. Default: the cluster's.
	KubernetesVersion string
	// UserData replaces all the user data that the library writes, and is sent as it is. To have your document
	// merged with the settings that join the node instead, set Document in OS. Default: none.
	UserData string

	// Labels are the node's Kubernetes labels. Default: none.
	Labels map[string]string
	// Taints keep away the pods that do not tolerate them. Default: none.
	Taints []Taint

	// DiskGiB is the size of the disk that holds container images: the root disk, or Bottlerocket's data disk.
	// Default: 20, on Windows 50, and for a custom image its own.
	DiskGiB int
	// Disk is that disk's kind. Default: gp3, encrypted with the account's default EBS key.
	Disk Disk
	// Volumes are further disks, which are deleted with the node. Default: none.
	Volumes []Volume

	// SecurityGroup gives the group a security group of its own, beside the one that all nodes share. Default: none.
	SecurityGroup firewall.GroupOptions
	// SecurityGroupIDs are further groups to attach. Default: none.
	SecurityGroupIDs []string
	// NetworkInterfaces replaces the default layout, which is one interface, or with EFA one for each network card.
	NetworkInterfaces []NetworkInterface
	// EFA gives the node its Elastic Fabric Adapters, and the group a security group that lets them talk.
	// The group then needs exactly one subnet. Default: none.
	EFA *EFA
	// Placement puts the nodes in a placement group. Default: none, even with EFA.
	Placement Placement

	// SSHKeyName names an EC2 key pair. Open port 22 with SecurityGroup. Default: none.
	SSHKeyName string
	// Metadata sets who can reach the instance metadata service. Default: IMDSv2, from the host only.
	Metadata Metadata
	// CPU defaults to the instance type's own cores and credits.
	CPU CPU
	// Enclaves switches on Nitro Enclaves. Default: off.
	Enclaves bool
	// DetailedMonitoring sends EC2's metrics each minute, at a charge. Default: off.
	DetailedMonitoring bool

	// TemplateName is the launch template's exact name. A deployed template keeps it when this is removed.
	// Default: a generated one.
	TemplateName string
	// ExistingTemplate uses a launch template made elsewhere. Fields that would go into the template cannot be set
	// with it. Default: the group has a template of its own.
	ExistingTemplate ExistingTemplate
}

// check returns a clean copy. The tags are the group's.
func (n Node) check(f check.Field, cluster *attach.View, tags map[string]string) Node {
	n.OS, n.Image, n.Capacity = check.Deref(n.OS), check.Deref(n.Image), check.Deref(n.Capacity)
	n.InstanceTypes = f.Field("InstanceTypes").List(n.InstanceTypes, instanceType)
	n.ImageType = ImageType(f.Field("ImageType").Text(string(n.ImageType), check.Any))
	n.KubernetesVersion = f.Field("KubernetesVersion").Text(n.KubernetesVersion, check.KubernetesVersion)
	n.Labels = checkLabels(f.Field("Labels"), n.Labels)
	n.Taints = kubelet.CheckTaints(f.Field("Taints"), n.Taints)
	if pinned, isPinned := n.Image.(PinnedRelease); isPinned {
		n.Image = PinnedRelease(f.Field("Image").Required(string(pinned), check.Any, "name the release"))
	}
	if n.existingTemplate() { // A rule refuses the fields below, whatever they hold.
		n.ExistingTemplate = n.ExistingTemplate.check(f.Field("ExistingTemplate"))
		return n
	}

	if n.Capacity != nil {
		n.Capacity = n.Capacity.check(f.Field("Capacity"))
	}
	if custom, isCustom := n.Image.(CustomImage); isCustom {
		n.Image = custom.check(f.Field("Image"))
	}
	n.Disk = n.Disk.check(f.Field("Disk"))
	n.Volumes = checkVolumes(f.Field("Volumes"), n.Volumes)
	if !check.IsZero(n.SecurityGroup) {
		n.SecurityGroup = secgroup.Check(f.Field("SecurityGroup"), n.SecurityGroup, cluster.InheritedTags(), tags)
	}
	n.SecurityGroupIDs = cluster.CheckNodeSecurityGroups(f.Field("SecurityGroupIDs"), n.SecurityGroupIDs)
	n.NetworkInterfaces = checkInterfaces(f.Field("NetworkInterfaces"), n.NetworkInterfaces, cluster)
	n.Placement = n.Placement.check(f.Field("Placement"))
	n.SSHKeyName = checkKeyPair(f.Field("SSHKeyName"), n.SSHKeyName)
	f.Field("Metadata.HopLimit").Between(n.Metadata.HopLimit, 1, maxHopLimit)
	n.CPU = n.CPU.check(f.Field("CPU"))
	n.TemplateName = f.Field("TemplateName").Text(n.TemplateName, templateName)
	return n
}
