package e2e_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/e2e/harness"
)

// scale changes the size of a managed group as an autoscaler would.
func (f *fleet) scale(t *testing.T, id string, size int32) {
	t.Helper()
	name := stateOf(t, f.Scenario, id, "aws_eks_node_group").Get("node_group_name").String()
	require.NoError(t, f.AWS.ScaleNodeGroup(f.Region, f.cluster.Name, name, size))
}

// refusal returns why Terraform refuses to plan the fleet.
func (f *fleet) refusal(t *testing.T) string {
	t.Helper()
	f.Synth(f.define)
	_, err := f.TryPlan()
	require.Error(t, err)
	return err.Error()
}

func TestASuccessorStartsAtTheLiveSize(t *testing.T) {
	harness.Each(t, bothProviders, func(t *testing.T, s *harness.Scenario) {
		f := newFleet(s)
		size := nodegroup.Size{Min: 1, Max: 20}
		for _, id := range []string{"web", "web-2", "capped"} {
			f.managed[id] = &nodegroup.ManagedProps{Size: size}
		}
		f.managed["bare"] = &nodegroup.ManagedProps{Size: size, NoLaunchTemplate: true, Node: nodegroup.Node{DiskGiB: 80}}
		f.self["self"] = &nodegroup.SelfManagedProps{Size: size}
		f.self["named"] = &nodegroup.SelfManagedProps{Size: size, Tags: map[string]string{"Name": "mine"}}
		f.deploy()
		for id, live := range map[string]int32{"web": 12, "capped": 9, "bare": 4} {
			f.scale(t, id, live)
		}
		for id, live := range map[string]string{"self": "3", "named": "2"} {
			name := stateOf(t, s, id, "aws_autoscaling_group").Get("name").String()
			s.Do("autoscaling", "SetDesiredCapacity", "AutoScalingGroupName", name, "DesiredCapacity", live)
		}
		s.ExpectSettled()

		f.managed["web-2"].Size.Min, f.managed["capped"].Size.Max = 2, 5
		refusal := f.refusal(t)
		assert.Contains(t, refusal, "live size is 1, and EKS refuses a Size.Min above it")
		assert.Contains(t, refusal, "live size is 9")

		for _, id := range []string{"web", "web-2", "capped"} {
			f.managed[id].Node.InstanceTypes = []string{"m7i.large"}
		}
		f.managed["bare"].Node.DiskGiB = 0
		f.self["self"].OwnRole, f.self["named"].OwnRole = true, true
		replaced := f.deployUndrained(t)
		assert.Len(t, replaced.Calls.Named("eks:CreateNodegroup", "autoscaling:CreateAutoScalingGroup"), 6)
		for id, want := range map[string]int64{"web": 12, "web-2": 2, "capped": 5, "bare": 4} {
			assert.Equal(t, want, stateOf(t, s, id, "aws_eks_node_group").Get("scaling_config.0.desired_size").Int(), id)
		}
		for id, want := range map[string]int64{"self": 3, "named": 2} {
			assert.Equal(t, want, stateOf(t, s, id, "aws_autoscaling_group").Get("desired_capacity").Int(), id)
		}
		assert.JSONEq(t, `[20,[]]`, stateOf(t, s, "bare", "aws_eks_node_group").Get("[disk_size,launch_template]").Raw)

		f.managed["web-2"].Size = nodegroup.Size{Min: 4, Max: 6, Enforced: true}
		f.self["named"].Size.Min = 3
		f.deploy()
		f.managed["web-2"].Size.Enforced = false
		f.Synth(f.define)
		s.ExpectSettled()
	})
}

