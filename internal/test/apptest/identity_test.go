package apptest

import (
	"strings"
	"testing"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/iamrole"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/internal/test/ekstest"
	"github.com/cdktfeks/cdktf-eks/internal/test/synthtest"
)

func newRole(stack cdktf.TerraformStack) iamrole.IamRole {
	return iamrole.NewIamRole(stack, new("role"), &iamrole.IamRoleConfig{AssumeRolePolicy: new("{}")})
}

func viewerAndAdmin(viewer, admin string) func(*eks.ClusterProps) {
	return func(p *eks.ClusterProps) {
		p.CreatorIsAdmin, p.AccessEntries = false, []eks.AccessEntry{
			{PrincipalARN: viewer, Policies: []eks.AccessPolicy{{Name: eks.ViewPolicy}}},
			{PrincipalARN: admin, Policies: []eks.AccessPolicy{{Name: eks.ClusterAdminPolicy}}},
		}
	}
}

func TestValuesThatMixStacksAreToldApart(t *testing.T) {
	app := synthtest.NewApp(t)
	viewers, ops, home := ekstest.AddStack(app, "viewers", "us-east-1"), ekstest.AddStack(app, "ops", "us-east-1"), ekstest.AddStack(app, "home", "us-east-1")
	account := synthtest.Variable(home, "account", "111122223333")
	arnOf := func(role iamrole.IamRole) string {
		return *cdktf.Token_AsString(cdktf.Fn_Format(new("arn:aws:iam::%s:role/%s"), &[]any{account, role.Name()}), nil)
	}
	admin := newRole(ops)
	cluster := ekstest.Cluster(t, home, viewerAndAdmin(arnOf(newRole(viewers)), arnOf(admin)))
	require.NoError(t, cluster.Grant(eks.AccessEntry{PrincipalARN: arnOf(admin), KubernetesGroups: []string{"again"}}))
	s := synthtest.Synth(t, home)

	require.Len(t, s.All("aws_eks_access_entry"), 2)
	entryWith := func(policy string) synthtest.Resource {
		return s.Target(s.One("aws_eks_access_policy_association", policy).Get("principal_arn"))
	}
	assert.Contains(t, entryWith(eks.ViewPolicy).Raw.Get("principal_arn").String(), "input-viewers")
	assert.Contains(t, entryWith(eks.ClusterAdminPolicy).Raw.Get("principal_arn").String(), "input-ops")
	assert.Equal(t, `["again"]`, entryWith(eks.ClusterAdminPolicy).Get("kubernetes_groups").Raw)

	// State format 1 has one entry for the two, with the first one's principal, at this address.
	const released = "aws_eks_access_entry.cluster__eks_access--s-role-s-var-account-aws_iam_role-role-name-8a17fcd8_entry_608E54DE"
	assert.Equal(t, entryWith(eks.ViewPolicy).Address, s.Raw.Get(`moved.#(from=="`+released+`").to`).String(), s.Raw.Get("moved").Raw)
}

type lateText struct{ text string }

func (l *lateText) Produce(cdktf.IResolveContext) *string { return &l.text }

func TestValuesThatOnlyLookedEqualAreAFault(t *testing.T) {
	stack := ekstest.Stack(t)
	viewer, admin := &lateText{"unset"}, &lateText{"unset"}
	ekstest.Cluster(t, stack, viewerAndAdmin(*cdktf.Lazy_StringValue(viewer, nil), *cdktf.Lazy_StringValue(admin, nil)))
	viewer.text, admin.text = developer, developer
	require.NoError(t, synthtest.Fault(stack))

	admin.text = "arn:aws:iam::111122223333:role/admin"
	assert.ErrorContains(t, synthtest.Fault(stack), `two values were both "unset" when their constructs were built`)
}

func TestARefusedConstructLeavesEveryStackAsItWas(t *testing.T) {
	app := synthtest.NewApp(t)
	roles, home := ekstest.AddStack(app, "roles", "us-east-1"), ekstest.AddStack(app, "home", "us-east-1")
	role := newRole(roles)
	tree := func() (paths []string) {
		for _, construct := range *app.Node().FindAll(constructs.ConstructOrder_PREORDER) {
			paths = append(paths, *construct.Node().Path())
		}
		return paths
	}
	before := tree()
	_, err := eks.NewCluster(home, "cluster", ekstest.Props(func(p *eks.ClusterProps) {
		p.Name, p.Admins = "", []string{*role.Arn(), strings.Replace(developer, "dev", *role.GetStringAttribute(new("tags[" + *role.Name() + "]")), 1)}
	}))
	require.ErrorContains(t, err, "Name is required")
	assert.Equal(t, before, tree())
	assert.Empty(t, *home.Dependencies())
}
