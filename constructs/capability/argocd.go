package capability

import (
	"maps"
	"slices"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// ArgoCD is a managed Argo CD, to which people sign in through IAM Identity Center.
// A plan that removes IdentityCenterRegion, Namespace or VPCEndpointIDs is refused unless it replaces the capability.
type ArgoCD struct {
	// IdentityCenterARN is required: the ARN of the Identity Center instance.
	IdentityCenterARN string
	// IdentityCenterRegion defaults to the cluster's.
	IdentityCenterRegion string
	// Namespace holds Argo CD's objects. Default: EKS chooses.
	Namespace string
	// VPCEndpointIDs make the interface reachable through these endpoints only.
	// Default: from the internet, behind the sign-in.
	VPCEndpointIDs []string
	// Admins, Editors and Viewers have Argo CD's three roles. Default: nobody.
	Admins, Editors, Viewers Members
}

// Members are users and groups of IAM Identity Center, by id.
type Members struct {
	UserIDs, GroupIDs []string
}

var (
	instanceRule = check.ARN("sso", "instance/")
	endpointRule = check.ResourceID("vpce")
	memberRule   = check.Pattern(`[0-9A-Fa-f-]{36,47}`, "the id that Identity Center shows, not a name")
)

func (a ArgoCD) check(f check.Field) ArgoCD {
	a.IdentityCenterARN = f.Field("IdentityCenterARN").Required(a.IdentityCenterARN, instanceRule, "pass the ARN that `aws sso-admin list-instances` prints")
	a.IdentityCenterRegion = f.Field("IdentityCenterRegion").Text(a.IdentityCenterRegion, check.Region)
	a.Namespace = f.Field("Namespace").Text(a.Namespace, check.Namespace)
	a.VPCEndpointIDs = f.Field("VPCEndpointIDs").List(a.VPCEndpointIDs, endpointRule)
	a.Admins, a.Editors, a.Viewers = a.Admins.check(f.Field("Admins")), a.Editors.check(f.Field("Editors")), a.Viewers.check(f.Field("Viewers"))
	if check.IsZero(a.Admins) && check.IsZero(a.Editors) && check.IsZero(a.Viewers) {
		f.Warn("lets nobody sign in to Argo CD: set Admins")
	}
	return a
}

func (m Members) check(f check.Field) Members {
	users, groups := f.Field("UserIDs"), f.Field("GroupIDs")
	return Members{UserIDs: users.List(users.Static(m.UserIDs), memberRule), GroupIDs: groups.List(groups.Static(m.GroupIDs), memberRule)}
}

// guardRemovals refuses a plan that drops a setting which the provider would leave in force. Their defaults
// cannot be written instead: EKS chooses the namespace, and a value that differs replaces the capability.
func (a ArgoCD) guardRemovals(site tf.Site, c *Capability) {
	isSet := map[string]bool{
		"IdentityCenterRegion": a.IdentityCenterRegion != "", "Namespace": a.Namespace != "", "VPCEndpointIDs": len(a.VPCEndpointIDs) > 0,
	}
	guard.New(site, "settings", func(r *guard.Record) {
		for _, field := range slices.Sorted(maps.Keys(isSet)) {
			r.RefuseRemoval(field, isSet[field], "Argo CD would keep its earlier "+field+", which the AWS provider cannot remove. "+
				"Set it again, or apply once with -replace="+tf.Address(c.Resource)+", which makes Argo CD anew.")
		}
	}, c.ARN())
}

// These types are the provider's argo_cd block.
type (
	argoConfig struct {
		IdentityCenter identityCenter `json:"aws_idc"`
		Namespace      string         `json:"namespace,omitempty"`
		NetworkAccess  networkAccess  `json:"network_access,omitzero"`
		RoleMappings   []roleMapping  `json:"rbac_role_mapping,omitempty"`
	}
	identityCenter struct {
		ARN    string `json:"idc_instance_arn"`
		Region string `json:"idc_region,omitempty"`
	}
	networkAccess struct {
		EndpointIDs []string `json:"vpce_ids"`
	}
	roleMapping struct {
		Role       string     `json:"role"`
		Identities []identity `json:"identity"`
	}
	identity struct {
		ID   string `json:"id"`
		Type string `json:"type"`
	}
)

func (a ArgoCD) config() argoConfig {
	config := argoConfig{
		IdentityCenter: identityCenter{ARN: a.IdentityCenterARN, Region: a.IdentityCenterRegion},
		Namespace:      a.Namespace,
		NetworkAccess:  networkAccess{EndpointIDs: a.VPCEndpointIDs},
	}
	for _, mapping := range []roleMapping{
		{"ADMIN", a.Admins.identities()}, {"EDITOR", a.Editors.identities()}, {"VIEWER", a.Viewers.identities()},
	} {
		if len(mapping.Identities) > 0 {
			config.RoleMappings = append(config.RoleMappings, mapping)
		}
	}
	return config
}

func (m Members) identities() []identity {
	var all []identity
	for _, id := range m.UserIDs {
		all = append(all, identity{id, "SSO_USER"})
	}
	for _, id := range m.GroupIDs {
		all = append(all, identity{id, "SSO_GROUP"})
	}
	return all
}
