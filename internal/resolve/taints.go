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
var identities = map[string][]string{
	"aws_iam_role":                    {"name"},
	"aws_iam_role_policy":             {"role"},
	"aws_iam_role_policy_attachment":  {"role", "policy_arn"},
	"aws_iam_policy":                  {"name"},
	"aws_iam_instance_profile":        {"name"},
	"aws_iam_openid_connect_provider": {"url"},

	"aws_eks_cluster":                   {"name"},
	"aws_eks_access_entry":              {"cluster_name", "principal_arn"},
	"aws_eks_access_policy_association": {"cluster_name", "principal_arn", "policy_arn"},
	"aws_eks_addon":                     {"cluster_name", "addon_name"},
	"aws_eks_fargate_profile":           {"cluster_name", "fargate_profile_name"},
	"aws_eks_pod_identity_association":  {"cluster_name", "namespace", "service_account"},

	"aws_cloudwatch_log_group":    {"name"},
	"aws_cloudwatch_event_target": {"rule"},
	"aws_kms_alias":               {"name"},
	"aws_sqs_queue":               {"name"},

	"aws_launch_template":                 {"name"},
	"aws_placement_group":                 {"name"},
	"aws_security_group":                  {"name", "vpc_id"},
	"aws_ec2_tag":                         {"resource_id", "key"},
	"aws_vpc_ipv4_cidr_block_association": {"vpc_id", "cidr_block"},
	"aws_subnet":                          {"vpc_id", "cidr_block"},
	"aws_route":                           {"route_table_id"},
	"aws_route_table_association":         {"subnet_id"},
	"aws_internet_gateway":                {"vpc_id"},
	"aws_egress_only_internet_gateway":    {"vpc_id"},
	"aws_nat_gateway":                     {"allocation_id"},
	"aws_vpc_endpoint":                    {"vpc_id"},
}

// Layer holds resources that would collide with their own successors, and of which none waits for another.
//
// A plan can tell only whether any of them is replaced, and whether any gets another identity. When one
// has failed, the apply has still finished all the others. So the next plan has no such change to hide its taint.
type Layer struct {
	// IDs refers to the id of each resource, and Identities to the attributes by which AWS knows each.
	IDs, Identities []string
}

// withoutRoutineReplacements takes out of createFirst what an everyday edit replaces under the same identity,
// if only a module may make it create_before_destroy. Most modules do not, and the edit is then safe.
func withoutRoutineReplacements(app *model.App, graph model.Graph, createFirst map[string]bool) map[string]bool {
	var marked []string
	for address, node := range graph {
		if node.CreateFirst && !strings.HasPrefix(address, "module.") {
			marked = append(marked, address)
		}
	}
	surely, watched := upstream(graph, marked...), maps.Clone(createFirst)
	maps.DeleteFunc(watched, func(address string, _ bool) bool {
		return !surely[address] && (strings.HasPrefix(address, "aws_eks_fargate_profile.") || strings.HasPrefix(address, "aws_eks_access_policy_association."))
	})
	// The admins' policy gets another address with its namespaces, so no edit replaces it: see scopedAdmins.
	for _, cluster := range app.Clusters {
		for _, grants := range cluster.Grants {
			if admin := Access(grants).Policies[model.ClusterAdmin]; len(admin.Namespaces) == 0 && createFirst[admin.Association] {
				watched[admin.Association] = true
			}
		}
	}
	return watched
}

// collisionLayers sorts the stack's create_before_destroy resources that AWS allows only once by how many of them come first.
func collisionLayers(graph model.Graph, createFirst map[string]bool) []Layer {
	identityOf := func(address string) []string {
		kind, _, _ := strings.Cut(address, ".")
		node, identity := graph[address], identities[kind]
		switch {
		case identity == nil, !node.Ours, !createFirst[address], instancesOf(address, node) == nil:
			return nil
		case slices.Contains(identity, "name") && !node.HasName: // A generated name is another each time.
			return nil
		case node.HasRegion:
			return append(slices.Clone(identity), "region")
		}
		return identity
	}
	depths := map[string]int{}
	var depthOf func(address string) int
	depthOf = func(address string) int {
		if depth, known := depths[address]; known {
			return depth
		}
		depths[address] = 0 // This ends a cycle, which is reported elsewhere.
		depth := 0
		for _, need := range sortedSet(graph[address].Needs) {
			depth = max(depth, depthOf(need))
		}
		if identityOf(address) != nil {
			depth++
		}
		depths[address] = depth
		return depth
	}

	var layers []Layer
	for _, address := range slices.Sorted(maps.Keys(createFirst)) {
		identity := identityOf(address)
		if identity == nil {
			continue
		}
		for len(layers) < depthOf(address) {
			layers = append(layers, Layer{})
		}
		layer := &layers[depthOf(address)-1]
		for _, instance := range instancesOf(address, graph[address]) {
			layer.IDs = append(layer.IDs, instance+".id")
			for _, attribute := range identity {
				layer.Identities = append(layer.Identities, instance+"."+attribute)
			}
		}
	}
	return layers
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
