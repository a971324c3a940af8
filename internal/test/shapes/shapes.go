// Package shapes holds apps that have many of one construct, for benchmarks.
package shapes

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/controller"
	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/fargate"
	"github.com/cdktfeks/cdktf-eks/constructs/firewall"
	"github.com/cdktfeks/cdktf-eks/constructs/hybrid"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/karpenter"
	"github.com/cdktfeks/cdktf-eks/constructs/kubernetes"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/constructs/partition"
	"github.com/cdktfeks/cdktf-eks/constructs/vpc"
	"github.com/cdktfeks/cdktf-eks/constructs/workload"
	"github.com/cdktfeks/cdktf-eks/internal/test/apptest"
	"github.com/cdktfeks/cdktf-eks/internal/test/ekstest"
)

// Shape is an item that an app may have any number of, each in a scope of its own.
type Shape struct {
	Name string
	// Usual is the number that a platform might have.
	Usual int
	add   func(scope constructs.Construct, c *benchCluster, i int) error
}

// benchCluster is what the items attach to.
type benchCluster struct {
	*eks.Cluster
	// These are made when an item first asks for them.
	connection  func() *kubernetes.Connection
	secondStack func() cdktf.TerraformStack
}

func numbered(i int) eks.ClusterProps {
	return ekstest.Props(func(p *eks.ClusterProps) { p.Name = fmt.Sprint("cluster-", i) })
}

