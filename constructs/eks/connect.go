package eks

import (
	"slices"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/firewall"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

const execAPIVersion = "client.authentication.k8s.io/v1beta1"

// tokenArguments are those of the aws command that prints a token. A token is asked
// for on each use, because one from a lookup would expire during a long apply.
func (c *Cluster) tokenArguments() []string {
	region := c.state.Home.ConfiguredRegion()
	if region == "" {
		region = c.partOfARN(regionInARN)
	}
	cluster := []string{"--cluster-name", c.state.ID}
	if c.state.Outpost {
		cluster = []string{"--cluster-id", c.state.OutpostID}
	}
	return append([]string{"eks", "get-token", "--output", "json", "--region", region}, cluster...)
}

// onlyNodesReachAPI is false wherever a security group is in play whose rules the library cannot see.
func (p ClusterProps) onlyNodesReachAPI() bool {
	admitsOthers := func(rule firewall.Rule) bool {
		toAPI := rule.Protocol == firewall.AllProtocols || rule.Port <= apiPort && apiPort <= max(rule.Port, rule.ToPort)
		return toAPI && rule.Peer != firewall.Nodes && rule.Peer != firewall.Self
	}
	own := p.ControlPlaneSecurityGroup
	if p.PrimarySecurityGroupOnly {
		own.Ingress = slices.Concat(own.Ingress, p.NodeSecurityGroup.Ingress)
	}
	return !p.public() && own.ExistingID == "" && len(p.ExtraSecurityGroupIDs)+len(p.RemoteNetworks.NodeCIDRs) == 0 &&
		!slices.ContainsFunc(own.Ingress, admitsOthers)
}

// Kubeconfig returns the text of a kubeconfig file, for use in a Terraform output or a file resource. It holds no
// secret: kubectl runs the AWS CLI, with the credentials of whoever calls it.
func (c *Cluster) Kubeconfig() string {
	type object = map[string]any
	name := c.state.ARN
	named := func(kind string, body object) []object { return []object{{"name": name, kind: body}} }
	return token.Escape(tf.JSON(object{
		"apiVersion": "v1", "kind": "Config", "current-context": name,
		"clusters": named("cluster", object{"server": c.state.Endpoint, "certificate-authority-data": c.state.CA}),
		"contexts": named("context", object{"cluster": name, "user": name}),
		"users":    named("user", object{"exec": object{"apiVersion": execAPIVersion, "command": "aws", "args": c.tokenArguments()}}),
	}))
}

// Connect points a Kubernetes, Helm or kubectl provider at the cluster. The provider
// runs the AWS CLI, with the profile and the role of the cluster's AWS provider.
func (c *Cluster) Connect(provider cdktf.TerraformProvider) error {
	r := check.Within(c, provider)
	if check.IsNil(provider) {
		r.Field("provider").Fail("is nil: pass a Kubernetes, Helm or kubectl provider")
		return r.Err()
	}
	arguments, credentials := c.tokenArguments(), c.view.Provider
	if credentials.Profile != "" {
		arguments = append(arguments, "--profile", credentials.Profile)
	}
	if credentials.RoleARN != "" {
		arguments = append(arguments, "--role-arn", credentials.RoleARN)
	}
	prefix := ""
	switch kind := *provider.TerraformResourceType(); kind {
	case "kubernetes":
	case "helm":
		prefix = "kubernetes."
	case "kubectl":
		tf.Override(provider, "load_config_file", false)
	default:
		r.Field("provider").Reject(kind, "does not talk to Kubernetes: pass a Kubernetes, Helm or kubectl provider")
		return r.Err()
	}
	tf.Override(provider, prefix+"host", c.state.Endpoint)
	tf.Override(provider, prefix+"cluster_ca_certificate", cdktf.Fn_Base64decode(&c.state.CA))
	tf.Override(provider, prefix+"exec", map[string]any{"api_version": execAPIVersion, "command": "aws", "args": arguments})
	return nil
}
