package nodegroup_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/internal/test/synthtest"
)

func ipv6(_ cdktf.TerraformStack, props *eks.ClusterProps) { props.IPFamily = eks.IPv6 }

func TestPlainSelfManagedGroupRefreshesWithNewNodesFirst(t *testing.T) {
	f := newFixture(t)
	f.selfManaged("g", selfProps{})
	s := f.synth()
	group, lt, profile := s.One(autoScaling), s.One(template), s.One("aws_iam_instance_profile")

	assert.JSONEq(t, `{"strategy":"Rolling","preferences":{"min_healthy_percentage":100,"max_healthy_percentage":110}}`, group.Get("instance_refresh").Raw)
	assert.Equal(t, lt.Ref("latest_version"), group.Get("launch_template.version").String(), `"$Latest" would start no refresh`)
	assert.True(t, group.Get("lifecycle.create_before_destroy").Bool())
	assert.Equal(t, "m6i.large", lt.Get("instance_type").String())
	assert.Equal(t, profile.Ref("arn"), lt.Get("iam_instance_profile.arn").String())
	assert.Contains(t, s.Policies(s.Target(profile.Get("role"))), "arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy")
	assert.Equal(t, "owned", synthtest.Map(lt.Get("tag_specifications.0.tags"))["kubernetes.io/cluster/prod"])
}

func TestBootstrapTakesTheServiceRangeOfTheClustersFamily(t *testing.T) {
	for attribute, options := range map[string][]option{"service_ipv4_cidr": nil, "service_ipv6_cidr": {ipv6}} {
		f := newFixture(t, append(options, version("1.32"))...)
		labels := map[string]string{"node.kubernetes.io/pool": "web"}
		for id, os := range map[string]nodegroup.OS{"al2023": nil, "al2": nodegroup.AL2{}, "bottlerocket": nodegroup.Bottlerocket{}} {
			f.selfManaged(id, selfProps{Node: node{OS: os, Labels: labels}})
		}
		s := f.synth()

		spec := userDataOf(t, s, "al2023").Parts(t)[0].YAML(t).Get("spec")
		assert.Contains(t, spec.Get("cluster.cidr").String(), attribute)
		assert.Equal(t, "--node-labels=node.kubernetes.io/pool=web", spec.Get("kubelet.flags.0").String())
		assert.Regexp(t, `--service-`+attribute[8:12]+`-cidr '<\S+`+attribute, userDataOf(t, s, "al2").Parts(t)[0].Content)
		kubernetes := userDataOf(t, s, "bottlerocket").TOML(t).Get("settings.kubernetes")
		assert.Regexp(t, `^<cidrhost\(\S+`+attribute+`, 10\)>$`, kubernetes.Get("cluster-dns-ip").String())
		assert.Equal(t, labels, synthtest.Map(kubernetes.Get("node-labels")))
	}
}

func TestOwnUserDataIsSentAsItIs(t *testing.T) {
	const own = "#!/bin/bash\r\necho \"${HOME}\" %{x}"
	f := newFixture(t)
	f.selfManaged("g", selfProps{Node: node{Image: nodegroup.CustomImage{ID: "ami-1"}, UserData: own}})
	assert.EqualValues(t, own, userDataOf(t, f.synth(), "g"))
}

