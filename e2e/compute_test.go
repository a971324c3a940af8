package e2e_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/provider"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/e2e/harness"
	"github.com/cdktfeks/cdktf-eks/e2e/toolchain"
	"github.com/cdktfeks/cdktf-eks/internal/test/synthtest"
)

type changesByType = map[string][]harness.Action

// fleet is a cluster with node groups, which a scenario edits between applies.
type fleet struct {
	*harness.Scenario
	cluster eks.ClusterProps
	managed map[string]*nodegroup.ManagedProps
	self    map[string]*nodegroup.SelfManagedProps
}

func newFleet(s *harness.Scenario) *fleet {
	return &fleet{s, quickCluster(s.ExistingNetwork()), map[string]*nodegroup.ManagedProps{}, map[string]*nodegroup.SelfManagedProps{}}
}

func (f *fleet) define(stack cdktf.TerraformStack) error {
	cluster, err := eks.NewCluster(stack, "cluster", f.cluster)
	if err != nil {
		return err
	}
	for id, props := range f.managed {
		props.Cluster = cluster
		err = errors.Join(err, errorOf(nodegroup.NewManaged(stack, id, *props)))
	}
	for id, props := range f.self {
		props.Cluster = cluster
		err = errors.Join(err, errorOf(nodegroup.NewSelfManaged(stack, id, *props)))
	}
	return err
}

func (f *fleet) deploy() *harness.Plan {
	f.Synth(f.define)
	return f.Apply()
}

// deployUndrained expects the refusal to replace a self-managed group, and lifts it.
func (f *fleet) deployUndrained(t *testing.T) *harness.Plan {
	t.Helper()
	refusal := f.refusal(t)
	require.Contains(t, refusal, "would end with no drain")
	runStateCommands(t, f.Root, refusal)
	return f.Apply()
}

// stateOf returns the resource of a type that belongs to the group with an id.
func stateOf(t *testing.T, s *harness.Scenario, id, resourceType string) gjson.Result {
	t.Helper()
	state := s.State(resourceType)
	for address, attributes := range state {
		if strings.HasPrefix(address, resourceType+"."+id+"_") {
			return attributes
		}
	}
	require.Failf(t, "no such resource", "%s of %s, among %v", resourceType, id, slices.Collect(maps.Keys(state)))
	return gjson.Result{}
}

// templateOf returns what EC2 holds as the latest version of a group's launch template.
func templateOf(t *testing.T, s *harness.Scenario, id string) gjson.Result {
	t.Helper()
	return s.LaunchTemplate(stateOf(t, s, id, "aws_launch_template").Get("id").String(), "$Latest")
}

func userDataOf(t *testing.T, s *harness.Scenario, id string) synthtest.UserData {
	t.Helper()
	return synthtest.DecodeUserData(t, templateOf(t, s, id).Get("userData"))
}

var bothProviders = []toolchain.Toolchain{toolchain.Oldest, toolchain.Current}

