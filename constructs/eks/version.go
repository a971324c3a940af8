package eks

import (
	"fmt"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/dataawsekscluster"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

var parityKeys = [2]string{"even", "odd"}

// guardVersion refuses a plan that skips a minor version or goes down.
//
// A guard cannot read a key and write it in the same deploy, so it has two: each version writes
// the one for its parity, and finds the version before it in the other.
func (c *Cluster) guardVersion() {
	minor, literal := check.Minor(c.state.Version)
	if !literal {
		c.guardVersionToken()
		return
	}
	before := fmt.Sprintf("1.%d", minor-1)
	guard.New(c.state.Home, "version-guard", func(r *guard.Record) {
		// This is read from the cluster, so an upgrade that fails is not recorded.
		r.Write(parityKeys[minor%2], c.state.LiveVersion)
		r.Require(r.Recall(parityKeys[1-minor%2], before)+` == "`+before+`"`, "EKS upgrades a cluster by one minor version at a time, so KubernetesVersion can become "+
			c.state.Version+" only from "+before+". Deploy each version in turn. If the cluster is already there, or EKS can still roll it back to "+
			c.state.Version+", run "+r.Forget()+".")
	}, c.state.ARN)
}

// guardVersionToken is for a version that only Terraform knows, and whose parity cannot choose a key. It costs a lookup.
func (c *Cluster) guardVersionToken() {
	site := c.state.Home
	// The id is unknown until the cluster exists. Through a local, the lookup does not wait for the cluster's update.
	live := tf.Lookup(site, dataawsekscluster.NewDataAwsEksCluster, &dataawsekscluster.DataAwsEksClusterConfig{
		Name: cdktf.NewTerraformLocal(site.Scope, new("deployed-name"), c.state.ID).AsString(),
	}, "deployed", site.PathInStack())
	running := "data." + tf.Address(live)
	guard.New(site, "version-guard", func(r *guard.Record) {
		minor := tf.MinorVersion(c.state.Address)
		// A later literal finds the keys as if each version so far had been one.
		for parity, key := range parityKeys {
			r.Write(key, tf.Raw(fmt.Sprintf("1.${%s - (%[1]s + %d) %% 2}", minor, parity)))
		}
		r.Require("contains([0, 1], "+minor+" - "+tf.MinorVersion(running)+")",
			"The cluster runs Kubernetes "+tf.Raw("${"+running+".version}")+", and EKS upgrades a cluster by one minor version at a time. "+
				"Deploy each version in turn. If EKS can still roll the cluster back, write KubernetesVersion as a literal, and run "+r.Forget()+".")
	}, c.state.ARN)
}
