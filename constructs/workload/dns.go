package workload

import (
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/permissions"
)

// ExternalDNS follows the Route 53 policy of ExternalDNS v0.22.0. It can list every hosted zone, but read and
// change only these. So configure ExternalDNS to filter by domain or zone id.
type ExternalDNS struct {
	// HostedZoneARNs is required.
	HostedZoneARNs []string
}

func (p ExternalDNS) needs(f check.Field, _ permissions.Target) permissions.Set {
	return permissions.Set{Statements: p.onResources(f)}
}

func (p ExternalDNS) onResources(f check.Field) []iam.Statement {
	return []iam.Statement{
		permissions.Allow("route53", []string{"ChangeResourceRecordSets", "ListResourceRecordSets", "ListTagsForResources"},
			checkZones(f, p.HostedZoneARNs)),
		permissions.Allow("route53", []string{"ListHostedZones"}, permissions.Everywhere()),
	}
}

// CertManager follows the DNS-01 policy of cert-manager v1.21.1. It can change only
// TXT records.
type CertManager struct {
	// HostedZoneARNs is required.
	HostedZoneARNs []string
}

func (p CertManager) needs(f check.Field, _ permissions.Target) permissions.Set {
	return permissions.Set{Statements: p.onResources(f)}
}

func (p CertManager) onResources(f check.Field) []iam.Statement {
	onlyTXT := iam.Condition{
		Operator: "ForAllValues:StringEquals", Key: "route53:ChangeResourceRecordSetsRecordTypes", Values: []string{"TXT"},
	}
	return []iam.Statement{
		permissions.Allow("route53", []string{"ChangeResourceRecordSets", "ListResourceRecordSets"}, checkZones(f, p.HostedZoneARNs), onlyTXT),
		permissions.Allow("route53", []string{"GetChange", "ListHostedZonesByName"}, permissions.Everywhere()),
	}
}

func checkZones(permission check.Field, arns []string) []string {
	f := permission.Field("HostedZoneARNs")
	if len(arns) == 0 {
		f.Fail("is required: name the zones whose records it may change")
	}
	return f.List(arns, check.ARN("route53", "hostedzone/"))
}
