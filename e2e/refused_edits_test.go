package e2e_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/iampolicy"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/karpenter"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/constructs/workload"
	"github.com/cdktfeks/cdktf-eks/e2e/harness"
	"github.com/cdktfeks/cdktf-eks/e2e/localaws"
)

func TestEditsThatWouldTakeAwayPermissionsAreRefused(t *testing.T) {
	p := newProgram(t, harness.New(t, harness.Options{}))
	const driver = "aws-ebs-csi-driver"
	p.cluster.Addons = map[string]eks.Addon{driver: {Identity: iam.IRSA}, eks.VPCCNI: {Identity: iam.PodIdentity}}
	var prefix, without string
	ids := []string{"blue"}
	p.after = func(stack cdktf.TerraformStack, cluster *eks.Cluster, group *nodegroup.ManagedProps) error {
		group.Role.NamePrefix = prefix
		policy := iampolicy.NewIamPolicy(stack, new("policy"), &iampolicy.IamPolicyConfig{
			Name: new("images"), Policy: iam.Document{{Actions: []string{"s3:GetObject"}, Resources: []string{"*"}}}.Attribute(),
		})
		for _, id := range ids {
			role := iam.RoleOptions{Description: id}
			if id != without {
				role.Policies = map[string]string{"images": *policy.Arn()}
			}
			if _, err := nodegroup.NewManaged(stack, id, nodegroup.ManagedProps{Cluster: cluster, Role: role}); err != nil {
				return err
			}
		}
		return nil
	}
	p.deploy()

	// Each refusal is followed by the way through that it gives.
	p.cluster.Addons[driver] = eks.Addon{}
	assert.Contains(t, p.refusal(), "its role would stop trusting the running pods")
	p.cluster.Addons[driver] = eks.Addon{Role: iam.RoleOptions{NamePrefix: "driver-"}}
	p.deploy()

	delete(p.cluster.Addons, eks.VPCCNI)
	prefix = "general-"
	assert.Contains(t, p.refusal(), "vpc-cni would lose its own role while a role of nodes is replaced")
	prefix = ""
	p.deploy()

	prefix, ids = "general-", []string{"green"}
	assert.Contains(t, p.refusal(), "A role with policies of yours, such as green/role, would replace another")
	ids = []string{"green", "red"}
	assert.Contains(t, p.refusal(), "would replace another")
	ids = []string{"blue", "green"}
	p.deploy()

	// A policy may pass between roles that both stay, and the first may go later.
	for _, without = range []string{"green", "blue"} {
		p.synth()
		p.Apply()
	}
	ids = []string{"green"}
	p.deploy()
	p.ExpectSettled()
}

func TestNodesReachTheAPIWhileTheirSecurityGroupIsReplaced(t *testing.T) {
	f := newFleet(harness.New(t, harness.Options{}))
	f.managed["system"] = &nodegroup.ManagedProps{}
	f.deploy()

	f.cluster.NodeSecurityGroup.Description, f.cluster.ControlPlaneSecurityGroup.Description = "second", "second"
	assert.Contains(t, f.refusal(t), "replaces both the nodes' and the control plane's")
	f.cluster.ControlPlaneSecurityGroup.Description = ""
	f.deployAfterFailing(t, localaws.Named("eks:UpdateNodegroupVersion"))
	f.cluster.ControlPlaneSecurityGroup.Description = "second"
	f.deployAfterFailing(t, localaws.Named("eks:UpdateClusterConfig"))

	f.self["web"], f.cluster.NodeSecurityGroup.Description = &nodegroup.SelfManagedProps{}, "third"
	assert.Contains(t, f.refusal(t), "cannot wait for self-managed nodes")
}

func TestASelfManagedGroupIsSucceededOnlyIfItIsDrained(t *testing.T) {
	f := newFleet(harness.New(t, harness.Options{}))
	drain := []nodegroup.LifecycleHook{{Name: "drain", Transition: nodegroup.Terminating}}
	blue, hooked := &nodegroup.SelfManagedProps{}, &nodegroup.SelfManagedProps{LifecycleHooks: drain}
	f.self["blue"], f.self["hooked"], f.self["named"] = blue, hooked, &nodegroup.SelfManagedProps{Name: "named"}
	f.deploy()

	blue.LifecycleHooks, f.self["named"].Name = drain, ""
	refusal := f.refusal(t)
	assert.Contains(t, refusal, "The self-managed group blue would be replaced")
	assert.Contains(t, refusal, "The self-managed group named would be replaced")
	f.self = map[string]*nodegroup.SelfManagedProps{"green": blue, "hooked": hooked}
	assert.Contains(t, f.refusal(t), "would be deleted as another is created")

	blue.LifecycleHooks, hooked.OwnRole = nil, true
	f.self = map[string]*nodegroup.SelfManagedProps{"blue": blue, "green": {}, "hooked": hooked, "named": {Name: "named"}}
	assert.Len(t, f.deploy().Calls.Named("autoscaling:CreateAutoScalingGroup"), 2)
	delete(f.self, "blue")
	assert.Len(t, f.deploy().Calls.Named("autoscaling:DeleteAutoScalingGroup"), 1)
	f.ExpectSettled()
}

