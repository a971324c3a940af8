package nodegroup

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/jsii-runtime-go"
	asg "github.com/cdktf/cdktf-provider-aws-go/aws/v19/autoscalinggroup"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// Mix tunes how a self-managed group chooses instances. The fields about spot need Node.Capacity to be [Spot].
type Mix struct {
	// Weights says, for each of Node.InstanceTypes, how much of Size one instance fills. Default: 1 each.
	Weights map[string]int
	// Requirements chooses instance types by attribute, in place of Node.InstanceTypes. Auto Scaling picks only
	// types of the image's architecture, so set Node.ImageType for ARM, or for an image with drivers. Default:
	// none.
	Requirements *Requirements
	// OnDemandStrategy is "prioritized" or "lowest-price". Default: prioritized, and with Requirements lowest-price.
	OnDemandStrategy string
	// OnDemandBase is how much of a spot group's size is always on-demand. Default: 0.
	OnDemandBase int
	// OnDemandPercent is the on-demand share of the rest. Default: 0.
	OnDemandPercent int
	// SpotStrategy is an allocation strategy of Auto Scaling. Default: "price-capacity-optimized".
	SpotStrategy string
	// SpotPools is the number of pools that the lowest-price strategy uses, 1 to 20. Default: 2.
	SpotPools int
	// SpotMaxPrice is the most to pay for an hour, such as "0.05". Default: the on-demand price.
	SpotMaxPrice string
}

// Requirements describes instance types by their attributes.
type Requirements struct {
	// VCPUs and MemoryMiB each need a Min.
	VCPUs, MemoryMiB Range
	// Accelerators is the number of GPUs or other accelerators. Default: any.
	Accelerators Range
	// CPUManufacturers lists some of "intel", "amd" and "amazon-web-services". Default: any.
	CPUManufacturers []string
	// Allowed and Excluded list types or patterns such as "m7*". Set at most one. Default: none.
	Allowed, Excluded []string
}

// Range is inclusive. A Max of 0 is no limit.
type Range struct {
	Min, Max int
}

const (
	lowestPrice, prioritized = "lowest-price", "prioritized"
	defaultSpotStrategy      = "price-capacity-optimized"

	defaultSpotPools, maxSpotPools = 2, 20
	maxWeight, maxTypePatterns     = 999, 400
)

var (
	spotStrategy = check.Known(defaultSpotStrategy, "capacity-optimized", "capacity-optimized-prioritized", lowestPrice)
	spotPrice    = check.Pattern(`\d*\.?\d+`, `a price in dollars with a decimal point, such as "0.05"`)
	typePattern  = check.Pattern(`[a-z0-9.*-]{1,30}`, `an instance type or a pattern such as "m7*"`)
	manufacturer = check.Known("intel", "amd", "amazon-web-services")
)

// mixed reports whether the group needs a mixed instances policy, where a launch template's one type will not do.
func mixed(s spec, mix Mix) bool {
	types := s.instanceTypes
	return s.Node.spot() || !check.IsZero(mix) || len(types) > 1 || token.HasList(types) || s.Node.existingTemplate() && len(types) > 0
}

func (mix Mix) check(f check.Field) Mix {
	mix.OnDemandStrategy = f.Field("OnDemandStrategy").Text(mix.OnDemandStrategy, check.Known(prioritized, lowestPrice))
	f.Field("OnDemandPercent").Between(mix.OnDemandPercent, 0, wholeGroup)
	mix.SpotStrategy = f.Field("SpotStrategy").Text(mix.SpotStrategy, spotStrategy)
	mix.SpotMaxPrice = f.Field("SpotMaxPrice").Text(mix.SpotMaxPrice, spotPrice)
	f.Field("SpotPools").Between(mix.SpotPools, 1, maxSpotPools)
	if mix.SpotPools != 0 && mix.SpotStrategy != lowestPrice && !token.In(mix.SpotStrategy) {
		f.Field("SpotPools").Fail("is only for the SpotStrategy %q: remove it", lowestPrice)
	}
	mix.Weights = checkWeights(f.Field("Weights"), mix.Weights)
	if mix.Requirements == nil {
		return mix
	}
	if strings.HasSuffix(mix.OnDemandStrategy, prioritized) || strings.HasSuffix(mix.SpotStrategy, prioritized) {
		f.Field("Requirements").Fail("gives no order of types, which a prioritized strategy needs: choose another strategy")
	}
	mix.Requirements = new(mix.Requirements.check(f.Field("Requirements")))
	return mix
}

func checkWeights(f check.Field, given map[string]int) map[string]int {
	if len(given) == 0 {
		return nil
	}
	weights := map[string]int{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		name := strings.ToLower(strings.TrimSpace(key))
		if weights[name] = given[key]; given[key] < 1 || given[key] > maxWeight {
			f.Key(key).Fail("%d is out of range: use 1 to %d", given[key], maxWeight)
		}
	}
	return weights
}

func checkMix(f check.Field, s spec, mix Mix) {
	switch {
	case s.Node.capacityBlock():
		check.Unused(f, mix, "with a CapacityBlock, which has one instance type: remove it")
		return
	case !s.Node.spot():
		check.Unused(f, mix, "on a group without spot: set Node.Capacity to nodegroup.Spot{}", "Weights", "Requirements", "OnDemandStrategy")
	}
	f.Field("OnDemandBase").Between(mix.OnDemandBase, 0, s.Size.Max)
	if mix.Requirements != nil && len(s.instanceTypes) > 0 {
		f.Field("Requirements").Fail("cannot be set with Node.InstanceTypes: remove one, or list the types in Requirements.Allowed")
	}
	for _, name := range slices.Sorted(maps.Keys(mix.Weights)) {
		if !slices.Contains(s.instanceTypes, name) {
			f.Field("Weights").Key(name).Fail("is not among the literal Node.InstanceTypes: add it there, or remove it")
		}
	}
	for _, name := range s.instanceTypes {
		if _, weighed := mix.Weights[name]; !weighed && mix.Weights != nil {
			f.Field("Weights").Reject(name, "has no weight, and Auto Scaling needs one for every type or none: add it")
		}
	}
}

