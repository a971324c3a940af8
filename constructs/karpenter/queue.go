package karpenter

import (
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/interruption"
	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/permissions"
	"github.com/cdktfeks/cdktf-eks/internal/role"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// Queue configures the queue that tells Karpenter of instances that AWS is about to stop, so that it can drain
// them first.
type Queue struct {
	// Disabled leaves out the queue and its events. No other field can be set with it.
	// Default: false.
	Disabled bool
	// Name defaults to "karpenter-<cluster>", or to a generated one if the cluster's
	// name is a token.
	Name string
	// KeyARN encrypts the messages. Its policy must allow events.amazonaws.com
	// kms:GenerateDataKey and kms:Decrypt. Default: a key that SQS manages.
	KeyARN string
	// Statements are added to the queue's policy, and need no Resources. Default: none.
	Statements []iam.Statement
}

const (
	maxQueuePolicySize = 8192
	// ownQueuePolicySize leaves room for the library's statements and the rule's ARN.
	ownQueuePolicySize = 600
	// An interruption that is five minutes old has already happened.
	retentionSeconds = 300
)

var queueNameRule = check.Pattern(`[\w-]{1,80}`, "up to 80 letters, digits, hyphens and underscores")

// interruptions matches the five kinds of event that Karpenter acts on. Each kind comes
// from one of the sources only, so one rule does the work of five.
var interruptions = map[string][]string{
	"source": {"aws.ec2", "aws.health"},
	"detail-type": {
		"AWS Health Event",
		"EC2 Capacity Reservation Instance Interruption Warning",
		"EC2 Instance Rebalance Recommendation",
		"EC2 Instance State-change Notification",
		"EC2 Spot Instance Interruption Warning",
	},
}

func (q Queue) check(f check.Field) Queue {
	if q.Disabled {
		check.Unused(f, q, "without a queue: remove it, or remove Disabled", "Disabled")
		return Queue{Disabled: true}
	}
	q.Name = f.Field("Name").Text(q.Name, queueNameRule)
	q.KeyARN = f.Field("KeyARN").Text(q.KeyARN, check.KeyARN)
	q.Statements = role.CheckStatements(f.Field("Statements"), q.Statements, role.Resource)
	for i := range q.Statements {
		s := &q.Statements[i]
		if s.Sid == interruption.SendSid || s.Sid == interruption.DenySid {
			f.Field("Statements").Index(i).Field("Sid").Reject(s.Sid, "is that of a statement the queue always has: choose another")
		}
		if len(s.Resources)+len(s.NotResources) == 0 {
			s.Resources = permissions.Everywhere()
		}
	}
	if size := role.Size(q.Statements) + ownQueuePolicySize; size > maxQueuePolicySize {
		f.Field("Statements").Fail("bring the queue's policy to about %d characters, and SQS allows %d: remove some", size, maxQueuePolicySize)
	}
	return q
}

// exactName is empty where Terraform generates the name.
func (q Queue) exactName(clusterName string) string {
	if q.Name != "" || token.In(clusterName) {
		return q.Name
	}
	return names.Fit(interruption.MaxQueueName, chartName, clusterName)
}

func (q Queue) permissions() []iam.Statement {
	if q.KeyARN == "" {
		return nil
	}
	return []iam.Statement{permissions.Allow("kms", []string{"Decrypt"}, []string{q.KeyARN}, permissions.Via("sqs"))}
}

func (b *builder) buildQueue() {
	q := b.props.Queue
	if q.Disabled {
		return
	}
	queue := interruption.Build(b.site, interruption.Spec{
		Reader: chartName, Cluster: b.cluster.Name, Description: "Interruptions of Karpenter's nodes", Pattern: tf.Marshal(interruptions),
		RetentionSeconds: retentionSeconds, Name: q.exactName(b.cluster.Name), KeyARN: q.KeyARN, Statements: q.Statements,
	})
	b.Queue, b.EventRule, b.EventTarget = queue.Resource, queue.Rule, queue.Target
	b.controller.After = append(b.controller.After, tf.Address(b.EventTarget))
	b.cluster.BeforeReady(tf.Address(b.EventTarget))
}
