// Package eks builds an Amazon EKS cluster: the control plane, its role, key, logs and security groups, access
// entries and add-ons.
//
// [NewCluster] creates a cluster, and [NewExistingCluster] refers to one made elsewhere. The constructs of the
// packages nodegroup, fargate, karpenter, workload, kubernetes, hybrid and capability take either. They are said
// to be attached to it, and inherit its provider, region, partition and tags.
//
// Props are plain Go, and the zero value of each field is the safe default. Any string may be or hold a token,
// which is CDKTF's placeholder for a value that only Terraform knows. [List] turns a CDKTF list into a prop. All
// other text reaches AWS as it is written.
//
// A constructor returns every fault in its props at once, and has then added nothing to the stack.
package eks
