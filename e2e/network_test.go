package e2e_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/subnet"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/firewall"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/nodegroup"
	"github.com/cdktfeks/cdktf-eks/constructs/vpc"
	"github.com/cdktfeks/cdktf-eks/e2e/harness"
	"github.com/cdktfeks/cdktf-eks/e2e/localaws"
	"github.com/cdktfeks/cdktf-eks/e2e/toolchain"
	"github.com/cdktfeks/cdktf-eks/internal/test/synthtest"
)

func TestADeployedVPCGainsEverythingWithoutLosingAnything(t *testing.T) {
	s := harness.New(t, harness.Options{})
	props := vpc.Props{ZoneCount: 2, Endpoints: []string{"sts"}}
	define := func(stack cdktf.TerraformStack) error { return errorOf(vpc.New(stack, "network", props)) }
	deploy := func() *harness.Plan {
		s.Synth(define)
		return s.Apply()
	}
	deploy()

	props.SecondaryCIDRs, props.PodSubnets, props.ControlPlaneSubnets = []string{"100.64.0.0/16"}, &vpc.Subnets{}, &vpc.Subnets{}
	props.GatewayEndpoints, props.InterfaceEndpoints = []string{"dynamodb"}, []string{"s3"}
	props.FlowLogs = &vpc.FlowLogs{Fields: []string{"srcaddr", "pkt-srcaddr"}}
	grown := deploy()
	for _, change := range grown.Changes() {
		assert.Equal(t, harness.Create, change.Action, change.Address)
	}
	assert.ElementsMatch(t, []string{"100.64.0.0/18", "100.64.64.0/18", "10.0.192.0/28", "10.0.192.16/28"}, grown.Calls.Named("ec2:CreateSubnet").Params("CidrBlock"))
	assert.Equal(t, []string{"${srcaddr} ${pkt-srcaddr}"}, grown.Calls.Named("ec2:CreateFlowLogs").Params("LogFormat"))
	s.ExpectSettled()

	s.CreateBucket("flows")
	props.FlowLogs = &vpc.FlowLogs{Destination: vpc.S3{BucketARN: "arn:aws:s3:::flows"}}
	address := []string{s.Do("ec2", "AllocateAddress", "Domain", "vpc").Get("allocationId").String()}
	props.NATAllocationIDs = address
	s.Synth(define)
	s.AWS.Fail(localaws.Named("ec2:CreateNatGateway"))
	_, err := s.TryApply()
	require.ErrorContains(t, err, localaws.CodeInjected)
	props.NATAllocationIDs = nil
	s.Synth(define)
	assert.Empty(t, s.Plan().Changes("aws_nat_gateway"), "an edit that failed can be taken back")

	props.NATAllocationIDs = address
	moved := deploy()
	steps := moved.Calls.Named("ec2:CreateNatGateway", "ec2:ReplaceRoute", "ec2:DeleteRoute", "ec2:DeleteNatGateway").Names()
	assert.Equal(t, []string{"ec2:CreateNatGateway", "ec2:ReplaceRoute", "ec2:DeleteNatGateway"}, slices.Compact(steps), "the private subnets always have a way out")
	assert.Empty(t, s.State("aws_cloudwatch_log_group"))
	assert.Empty(t, s.AWS.Calls().Named("logs:DeleteLogGroup"), "the logs so far are kept")
	s.ExpectSettled()

	props.NAT, props.NATAllocationIDs = vpc.NATPerZone, []string{"eipalloc-0123456789abcdef0", address[0]}
	s.Synth(define)
	_, err = s.TryPlan()
	require.ErrorContains(t, err, "would pass from one NAT gateway to another")

	props.NAT, props.NATAllocationIDs = vpc.SingleNAT, nil
	s.Synth(define)
	_, err = s.TryPlan()
	require.ErrorContains(t, err, "no way out for some minutes")
	runStateCommands(t, s.Root, err.Error())
	assert.Len(t, s.Plan().Changes("aws_nat_gateway"), 1)
}

const (
	undoVPCEdit    = "undo-the-edit-or-create-a-second-vpc-and-cluster"
	undoSubnetEdit = "undo-the-edit-or-set-AllowSubnetRemoval-in-vpc-Props"
	keepZones      = "Set ControlPlaneSubnetIDs to subnets in exactly those zones"
)

// ownNetwork is a program with a VPC of the library's, a protected cluster and a node group.
type ownNetwork struct {
	id    string
	props vpc.Props
	// controlPlaneZones limits the control plane to the first private subnets.
	controlPlaneZones int
}

