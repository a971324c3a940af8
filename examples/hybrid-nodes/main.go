// Hybrid nodes: machines on premises join through SSM or IAM Roles Anywhere, beside a small group in AWS.
package main

import (
	"errors"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/provider"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/hybrid"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/constructs/synth"
	"github.com/cdktfeks/cdktf-eks/constructs/vpc"
)

func main() { synth.Main(define) }

func define(app cdktf.App) error {
	stack := cdktf.NewTerraformStack(app, new("hybrid-nodes"))
	provider.NewAwsProvider(stack, new("aws"), &provider.AwsProviderConfig{Region: new("us-east-1")})
	eks.UseProviderV6(stack)

	network, err := vpc.New(stack, "network", vpc.Props{})
	if err != nil {
		return err
	}
	cluster, err := eks.NewCluster(stack, "cluster", eks.ClusterProps{
		Name:              "hybrid-nodes",
		KubernetesVersion: "1.35",
		VPCID:             network.ID(),
		SubnetIDs:         network.PrivateSubnetIDs(),
		Admins:            []string{"arn:aws:iam::111122223333:role/platform"},
		RemoteNetworks:    eks.RemoteNetworks{NodeCIDRs: []string{"172.16.0.0/18"}, PodCIDRs: []string{"172.16.64.0/18"}},
	})
	if err != nil {
		return err
	}

	// Hybrid nodes join only after the deploy, so CoreDNS needs a node group in AWS.
	if _, err := nodegroup.NewManaged(stack, "system", nodegroup.ManagedProps{Cluster: cluster, Size: nodegroup.Size{Min: 2}}); err != nil {
		return err
	}

	office, officeErr := hybrid.NewNodeRole(stack, "office", hybrid.NodeRoleProps{Cluster: cluster})
	factory, factoryErr := hybrid.NewNodeRole(stack, "factory", hybrid.NodeRoleProps{
		Cluster: cluster,
		Credentials: hybrid.RolesAnywhere{
			Authority: hybrid.PrivateCA("arn:aws:acm-pca:us-east-1:111122223333:certificate-authority/11111111-2222-3333-4444-555555555555"),
		},
	})
	if err := errors.Join(officeErr, factoryErr); err != nil {
		return err
	}

	// `aws ssm create-activation` needs the SSM role. The other outputs go in nodeadm's configuration, for Roles
	// Anywhere.
	for name, value := range map[string]string{
		"office_role":              office.Role.Name,
		"factory_role_arn":         factory.Role.ARN,
		"factory_profile_arn":      *factory.Profile.Arn(),
		"factory_trust_anchor_arn": *factory.TrustAnchor.Arn(),
	} {
		cdktf.NewTerraformOutput(stack, &name, &cdktf.TerraformOutputConfig{Value: value})
	}
	return nil
}
