package edits

import "github.com/cdktfeks/cdktf-eks/constructs/vpc"

// layout is the theme of a network's ranges and zones.
const layout = "layout"

var networkRules = rules{
	"vpc.Props.CIDR":      values("10.1.0.0/16", "10.2.0.0/16").in(layout).guarded(),
	"vpc.Props.Zones":     values(list("us-east-1a", "us-east-1b"), list("us-east-1b", "us-east-1c")).in(layout).guarded(),
	"vpc.Props.ZoneCount": values(2, 3).required().guarded(),
	"vpc.Props.NAT":       values(vpc.NATPerZone, vpc.NoNAT),
	"vpc.Props.IPv6":      guarded(),

	"vpc.Props.AllowSubnetRemoval": skip("it lifts the guard that makes the other edits safe"),

	"vpc.Props.SecondaryCIDRs":      values(list("100.64.0.0/16"), list("100.64.0.0/16", "100.65.0.0/16")).in("ranges").required(),
	"vpc.Props.PrivateSubnetCIDRs":  values(list("10.0.64.0/20", "10.0.80.0/20"), list("10.0.96.0/20", "10.0.112.0/20")).in("ranges").guarded(),
	"vpc.Props.PublicSubnetCIDRs":   values(list("10.0.128.0/24", "10.0.129.0/24"), list("10.0.130.0/24", "10.0.131.0/24")).in("ranges").guarded(),
	"vpc.Props.PodSubnets":          in("ranges").guarded(),
	"vpc.Props.ControlPlaneSubnets": in("ranges").guarded(),
	"vpc.Props.PodSubnets.CIDRs":    values(list("100.64.128.0/20", "100.64.144.0/20"), list("100.64.160.0/20", "100.64.176.0/20")),
	"vpc.Subnets.CIDRs":             values(list("10.0.132.0/28", "10.0.132.16/28"), list("10.0.133.0/28", "10.0.133.16/28")),
	"vpc.Props.NATAllocationIDs":    values(list("{address 1}"), list("{address 2}")).in(existing).guarded(),

	"vpc.Props.Endpoints":          values(list("ssm"), list("sqs")),
	"vpc.Props.GatewayEndpoints":   values(list("dynamodb"), list("dynamodb")),
	"vpc.Props.InterfaceEndpoints": values(list("s3"), list("dynamodb")),

	"vpc.FlowLogs.Destination":        choices(vpc.CloudWatch{}, vpc.S3{}),
	"vpc.FlowLogs.Traffic":            values(vpc.RejectedTraffic, vpc.AcceptedTraffic),
	"vpc.FlowLogs.Fields":             values(list("srcaddr"), list("srcaddr", "dstaddr")),
	"vpc.CloudWatch.RetentionDays":    values(7, 30),
	"vpc.CloudWatch.ExistingGroupARN": values("{logs 1}", "{logs 2}").in(existing),
	"vpc.S3":                          in("bucket"),
	"vpc.S3.BucketARN":                values("{bucket 1}", "{bucket 2}").required(),
}
