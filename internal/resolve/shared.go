package resolve

import (
	"slices"

	"github.com/cdktfeks/cdktf-eks/internal/model"
)

// WindowsPolicy lets the control plane give addresses to Windows pods, and to pods with security groups of their own.
const WindowsPolicy = "AmazonEKSVPCResourceController"

// WantedAddons returns the add-ons that the cluster's own stack installs. More facts only
// ever make the list longer, so each add-on can be built as soon as it is on it.
func WantedAddons(cluster *model.Cluster) []string {
	if cluster.Existing || cluster.Outpost {
		return nil
	}
	wanted := slices.Clone(cluster.ListedAddons)
	if !onlyAutoModeNodes(cluster) {
		wanted = append(wanted, model.VPCCNI, model.KubeProxy, model.CoreDNS)
		if mayUsePodIdentity(cluster) {
			wanted = append(wanted, model.PodIdentityAgent)
		}
	}
	return slices.DeleteFunc(sortedSet(wanted), func(name string) bool { return slices.Contains(cluster.SkippedAddons, name) })
}

// onlyAutoModeNodes reports whether Auto Mode runs all pods. Its nodes bring their own
// networking, DNS and Pod Identity agent.
func onlyAutoModeNodes(cluster *model.Cluster) bool {
	return cluster.AutoMode && !cluster.Hybrid && len(cluster.Nodes) == 0 && !hasFargate(cluster)
}

// JoinsPrimaryGroup reports whether the cluster has pods both in EKS's primary security group
// and in its own. Unless the two admit each other, DNS fails whenever the answering CoreDNS
// pod is on the other side.
func JoinsPrimaryGroup(cluster *model.Cluster) bool {
	inPrimary := slices.ContainsFunc(cluster.Nodes, func(nodes model.Nodes) bool { return nodes.InPrimaryGroup })
	return cluster.OwnNodeSecurityGroup && (inPrimary || cluster.AutoMode || hasFargate(cluster))
}

// ReplacesAllNodes reports whether a deploy of the cluster's own stack can replace every EC2 node before it ends.
func ReplacesAllNodes(cluster *model.Cluster) bool {
	return KnowsAllHosts(cluster) && !slices.ContainsFunc(cluster.Nodes, func(nodes model.Nodes) bool { return !nodes.Managed || nodes.Stack != cluster.Stack })
}

// HasWindows reports whether Windows nodes join the cluster.
func HasWindows(cluster *model.Cluster) bool {
	return slices.ContainsFunc(cluster.Nodes, func(nodes model.Nodes) bool { return nodes.Windows })
}

func hasFargate(cluster *model.Cluster) bool {
	return slices.ContainsFunc(cluster.Compute, func(compute model.Compute) bool { return compute.Kind == model.Fargate })
}

// Setting is a value in an add-on's configuration.
type Setting struct {
	Path []string
	// JSON is the value.
	JSON string
}

// AddonSettings returns what an add-on must be told, given the cluster's compute.
func AddonSettings(cluster *model.Cluster, addon model.Addon) []Setting {
	switch {
	case addon.Name == model.CoreDNS && OnFargate(cluster, addon.Pod):
		return []Setting{{[]string{"computeType"}, `"Fargate"`}}
	case addon.Name == model.VPCCNI && !cluster.Existing:
		return CNISettings(cluster.PodNetwork, HasWindows(cluster))
	case addon.Name == model.PodIdentityAgent && cluster.Hybrid:
		return []Setting{{[]string{"daemonsets", "hybrid", "create"}, `true`}}
	default:
		return nil
	}
}

// warnOfCluster names what the cluster needs and the library cannot see to.
func warnOfCluster(found *findings, cluster *model.Cluster) {
	warn := func(applies bool, message string) {
		if applies {
			found.warn(cluster.Owner, message)
		}
	}
	checkPodNetwork(found, cluster)
	_, hasAgent := cluster.Addon(model.PodIdentityAgent)
	_, hasCNI := cluster.Addon(model.VPCCNI)
	lacksAgent := mayUsePodIdentity(cluster) && !hasAgent && !cluster.HasAgent

	warn(!HasUsers(cluster), "nobody can use kubectl on this cluster: set Admins, AccessEntries or CreatorIsAdmin")
	warn(needsAWSAuth(cluster), "the cluster takes no access entries, so self-managed, Windows and Karpenter nodes join only once their role is in aws-auth")
	warn(lacksAgent && cluster.Existing,
		"Pod Identity needs the add-on "+model.PodIdentityAgent+": install it with eks.NewAddon, or set HasPodIdentityAgent")
	warn(lacksAgent && !cluster.Existing && !onlyAutoModeNodes(cluster),
		"Pod Identity is used, and "+model.PodIdentityAgent+" is skipped: make sure that the cluster runs the agent")
	warn(HasWindows(cluster) && (!hasCNI || cluster.Existing),
		`Windows pods get addresses only if vpc-cni has enableWindowsIpam set to "true": make sure that it does`)
	warn(HasWindows(cluster) && len(cluster.RolePolicies) == 0,
		"Windows nodes need the policy "+WindowsPolicy+" on the cluster's role: make sure that it is attached")
	warn(JoinsPrimaryGroup(cluster) && cluster.Existing,
		"Fargate pods, and nodes with no launch template, are in the cluster's primary security group: make sure that it and NodeSecurityGroupID admit each other")
}
