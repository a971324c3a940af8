package nodegroup_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/internal/test/apptest"
	"github.com/cdktfeks/cdktf-eks/internal/test/synthtest"
)

// seeded runs a property on fixed examples, all in one stack: a synth for each would take minutes.
func seeded[V any](generator *rapid.Generator[V], count int, use func(id string, value V)) {
	for seed := range count {
		use(fmt.Sprint("g", seed), generator.Example(seed))
	}
}

func TestTokensWorkInEveryStringAndList(t *testing.T) {
	stack := synthtest.NewStack(t, "us-east-1")
	variables := 0
	name := func() string { variables++; return fmt.Sprint("v", variables) }
	text := func(value string) string { return synthtest.Variable(stack, name(), value) }
	list := func(values ...string) []string { return synthtest.ListVariable(stack, name(), values...) }
	f := fixtureIn(t, stack, func(_ cdktf.TerraformStack, props *eks.ClusterProps) {
		props.Name, props.KubernetesVersion, props.SubnetIDs = text("late"), text("1.35"), list("subnet-a", "subnet-b")
	})
	n := node{
		InstanceTypes: list("m7g.large", "m6g.large"), ImageType: nodegroup.AL2023ARM, SSHKeyName: text("ops"),
		Disk: nodegroup.Disk{Type: text("gp3"), KeyARN: text(diskKey)}, SecurityGroupIDs: append(list("sg-1", "sg-2"), "sg-3"),
		Labels: map[string]string{"team": text("a")}, Taints: []nodegroup.Taint{{Key: text("k"), Value: text("v"), Effect: nodegroup.PreferNoSchedule}},
		Placement: nodegroup.Placement{Strategy: nodegroup.SpreadPlacement},
		OS:        nodegroup.AL2023{Scripts: list("one", "two"), KubeletFlags: list("--v=2", "--x")},
	}
	f.managed("managed", managedProps{Node: n})
	f.selfManaged("self", selfProps{Node: n})
	f.managed("block", managedProps{SubnetIDs: list("subnet-a"), Node: node{
		InstanceTypes: list("p5.48xlarge"), ImageType: nodegroup.AL2023X86NVIDIA, Capacity: nodegroup.CapacityBlock{ID: text("cr-1")},
	}})
	s := f.synth()

	assert.Equal(t, []string{"m7g.large", "m6g.large"}, synthtest.Strings(of(s, "managed", nodeGroup).Get("instance_types")))
	assert.Equal(t, []string{"m7g.large", "m6g.large"}, synthtest.Strings(s.One(autoScaling).Get("mixed_instances_policy.launch_template.dynamic.override.for_each")))
	assert.Equal(t, []string{"subnet-a", "subnet-b"}, synthtest.Strings(s.One(autoScaling).Get("vpc_zone_identifier")))
	assert.Equal(t, []string{"sg-1", "sg-2", "sg-3"}, synthtest.Strings(of(s, "self", template).Get("vpc_security_group_ids"))[1:])
	assert.Equal(t, "owned", synthtest.Map(of(s, "self", template).Get("tag_specifications.0.tags"))["kubernetes.io/cluster/late"])
	assert.Contains(t, s.Target(of(s, "self", template).Get("image_id")).Get("name").String(), "/1.35/")
	assert.Equal(t, []string{"--node-labels=team=a", "--register-with-taints=k=v:PreferNoSchedule", "--v=2 --x"},
		synthtest.Strings(userDataOf(t, s, "self").Parts(t)[0].YAML(t).Get("spec.kubelet.flags")))
	assert.Equal(t, "#!/bin/bash\none\ntwo\n", userDataOf(t, s, "managed").Parts(t)[1].Content)
	assert.Contains(t, of(s, "block", template).Get("instance_type").String(), "one(var.")
	assert.Contains(t, of(s, "block", nodeGroup).Get("subnet_ids.0").String(), "one(var.")
}

func TestGroupInAnotherStackReadsTheClusterFromRemoteState(t *testing.T) {
	f := newFixture(t)
	f.stack = synthtest.AddStack(cdktf.App_Of(f.stack), "compute", "us-east-1")
	f.managed("managed", managedProps{})
	f.selfManaged("self", selfProps{Node: node{OS: nodegroup.Bottlerocket{}}})
	f.stack = cdktf.TerraformStack_Of(f.cluster)
	f.managed("system", managedProps{})
	f.synth()
	compute, err := os.ReadFile(filepath.Join(*cdktf.App_Of(f.stack).Outdir(), "stacks", "compute", "cdk.tf.json"))
	require.NoError(t, err)
	assert.Contains(t, fmt.Sprint(gjson.GetBytes(compute, "locals").Value()), `api-server = "${data.terraform_remote_state.`)
	assert.NotRegexp(t, `aws_eks_(cluster|addon)\.`, gjson.GetBytes(compute, "resource.aws_eks_node_group.*.depends_on").Raw)
}

