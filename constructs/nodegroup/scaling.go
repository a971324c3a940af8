package nodegroup

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aws/jsii-runtime-go"
	asg "github.com/cdktf/cdktf-provider-aws-go/aws/v19/autoscalinggroup"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// Refresh says how Auto Scaling replaces nodes when their launch template changes. Terraform starts a refresh and
// does not wait for it. Nothing drains the old nodes unless you install controller.NewTerminationHandler, or a
// handler of your own behind a [LifecycleHook].
type Refresh struct {
	// Disabled leaves running nodes as they are. Default: off.
	Disabled bool
	// Healthy defaults to the group's Maintenance, or else to between 100 and 110 percent, which launches new
	// nodes first. Reserved capacity has no room for an extra node, so there the default is 66 to 100.
	Healthy *Healthy
	// Warmup is how long a new node takes to be ready for pods. Default: 5 minutes.
	Warmup time.Duration
}

// Healthy is the share of a group's desired size that is in service while nodes are replaced.
type Healthy struct {
	// MinPercent is 0 to 100.
	MinPercent int
	// MaxPercent is 100 to 200, and at most 100 above MinPercent. Default: 100.
	MaxPercent int
}

// LifecycleHook pauses a node until something completes the hook. A Terminating hook gives a handler, such as
// AWS Node Termination Handler, the time to drain the node.
type LifecycleHook struct {
	// Name is required.
	Name string
	// Transition is required.
	Transition Transition
	// Timeout is 30 seconds to 2 hours. Default: 1 hour.
	Timeout time.Duration
	// Abandon terminates a launching node whose hook times out. Default: the node carries on.
	Abandon bool
	// TargetARN is an SQS queue or SNS topic to notify, and RoleARN the role that may write to it. Set both or
	// neither. Default: EventBridge alone.
	TargetARN, RoleARN string
	// Metadata is added to each notification. Default: none.
	Metadata string
}

// Transition is the moment at which a lifecycle hook pauses a node.
type Transition string

// The transitions.
const (
	Launching   Transition = "autoscaling:EC2_INSTANCE_LAUNCHING"
	Terminating Transition = "autoscaling:EC2_INSTANCE_TERMINATING"
)

const (
	maxHooks, maxHookMetadata = 50, 1023
	maxHealthyPercent         = 200
	day                       = 24 * time.Hour
)

var (
	surge   = Healthy{MinPercent: 100, MaxPercent: 110}
	noSurge = Healthy{MinPercent: 66, MaxPercent: 100}

	hookName = check.Pattern(`[\w/-]{1,255}`, "up to 255 letters, digits and -_/")
	process  = check.Known("Launch", "Terminate", "AddToLoadBalancer", "AlarmNotification", "AZRebalance", "HealthCheck",
		"InstanceRefresh", "ReplaceUnhealthy", "ScheduledActions")
	namedTermination = check.Known("Default", "AllocationStrategy", "ClosestToNextInstanceHour", "NewestInstance", "OldestInstance",
		"OldestLaunchConfiguration", "OldestLaunchTemplate")
	functionARN = check.ARN("lambda", "function:")
	metric      = check.Known(strings.Fields(`GroupMinSize GroupMaxSize GroupDesiredCapacity GroupInServiceInstances GroupPendingInstances
		GroupStandbyInstances GroupTerminatingInstances GroupTotalInstances GroupInServiceCapacity GroupPendingCapacity
		GroupStandbyCapacity GroupTerminatingCapacity GroupTotalCapacity WarmPoolDesiredCapacity WarmPoolWarmedCapacity
		WarmPoolPendingCapacity WarmPoolTerminatingCapacity WarmPoolTotalCapacity WarmPoolMinSize
		GroupAndWarmPoolDesiredCapacity GroupAndWarmPoolTotalCapacity`)...)
	queueARN, topicARN = check.ARN("sqs"), check.ARN("sns")
)

func terminationPolicy(f check.Field, value string) string {
	if strings.HasPrefix(value, "arn:") {
		return functionARN(f, value)
	}
	return namedTermination(f, value)
}

func hookTarget(f check.Field, value string) string {
	if strings.Contains(value, ":sns:") {
		return topicARN(f, value)
	}
	return queueARN(f, value)
}

