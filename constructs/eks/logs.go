package eks

import (
	"cmp"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/cloudwatchloggroup"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/loggroup"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// LogType is one of the control plane's logs.
type LogType string

// The control plane's logs.
const (
	APILog               LogType = "api"
	AuditLog             LogType = "audit"
	AuthenticatorLog     LogType = "authenticator"
	ControllerManagerLog LogType = "controllerManager"
	SchedulerLog         LogType = "scheduler"
)

// KeepForever is the RetentionDays of logs that never expire.
const KeepForever = -1

// Logs configures the control plane's logs, and the log group that EKS writes them to.
type Logs struct {
	// Types defaults, when nil, to api, audit and authenticator. An empty list turns
	// logging off, and keeps the group with what it holds.
	Types []LogType
	// ExistingGroup keeps the library from creating the log group. If you do not create it either, EKS does, and
	// keeps logs for ever. Only Types can be set with it. A plan that changes it is refused, with the steps that
	// keep the logs. Default: false.
	ExistingGroup bool
	// RetentionDays is a period that CloudWatch offers, or KeepForever. Default: 90.
	RetentionDays int
	// KeyARN is a KMS key whose policy admits CloudWatch Logs. Default: AWS's own.
	KeyARN string
	// Class is "STANDARD" or "INFREQUENT_ACCESS". CloudWatch cannot change it, so
	// such a plan is refused. Default: "STANDARD".
	Class string
	// Tags are added to the cluster's. Default: none.
	Tags map[string]string
}

func (l Logs) check(f check.Field, tags map[string]string) Logs {
	if l.ExistingGroup {
		check.Unused(f, l, "on an existing group: remove it, or remove ExistingGroup", "ExistingGroup", "Types")
	}
	if l.Types == nil {
		l.Types = []LogType{APILog, AuditLog, AuthenticatorLog}
	}
	l.Types = check.ListOf(f.Field("Types"), l.Types, check.Known(APILog, AuditLog, AuthenticatorLog, ControllerManagerLog, SchedulerLog))
	l.RetentionDays = loggroup.CheckRetention(f.Field("RetentionDays"), l.RetentionDays)
	l.KeyARN = f.Field("KeyARN").Text(l.KeyARN, check.KeyARN)
	l.Class = f.Field("Class").Text(l.Class, check.Known("STANDARD", "INFREQUENT_ACCESS"))
	f.Field("Tags").Tags(l.Tags, tags)
	return l
}

// buildLogGroup returns what the cluster waits for. EKS makes a missing group itself,
// so ours must come before the cluster and go after it.
func (c *Cluster) buildLogGroup(p ClusterProps) []string {
	if p.Logs.ExistingGroup {
		c.guardLogs(c.state.Home, p.Logs)
		return nil
	}
	c.LogGroup = tf.New(c.state.Home, "logs", cloudwatchloggroup.NewCloudwatchLogGroup, &cloudwatchloggroup.CloudwatchLogGroupConfig{
		Name:            tf.String("/aws/eks/" + p.Name + "/cluster"),
		RetentionInDays: loggroup.Retention(p.Logs.RetentionDays),
		KmsKeyId:        tf.String(p.Logs.KeyARN),
		LogGroupClass:   tf.String(p.Logs.Class),
		Tags:            c.state.Home.TagMap(p.Logs.Tags),
	})
	c.guardLogs(c.state.Home.Following(tf.Address(c.LogGroup)), p.Logs)
	return []string{tf.Address(c.LogGroup)}
}

// guardLogs refuses the edits that would delete the logs, or fail on a group that is already there.
func (c *Cluster) guardLogs(site tf.Site, logs Logs) {
	guard.New(site, "logs-guard", func(r *guard.Record) {
		if logs.ExistingGroup {
			r.RequireUnchanged("owner", "user", "Logs.ExistingGroup would delete the log group with its logs. To keep it, run `terraform state rm` "+
				"on the cluster's aws_cloudwatch_log_group, and "+r.Forget()+".")
			return
		}
		r.RequireUnchanged("owner", "library", "The cluster's log group already exists. Import it with cluster.LogGroup.ImportFrom, and run "+r.Forget()+".")
		r.RequireUnchanged("class", cmp.Or(logs.Class, "STANDARD"), "CloudWatch cannot change the class of a log group. Put Logs.Class back. "+
			"Or give up the logs: deploy an empty Logs.Types, delete the group in AWS, and run "+r.Forget()+".")
	}, c.state.Name)
}
