package iam

import (
	"time"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/iamrole"
)

// RoleOptions configures an IAM role. The zero value is a new role with a generated name, and only the permissions
// that the construct needs.
type RoleOptions struct {
	// ExistingARN uses a role made elsewhere, which must already have the trust and
	// the permissions that the job needs. No other field can be set with it.
	ExistingARN string
	// Name is the role's exact name. Default: a generated one, which lets Terraform create a replacement for the
	// role before it deletes the old one.
	Name string
	// NamePrefix starts the generated name, in at most 38 characters. Default: from
	// the cluster's name and the role's job.
	NamePrefix string
	// Path starts and ends with a slash. Default: the cluster's RoleDefaults, or "/".
	Path string
	// Description defaults to one that names the role's job.
	Description string
	// PermissionsBoundary is a policy ARN. Default: the cluster's RoleDefaults.
	PermissionsBoundary string
	// MaxSessionDuration is 1 to 12 hours. Default: 1 hour.
	MaxSessionDuration time.Duration
	// Tags are added to those of the construct. Default: none.
	Tags map[string]string
	// Policies attaches more managed policies. Each key is a literal of your choice,
	// and each value an ARN that may be unknown until apply. Default: none.
	Policies map[string]string
	// Statements become an inline policy. Default: none.
	Statements []Statement
	// Trust is added to the role's trust policy. A statement with the Sid "Default"
	// replaces the library's own. Default: none.
	Trust []Statement
	// WithoutPolicies leaves out policies that the library would give the role. It is for an adopted role that has
	// other policies in their place. It takes the names of AWS managed policies, "required" for the library's
	// inline policy, and "instances" and "support" for the two policies of Karpenter's controller. Default: none.
	WithoutPolicies []string
}

// RoleDefaults applies to every role that a cluster and its attachments create,
// unless the role's own options say otherwise.
type RoleDefaults struct {
	// Path defaults to "/".
	Path string
	// PermissionsBoundary is a policy ARN. Default: none.
	PermissionsBoundary string
}

// Role is a role that a construct created or was given.
type Role struct {
	// ARN is the role's ARN.
	ARN string
	// Name is the role's name, without its path.
	Name string
	// Resource is nil for an existing role.
	Resource iamrole.IamRole
}

// Identity is how pods get the credentials of a role.
type Identity string

const (
	// PodIdentity is EKS Pod Identity. It does not work on Fargate or Windows.
	PodIdentity Identity = "PodIdentity"
	// IRSA is IAM roles for service accounts, through the cluster's OIDC provider.
	IRSA Identity = "IRSA"
)
