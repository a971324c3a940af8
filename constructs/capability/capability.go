// Package capability turns on EKS capabilities: ACK, Argo CD and kro, which AWS runs
// outside the cluster's nodes. It needs eks.UseProviderV6.
//
// A capability starts with a role that may do nothing in AWS, and with access to its
// own objects only. Give it more through Role and AccessPolicies.
package capability

import (
	"cmp"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksaccesspolicyassociation"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/internal/access"
	"github.com/cdktfeks/cdktf-eks/internal/attach"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/role"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// Props describes a capability. A cluster can have one of each kind.
type Props struct {
	// Cluster is required.
	Cluster *eks.Cluster
	// Kind is required: [ACK], [ArgoCD] or [KRO].
	Kind Kind
	// Name defaults to "ack", "argocd" or "kro".
	Name string
	// Role is what the capability acts as in AWS. ACK needs permissions for the
	// resources that it manages. Default: a new role with none.
	Role iam.RoleOptions
	// AccessPolicies are what it may do in the cluster, besides what EKS grants it.
	// Argo CD and kro need some to create your objects. Default: none.
	AccessPolicies []eks.AccessPolicy
	// Timeouts default to the provider's.
	Timeouts eks.Timeouts
	// Tags are added to the cluster's. Default: none.
	Tags map[string]string
	// DependsOn makes the capability and its role wait. Default: nothing.
	DependsOn []cdktf.ITerraformDependable
}

// Kind is [ACK], [ArgoCD] or [KRO].
type Kind interface{ apiType() string }

// ACK is AWS Controllers for Kubernetes, which manage AWS resources as objects.
type ACK struct{}

// KRO is Kube Resource Orchestrator, which composes objects into your own APIs.
type KRO struct{}

func (ACK) apiType() string    { return "ACK" }
func (KRO) apiType() string    { return "KRO" }
func (ArgoCD) apiType() string { return "ARGOCD" }

// Capability is an EKS capability. Removing it leaves what it made in place.
type Capability struct {
	constructs.Construct

	// Resource is an aws_eks_capability, which the aws/v19 bindings have no type for.
	Resource cdktf.TerraformResource
	Role     iam.Role
	// AccessPolicies holds the association of each policy, by the policy's name.
	AccessPolicies map[string]eksaccesspolicyassociation.EksAccessPolicyAssociation

	argoCD bool
}

// New creates a capability.
func New(scope constructs.Construct, id string, props Props) (*Capability, error) {
	r := check.New(scope, id, props)
	cluster := attach.To(r, props.Cluster)
	if cluster == nil {
		return nil, r.Err()
	}
	props = props.check(r, cluster)
	policies := access.CheckPolicies(r.Field("AccessPolicies"), props.AccessPolicies)
	if err := r.Err(); err != nil {
		return nil, err
	}

	c := &Capability{}
	site := cluster.Mount(r, c, props.Tags, props.DependsOn)
	built := cluster.Role(site, "role", props.Role, roleSpec(cluster.Name, props.Kind.apiType()))
	c.Role = built.Role
	cluster.Grant(access.Grant{Principal: built.ARN, Type: model.MadeByEKS})

	c.Resource = tf.Untyped(site, "capability", "aws_eks_capability", nil, built.Needs...)
	for attribute, value := range map[string]string{
		"cluster_name": cluster.ID, "capability_name": props.Name, "type": props.Kind.apiType(),
		"role_arn": built.ARN, "delete_propagation_policy": "RETAIN",
	} {
		tf.Override(c.Resource, attribute, value)
	}
	if len(site.Tags) > 0 {
		tf.Override(c.Resource, "tags", site.Tags)
	}
	if t := props.Timeouts; t != (eks.Timeouts{}) {
		tf.Override(c.Resource, "timeouts", struct {
			Create *string `json:"create,omitempty"`
			Update *string `json:"update,omitempty"`
			Delete *string `json:"delete,omitempty"`
		}{tf.Duration(t.Create), tf.Duration(t.Update), tf.Duration(t.Delete)})
	}
	if argo, ok := props.Kind.(ArgoCD); ok {
		c.argoCD = true
		tf.Override(c.Resource, "configuration.argo_cd", argo.config())
		argo.guardRemovals(site, c)
	}

	// The user's policies must outlive ACK, which needs them to finish its deletions.
	address := cluster.AddStep(site, c.Resource, model.Step{AfterFragile: built.Fragile}).Address
	// EKS makes the role's access entry with the capability.
	associations := cluster.History().NewPolicies(site, cluster.ID, *c.Resource.GetStringAttribute(new("role_arn")), address+".arn")
	for _, policy := range associations.Add(policies) {
		cluster.FragileBeforeReady(policy.Association)
	}
	c.AccessPolicies = associations.ByName
	return c, nil
}

// ARN returns the capability's ARN.
func (c *Capability) ARN() string { return *c.Resource.GetStringAttribute(new("arn")) }

// Version returns the version of the software that AWS runs.
func (c *Capability) Version() string { return *c.Resource.GetStringAttribute(new("version")) }

// ArgoCDServerURL returns the URL of Argo CD's interface, or "" for another kind.
func (c *Capability) ArgoCDServerURL() string {
	if !c.argoCD {
		return ""
	}
	return *c.Resource.GetStringAttribute(new("configuration[0].argo_cd[0].server_url"))
}

func (p Props) check(r *check.Report, cluster *attach.View) Props {
	cluster.RefuseOutposts(r, "capabilities")
	cluster.RefuseConfigMapOnly(r)
	f := r.Field("Kind")
	f.NeedsV6()
	p.Kind = check.Deref(p.Kind)
	if argo, ok := p.Kind.(ArgoCD); ok {
		p.Kind = argo.check(f)
	}
	if p.Kind == nil {
		f.Fail("is required: set capability.ACK{}, capability.KRO{} or capability.ArgoCD{...}")
	} else {
		p.Name = cmp.Or(p.Name, strings.ToLower(p.Kind.apiType()))
		f.Claim(check.InCluster, "a capability of the kind", p.Kind.apiType())
	}
	p.Name = r.Field("Name").Text(p.Name, check.EKSName)
	r.Field("Name").Claim(check.InCluster, "a capability named", p.Name)
	p.Role = cluster.CheckRole(r.Field("Role"), p.Role, roleSpec(cluster.Name, ""), p.Tags)
	cluster.CheckGrant(r.Field("Role").Field("ExistingARN"), access.Grant{Principal: p.Role.ExistingARN, Type: model.MadeByEKS})
	if _, ack := p.Kind.(ACK); ack && p.Role.ExistingARN == "" && len(p.Role.Policies)+len(p.Role.Statements) == 0 {
		r.Field("Role").Warn("has no permissions, so ACK can manage nothing: set Policies or Statements")
	}
	r.Field("Timeouts").Timeouts(p.Timeouts.Create, p.Timeouts.Update, p.Timeouts.Delete)
	r.Field("Tags").Tags(p.Tags, cluster.InheritedTags())
	return p
}

func roleSpec(clusterName, apiType string) role.Spec {
	return role.Spec{
		Name: []string{clusterName, strings.ToLower(apiType)}, Description: "EKS capability " + apiType,
		Trust: role.TrustService([]string{"capabilities.eks.amazonaws.com"}, "sts:TagSession"),
	}
}
