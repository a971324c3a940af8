package eks

import (
	"fmt"
	"slices"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/guard"
)

// AuthenticationMode says where a cluster looks up who may use it. A cluster can move from
// ConfigMapOnly to AccessEntriesAndConfigMap, and from there to AccessEntriesOnly, but never back.
type AuthenticationMode string

const (
	// ConfigMapOnly uses the aws-auth ConfigMap, which is yours to manage. The library makes
	// no access entries, and whoever creates the cluster is its admin.
	ConfigMapOnly AuthenticationMode = "CONFIG_MAP"
	// AccessEntriesAndConfigMap uses a principal's access entry, or aws-auth if it has none.
	AccessEntriesAndConfigMap AuthenticationMode = "API_AND_CONFIG_MAP"
	// AccessEntriesOnly ignores aws-auth.
	AccessEntriesOnly AuthenticationMode = "API"
)

// authenticationModes is in the order in which a cluster can take them.
var authenticationModes = []AuthenticationMode{ConfigMapOnly, AccessEntriesAndConfigMap, AccessEntriesOnly}

func (p *ClusterProps) checkAuthentication(r *check.Report) {
	p.AuthenticationMode = check.Choice(r.Field("AuthenticationMode"), p.AuthenticationMode, authenticationModes...)
	if p.AuthenticationMode == ConfigMapOnly {
		check.Unused(r.Root(), ClusterProps{
			Admins: p.Admins, CreatorIsAdmin: p.CreatorIsAdmin, AccessEntries: p.AccessEntries, AutoMode: p.AutoMode, RemoteNetworks: p.RemoteNetworks,
		}, "without access entries: remove it, or set AuthenticationMode to eks.AccessEntriesAndConfigMap")
	}
}

// requireModeInOrder refuses a change of mode that EKS refuses. Each deploy records its mode
// under a key of that mode's own, and reads what earlier deploys left under the others.
func (c *Cluster) requireModeInOrder(r *guard.Record, mode AuthenticationMode) {
	const unset = "mode-unset"
	key := func(mode AuthenticationMode) string { return "mode-" + string(mode) }
	if mode == "" {
		live := r.Write(unset, *c.Resource.GetStringAttribute(new("access_config[0].authentication_mode")))
		r.Require(fmt.Sprintf("%s != %q || %s != %[2]q", r.Recall(key(ConfigMapOnly), ""), ConfigMapOnly, live),
			"Without AuthenticationMode the cluster would stay on aws-auth alone, and refuse the library's access entries. "+
				"Keep eks.ConfigMapOnly, or set eks.AccessEntriesAndConfigMap.")
		return
	}
	r.Write(key(mode), string(mode))
	had := func(earlier AuthenticationMode) string {
		return fmt.Sprintf("contains([%s, %s], %q)", r.Recall(unset, ""), r.Recall(key(earlier), ""), earlier)
	}
	for _, later := range authenticationModes[slices.Index(authenticationModes, mode)+1:] {
		r.Require("!"+had(later), "The cluster's authentication mode is "+string(later)+", and EKS cannot go back to "+string(mode)+". Undo the edit of AuthenticationMode.")
	}
	if mode == AccessEntriesOnly {
		r.Require("!"+had(ConfigMapOnly)+" || "+had(AccessEntriesAndConfigMap),
			"EKS cannot go from aws-auth alone to access entries alone. Deploy eks.AccessEntriesAndConfigMap first.")
	}
}
