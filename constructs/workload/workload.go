// Package workload gives the pods of a service account an IAM role.
//
// [New] makes the role and binds it by Pod Identity or IRSA. Each [Permission] holds
// what one well-known project needs, narrowed to the resources you name. An EKS add-on
// gets its role from the cluster instead, and [AddonRole] names its resources.
package workload

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/ekspodidentityassociation"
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

// Props describes a service account and what its pods may do.
type Props struct {
	// Cluster is required.
	Cluster *eks.Cluster
	// Namespace and ServiceAccount are required. Neither has to exist yet.
	Namespace, ServiceAccount string
	// Permissions takes ready-made sets, such as [ExternalDNS]. Your own permissions go in Role.Statements and
	// Role.Policies. Default: none.
	Permissions []Permission
	// Identity defaults to Pod Identity, whose agent is installed for you, or to IRSA
	// if a Fargate profile selects the whole namespace. Set IRSA for pods on Windows,
	// and for those that a profile selects by label.
	Identity iam.Identity
	// TargetRoleARN is a role, often in another account, whose credentials the pods get in place of this role's.
	// It must trust this role. It needs Pod Identity and provider 6. Default: none.
	TargetRoleARN string
	// Role defaults to a new role that only this service account can assume.
	Role iam.RoleOptions
	// Tags are added to the cluster's. Default: none.
	Tags map[string]string
	// DependsOn defaults to nothing but the cluster.
	DependsOn []cdktf.ITerraformDependable
}

// Workload is a service account's role.
type Workload struct {
	constructs.Construct
	// Namespace and ServiceAccount say whose role it is.
	Namespace, ServiceAccount string
	Role                      iam.Role
	// Identity is how the pods get the role.
	Identity iam.Identity
	// Association is nil under IRSA.
	Association ekspodidentityassociation.EksPodIdentityAssociation

	// annotatedAs is the identity at the first call of Annotations.
	annotatedAs iam.Identity
}

// New gives a service account a role.
func New(scope constructs.Construct, id string, props Props) (*Workload, error) {
	r := check.New(scope, id, props)
	cluster := attach.To(r, props.Cluster)
	if cluster == nil {
		return nil, r.Err()
	}
	account := checkAccount(r, cluster, &props)
	if err := r.Err(); err != nil {
		return nil, err
	}

	w := &Workload{Namespace: account.Pod.Namespace, ServiceAccount: account.Name}
	site := cluster.Mount(r, w, props.Tags, props.DependsOn)
	w.Role = cluster.Bind(site, account, &w.Identity, &w.Association).Role.Role
	if props.TargetRoleARN != "" {
		tf.Override(w.Association, "target_role_arn", props.TargetRoleARN)
	}
	if account.Identity == "" {
		site.Stack.AtSynth(func(found *tf.Findings) { w.checkAnnotated(found, r.Path()) })
	}
	return w, nil
}

// Annotations returns what the service account must be annotated with: the role under
// IRSA, and nothing under Pod Identity.
func (w *Workload) Annotations() map[string]string {
	if w.annotatedAs == "" {
		w.annotatedAs = w.Identity
	}
	return attach.Annotations(w.Identity, w.Role.ARN)
}

// checkAnnotated keeps a switch to IRSA from going unnoticed, as only the user can
// annotate the service account.
func (w *Workload) checkAnnotated(found *tf.Findings, path string) {
	const why = "a Fargate profile selects the namespace, so the role is for IRSA"
	switch {
	case w.Identity != iam.IRSA:
	case w.annotatedAs == iam.PodIdentity:
		found.Fail(path, why+", but Annotations was called before the profile was added: set Identity to iam.IRSA")
	case w.annotatedAs == "":
		found.Warn(path, why+": put Annotations() on the service account, or set Identity to iam.IRSA if you annotate it elsewhere")
	}
}

func checkAccount(r *check.Report, cluster *attach.View, props *Props) attach.ServiceAccount {
	cluster.RefuseOutposts(r, "Pod Identity or IRSA")
	namespace := r.Field("Namespace").Required(props.Namespace, check.Namespace, "name the pods' namespace")
	name := r.Field("ServiceAccount").Required(props.ServiceAccount, check.ObjectName, "name the pods' service account")
	account := attach.ServiceAccount{
		Pod: model.Pod{Namespace: namespace}, Name: name,
		Identity: cluster.CheckIdentity(r.Field("Identity"), props.Identity),
		Spec:     role.Spec{Name: []string{cluster.Name, name}, Description: "Pods of an EKS service account"},
	}
	r.Field("Tags").Tags(props.Tags, cluster.InheritedTags())

	granted := r.Field("Permissions")
	for i, permission := range props.Permissions {
		set := needsOf(granted.Index(i), permission, cluster.Target())
		account.Spec.AWSPolicies = append(account.Spec.AWSPolicies, set.AWSPolicies...)
		account.Spec.Statements = append(account.Spec.Statements, set.Statements...)
	}
	role.CheckInline(granted, account.Spec.Statements)
	if len(props.Permissions) > 0 && props.Role.ExistingARN != "" {
		granted.Fail("has no effect on an existing role: remove it, or remove Role.ExistingARN")
	}
	checkTarget(r, props, &account)
	account.Options = cluster.CheckRole(r.Field("Role"), props.Role, account.Spec, props.Tags)
	account.Claim(r.Field("ServiceAccount"))
	return account
}

func checkTarget(r *check.Report, props *Props, account *attach.ServiceAccount) {
	f := r.Field("TargetRoleARN")
	if props.TargetRoleARN = f.Text(props.TargetRoleARN, check.RoleARN); props.TargetRoleARN == "" {
		return
	}
	f.NeedsV6()
	if account.Identity == iam.IRSA {
		f.Fail("is a feature of Pod Identity: remove Identity, or have the pods assume the role themselves")
	}
	if len(props.Permissions)+len(props.Role.Policies)+len(props.Role.Statements) > 0 {
		f.Fail("gives pods the target role alone, so they would never get Permissions, Role.Policies or Role.Statements: grant those to the target")
	}
	account.Identity = iam.PodIdentity
	account.Spec.Statements = []iam.Statement{permissions.Allow("sts", []string{"AssumeRole", "TagSession"}, []string{props.TargetRoleARN})}
}
