package resolve

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/model"
)

// identities holds the types of which AWS allows only one with the same values in these attributes.
// An attribute that follows from the resource's address is left out.
//
// Fargate profiles are not here. One that gets an exact name stops being create_before_destroy as it is
// replaced, and its removal would then wait in a cycle for the guard that used to watch it.
var identities = map[string][]string{
	"aws_iam_role_policy_attachment":    {"role", "policy_arn"},
	"aws_iam_role_policy":               {"role"},
	"aws_eks_access_entry":              {"cluster_name", "principal_arn"},
	"aws_eks_access_policy_association": {"cluster_name", "principal_arn", "policy_arn"},
	"aws_eks_addon":                     {"cluster_name", "addon_name"},
	"aws_cloudwatch_log_group":          {"name"},
	"aws_subnet":                        {"vpc_id", "cidr_block"},
	"aws_route":                         {"route_table_id"},
	"aws_route_table_association":       {"subnet_id"},
}

// taintTriggers has a stack's model.TaintGuard watch each such resource that a cluster needs, if it is create_before_destroy.
func taintTriggers(app *model.App, deploy Deploy, graph model.Graph) map[string][]string {
	var lastSteps []string
	for _, cluster := range app.Clusters {
		lastSteps = append(lastSteps, lastStep(cluster, deploy))
	}
	createFirst := createdFirst(graph)
	var ids, attributes []string
	for _, address := range slices.Sorted(maps.Keys(upstream(graph, lastSteps...))) {
		kind, _, _ := strings.Cut(address, ".")
		if !graph[address].Ours || !createFirst[address] || identities[kind] == nil {
			continue
		}
		for _, instance := range instancesOf(address, graph[address]) {
			ids = append(ids, instance+".id")
			for _, attribute := range identities[kind] {
				attributes = append(attributes, instance+"."+attribute)
			}
		}
	}
	triggers := map[string][]string{}
	for _, guard := range app.TaintGuards {
		if guard.Stack == deploy.Stack && ids != nil {
			triggers[guard.Replaced], triggers[guard.Renewed] = ids, attributes
		}
	}
	return triggers
}

// instancesOf is empty where only Terraform knows them.
func instancesOf(address string, node model.Node) []string {
	if !node.Repeated {
		return []string{address}
	}
	var instances []string
	for _, key := range node.Keys {
		if !strings.ContainsAny(key, "$%") {
			instances = append(instances, address+"["+strconv.Quote(key)+"]")
		}
	}
	return instances
}
