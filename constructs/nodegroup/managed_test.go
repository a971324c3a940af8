package nodegroup_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/internal/test/synthtest"
)

func TestPlainManagedGroupHasSafeDefaults(t *testing.T) {
	f := newFixture(t)
	f.managed("general", managedProps{})
	s := f.synth()
	group, lt, cluster := of(s, "general", nodeGroup), of(s, "general", template), s.One("aws_eks_cluster")

	assert.Len(t, within(s, "general", ""), 2, "the group and its template")
	assert.JSONEq(t, `[1,3]`, group.Get("scaling_config.[min_size,max_size]").Raw)
	assert.Regexp(t, `^<min\(3, max\(1, length\(data\.aws_instances\.`, group.Get("scaling_config.desired_size").String())
	assert.Equal(t, []string{"m6i.large"}, synthtest.Strings(group.Get("instance_types")))
	assert.Equal(t, []string{"subnet-a", "subnet-b"}, synthtest.Strings(group.Get("subnet_ids")))
	assert.Equal(t, lt.Ref("latest_version"), group.Get("launch_template.version").String())
	assert.Equal(t, cluster.Address, s.Target(group.Get("version")).Address, "nodes upgrade after the control plane")
	assert.Equal(t, "general-", group.Get("node_group_name_prefix").String())
	assert.True(t, group.Get("lifecycle.create_before_destroy").Bool())

	assert.JSONEq(t, `{"http_endpoint":"enabled","http_tokens":"required","http_put_response_hop_limit":1}`, lt.Get("metadata_options").Raw)
	assert.JSONEq(t, `[{"device_name":"/dev/xvda","ebs":{"volume_size":20,"iops":0,"volume_type":"gp3","encrypted":"true","delete_on_termination":"true"}}]`,
		lt.Get("block_device_mappings").Raw)
	assert.Len(t, lt.Get("vpc_security_group_ids").Array(), 1)
	for _, unasked := range []string{"placement", "monitoring", "user_data", "image_id", "instance_type", "iam_instance_profile", "instance_market_options"} {
		assert.False(t, lt.Get(unasked).Exists(), unasked)
	}
	assert.Empty(t, s.Warnings)
}

func TestNodesWaitForWhatLetsThemJoin(t *testing.T) {
	f := newFixture(t)
	f.managed("managed", managedProps{})
	f.selfManaged("self", selfProps{})
	s := f.synth()
	for _, group := range []synthtest.Resource{s.One(nodeGroup), s.One(autoScaling)} {
		assert.True(t, s.WaitsFor(group, s.One("aws_eks_addon", "vpc-cni")), group.Path)
		assert.True(t, s.WaitsFor(group, s.One("aws_eks_addon", "kube-proxy")), group.Path)
		assert.True(t, s.WaitsFor(s.One("aws_eks_addon", "coredns"), group), group.Path)
		for _, rule := range append(s.All("aws_vpc_security_group_ingress_rule"), s.All("aws_vpc_security_group_egress_rule")...) {
			assert.True(t, s.WaitsFor(group, rule), "%s after %s", group.Path, rule.Path)
		}
	}
	assert.True(t, s.WaitsFor(s.One(nodeGroup), s.One("aws_iam_role_policy_attachment", "/managed-nodes")))
	assert.True(t, s.WaitsFor(s.One(autoScaling), s.One("aws_eks_access_entry", "self-managed-nodes")))
}

func TestGroupsThatCannotRunCoreDNSAreNotHosts(t *testing.T) {
	f := newFixture(t)
	f.managed("empty", managedProps{Size: nodegroup.Size{Max: 3}})
	f.managed("windows", managedProps{Node: node{OS: nodegroup.Windows{}}})
	f.selfManaged("tainted", selfProps{Node: node{Taints: []nodegroup.Taint{{Key: "gpu"}}}})
	f.managed("block", managedProps{SubnetIDs: oneSubnet, Node: node{InstanceTypes: []string{"p5.48xlarge"}, Capacity: nodegroup.CapacityBlock{ID: "cr-1"}}})
	require.ErrorContains(t, synthtest.Fault(f.stack), "coredns")

	f.managed("system", managedProps{Node: node{Taints: []nodegroup.Taint{{Key: "CriticalAddonsOnly"}, {Key: "soft", Effect: "PREFER_NO_SCHEDULE"}}}})
	s := f.synth()
	assert.True(t, s.WaitsFor(s.One("aws_eks_addon", "coredns"), of(s, "system", nodeGroup)))
}

