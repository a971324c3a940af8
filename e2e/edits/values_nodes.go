package edits

import (
	"time"

	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
)

// role is the theme of a group's own role. To gain one replaces the group.
const role = "role"

var nodeRules = rules{
	"nodegroup.ManagedProps.Name":                      in(named),
	"nodegroup.SelfManagedProps.Name":                  in(named),
	"nodegroup.ManagedProps.Role":                      in(role),
	"nodegroup.SelfManagedProps.Role":                  in(role),
	"OwnRole":                                          in("subnets"),
	"nodegroup.ManagedProps.NoLaunchTemplate":          in("console"),
	"nodegroup.ManagedProps.SSHSourceSecurityGroupIDs": values(list("{group 1}"), list("{group 2}")).in("ssh"),

	"Size":                    in("size").guarded(),
	"nodegroup.Size.Min":      values(1, 2),
	"nodegroup.Size.Max":      values(5, 6),
	"nodegroup.Size.Desired":  values(2, 3),
	"nodegroup.Size.Enforced": in("counts"),

	"nodegroup.Node.InstanceTypes": values(list("m5.large"), list("m6g.large", "m7g.large")).in("types"),
	"nodegroup.Node.ImageType":     values(nodegroup.AL2023X86NVIDIA, nodegroup.BottlerocketX86).in("image"),
	// EKS creates no group behind its cluster's version, so a trial cannot start from one.
	"nodegroup.Node.KubernetesVersion": values("1.34", "1.34").in("held"),
	"nodegroup.Node.UserData":          values(mime("a"), mime("b")).in("counts"),
	"nodegroup.Node.DiskGiB":           values(50, 60),
	"nodegroup.Node.TemplateName":      in(named),
	"nodegroup.Node.EFA":               in("efa"),
	"nodegroup.EFA.IPCards":            values([]int{1}, []int{2}),
	"kubelet.Taint.Key":                values("a", "b").required(),
	"kubelet.Taint.Effect":             values(nodegroup.NoExecute, nodegroup.PreferNoSchedule),

	"nodegroup.Node.Capacity":                choices(nodegroup.Spot{}, nodegroup.Reservation{}, nodegroup.CapacityBlock{}),
	"nodegroup.Spot":                         in("spot"),
	"nodegroup.Reservation.ID":               values("cr-0000000000000000a", "cr-0000000000000000b").required().in("reserved"),
	"nodegroup.Reservation.ResourceGroupARN": values(resourceGroup+"a", resourceGroup+"b").required().in("pooled"),
	"nodegroup.CapacityBlock.ID":             values("cr-0000000000000000c", "cr-0000000000000000d").required().in("block"),

	"nodegroup.Node.OS":                 choices(nodegroup.AL2023{}, nodegroup.Bottlerocket{}, nodegroup.Windows{}, nodegroup.AL2{}),
	"nodegroup.Bottlerocket.Settings":   values("settings.motd = 'a'", "settings.motd = 'b'").in("bottlerocket"),
	"nodegroup.Windows":                 in("windows"),
	"nodegroup.AL2":                     in("al2"),
	"KubeletFlags":                      values(list("--v=2"), list("--v=3")),
	"nodegroup.AL2023.Document":         values(mime("a"), mime("b")),
	"nodegroup.AL2.Document":            values(mime("a"), mime("b")).in("al2"),
	"nodegroup.Windows.Document":        values("<powershell>a</powershell>", "<powershell>b</powershell>").in("windows"),
	"nodegroup.AL2023.KubeletConfig":    values("maxPods: 50", "maxPods: 60"),
	"nodegroup.AL2023.ContainerdConfig": values("oom_score = 1", "oom_score = 2"),
	"nodegroup.AL2023.NodeConfig":       values("spec: {instance: {localStorage: {strategy: RAID0}}}", "spec: {instance: {localStorage: {strategy: Mount}}}"),
	"nodegroup.Part.ContentType":        values("text/cloud-config", "text/cloud-boothook").required(),
	"nodegroup.Part.Content":            values("a: 1", "b: 2").required(),
	"nodegroup.Part.MergeType":          values("list(append)", "dict(recurse_array)"),

	"nodegroup.Node.Image":             choices(nodegroup.PinnedRelease(""), nodegroup.ClusterRelease{}, nodegroup.CustomImage{}),
	"nodegroup.PinnedRelease":          values("1.34.0-20250101", "1.34.0-20250102").in("pinned"),
	"nodegroup.ClusterRelease":         in("counts"),
	"nodegroup.CustomImage":            in("custom"),
	"nodegroup.CustomImage.ID":         values("ami-0000000000000000a", "ami-0000000000000000b").required(),
	"nodegroup.CustomImage.RootDevice": values("/dev/sda1", "/dev/xvda"),

	"nodegroup.Node.Disk":            in("disk"),
	"nodegroup.Node.Volumes":         in("volumes"),
	"nodegroup.Disk.Type":            values("gp3", "gp3"),
	"nodegroup.Disk.IOPS":            values(4000, 5000),
	"nodegroup.Disk.ThroughputMiBps": values(500, 600).guarded(),
	"nodegroup.Volume.Device":        values("/dev/xvdf", "/dev/xvdg").required(),
	"nodegroup.Volume.SizeGiB":       values(100, 200).required(),
	"nodegroup.Volume.SnapshotID":    values("{snapshot 1}", "{snapshot 2}"),

	"nodegroup.Node.NetworkInterfaces":  in("interfaces"),
	"nodegroup.NetworkInterface.Card":   skip("a lone interface is at card 0; the theme efa adds and removes others"),
	"nodegroup.NetworkInterface.Device": skip("a lone interface is device 0; the theme efa adds and removes others"),
	"nodegroup.NetworkInterface.Type":   values(nodegroup.ENA, nodegroup.ENA),

	"nodegroup.Node.Placement":         in("placement"),
	"nodegroup.Placement.Strategy":     values(nodegroup.PartitionPlacement, nodegroup.SpreadPlacement).required(),
	"nodegroup.Placement.Name":         in(named),
	"nodegroup.Placement.ExistingName": values("{placement 1}", "{placement 2}").in(existing),
	"nodegroup.Placement.Partition":    values(1, 2),
	"nodegroup.Placement.Partitions":   values(3, 4),

	"nodegroup.CPU.Cores":          values(1, 1),
	"nodegroup.CPU.ThreadsPerCore": values(1, 2),
	"nodegroup.CPU.Credits":        values("unlimited", "standard").in("burst"),

	"nodegroup.Node.ExistingTemplate":    in("template").guarded(),
	"nodegroup.ExistingTemplate.ID":      values("{template 1}", "{template 2}").required(),
	"nodegroup.ExistingTemplate.Version": values("$Latest", "1"),

	"nodegroup.Update.MaxUnavailable":    in("counts"),
	"nodegroup.Update.Strategy":          values(nodegroup.RemoveFirst, nodegroup.SurgeFirst),
	"nodegroup.Repair.MaxParallel":       in("counts"),
	"nodegroup.Repair.MaxUnhealthy":      in("counts"),
	"nodegroup.RepairOverride.Condition": required(),
	"nodegroup.RepairOverride.Reason":    required(),
	"nodegroup.RepairOverride.Wait":      required(),
	"nodegroup.RepairOverride.Action":    values("Reboot", "Replace").required(),

	"nodegroup.SelfManagedProps.ExistingProfileARN":  values("{profile 1}", "{profile 2}").in(existing),
	"nodegroup.SelfManagedProps.MaxNodeLifetime":     values(48*time.Hour, 72*time.Hour),
	"nodegroup.SelfManagedProps.SuspendedProcesses":  values(list("AZRebalance"), list("AlarmNotification")),
	"nodegroup.SelfManagedProps.TerminationPolicies": values(list("OldestInstance"), list("NewestInstance")),
	"nodegroup.SelfManagedProps.Metrics":             values(list("GroupMinSize"), list("GroupMaxSize")),
	"ExistingAccessEntry":                            skip("it hands the entry to someone else, who would have to make it at that moment"),
	"nodegroup.Refresh.Disabled":                     in("counts"),
	"nodegroup.Healthy.MinPercent":                   values(90, 80),
	"nodegroup.Healthy.MaxPercent":                   values(120, 130),

	"nodegroup.SelfManagedProps.LifecycleHooks": in("hooks"),
	"nodegroup.LifecycleHook.Name":              required(),
	"nodegroup.LifecycleHook.Transition":        values(nodegroup.Terminating, nodegroup.Launching).required(),
	"nodegroup.LifecycleHook.Timeout":           values(5*time.Minute, 10*time.Minute),
	"nodegroup.LifecycleHook.TargetARN":         values("arn:aws:sqs:us-east-1:111122223333:a", "arn:aws:sqs:us-east-1:111122223333:b"),
	"nodegroup.LifecycleHook.RoleARN":           values(outside("a"), outside("b")),

	"nodegroup.SelfManagedProps.Mix":          in("mix"),
	"nodegroup.Mix.Weights":                   values(map[string]int{"m5.large": 1, "m5.xlarge": 2}, map[string]int{"m5.large": 1, "m5.xlarge": 1}),
	"nodegroup.Mix.OnDemandStrategy":          values("lowest-price", "prioritized"),
	"nodegroup.Mix.SpotStrategy":              values("lowest-price", "lowest-price"),
	"nodegroup.Mix.SpotPools":                 values(3, 4),
	"nodegroup.Mix.SpotMaxPrice":              values("0.05", "0.06"),
	"nodegroup.Mix.Requirements":              in("attributes"),
	"nodegroup.Requirements.VCPUs":            required(),
	"nodegroup.Requirements.MemoryMiB":        required(),
	"nodegroup.Requirements.CPUManufacturers": values(list("intel"), list("amd")),
	"nodegroup.Requirements.Allowed":          values(list("m7*"), list("c7*")),
	"nodegroup.Requirements.Excluded":         values(list("t*"), list("r*")).in("excluded"),
	"nodegroup.Range.Min":                     required(),
	"nodegroup.Range.Max":                     values(8, 16),
}

