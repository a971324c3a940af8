package nodegroup

import (
	"cmp"

	"github.com/cdktfeks/cdktf-eks/internal/catalog"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/image"
	"github.com/cdktfeks/cdktf-eks/internal/instance"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// ImageType is an AMI type of the EKS API. One that has no constant here works on a managed group with a
// [PinnedRelease] or [ClusterRelease].
type ImageType string

// The image types. On a managed group, the NVIDIA FIPS and Windows 2025 types need a recent release of provider 6.
const (
	AL2023X86       ImageType = "AL2023_x86_64_STANDARD"
	AL2023ARM       ImageType = "AL2023_ARM_64_STANDARD"
	AL2023X86NVIDIA ImageType = "AL2023_x86_64_NVIDIA"
	AL2023ARMNVIDIA ImageType = "AL2023_ARM_64_NVIDIA"
	AL2023X86Neuron ImageType = "AL2023_x86_64_NEURON"

	BottlerocketX86           ImageType = "BOTTLEROCKET_x86_64"
	BottlerocketARM           ImageType = "BOTTLEROCKET_ARM_64"
	BottlerocketX86FIPS       ImageType = "BOTTLEROCKET_x86_64_FIPS"
	BottlerocketARMFIPS       ImageType = "BOTTLEROCKET_ARM_64_FIPS"
	BottlerocketX86NVIDIA     ImageType = "BOTTLEROCKET_x86_64_NVIDIA"
	BottlerocketARMNVIDIA     ImageType = "BOTTLEROCKET_ARM_64_NVIDIA"
	BottlerocketX86NVIDIAFIPS ImageType = "BOTTLEROCKET_x86_64_NVIDIA_FIPS"
	BottlerocketARMNVIDIAFIPS ImageType = "BOTTLEROCKET_ARM_64_NVIDIA_FIPS"

	WindowsCore2019 ImageType = "WINDOWS_CORE_2019_x86_64"
	WindowsFull2019 ImageType = "WINDOWS_FULL_2019_x86_64"
	WindowsCore2022 ImageType = "WINDOWS_CORE_2022_x86_64"
	WindowsFull2022 ImageType = "WINDOWS_FULL_2022_x86_64"
	WindowsCore2025 ImageType = "WINDOWS_CORE_2025_x86_64"
	WindowsFull2025 ImageType = "WINDOWS_FULL_2025_x86_64"

	AL2X86    ImageType = "AL2_x86_64"
	AL2ARM    ImageType = "AL2_ARM_64"
	AL2X86GPU ImageType = "AL2_x86_64_GPU"
)

// Image says which build of an image the nodes run: [PinnedRelease], [ClusterRelease] or [CustomImage].
type Image interface{ isImage() }

// PinnedRelease is one release of an EKS image, as EKS names it: "1.35.0-20260120" for Amazon Linux,
// "1.40.0-807acc8b" for Bottlerocket, "1.35-2026.01.22" for Windows.
type PinnedRelease string

// ClusterRelease takes the latest release when the group is made and when its Kubernetes version changes.
type ClusterRelease struct{}

// CustomImage is an image of your own. Name its operating system in Node.OS, and the library writes the user data
// that joins the node.
type CustomImage struct {
	// ID is the AMI's id. Leave it empty if the image is in an ExistingTemplate.
	ID string
	// RootDevice is the AMI's root device. Default: "/dev/xvda", and on Windows "/dev/sda1".
	RootDevice string
}

func (PinnedRelease) isImage()  {}
func (ClusterRelease) isImage() {}
func (CustomImage) isImage()    {}

const maxSkew = 3

var imageID = check.ResourceID("ami")

func (c CustomImage) check(f check.Field) CustomImage {
	c.ID = f.Field("ID").Required(c.ID, imageID, "set the AMI's id")
	c.RootDevice = f.Field("RootDevice").Text(c.RootDevice, deviceName)
	return c
}

func (n Node) customImage() bool {
	_, custom := n.Image.(CustomImage)
	return custom
}

// usesEKSImage is false for a custom image, and for a self-managed group whose ExistingTemplate holds the image.
func (s spec) usesEKSImage() bool {
	return !s.Node.customImage() && (s.kind.launchedByEKS || !s.Node.existingTemplate())
}

// chooseImageType returns the type that the node names, or else the one that fits its instances. Where none fits,
// checkImageType says why.
func chooseImageType(n Node, instances []instance.Type) image.Type {
	if n.ImageType != "" {
		return image.Named(string(n.ImageType))
	}
	arch, _ := image.Arch(instances)
	inferred, _ := image.Infer(n.system().traits().family, cmp.Or(arch, instance.X86), instances)
	return inferred
}

// chooseRelease returns the pinned release. Of a token, only the name is known.
func chooseRelease(n Node) image.Release {
	pinned, _ := n.Image.(PinnedRelease)
	if release, err := image.ParseRelease(n.system().traits().family, string(pinned)); err == nil {
		return release
	}
	return image.Release{Name: string(pinned)}
}

func checkImage(r *check.Report, s spec) {
	f := r.Field("Node")
	arch, err := image.Arch(s.instances)
	if err != nil {
		f.Field("InstanceTypes").Fail("mixes architectures: %v", err)
	}
	switch {
	case s.usesEKSImage():
		if err == nil {
			checkImageType(f, s, arch)
		}
		checkVersionSkew(f.Field("KubernetesVersion"), s)
		checkWindows2025(f.Field("ImageType"), s)
		checkRelease(f.Field("Image"), s)
	case s.kind.launchedByEKS || !s.Node.existingTemplate(): // Otherwise Node.Image is refused as a whole.
		checkBesideCustomImage(f, s.Node)
	}
}

func checkBesideCustomImage(f check.Field, n Node) {
	if n.ImageType != "" {
		f.Field("ImageType").Fail("has no effect with a CustomImage: remove it, and name the image's family in OS")
	}
	if n.KubernetesVersion != "" {
		f.Field("KubernetesVersion").Fail("has no effect with a CustomImage, which has its own kubelet: remove it")
	}
	if n.existingTemplate() {
		check.Unused(f.Field("Image"), n.Image, "with an ExistingTemplate: put the image in the template, and pass an empty CustomImage")
	} else if n.OS == nil && n.UserData == "" {
		f.Field("OS").Fail("is required with a CustomImage, as it decides how the node joins: set one such as nodegroup.AL2023{}")
	}
}

func checkImageType(f check.Field, s spec, arch instance.Arch) {
	field, stated, family := f.Field("ImageType"), s.imageType, s.os.traits().family
	switch {
	case s.Node.ImageType == "":
		if arch == "" && !s.kind.typesByAttribute { // Auto Scaling would keep to the image's architecture.
			field.Warn("is taken to be x86_64 without drivers, as the instance types do not tell: set it")
		}
		if _, err := image.Infer(family, cmp.Or(arch, instance.X86), s.instances); err != nil {
			f.Field("InstanceTypes").Fail("fit no image: %v", err)
		}
	case stated.Family == "" && s.Node.OS == nil:
		field.Reject(stated.Name, "does not tell its operating system: use a constant such as nodegroup.AL2023X86, or set OS")
	case stated.Family != "" && stated.Family != family:
		field.Reject(stated.Name, "is an image of %s, but OS is %s: change one", stated.Family, family)
	case stated.Known() && arch != "" && stated.Arch != arch:
		field.Reject(stated.Name, "is for %s, but the instance types are %s: change one, or remove ImageType", stated.Arch, arch)
	case !stated.Known() && (!s.kind.launchedByEKS || s.Node.Image == nil):
		field.Reject(stated.Name, "is not a type whose releases can be looked up: use a constant such as nodegroup.AL2023X86, "+
			"or on a managed group set Image to ClusterRelease{}")
	case stated.NeedsProviderV6 && s.kind.launchedByEKS:
		field.NeedsV6()
	}
}

func checkVersionSkew(f check.Field, s spec) {
	nodes, nodesKnown := check.Minor(s.version)
	switch cluster, known := check.Minor(s.cluster.Version); {
	case !known || !nodesKnown:
	case nodes > cluster || nodes < cluster-maxSkew:
		f.Reject(s.version, "cannot run under a %s control plane: use 1.%d to 1.%d", s.cluster.Version, cluster-maxSkew, cluster)
	case nodes < cluster && s.kind.launchedByEKS: // Neither synth nor a plan can tell whether the group is being created.
		f.Warn("is %s, which can only hold back a group that exists: EKS creates a managed group at the cluster's version, %s, "+
			"so remove this from a new group, and in any edit that replaces the group", s.version, s.cluster.Version)
	}
}

func checkWindows2025(f check.Field, s spec) {
	is2025 := s.Node.ImageType == WindowsCore2025 || s.Node.ImageType == WindowsFull2025
	if minor, known := check.Minor(s.version); is2025 && known && minor < catalog.FirstWindows2025Minor {
		f.Reject(string(s.Node.ImageType), "has no release for Kubernetes %s: use Windows 2022, or upgrade to 1.%d first", s.version, catalog.FirstWindows2025Minor)
	}
}

func checkRelease(f check.Field, s spec) {
	name := s.release.Name
	if name == "" || token.In(name) {
		return
	}
	if _, err := image.ParseRelease(s.os.traits().family, name); err != nil {
		f.Fail("%v", err)
	}
	if want := s.release.Kubernetes; want != "" && want != s.version && !token.In(s.version) {
		f.Reject(name, "is for Kubernetes %s, but the nodes run %s: pin a release of that version, or set KubernetesVersion to %q",
			want, s.version, want)
	}
}
