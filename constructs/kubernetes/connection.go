// Package kubernetes installs Helm charts and Kubernetes objects in a cluster, in the same deploy that creates it.
//
// [NewConnection] sets up Terraform's Helm provider. [NewChart], [NewManifests], [NewDefaultStorage] and the
// package controller install through it. They wait for the cluster's Ready, and are removed while the cluster
// still works.
//
// A release's Terraform address is made from its Helm name, not from its construct's path. So you can rename a
// construct of this package, or move it within its stack, and nothing is reinstalled.
package kubernetes

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/internal/attach"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/helm"
)

// ConnectionProps describes how one stack reaches one cluster.
type ConnectionProps struct {
	// Cluster is required. Whoever runs Terraform must be an admin of it, and be able to reach its API.
	Cluster *eks.Cluster
	// Name tells apart the connections of a stack that has several clusters. It is part of the address of
	// everything that the connection installs, so a plan that changes it is refused. Default: none, which one
	// connection per stack can use.
	Name string
	// HelmProvider is a provider of your own for this cluster, of version 3.1 or later. It is left
	// as it is. Default: a new one under an alias, which runs the AWS CLI for a token.
	HelmProvider cdktf.TerraformProvider
}

// Connection holds the Helm provider for one cluster. Terraform needs that provider to uninstall a release. So
// remove the connection only in a later deploy than the last thing that uses it.
type Connection struct {
	constructs.Construct
	handle
	// HelmProvider is the one that the releases use.
	HelmProvider cdktf.TerraformProvider
}

type handle = helm.Handle

var connectionName = check.Pattern(`[a-z0-9][a-z0-9_-]{0,39}`, "up to 40 lower-case letters, digits, hyphens and underscores")

// NewConnection connects a stack to a created or existing cluster.
func NewConnection(scope constructs.Construct, id string, props ConnectionProps) (*Connection, error) {
	r := check.New(scope, id, props)
	cluster := attach.To(r, props.Cluster)
	if cluster == nil {
		return nil, r.Err()
	}
	name := helm.Literal(r.Field("Name"), props.Name, connectionName)
	own := helm.CheckProvider(r.Field("HelmProvider"), props.HelmProvider)
	helm.CheckConnection(r, name)
	if own == nil && cluster.OnlyNodesReachAPI {
		r.Field("Cluster").Warn("has an API that nothing but its nodes can reach, so Helm will time out: open port 443 to where Terraform runs " +
			"in its ControlPlaneSecurityGroup.Ingress, or give it a public Endpoint")
	}
	if err := r.Err(); err != nil {
		return nil, err
	}

	state := &helm.Connection{Cluster: props.Cluster, View: cluster, Provider: own}
	c := &Connection{handle: helm.NewHandle(state)}
	err := state.Build(cluster.Mount(r, c, nil, nil), name)
	c.HelmProvider = state.Provider
	return c, err
}

// Cluster returns the cluster that the connection leads to.
func (c *Connection) Cluster() *eks.Cluster { return helm.StateOf(c).Cluster }