func TestRolesAreSharedUntilTheyDiffer(t *testing.T) {
	f := newFixture(t)
	role := func(id string, props managedProps) string {
		return *f.managed(id, props).Role.Resource.FriendlyUniqueId()
	}
	a, b := role("a", managedProps{}), role("b", managedProps{Node: node{OS: nodegroup.Bottlerocket{}}})
	distinct := map[string]bool{
		a: true, role("own", managedProps{OwnRole: true}): true,
		role("path", managedProps{Role: iam.RoleOptions{Path: "/x/"}}):       true,
		role("windows", managedProps{Node: node{OS: nodegroup.Windows{}}}):   true,
		*f.selfManaged("self", selfProps{}).Role.Resource.FriendlyUniqueId(): true,
	}
	f.selfManaged("self2", selfProps{})
	assert.Equal(t, a, b)
	assert.Len(t, distinct, 5)

	var entryTypes []string
	for _, entry := range f.synth().All("aws_eks_access_entry") {
		entryTypes = append(entryTypes, entry.Get("type").String())
	}
	assert.ElementsMatch(t, []string{"STANDARD", "EC2_LINUX", "EC2_WINDOWS"}, entryTypes)
}

func TestDesiredSizeHasOneOwner(t *testing.T) {
	f := newFixture(t)
	sizes := map[string]nodegroup.Size{"scaled": {Min: 2, Max: 6}, "enforced": {Min: 1, Max: 6, Desired: 4, Enforced: true}, "fixed": {Min: 2}}
	for id, size := range sizes {
		f.managed(id, managedProps{Size: size})
		f.selfManaged("self-"+id, selfProps{Size: size})
	}
	s := f.synth()
	assert.Contains(t, of(s, "scaled", nodeGroup).Get("lifecycle.ignore_changes").Raw, "desired_size")
	assert.Len(t, s.All("data.aws_instances"), 2, "only a size that an autoscaler owns is looked up")
	assert.Equal(t, `["desired_capacity"]`, of(s, "self-scaled", autoScaling).Get("lifecycle.ignore_changes|@ugly").Raw)
	for id, desired := range map[string]int64{"enforced": 4, "fixed": 2} {
		managed, self := of(s, id, nodeGroup), of(s, "self-"+id, autoScaling)
		assert.NotContains(t, managed.Get("lifecycle.ignore_changes").Raw+self.Get("lifecycle.ignore_changes").Raw, "desired", id)
		assert.Equal(t, desired, managed.Get("scaling_config.desired_size").Int())
		assert.Equal(t, desired, self.Get("desired_capacity").Int())
	}
}

func TestExactNameNeverCollidesWithItsSuccessor(t *testing.T) {
	f := newFixture(t)
	f.managed("named", managedProps{Name: "legacy", Node: node{TemplateName: "legacy-lt"}})
	s := f.synth()
	assert.Equal(t, "legacy", s.One(nodeGroup).Get("node_group_name").String())
	assert.Equal(t, "legacy-lt", s.One(template).Get("name").String())
	assert.False(t, s.One(nodeGroup).Get("lifecycle.create_before_destroy").Bool())
	assert.Contains(t, strings.Join(s.Warnings, "\n"), "Name is exact")
}

func TestUpdateAndRepairAreWrittenEvenWhenUnset(t *testing.T) {
	f := newFixture(t, v6)
	f.managed("plain", managedProps{})
	f.managed("reserved", managedProps{SubnetIDs: oneSubnet, Node: node{InstanceTypes: []string{"m6i.large"}, Capacity: nodegroup.Reservation{ID: "cr-1"}}})
	f.managed("tuned", managedProps{
		Update:   nodegroup.Update{MaxUnavailable: 2, Strategy: "minimal", Force: true},
		Timeouts: eks.Timeouts{Update: 2 * time.Hour},
		Repair: &nodegroup.Repair{MaxParallel: 2, MaxUnhealthyPercent: 30, Overrides: []nodegroup.RepairOverride{
			{Condition: "AcceleratedHardwareReady", Reason: "NvidiaXID13Error", Wait: 10 * time.Minute, Action: "reboot"},
		}},
	})
	s := f.synth()
	plain, tuned := of(s, "plain", nodeGroup), of(s, "tuned", nodeGroup)
	assert.JSONEq(t, `{"max_unavailable_percentage":33,"update_strategy":"DEFAULT"}`, plain.Get("update_config").Raw)
	assert.JSONEq(t, `{"enabled":false}`, plain.Get("node_repair_config").Raw)
	assert.Equal(t, "MINIMAL", of(s, "reserved", nodeGroup).Get("update_config.update_strategy").String())
	assert.JSONEq(t, `{"max_unavailable":2,"update_strategy":"MINIMAL"}`, tuned.Get("update_config").Raw)
	assert.JSONEq(t, `{"enabled":true,"max_parallel_nodes_repaired_count":2,"max_unhealthy_node_threshold_percentage":30,
		"node_repair_config_overrides":[{"node_monitoring_condition":"AcceleratedHardwareReady","node_unhealthy_reason":"NvidiaXID13Error",
		"min_repair_wait_time_mins":10,"repair_action":"Reboot"}]}`, tuned.Get("node_repair_config").Raw)
	assert.True(t, tuned.Get("force_update_version").Bool())
	assert.Equal(t, "2h0m0s", tuned.Get("timeouts.update").String())
}

