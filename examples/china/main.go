// A cluster in Beijing, with the roles and queue for a Karpenter that you install yourself. The controller runs on
// Fargate, which has no Pod Identity, so its role uses IRSA.
package main

import (
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/provider"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/fargate"
	"github.com/cdktfeks/cdktf-eks/constructs/karpenter"
	"github.com/cdktfeks/cdktf-eks/constructs/partition"
	"github.com/cdktfeks/cdktf-eks/constructs/synth"
	"github.com/cdktfeks/cdktf-eks/constructs/vpc"
)

func main() { synth.Main(define) }

func define(app cdktf.App) error {
	stack := cdktf.NewTerraformStack(app, new("china"))
	provider.NewAwsProvider(stack, new("aws"), &provider.AwsProviderConfig{Region: new("cn-north-1")})
	eks.UseProviderV6(stack)

	network, err := vpc.New(stack, "network", vpc.Props{})
	if err != nil {
		return err
	}
	cluster, err := eks.NewCluster(stack, "cluster", eks.ClusterProps{
		Name:              "beijing",
		KubernetesVersion: "1.35",
		Partition:         partition.China,
		VPCID:             network.ID(),
		SubnetIDs:         network.PrivateSubnetIDs(),
		Admins:            []string{"arn:aws-cn:iam::111122223333:role/platform"},
	})
	if err != nil {
		return err
	}
	if _, err := fargate.NewProfile(stack, "system", fargate.ProfileProps{
		Cluster: cluster, Selectors: []fargate.Selector{{Namespace: "kube-system"}},
	}); err != nil {
		return err
	}
	k, err := karpenter.New(stack, "karpenter", karpenter.Props{Cluster: cluster})
	if err != nil {
		return err
	}

	// These outputs are what Karpenter's chart values and an EC2NodeClass need.
	for name, value := range map[string]string{
		"controller_role_arn":    k.ControllerRole.ARN,
		"interruption_queue":     k.QueueName(),
		"node_role_name":         k.NodeRole.Name,
		"node_security_group_id": cluster.NodeSecurityGroupID(),
	} {
		cdktf.NewTerraformOutput(stack, &name, &cdktf.TerraformOutputConfig{Value: value})
	}
	return nil
}
