// Auto Mode: EKS runs the nodes, load balancers and block storage.
package main

import (
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/provider"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/synth"
	"github.com/cdktfeks/cdktf-eks/constructs/vpc"
)

func main() { synth.Main(define) }

func define(app cdktf.App) error {
	stack := cdktf.NewTerraformStack(app, new("auto-mode"))
	provider.NewAwsProvider(stack, new("aws"), &provider.AwsProviderConfig{Region: new("us-east-1")})
	eks.UseProviderV6(stack)

	network, err := vpc.New(stack, "network", vpc.Props{})
	if err != nil {
		return err
	}
	cluster, err := eks.NewCluster(stack, "cluster", eks.ClusterProps{
		Name:              "auto-mode",
		KubernetesVersion: "1.35",
		VPCID:             network.ID(),
		SubnetIDs:         network.PrivateSubnetIDs(),
		Admins:            []string{"arn:aws:iam::111122223333:role/platform"},
		AutoMode:          &eks.AutoMode{}, // remove this line, and add other compute, to turn it off in place
	})
	if err != nil {
		return err
	}

	// Name this role in any NodeClass that you write yourself.
	cdktf.NewTerraformOutput(stack, new("node_role"), &cdktf.TerraformOutputConfig{Value: cluster.BuiltInPoolRole.Name})
	return nil
}
