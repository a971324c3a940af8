package stacktest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/karpenter"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/constructs/stacktest"
)

func effects(t *testing.T, before, after string) []string {
	t.Helper()
	found, err := stacktest.Compare(before, after)
	require.NoError(t, err)
	var all []string
	for _, effect := range found {
		all = append(all, fmt.Sprint(effect.Kind, " ", effect.Path))
	}
	return all
}

func withPools(limit string, diskGiB int, pools ...string) func(*program) {
	return func(p *program) {
		p.then = func(stack cdktf.TerraformStack, cluster *eks.Cluster, _ *nodegroup.Managed) error {
			install := &karpenter.Install{NodePools: map[string]karpenter.NodePool{}, NodeClasses: map[string]karpenter.NodeClass{"big": {DiskGiB: diskGiB}}}
			for _, name := range pools {
				install.NodePools[name] = karpenter.NodePool{NodeClass: "big", Limits: map[string]string{"cpu": limit}}
			}
			_, err := karpenter.New(stack, "karpenter", karpenter.Props{Cluster: cluster, Install: install})
			return err
		}
		p.group.Size.Min = 2
	}
}

func withTaint(effect nodegroup.Effect) func(*program) {
	return func(p *program) { p.group.Node.Taints = []nodegroup.Taint{{Key: "a", Effect: effect}} }
}

func TestTheEffectsOfEditingAProgram(t *testing.T) {
	t.Parallel()
	plain := stacktest.Synth(t, defineWith()).Snapshot()
	pools := stacktest.Synth(t, defineWith(withPools("10", 50, "a"))).Snapshot()
	for name, test := range map[string]struct {
		before string
		edit   func(*program)
		// want is all of the effects, and among some of them.
		want, among []string
	}{
		"nothing":             {before: plain},
		"more room and label": {before: plain, edit: func(p *program) { p.group.Size.Max, p.group.Node.Labels = 9, map[string]string{"a": "b"} }},
		"another admin":       {before: plain, edit: func(p *program) { p.cluster.Admins = []string{"arn:aws:iam::111122223333:role/a"} }},
		"adding Karpenter":    {before: plain, edit: withPools("10", 50, "a")},
		"less room":           {before: plain, edit: func(p *program) { p.group.Size.Max = 2 }, want: []string{"rolled prod/web/group"}},
		"no more user data":   {before: plain, edit: func(p *program) { p.group.Node.OS = nil }, want: []string{"rolled prod/web/group"}},
		"a tag":               {before: plain, edit: func(p *program) { p.cluster.Tags = map[string]string{"a": "b"} }, want: []string{"rolled prod/web/group"}},
		"an instance type": {
			before: plain, edit: func(p *program) { p.group.Node.InstanceTypes = []string{"m7i.large"} }, want: []string{"replaced prod/web/group"},
		},
		"a role of its own": {before: plain, edit: func(p *program) { p.group.Role.Name = "web" }, among: []string{"replaced prod/web/group"}},
		"a new id":          {before: plain, edit: func(p *program) { p.groupID = "www" }, among: []string{"deleted prod/web/group", "deleted prod/web/template"}},
		"the next version": {
			before: plain, edit: func(p *program) { p.cluster.KubernetesVersion = "1.36" }, among: []string{"rolled prod/cluster/cluster", "rolled prod/web/group"},
		},
		"the cluster's name": {before: plain, edit: func(p *program) { p.cluster.Name = "other" }, among: []string{"refused prod/cluster/cluster", "replaced prod/web/group"}},
		"the cluster's key": {before: plain, edit: func(p *program) {
			p.cluster.Encryption = eks.ExistingKey{ARN: "arn:aws:kms:us-east-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab"}
		}, among: []string{"refused prod/cluster/key-guard"}},

		"a taint that keeps pods off": {before: plain, edit: withTaint(nodegroup.NoSchedule)},
		"a taint that evicts pods":    {before: plain, edit: withTaint(nodegroup.NoExecute), want: []string{"rolled prod/web/group"}},

		"the next version with pools": {before: pools, among: []string{"rolled prod/karpenter/nodes"}, edit: func(p *program) {
			withPools("10", 50, "a")(p)
			p.cluster.KubernetesVersion = "1.36"
		}},
		"a limit and a pool": {before: pools, edit: withPools("20", 50, "a", "b")},
		"a class's disk":     {before: pools, edit: withPools("10", 80, "a"), want: []string{"rolled prod/karpenter/nodes"}},
		"a pool's name":      {before: pools, edit: withPools("10", 50, "b"), want: []string{"deleted prod/karpenter/nodes", "refused prod/karpenter/nodes-guard"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			found := effects(t, test.before, stacktest.Synth(t, defineWith(test.edit)).Snapshot())
			if test.among != nil {
				assert.Subset(t, found, test.among)
			} else {
				assert.Equal(t, test.want, found)
			}
		})
	}
}

