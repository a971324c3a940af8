// A cluster whose pods have an address range of their own, so that they cannot use up the addresses that your
// company's network routes.
//
// Terraform talks to the cluster, so set TF_VAR_deployer_cidr to the address that you deploy from.
// KARPENTER_CHARTS may name a mirror of Karpenter's charts.
package main

import (
	"errors"
	"os"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/provider"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/karpenter"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/constructs/partition"
	"github.com/cdktfeks/cdktf-eks/constructs/synth"
	"github.com/cdktfeks/cdktf-eks/constructs/vpc"
)

func main() { synth.Main(define) }

func define(app cdktf.App) error {
	stack := cdktf.NewTerraformStack(app, new("pod-networking"))
	provider.NewAwsProvider(stack, new("aws"), &provider.AwsProviderConfig{Region: new("us-east-1")})
	eks.UseProviderV6(stack)
	deployer := cdktf.NewTerraformVariable(stack, new("deployer_cidr"), &cdktf.TerraformVariableConfig{Type: new("string")})

	network, err := vpc.New(stack, "network", vpc.Props{
		CIDR:                "10.20.0.0/22",
		SecondaryCIDRs:      []string{"100.64.0.0/16"},
		PodSubnets:          &vpc.Subnets{},
		ControlPlaneSubnets: &vpc.Subnets{},
		Endpoints:           []string{"sts"},
		FlowLogs:            &vpc.FlowLogs{Traffic: vpc.RejectedTraffic},
	})
	if err != nil {
		return err
	}
	cluster, err := eks.NewCluster(stack, "cluster", eks.ClusterProps{
		Name:                  "dense",
		KubernetesVersion:     "1.35",
		VPCID:                 network.ID(),
		SubnetIDs:             network.PrivateSubnetIDs(),
		ControlPlaneSubnetIDs: network.ControlPlaneSubnetIDs(),
		PodNetwork:            eks.PodNetwork{SubnetIDs: network.PodSubnetIDs(), PrefixDelegation: true, NetworkPolicy: true},
		NodeRole: iam.RoleOptions{
			Policies: map[string]string{"ssm": partition.Commercial.ManagedPolicy("AmazonSSMManagedInstanceCore")},
		},
		Endpoint:          eks.PublicAndPrivateEndpoint,
		PublicAccessCIDRs: []string{*deployer.StringValue()},
		CreatorIsAdmin:    true,
	})
	if err != nil {
		return err
	}

	// The library sets each node's limit of pods (maxPods) to fit its instance type and this pod network.
	_, systemErr := nodegroup.NewManaged(stack, "system", nodegroup.ManagedProps{
		Cluster: cluster,
		Size:    nodegroup.Size{Min: 2, Max: 3},
		Node:    nodegroup.Node{InstanceTypes: []string{"m7g.large"}},
	})
	_, edgeErr := nodegroup.NewSelfManaged(stack, "edge", nodegroup.SelfManagedProps{
		Cluster: cluster,
		Node:    nodegroup.Node{InstanceTypes: []string{"m6g.medium", "m6g.large"}},
	})
	_, karpenterErr := karpenter.New(stack, "karpenter", karpenter.Props{
		Cluster: cluster,
		Install: &karpenter.Install{Charts: os.Getenv("KARPENTER_CHARTS")},
	})
	return errors.Join(systemErr, edgeErr, karpenterErr)
}
