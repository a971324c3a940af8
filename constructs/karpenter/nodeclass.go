package karpenter

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/userdata"
	"github.com/cdktfeks/cdktf-eks/internal/yamldoc"
)

// NodeClass is an EC2NodeClass: what a node is made of. The zero value is the latest
// AL2023 image, with the node role, in the cluster's subnets and node security group.
type NodeClass struct {
	// ImageFamily decides how nodes boot. Default: AL2023.
	ImageFamily ImageFamily
	// ImageVersion pins a release: "v20260810" for Amazon Linux, "v1.50.0" for
	// Bottlerocket. Default: the latest, so Karpenter replaces nodes after each release.
	ImageVersion string
	// ImageID is an image of your own, of that family. Default: EKS's.
	ImageID string
	// DiskGiB is the size of the encrypted gp3 disk that holds images and pods' data.
	// Default: Karpenter's, 20, or 50 on Windows.
	DiskGiB int
	// DiskKeyARN encrypts the disks, and the controller is allowed to use it. Default:
	// the account's EBS key.
	DiskKeyARN string
	// SubnetIDs defaults to the cluster's node subnets.
	SubnetIDs []string
	// SecurityGroupIDs are attached beside the cluster's node security group. Default: none.
	SecurityGroupIDs []string
	// UserData is merged with Karpenter's own: a script, cloud-config, NodeConfig or MIME document on
	// Amazon Linux, TOML on Bottlerocket, PowerShell on Windows. Custom requires it. Default: none.
	UserData string
	// Tags go on instances, volumes and launch templates, with those of the cluster, of
	// [Props] and of the AWS provider. Default: none.
	Tags map[string]string
	// Spec is YAML for the rest of the EC2NodeClass's spec, such as kubelet. It may also hold a setting that has a
	// field above, if that field is unset or agrees. Default: none.
	Spec string
}

// ImageFamily is an EC2NodeClass's amiFamily. One that has no constant here passes with a warning.
type ImageFamily string

// The image families. A Windows family implies [Props.Windows].
const (
	AL2023       ImageFamily = "AL2023"
	Bottlerocket ImageFamily = "Bottlerocket"
	Windows2019  ImageFamily = "Windows2019"
	Windows2022  ImageFamily = "Windows2022"
	Windows2025  ImageFamily = "Windows2025"
	// AL2 has no EKS image after Kubernetes 1.32.
	AL2 ImageFamily = "AL2"
	// Custom has no bootstrap from Karpenter: UserData must join the node to the cluster.
	Custom ImageFamily = "Custom"
)

const (
	classKind = "EC2NodeClass"

	defaultGroups, maxGroups = 5, 16

	maxSelectorTerms = 30
	maxDiskGiB       = 59000
)

var (
	// classShape follows the CRD of [DefaultVersion].
	classShape = yamldoc.NewShape(`
		amiFamily: text
		amiSelectorTerms: [{alias: text, id: text, name: text, owner: text, ssmParameter: text, tags: {"*": text}}]
		associatePublicIPAddress: bool
		blockDeviceMappings:
		  - deviceName: text
		    rootVolume: bool
		    ebs: {deleteOnTermination: bool, encrypted: bool, iops: number, kmsKeyID: text, snapshotID: text,
		          throughput: number, volumeInitializationRate: number, volumeSize: text, volumeType: text}
		capacityReservationSelectorTerms: [{id: text, instanceMatchCriteria: text, ownerID: text, tags: {"*": text}}]
		connectionTracking: {tcpEstablishedTimeout: number, udpStreamTimeout: number, udpTimeout: number}
		context: text
		cpuOptions: {nestedVirtualization: text}
		detailedMonitoring: bool
		instanceProfile: text
		instanceStorePolicy: text
		ipPrefixCount: number
		kubelet:
		  clusterDNS: [text]
		  cpuCFSQuota: bool
		  evictionHard: {"*": text}
		  evictionMaxPodGracePeriod: number
		  evictionSoft: {"*": text}
		  evictionSoftGracePeriod: {"*": text}
		  imageGCHighThresholdPercent: number
		  imageGCLowThresholdPercent: number
		  kubeReserved: {"*": text}
		  maxPods: number
		  podsPerCore: number
		  systemReserved: {"*": text}
		metadataOptions: {httpEndpoint: text, httpProtocolIPv6: text, httpPutResponseHopLimit: number, httpTokens: text}
		networkInterfaces: [{deviceIndex: number, interfaceType: text, networkCardIndex: number}]
		placementGroupSelector: {id: text, name: text}
		role: text
		securityGroupSelectorTerms: [{id: text, name: text, tags: {"*": text}}]
		subnetSelectorTerms: [{id: text, tags: {"*": text}}]
		tags: {"*": text}
		userData: text`)

	// ownTags are those that Karpenter puts on each instance, and refuses in a class.
	// It adds Name too, which a class may set.
	ownTags = []string{
		"kubernetes.io/cluster/", "eks:eks-cluster-name", coreGroup + "/nodepool", coreGroup + "/nodeclaim", awsGroup + "/ec2nodeclass",
	}
)

