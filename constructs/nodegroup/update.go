package nodegroup

import (
	"math"
	"slices"
	"time"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksnodegroup"

	"github.com/cdktfeks/cdktf-eks/constructs/partition"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// Update says how EKS replaces the nodes of a managed group.
type Update struct {
	// MaxUnavailable is the number of nodes replaced at once, up to 100. Default: MaxUnavailablePercent decides.
	MaxUnavailable int
	// MaxUnavailablePercent is the same as a share of the group. Default: 33.
	MaxUnavailablePercent int
	// Strategy needs provider 6. Default: SurgeFirst, or RemoveFirst with reserved capacity, which has no room for
	// an extra node.
	Strategy UpdateStrategy
	// Force removes a node even if a pod disruption budget keeps it from draining. Default: the update fails.
	Force bool
}

// UpdateStrategy is the order in which EKS adds and removes nodes.
type UpdateStrategy string

const (
	// SurgeFirst launches new nodes before it removes old ones.
	SurgeFirst UpdateStrategy = "DEFAULT"
	// RemoveFirst never has more nodes than the group's size.
	RemoveFirst UpdateStrategy = "MINIMAL"
)

// Repair has EKS act on unhealthy nodes. Its zero value uses EKS's own rules; each field needs provider 6.
type Repair struct {
	// MaxParallel is the number of nodes repaired at once, and MaxParallelPercent the same as a share of the
	// unhealthy ones. Set at most one. Default: EKS's.
	MaxParallel, MaxParallelPercent int
	// MaxUnhealthy is the number of unhealthy nodes above which repairs stop, and MaxUnhealthyPercent the same as
	// a share of the group. Set at most one. Default: EKS's.
	MaxUnhealthy, MaxUnhealthyPercent int
	// Overrides change what EKS does for particular faults. Default: none.
	Overrides []RepairOverride
}

// RepairOverride is the repair for one fault. All fields are required.
type RepairOverride struct {
	// Condition is a node condition, such as "AcceleratedHardwareReady".
	Condition string
	// Reason is the condition's reason, such as "NvidiaXID13Error".
	Reason string
	// Wait is how long the fault must last, in whole minutes.
	Wait time.Duration
	// Action is "Replace", "Reboot" or "NoAction".
	Action string
}

const (
	defaultUnavailablePercent = 33
	maxUnavailable            = 100
	wholeGroup                = 100
)

// countOrPercent checks a field and its Percent twin, of which at most one may be set.
func countOrPercent(f check.Field, name string, count, maxCount, percent int) {
	f.Field(name).Between(count, 1, maxCount)
	f.Field(name+"Percent").Between(percent, 1, wholeGroup)
	if count != 0 && percent != 0 {
		f.Field(name).Fail("cannot be set with %sPercent: remove one", name)
	}
}

// writesDefaults reports whether EKS is known to have node repair and update strategies in the partition.
// There their defaults are written too, since a setting that is left out stays as it was.
func writesDefaults(p partition.Partition) bool {
	return slices.Contains([]partition.Partition{partition.Commercial, partition.GovCloud, partition.China}, p)
}

func (u Update) check(f check.Field) Update {
	countOrPercent(f, "MaxUnavailable", u.MaxUnavailable, maxUnavailable, u.MaxUnavailablePercent)
	if u.Strategy = UpdateStrategy(f.Field("Strategy").Text(string(u.Strategy), check.Known(SurgeFirst, RemoveFirst))); u.Strategy != "" {
		f.Field("Strategy").NeedsV6()
	}
	return u
}

func (u Update) withDefaults(s spec, providerV6 bool) Update {
	if u.MaxUnavailable == 0 && u.MaxUnavailablePercent == 0 {
		u.MaxUnavailablePercent = defaultUnavailablePercent
	}
	switch {
	case u.Strategy != "" || !providerV6 || !writesDefaults(s.cluster.Partition):
	case s.Node.reserved():
		u.Strategy = RemoveFirst
	default:
		u.Strategy = SurgeFirst
	}
	return u
}

func (u Update) config() *eksnodegroup.EksNodeGroupUpdateConfig {
	return &eksnodegroup.EksNodeGroupUpdateConfig{
		MaxUnavailable: tf.Number(u.MaxUnavailable), MaxUnavailablePercentage: tf.Number(u.MaxUnavailablePercent),
	}
}

func checkRepair(f check.Field, given *Repair) *Repair {
	if given == nil || check.IsZero(*given) {
		return given
	}
	f.NeedsV6()
	repair := *given
	countOrPercent(f, "MaxParallel", repair.MaxParallel, math.MaxInt32, repair.MaxParallelPercent)
	countOrPercent(f, "MaxUnhealthy", repair.MaxUnhealthy, math.MaxInt32, repair.MaxUnhealthyPercent)
	repair.Overrides = slices.Clone(repair.Overrides)
	for i := range repair.Overrides {
		entry, o := f.Field("Overrides").Index(i), &repair.Overrides[i]
		o.Condition = entry.Field("Condition").Required(o.Condition, check.Any, `set one such as "AcceleratedHardwareReady"`)
		o.Reason = entry.Field("Reason").Required(o.Reason, check.Any, `set one such as "NvidiaXID13Error"`)
		o.Action = entry.Field("Action").Required(o.Action, check.Known("Replace", "Reboot", "NoAction"), `set "Replace", "Reboot" or "NoAction"`)
		if o.Wait < time.Minute || o.Wait%time.Minute != 0 {
			entry.Field("Wait").Fail("%v is not a whole number of minutes: use one such as 10*time.Minute", o.Wait)
		}
	}
	return &repair
}

// repairBlock holds the attributes of node_repair_config that the bindings lack.
type repairBlock struct {
	Enabled             bool                  `json:"enabled"`
	MaxParallel         int                   `json:"max_parallel_nodes_repaired_count,omitempty"`
	MaxParallelPercent  int                   `json:"max_parallel_nodes_repaired_percentage,omitempty"`
	MaxUnhealthy        int                   `json:"max_unhealthy_node_threshold_count,omitempty"`
	MaxUnhealthyPercent int                   `json:"max_unhealthy_node_threshold_percentage,omitempty"`
	Overrides           []repairOverrideBlock `json:"node_repair_config_overrides,omitempty"`
}

type repairOverrideBlock struct {
	Condition string `json:"node_monitoring_condition"`
	Reason    string `json:"node_unhealthy_reason"`
	Minutes   int    `json:"min_repair_wait_time_mins"`
	Action    string `json:"repair_action"`
}

func (r *Repair) block() repairBlock {
	block := repairBlock{true, r.MaxParallel, r.MaxParallelPercent, r.MaxUnhealthy, r.MaxUnhealthyPercent, nil}
	for _, o := range r.Overrides {
		block.Overrides = append(block.Overrides, repairOverrideBlock{o.Condition, o.Reason, int(o.Wait.Minutes()), o.Action})
	}
	return block
}