const resourceGroup = "arn:aws:resource-groups:us-east-1:111122223333:group/"

func mime(script string) string {
	return "MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=B\n\n--B\nContent-Type: text/x-shellscript\n\necho " + script + "\n--B--\n"
}

var (
	// moto cannot launch an instance whose disk is io1 or has no size.
	sized       = always(50)
	noInstances = always(nodegroup.Size{Max: 1})

	oneSubnet = always(list("{subnet a1}"))
	oneType   = always(list("m6i.large"))
	ownImage  = values(nodegroup.CustomImage{ID: "ami-0000000000000000a"}, nodegroup.CustomImage{ID: "ami-0000000000000000a"}).required()
)

var nodeThemes = map[string]rules{
	"burst":    {"nodegroup.Node.InstanceTypes": always(list("t3.large"))},
	"ssh":      {"nodegroup.ManagedProps.NoLaunchTemplate": always(true), "nodegroup.ManagedProps.Node.SSHKeyName": in("ssh")},
	"efa":      {"nodegroup.Node.InstanceTypes": always(list("p4d.24xlarge")), "SubnetIDs": oneSubnet},
	"block":    {"nodegroup.Node.InstanceTypes": always(list("p4d.24xlarge")), "SubnetIDs": oneSubnet},
	"reserved": {"nodegroup.Node.InstanceTypes": oneType, "SubnetIDs": oneSubnet, "nodegroup.Reservation.ResourceGroupARN": always("")},
	"pooled":   {"nodegroup.Node.InstanceTypes": oneType, "nodegroup.Reservation.ID": always("")},
	"mix":      {"nodegroup.Node.InstanceTypes": always(list("m5.large", "m5.xlarge")), "nodegroup.Node.Capacity": always(nodegroup.Spot{})},
	// EKS writes the bootstrap command of its own images, which leaves few of these fields to set.
	"al2":          {"nodegroup.Node.Image": ownImage, "nodegroup.Node.DiskGiB": sized},
	"windows":      {"nodegroup.Node.Image": ownImage, "nodegroup.Node.DiskGiB": sized, "nodegroup.ManagedProps.Size": noInstances},
	"custom":       {"nodegroup.Node.OS": always(nodegroup.AL2023{}), "nodegroup.Node.DiskGiB": sized},
	"template":     {"nodegroup.SelfManagedProps.Role.ExistingARN": always("{role 1}")},
	"bottlerocket": {"nodegroup.SelfManagedProps.Size": noInstances},
	"image":        {"nodegroup.SelfManagedProps.Size": noInstances},
	"io": {
		"nodegroup.SelfManagedProps.Size": noInstances,
		"nodegroup.Node.Disk":             values(nodegroup.Disk{Type: "io1", IOPS: 1000}, nodegroup.Disk{Type: "gp2"}).in("io"),
	},
}