func isOwnTag(key string) bool {
	return slices.Contains(ownTags, key) || strings.HasPrefix(key, "kubernetes.io/cluster")
}

// class is a NodeClass that has been checked. Its fields include those that its YAML states, and its Tags those it inherits.
type class struct {
	NodeClass
	*stated
	namedByInstanceID bool
}

func (b *builder) checkClass(given NodeClass, yaml *stated) class {
	c := class{NodeClass: given, stated: yaml}
	take(yaml, "userData", "UserData", &c.UserData)
	take(yaml, "tags", "Tags", &c.Tags)
	for _, selector := range []string{imageTerms, subnetTerms, groupTerms} {
		if isUnset(c.rest[selector]) {
			c.remove(selector)
		}
	}
	c.checkImage(b.cluster.Version)
	c.checkDisk()
	c.checkUserData(userdata.Identity{
		Name: []string{b.cluster.ID, b.cluster.Name}, Endpoint: []string{b.cluster.Endpoint},
		CertificateAuthority: []string{b.cluster.CA}, ServiceCIDR: []string{b.cluster.ServiceCIDR},
	})
	c.checkTags(c.field("Tags"), tf.Merge(b.cluster.InheritedTags(), b.props.Tags))
	c.checkNetwork(b.cluster.NodeSecurityGroupID)
	c.checkRole(b.props)
	return c
}

func (c *class) checkNetwork(nodeGroupID string) {
	subnets, groups := c.field("SubnetIDs"), c.field("SecurityGroupIDs")
	c.SubnetIDs = subnets.List(c.SubnetIDs, check.SubnetID)
	subnets.AtMost(c.SubnetIDs, maxSelectorTerms)
	c.SecurityGroupIDs = groups.List(c.SecurityGroupIDs, check.SecurityGroupID)
	groups.AtMost(c.SecurityGroupIDs, maxGroups-1)
	if count := len(c.SecurityGroupIDs) + 1; count > defaultGroups {
		groups.Warn("makes %d groups on an interface; EC2's default quota is %d, so check that the account's is higher", count, defaultGroups)
	}
	if len(c.SubnetIDs) > 0 {
		c.mustAgree(subnetTerms, "SubnetIDs", selectByID(c.SubnetIDs))
	}
	if len(c.SecurityGroupIDs) > 0 {
		c.mustAgree(groupTerms, "SecurityGroupIDs", selectByID(append([]string{nodeGroupID}, c.SecurityGroupIDs...)))
	}
	c.checkTerms(subnetTerms, check.SubnetID)
	c.checkTerms(groupTerms, check.SecurityGroupID)
}

func (c *class) checkDisk() {
	least := 20
	switch {
	case c.isWindows():
		least = 50
	case c.ImageFamily == Bottlerocket || c.hasOwnImage():
		least = 1
	}
	c.field("DiskGiB").Between(c.DiskGiB, least, maxDiskGiB)
	c.DiskKeyARN = c.field("DiskKeyARN").Text(c.DiskKeyARN, check.KeyARN)
	if c.DiskGiB != 0 || c.DiskKeyARN != "" {
		c.mustAgree("blockDeviceMappings", "DiskGiB or DiskKeyARN", c.disks())
		if !c.isWindows() && !slices.Contains([]ImageFamily{AL2023, AL2, Bottlerocket}, c.ImageFamily) {
			c.field("ImageFamily").Fail("%s has no known root device for DiskGiB or DiskKeyARN: set blockDeviceMappings in Spec instead", c.ImageFamily)
		}
	}
	for i, key := range c.statedKeys() {
		c.at(fmt.Sprintf("blockDeviceMappings.%d.ebs.kmsKeyID", i)).Text(key, statedKeyRule)
	}
}

// statedKeys returns the key of each disk in the YAML, which is empty where a disk names none.
func (c class) statedKeys() []string {
	var keys []string
	for _, disk := range objectsIn(c.rest["blockDeviceMappings"]) {
		value, _ := lookup(disk, "ebs.kmsKeyID")
		key, _ := value.(string)
		keys = append(keys, key)
	}
	return keys
}