func TestASettingThatIsRemovedFromAGroupGoesOrIsRefused(t *testing.T) {
	harness.Each(t, bothProviders, func(t *testing.T, s *harness.Scenario) {
		f := newFleet(s)
		f.cluster.KubernetesVersion = "1.35"
		custom := nodegroup.Node{OS: nodegroup.AL2023{}, Image: nodegroup.CustomImage{ID: "ami-0123456789abcdef0"}}
		theirs := s.Do("ec2", "CreateLaunchTemplate", "LaunchTemplateName", "own", "LaunchTemplateData.KeyName", "k").Get("launchTemplate.launchTemplateId")
		nodes := map[string]*nodegroup.Node{}
		for id, node := range map[string]nodegroup.Node{
			"fast":   {DiskGiB: 100, Disk: nodegroup.Disk{IOPS: 16000, ThroughputMiBps: 1000}},
			"moved":  {Disk: nodegroup.Disk{ThroughputMiBps: 500}},
			"io":     {DiskGiB: 100, Disk: nodegroup.Disk{Type: "io1", IOPS: 5000}},
			"sized":  {DiskGiB: 100, OS: custom.OS, Image: custom.Image},
			"held":   {KubernetesVersion: "1.35"},
			"theirs": {InstanceTypes: []string{"m5.large"}, ExistingTemplate: nodegroup.ExistingTemplate{ID: theirs.String()}},
			"exact":  {},
		} {
			f.managed[id] = &nodegroup.ManagedProps{Node: node}
			nodes[id] = &f.managed[id].Node
		}
		f.managed["exact"].Name = "exact"
		f.deploy()

		nodes["fast"].Disk, nodes["moved"].Disk = nodegroup.Disk{}, nodegroup.Disk{Type: "gp2"}
		nodes["held"].KubernetesVersion, nodes["theirs"].InstanceTypes = "1.34", nil
		refusal := f.refusal(t)
		for _, want := range []string{
			"Set its ThroughputMiBps to 125", "Apply once with -replace on this launch template",
			"The nodes of held run Kubernetes 1.35", "would keep its earlier instance types",
		} {
			assert.Contains(t, refusal, want)
		}

		nodes["fast"].Disk.ThroughputMiBps, nodes["held"].KubernetesVersion = 125, "1.35"
		nodes["io"].Disk, *nodes["sized"], *nodes["exact"] = nodegroup.Disk{Type: "gp2"}, custom, custom
		f.managed["io"].Name, nodes["sized"].TemplateName = "io", "sized"
		f.Synth(f.define)
		s.Apply("-replace="+addressOf(t, s, "moved", "aws_launch_template"), "-replace="+addressOf(t, s, "theirs", "aws_eks_node_group"))
		for id, want := range map[string]string{
			"fast":  `{"volumeType":"gp3","volumeSize":"100","throughput":"125"}`,
			"moved": `{"volumeType":"gp2","volumeSize":"20"}`,
			"io":    `{"volumeType":"gp2","volumeSize":"100"}`,
			"sized": `{"volumeType":"gp3"}`,
		} {
			assert.JSONEq(t, want, templateOf(t, s, id).Get("blockDeviceMappingSet.0.ebs.{volumeType,volumeSize,iops,throughput}").Raw, id)
		}
		assert.Equal(t, "CUSTOM", stateOf(t, s, "exact", "aws_eks_node_group").Get("ami_type").String())

		assert.Equal(t, "io", stateOf(t, s, "io", "aws_eks_node_group").Get("node_group_name").String())
		assert.Equal(t, "sized", stateOf(t, s, "sized", "aws_launch_template").Get("name").String())

		// A name that is no longer exact is no reason to replace anything.
		nodes["fast"].Disk, f.managed["io"].Name, nodes["sized"].TemplateName = nodegroup.Disk{}, "", ""
		f.Synth(f.define)
		assert.Empty(t, s.Plan().Actions())
	})
}

func TestAGroupThatWasHeldBackSkipsToTheClustersVersion(t *testing.T) {
	f := newFleet(harness.New(t, harness.Options{}))
	f.managed["held"] = &nodegroup.ManagedProps{Node: nodegroup.Node{KubernetesVersion: "1.33"}}
	for _, f.cluster.KubernetesVersion = range []string{"1.33", "1.34", "1.35"} {
		f.deploy()
	}
	f.managed["held"].Node.KubernetesVersion = "1.35"
	assert.Equal(t, []string{"1.35"}, f.deploy().Calls.Named("eks:UpdateNodegroupVersion").Params("version"))
	f.ExpectSettled()
}

// addressOf returns the address of the resource of a type that belongs to the group with an id.
func addressOf(t *testing.T, s *harness.Scenario, id, resourceType string) string {
	t.Helper()
	for name := range s.Config().Get("resource." + resourceType).Map() {
		if strings.HasPrefix(name, id+"_") {
			return resourceType + "." + name
		}
	}
	require.Failf(t, "no such resource", "%s of %s", resourceType, id)
	return ""
}
