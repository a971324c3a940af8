package eks

import (
	"cmp"
	"strings"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/dataawsiamsessioncontext"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksaccessentry"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksaccesspolicyassociation"

	"github.com/cdktfeks/cdktf-eks/internal/access"
	"github.com/cdktfeks/cdktf-eks/internal/catalog"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// AccessEntry lets an IAM principal into the cluster. All grants to one principal,
// from Admins, AccessEntries and [Cluster.Grant], merge into one entry.
type AccessEntry struct {
	// PrincipalARN is required: the ARN of an IAM role, including its path, or of an IAM user.
	PrincipalARN string
	// Type needs setting only for the role of nodes that the library does not launch. Default: StandardEntry.
	Type EntryType
	// Policies grant permissions. Default: none.
	Policies []AccessPolicy
	// KubernetesGroups are for your own role bindings. Default: none.
	KubernetesGroups []string
	// Username defaults to one that EKS makes from the ARN.
	Username string
	// Tags are added to the cluster's. Default: none.
	Tags map[string]string
}

// EntryType says whether an access entry is for people and programs, or for nodes.
type EntryType string

// The types of access entry.
const (
	// StandardEntry is for people and programs.
	StandardEntry EntryType = "STANDARD"
	// LinuxNodeEntry is for Amazon Linux and Bottlerocket nodes.
	LinuxNodeEntry EntryType = "EC2_LINUX"
	// WindowsNodeEntry is for Windows nodes.
	WindowsNodeEntry EntryType = "EC2_WINDOWS"
	// AutoModeNodeEntry is for the nodes of Auto Mode's custom pools.
	AutoModeNodeEntry EntryType = "EC2"
	// HybridNodeEntry is for nodes outside AWS.
	HybridNodeEntry EntryType = "HYBRID_LINUX"
	// FargateEntry is for a pod execution role.
	FargateEntry EntryType = "FARGATE_LINUX"
)

// AccessPolicy grants one of EKS's access policies.
type AccessPolicy struct {
	// Name is required, such as [ViewPolicy]. The policy's ARN works too.
	Name string
	// Namespaces limits the policy to these namespaces. Each may end in "*". Default, when nil: the whole cluster.
	Namespaces []string
}

// The most used access policies. The name of any other works too.
const (
	ClusterAdminPolicy = "AmazonEKSClusterAdminPolicy"
	AdminPolicy        = "AmazonEKSAdminPolicy"
	AdminViewPolicy    = "AmazonEKSAdminViewPolicy"
	EditPolicy         = "AmazonEKSEditPolicy"
	ViewPolicy         = "AmazonEKSViewPolicy"
)

const maxAccessEntries = 3000

var (
	entryTypeRule = check.Known(StandardEntry, LinuxNodeEntry, WindowsNodeEntry, AutoModeNodeEntry, HybridNodeEntry, FargateEntry, "HYPERPOD_LINUX")
	principalARN  = check.ARN("iam", "role/", "user/")
)

// Grant adds an access entry, in the cluster's stack. Use it for a role that your program creates after the
// cluster, or on an existing cluster.
func (c *Cluster) Grant(entry AccessEntry) error {
	view := c.view
	r := check.Within(c, entry)
	r.Partition = c.state.Partition
	view.RefuseOutposts(r, "access entries")
	view.RefuseConfigMapOnly(r)
	grant := entry.check(r.Root(), view.InheritedTags())
	view.CheckGrant(r.Field("PrincipalARN"), grant)
	if err := r.Err(); err != nil {
		return err
	}
	r.FlushWarnings(c)
	view.Grant(grant)
	return nil
}

// AccessEntry returns a principal's entry, and its policy associations by the policy's name. Both are nil if it
// has no entry.
func (c *Cluster) AccessEntry(principal string) (eksaccessentry.EksAccessEntry, map[string]eksaccesspolicyassociation.EksAccessPolicyAssociation) {
	entry := c.view.EntryOf(principal)
	if entry == nil {
		return nil, nil
	}
	return entry.Resource, entry.Policies.ByName
}

func adminGrant(principal string) access.Grant {
	return access.Grant{Principal: principal, Type: model.Standard, Policies: []access.Policy{{Name: ClusterAdminPolicy}}}
}

func (p ClusterProps) checkAccess(r *check.Report, tags map[string]string) []access.Grant {
	var grants []access.Grant
	merged := map[string]access.Grant{}
	add := func(f check.Field, grant access.Grant) {
		key := f.SameKey(grant.Principal)
		if earlier, ok := merged[key]; ok && key != "" {
			access.CheckMerge(f, earlier.Type, earlier.Username, grant)
			grant.Username = cmp.Or(grant.Username, earlier.Username)
		}
		merged[key] = grant
		grants = append(grants, grant)
	}
	if p.AutoMode != nil {
		for _, grant := range autoModeGrants(p.AutoMode.NodeRole.ExistingARN, p.AutoMode.customRoleARN()) {
			add(r.Field("AutoMode"), grant)
		}
		grants = nil
	}
	admins := r.Field("Admins")
	for _, arn := range admins.List(admins.Static(p.Admins), principalRule) {
		add(admins, adminGrant(arn))
	}
	for i, entry := range p.AccessEntries {
		f := r.Field("AccessEntries").Index(i)
		add(f.Field("PrincipalARN"), entry.check(f, tags))
	}
	if len(merged) > maxAccessEntries {
		r.Field("AccessEntries").Fail("has %d principals, and EKS allows %d: let people share roles", len(merged), maxAccessEntries)
	}
	return grants
}

func (e AccessEntry) check(f check.Field, tags map[string]string) access.Grant {
	grant := access.Grant{
		Principal: f.Field("PrincipalARN").Required(e.PrincipalARN, principalRule, "pass the ARN of a role or user"),
		Type:      cmp.Or(f.Field("Type").Text(string(e.Type), entryTypeRule), model.Standard),
		Username:  f.Field("Username").Text(e.Username, usernameRule),
		Groups:    f.Field("KubernetesGroups").List(e.KubernetesGroups, notStarting("system:")),
		Policies:  access.CheckPolicies(f.Field("Policies"), e.Policies),
		Tags:      e.Tags,
	}
	f.Field("Tags").Tags(e.Tags, tags)
	for i, policy := range grant.Policies {
		f.Field("Policies").Index(i).Field("Name").NearMiss(policy.Name, catalog.AccessPolicies)
	}
	if grant.Type != model.Standard && !token.In(grant.Type) {
		keep := []string{"PrincipalARN", "Type", "Tags"}
		if grant.Type == model.EC2Auto || grant.Type == "HYPERPOD_LINUX" {
			keep = append(keep, "Policies")
		}
		check.Unused(f, e, "on an entry of type "+grant.Type+": remove it", keep...)
		if !token.In(grant.Principal) && !strings.Contains(grant.Principal, ":role/") {
			f.Field("PrincipalARN").Reject(grant.Principal, "is not a role, which an entry of type %s needs: pass the nodes' role", grant.Type)
		}
	}
	return grant
}

func principalRule(f check.Field, arn string) string {
	switch {
	case strings.Contains(arn, ":assumed-role/"):
		_, session, _ := strings.Cut(arn, ":assumed-role/")
		name, _, _ := strings.Cut(session, "/")
		f.Reject(arn, "is a session, not a role: use the ARN that `aws iam get-role --role-name %s` prints", name)
	case strings.Contains(arn, ":role/AWSReservedSSO_"):
		f.Reject(arn, "lacks the path of an Identity Center role: use the ARN that `aws iam get-role --role-name %s` prints", tf.LastSegment(arn))
	case strings.Contains(arn, ":role/aws-service-role/"):
		f.Reject(arn, "is a service-linked role, which EKS refuses: use an ordinary role")
	case strings.Contains(arn, ":group/"):
		f.Reject(arn, "is a group, which EKS refuses: use a role that its users assume")
	case strings.Contains(arn, ":instance-profile/"):
		f.Reject(arn, "is an instance profile: use the ARN of its role")
	case strings.Contains(arn, "*"):
		f.Reject(arn, "has a wildcard, which EKS refuses: list each role")
	case strings.HasSuffix(arn, ":root"):
		check.ARN("iam")(f, arn)
	default:
		principalARN(f, arn)
	}
	return arn
}

func notStarting(prefixes ...string) check.Rule {
	return func(f check.Field, name string) string {
		for _, prefix := range prefixes {
			if strings.HasPrefix(name, prefix) {
				f.Reject(name, "starts with %q, which EKS refuses: rename it; for full access use eks.ClusterAdminPolicy", prefix)
			}
		}
		return name
	}
}

func usernameRule(f check.Field, name string) string {
	if before, _, found := strings.Cut(name, "{{SessionName"); found && !strings.Contains(before, ":") {
		f.Reject(name, `needs a colon before the session name: use the form "admin:{{SessionName}}"`)
	}
	return notStarting("system:", "eks:", "aws:", "amazon:", "iam:")(f, name)
}

func (c *Cluster) grantAll(grants []access.Grant, creatorIsAdmin bool) {
	var principals []string
	for _, grant := range grants {
		c.view.Grant(grant)
		principals = append(principals, grant.Principal)
	}
	if creatorIsAdmin {
		c.grantCreator(principals)
	}
}

func (c *Cluster) grantCreator(others []string) {
	site := c.state.Home
	site.Region = ""
	session := tf.Lookup(site, dataawsiamsessioncontext.NewDataAwsIamSessionContext,
		&dataawsiamsessioncontext.DataAwsIamSessionContextConfig{Arn: site.Caller().Arn()}, "caller-role")
	grant := adminGrant(*session.IssuerArn())
	grant.Pinned = "creator"
	built, _ := c.view.Grant(grant)
	if entry := built.Resource; len(others) > 0 {
		lifecycle := entry.Lifecycle()
		lifecycle.Postcondition = tf.Postconditions(
			"The cluster's creator is also in Admins or AccessEntries, and EKS allows one entry a principal. Remove CreatorIsAdmin, or the other entry.",
			"!contains("+tf.Local(c, "principals", others)+", self.principal_arn)")
		entry.SetLifecycle(lifecycle)
	}
}