func (n ownNetwork) define(networkStack, clusterStack cdktf.TerraformStack) error {
	network, err := vpc.New(networkStack, n.id, n.props)
	if err != nil {
		return err
	}
	cluster, err := eks.NewCluster(clusterStack, "cluster", eks.ClusterProps{
		Name: "test", KubernetesVersion: "1.35", Admins: []string{adminARN}, Encryption: eks.AWSOwnedKey{},
		VPCID: network.ID(), SubnetIDs: network.PrivateSubnetIDs(), ControlPlaneSubnetIDs: network.PrivateSubnetIDs()[:n.controlPlaneZones],
	})
	if err != nil {
		return err
	}
	_, err = nodegroup.NewManaged(clusterStack, "general", nodegroup.ManagedProps{Cluster: cluster})
	return err
}

func zones(letters string) []string {
	var names []string
	for _, letter := range letters {
		names = append(names, "us-east-1"+string(letter))
	}
	return names
}

func TestAProtectedClusterKeepsItsNetworkAndGainsAZone(t *testing.T) {
	s := harness.New(t, harness.Options{Toolchain: toolchain.Oldest})
	deployed := ownNetwork{id: "network", props: vpc.Props{Zones: zones("ab"), IPv6: true}}
	synth := func(n ownNetwork) {
		s.Synth(func(stack cdktf.TerraformStack) error { return n.define(stack, stack) })
	}
	refused := func(want string, edit func(*ownNetwork)) {
		t.Helper()
		edited := deployed
		edit(&edited)
		synth(edited)
		_, err := s.TryPlan("-refresh=false")
		assert.ErrorContains(t, err, want)
	}
	synth(deployed)
	s.Apply()

	refused("For more addresses, add SecondaryCIDRs", func(n *ownNetwork) { n.props.CIDR = "10.1.0.0/16" })
	refused(undoVPCEdit, func(n *ownNetwork) { n.id = "renamed" })
	refused(undoSubnetEdit, func(n *ownNetwork) { n.props.Zones = zones("ba") })
	refused(undoSubnetEdit, func(n *ownNetwork) { n.props.IPv6 = false })
	refused(undoSubnetEdit, func(n *ownNetwork) { n.props.PublicSubnetCIDRs = []string{"10.0.200.0/24", "10.0.201.0/24"} })
	refused(keepZones, func(n *ownNetwork) { n.props.Zones = zones("abc") })

	deployed.props.Zones, deployed.controlPlaneZones = zones("abc"), 2
	synth(deployed)
	grown := s.Apply()
	assert.Equal(t, []harness.Action{harness.Create, harness.Create}, grown.Actions()["aws_subnet"])
	assert.Empty(t, grown.Changes("aws_eks_cluster"))
	assert.Equal(t, []harness.Action{harness.CreateThenDelete}, grown.Actions()["aws_eks_node_group"])
	s.ExpectSettled()

	refused(`["private-2"] has lifecycle.prevent_destroy`, func(n *ownNetwork) { n.props.Zones = zones("ab") })
	deployed.props.Zones, deployed.props.AllowSubnetRemoval = zones("ab"), true
	synth(deployed)
	assert.Equal(t, []harness.Action{harness.Delete, harness.Delete}, s.Plan("-refresh=false").Actions()["aws_subnet"])
	refused(undoVPCEdit, func(n *ownNetwork) { n.id = "renamed" })
}

func TestANetworkInAnotherStackIsKeptByThatStacksPlan(t *testing.T) {
	s := harness.New(t, harness.Options{})
	n := ownNetwork{id: "network", props: vpc.Props{Zones: zones("ab")}}
	synth := func() {
		s.SynthApp(func(app cdktf.App) error {
			network, cluster := synthtest.AddStack(app, "network", "us-east-1"), synthtest.AddStack(app, "cluster", "us-east-1")
			eks.UseProviderV6(network)
			eks.UseProviderV6(cluster)
			return n.define(network, cluster)
		})
	}
	synth()
	s.Stack("network").Apply()

	for want, edited := range map[string]vpc.Props{
		undoSubnetEdit: {Zones: zones("ba")},
		undoVPCEdit:    {Zones: zones("ab"), CIDR: "10.1.0.0/16", AllowSubnetRemoval: true},
	} {
		n.props = edited
		synth()
		_, err := s.Stack("network").TryPlan("-refresh=false")
		assert.ErrorContains(t, err, want)
	}

	n.props = vpc.Props{Zones: zones("ab"), IPv6: true}
	synth()
	assert.Equal(t, []harness.Action{harness.Update, harness.Update, harness.Update, harness.Update}, s.Stack("network").Plan("-refresh=false").Actions()["aws_subnet"])
}

