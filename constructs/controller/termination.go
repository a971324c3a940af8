package controller

import (
	"cmp"
	"strings"
	"time"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/autoscalinglifecyclehook"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/sqsqueue"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/kubernetes"
	"github.com/cdktfeks/cdktf-eks/internal/catalog"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/helm"
	"github.com/cdktfeks/cdktf-eks/internal/interruption"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/permissions"
	"github.com/cdktfeks/cdktf-eks/internal/resolve"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// TerminationHandlerProps describes the AWS Node Termination Handler.
type TerminationHandlerProps struct {
	// Connection is required.
	Connection *kubernetes.Connection
	// Chart defaults to version 0.27.6.
	Chart Chart
	// DrainTimeout is how long a node's pods get to leave before the node is terminated, from 30 seconds to 90
	// minutes. A Spot interruption allows 2 minutes whatever this is. Default: 5 minutes.
	DrainTimeout time.Duration
	// Role defaults to a new role that can read the queue, and complete the lifecycle hooks of the cluster's
	// groups.
	Role iam.RoleOptions
	// Identity defaults to Pod Identity, or to IRSA if a Fargate profile selects the controller.
	Identity iam.Identity
	// Tags are added to the cluster's. Default: none.
	Tags map[string]string
	// DependsOn defaults to nothing but the cluster's Ready.
	DependsOn []cdktf.ITerraformDependable
}

// TerminationHandler is an installed handler with its role, queue and lifecycle hooks.
type TerminationHandler struct {
	constructs.Construct
	// Release and Role are as in [Controller].
	Release cdktf.TerraformResource
	Role    iam.Role
	Queue   sqsqueue.SqsQueue
	// Hooks is one resource with for_each, which makes a hook for each self-managed group.
	Hooks autoscalinglifecyclehook.AutoscalingLifecycleHook
}

// ReleaseName returns the name of the Helm release. What uses it waits for the release.
func (h *TerminationHandler) ReleaseName() string { return helm.NameOf(h.Release) }

var terminationHandler = project{
	title:   "the AWS Node Termination Handler",
	source:  helm.Source{Repository: "oci://public.ecr.aws/aws-ec2/helm", Chart: "aws-node-termination-handler", Version: catalog.TerminationHandlerChart},
	imageAt: "image.repository", accountAt: "serviceAccount",
}

const (
	handlerName         = "termination-handler"
	defaultDrainTimeout = 5 * time.Minute
	// hookMargin is the time for an event to reach the handler.
	hookMargin = time.Minute
)

// terminations leaves out the hooks of others, as the handler would complete them: EKS has one for
// draining a managed group. It also leaves out rebalance recommendations. The handler cannot tell
// Karpenter's nodes from a group's, and would drain them with nothing to replace them.
var terminations = helm.Object{"$or": []helm.Object{{
	"source": []string{"aws.autoscaling"}, "detail-type": []string{"EC2 Instance-terminate Lifecycle Action"},
	"detail": helm.Object{"LifecycleHookName": []helm.Object{{"prefix": model.DrainHook}}},
}, {
	"source": []string{"aws.ec2"}, "detail-type": []string{"EC2 Instance State-change Notification", "EC2 Spot Instance Interruption Warning"},
}, {
	"source": []string{"aws.health"}, "detail-type": []string{"AWS Health Event"},
	"detail": helm.Object{"service": []string{"EC2"}, "eventTypeCategory": []string{"scheduledChange"}},
}}}

// NewTerminationHandler installs the AWS Node Termination Handler, which drains a self-managed node before an
// instance refresh, a scale-in or an interruption terminates it. Adding the handler replaces no node.
func NewTerminationHandler(scope constructs.Construct, id string, props TerminationHandlerProps) (*TerminationHandler, error) {
	r := check.New(scope, id, props)
	b := terminationHandler.start(r, props.Connection, props.Chart)
	if b == nil {
		return nil, r.Err()
	}
	cluster := b.cluster
	r.Field("DrainTimeout").Duration(props.DrainTimeout, 30*time.Second, 90*time.Minute)
	b.checkRole(handlerName, permissions.TerminationHandler(cluster.Target(), "*"), props.Role, props.Identity, props.Tags)
	b.fix(b.region("awsRegion"), helm.Fixed{Path: "queueURL", From: "the queue that is made here"},
		helm.Fixed{Path: "enableSqsTerminationDraining", From: "the queue that is made here"},
		helm.Fixed{Path: "nodeTerminationGracePeriod", From: "DrainTimeout"})
	if err := b.prepare(); err != nil {
		return nil, err
	}

	h := &TerminationHandler{}
	b.mount(h, props.Tags, props.DependsOn)
	drain := cmp.Or(props.DrainTimeout, defaultDrainTimeout)
	queue := interruption.Build(b.beside(), interruption.Spec{
		Reader: handlerName, Cluster: cluster.Name, Description: "Ends of self-managed nodes", Pattern: tf.Marshal(terminations),
		// A handler that drains its own node is evicted, and its successor must still find the event.
		RetentionSeconds: int((drain + hookMargin).Seconds()),
	})
	b.site.After = append(b.site.After, tf.Address(queue.Target))
	b.account.Spec.Statements = permissions.TerminationHandler(cluster.Target(), *queue.Resource.Arn()).Statements
	b.release.Job = model.DrainsNodes
	values := helm.Object{
		"enableSqsTerminationDraining": true, "queueURL": *queue.Resource.Url(), "awsRegion": cluster.RegionName(),
		// Every node has this tag already. The handler's own would be a change that rolls them.
		"managedTag": "kubernetes.io/cluster/" + cluster.Name,
		// A node's name need not be its instance's DNS name.
		"useProviderId": true, "deleteSqsMsgIfNodeNotFound": true,
		"nodeTerminationGracePeriod": int(drain.Seconds()),
	}
	var c Controller
	b.installDeployment(&c, func() helm.Object { return values })
	h.Release, h.Role, h.Queue, h.Hooks = c.Release, c.Role, queue.Resource, b.buildHooks(drain+hookMargin, c.Release)
	return h, nil
}

// buildHooks makes them resources of their own, as a hook in a group's own config replaces the group.
func (b *builder) buildHooks(timeout time.Duration, handler cdktf.TerraformResource) autoscalinglifecyclehook.AutoscalingLifecycleHook {
	hooks := tf.New(b.beside(), "hooks", autoscalinglifecyclehook.NewAutoscalingLifecycleHook, &autoscalinglifecyclehook.AutoscalingLifecycleHookConfig{
		// A group that moves to another construct keeps its Auto Scaling group. With one name
		// for both, removing the old hook would remove the new one.
		Name:                 new(model.DrainHook + "-${substr(sha256(each.key), 0, 8)}"),
		AutoscalingGroupName: new("${each.value}"), LifecycleTransition: new("autoscaling:EC2_INSTANCE_TERMINATING"),
		HeartbeatTimeout: new(timeout.Seconds()), DefaultResult: new("CONTINUE"),
	}, tf.Address(handler))
	stack := b.site.Stack
	stack.AtSynth(func(*tf.Findings) {
		groups := map[string]string{}
		for _, group := range resolve.HookedGroups(b.cluster.Facts(), stack.Deploy()) {
			groups[strings.TrimPrefix(group.Path, string(stack.Name())+"/")] = group.AutoScalingGroup
		}
		tf.ForEach(hooks, groups)
		if len(groups) == 0 { // CDKTF would drop an empty map.
			hooks.AddOverride(new("for_each"), "${{}}")
		}
	})
	return hooks
}
