package attach

import (
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/ekspodidentityassociation"

	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/resolve"
	"github.com/cdktfeks/cdktf-eks/internal/role"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// ServiceAccount is a service account that needs a role.
type ServiceAccount struct {
	Pod  model.Pod
	Name string
	// Identity, when empty, is Pod Identity unless the pods run on Fargate.
	Identity iam.Identity
	Options  iam.RoleOptions
	// Spec needs no Trust.
	Spec role.Spec
}

// CheckIdentity returns the clean choice, and refuses IRSA on a cluster without it.
func (c *Cluster) CheckIdentity(f check.Field, identity iam.Identity) iam.Identity {
	identity = check.Choice(f, identity, iam.PodIdentity, iam.IRSA)
	if identity == iam.IRSA && !c.IRSA {
		f.Fail("is IRSA, but the cluster has no OIDC provider: remove IRSA.Disabled from the cluster, or use Pod Identity")
	}
	return identity
}

// Claim refuses a second Pod Identity for the service account, as EKS would.
func (a ServiceAccount) Claim(f check.Field) {
	if a.Identity != iam.IRSA {
		f.Claim(check.InCluster, "a role for the service account", a.Pod.Namespace, a.Name)
	}
}

// Annotations returns what a service account needs in order to assume a role.
func Annotations(identity iam.Identity, roleARN string) map[string]string {
	if identity != iam.IRSA {
		return map[string]string{}
	}
	return map[string]string{"eks.amazonaws.com/role-arn": roleARN}
}

// accountRole builds a service account's role under the id "role", and returns it with the account's facts.
func (v *View) accountRole(site tf.Site, account ServiceAccount) (*role.Built, model.ServiceAccount) {
	fact := model.ServiceAccount{Owner: site.Owner(), Pod: account.Pod, Name: account.Name, Identity: model.Identity(account.Identity)}
	account.Spec.ServiceAccount = account.Pod.Namespace + "/" + account.Name
	irsa := func() iam.Statement {
		return role.TrustIRSA(v.Issuer, v.OIDCProviderARN, account.Pod.Namespace, account.Name)
	}
	if resolve.Identity(v.Facts(), fact) == model.IRSA {
		account.Spec.Trust = irsa()
		return v.Role(site, "role", account.Options, account.Spec), fact
	}
	account.Spec.Trust = role.TrustPodIdentity(v.Name, account.Pod.Namespace, account.Name)
	built := v.Role(site, "role", account.Options, account.Spec)
	site.Stack.AtSynth(func(found *tf.Findings) {
		if resolve.Identity(v.Facts(), fact) == model.IRSA && !built.SwitchTrust(irsa()) {
			found.Fail(fact.Path, "a Fargate profile selects the pods, so the role must trust IRSA, but its trust policy was set on the resource: "+
				"set Identity to iam.IRSA, and put your statements in Role.Trust")
		}
	})
	return built, fact
}

// Association is a Pod Identity association.
type Association = ekspodidentityassociation.EksPodIdentityAssociation

// Binding is the role of a service account whose association, if it has one, is a resource of its own.
type Binding struct {
	Role *role.Built
	Fact model.ServiceAccount

	// ofAddon says that the pods are an add-on's, and inAddon that its resource holds the association too.
	ofAddon, inAddon bool
	// These point to the fields in which the construct shows the binding to the user.
	identity    *iam.Identity
	association *Association
}

// Bind builds a service account's role and, under Pod Identity, its association. It fills
// in the two fields, and changes them if a later Fargate profile selects the pods.
func (v *View) Bind(site tf.Site, account ServiceAccount, identity *iam.Identity, association *Association) *Binding {
	b := v.bind(site, account, identity, association)
	v.provide()
	return b
}

func (v *View) bind(site tf.Site, account ServiceAccount, identity *iam.Identity, association *Association) *Binding {
	b := &Binding{identity: identity, association: association}
	b.Role, b.Fact = v.accountRole(site, account)
	if *identity = iam.Identity(resolve.Identity(v.Facts(), b.Fact)); *identity == iam.PodIdentity {
		*association = tf.New(site, "association", ekspodidentityassociation.NewEksPodIdentityAssociation,
			&ekspodidentityassociation.EksPodIdentityAssociationConfig{
				ClusterName: &v.ID, Namespace: tf.String(account.Pod.Namespace), ServiceAccount: tf.String(account.Name),
				RoleArn: tf.String(b.Role.ARN), Tags: site.TagMap(),
			}, b.Role.Needs...)
		b.Fact.Association = v.AddStep(site, *association, model.Step{}).Address
	}
	v.Accounts, v.bindings = append(v.Accounts, b.Fact), append(v.bindings, b)
	v.guardIdentity(b)
	return b
}

// Step returns what a resource needs in order to start the service account's pods.
func (b *Binding) Step() model.Step {
	return model.Step{Account: &b.Fact, After: b.Role.Needs, AfterFragile: b.Role.Fragile}
}

// switchToIRSA is the one case in which a construct changes another. It cannot wait for
// synth, as the program may ask for a service account's annotations in between.
func (c *Cluster) switchToIRSA() {
	for _, b := range c.bindings {
		if *b.association != nil && resolve.Identity(c.Facts(), b.Fact) == model.IRSA {
			node := (*b.association).Node()
			node.Scope().Node().TryRemoveChild(node.Id())
			*b.identity, *b.association = iam.IRSA, nil
		}
	}
}