// All lists the shapes.
var All = []Shape{
	{"managed groups", 20, func(scope constructs.Construct, c *benchCluster, _ int) error {
		return errorOf(nodegroup.NewManaged(scope, "x", nodegroup.ManagedProps{Cluster: c.Cluster}))
	}},
	{"self-managed groups", 20, func(scope constructs.Construct, c *benchCluster, _ int) error {
		return errorOf(nodegroup.NewSelfManaged(scope, "x", nodegroup.SelfManagedProps{Cluster: c.Cluster}))
	}},
	{"Fargate profiles", 10, func(scope constructs.Construct, c *benchCluster, i int) error {
		return errorOf(fargate.NewProfile(scope, "x", fargate.ProfileProps{Cluster: c.Cluster, Selectors: []fargate.Selector{{Namespace: fmt.Sprint("n", i)}}}))
	}},
	{"workloads", 50, func(scope constructs.Construct, c *benchCluster, i int) error {
		return errorOf(workload.New(scope, "x", workload.Props{
			Cluster: c.Cluster, Namespace: "apps", ServiceAccount: fmt.Sprint("a", i), Permissions: []workload.Permission{workload.ClusterAutoscaler{}},
		}))
	}},
	{"access entries", 50, func(_ constructs.Construct, c *benchCluster, i int) error {
		return c.Grant(eks.AccessEntry{PrincipalARN: fmt.Sprint("arn:aws:iam::111122223333:role/r", i), Policies: []eks.AccessPolicy{{Name: eks.ViewPolicy}}})
	}},
	{"add-ons", 5, func(scope constructs.Construct, c *benchCluster, i int) error {
		return errorOf(eks.NewAddon(scope, "x", eks.AddonProps{Cluster: c.Cluster, Name: fmt.Sprint("addon-", i)}))
	}},
	{"hybrid roles", 5, func(scope constructs.Construct, c *benchCluster, _ int) error {
		return errorOf(hybrid.NewNodeRole(scope, "x", hybrid.NodeRoleProps{Cluster: c.Cluster}))
	}},
	{"groups with 50 rules", 2, func(scope constructs.Construct, c *benchCluster, _ int) error {
		props := nodegroup.ManagedProps{Cluster: c.Cluster}
		for port := range 50 {
			props.Node.SecurityGroup.Ingress = append(props.Node.SecurityGroup.Ingress, firewall.Rule{Peer: firewall.Nodes, Port: port + 1})
		}
		return errorOf(nodegroup.NewManaged(scope, "x", props))
	}},
	{"networks", 3, func(scope constructs.Construct, _ *benchCluster, _ int) error {
		return errorOf(vpc.New(scope, "x", vpc.Props{}))
	}},
	{"clusters", 3, func(scope constructs.Construct, _ *benchCluster, i int) error {
		return errorOf(eks.NewCluster(scope, "x", numbered(i)))
	}},
	{"clusters with Karpenter installed", 3, func(scope constructs.Construct, _ *benchCluster, i int) error {
		c, err := eks.NewCluster(scope, "cluster", numbered(i))
		if err != nil {
			return err
		}
		return errorOf(karpenter.New(scope, "x", karpenter.Props{Cluster: c, Install: &karpenter.Install{}}))
	}},
	{"clusters with one of everything", 2, func(scope constructs.Construct, _ *benchCluster, i int) error {
		p := apptest.NewPlatform(partition.Commercial)
		p.Cluster.Name = numbered(i).Name
		p.Cluster.Encryption, p.Cluster.NodeSecurityGroup.Name = eks.CreatedKey{}, "" // an account has one of each exact name
		return errorOf(p.Build(scope, scope))
	}},
	{"charts", 10, func(scope constructs.Construct, c *benchCluster, i int) error {
		return errorOf(kubernetes.NewChart(scope, "x", kubernetes.ChartProps{
			Connection: c.connection(), Name: fmt.Sprint("app-", i), Namespace: "apps", Values: "cluster: " + c.ARN(),
			Source: kubernetes.Source{Repository: "https://charts.example.com", Chart: "app", Version: "1.0.0"},
		}))
	}},
	{"sets of 20 manifests", 10, func(scope constructs.Construct, c *benchCluster, i int) error {
		name := fmt.Sprint("team-", i)
		return errorOf(kubernetes.NewManifests(scope, "x", kubernetes.ManifestsProps{
			Connection: c.connection(), Name: name, Namespace: name,
			YAML: "{apiVersion: v1, kind: Namespace, metadata: {name: " + name + "}}\n" +
				repeated(19, "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: map-%d}, data: {a: b, cluster: '"+c.ARN()+"'}}\n"),
		}))
	}},
	{"groups with user files", 10, func(scope constructs.Construct, c *benchCluster, _ int) error {
		policy, err := iam.Parse(`{"Version": "2012-10-17", "Statement": [` +
			strings.TrimSuffix(repeated(20, `{"Effect": "Allow", "Action": "s3:GetObject", "Resource": "arn:aws:s3:::bucket-%d/*"},`), ",") + "]}")
		if err != nil {
			return err
		}
		return errorOf(nodegroup.NewManaged(scope, "x", nodegroup.ManagedProps{
			Cluster: c.Cluster, Role: iam.RoleOptions{Statements: policy},
			Node: nodegroup.Node{OS: nodegroup.AL2023{
				Scripts:    []string{repeated(200, "echo %d\n") + "echo " + c.ARN()},
				NodeConfig: "spec: {kubelet: {config: {maxPods: 50, evictionHard: {memory.available: 5%}}}}",
			}},
		}))
	}},
	{"Karpenters with 20 pools in a file", 1, func(scope constructs.Construct, _ *benchCluster, i int) error {
		c, err := eks.NewCluster(scope, "cluster", numbered(i))
		if err != nil {
			return err
		}
		pools := repeated(20, "---\n{apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, metadata: {name: class-%d}, "+
			"spec: {subnetSelectorTerms: [{tags: {tier: private}}]}}\n---\n{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: pool-%[1]d}, "+
			"spec: {template: {spec: {requirements: [], nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: class-%[1]d}}}}}\n")
		return errorOf(karpenter.New(scope, "x", karpenter.Props{Cluster: c, Install: &karpenter.Install{Manifests: []string{pools}}}))
	}},
	{"clusters with five controllers", 2, func(scope constructs.Construct, _ *benchCluster, i int) error {
		cluster, err := eks.NewCluster(scope, "cluster", numbered(i))
		if err != nil {
			return err
		}
		c, err := kubernetes.NewConnection(scope, "kubernetes", kubernetes.ConnectionProps{Cluster: cluster, Name: numbered(i).Name})
		if err != nil {
			return err
		}
		secrets := workload.ExternalSecrets{ParameterARNs: []string{"arn:aws:ssm:us-east-1:111122223333:parameter/app/*"}}
		return errors.Join(
			errorOf(controller.NewLoadBalancer(scope, "balancers", controller.LoadBalancerProps{Connection: c})),
			errorOf(controller.NewClusterAutoscaler(scope, "autoscaler", controller.ClusterAutoscalerProps{Connection: c})),
			errorOf(controller.NewTerminationHandler(scope, "handler", controller.TerminationHandlerProps{Connection: c})),
			errorOf(controller.NewExternalSecrets(scope, "secrets", controller.ExternalSecretsProps{Connection: c, Read: secrets})),
			errorOf(controller.NewNVIDIAPlugin(scope, "nvidia", controller.DevicePluginProps{Connection: c})),
		)
	}},
	{"networks and clusters with pod subnets", 2, func(scope constructs.Construct, _ *benchCluster, i int) error {
		return errorOf(denseCluster(scope, scope, i))
	}},
	{"groups in a second stack", 20, func(_ constructs.Construct, c *benchCluster, i int) error {
		return errorOf(nodegroup.NewManaged(c.secondStack(), fmt.Sprint("x", i), nodegroup.ManagedProps{Cluster: c.Cluster}))
	}},
	{"stacks with a workload", 10, func(scope constructs.Construct, c *benchCluster, i int) error {
		stack := ekstest.AddStack(cdktf.App_Of(scope), fmt.Sprint("team-", i), "us-east-1")
		return errorOf(workload.New(stack, "x", workload.Props{
			Cluster: c.Cluster, Namespace: "apps", ServiceAccount: fmt.Sprint("a", i), Permissions: []workload.Permission{workload.ClusterAutoscaler{}},
		}))
	}},
	{"environments of three stacks", 2, func(scope constructs.Construct, _ *benchCluster, i int) error {
		stack := func(name string) cdktf.TerraformStack {
			return ekstest.AddStack(cdktf.App_Of(scope), fmt.Sprint(name, i), "us-east-1")
		}
		cluster, err := denseCluster(stack("network"), stack("cluster"), i)
		if err != nil {
			return err
		}
		compute := stack("compute")
		return errors.Join(
			errorOf(nodegroup.NewManaged(compute, "managed", nodegroup.ManagedProps{Cluster: cluster})),
			errorOf(nodegroup.NewSelfManaged(compute, "self", nodegroup.SelfManagedProps{Cluster: cluster})),
			errorOf(karpenter.New(compute, "karpenter", karpenter.Props{Cluster: cluster})),
		)
	}},
}