func TestPastedValuesGiveTheCleanResult(t *testing.T) {
	clean, pasted := newFixture(t), newFixture(t)
	clean.managed("g", managedProps{SubnetIDs: oneSubnet, Node: node{
		InstanceTypes: []string{"m7g.large"}, ImageType: nodegroup.AL2023ARM, KubernetesVersion: "1.34", Image: nodegroup.PinnedRelease("1.34.1-20260120"),
		Labels: map[string]string{"a": "b"}, Taints: []nodegroup.Taint{{Key: "CriticalAddonsOnly", Effect: nodegroup.NoSchedule}},
		Disk: nodegroup.Disk{Type: "gp2"}, Capacity: nodegroup.Spot{}, OS: nodegroup.AL2023{Scripts: []string{"#!/bin/sh\necho\n"}},
	}})
	pasted.managed("g", managedProps{SubnetIDs: []string{" subnet-a", "subnet-a"}, Node: node{
		InstanceTypes: []string{"M7g.Large ", "m7g.large"}, ImageType: "al2023_arm_64_standard ", KubernetesVersion: "v1.34", Image: new(nodegroup.PinnedRelease(" v1.34.1-20260120\n")),
		Labels: map[string]string{" a": "b "}, Taints: []nodegroup.Taint{{Key: "CriticalAddonsOnly ", Effect: "NO_SCHEDULE"}, {Key: "CriticalAddonsOnly"}},
		Disk: nodegroup.Disk{Type: "GP2"}, Capacity: &nodegroup.Spot{}, OS: &nodegroup.AL2023{Scripts: []string{"\ufeff\r\n#!/bin/sh\r\necho"}},
	}})
	want := clean.synth()
	assert.JSONEq(t, want.Raw.Raw, pasted.synth().Raw.Raw)
	assert.JSONEq(t, `[{"key":"CriticalAddonsOnly","effect":"NO_SCHEDULE"}]`, want.One(nodeGroup).Get("taint").Raw)
}

func TestEachGroupAddsTwoResourcesAndOneLookup(t *testing.T) {
	count := func(groups int) (*synthtest.Stack, int) {
		f := newFixture(t)
		for i := range groups {
			f.managed(fmt.Sprint("g", i), managedProps{})
		}
		s := f.synth()
		return s, len(s.Addresses())
	}
	_, one := count(1)
	s, many := count(32)
	assert.Equal(t, 3*31, many-one, "a template, the group, and the lookup of its size")
	require.Len(t, s.Warnings, 1)
	assert.Contains(t, s.Warnings[0], "more than 30 managed groups")
}

func BenchmarkFiveHundredManagedGroups(b *testing.B) {
	for b.Loop() {
		f := newFixture(b)
		for i := range 500 {
			f.managed(fmt.Sprint("g", i), managedProps{})
		}
		require.NoError(b, synthtest.Fault(f.stack))
	}
}

func TestAGroupWithNoLaunchTemplateHoldsItsOwnDiskAndKey(t *testing.T) {
	f := newFixture(t)
	bare := f.managed("bare", managedProps{NoLaunchTemplate: true, SSHSourceSecurityGroupIDs: []string{"sg-1"}, Node: node{
		InstanceTypes: []string{"m7g.large"}, Capacity: nodegroup.Spot{}, OS: nodegroup.Bottlerocket{}, DiskGiB: 80, SSHKeyName: "ops",
	}})
	f.managed("windows", managedProps{NoLaunchTemplate: true, Node: node{OS: nodegroup.Windows{}}})
	s := f.synth()

	assert.Nil(t, bare.LaunchTemplate)
	assert.Empty(t, s.All(template))
	assert.JSONEq(t, `["BOTTLEROCKET_ARM_64","SPOT",80,{"ec2_ssh_key":"ops","source_security_group_ids":["sg-1"]}]`,
		of(s, "bare", nodeGroup).Get("[launch_template,ami_type,capacity_type,disk_size,remote_access]").Raw)
	assert.JSONEq(t, `[50]`, of(s, "windows", nodeGroup).Get("[disk_size,remote_access]").Raw)
	assert.NotEmpty(t, s.Where(func(r synthtest.Resource) bool {
		return strings.Contains(r.Get("referenced_security_group_id").String(), "cluster_security_group_id")
	}), "these nodes have only the primary security group, and must reach the pods of other nodes")
}
