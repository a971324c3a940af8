package nodegroup

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/jsii-runtime-go"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/dataawseksnodegroup"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksnodegroup"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/attach"
	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// This file refuses, in the plan, the edits that EKS would refuse during the apply or that the provider would drop.

// condition is an expression over a resource's planned values, and the message for a plan that breaks it.
type condition struct{ holds, message string }

func postconditions(conditions []condition) *[]*cdktf.Postcondition {
	if len(conditions) == 0 {
		return nil
	}
	var all []*cdktf.Postcondition
	for _, g := range conditions {
		all = append(all, *tf.Postconditions(g.message, g.holds)...)
	}
	return &all
}

// keptThroughput guards each disk that sets no throughput. The provider keeps an earlier value, and writing the
// default would replace the nodes of every group that is deployed without one.
func keptThroughput(volumes []Volume) []condition {
	var conditions []condition
	for i, v := range volumes {
		if v.Disk.ThroughputMiBps != 0 {
			continue
		}
		planned := fmt.Sprintf("try(coalesce(self.block_device_mappings[%d].ebs[0].throughput, 0), 0)", i)
		g := condition{planned + " == 0", "The disk " + v.Device + " would keep its earlier throughput, which the AWS provider cannot remove. "}
		if v.Disk.Type == defaultDisk {
			g.holds = fmt.Sprintf("%s <= %d", planned, minThroughput)
			g.message += fmt.Sprintf("Set its ThroughputMiBps to %d, the default, or to the value that you set on the template.", minThroughput)
		} else {
			g.message += "Apply once with -replace on this launch template."
		}
		conditions = append(conditions, g)
	}
	return conditions
}

func managedConditions(s spec) []condition {
	var conditions []condition
	if !s.Size.terraformOwns() { // Auto Scaling moves a self-managed group into its range by itself.
		const size = "self.scaling_config[0]."
		live := s.cluster.Site.Stack.SharedToken("live size", func() string { return tf.Raw("${" + size + "desired_size}") })
		conditions = append(conditions, condition{
			size + "min_size <= " + size + "desired_size && " + size + "desired_size <= " + size + "max_size",
			"The group's live size is " + live + ", and EKS refuses a Size.Min above it or a Size.Max below it. " +
				"Scale the group first, or set Size.Enforced for one deploy, which takes it to Size.Desired.",
		})
	}
	if s.Node.existingTemplate() && len(s.instanceTypes) == 0 { // With no type in the template either, EKS reports its default.
		conditions = append(conditions, condition{
			`contains(["", "t3.medium"], try(join(",", self.instance_types), ""))`,
			"The group would keep its earlier instance types, which the AWS provider cannot remove. " +
				"Set Node.InstanceTypes, or apply once with -replace on this node group.",
		})
	}
	return conditions
}

// guardKeptSettings is for partitions in which their defaults cannot be written, so that the provider would keep them.
func guardKeptSettings(site tf.Site, props ManagedProps, group eksnodegroup.EksNodeGroup) {
	guard.New(site, "settings", func(r *guard.Record) {
		const kept = "The group would keep its earlier %s, which the AWS provider cannot remove. Set it again, or apply once with -replace on this node group."
		r.RefuseRemoval("repair", props.Repair != nil, fmt.Sprintf(kept, "Repair"))
		r.RefuseRemoval("strategy", props.Update.Strategy != "", fmt.Sprintf(kept, "Update.Strategy"))
	}, *group.Arn())
}

// guardVersion refuses a Node.KubernetesVersion below the one that a managed group runs. A plan does not show a
// resource its own earlier value, so the group is looked up.
func guardVersion(site tf.Site, s spec, group eksnodegroup.EksNodeGroup) {
	// The id is unknown until the group exists. Through a local, the lookup does not wait for the group's update.
	name := cdktf.Fn_Element(cdktf.Fn_Split(new(":"), group.Id()), jsii.Number(1))
	live := tf.Lookup(site, dataawseksnodegroup.NewDataAwsEksNodeGroup, &dataawseksnodegroup.DataAwsEksNodeGroupConfig{
		ClusterName: tf.String(s.cluster.Name), NodeGroupName: cdktf.NewTerraformLocal(site.Scope, new("name"), name).AsString(),
	}, "group", s.path)
	running := "data." + tf.Address(live)
	tf.Untyped(site, "version-guard", "terraform_data", &cdktf.TerraformResourceLifecycle{Postcondition: postconditions([]condition{{
		tf.MinorVersion(running) + " <= " + tf.MinorVersion(tf.Address(group)),
		"The nodes of " + s.path + " run Kubernetes " + tf.Raw("${"+running+".version}") + ", and EKS cannot take a managed group back. " +
			"Set Node.KubernetesVersion to that version or a later one.",
	}})})
}

func guardSuccession(b *builder, props SelfManagedProps, group *SelfManaged) {
	identity := []string{b.role.Identity, props.ExistingProfileARN}
	if b.role.Resource != nil {
		identity = append(identity, tf.Address(b.role.Resource))
	}
	for _, h := range slices.SortedFunc(slices.Values(props.LifecycleHooks), func(a, b LifecycleHook) int { return cmp.Compare(a.Name, b.Name) }) {
		identity = append(identity, h.Name, h.Timeout.String(), strconv.FormatBool(h.Abandon), h.TargetARN, h.RoleARN, h.Metadata)
	}
	b.cluster.GuardSuccession(b.site, attach.ScalingGroup{
		Resource: group.AutoScalingGroup, Identity: hashOf(strings.Join(identity, " ")), GoesFirst: props.Name != "",
		Drained: b.ending.TerminationHooks != nil, // The termination handler's hook is deleted before the group.
	})
}

// guardEntryMaker refuses to take a role from a group whose access entry we make to one whose entry EKS makes, or
// back. EKS makes no entry while ours exists, and ours would then be removed under the new nodes.
func guardEntryMaker(shared tf.Site, roleARN string, madeByUs bool) {
	id, maker := shared.Stack.ID("entry-maker", roleARN), "EKS"
	if madeByUs {
		maker = "Terraform"
	}
	if shared.Scope.Node().TryFindChild(&id) != nil { // Another group has this role.
		return
	}
	guard.Unchanged(shared, id, maker, func(g guard.Guard) string {
		return "The role " + roleARN + " would pass between a managed Linux group, whose access entry EKS makes, and a group whose entry " +
			"Terraform makes, and the nodes would be left without one. Give the new group another role, as by leaving Role empty. " +
			"To keep the role, hand the entry over with `terraform state rm` or `terraform import`, and run " + g.Forget() + "."
	}, roleARN)
}
