package model

// Nodes says that EC2 nodes will join the cluster, which must be prepared for them. They
// may be nodes that the app knows no more of, such as those of pools kept elsewhere.
type Nodes struct {
	Owner
	Windows bool
	// InPrimaryGroup says that they are in EKS's primary security group, and not in the cluster's own.
	InPrimaryGroup bool
	// Managed says that an apply waits until EKS has replaced them. Other nodes are replaced after it.
	Managed bool
}

// ComputeKind is what a Compute runs pods on.
type ComputeKind int

// The kinds of compute.
const (
	LinuxNodes ComputeKind = iota
	WindowsNodes
	Fargate
	AutoMode
	// KarpenterPools start nodes on demand.
	KarpenterPools
)

// CriticalAddonsOnly is the taint that keeps all but system pods off a node.
const CriticalAddonsOnly = "CriticalAddonsOnly"

// Compute is a node group, Fargate profile or pool. Its Resource is what pods wait for.
type Compute struct {
	Resource
	Kind ComputeKind
	// Nodes is how many nodes a LinuxNodes group starts with.
	Nodes int
	// Taints are the keys of its NoSchedule and NoExecute taints.
	Taints []string
	// Selectors belong to a Fargate profile.
	Selectors []Selector
	Group
}

// Selector picks the pods that run on Fargate. Any string may hold * and ?.
type Selector struct {
	Namespace string
	Labels    map[string]string
}

// Pod describes pods, as far as it matters for where they can run.
type Pod struct {
	// Namespace is empty if it is unknown.
	Namespace string
	Labels    map[string]string
	// Tolerates lists taint keys. ToleratesAny is for unknown tolerations.
	Tolerates    []string
	ToleratesAny bool
	// DaemonSet pods never run on Fargate.
	DaemonSet bool
	// AvoidsPools keeps the pods off the nodes of Karpenter and of Auto Mode.
	AvoidsPools bool
}
