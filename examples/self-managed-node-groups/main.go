// Self-managed node groups: on-demand and spot mixed by weight, and instance types chosen by attribute.
package main

import (
	"errors"
	"time"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/provider"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/firewall"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/constructs/synth"
	"github.com/cdktfeks/cdktf-eks/constructs/vpc"
)

func main() { synth.Main(define) }

func define(app cdktf.App) error {
	stack := cdktf.NewTerraformStack(app, new("self-managed-node-groups"))
	provider.NewAwsProvider(stack, new("aws"), &provider.AwsProviderConfig{Region: new("us-east-1")})
	eks.UseProviderV6(stack)

	network, err := vpc.New(stack, "network", vpc.Props{})
	if err != nil {
		return err
	}
	cluster, err := eks.NewCluster(stack, "cluster", eks.ClusterProps{
		Name:              "self-managed-node-groups",
		KubernetesVersion: "1.35",
		VPCID:             network.ID(),
		SubnetIDs:         network.PrivateSubnetIDs(),
		Admins:            []string{"arn:aws:iam::111122223333:role/platform"},
	})
	if err != nil {
		return err
	}

	// With weights, Size is the sum of the nodes' weights: one xlarge counts as much as two larges.
	_, webErr := nodegroup.NewSelfManaged(stack, "web", nodegroup.SelfManagedProps{
		Cluster: cluster,
		Size:    nodegroup.Size{Min: 2, Max: 20},
		Node: nodegroup.Node{
			InstanceTypes: []string{"m7i.large", "m7i.xlarge"},
			Capacity:      nodegroup.Spot{},
			Labels:        map[string]string{"tier": "web"},
			SecurityGroup: firewall.GroupOptions{Ingress: []firewall.Rule{
				{Peer: firewall.CIDR(network.CIDR()), Port: 30000, ToPort: 32767, Description: "Node ports"},
			}},
		},
		Mix:             nodegroup.Mix{Weights: map[string]int{"m7i.large": 1, "m7i.xlarge": 2}, OnDemandBase: 2},
		Maintenance:     &nodegroup.Healthy{MinPercent: 100, MaxPercent: 150},
		MaxNodeLifetime: 30 * 24 * time.Hour,
		// This hook holds each node while a termination handler drains it. Install one, such as
		// controller.NewTerminationHandler.
		LifecycleHooks: []nodegroup.LifecycleHook{{Name: "drain", Transition: nodegroup.Terminating, Timeout: 5 * time.Minute}},
	})

	_, batchErr := nodegroup.NewSelfManaged(stack, "batch", nodegroup.SelfManagedProps{
		Cluster: cluster,
		Size:    nodegroup.Size{Min: 0, Max: 20},
		Node: nodegroup.Node{
			ImageType: nodegroup.BottlerocketARM,
			Capacity:  nodegroup.Spot{},
			Taints:    []nodegroup.Taint{{Key: "workload", Value: "batch"}},
		},
		Mix: nodegroup.Mix{Requirements: &nodegroup.Requirements{
			VCPUs:     nodegroup.Range{Min: 8, Max: 8},
			MemoryMiB: nodegroup.Range{Min: 16384, Max: 32768},
		}},
		SuspendedProcesses: []string{"AZRebalance"},
	})
	return errors.Join(webErr, batchErr)
}