func TestManagedGroupsChangeInPlaceOrCreateFirst(t *testing.T) {
	harness.Each(t, bothProviders, func(t *testing.T, s *harness.Scenario) {
		f := newFleet(s)
		general := &nodegroup.ManagedProps{Size: nodegroup.Size{Min: 1}, Repair: &nodegroup.Repair{}}
		f.managed["general"] = general
		f.deploy()
		s.ExpectSettled()

		general.Size, general.Repair, general.Node.Labels = nodegroup.Size{Min: 2}, nil, map[string]string{"tier": "web"}
		grown := f.deploy()
		assert.Equal(t, changesByType{"aws_eks_node_group": {harness.Update}}, grown.Actions())
		update := grown.Calls.Named("eks:UpdateNodegroupConfig")
		assert.Equal(t, []string{"2"}, update.Params("scalingConfig.desiredSize"))
		assert.Equal(t, []string{"false"}, update.Params("nodeRepairConfig.enabled"))

		general.Node.OS = nodegroup.AL2023{Scripts: []string{"echo ${HOME}"}}
		scripted := f.deploy()
		assert.Equal(t, changesByType{"aws_eks_node_group": {harness.Update}, "aws_launch_template": {harness.Update}}, scripted.Actions())
		assert.Equal(t, []string{"2"}, scripted.Calls.Named("eks:UpdateNodegroupVersion").Params("launchTemplate.version"))

		f.managed["extra"] = &nodegroup.ManagedProps{}
		f.Synth(f.define)
		assert.Equal(t, changesByType{"aws_eks_node_group": {harness.Create}, "aws_launch_template": {harness.Create}}, s.Plan().Actions())

		general.Node.InstanceTypes = []string{"m7g.large"}
		replaced := f.deploy()
		assert.Equal(t, []harness.Action{harness.Create, harness.CreateThenDelete}, replaced.Actions()["aws_eks_node_group"])
		assert.Equal(t, "AL2023_ARM_64_STANDARD", stateOf(t, s, "general", "aws_eks_node_group").Get("ami_type").String())

		delete(f.managed, "general")
		assert.Equal(t, changesByType{"aws_eks_node_group": {harness.Delete}, "aws_launch_template": {harness.Delete}}, f.deploy().Actions())

		f.managed["extra"].Node = nodegroup.Node{OS: nodegroup.AL2023{}, Image: nodegroup.CustomImage{ID: "ami-0123456789abcdef0"}}
		f.Synth(f.define)
		assert.Equal(t, []harness.Action{harness.CreateThenDelete}, s.Plan().Actions()["aws_eks_node_group"], "EKS cannot switch to a custom image")
		s.Destroy()
	})
}

func TestSelfManagedGroupsRefreshOrCreateFirst(t *testing.T) {
	harness.Each(t, bothProviders, func(t *testing.T, s *harness.Scenario) {
		f := newFleet(s)
		web := &nodegroup.SelfManagedProps{Size: nodegroup.Size{Min: 1, Max: 3}}
		f.self["web"], f.managed["system"] = web, &nodegroup.ManagedProps{}
		f.deploy()
		name := stateOf(t, s, "web", "aws_autoscaling_group").Get("name").String()
		s.Do("autoscaling", "SetDesiredCapacity", "AutoScalingGroupName", name, "DesiredCapacity", "2")
		s.ExpectSettled()

		web.Size.Max = 5
		grown := f.deploy()
		assert.Equal(t, changesByType{"aws_autoscaling_group": {harness.Update}}, grown.Actions())
		assert.Empty(t, grown.Calls.Named("autoscaling:StartInstanceRefresh"))

		web.Node.Labels = map[string]string{"tier": "web"}
		labelled := f.deploy()
		assert.Equal(t, changesByType{"aws_autoscaling_group": {harness.Update}, "aws_launch_template": {harness.Update}}, labelled.Actions())
		assert.Len(t, labelled.Calls.Named("autoscaling:StartInstanceRefresh"), 1)

		web.Node.InstanceTypes = []string{"m7g.large", "m6g.large"}
		mixed := f.deploy()
		assert.Equal(t, labelled.Actions(), mixed.Actions())
		assert.Len(t, mixed.Calls.Named("autoscaling:StartInstanceRefresh"), 1)
		s.ExpectSettled()

		web.OwnRole = true
		order := f.deployUndrained(t).Calls.Named("autoscaling:CreateAutoScalingGroup", "autoscaling:DeleteAutoScalingGroup",
			"eks:CreateAccessEntry", "eks:DeleteAccessEntry").Names()
		assert.Equal(t, []string{"eks:CreateAccessEntry", "autoscaling:CreateAutoScalingGroup", "autoscaling:DeleteAutoScalingGroup",
			"eks:DeleteAccessEntry"}, order, "old nodes keep their access until they are gone")

		web.Role.NamePrefix = "other-"
		swapped := f.deployUndrained(t)
		assert.Equal(t, []string{"iam:CreateInstanceProfile", "autoscaling:CreateAutoScalingGroup", "autoscaling:DeleteAutoScalingGroup",
			"iam:RemoveRoleFromInstanceProfile"}, swapped.Calls.Named("iam:CreateInstanceProfile", "iam:RemoveRoleFromInstanceProfile",
			"autoscaling:CreateAutoScalingGroup", "autoscaling:DeleteAutoScalingGroup").Names(), "old nodes keep their role until they are gone")
		s.ExpectSettled()
		s.Destroy()
	})
}