// repeated fills the format in with each number below count.
func repeated(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// denseCluster makes a VPC with all its options, and a cluster whose pods have subnets of their own.
func denseCluster(networkScope, scope constructs.Construct, i int) (*eks.Cluster, error) {
	network, err := vpc.New(networkScope, "network", vpc.Props{
		Name: fmt.Sprint("network-", i), SecondaryCIDRs: []string{"100.64.0.0/16"}, PodSubnets: &vpc.Subnets{}, ControlPlaneSubnets: &vpc.Subnets{},
		Endpoints: []string{"sts", "sqs", "ssm"}, FlowLogs: &vpc.FlowLogs{},
	})
	if err != nil {
		return nil, err
	}
	props := numbered(i)
	ekstest.Reachable(&props)
	props.VPCID, props.SubnetIDs, props.ControlPlaneSubnetIDs = network.ID(), network.PrivateSubnetIDs(), network.ControlPlaneSubnetIDs()
	props.PodNetwork = eks.PodNetwork{SubnetIDs: network.PodSubnetIDs(), PrefixDelegation: true}
	return eks.NewCluster(scope, "cluster", props)
}

func errorOf[T any](_ T, err error) error { return err }

// Counts returns the usual number of items, and ten times that.
func (s Shape) Counts() []int { return []int{s.Usual, 10 * s.Usual} }

// Define builds a cluster and a number of items.
func (s Shape) Define(app cdktf.App, count int) error {
	stack := ekstest.AddStack(app, "test", "us-east-1")
	cluster, err := eks.NewCluster(stack, "cluster", ekstest.Props(func(p *eks.ClusterProps) { p.RemoteNetworks.NodeCIDRs = []string{"172.16.0.0/16"} }))
	if err != nil {
		return err
	}
	var faults []error
	base := &benchCluster{
		Cluster:     cluster,
		secondStack: sync.OnceValue(func() cdktf.TerraformStack { return ekstest.AddStack(app, "second", "us-east-1") }),
		connection: sync.OnceValue(func() *kubernetes.Connection {
			connection, err := kubernetes.NewConnection(stack, "kubernetes", kubernetes.ConnectionProps{Cluster: cluster})
			faults = append(faults, err)
			return connection
		}),
	}
	for i := range count {
		err := s.add(constructs.NewConstruct(stack, new(fmt.Sprint("i", i))), base, i)
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}
