package edits

import (
	"maps"
	"time"

	"github.com/cdktfeks/cdktf-eks/constructs/firewall"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
)

// The themes that several kinds of construct have. Others are named where they are used.
const (
	access   = "access"
	existing = "existing"
	named    = "named"
	prefixed = "prefixed"
)

var (
	// commonRules hold in every theme. A field needs a line only if the generic values do not serve it.
	commonRules = merged(sharedRules, networkRules, clusterRules, nodeRules, attachedRules)
	// themeRules go before them, in one theme each.
	themeRules = mergedThemes(clusterThemes, nodeThemes, attachedThemes)
)

func merged[Map ~map[string]Value, Value any](tables ...Map) Map {
	all := Map{}
	for _, table := range tables {
		maps.Copy(all, table)
	}
	return all
}

func mergedThemes(tables ...map[string]rules) map[string]rules {
	all := map[string]rules{}
	for _, table := range tables {
		for theme, more := range table {
			all[theme] = merged(all[theme], more)
		}
	}
	return all
}

func list(texts ...string) []string { return texts }

// outside returns the ARN of a role in another account.
func outside(role string) string { return "arn:aws:iam::111122223333:role/" + role }

var sharedRules = rules{
	"Cluster":   skip("the program sets it"),
	"DependsOn": skip("it orders calls, and writes nothing to AWS"),
	"Provider":  skip("another provider is another account or region, which a watch does not follow"),
	"Region":    skip("a watch follows one region"),
	"Partition": skip("it follows from the region"),

	"KeyARN":              values("{key 1}", "{key 2}"),
	"KeyARNs":             values(list("{key 1}"), list("{key 1}", "{key 2}")),
	"PermissionsBoundary": values("{policy 1}", "{policy 2}"),
	"SecurityGroupIDs":    values(list("{group 1}"), list("{group 1}", "{group 2}")),
	"SubnetIDs":           values(list("{subnet a2}", "{subnet b2}"), list("{subnet a2}", "{subnet c2}")).in("subnets"),

	"iam.RoleOptions.ExistingARN":        values("{role 1}", "{role 2}").in(existing),
	"iam.RoleOptions.Name":               in(named),
	"iam.RoleOptions.NamePrefix":         in(prefixed),
	"iam.RoleOptions.Path":               values("/a/", "/b/").in(prefixed),
	"iam.RoleOptions.MaxSessionDuration": values(2*time.Hour, 3*time.Hour),
	"iam.RoleOptions.Policies": values(
		map[string]string{"old": "{policy 3}", "swapped": "{policy 4}"},
		map[string]string{"new": "{policy 6}", "swapped": "{policy 7}"}),
	"iam.RoleOptions.Trust": values(
		[]iam.Statement{{Actions: list("sts:AssumeRole"), Principals: iam.Identities(outside("a"))}},
		[]iam.Statement{{Actions: list("sts:AssumeRole"), Principals: iam.Identities(outside("b"))}}),
	"iam.RoleDefaults.Path": values("/c/", "/d/").in(prefixed).guarded(),

	"iam.RoleOptions.Statements": values(
		[]iam.Statement{{Actions: list("s3:GetObject"), Resources: list("arn:aws:s3:::a/*")}},
		[]iam.Statement{{Actions: list("s3:GetObject", "s3:PutObject"), Resources: list("arn:aws:s3:::b/*")}}),
	"Statements": values(
		[]iam.Statement{{Actions: list("kms:DescribeKey"), Principals: iam.Identities(outside("a"))}},
		[]iam.Statement{{Actions: list("kms:DescribeKey"), Principals: iam.Identities(outside("b"))}}),

	"firewall.GroupOptions.ExistingID":  values("{group 3}", "{group 4}").in(existing),
	"firewall.GroupOptions.Name":        in(named),
	"firewall.GroupOptions.Description": in(prefixed),
	"firewall.Rule.Peer":                values(firewall.CIDR("10.8.0.0/16"), firewall.Group("{group 5}")).required(),
	"firewall.Rule.Protocol":            values(firewall.UDP, firewall.TCP).in("ports"),
	"firewall.Rule.Port":                values(8000, 8001).required(),
	"firewall.Rule.ToPort":              values(8010, 8020).in("ports"),
}
