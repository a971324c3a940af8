package edits

import (
	"regexp"
)

// ownedByOthers matches the attributes in which an edited account may differ from a fresh one.
var ownedByOthers = regexp.MustCompile(`^(` +
	// An autoscaler owns a group's live size.
	`aws_eks_node_group\.scaling_config\.desired_size|aws_autoscaling_group\.desired_capacity|` +
	// Each edit of a launch template counts up its version.
	`aws_launch_template\.(latest|default)_version|.*launch_template(_specification)?\.version|` +
	// These are random.
	`.*\.(unique_id|policy_id|hosted_zone_id|ipv4|ipv6|private_ip|public_ip|private_dns|public_dns)|aws_route\.id|` +
	// These repeat the rule resources, in groups that depend on the order of creation.
	`aws_security_group\.(ingress|egress)` +
	`)$`)

// accessCall matches a call on an access entry in a gap's list, or the mark for those that a long list leaves out.
const accessCall = `(eks:(\w+Access(Entry|Policy)|TagResource|UntagResource)|…) `

// exemptions name the findings that do not fail a trial. Each pattern is matched against "<trial>: <finding>".
// Only two reasons admit one: the user asked for it, or Terraform can neither make the edit safe nor refuse it.
var exemptions = map[string]*regexp.Regexp{
	// The default zones are chosen once, so that a new zone in the region replaces no subnet.
	"subnets stay in their zones when Zones is removed": regexp.MustCompile(`^network-layout/second-to-bare: rule 1: aws_subnet\S+ availability_zone`),
	// IAM knows an attachment by its two ends, so the old one must go first. A guard refuses the new key if it
	// comes alone, but cannot remember the last deploy's keys while it records a change to the set of policies.
	"a policy's key is renamed while other policies change": regexp.MustCompile(`rule 2: missing \[[^]]*: policy outside-renamed\]`),
	// The prefix is ignored, so that a group can be moved to another id. A new template would replace the nodes.
	"a launch template keeps its exact name": regexp.MustCompile(`/second-to-bare: rule 1: (aws_launch_template\.\w+-named_template name(_prefix)? |\S+-named_group launch_template )is`),
	// A cluster takes one capability of each kind.
	"a capability with another exact name is removed first": regexp.MustCompile(`rule 2: missing \[cluster test: capability \w+: a role\] during \[eks:DeleteCapability`),
	"a Fargate profile with an exact name is removed first": regexp.MustCompile(`rule 2: missing \[cluster test: Fargate pods in fargate-named.*during \[eks:DeleteFargateProfile`),
	// Terraform puts the update of all that a resource depends on between its removal and its creation.
	"a capability's policy changes its namespaces while its role is updated": regexp.MustCompile(`rule 2: missing \[cluster test: \S+:role/test-ack: policy \w+ in namespace`),
	"a policy changes its namespaces while its entry is updated": regexp.MustCompile(`^cluster-access\S*: rule 2: missing \[(cluster test: \S+:role/team: policy \w+ in namespace \w+ ?)+\] ` +
		`during \[eks:DisassociateAccessPolicy (` + accessCall + `)*eks:UpdateAccessEntry (` + accessCall + `)*eks:AssociateAccessPolicy\]`),
	// Its pods must be restarted in any case, and the role cannot trust both ways and still end as a fresh one.
	"a workload is given another Identity": regexp.MustCompile(`rule 2: missing \[cluster test: service account workload-identity-`),
	// EKS takes no list for a private endpoint. The library writes one whenever the endpoint is public.
	"a private endpoint keeps its unused list of public ranges": regexp.MustCompile(`^cluster-general/second-to-bare: rule 1: aws_eks_cluster\S+ vpc_config is \["\{\{\S+ endpoint_private_access=true public_access_cidrs=`),
	// EC2 opens a new group to IPv6 if its VPC has a range by then.
	"EKS owns the primary security group": regexp.MustCompile(`^network-general/.*: rule 1: cluster test: the control plane: a rule for all traffic to ::/0 is`),
}

func exemptionFor(finding string) string {
	for name, pattern := range exemptions {
		if pattern.MatchString(finding) {
			return name
		}
	}
	return ""
}