func TestMixedInstancesPolicy(t *testing.T) {
	f := newFixture(t)
	f.selfManaged("two", selfProps{Node: types("m6i.large", "m5.large")})
	f.selfManaged("weighed", selfProps{
		Size: nodegroup.Size{Min: 4, Max: 40}, Node: node{InstanceTypes: []string{"m6i.large", "m6i.xlarge"}, Capacity: nodegroup.Spot{}},
		Mix: nodegroup.Mix{
			Weights: map[string]int{"m6i.large": 2, "M6i.xlarge": 4}, OnDemandBase: 4, OnDemandPercent: 25,
			SpotStrategy: "lowest-price", SpotPools: 3, SpotMaxPrice: "0.5",
		},
	})
	f.selfManaged("described", selfProps{Node: node{ImageType: nodegroup.AL2023ARM}, Mix: nodegroup.Mix{Requirements: &nodegroup.Requirements{
		VCPUs: nodegroup.Range{Min: 2, Max: 8}, MemoryMiB: nodegroup.Range{Min: 4096}, Excluded: []string{"t*"},
	}}})
	s := f.synth()
	for id, want := range map[string]string{
		"two": `[{"instance_type":"m6i.large"},{"instance_type":"m5.large"}],"prioritized",0,100,"price-capacity-optimized",0`,
		"weighed": `[{"instance_type":"m6i.large","weighted_capacity":"2"},{"instance_type":"m6i.xlarge","weighted_capacity":"4"}],
			"prioritized",4,25,"lowest-price",3,"0.5"`,
		"described": `[{"instance_requirements":{"vcpu_count":{"min":2,"max":8},"memory_mib":{"min":4096},"excluded_instance_types":["t*"]}}],
			"lowest-price",0,100,"price-capacity-optimized",0`,
	} {
		const d = ",instances_distribution."
		policy := of(s, id, autoScaling).Get("mixed_instances_policy")
		assert.JSONEq(t, "["+want+"]", policy.Get("[launch_template.override"+d+"on_demand_allocation_strategy"+d+"on_demand_base_capacity"+
			d+"on_demand_percentage_above_base_capacity"+d+"spot_allocation_strategy"+d+"spot_instance_pools"+d+"spot_max_price]").Raw, id)
		assert.False(t, of(s, id, autoScaling).Get("launch_template").Exists() || of(s, id, template).Get("instance_type").Exists(), id)
	}
}

func TestAutoScalingOptionsArrive(t *testing.T) {
	f := newFixture(t)
	f.selfManaged("g", selfProps{
		Maintenance: &nodegroup.Healthy{MinPercent: 50}, Refresh: nodegroup.Refresh{Warmup: time.Minute}, MaxNodeLifetime: 48 * time.Hour,
		SuspendedProcesses: []string{"azrebalance"}, TerminationPolicies: []string{"OldestInstance", "Default"}, Metrics: []string{"GroupMinSize"},
		LifecycleHooks: []nodegroup.LifecycleHook{{Name: "drain", Transition: nodegroup.Terminating, Timeout: 5 * time.Minute}},
	})
	f.selfManaged("still", selfProps{
		Refresh: nodegroup.Refresh{Disabled: true}, Role: iam.RoleOptions{ExistingARN: existingRole},
		ExistingProfileARN: "arn:aws:iam::111122223333:instance-profile/nodes", ExistingAccessEntry: true,
	})
	s := f.synth()
	assert.JSONEq(t, `[{"min_healthy_percentage":50,"max_healthy_percentage":100},
		{"min_healthy_percentage":50,"max_healthy_percentage":100,"instance_warmup":"60"},172800,["AZRebalance"],["OldestInstance","Default"],["GroupMinSize"],
		[{"name":"drain","lifecycle_transition":"autoscaling:EC2_INSTANCE_TERMINATING","heartbeat_timeout":300,"default_result":"CONTINUE"}]]`,
		of(s, "g", autoScaling).Get("[instance_maintenance_policy,instance_refresh.preferences,max_instance_lifetime,suspended_processes,"+
			"termination_policies,enabled_metrics,initial_lifecycle_hook]").Raw)
	assert.False(t, of(s, "still", autoScaling).Get("instance_refresh").Exists())
	assert.Empty(t, within(s, "still", "aws_iam_instance_profile"))
	assert.Empty(t, s.Where(func(r synthtest.Resource) bool { return r.Get("principal_arn").String() == existingRole }))
}

func TestAnotherRoleRenamesTheProfileAndTheGroup(t *testing.T) {
	seen := map[string]bool{}
	prefixes := func(props selfProps) [2]string {
		f := newFixture(t)
		if props.Role.ExistingARN == "token" {
			props.Role.ExistingARN = synthtest.Variable(f.stack, "role", existingRole)
		}
		f.selfManaged("g", props)
		s := f.synth()
		return [2]string{"profile " + s.One("aws_iam_instance_profile").Get("name_prefix").String(), s.One(autoScaling).Get("name_prefix").String()}
	}
	for _, props := range []selfProps{
		{}, {OwnRole: true}, {Role: iam.RoleOptions{NamePrefix: "x-"}}, {Role: iam.RoleOptions{Path: "/p/"}},
		{Role: iam.RoleOptions{ExistingARN: existingRole + "-a"}}, {Role: iam.RoleOptions{ExistingARN: existingRole + "-b"}},
		{Role: iam.RoleOptions{ExistingARN: "token"}},
	} {
		for _, prefix := range prefixes(props) {
			assert.False(t, seen[prefix], prefix)
			seen[prefix] = true
		}
	}
	assert.Equal(t, prefixes(selfProps{OwnRole: true}), prefixes(selfProps{Role: iam.RoleOptions{Description: "the same role"}}))
}

