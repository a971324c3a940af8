package nodegroup

import (
	"cmp"
	"strconv"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/launchtemplate"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/placementgroup"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// Placement puts a group's nodes in a placement group: a new one, or with ExistingName one made elsewhere.
type Placement struct {
	// Strategy is required for a new placement group. With ExistingName it is optional, and tells the library
	// which strategy that group has.
	Strategy PlacementStrategy
	// Name is a new group's exact name. Default: a generated one.
	Name string
	// ExistingName names a group made elsewhere. Default: none.
	ExistingName string
	// Partitions is the number of partitions of a new group, 1 to 7. Default: 2.
	Partitions int
	// Partition puts all nodes in one partition. Default: EC2 spreads them over all.
	Partition int
}

// PlacementStrategy is how EC2 places the instances of a placement group.
type PlacementStrategy string

const (
	// ClusterPlacement packs nodes close together in one zone, so the group needs exactly one subnet.
	ClusterPlacement PlacementStrategy = "cluster"
	// SpreadPlacement puts each node on its own rack, at most seven in a zone.
	SpreadPlacement PlacementStrategy = "spread"
	// PartitionPlacement divides nodes among partitions that share no rack.
	PartitionPlacement PlacementStrategy = "partition"
)

const (
	defaultPartitions, maxPartitions = 2, 7
	maxSpreadInZone                  = 7
	maxEC2Name                       = 255
)

var placementName = check.Pattern(`[ -~]{1,255}`, "up to 255 ASCII characters")

func (p Placement) check(f check.Field) Placement {
	if check.IsZero(p) {
		return p
	}
	p.Strategy = check.Choice(f.Field("Strategy"), p.Strategy, ClusterPlacement, SpreadPlacement, PartitionPlacement)
	p.Name = f.Field("Name").Text(p.Name, placementName)
	p.ExistingName = f.Field("ExistingName").Text(p.ExistingName, placementName)
	partitions := maxPartitions
	if p.ExistingName != "" {
		check.Unused(f, p, "on an existing placement group: remove it", "ExistingName", "Strategy", "Partition")
	} else {
		partitions = cmp.Or(p.Partitions, defaultPartitions)
		if p.Strategy == "" {
			f.Field("Strategy").Fail("is required: set one such as nodegroup.ClusterPlacement, or set ExistingName")
		}
	}
	f.Field("Partitions").Between(p.Partitions, 1, maxPartitions)
	f.Field("Partition").Between(p.Partition, 1, partitions)
	if p.Strategy != PartitionPlacement && (p.Partitions != 0 || p.Partition != 0) {
		f.Fail("has partitions without the partition strategy: set Strategy to PartitionPlacement, or remove them")
	}
	return p
}

func checkPlacement(r *check.Report, s spec) {
	f, p := r.Field("Node.Placement"), s.Node.Placement
	switch {
	case check.IsZero(p):
	case s.Node.capacityBlock():
		f.Fail("cannot be used with a CapacityBlock, which EC2 places itself: remove it")
	case s.Node.reserved() && p.ExistingName == "":
		f.Warn("makes a new placement group, which the reservation is not in, so nodes may not launch: " +
			"set ExistingName to the reservation's group, or remove Placement")
	}
	for _, it := range s.instances {
		if p.Strategy == ClusterPlacement && it.Burstable() {
			f.Field("Strategy").Fail("is ClusterPlacement, which takes no burstable type such as %s: change one", it.Name)
		}
	}
	room := maxSpreadInZone * len(s.subnets)
	if p.Strategy == SpreadPlacement && s.Size.Max > room && !token.HasList(s.subnets) {
		f.Field("Strategy").Warn("is SpreadPlacement, which holds %d nodes in a zone, so the group cannot grow past %d", maxSpreadInZone, room)
	}
}

// buildPlacement returns the template's block, and the placement group if it is a new one. There is no block unless
// one was asked for: EC2 refuses a template with an empty one.
func buildPlacement(site tf.Site, s spec) (*launchtemplate.LaunchTemplatePlacement, placementgroup.PlacementGroup) {
	p := s.Node.Placement
	if check.IsZero(p) {
		return nil, nil
	}
	var created placementgroup.PlacementGroup
	name := tf.String(p.ExistingName)
	if name == nil {
		if p.Strategy == PartitionPlacement {
			p.Partitions = cmp.Or(p.Partitions, defaultPartitions)
		}
		// A placement group takes no prefix, so its name changes with all that would replace it.
		const maxClusterName = 100
		suffix := names.Fit(maxEC2Name-maxClusterName-1, s.id, string(p.Strategy), names.Hash(s.path, strconv.Itoa(p.Partitions)))
		created = tf.New(site, "placement", placementgroup.NewPlacementGroup, &placementgroup.PlacementGroupConfig{
			Name: tf.String(cmp.Or(p.Name, s.cluster.Name+"-"+suffix)), Strategy: tf.String(p.Strategy),
			PartitionCount: tf.Number(p.Partitions), Tags: site.TagMap(),
		})
		name = created.Name()
	}
	return &launchtemplate.LaunchTemplatePlacement{GroupName: name, PartitionNumber: tf.Number(p.Partition)}, created
}