func TestAClusterOnANetworkGivenByIDsKeepsWhatEKSCannotChange(t *testing.T) {
	s := harness.New(t, harness.Options{})
	network, other := s.ExistingNetwork(), s.ExistingNetwork()
	newSubnet := func(zone, cidr string) string {
		return s.Do("ec2", "CreateSubnet", "VpcId", network.VPCID, "AvailabilityZone", zone, "CidrBlock", cidr).Get("subnet.subnetId").String()
	}
	inFirstZone, inThirdZone := newSubnet("us-east-1a", "10.0.64.0/20"), newSubnet("us-east-1c", "10.0.80.0/20")

	type program struct {
		eks.ClusterProps
		ownRange string
	}
	deployed := program{quickCluster(network), "10.0.96.0/20"}
	deployed.AllowDestroy, deployed.Admins, deployed.AuthenticationMode = false, nil, eks.ConfigMapOnly
	deployed.PrimarySecurityGroupOnly = true
	deployed.NodeSecurityGroup.Ingress = []firewall.Rule{{Peer: firewall.CIDR("10.9.0.0/16"), Port: 443}}
	synth := func(p program) {
		s.Synth(func(stack cdktf.TerraformStack) error {
			own := subnet.NewSubnet(stack, new("own"), &subnet.SubnetConfig{VpcId: &network.VPCID, AvailabilityZone: new("us-east-1b"), CidrBlock: &p.ownRange})
			p.ControlPlaneSubnetIDs = append(slices.Clone(p.ControlPlaneSubnetIDs), *own.Id())
			cluster, err := eks.NewCluster(stack, "cluster", p.ClusterProps)
			if err != nil {
				return err
			}
			_, managedErr := nodegroup.NewManaged(stack, "managed", nodegroup.ManagedProps{Cluster: cluster})
			_, selfErr := nodegroup.NewSelfManaged(stack, "self", nodegroup.SelfManagedProps{Cluster: cluster})
			return errors.Join(managedErr, selfErr)
		})
	}
	refused := func(want string, edit func(*program)) {
		t.Helper()
		edited := deployed
		edit(&edited)
		synth(edited)
		_, err := s.TryPlan("-refresh=false")
		assert.ErrorContains(t, err, want)
	}
	deployed.ControlPlaneSubnetIDs = network.SubnetIDs[:1]
	synth(deployed)
	first := s.Apply()
	assert.Empty(t, first.Changes("aws_security_group", "aws_eks_access_entry"))
	primary := *s.Cluster().ResourcesVpcConfig.ClusterSecurityGroupId
	assert.Equal(t, []string{primary, primary}, first.Calls.Named("ec2:CreateLaunchTemplate").Params("LaunchTemplateData.SecurityGroupId.1"))
	assert.Equal(t, []string{primary}, first.Calls.Named("ec2:AuthorizeSecurityGroupIngress").Params("GroupId"))

	refused(keepZones, func(p *program) { p.ControlPlaneSubnetIDs = []string{inThirdZone} })
	refused("EKS cannot move a cluster to another VPC", func(p *program) { p.VPCID, p.AllowDestroy = other.VPCID, true })
	refused("undo-the-edit-or-first-move-the-cluster-to-another", func(p *program) { p.ownRange = "10.0.112.0/20" })
	refused("cut off from the API", func(p *program) { p.PrimarySecurityGroupOnly = false })
	refused("Deploy eks.AccessEntriesAndConfigMap first", func(p *program) { p.AuthenticationMode = eks.AccessEntriesOnly })
	refused("would stay on aws-auth alone", func(p *program) { p.AuthenticationMode = "" })

	deployed.ControlPlaneSubnetIDs, deployed.AuthenticationMode = []string{inFirstZone}, eks.AccessEntriesAndConfigMap
	deployed.NodeRole = iam.RoleOptions{Policies: map[string]string{"ssm": "arn:aws:iam::aws:policy/AmazonSSMManagedInstanceCore"}}
	synth(deployed)
	edited := s.Apply().Actions()
	assert.Equal(t, []harness.Action{harness.Create, harness.Create}, edited["aws_iam_role_policy_attachment"])
	assert.Equal(t, []harness.Action{harness.Create}, edited["aws_eks_access_entry"])
	assert.Equal(t, []harness.Action{harness.Update}, edited["aws_eks_cluster"])
	for _, kind := range []string{"aws_iam_role", "aws_launch_template", "aws_eks_node_group", "aws_autoscaling_group"} {
		assert.Empty(t, edited[kind], kind)
	}
	refused("EKS cannot go back to CONFIG_MAP", func(p *program) { p.AuthenticationMode = eks.ConfigMapOnly })

	deployed.AuthenticationMode = ""
	synth(deployed)
	assert.Empty(t, s.Apply().Calls.Writes(), "left unset, the mode stays")
	deployed.AuthenticationMode = eks.AccessEntriesOnly
	synth(deployed)
	s.Apply()
	assert.EqualValues(t, eks.AccessEntriesOnly, s.Cluster().AccessConfig.AuthenticationMode)
	s.ExpectSettled()
}
