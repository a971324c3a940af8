// A platform that two teams can use, in one deploy: nodes on demand, load balancers, DNS, certificates, metrics,
// storage, and a namespace for each team.
//
// Before you deploy, set these in the environment:
//
//   - TF_VAR_deployer_cidr: the address that you deploy from, such as 203.0.113.7/32
//   - TF_VAR_hosted_zone_arn and TF_VAR_domain: your Route 53 zone
//   - TF_VAR_shop_role_arn and TF_VAR_billing_role_arn: the teams' IAM roles
//
// KARPENTER_CHARTS and CONTROLLER_CHARTS may name mirrors of the charts. WITHOUT_WEB=1 leaves out the web chart,
// which the next deploy then removes.
package main

import (
	"embed"
	"errors"
	"os"
	"strings"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/provider"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/controller"
	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/karpenter"
	"github.com/cdktfeks/cdktf-eks/constructs/kubernetes"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/constructs/synth"
	"github.com/cdktfeks/cdktf-eks/constructs/vpc"
	"github.com/cdktfeks/cdktf-eks/constructs/workload"
)

var (
	//go:embed all:chart
	webChart embed.FS
	//go:embed team.yaml
	teamObjects string
)

func main() { synth.Main(define) }

func define(app cdktf.App) error {
	stack := cdktf.NewTerraformStack(app, new("platform"))
	provider.NewAwsProvider(stack, new("aws"), &provider.AwsProviderConfig{Region: new("us-east-1")})
	eks.UseProviderV6(stack)

	cluster, err := newCluster(stack)
	if err != nil {
		return err
	}
	connection, err := kubernetes.NewConnection(stack, "kubernetes", kubernetes.ConnectionProps{Cluster: cluster})
	if err != nil {
		return err
	}
	_, nodesErr := karpenter.New(stack, "karpenter", karpenter.Props{
		Cluster: cluster, Install: &karpenter.Install{Connection: connection, Charts: os.Getenv("KARPENTER_CHARTS")},
	})
	_, balancersErr := controller.NewLoadBalancer(stack, "load-balancers", controller.LoadBalancerProps{
		Connection: connection, Chart: controller.Chart{Source: kubernetes.Source{Repository: os.Getenv("CONTROLLER_CHARTS")}},
	})
	_, storageErr := kubernetes.NewDefaultStorage(stack, "storage", kubernetes.DefaultStorageProps{Connection: connection})
	err = errors.Join(nodesErr, balancersErr, storageErr, addTeam(stack, connection, "shop"), addTeam(stack, connection, "billing"))
	if err != nil || os.Getenv("WITHOUT_WEB") != "" {
		return err
	}

	// The library installs this chart after the controllers and the team's namespace, and removes it before them.
	_, err = kubernetes.NewChart(stack, "web", kubernetes.ChartProps{
		Connection: connection, Source: kubernetes.Source{Folder: webChart}, Namespace: "shop",
		Values: `
			replicas: 2
			hostname: shop.` + variable(stack, "domain"),
	})
	return err
}

func newCluster(stack cdktf.TerraformStack) (*eks.Cluster, error) {
	network, networkErr := vpc.New(stack, "network", vpc.Props{})
	zones := []string{variable(stack, "hosted_zone_arn")}
	dns, dnsErr := workload.AddonRole(stack, workload.ExternalDNS{HostedZoneARNs: zones})
	certificates, certificatesErr := workload.AddonRole(stack, workload.CertManager{HostedZoneARNs: zones})
	if err := errors.Join(networkErr, dnsErr, certificatesErr); err != nil {
		return nil, err
	}
	cluster, err := eks.NewCluster(stack, "cluster", eks.ClusterProps{
		Name:              "platform",
		KubernetesVersion: "1.35",
		VPCID:             network.ID(),
		SubnetIDs:         network.PrivateSubnetIDs(),
		Endpoint:          eks.PublicAndPrivateEndpoint,
		PublicAccessCIDRs: []string{variable(stack, "deployer_cidr")},
		CreatorIsAdmin:    true,
		Addons: map[string]eks.Addon{
			"aws-ebs-csi-driver": {},
			"metrics-server":     {},
			"external-dns":       {Role: dns},
			"cert-manager":       {Role: certificates, Namespace: "cert-manager", ServiceAccount: "cert-manager"},
		},
	})
	if err != nil {
		return nil, err
	}
	// Controllers and CoreDNS tolerate this taint. Other pods do not, so they go to Karpenter's nodes.
	_, err = nodegroup.NewManaged(stack, "system", nodegroup.ManagedProps{
		Cluster: cluster,
		Size:    nodegroup.Size{Min: 2, Max: 3},
		Node: nodegroup.Node{
			InstanceTypes: []string{"m7g.large"},
			Taints:        []nodegroup.Taint{{Key: "CriticalAddonsOnly", Value: "true"}},
		},
	})
	return cluster, err
}

// addTeam gives a team a namespace with a quota, and its role access to that namespace alone.
func addTeam(stack cdktf.TerraformStack, connection *kubernetes.Connection, team string) error {
	_, err := kubernetes.NewManifests(stack, team, kubernetes.ManifestsProps{
		Connection: connection, Name: "team-" + team, YAML: strings.ReplaceAll(teamObjects, "TEAM", team),
	})
	return errors.Join(err, connection.Cluster().Grant(eks.AccessEntry{
		PrincipalARN: variable(stack, team+"_role_arn"),
		Policies:     []eks.AccessPolicy{{Name: eks.EditPolicy, Namespaces: []string{team}}},
	}))
}

func variable(stack cdktf.TerraformStack, name string) string {
	return *cdktf.NewTerraformVariable(stack, &name, &cdktf.TerraformVariableConfig{Type: new("string")}).StringValue()
}
