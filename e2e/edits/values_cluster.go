package edits

import (
	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
)

// fixed is the theme of what a cluster keeps for life.
const fixed = "fixed"

const severalRoles = "it is refused, as the options are those of several roles"

var clusterRules = rules{
	"eks.ClusterProps.Name":                     values("test", "other").required().in(fixed).guarded(),
	"eks.ClusterProps.KubernetesVersion":        values("1.34", "1.35").required().in("version").guarded(),
	"eks.ClusterProps.VPCID":                    values("{vpc 1}", "{vpc 1}").required(),
	"eks.ClusterProps.SubnetIDs":                values(list("{subnet a1}", "{subnet b1}"), list("{subnet a1}", "{subnet b1}", "{subnet b2}")).required(),
	"eks.ClusterProps.ControlPlaneSubnetIDs":    values(list("{subnet a2}", "{subnet b2}"), list("{subnet a1}", "{subnet b2}")).in("subnets"),
	"eks.ClusterProps.IPFamily":                 values(eks.IPv4, eks.IPv6).in("version").guarded(),
	"eks.ClusterProps.ServiceCIDR":              values("172.21.0.0/16", "172.22.0.0/16").in(fixed).guarded(),
	"eks.ClusterProps.Endpoint":                 values(eks.PublicAndPrivateEndpoint, eks.PublicAndPrivateEndpoint),
	"eks.ClusterProps.PublicAccessCIDRs":        values(list("203.0.113.0/24"), list("198.51.100.0/24")),
	"eks.ClusterProps.ExtraSecurityGroupIDs":    values(list("{group 1}"), list("{group 2}")),
	"eks.ClusterProps.UpgradePolicy":            values(eks.StandardSupport, eks.ExtendedSupport),
	"eks.ClusterProps.ScalingTier":              values("tier-xl", "tier-2xl"),
	"eks.ClusterProps.ComputeElsewhere":         in("subnets"),
	"eks.ClusterProps.RestrictNodeTraffic":      in("ports"),
	"eks.ClusterProps.PrimarySecurityGroupOnly": skip("it is fixed for life, and rules out the options of both security groups"),
	"eks.ClusterProps.AuthenticationMode":       values(eks.AccessEntriesAndConfigMap, eks.AccessEntriesOnly).in(fixed).guarded(),
	// The plan refuses to replace both security groups at once.
	"eks.ClusterProps.ControlPlaneSecurityGroup.Name":        in("control-plane"),
	"eks.ClusterProps.ControlPlaneSecurityGroup.Description": in("control-plane"),

	"eks.ClusterProps.NodeRole.Name":        skip(severalRoles),
	"eks.ClusterProps.NodeRole.NamePrefix":  skip(severalRoles),
	"eks.ClusterProps.NodeRole.ExistingARN": skip(severalRoles),
	"eks.ClusterProps.PodNetwork":           in("pods"),
	"eks.PodNetwork.SubnetIDs":              values(list("{subnet a2}", "{subnet b2}"), list("{subnet a1}", "{subnet b2}")),
	"eks.ClusterProps.Outpost":              skip("a local cluster takes no managed group, and each of its fields replaces it"),
	"eks.ClusterProps.Role.Name":            in(fixed).guarded(),
	"eks.ClusterProps.Role.NamePrefix":      in("version").guarded(),
	"eks.ClusterProps.Role.Path":            in("version").guarded(),
	"eks.ClusterProps.Role.ExistingARN":     in("outside").guarded(),
	"eks.ClusterProps.RoleDefaults.Path":    in(fixed),
	"eks.RemoteNetworks.NodeCIDRs":          values(list("172.16.0.0/18"), list("172.16.0.0/18", "172.17.0.0/18")).required(),
	"eks.RemoteNetworks.PodCIDRs":           values(list("172.18.0.0/18"), list("172.19.0.0/18")),
	"eks.IRSA.Disabled":                     in("ports"),
	"eks.IRSA.Audiences":                    skip("moto cannot change the audiences of an OIDC provider"),
	"eks.IRSA.Thumbprints":                  values(list("9e99a48a9960b14926bb7f3b02e22da2b0ab7280"), list("06b25927c42a721631c1efd9431e648fa62e1e39")),

	"eks.ClusterProps.Admins":         values(list(outside("admin"), outside("a")), list(outside("b"), outside("admin"))).in(access),
	"eks.ClusterProps.CreatorIsAdmin": in(access),
	"eks.ClusterProps.AccessEntries":  in(access),
	"eks.AccessEntry.PrincipalARN":    values(outside("team"), outside("other-team")).required(),
	"eks.AccessEntry.Type":            values(eks.LinuxNodeEntry, eks.WindowsNodeEntry).in("ports"),
	"eks.AccessPolicy.Name":           values(eks.ViewPolicy, eks.EditPolicy).required(),
	"eks.IdentityProvider.IssuerURL":  values("https://a.example.com", "https://b.example.com").required(),
	"eks.IdentityProvider.ClientID":   values("a", "b").required(),

	"eks.ClusterProps.Addons":            keys("aws-ebs-csi-driver", eks.VPCCNI),
	"eks.Addon.Skip":                     in("ports"),
	"eks.Addon.Version":                  values("v1.0.0-eksbuild.1", eks.DefaultAddonVersion),
	"eks.Addon.Configuration":            values("a: 1", "b: 2"),
	"eks.Addon.Identity":                 values(iam.PodIdentity, iam.IRSA).in("identity"),
	"eks.Addon.ConflictsOnCreate":        values(eks.OverwriteConflicts, eks.FailOnConflicts),
	"eks.Addon.ConflictsOnUpdate":        values(eks.PreserveConflicts, eks.FailOnConflicts),
	"eks.Addon.BeforeCompute":            in("subnets"),
	"eks.AddonProps.Addon.BeforeCompute": skip("it is only for the add-ons of ClusterProps"),

	"eks.ClusterProps.AutoMode":               in("auto"),
	"eks.AutoMode.NodePools":                  values([]eks.NodePool{eks.SystemPool}, []eks.NodePool{eks.SystemPool, eks.GeneralPurposePool}),
	"eks.AutoMode.NodeRole.Name":              in(fixed).guarded(),
	"eks.AutoMode.NodeRole.NamePrefix":        in("auto-role").guarded(),
	"eks.AutoMode.NodeRole.Path":              in("auto-role").guarded(),
	"eks.AutoMode.NodeRole.ExistingARN":       in("outside").guarded(),
	"eks.AutoMode.CustomPoolRole.ExistingARN": values("{role 3}", "{role 4}"),

	// A new key makes the provider sleep, so only two themes have one.
	"eks.ClusterProps.Encryption":       always(eks.AWSOwnedKey{}),
	"eks.CreatedKey.RotationDays":       values(90, 180),
	"eks.CreatedKey.DeletionWindowDays": values(7, 14),
	"eks.CreatedKey.Administrators":     values(list(outside("a")), list(outside("b"))),
	"eks.CreatedKey.Users":              values(list(outside("c")), list(outside("d"))),
	"eks.CreatedKey":                    in("identity"),
	"eks.ExistingKey":                   in("outside"),
	"eks.ExistingKey.ARN":               values("{key 1}", "{key 2}").required(),

	"eks.ExistingClusterProps.Name":                 values("{cluster 1}", "{cluster 1}").required().literal(),
	"eks.ExistingClusterProps.KubernetesVersion":    values("1.34", "1.34"),
	"eks.ExistingClusterProps.IPFamily":             values(eks.IPv4, eks.IPv4),
	"eks.ExistingClusterProps.NodeSecurityGroupID":  values("{group 1}", "{group 2}"),
	"eks.ExistingClusterProps.SubnetIDs":            in(prefixed),
	"eks.ExistingClusterProps.NodeRole.Name":        skip(severalRoles),
	"eks.ExistingClusterProps.NodeRole.NamePrefix":  skip(severalRoles),
	"eks.ExistingClusterProps.NodeRole.ExistingARN": skip(severalRoles),
	"eks.ExistingClusterProps.CNIHasRole":           skip("it says that someone else has given the CNI a role"),

	"eks.Logs.Types":         values([]eks.LogType{eks.SchedulerLog}, []eks.LogType{}),
	"eks.Logs.ExistingGroup": in("outside").guarded(),
	"eks.Logs.RetentionDays": values(30, eks.KeepForever),
	"eks.Logs.Class":         values("INFREQUENT_ACCESS", "STANDARD").in(fixed).guarded(),
}

var clusterThemes = map[string]rules{
	"identity": {"eks.ClusterProps.Encryption": choices(eks.CreatedKey{})},
	"outside":  {"eks.ClusterProps.Encryption": choices(eks.ExistingKey{}).guarded()},
	// The plan refuses to take vpc-cni's role away while it replaces the nodes' role.
	prefixed: {"eks.ClusterProps.Addons": keys("aws-ebs-csi-driver")},
	"ports": {
		"eks.ClusterProps.Addons":      keys(eks.CoreDNS),
		"eks.AccessEntry.PrincipalARN": always("{role 1}"),
	},
	"subnets": {
		"eks.ClusterProps.Endpoint": values(eks.PublicEndpoint, eks.PrivateEndpoint).in("subnets"),
		"eks.ClusterProps.Addons":   keys("aws-guardduty-agent"),
	},
	still: {
		"eks.ClusterProps.Admins":         always(list(outside("admin"))),
		"eks.ClusterProps.RemoteNetworks": always(eks.RemoteNetworks{NodeCIDRs: list("172.16.0.0/18")}),
	},
}
