package eks

import (
	"math"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/attach"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// Compute describes EC2 nodes that your own resource or module launches.
type Compute struct {
	// Resource is required: the resource or module that Terraform has finished creating once the nodes exist. It
	// may be in the cluster's stack or in a later one.
	Resource ComputeResource
	// Nodes is how many it starts with. Default: 1.
	Nodes int
	// TaintKeys are the keys of the nodes' NoSchedule and NoExecute taints. Default: none.
	TaintKeys []string
	// Windows prepares the cluster for Windows nodes, which run no add-ons. Default: false.
	Windows bool
}

// ComputeResource is any Terraform resource or module.
type ComputeResource interface {
	constructs.IConstruct
	cdktf.ITerraformDependable
}

// AddCompute tells the cluster of nodes that your own resource or module launches. Add-ons, Karpenter and Ready
// then wait for them, as for a node group.
//
// A resource is also made to wait for vpc-cni. A module is not, because that would leave its data sources unknown
// in the plan. The nodes' role still needs an access entry: see [Cluster.Grant].
func (c *Cluster) AddCompute(compute Compute) error {
	if check.IsNil(compute.Resource) || tf.StackOf(compute.Resource) == nil {
		r := check.Within(c, compute)
		r.Field("Resource").Fail("is required: pass the resource or module that launches the nodes")
		return r.Err()
	}
	r := check.Within(tf.Self(compute.Resource), compute)
	view := attach.To(r, c)
	r.Field("Nodes").Between(compute.Nodes, 1, math.MaxInt32)
	taints := r.Field("TaintKeys").List(r.Field("TaintKeys").Static(compute.TaintKeys), check.LabelKey)
	if compute.Windows && c.state.IPv6 {
		r.Field("Windows").Fail("is set, but EKS has no Windows on IPv6: use an IPv4 cluster")
	}
	if err := r.Err(); err != nil {
		return err
	}

	site := view.SiteOf(r.Scope)
	step := model.Step{Needs: view.ExpectNodes(site, model.Nodes{Windows: compute.Windows})}
	if _, isResource := compute.Resource.(cdktf.TerraformResource); !isResource {
		step.Needs = nil
	}
	fact := model.Compute{Kind: model.LinuxNodes, Nodes: max(compute.Nodes, 1), Taints: taints, Resource: view.AddStep(site, compute.Resource, step)}
	fact.Opaque = true
	if compute.Windows {
		fact.Kind = model.WindowsNodes
	}
	view.AddCompute(fact)
	return nil
}
