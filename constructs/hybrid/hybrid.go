// Package hybrid lets machines outside AWS join a cluster as hybrid nodes.
//
// Give the cluster its eks.RemoteNetworks, which also opens its security groups to
// them, and make the nodes' role with [NewNodeRole]. Then run nodeadm on each machine.
package hybrid

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksaccessentry"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/rolesanywhereprofile"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/rolesanywheretrustanchor"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/internal/access"
	"github.com/cdktfeks/cdktf-eks/internal/attach"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/permissions"
	"github.com/cdktfeks/cdktf-eks/internal/role"
)

// NodeRoleProps describes the role of hybrid nodes.
type NodeRoleProps struct {
	// Cluster is required, and needs RemoteNetworks.
	Cluster *eks.Cluster
	// Credentials is [SSM] or [RolesAnywhere]. Default: SSM{}.
	Credentials Credentials
	// Role configures the role. Default: a new one.
	Role iam.RoleOptions
	// Tags are added to the cluster's. Default: none.
	Tags map[string]string
	// DependsOn makes the role wait. Default: nothing.
	DependsOn []cdktf.ITerraformDependable
}

// Credentials is how a node proves who it is: [SSM] or [RolesAnywhere].
type Credentials interface{ credentials() }

// SSM uses hybrid activations of Systems Manager, which you create for the role. Tag
// an activation with [NodeRole.ActivationTags], so that its nodes may deregister.
type SSM struct{}

func (SSM) credentials()           {}
func (RolesAnywhere) credentials() {}

// NodeRole is the role of hybrid nodes, with its access entry.
type NodeRole struct {
	constructs.Construct

	Role        iam.Role
	AccessEntry eksaccessentry.EksAccessEntry
	// Profile and TrustAnchor are those of Roles Anywhere, and are nil with SSM. TrustAnchor is also nil if you
	// name existing ones.
	Profile     rolesanywhereprofile.RolesanywhereProfile
	TrustAnchor rolesanywheretrustanchor.RolesanywhereTrustAnchor

	clusterARN string
}

const activationTag = "EKSClusterARN"

// NewNodeRole creates the role of hybrid nodes, and lets it join the cluster.
func NewNodeRole(scope constructs.Construct, id string, props NodeRoleProps) (*NodeRole, error) {
	r := check.New(scope, id, props)
	cluster := attach.To(r, props.Cluster)
	if cluster == nil {
		return nil, r.Err()
	}
	if !cluster.Hybrid && !cluster.Existing {
		r.Field("Cluster").Fail("has no remote networks, so no hybrid node could join: set RemoteNetworks in eks.ClusterProps")
	}
	anywhere, useAnywhere := check.Deref(props.Credentials).(RolesAnywhere)
	if useAnywhere {
		anywhere = anywhere.check(r.Field("Credentials"), cluster, props.Role)
	}
	props.Role = cluster.CheckRole(r.Field("Role"), props.Role, withSSM(baseSpec(cluster, id), cluster, "", ""), props.Tags)
	cluster.CheckGrant(r.Field("Role").Field("ExistingARN"), access.Grant{Principal: props.Role.ExistingARN, Type: model.HybridLinux})
	r.Field("Tags").Tags(props.Tags, cluster.InheritedTags())
	if err := r.Err(); err != nil {
		return nil, err
	}

	n := &NodeRole{clusterARN: cluster.ARN}
	site := cluster.Mount(r, n, props.Tags, props.DependsOn)
	spec := baseSpec(cluster, id)
	if useAnywhere {
		spec = anywhere.trust(spec, n.buildTrustAnchor(site, anywhere, spec.Name))
	} else if props.Role.ExistingARN == "" {
		spec = withSSM(spec, cluster, cluster.RegionName(), site.AccountID())
	}
	built := cluster.Role(site, "role", props.Role, spec)
	n.Role = built.Role
	guard.NodeRole(site.Following(built.Needs...), "role-guard", built.Identity, "Add a second hybrid.NewNodeRole, register the nodes with it, and then remove the first.", cluster.ARN)
	if useAnywhere {
		n.buildProfile(site, anywhere, spec.Name)
	}
	entry, _ := cluster.Grant(access.Grant{Principal: n.Role.ARN, Type: model.HybridLinux})
	n.AccessEntry = entry.Resource
	return n, nil
}

// ActivationTags returns the tags for an SSM activation of this role.
func (n *NodeRole) ActivationTags() map[string]string {
	return map[string]string{activationTag: n.clusterARN}
}

// baseSpec follows "Prepare credentials for hybrid nodes" in the EKS user guide.
func baseSpec(cluster *attach.View, id string) role.Spec {
	ours := []string{cluster.ARN}
	return role.Spec{
		Name: []string{cluster.Name, id}, Description: "EKS hybrid nodes",
		AWSPolicies: []string{"AmazonEC2ContainerRegistryPullOnly"},
		Statements: []iam.Statement{
			permissions.Allow("eks", []string{"DescribeCluster", "ListAccessEntries"}, ours),
			permissions.Allow("eks-auth", []string{"AssumeRoleForPodIdentity"}, ours),
		},
	}
}

func withSSM(spec role.Spec, cluster *attach.View, region, account string) role.Spec {
	spec.Trust = role.TrustService([]string{"ssm.amazonaws.com"}, "sts:TagSession")
	spec.Trust.Conditions = []iam.Condition{
		permissions.Equals("aws:SourceAccount", account),
		{Operator: "ArnLike", Key: "aws:SourceArn", Values: []string{cluster.Partition.ARN("ssm", region, account, "*")}},
	}
	spec.AWSPolicies = append(spec.AWSPolicies, "AmazonSSMManagedInstanceCore")
	spec.Statements = append(spec.Statements,
		permissions.Allow("ssm", []string{"DescribeInstanceInformation"}, permissions.Everywhere()),
		permissions.Allow("ssm", []string{"DeregisterManagedInstance"},
			[]string{cluster.Partition.ARN("ssm", region, account, "managed-instance/*")},
			permissions.Equals("ssm:resourceTag/"+activationTag, cluster.ARN)),
	)
	return spec
}