func TestAMoveInTheStateLeavesNothingBehind(t *testing.T) {
	p := newProgram(t, harness.New(t, harness.Options{}))
	id := "karpenter"
	p.after = func(stack cdktf.TerraformStack, cluster *eks.Cluster, _ *nodegroup.ManagedProps) error {
		_, err := karpenter.New(stack, id, karpenter.Props{Cluster: cluster, Queue: karpenter.Queue{Disabled: true}})
		return err
	}
	// addresses is by the path within the construct.
	addresses := func() map[string]string {
		found := map[string]string{}
		for kind, blocks := range p.Config().Get("resource").Map() {
			for name, block := range blocks.Map() {
				if path, within := strings.CutPrefix(block.Get(`\/\/.metadata.path`).String(), "test/"+id+"/"); within {
					found[path] = kind + "." + name
				}
			}
		}
		return found
	}
	p.deploy()
	before := addresses()

	id = "scaling"
	assert.Contains(t, p.refusal(), "which was deployed by karpenter")
	for path, address := range addresses() {
		_, err := p.Terraform("state", "mv", before[path], address)
		require.NoError(t, err)
	}
	refusal := p.refusal()
	assert.Contains(t, refusal, "terraform state mv 'aws_eks_access_entry.")
	runStateCommands(t, p.Root, refusal)
	assert.Empty(t, p.deploy().Calls.Writes().Names())
}

func TestAStackRefusesToDeleteWhatAnotherNowHas(t *testing.T) {
	s := harness.New(t, harness.Options{})
	props := quickCluster(s.ExistingNetwork())
	props.ComputeElsewhere, props.Addons = true, map[string]eks.Addon{eks.CoreDNS: {Skip: true}}
	synth := func(place string) {
		s.SynthApp(func(app cdktf.App) error {
			stacks := map[string]cdktf.TerraformStack{"cluster": s.NewStack(app, "cluster"), "apps": s.NewStack(app, "apps")}
			cluster, err := eks.NewCluster(stacks["cluster"], "cluster", props)
			if err == nil {
				_, err = workload.New(stacks[place], "shop", workload.Props{Cluster: cluster, Namespace: "shop", ServiceAccount: "shop"})
			}
			return err
		})
	}
	synth("cluster")
	from, to := s.Stack("cluster"), s.Stack("apps")
	from.Apply()
	to.Apply()

	synth("apps")
	_, refusal := from.TryPlan()
	require.ErrorContains(t, refusal, "which this stack deployed and would now delete")

	// These are the manual's steps.
	run := func(root *harness.Root, args ...string) []byte {
		printed, err := root.Terraform(args...)
		require.NoError(t, err)
		return printed
	}
	files := map[*harness.Root]string{from: filepath.Join(t.TempDir(), "old.tfstate"), to: filepath.Join(t.TempDir(), "new.tfstate")}
	for root, file := range files {
		require.NoError(t, os.WriteFile(file, run(root, "state", "pull"), 0o600))
	}
	for _, address := range regexp.MustCompile(`(?m)^aws_\w+\.shop_\S+`).FindAllString(string(run(from, "state", "list")), -1) {
		run(from, "state", "mv", "-state="+files[from], "-state-out="+files[to], address, address)
	}
	for root, file := range files {
		run(root, "state", "push", file)
	}
	runStateCommands(t, from, refusal.Error())
	assert.Empty(t, from.Apply().Calls.Writes().Names())
	assert.Empty(t, to.Apply().Calls.Writes().Names())
}

func TestARoleMayFollowAnotherGroupThroughAModule(t *testing.T) {
	p := newProgram(t, harness.New(t, harness.Options{}))
	source := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(source, "main.tf"), []byte(`
variable "group" {}
output "queue" { value = var.group }`), 0o600))
	p.after = func(stack cdktf.TerraformStack, cluster *eks.Cluster, group *nodegroup.ManagedProps) error {
		first, err := nodegroup.NewManaged(stack, "first", nodegroup.ManagedProps{Cluster: cluster})
		if err != nil {
			return err
		}
		module := cdktf.NewTerraformHclModule(stack, new("queue"), &cdktf.TerraformHclModuleConfig{
			Source: &source, SkipAssetCreationFromLocalModules: new(true), Variables: &map[string]any{"group": first.NodeGroup.Arn()},
		})
		group.Role.Statements = []iam.Statement{{Actions: []string{"sqs:ReceiveMessage"}, Resources: []string{*module.GetString(new("queue"))}}}
		return nil
	}
	p.synth()
	assert.Len(t, p.Plan().Changes("aws_eks_node_group"), 2, "and there is no cycle")
}