func TestASelfManagedGroupWithAnExactNameIsReplacedWithItsRole(t *testing.T) {
	f := newFleet(harness.New(t, harness.Options{}))
	f.self["web"] = &nodegroup.SelfManagedProps{Name: "web"}
	f.deploy()
	f.ExpectSettled()
	f.self["web"].OwnRole = true
	assert.Equal(t, []harness.Action{harness.DeleteThenCreate}, f.deploy().Actions()["aws_autoscaling_group"])
}

func TestAnUpgradeGoesControlPlaneThenNodesThenTheirAddons(t *testing.T) {
	s := harness.New(t, harness.Options{})
	f := newFleet(s)
	f.cluster.KubernetesVersion = "1.34"
	held := nodegroup.Node{Image: nodegroup.ClusterRelease{}}
	f.managed["latest"], f.managed["held"] = &nodegroup.ManagedProps{}, &nodegroup.ManagedProps{Node: held}
	f.managed["behind"] = &nodegroup.ManagedProps{Node: nodegroup.Node{KubernetesVersion: "1.34", Image: nodegroup.ClusterRelease{}}}
	f.self["self"] = &nodegroup.SelfManagedProps{Node: held}
	f.deploy()
	firstImage := templateOf(t, s, "self").Get("imageId").String()

	s.AWS.PublishImages()
	if changes := s.Plan().Changes(); assert.Len(t, changes, 1, "only the group on the latest release moves") {
		assert.Contains(t, changes[0].Address, ".latest_")
	}

	f.cluster.KubernetesVersion = "1.35"
	upgrade := f.deploy()
	assert.Equal(t, []harness.Action{harness.Update}, upgrade.Actions()["aws_eks_cluster"])
	assert.Equal(t, []harness.Action{harness.Update, harness.Update}, upgrade.Actions()["aws_eks_node_group"])
	var steps []string
	for _, call := range upgrade.Calls.Writes() {
		switch {
		case call.Name() == "eks:UpdateClusterVersion":
			steps = append(steps, "control plane")
		case call.Name() == "eks:UpdateNodegroupVersion", call.Name() == "autoscaling:StartInstanceRefresh":
			steps = append(steps, "nodes")
		case call.Name() == "eks:UpdateAddon" && call.Param("addonName") == "coredns":
			steps = append(steps, "coredns")
		}
	}
	assert.Equal(t, []string{"control plane", "nodes", "nodes", "nodes", "coredns"}, steps)
	assert.NotEqual(t, firstImage, templateOf(t, s, "self").Get("imageId").String())
	assert.Equal(t, "1.34", stateOf(t, s, "behind", "aws_eks_node_group").Get("version").String())
	s.ExpectSettled()
	s.Destroy()
}