var statedKeyRule = check.Pattern(`(arn:[\w-]+:kms:[\w-]+:\d+:(key/|alias/)|alias/)[\w/-]+|[\w-]+`, "a key's ARN or id, or an alias")

func (c *class) checkUserData(cluster userdata.Identity) {
	f := c.field("UserData")
	if c.ImageFamily == Custom && strings.TrimSpace(c.UserData) == "" {
		f.Fail("is required with the family Custom, for which Karpenter writes no bootstrap: set it, or name the family that the image boots as")
	}
	meter := &userdata.Meter{}
	text := c.renderUserData(userdata.Node{Faults: userdata.At(f), Encoder: meter, Joins: cluster}, "")
	c.namedByInstanceID = userdata.NamedByInstanceID(text)
	if size := meter.Size(text); size > userdata.MaxBytes {
		f.Fail("has %d bytes, and EC2 allows %d with Karpenter's own: have it download the rest", size, userdata.MaxBytes)
	}
}

// userData returns UserData in the form that Karpenter merges as it was meant.
func (c class) userData(faults userdata.Report, encoder userdata.Encoder, serviceCIDR string) string {
	return c.renderUserData(userdata.Node{Faults: faults, Encoder: encoder}, serviceCIDR)
}

func (c class) renderUserData(node userdata.Node, serviceCIDR string) string {
	switch {
	case c.isWindows():
		return node.KarpenterWindows(c.UserData, serviceCIDR)
	case c.ImageFamily == AL2023:
		return node.KarpenterAL2023(c.UserData)
	case c.ImageFamily == AL2:
		return node.KarpenterAL2(c.UserData)
	case c.ImageFamily == Bottlerocket:
		return node.KarpenterBottlerocket(c.UserData)
	}
	return yamldoc.Clean(c.UserData)
}

func (c *class) checkTags(f check.Field, inherited map[string]string) {
	inherited = maps.Clone(inherited)
	maps.DeleteFunc(inherited, func(key, _ string) bool { return isOwnTag(key) })
	added := map[string]string{"Name": ""}
	for _, key := range ownTags {
		added[key] = ""
	}
	f.Tags(tf.Merge(added, c.Tags), inherited)
	for _, key := range slices.Sorted(maps.Keys(c.Tags)) {
		if isOwnTag(key) {
			f.Key(key).Fail("is a tag that Karpenter sets itself: remove it")
		}
	}
	c.Tags = tf.Merge(inherited, c.Tags)
}

// placement is what every class takes from the cluster and from [Karpenter].
type placement struct {
	subnetIDs, securityGroupIDs []string
	// One of these is set. For a role, Karpenter makes the profile.
	role, instanceProfile string
}

func (c class) manifest(name string, at placement) object {
	if c.rest["instanceProfile"] != nil {
		at.role = ""
	}
	if len(c.SubnetIDs) > 0 {
		at.subnetIDs = c.SubnetIDs
	}
	spec := compact(object{
		"amiFamily":                  c.ImageFamily,
		"amiSelectorTerms":           c.imageTerms(),
		"role":                       at.role,
		"instanceProfile":            at.instanceProfile,
		"subnetSelectorTerms":        selectByID(at.subnetIDs),
		"securityGroupSelectorTerms": selectByID(slices.Concat(at.securityGroupIDs, c.SecurityGroupIDs)),
		"blockDeviceMappings":        c.disks(),
		"userData":                   c.UserData,
		"tags":                       objectOf(c.Tags),
	})
	return c.manifestOf(awsGroup, classKind, name, spec)
}

// disks is empty where Karpenter's own layout, which is encrypted gp3, will do.
func (c class) disks() []object {
	if c.DiskGiB == 0 && c.DiskKeyARN == "" {
		return nil
	}
	disk := func(device string, gib int) object {
		return object{"deviceName": device, "ebs": compact(object{
			"volumeSize": fmt.Sprintf("%dGi", gib), "volumeType": "gp3",
			"encrypted": true, "kmsKeyID": c.DiskKeyARN, "deleteOnTermination": true,
		})}
	}
	switch {
	case c.isWindows():
		return []object{disk("/dev/sda1", cmp.Or(c.DiskGiB, 50))}
	case c.ImageFamily == Bottlerocket:
		return []object{disk("/dev/xvda", 4), disk("/dev/xvdb", cmp.Or(c.DiskGiB, 20))}
	default:
		return []object{disk("/dev/xvda", cmp.Or(c.DiskGiB, 20))}
	}
}
