package edits

// guardRules mark the edits that the library refuses wherever they occur.
var guardRules = merged(
	// Terraform does not launch these nodes, so it cannot replace them before their role goes.
	fixedRole("karpenter.Props.NodeRole"),
	fixedRole("karpenter.Props.WindowsNodeRole"),
	fixedRole("hybrid.NodeRoleProps.Role"),
	fixedRole("eks.AutoMode.CustomPoolRole"),
	rules{
		"karpenter.Props.InstanceProfile": guarded(),

		// Running nodes, pods or people would be shut out for a while.
		"eks.ClusterProps.NodeSecurityGroup.ExistingID":         guarded(),
		"eks.ClusterProps.ControlPlaneSecurityGroup.ExistingID": guarded(),
		"eks.ClusterProps.IdentityProviders":                    guarded(),
		"eks.PodNetwork.NetworkPolicy":                          guarded(),
		"eks.ClusterProps.Addons.Identity":                      guarded(),
		// The provider cannot remove these.
		"eks.IRSA.Thumbprints": guarded(),

		// The addresses of entries, rules and attachments follow from how these are written.
		"eks.ClusterProps.Admins":      guardedAsToken(),
		"eks.AccessEntry.PrincipalARN": guardedAsToken(),
		"eks.RemoteNetworks.NodeCIDRs": guardedAsToken(),
		"eks.RemoteNetworks.PodCIDRs":  guardedAsToken(),
		"firewall.Rule.Peer":           guardedAsToken(),
		"iam.RoleOptions.ExistingARN":  guardedAsToken(),
	})

// movableKinds can be renamed and moved in any plan. The others own something that AWS allows only once.
var movableKinds = []string{"managed", "self"}

func fixedRole(key string) rules {
	return rules{key + ".Name": guarded(), key + ".NamePrefix": guarded(), key + ".Path": guarded(), key + ".ExistingARN": guarded()}
}