func TestAnyTextComesBackByteForByte(t *testing.T) {
	f := newFixture(t)
	reference := synthtest.Variable(f.stack, "v", "a\"b\\\nc")
	pieces := rapid.SampledFrom([]string{"$", "%", "{", "}", "${HOME}", "$${", "%{if}", `"`, "'", `\`, "\n", " ", "é", "x", reference})
	want := map[string]string{}
	seeded(rapid.SliceOf(pieces), 40, func(id string, parts []string) {
		text := "x" + strings.Join(parts, "") + "x"
		literal, _ := json.Marshal(text)
		f.managed(id, managedProps{Tags: map[string]string{"note": text}, Node: node{OS: nodegroup.AL2023{Scripts: []string{text}, KubeletConfig: "x: " + string(literal)}}})
		f.selfManaged("self-"+id, selfProps{Node: node{OS: nodegroup.Bottlerocket{Settings: "settings.motd = " + string(literal)}}})
		want[id] = strings.ReplaceAll(text, reference, "a\"b\\\nc")
	})
	s := f.synth()
	for id, text := range want {
		parts := userDataOf(t, s, id).Parts(t)
		assert.Equal(t, text, parts[0].YAML(t).Get("spec.kubelet.config.x").String())
		assert.Equal(t, "#!/bin/bash\n"+text+"\n", parts[1].Content)
		assert.Equal(t, text, of(s, id, template).Get("tag_specifications.0.tags.note").String())
		assert.Equal(t, text, userDataOf(t, s, "self-"+id).TOML(t).Get("settings.motd").String())
	}
}

func TestLongNamesGiveLegalDistinctPrefixes(t *testing.T) {
	f := newFixture(t, func(_ cdktf.TerraformStack, props *eks.ClusterProps) { props.Name = strings.Repeat("c", 100) })
	n := node{Placement: nodegroup.Placement{Strategy: nodegroup.SpreadPlacement}}
	seeded(rapid.StringMatching(`[a-z][a-z _.é-]{0,99}`), 20, func(id, name string) {
		f.managed(name+id, managedProps{Node: n, OwnRole: true})
		f.selfManaged(name+id+"s", selfProps{Node: n})
	})
	s := f.synth()
	for kind, limit := range map[string]int{
		nodeGroup: 37, template: 99, autoScaling: 229, "aws_iam_role": 38, "aws_iam_instance_profile": 102, "aws_placement_group": 255,
	} {
		seen := map[string]bool{}
		for _, r := range s.All(kind) {
			name := r.Get("node_group_name_prefix").String() + r.Get("name_prefix").String() + r.Get("name").String()
			assert.Regexp(t, fmt.Sprintf(`^[A-Za-z0-9][\w-]{1,%d}$`, limit-1), name)
			assert.False(t, seen[name], name)
			seen[name] = true
		}
	}
}

func TestAnyPropsGiveAnErrorOrAPlannableStack(t *testing.T) {
	f := newFixture(t, v6)
	f.managed("system", managedProps{})
	tokens := apptest.NewTokens(f.stack)
	type both struct {
		Managed managedProps
		Self    selfProps
		Node    node
	}
	accepted := 0
	seeded(rapid.Custom(func(t *rapid.T) both {
		var props both
		for field := range 3 {
			for range rapid.IntRange(0, 1+field).Draw(t, "changes") {
				apptest.Mutate(t, reflect.ValueOf(&props).Elem().Field(field), tokens)
			}
		}
		return props
	}), 400, func(id string, props both) {
		// JSON shows what is behind each pointer. The copies below share all of that, and alone hold the cluster.
		before, err := json.Marshal(props)
		require.NoError(t, err)
		managed, self := props.Managed, props.Self
		managed.Cluster, self.Cluster, managed.Node, self.Node = f.cluster, f.cluster, props.Node, props.Node
		_, managedErr := nodegroup.NewManaged(f.stack, id, managed)
		_, selfErr := nodegroup.NewSelfManaged(f.stack, "self-"+id, self)
		after, err := json.Marshal(props)
		require.NoError(t, err)
		require.JSONEq(t, string(before), string(after), "props are never changed")
		if managedErr == nil && selfErr == nil {
			accepted++
		}
	})
	f.synth()
	assert.Greater(t, accepted, 40)
}

func TestOrderOfConstructionChangesNothing(t *testing.T) {
	build := func(order ...int) string {
		f := newFixture(t)
		steps := []func(){
			func() { f.managed("a", managedProps{Tags: map[string]string{"only": "a"}}) },
			func() { f.managed("b", managedProps{Node: node{OS: nodegroup.Windows{}}}) },
			func() { f.selfManaged("c", selfProps{Node: types("m7g.large")}) },
			func() { f.managed("d", managedProps{}) },
		}
		for _, i := range order {
			steps[i]()
		}
		return f.synth().Raw.Raw
	}
	assert.Equal(t, build(0, 1, 2, 3), build(3, 2, 1, 0))
}
