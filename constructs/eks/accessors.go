package eks

import (
	"slices"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/partition"
)

// Name returns the cluster's name. It is a token, so a resource that uses it is created after the cluster.
func (c *Cluster) Name() string { return c.state.ID }

// ARN returns the cluster's ARN.
func (c *Cluster) ARN() string { return c.state.ARN }

// Endpoint returns the URL of the Kubernetes API.
func (c *Cluster) Endpoint() string { return c.state.Endpoint }

// CertificateAuthority returns the API's CA certificate, in base64.
func (c *Cluster) CertificateAuthority() string { return c.state.CA }

// KubernetesVersion returns the version. It is a token, so a resource that uses it is updated after an upgrade has
// ended.
func (c *Cluster) KubernetesVersion() string { return c.state.LiveVersion }

// Partition returns the cluster's partition, as given in the props or derived from the region.
func (c *Cluster) Partition() partition.Partition { return c.state.Partition }

// IPFamily returns the address family of pods and services.
func (c *Cluster) IPFamily() IPFamily {
	if c.state.IPv6 {
		return IPv6
	}
	return IPv4
}

// ServiceCIDR returns the range of service addresses, in the cluster's family.
func (c *Cluster) ServiceCIDR() string { return c.state.ServiceCIDR }

// SubnetIDs returns the default subnets for nodes and Fargate.
func (c *Cluster) SubnetIDs() []string { return slices.Clone(c.state.SubnetIDs) }

// OIDCIssuer returns the URL of the issuer that IRSA trusts, or "" on Outposts.
func (c *Cluster) OIDCIssuer() string { return c.state.Issuer }

// DualStackOIDCIssuer returns the issuer's URL for IPv6 clients, or "" on Outposts. Service account tokens do not
// carry this URL, so a trust policy must not name it.
func (c *Cluster) DualStackOIDCIssuer() string {
	if c.state.Issuer == "" {
		return ""
	}
	url := &c.state.Issuer
	for _, change := range [][2]string{
		{"https://oidc.eks.", "https://oidc-eks."},
		{".amazonaws.com/", ".api.aws/"},
		{".amazonaws.com.cn/", ".api.amazonwebservices.com.cn/"},
	} {
		url = cdktf.Fn_Replace(url, &change[0], &change[1])
	}
	return *url
}

// OIDCProviderARN returns the IAM provider for IRSA, or "" if there is none.
func (c *Cluster) OIDCProviderARN() string { return c.state.OIDCProviderARN }

// NodeSecurityGroupID returns the security group that the nodes of every node group and of Karpenter are in.
func (c *Cluster) NodeSecurityGroupID() string { return c.state.NodeSecurityGroupID }

// ControlPlaneSecurityGroupID returns the security group that decides who reaches the private endpoint.
func (c *Cluster) ControlPlaneSecurityGroupID() string { return c.state.ControlPlaneSecurityGroupID }

// PrimarySecurityGroupID returns the security group that EKS makes. The control plane, Fargate pods and Auto Mode
// nodes are in it.
func (c *Cluster) PrimarySecurityGroupID() string { return c.state.PrimarySecurityGroupID }

const regionInARN, accountInARN = 3, 4

// partOfARN gives the region or account without a lookup.
func (c *Cluster) partOfARN(index float64) string {
	return *cdktf.Token_AsString(cdktf.Fn_Element(cdktf.Fn_Split(new(":"), &c.state.ARN), &index), nil)
}