// Terraform evaluates the user data here, and real parsers read what reached EC2.
func TestValuesKnownOnlyToTerraformReachNodesIntact(t *testing.T) {
	harness.Each(t, bothProviders, func(t *testing.T, s *harness.Scenario) {
		const literal, late = `${HOME} %{x} $${y} "q" \n é `, "a \"quoted\"\nline"
		f := newFleet(s)
		f.cluster.ServiceCIDR = "10.200.0.0/20"
		ownTemplate := s.Do("ec2", "CreateLaunchTemplate", "LaunchTemplateName", "own", "LaunchTemplateData.InstanceType", "m6i.large")
		s.Synth(func(stack cdktf.TerraformStack) error {
			variable := func(name string, value any) cdktf.TerraformVariable {
				return cdktf.NewTerraformVariable(stack, &name, &cdktf.TerraformVariableConfig{Default: value})
			}
			text, pods := *variable("text", late).StringValue(), *variable("pods", 58).StringValue()
			list := func(name string, values ...string) []string {
				return []string{*(*variable(name, values).ListValue())[0]}
			}
			stack.Node().FindChild(new("aws")).(provider.AwsProvider).SetDefaultTags([]*provider.AwsProviderDefaultTags{
				{Tags: cdktf.Token_AsStringMap(variable("tags", map[string]string{"org": "acme"}).Value(), nil)},
			})
			f.managed["linux"] = &nodegroup.ManagedProps{Node: nodegroup.Node{
				Image: nodegroup.CustomImage{ID: "ami-0123456789abcdef0"},
				OS:    nodegroup.AL2023{Scripts: []string{literal + text}, KubeletConfig: "maxPods: " + pods + "\nx: '" + literal + text + "'"},
			}}
			f.managed["own"] = &nodegroup.ManagedProps{Node: nodegroup.Node{
				ExistingTemplate: nodegroup.ExistingTemplate{ID: ownTemplate.Get("launchTemplate.launchTemplateId").String(), Version: "$Latest"},
			}}
			f.managed["block"] = &nodegroup.ManagedProps{Size: nodegroup.Size{Max: 1}, SubnetIDs: list("subnets", f.cluster.SubnetIDs[0]), Node: nodegroup.Node{
				InstanceTypes: list("gpus", "p5.48xlarge"), ImageType: nodegroup.AL2023X86NVIDIA, Capacity: nodegroup.CapacityBlock{ID: "cr-0123456789abcdef0"},
			}}
			f.self["rocket"] = &nodegroup.SelfManagedProps{Size: nodegroup.Size{Max: 1}, Node: nodegroup.Node{
				InstanceTypes: list("types", "m6i.large", "m5.large"), ImageType: nodegroup.BottlerocketX86,
				OS: nodegroup.Bottlerocket{Settings: "settings.motd = '" + literal + text + "'\n[settings.kubernetes]\nmax-pods = " + pods},
			}}
			return f.define(stack)
		})
		s.Apply()
		s.ExpectSettled()

		cluster, parts := s.Cluster(), userDataOf(t, s, "linux").Parts(t)
		spec := parts[0].YAML(t).Get("spec")
		assert.Equal(t, map[string]string{
			"name": *cluster.Name, "apiServerEndpoint": *cluster.Endpoint, "certificateAuthority": *cluster.CertificateAuthority.Data, "cidr": "10.200.0.0/20",
		}, synthtest.Map(spec.Get("cluster")))
		assert.Equal(t, "58", spec.Get("kubelet.config.maxPods").Raw)
		assert.Equal(t, literal+late, spec.Get("kubelet.config.x").String())
		assert.Equal(t, "#!/bin/bash\n"+literal+late+"\n", parts[1].Content)

		settings := userDataOf(t, s, "rocket").TOML(t).Get("settings")
		assert.Equal(t, literal+late, settings.Get("motd").String())
		assert.JSONEq(t, `[58,"10.200.0.10"]`, settings.Get("[kubernetes.max-pods,kubernetes.cluster-dns-ip]").Raw)

		group := stateOf(t, s, "rocket", "aws_autoscaling_group")
		assert.Equal(t, []string{"m6i.large", "m5.large"}, synthtest.Strings(group.Get("mixed_instances_policy.0.launch_template.0.override.#.instance_type")))
		assert.Equal(t, "acme", group.Get(`tag.#(key=="org").value`).String())
		assert.Equal(t, "acme", templateOf(t, s, "linux").Get(`tagSpecificationSet.#(resourceType=="volume").tagSet.#(key=="org").value`).String())
		assert.Equal(t, "p5.48xlarge", templateOf(t, s, "block").Get("instanceType").String())
		s.Destroy()
	})
}

func TestTheOldestProvider6TakesEveryGroupSetting(t *testing.T) {
	s := harness.New(t, harness.Options{Toolchain: toolchain.Floor})
	f := newFleet(s)
	f.managed["tuned"] = &nodegroup.ManagedProps{
		Node:   nodegroup.Node{DiskGiB: 100, Disk: nodegroup.Disk{IOPS: 8000, ThroughputMiBps: 2000}},
		Update: nodegroup.Update{MaxUnavailable: 1, Strategy: nodegroup.RemoveFirst},
		Repair: &nodegroup.Repair{MaxParallel: 1, MaxUnhealthyPercent: 20, Overrides: []nodegroup.RepairOverride{
			{Condition: "AcceleratedHardwareReady", Reason: "NvidiaXID13Error", Wait: 10 * time.Minute, Action: "Reboot"},
		}},
	}
	f.Synth(f.define)
	group := s.Plan().Changes("aws_eks_node_group")[0].After
	assert.Equal(t, "MINIMAL", group.Get("update_config.0.update_strategy").String())
	assert.Equal(t, "Reboot", group.Get("node_repair_config.0.node_repair_config_overrides.0.repair_action").String())
}