// In these snapshots, «a|b» is a before the edit and b after it.
func TestTheEffectsOfEditingASnapshot(t *testing.T) {
	t.Parallel()
	const (
		stack = "s: {terraform: {}}\n"
		user  = "s/user: {aws_eks_node_group.g: {node_role_arn: '%s'}}\n"
	)
	objects := func(list string) string {
		return "s/h: {helm_release.h: {provider: helm.eks, values: [{manifests: [" + list + "]}]}}\n"
	}
	class := func(term string) string {
		return objects("{kind: EC2NodeClass, spec: {amiSelectorTerms: [{" + term + "}]}}")
	}
	// The cluster c is upgraded, and d is not.
	connectedTo := func(host string) string {
		return "s: {terraform: {}, provider: {helm: [{alias: eks, kubernetes: {host: '" + host + "'}}]}}\n" +
			"s/c: {aws_eks_cluster.c: {version: «a|b»}, aws_eks_cluster.d: {version: a}}\n"
	}
	taints := func(list string) string { return "s/g: {aws_eks_node_group.g: {taint: [" + list + "]}}" }
	usedBy := func(reference string) string { return fmt.Sprintf(user, reference) }
	for name, test := range map[string]struct{ edit, want string }{
		"an unknown type":             {stack + "s/db: {aws_db_instance.d: {tags: {a: «1|2»}}}", "unknown s/db"},
		"an unknown attribute":        {stack + "s/r: {aws_iam_role.r: {region: «a|b»}}", "unknown s/r"},
		"a value that is left out":    {stack + "s/r: {aws_iam_role.r: {«path: /|»}}", "unknown s/r"},
		"a list in another order":     {stack + "s/g: {aws_eks_node_group.g: {subnet_ids: [«a, b|b, a»]}}", "unknown s/g"},
		"a literal for a variable":    {stack + usedBy("«a|${var.a}»"), "unknown s/user"},
		"a variable's default":        {"s: {terraform: {}, variable: {a: {default: «a|b»}}, locals: {l: '${var.a}'}}\n" + usedBy("${local.l}"), "replaced s/user"},
		"a lookup's query":            {stack + "s/d: {data.aws_iam_role.d: {name: «a|b»}}\n" + usedBy("${data.aws_iam_role.d.arn}"), "unknown s/user"},
		"a module":                    {"s: {terraform: {}, module: {m: {version: «1|2»}}}\n" + usedBy("${module.m.arn}"), "unknown s, unknown s/user"},
		"a provider":                  {"s: {terraform: {}, provider: {aws: [{region: «a|b»}]}}", "unknown s"},
		"another provider":            {"s: {terraform: {}, provider: {aws: [{region: a}«|, {alias: b}»]}}", ""},
		"a backend":                   {"s: {terraform: {backend: {s3: {key: «a|b»}}}}", "unknown s"},
		"a stack's name":              {"«s|t»: {terraform: {}}", "unknown s"},
		"an import":                   {"s: {terraform: {}«|, import: [{to: aws_iam_role.r}]»}\n«|s/r: {aws_iam_role.r: {}}»", "unknown s/r"},
		"a count":                     {stack + "s/r: {aws_iam_role.r: {count: «2|1»}}", "unknown s/r"},
		"a provisioner":               {stack + "s/d: {terraform_data.d: {triggers_replace: «a|b», provisioner: [{local-exec: {}}]}}", "replaced s/d"},
		"an ignored attribute":        {stack + "s/r: {aws_iam_role.r: {name: «a|b», lifecycle: {ignore_changes: [name]}}}", ""},
		"an attribute ignored so far": {stack + "s/r: {aws_iam_role.r: {name: a, lifecycle: {ignore_changes: [«name|»]}}}", "unknown s/r"},
		"what refers to a successor":  {stack + "s/r: {aws_iam_role.r: {name: «a|b»}}\n" + usedBy("${aws_iam_role.r.arn}"), "replaced s/r, replaced s/user"},
		"what refers to an update":    {stack + "s/r: {aws_iam_role.r: {description: «a|b»}}\n" + usedBy("${aws_iam_role.r.arn}"), ""},
		"a lookup that must wait": {
			stack + "s/r: {aws_iam_role.r: {name: a, description: «a|b»}}\ns/d: {data.aws_iam_role.d: {name: '${aws_iam_role.r.name}'}}\n" + usedBy("${data.aws_iam_role.d.arn}"),
			"unknown s/user",
		},
		"replace_triggered_by": {
			stack + "s/d: {terraform_data.d: {input: «a|b»}}\ns/r: {aws_iam_role.r: {lifecycle: {replace_triggered_by: [terraform_data.d]}}}", "replaced s/r",
		},
		"keys of for_each": {
			stack + "s/a: {aws_iam_role_policy_attachment.a: {policy_arn: '${each.value}', for_each: {kept: a, edited: «a|b», «gone|new»: a}}}", "replaced s/a, deleted s/a",
		},
		"the first key":   {stack + "s/r: {aws_iam_role.r: {for_each: «'${{}}'|{a: b}»}}", ""},
		"a protected key": {stack + "s/d: {terraform_data.d: {for_each: {kept: a, «gone|new»: a}, lifecycle: {prevent_destroy: true}}}", "refused s/d"},
		"a chain of moves": {
			"s: {terraform: {}«|, moved: [{from: aws_iam_role.b, to: aws_iam_role.c}, {from: aws_iam_role.a, to: aws_iam_role.b}]»}\n" +
				"s/«a|c»: {aws_iam_role.«a|c»: {name: r}}\n" + usedBy("${aws_iam_role.«a|c».arn}"), "",
		},
		"a move with an edit": {
			"s: {terraform: {}«|, moved: [{from: aws_iam_role.a, to: aws_iam_role.b}]»}\ns/«a|b»: {aws_iam_role.«a|b»: {name: «a|b»}}", "replaced s/b",
		},
		"a move to a key": {
			`s: {terraform: {}«|, moved: [{from: aws_iam_role.a, to: 'aws_iam_role.a["k"]'}]»}` + "\ns/a: {aws_iam_role.a: {name: r«|, for_each: {k: true}»}}", "",
		},
		"a successor in another stack": {
			stack + "t: {terraform: {}, output: {o: {value: '${aws_iam_role.r.arn}'}}}\nt/r: {aws_iam_role.r: {name: «a|b»}}\n" +
				"s/in: {data.terraform_remote_state.cross-stack-reference-input-t: {}}\n" + usedBy("${data.terraform_remote_state.cross-stack-reference-input-t.outputs.o}"),
			"replaced s/user, replaced t/r",
		},
		"a move onto what exists": {
			"s: {terraform: {}«|, moved: [{from: aws_iam_role.a, to: aws_iam_role.b}]»}\n«s/a: {aws_iam_role.a: {name: a}}|»\ns/b: {aws_iam_role.b: {name: b}}", "deleted s/a",
		},
		"a move onto a block with other keys": {
			"s: {terraform: {}«|, moved: [{from: aws_iam_role.a, to: aws_iam_role.b}]»}\n«s/a: {aws_iam_role.a: {for_each: {k: 1}}}|»\n" +
				"s/b: {aws_iam_role.b: {for_each: {l: 1«|, k: 1»}}}", "deleted s/a",
		},
		"a move to a key that was made earlier": {
			`s: {terraform: {}, moved: [{from: aws_iam_role.a, to: 'aws_iam_role.a["k"]'}]}` + "\ns/a: {aws_iam_role.a: {for_each: {k: 1, l: 1}}}", "",
		},
		"a move to a key that is free": {
			`s: {terraform: {}«|, moved: [{from: aws_iam_role.a, to: 'aws_iam_role.a["k"]'}]»}` + "\ns/a: {aws_iam_role.a: {for_each: {l: 1}}}", "",
		},

		"the id of an unknown type":   {stack + "s/i: {aws_ami_copy.i: {source_ami_id: «a|b»}}\n" + usedBy("${aws_ami_copy.i.id}"), "unknown s/i, unknown s/user"},
		"the tags of an unknown type": {stack + "s/i: {aws_ami_copy.i: {tags: {a: «a|b»}}}\n" + usedBy("${aws_ami_copy.i.arn}"), "unknown s/i"},

		"an evicting taint that stays": {stack + taints("«|{key: b, effect: NO_SCHEDULE}, »{key: a, effect: NO_EXECUTE}"), ""},
		"an evicting taint's value":    {stack + taints("{key: a, value: «a|b», effect: NO_EXECUTE}"), "rolled s/g"},
		"a token for a taint's effect": {stack + taints("«|{key: a, effect: '${var.a}'}»"), "unknown s/g"},

		"a pool's weight":        {stack + objects("{kind: NodePool, spec: {weight: «1|2»}}"), ""},
		"a pool's consolidation": {stack + objects("{kind: NodePool, spec: {disruption: {consolidateAfter: «Never|1m»}}}"), "unknown s/h"},
		"an object's token":      {stack + objects("{kind: Job, metadata: {name: '${var.«a|b»}'}}"), "unknown s/h"},
		"a null among values":    {stack + "s/h: {helm_release.h: {values: [{a: 1«|, b: null»}]}}", "unknown s/h"},

		"an upgrade under an alias":      {connectedTo("${aws_eks_cluster.c.endpoint}") + class("alias: al2023@v20250101"), "rolled s/c, rolled s/h"},
		"an upgrade under an image's id": {connectedTo("${aws_eks_cluster.c.endpoint}") + class("id: ami-1"), "rolled s/c"},
		"an upgrade of another cluster":  {connectedTo("${aws_eks_cluster.d.endpoint}") + class("alias: al2023@latest"), "rolled s/c"},
		"an upgrade of any cluster":      {connectedTo("${var.host}") + class("alias: al2023@latest"), "rolled s/c, unknown s/h"},
		"an upgrade under Auto Mode": {
			connectedTo("${aws_eks_cluster.c.endpoint}") + objects("{kind: NodePool, spec: {template: {spec: {nodeClassRef: {group: eks.amazonaws.com}}}}}"),
			"rolled s/c, rolled s/h",
		},
		"an upgrade in another stack": {
			connectedTo("${data.terraform_remote_state.cross-stack-reference-input-t.outputs.o}") + class("alias: al2023@latest") +
				"t: {terraform: {}, output: {o: {value: '${aws_eks_cluster.e.endpoint}'}}}\nt/e: {aws_eks_cluster.e: {version: «a|b»}}",
			"rolled s/c, rolled s/h, rolled t/e",
		},

		"a guarded value":        {stack + guard("«a|b»", "r"), "refused s/g"},
		"a guarded token":        {stack + guard("${var.«a|b»}", "r"), "unknown s/g"},
		"a guard that is reset":  {stack + guard("«a|b»", "«r|s»"), ""},
		"a guard that is new":    {stack + "«|" + guard("${var.a}", "r") + "»", ""},
		"another chart's values": {stack + "s/h: {helm_release.h: {values: [{replicas: «1|2»}]}}", "unknown s/h"},
	} {
		var before, after strings.Builder
		for part := range strings.SplitSeq(test.edit, "»") {
			common, choice, _ := strings.Cut(part, "«")
			old, now, _ := strings.Cut(choice, "|")
			before.WriteString(common + old)
			after.WriteString(common + now)
		}
		assert.Equal(t, test.want, strings.Join(effects(t, before.String(), after.String()), ", "), name)
	}
}

// guard is what package guard writes for a value that must not change.
func guard(value, resetBy string) string {
	return fmt.Sprintf(`s/g: {terraform_data.g: {input: {value: '%[1]s', value-now: '%[1]s'}, triggers_replace: [%[2]s], lifecycle: {
  ignore_changes: [input.value], postcondition: [{condition: '${self.input.value == self.input.value-now}', error_message: no}]}}}`, value, resetBy)
}