func TestARefreshThatKeepsNoNodeHealthyIsWarnedOf(t *testing.T) {
	f := newFixture(t)
	none, half := &nodegroup.Healthy{MaxPercent: 100}, &nodegroup.Healthy{MinPercent: 50}
	f.selfManaged("own", selfProps{Refresh: nodegroup.Refresh{Healthy: none}})
	f.selfManaged("inherited", selfProps{Maintenance: none})
	f.selfManaged("overridden", selfProps{Maintenance: none, Refresh: nodegroup.Refresh{Healthy: half}})
	f.selfManaged("disabled", selfProps{Maintenance: none, Refresh: nodegroup.Refresh{Disabled: true}})
	warnings := strings.Join(f.synth().Warnings, "\n")

	assert.Contains(t, warnings, "own: Refresh.Healthy.MinPercent is 0")
	assert.Contains(t, warnings, "inherited: Maintenance.MinPercent is 0")
	assert.Equal(t, 2, strings.Count(warnings, "MinPercent is 0"))
}

func TestASuccessorCountsEachNodeAtTheHeaviestWeight(t *testing.T) {
	f := newFixture(t)
	f.selfManaged("g", selfProps{
		Size: nodegroup.Size{Min: 2, Max: 40}, Node: types("m6i.large", "m6i.2xlarge"),
		Mix: nodegroup.Mix{Weights: map[string]int{"m6i.large": 1, "m6i.2xlarge": 4}},
	})
	assert.Regexp(t, `^<min\(40, max\(2, length\(\S+\) \* 4\)\)>$`, f.synth().One(autoScaling).Get("desired_capacity").String())
}

func TestATokenInTheRolesNameGivesTheGroupTheSameNameAsItsValue(t *testing.T) {
	literal, variable := newFixture(t), newFixture(t)
	literal.selfManaged("g", selfProps{Role: iam.RoleOptions{NamePrefix: "team-"}})
	variable.selfManaged("g", selfProps{Role: iam.RoleOptions{NamePrefix: synthtest.Variable(variable.stack, "prefix", "team-")}})
	s := variable.synth()
	assert.Equal(t, literal.synth().One(autoScaling).Get("name_prefix").String(), s.One(autoScaling).Get("name_prefix").String())
	assert.NotRegexp(t, `substr\(sha256\(\\"`, s.Raw.Raw, "CDKTF prints a warning for a template in a nested function")
}

func TestOnlyAMovedGroupKeepsItsNamePrefix(t *testing.T) {
	f := newFixture(t)
	role := iam.RoleOptions{ExistingARN: synthtest.Variable(f.stack, "role", existingRole)}
	for id, props := range map[string]selfProps{"moved": {Role: role}, "half": {}, "own": {OwnRole: true}} {
		group := f.selfManaged(id, props)
		group.AutoScalingGroup.MoveFromId(new(autoScaling + ".former_" + id))
		if id != "half" {
			group.InstanceProfile.MoveFromId(new("aws_iam_instance_profile.former_" + id))
		}
	}
	s := f.synth()

	moved := of(s, "moved", autoScaling)
	assert.Equal(t, []string{"desired_capacity", "name_prefix"}, synthtest.Strings(moved.Get("lifecycle.ignore_changes")))
	assert.Contains(t, s.Raw.Raw, `${substr(self.name_prefix, -9, 8) == substr(sha256(var.role), 0, 8)}`)
	for _, id := range []string{"half", "own"} {
		assert.NotContains(t, of(s, id, autoScaling).Get("lifecycle").Raw, "name_prefix", "the nodes of %s would lose their profile or role", id)
	}
}
