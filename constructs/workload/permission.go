package workload

import (
	"github.com/aws/constructs-go/constructs/v10"

	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/permissions"
	"github.com/cdktfeks/cdktf-eks/internal/role"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// Permission is what one project needs in AWS: [VPCCNI], [EBSCSI], [EFSCSI],
// [MountpointS3], [CloudWatchObservability], [LoadBalancerController],
// [ClusterAutoscaler], [ExternalDNS], [CertManager] or [ExternalSecrets]. Define your own with [Custom].
type Permission interface {
	needs(f check.Field, cluster permissions.Target) permissions.Set
}

// AddonPermission is a permission that names resources, and whose project is also an
// EKS add-on: [EBSCSI], [MountpointS3], [ExternalDNS] or [CertManager].
type AddonPermission interface {
	Permission
	// onResources needs nothing of the cluster, which does not exist yet.
	onResources(f check.Field) []iam.Statement
}

// AddonRole returns options for the Role of an [eks.Addon]. They let the add-on use the permission's resources,
// besides what it may do by default. The scope is only used to report faults: nothing is added to it.
func AddonRole(scope constructs.Construct, permission AddonPermission) (iam.RoleOptions, error) {
	if check.IsNil(scope) || tf.StackOf(scope) == nil {
		return iam.RoleOptions{}, check.New(scope, "workload.AddonRole", permission).Err()
	}
	r := check.Within(tf.Self(scope), permission)
	if check.IsNil(permission) {
		r.Field("permission").Fail("is nil: pass one such as workload.MountpointS3")
		return iam.RoleOptions{}, r.Err()
	}
	statements := permission.onResources(r.Root())
	if err := r.Err(); err != nil {
		return iam.RoleOptions{}, err
	}
	r.FlushWarnings(r.Scope)
	return iam.RoleOptions{Statements: statements}, nil
}

func needsOf(f check.Field, permission Permission, cluster permissions.Target) permissions.Set {
	if check.IsNil(permission) {
		f.Fail("is nil: remove it")
		return permissions.Set{}
	}
	return permission.needs(f, cluster)
}

// Custom is a permission of your own. To share one, return it from a function, or embed it in a type.
type Custom struct {
	// AWSPolicies are policies that AWS manages, by name and with any path, such as
	// "service-role/AmazonEBSCSIDriverPolicy". Their ARNs follow the cluster's partition. Default: none.
	AWSPolicies []string
	// Statements join the role's inline policy. Default: none.
	Statements []iam.Statement
}

var awsPolicyName = check.Pattern(`[\w+=,.@-]+(/[\w+=,.@-]+)*`, `a name such as "AmazonS3ReadOnlyAccess"; an ARN goes in Role.Policies`)

func (p Custom) needs(f check.Field, _ permissions.Target) permissions.Set {
	if check.IsZero(p) {
		f.Fail("grants nothing: give it AWSPolicies or Statements")
	}
	if token.InAny(p.AWSPolicies...) {
		f.Field("AWSPolicies").Fail("holds a token, but each name is part of an address: put the policy's ARN in Role.Policies")
	}
	return permissions.Set{
		AWSPolicies: f.Field("AWSPolicies").List(p.AWSPolicies, awsPolicyName),
		Statements:  role.CheckStatements(f.Field("Statements"), p.Statements, role.Permissions),
	}
}

// VPCCNI is for aws-node of the VPC CNI v1.23.0, in the cluster's address family, when
// you install it yourself.
type VPCCNI struct{}

func (VPCCNI) needs(_ check.Field, cluster permissions.Target) permissions.Set {
	return permissions.VPCCNI(cluster)
}

// CloudWatchObservability is for the agent and Fluent Bit of amazon-cloudwatch-observability
// 6.4.0: AWS's CloudWatchAgentServerPolicy, which covers metrics, logs and traces.
type CloudWatchObservability struct{}

func (CloudWatchObservability) needs(check.Field, permissions.Target) permissions.Set {
	return permissions.CloudWatch()
}

// ClusterAutoscaler follows the full policy of Cluster Autoscaler 1.36.1. It can resize
// only the Auto Scaling groups of this cluster.
type ClusterAutoscaler struct{}

func (ClusterAutoscaler) needs(_ check.Field, cluster permissions.Target) permissions.Set {
	return permissions.ClusterAutoscaler(cluster)
}

// LoadBalancerController has the actions of the AWS Load Balancer Controller v3.5.0.
// It is narrower than that project's policy: it opens security groups only in the
// cluster's VPC, and changes or deletes only load balancers and target groups that
// are tagged with the cluster's name.
type LoadBalancerController struct{}

func (LoadBalancerController) needs(_ check.Field, cluster permissions.Target) permissions.Set {
	return permissions.LoadBalancerController(cluster)
}