func checkScaling(r *check.Report, props SelfManagedProps) SelfManagedProps {
	props.Maintenance = props.Maintenance.check(r.Field("Maintenance"))
	props.SuspendedProcesses = r.Field("SuspendedProcesses").List(props.SuspendedProcesses, process)
	props.TerminationPolicies = r.Field("TerminationPolicies").List(props.TerminationPolicies, terminationPolicy)
	props.Metrics = r.Field("Metrics").List(props.Metrics, metric)
	props.LifecycleHooks = checkHooks(r.Field("LifecycleHooks"), props.LifecycleHooks)
	r.Field("MaxNodeLifetime").Duration(props.MaxNodeLifetime, day, 365*day)

	f := r.Field("Refresh")
	if props.Refresh.Disabled {
		check.Unused(f, props.Refresh, "with Disabled: remove one", "Disabled")
	} else if slices.Contains(props.SuspendedProcesses, "InstanceRefresh") {
		f.Warn("starts refreshes that wait while InstanceRefresh is suspended: set Disabled to start none")
	}
	props.Refresh.Healthy = props.Refresh.Healthy.check(f.Field("Healthy"))
	if healthy := cmp.Or(props.Refresh.Healthy, props.Maintenance); healthy != nil && healthy.MinPercent == 0 && !props.Refresh.Disabled {
		source := f.Field("Healthy")
		if props.Refresh.Healthy == nil {
			source = r.Field("Maintenance")
		}
		source.Field("MinPercent").Warn("is 0, so a refresh may terminate every node at once: set it to the share that must stay in service")
	}
	f.Field("Warmup").Duration(props.Refresh.Warmup, time.Second, day)
	return props
}

func (h *Healthy) check(f check.Field) *Healthy {
	if h == nil {
		return nil
	}
	f.Field("MinPercent").Between(h.MinPercent, 0, wholeGroup)
	f.Field("MaxPercent").Between(h.MaxPercent, wholeGroup, min(maxHealthyPercent, max(h.MinPercent, 0)+wholeGroup))
	return &Healthy{MinPercent: h.MinPercent, MaxPercent: cmp.Or(h.MaxPercent, wholeGroup)}
}

func checkHooks(f check.Field, given []LifecycleHook) []LifecycleHook {
	hooks := slices.Clone(given)
	var names []string
	for i := range hooks {
		entry, h := f.Index(i), &hooks[i]
		h.Name = entry.Field("Name").Required(h.Name, hookName, "name the hook")
		if h.Name != "" && slices.Contains(names, h.Name) {
			entry.Field("Name").Reject(h.Name, "is used twice: give each hook its own")
		}
		names = append(names, h.Name)
		h.Transition = Transition(entry.Field("Transition").Required(string(h.Transition), check.OneOf(Launching, Terminating),
			"set nodegroup.Launching or nodegroup.Terminating"))
		entry.Field("Timeout").Duration(h.Timeout, 30*time.Second, 2*time.Hour)
		entry.Field("Metadata").MaxLength(h.Metadata, maxHookMetadata)
		h.TargetARN = entry.Field("TargetARN").Text(h.TargetARN, hookTarget)
		h.RoleARN = entry.Field("RoleARN").Text(h.RoleARN, check.RoleARN)
		if (h.TargetARN == "") != (h.RoleARN == "") {
			entry.Fail("has one of TargetARN and RoleARN, and Auto Scaling takes them together: set both, or neither")
		}
	}
	f.AtMost(names, maxHooks)
	return hooks
}

func writeScaling(config *asg.AutoscalingGroupConfig, s spec, props SelfManagedProps) {
	config.SuspendedProcesses, config.TerminationPolicies = tf.Strings(props.SuspendedProcesses), tf.Strings(props.TerminationPolicies)
	config.EnabledMetrics, config.MaxInstanceLifetime = tf.Strings(props.Metrics), tf.Number(int(props.MaxNodeLifetime.Seconds()))
	if h := props.Maintenance; h != nil {
		config.InstanceMaintenancePolicy = &asg.AutoscalingGroupInstanceMaintenancePolicy{
			MinHealthyPercentage: jsii.Number(h.MinPercent), MaxHealthyPercentage: jsii.Number(h.MaxPercent),
		}
	}
	if !props.Refresh.Disabled {
		healthy := cmp.Or(props.Refresh.Healthy, props.Maintenance, &surge)
		if healthy == &surge && s.Node.reserved() {
			healthy = &noSurge
		}
		preferences := &asg.AutoscalingGroupInstanceRefreshPreferences{
			MinHealthyPercentage: jsii.Number(healthy.MinPercent), MaxHealthyPercentage: jsii.Number(healthy.MaxPercent),
		}
		if props.Refresh.Warmup != 0 { // Otherwise it is the provider's health check grace period.
			preferences.InstanceWarmup = new(strconv.Itoa(int(props.Refresh.Warmup.Seconds())))
		}
		config.InstanceRefresh = &asg.AutoscalingGroupInstanceRefresh{Strategy: new("Rolling"), Preferences: preferences}
	}

	var hooks []*asg.AutoscalingGroupInitialLifecycleHook
	for _, h := range props.LifecycleHooks {
		result := "CONTINUE"
		if h.Abandon {
			result = "ABANDON"
		}
		hooks = append(hooks, &asg.AutoscalingGroupInitialLifecycleHook{
			Name: tf.String(h.Name), LifecycleTransition: tf.String(h.Transition), DefaultResult: &result,
			HeartbeatTimeout: tf.Number(int(h.Timeout.Seconds())), NotificationMetadata: tf.String(h.Metadata),
			NotificationTargetArn: tf.String(h.TargetARN), RoleArn: tf.String(h.RoleARN),
		})
	}
	if hooks != nil {
		config.InitialLifecycleHook = hooks
	}
}
