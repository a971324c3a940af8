package eks

import (
	"fmt"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/partition"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// protect adds the guards that outlast the cluster's own prevent_destroy, which
// Terraform forgets when the construct is renamed or removed.
func (c *Cluster) protect(p ClusterProps, network model.Network) {
	site, allowDestroy := c.state.Home, p.AllowDestroy
	c.state.Address = tf.Address(c.Resource)
	c.guardVersion()
	c.guardFixedSettings(p, network)
	switch {
	case !site.Stack.V6 || c.state.Outpost:
	case c.hasAllSettings():
		tf.Override(c.Resource, "deletion_protection", !allowDestroy)
	case token.In(string(site.Partition)):
		tf.Override(c.Resource, "deletion_protection", tf.Raw(fmt.Sprintf("${contains([%q, %q], %s) ? %t : null}",
			partition.Commercial, partition.GovCloud, tf.Local(c, "partition", string(site.Partition)), !allowDestroy)))
	}

	if allowDestroy {
		return
	}
	c.protectNetwork(p, network)
	// This address follows the cluster's name, not its construct. A renamed construct
	// would replace it, so that plan is refused before it removes access and add-ons.
	id := site.ID(c.state.Name)
	site.Scope, site.After = site.Stack.Reserved("protection"), nil
	sameCluster := tf.Untyped(site, id, "terraform_data", &cdktf.TerraformResourceLifecycle{PreventDestroy: new(true)})
	tf.Override(sameCluster, "triggers_replace", c.state.ARN)
}
