package controller

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/kubernetes"
	"github.com/cdktfeks/cdktf-eks/constructs/workload"
	"github.com/cdktfeks/cdktf-eks/internal/catalog"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/helm"
	"github.com/cdktfeks/cdktf-eks/internal/permissions"
)

// ExternalSecretsProps describes External Secrets Operator.
type ExternalSecretsProps struct {
	// Connection is required.
	Connection *kubernetes.Connection
	// Read names the secrets and parameters that the operator's own role may read. Every secret store without an
	// auth section uses that role, so anyone who can create a store in any namespace can read them too. Default:
	// nothing.
	Read workload.ExternalSecrets
	// Chart defaults to version 2.9.0.
	Chart Chart
	// Role defaults to a new role that may do what Read says.
	Role iam.RoleOptions
	// Identity defaults to Pod Identity, or to IRSA if a Fargate profile selects the controller.
	Identity iam.Identity
	// Tags are added to the cluster's. Default: none.
	Tags map[string]string
	// DependsOn defaults to nothing but the cluster's Ready.
	DependsOn []cdktf.ITerraformDependable
}

var externalSecrets = project{
	title:     "External Secrets",
	source:    helm.Source{Repository: "https://charts.external-secrets.io", Chart: "external-secrets", Version: catalog.ExternalSecretsChart},
	namespace: "external-secrets",
	// The chart has three Deployments, which all take what is under "global".
	imageAt: "global.repository", placementAt: "global.", accountAt: "serviceAccount",
}

// NewExternalSecrets installs External Secrets Operator. Charts and manifests wait for it, so they
// can hold stores. Its CRDs stay when it goes, as deleting them would delete every synced Secret.
func NewExternalSecrets(scope constructs.Construct, id string, props ExternalSecretsProps) (*Controller, error) {
	r := check.New(scope, id, props)
	b := externalSecrets.start(r, props.Connection, props.Chart)
	if b == nil {
		return nil, r.Err()
	}
	var may permissions.Set
	if f := r.Field("Read"); !check.IsZero(props.Read) {
		may = permissions.ExternalSecrets(props.Read).Check(f)
		if props.Role.ExistingARN != "" {
			f.Fail("has no effect on an existing role: remove it, or remove Role.ExistingARN")
		}
	}
	b.checkRole("external-secrets", may, props.Role, props.Identity, props.Tags)
	if err := b.prepare(); err != nil {
		return nil, err
	}

	c := &Controller{}
	b.mount(c, props.Tags, props.DependsOn)
	// The CRDs that stayed still name the namespace that the release was in.
	b.release.TakeOwnership = true
	b.installDeployment(c, func() helm.Object {
		values := helm.At("crds.annotations", helm.Keep())
		if b.onFargate() {
			// A Fargate pod shares its address with the kubelet, which has the webhook's usual port.
			values["webhook"] = helm.Object{"port": 9443}
		}
		return values
	})
	return c, nil
}
