// A cluster whose nodes Karpenter launches, in one deploy.
//
// Terraform talks to the cluster, so set TF_VAR_deployer_cidr to the address that you
// deploy from. KARPENTER_CHARTS names a mirror of Karpenter's charts.
package main

import (
	"os"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/provider"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/karpenter"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/constructs/synth"
	"github.com/cdktfeks/cdktf-eks/constructs/vpc"
)

func main() { synth.Main(define) }

func define(app cdktf.App) error {
	stack := cdktf.NewTerraformStack(app, new("karpenter"))
	provider.NewAwsProvider(stack, new("aws"), &provider.AwsProviderConfig{Region: new("us-east-1")})
	eks.UseProviderV6(stack)
	deployer := cdktf.NewTerraformVariable(stack, new("deployer_cidr"), &cdktf.TerraformVariableConfig{Type: new("string")})

	network, err := vpc.New(stack, "network", vpc.Props{})
	if err != nil {
		return err
	}
	cluster, err := eks.NewCluster(stack, "cluster", eks.ClusterProps{
		Name:              "elastic",
		KubernetesVersion: "1.35",
		VPCID:             network.ID(),
		SubnetIDs:         network.PrivateSubnetIDs(),
		Endpoint:          eks.PublicAndPrivateEndpoint,
		PublicAccessCIDRs: []string{*deployer.StringValue()},
		CreatorIsAdmin:    true,
		Tags:              map[string]string{"team": "platform"},
	})
	if err != nil {
		return err
	}
	// The controller and CoreDNS tolerate this taint. Other pods do not, so they go to Karpenter's nodes.
	if _, err := nodegroup.NewManaged(stack, "system", nodegroup.ManagedProps{
		Cluster: cluster,
		Size:    nodegroup.Size{Min: 2, Max: 3},
		Node: nodegroup.Node{
			InstanceTypes: []string{"m7g.large"},
			Taints:        []nodegroup.Taint{{Key: "CriticalAddonsOnly", Value: "true"}},
		},
	}); err != nil {
		return err
	}

	_, err = karpenter.New(stack, "karpenter", karpenter.Props{
		Cluster: cluster,
		Install: &karpenter.Install{
			Charts: os.Getenv("KARPENTER_CHARTS"),
			NodePools: map[string]karpenter.NodePool{
				"batch": {
					NodeClass:     "bottlerocket",
					CapacityTypes: []karpenter.CapacityType{karpenter.Spot, karpenter.OnDemand},
					Architectures: []string{"amd64", "arm64"},
					Taints:        []karpenter.Taint{{Key: "example.com/batch"}},
					Limits:        map[string]string{"cpu": "200"},
					Spec:          `disruption: {budgets: [{nodes: "25%"}]}`,
				},
			},
			NodeClasses: map[string]karpenter.NodeClass{
				"bottlerocket": {ImageFamily: karpenter.Bottlerocket, DiskGiB: 100},
			},
		},
	})
	return err
}
