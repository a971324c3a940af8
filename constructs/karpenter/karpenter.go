// Package karpenter gives Karpenter what it needs in AWS and, on request, installs it.
//
// [New] makes the controller's role, the nodes' role and access entry, and the interruption queue. With
// [Props.Install] it also makes three Helm releases: the CRDs, the controller, and your [NodePool] and [NodeClass]
// values. They can be in the same deploy that creates the cluster. They are destroyed in the reverse order, so the
// controller is still there to terminate its nodes.
package karpenter

import (
	"cmp"
	"maps"
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/cloudwatcheventrule"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/cloudwatcheventtarget"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksaccessentry"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/ekspodidentityassociation"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/iaminstanceprofile"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/iampolicy"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/sqsqueue"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/internal/attach"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/permissions"
	"github.com/cdktfeks/cdktf-eks/internal/role"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// Props describes Karpenter on one cluster.
type Props struct {
	// Cluster is required. It needs a Linux node group or a Fargate profile for the controller, which cannot run
	// on the nodes that it launches.
	Cluster *eks.Cluster
	// Namespace is the controller's. Default: "kube-system".
	Namespace string
	// ServiceAccount is the controller's. Default: "karpenter".
	ServiceAccount string
	// Identity defaults to Pod Identity, or to IRSA if a Fargate profile selects the controller.
	Identity iam.Identity
	// ControllerRole defaults to a new role with the permissions of Karpenter v1.14.
	ControllerRole iam.RoleOptions
	// NodeRole is that of Linux nodes. Default: a new role that can join the cluster and pull from ECR.
	NodeRole iam.RoleOptions
	// WindowsNodeRole is that of Windows nodes. Default, with Windows: another new role.
	WindowsNodeRole iam.RoleOptions
	// ExistingAccessEntry says that each node role with an ExistingARN already has its access
	// entry, as that of a managed group does. Default: false, which makes the entries.
	ExistingAccessEntry bool
	// InstanceProfile has Terraform create an instance profile for each node role, for a controller that cannot
	// reach IAM. Default: false, which leaves that to Karpenter.
	InstanceProfile bool
	// Windows adds a role for Windows nodes, and prepares the cluster for them.
	// Default: false, unless a class of Install has a Windows image.
	Windows bool
	// Queue configures the interruption queue. Default: it is created.
	Queue Queue
	// Install installs Karpenter with Helm. Default: nil, which makes only the roles and the queue in AWS.
	Install *Install
	// Tags are added to the cluster's. Default: none.
	Tags map[string]string
	// DependsOn makes every resource wait. Default: nothing.
	DependsOn []cdktf.ITerraformDependable
}

// Karpenter holds what [New] made. A resource field is nil where it made none.
type Karpenter struct {
	constructs.Construct
	// Namespace, ServiceAccount and Identity say how the controller gets its role.
	Namespace, ServiceAccount string
	Identity                  iam.Identity

	ControllerRole, NodeRole iam.Role
	// ControllerPolicies holds Karpenter's own permissions, under "instances" and "support".
	ControllerPolicies map[string]iampolicy.IamPolicy
	Association        ekspodidentityassociation.EksPodIdentityAssociation
	NodeAccessEntry    eksaccessentry.EksAccessEntry
	InstanceProfile    iaminstanceprofile.IamInstanceProfile

	// These are the same for Windows nodes. The role is the zero value without them.
	WindowsNodeRole        iam.Role
	WindowsAccessEntry     eksaccessentry.EksAccessEntry
	WindowsInstanceProfile iaminstanceprofile.IamInstanceProfile

	Queue       sqsqueue.SqsQueue
	EventRule   cloudwatcheventrule.CloudwatchEventRule
	EventTarget cloudwatcheventtarget.CloudwatchEventTarget

	// HelmProvider is the one that the releases use.
	HelmProvider cdktf.TerraformProvider
	// The releases are helm_release resources. Use AddOverride for their other arguments.
	CRDRelease, ControllerRelease, NodesRelease cdktf.TerraformResource
}

// builder carries checked props through the steps of New.
type builder struct {
	*Karpenter
	props   Props
	cluster *attach.View
	install *installation
	site    tf.Site
	// controller holds what the controller and its nodes need for as long as they run.
	controller model.Step
}

const (
	systemNamespace = "kube-system"
	chartName       = "karpenter"
)

// New adds Karpenter to a cluster.
func New(scope constructs.Construct, id string, props Props) (*Karpenter, error) {
	r := check.New(scope, id, props)
	b := &builder{Karpenter: &Karpenter{}, props: props, cluster: attach.To(r, props.Cluster)}
	if b.cluster == nil {
		return nil, r.Err()
	}
	b.check(r)
	if err := r.Err(); err != nil {
		return nil, err
	}
	if err := b.install.unpackChart(r); err != nil {
		return nil, err
	}

	b.site = b.cluster.Mount(r, b.Karpenter, props.Tags, props.DependsOn)
	b.buildNodeRoles()
	b.buildQueue()
	b.buildControllerRole()
	check.AtSynth(b.Karpenter, b.hostFaults)
	if b.install == nil {
		return b.Karpenter, nil
	}
	warnOfUnmatchedTags(b.Karpenter, b.install.classes)
	return b.Karpenter, b.buildReleases()
}

// QueueName returns the chart's settings.interruptionQueue, or "" if there is no queue.
func (k *Karpenter) QueueName() string {
	if k.Queue == nil {
		return ""
	}
	return *k.Queue.Name()
}

func (b *builder) check(r *check.Report) {
	p, cluster := &b.props, b.cluster
	cluster.RefuseOutposts(r, "Pod Identity or IRSA for Karpenter")
	r.Field("Tags").Tags(p.Tags, cluster.InheritedTags())
	b.Namespace = cmp.Or(r.Field("Namespace").Text(p.Namespace, check.Namespace), systemNamespace)
	b.ServiceAccount = cmp.Or(r.Field("ServiceAccount").Text(p.ServiceAccount, check.ObjectName), chartName)
	p.Identity = cluster.CheckIdentity(r.Field("Identity"), p.Identity)
	p.Queue = p.Queue.check(r.Field("Queue"))
	if !p.Queue.Disabled {
		r.Field("Queue").Field("Name").Claim(check.InRegion, "a queue named", p.Queue.exactName(cluster.Name))
	}

	if p.Install != nil {
		b.install = b.checkInstall(r.Field("Install"))
		p.InstanceProfile = p.InstanceProfile || p.Install.IsolatedVPC
		p.Windows = p.Windows || b.install.hasWindows()
		b.refusePrimaryGroup(r.Field("Install").Field("NodeClasses"))
	}
	if p.Windows && cluster.IPv6 {
		r.Field("Windows").Fail("is set, or a class has a Windows image, but EKS has no Windows on IPv6: use an IPv4 cluster")
	}

	b.checkNodeRoles(r)
	account := b.account(permissions.Karpenter{})
	role.CheckInline(r.Field("Install").Field("NodeClasses"), account.Spec.Statements)
	p.ControllerRole = cluster.CheckRole(r.Field("ControllerRole"), p.ControllerRole, account.Spec, p.Tags)
	account.Claim(r.Field("ServiceAccount"))
}

// account keeps Karpenter's own permissions in two managed policies. Each fits IAM's
// limit for any cluster name, and the role's inline quota is left to the user.
func (b *builder) account(controller permissions.Karpenter) attach.ServiceAccount {
	return attach.ServiceAccount{
		Pod: b.pod(), Name: b.ServiceAccount, Identity: b.props.Identity, Options: b.props.ControllerRole,
		Spec: role.Spec{
			Name: []string{b.cluster.Name, "karpenter"}, Description: "Karpenter controller",
			Documents:  map[string][]iam.Statement{"instances": controller.Instances(), "support": controller.Support()},
			Statements: slices.Concat(b.props.Queue.permissions(), b.install.permissions()),
		},
	}
}

func (b *builder) buildControllerRole() {
	controller := permissions.Karpenter{Target: b.cluster.Target(), NodeRoleARN: b.NodeRole.ARN, WindowsNodeRoleARN: b.WindowsNodeRole.ARN}
	if b.props.ControllerRole.ExistingARN == "" {
		controller.Region, controller.AccountID = b.cluster.RegionName(), b.site.AccountID()
	}
	if b.Queue != nil {
		controller.QueueARN = b.queueARN(controller)
	}
	binding := b.cluster.Bind(b.site, b.account(controller), &b.Identity, &b.Association)
	b.ControllerRole, b.ControllerPolicies, b.controller.Account = binding.Role.Role, binding.Role.Documents, &binding.Fact
	b.controllerWaitsFor(binding.Role)
}

// queueARN spells the ARN out where it can. A reference would spread the create_before_destroy of the
// controller's policy to the queue, whose successor under the same name would be the queue itself.
func (b *builder) queueARN(controller permissions.Karpenter) string {
	name := b.props.Queue.exactName(b.cluster.Name)
	if name == "" || b.props.ControllerRole.ExistingARN != "" {
		return *b.Queue.Arn()
	}
	check.AtSynth(b.Karpenter, func() []string {
		if tf.Attribute(b.Queue, "name") == *tf.Text(name) {
			return nil
		}
		return []string{"the queue's name was set on the resource, where the controller's policy does not follow it: set Queue.Name instead"}
	})
	return b.cluster.Partition.ARN("sqs", controller.Region, controller.AccountID, name)
}

func (b *builder) controllerWaitsFor(built *role.Built) {
	b.controller.After = append(b.controller.After, built.Needs...)
	b.controller.AfterFragile = append(b.controller.AfterFragile, built.Fragile...)
}

// refusePrimaryGroup leaves a Spec alone: its selector replaces the node security group.
func (b *builder) refusePrimaryGroup(classes check.Field) {
	for _, name := range slices.Sorted(maps.Keys(b.install.classes)) {
		for _, id := range b.install.classes[name].SecurityGroupIDs {
			b.cluster.RefusePrimaryGroup(classes.Key(name).Field("SecurityGroupIDs"), id)
		}
	}
}