func (r Requirements) check(f check.Field) Requirements {
	r.VCPUs.check(f.Field("VCPUs"), true)
	r.MemoryMiB.check(f.Field("MemoryMiB"), true)
	r.Accelerators.check(f.Field("Accelerators"), false)
	r.CPUManufacturers = f.Field("CPUManufacturers").List(r.CPUManufacturers, manufacturer)
	patterns := func(name string, list []string) []string {
		f.Field(name).AtMost(list, maxTypePatterns)
		return f.Field(name).List(list, func(f check.Field, value string) string { return typePattern(f, strings.ToLower(value)) })
	}
	if r.Allowed, r.Excluded = patterns("Allowed", r.Allowed), patterns("Excluded", r.Excluded); len(r.Allowed) > 0 && len(r.Excluded) > 0 {
		f.Field("Allowed").Fail("cannot be set with Excluded: remove one")
	}
	return r
}

func (r Range) check(f check.Field, required bool) {
	if required && r.Min == 0 {
		f.Field("Min").Fail("is required: set it to 1 or more")
	}
	f.Field("Min").Between(r.Min, 1, math.MaxInt32)
	f.Field("Max").Between(r.Max, r.Min, math.MaxInt32)
}

// The bindings' names, shortened.
type (
	typeOverride      = asg.AutoscalingGroupMixedInstancesPolicyLaunchTemplateOverride
	requirementsBlock = asg.AutoscalingGroupMixedInstancesPolicyLaunchTemplateOverrideInstanceRequirements
	vcpuBlock         = asg.AutoscalingGroupMixedInstancesPolicyLaunchTemplateOverrideInstanceRequirementsVcpuCount
	memoryBlock       = asg.AutoscalingGroupMixedInstancesPolicyLaunchTemplateOverrideInstanceRequirementsMemoryMib
	acceleratorBlock  = asg.AutoscalingGroupMixedInstancesPolicyLaunchTemplateOverrideInstanceRequirementsAcceleratorCount
)

func (r *Requirements) block() *requirementsBlock {
	block := &requirementsBlock{
		VcpuCount:        &vcpuBlock{Min: tf.Number(r.VCPUs.Min), Max: tf.Number(r.VCPUs.Max)},
		MemoryMib:        &memoryBlock{Min: tf.Number(r.MemoryMiB.Min), Max: tf.Number(r.MemoryMiB.Max)},
		CpuManufacturers: tf.Strings(r.CPUManufacturers), AllowedInstanceTypes: tf.Strings(r.Allowed), ExcludedInstanceTypes: tf.Strings(r.Excluded),
	}
	if r.Accelerators != (Range{}) {
		block.AcceleratorCount = &acceleratorBlock{Min: tf.Number(r.Accelerators.Min), Max: tf.Number(r.Accelerators.Max)}
	}
	return block
}

// mixedPolicy writes the whole distribution: the provider keeps the old value of whatever is left out.
func mixedPolicy(s spec, mix Mix, l launch) *asg.AutoscalingGroupMixedInstancesPolicy {
	template := &asg.AutoscalingGroupMixedInstancesPolicyLaunchTemplate{
		LaunchTemplateSpecification: &asg.AutoscalingGroupMixedInstancesPolicyLaunchTemplateLaunchTemplateSpecification{
			LaunchTemplateId: l.id, Version: l.version,
		},
	}
	onDemandStrategy := prioritized
	if mix.Requirements != nil {
		template.Override, onDemandStrategy = []*typeOverride{{InstanceRequirements: mix.Requirements.block()}}, lowestPrice
	} else if types := s.instanceTypes; len(types) > 0 && !token.HasList(types) {
		overrides := make([]*typeOverride, len(types))
		for i, name := range types {
			overrides[i] = &typeOverride{InstanceType: tf.String(name)}
			if mix.Weights != nil {
				overrides[i].WeightedCapacity = new(strconv.Itoa(mix.Weights[name]))
			}
		}
		template.Override = overrides
	}
	if !s.Node.spot() {
		mix.OnDemandPercent = wholeGroup
	}
	if mix.SpotStrategy == lowestPrice {
		mix.SpotPools = cmp.Or(mix.SpotPools, defaultSpotPools)
	}
	return &asg.AutoscalingGroupMixedInstancesPolicy{
		LaunchTemplate: template,
		InstancesDistribution: &asg.AutoscalingGroupMixedInstancesPolicyInstancesDistribution{
			OnDemandAllocationStrategy:          tf.String(cmp.Or(mix.OnDemandStrategy, onDemandStrategy)),
			OnDemandBaseCapacity:                jsii.Number(mix.OnDemandBase),
			OnDemandPercentageAboveBaseCapacity: jsii.Number(mix.OnDemandPercent),
			SpotAllocationStrategy:              tf.String(cmp.Or(mix.SpotStrategy, defaultSpotStrategy)),
			SpotInstancePools:                   jsii.Number(mix.SpotPools),
			SpotMaxPrice:                        tf.String(mix.SpotMaxPrice),
		},
	}
}

// overrideTokenTypes lists the instance types of a token list, which mixedPolicy cannot count.
func overrideTokenTypes(resource asg.AutoscalingGroup, types []string) {
	if token.HasList(types) {
		dynamicBlock(resource, "mixed_instances_policy.launch_template.dynamic.override", tf.Strings(types),
			map[string]any{"instance_type": "${each.value}"})
	}
}
