package karpenter

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/kubelet"
	"github.com/cdktfeks/cdktf-eks/internal/yamldoc"
)

// NodePool says which nodes Karpenter may launch, and when it removes them. The zero
// value allows on-demand amd64 instances of the c, m and r categories from their
// third generation, up to 1,000 CPUs in all.
type NodePool struct {
	// NodeClass is a key of [Install.NodeClasses]. Default: "default".
	NodeClass string
	// CapacityTypes defaults to OnDemand. Of several, Karpenter prefers Reserved, then Spot.
	CapacityTypes []CapacityType
	// Architectures are "amd64" and "arm64". Default: amd64, unless the pool names its
	// instance types, families or CPU makers, or its class names an image.
	Architectures []string
	// InstanceTypes defaults to the c, m and r categories, unless Requirements choose
	// by type, family, category, GPU or accelerator.
	InstanceTypes []string
	// Requirements narrow the choice by any node label. A requirement replaces the pool's default for the same
	// label, so asking for the category "t" replaces "c, m and r". One with NotIn or DoesNotExist only narrows
	// that default. Default: none.
	Requirements []Requirement
	// Labels go on each node. Default: none.
	Labels map[string]string
	// Taints keep pods off the nodes unless they tolerate them. Default: none.
	Taints []Taint
	// StartupTaints are taints that a DaemonSet removes once the node is ready for pods. Default: none.
	StartupTaints []Taint
	// Limits caps the sum of the nodes' resources: {"memory": "4000Gi"}. Default: 1000 "cpu".
	Limits map[string]string
	// Weight is 1 to 100, and Karpenter tries heavier pools first. Default: none.
	Weight int
	// Consolidation says which nodes Karpenter may remove to save money. Default:
	// WhenEmptyOrUnderutilized.
	Consolidation Consolidation
	// ConsolidateAfter is how long a node's pods must be unchanged first: whole seconds,
	// [Immediately] or [Never]. Default: a minute.
	ConsolidateAfter time.Duration
	// ExpireAfter is a node's longest life: whole seconds, or [Never]. Default: Karpenter's, 720 hours.
	ExpireAfter time.Duration
	// Spec is YAML for the rest of the NodePool's spec, such as disruption.budgets. It may also hold a setting
	// that has a field above, if that field is unset or agrees. Default: none.
	Spec string
}

// CapacityType is a way of paying for instances.
type CapacityType string

// The capacity types.
const (
	OnDemand CapacityType = "on-demand"
	Spot     CapacityType = "spot"
	// Reserved needs capacityReservationSelectorTerms in the class's Spec.
	Reserved CapacityType = "reserved"
)

// Consolidation is a NodePool's consolidation policy.
type Consolidation string

// The consolidation policies.
const (
	WhenEmptyOrUnderutilized Consolidation = "WhenEmptyOrUnderutilized"
	WhenEmpty                Consolidation = "WhenEmpty"
	Balanced                 Consolidation = "Balanced"
)

// Requirement constrains one label of the nodes.
type Requirement struct {
	// Key is required: "karpenter.k8s.aws/instance-cpu", "topology.kubernetes.io/zone".
	Key string
	// Operator is In, NotIn, Exists, DoesNotExist, Gt, Gte, Lt or Lte. Default: In.
	Operator string
	// Values has none for Exists and DoesNotExist, and one whole number for a comparison.
	Values []string
	// MinValues is how many different values a launch must be able to choose from, 1 to 50.
	// Default: none.
	MinValues int
}

// Taint is a Kubernetes taint. Node groups and Karpenter's pools share the type, which has these fields:
//
//	Key    string // Required.
//	Value  string // Default: none.
//	Effect Effect // NoSchedule, PreferNoSchedule or NoExecute, and never a token. Default: NoSchedule.
type Taint = kubelet.Taint

// Effect is a string that says what a taint does to pods that do not tolerate it: [NoSchedule], [PreferNoSchedule] or
// [NoExecute]. EKS's spelling, such as "NO_SCHEDULE", works too.
type Effect = kubelet.Effect

const (
	// NoSchedule keeps new pods off the node.
	NoSchedule Effect = "NoSchedule"
	// PreferNoSchedule keeps new pods off the node while they fit elsewhere.
	PreferNoSchedule Effect = "PreferNoSchedule"
	// NoExecute also evicts the pods that already run there.
	NoExecute Effect = "NoExecute"
)

// Special values for a pool's durations, whose zero value means the default.
const (
	// Never switches off consolidation or expiry.
	Never time.Duration = math.MaxInt64
	// Immediately is a ConsolidateAfter of no time.
	Immediately time.Duration = math.MinInt64
)

const (
	poolKind  = "NodePool"
	coreGroup = "karpenter.sh"
	awsGroup  = "karpenter.k8s.aws"

	capacityLabel   = coreGroup + "/capacity-type"
	archLabel       = "kubernetes.io/arch"
	osLabel         = "kubernetes.io/os"
	typeLabel       = "node.kubernetes.io/instance-type"
	instanceLabels  = awsGroup + "/instance-"
	categoryLabel   = instanceLabels + "category"
	familyLabel     = instanceLabels + "family"
	generationLabel = instanceLabels + "generation"

	maxRequirements = 100
)

var (
	quantityRule = check.Pattern(`([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?`, `a Kubernetes quantity such as "100" or "512Gi"`)
	wholeRule    = check.Pattern(`[0-9]+`, "a whole number")
	typeRule     = check.Pattern(`[a-z][a-z0-9-]*\.[a-z0-9-]+`, `an instance type such as "m7g.large"`)
	operatorRule = check.OneOf("In", "NotIn", "Exists", "DoesNotExist", "Gt", "Gte", "Lt", "Lte")

	// valueRules check the labels whose values are known, in a field or in a requirement.
	valueRules = map[string]check.Rule{
		capacityLabel: check.OneOf(OnDemand, Spot, Reserved),
		archLabel: func(f check.Field, value string) string {
			ec2Names := map[string]string{"x86_64": "amd64", "aarch64": "arm64"}
			return check.OneOf("amd64", "arm64")(f, cmp.Or(ec2Names[strings.ToLower(value)], value))
		},
		typeLabel: func(f check.Field, value string) string { return typeRule(f, strings.ToLower(value)) },
	}

	durationRule = check.Pattern(`([0-9]+[smh])+|Never`, `hours, minutes and seconds such as "720h" or "1m30s", or Never`)

	// poolShape follows the CRD of [DefaultVersion].
	poolShape = yamldoc.NewShape(`
		disruption:
		  budgets: [{duration: text, nodes: text, reasons: [text], schedule: text}]
		  consolidateAfter: text
		  consolidationPolicy: text
		limits: {"*": any}
		replicas: number
		template:
		  metadata: {annotations: {"*": text}, labels: {"*": text}}
		  spec:
		    expireAfter: text
		    nodeClassRef: {group: text, kind: text, name: text}
		    requirements: [{key: text, minValues: number, operator: text, values: [text]}]
		    startupTaints: [{effect: text, key: text, value: text}]
		    taints: [{effect: text, key: text, value: text}]
		    terminationGracePeriod: text
		weight: number`)
)

// pool is a NodePool that has been checked. Its fields include those that its YAML states.
type pool struct {
	NodePool
	*stated
	// ownRequirements says that Requirements is a manifest's whole list, to which no default is added.
	ownRequirements bool
}

func checkPool(given NodePool, yaml *stated) pool {
	p := pool{NodePool: given, stated: yaml}
	p.NodeClass = strings.TrimSpace(p.NodeClass)
	p.takeStated()
	p.NodeClass = cmp.Or(p.NodeClass, defaultName)
	p.Labels = p.field("Labels").Labels(p.Labels)
	for _, key := range slices.Sorted(maps.Keys(p.Labels)) {
		checkLabelKey(p.field("Labels").Key(key), key, p.version)
	}
	p.Requirements = p.checkRequirements()
	p.Taints = kubelet.CheckTaints(p.field("Taints"), p.Taints)
	p.StartupTaints = kubelet.CheckTaints(p.field("StartupTaints"), p.StartupTaints, p.Taints...)
	limits := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(p.Limits)) {
		entry := p.field("Limits").Key(key)
		resource := entry.Required(key, resourceRule, `name a resource such as "cpu"`)
		limits[resource] = entry.Required(p.Limits[key], quantityRule, "set a quantity, or remove the key")
	}
	p.Limits = limits
	p.field("Weight").Between(p.Weight, 1, 100)
	p.Consolidation = Consolidation(p.field("Consolidation").Text(string(p.Consolidation),
		check.OneOf(WhenEmptyOrUnderutilized, WhenEmpty, Balanced)))
	if p.ConsolidateAfter != Immediately {
		checkDuration(p.field("ConsolidateAfter"), p.ConsolidateAfter)
	}
	checkDuration(p.field("ExpireAfter"), p.ExpireAfter)
	p.checkStatedDuration("disruption.consolidateAfter", "ConsolidateAfter", p.ConsolidateAfter)
	p.checkStatedDuration("template.spec.expireAfter", "ExpireAfter", p.ExpireAfter)
	return p
}

// takeStated moves what the YAML states into the fields, so that one set of checks sees both.
func (p *pool) takeStated() {
	const reference = "template.spec.nodeClassRef"
	for _, fixed := range [][2]string{{"group", awsGroup}, {"kind", classKind}} {
		if value := p.text(reference + "." + fixed[0]); value != "" && value != fixed[1] {
			p.at(reference+"."+fixed[0]).Reject(value, "is not that of Karpenter's classes: use %s", fixed[1])
		}
		p.remove(reference + "." + fixed[0])
	}
	if limits, ok := p.rest["limits"].(object); ok {
		for resource, quantity := range limits {
			limits[resource] = fmt.Sprint(quantity) // A quantity may be a number.
		}
	}
	_, listed := lookup(p.rest, "template.spec.requirements")
	p.ownRequirements = listed && p.isManifest
	take(p.stated, reference+".name", "NodeClass", &p.NodeClass)
	take(p.stated, "template.spec.requirements", "Requirements", &p.Requirements)
	take(p.stated, "template.spec.taints", "Taints", &p.Taints)
	take(p.stated, "template.spec.startupTaints", "StartupTaints", &p.StartupTaints)
	take(p.stated, "template.metadata.labels", "Labels", &p.Labels)
	take(p.stated, "limits", "Limits", &p.Limits)
	take(p.stated, "weight", "Weight", &p.Weight)
	take(p.stated, "disruption.consolidationPolicy", "Consolidation", &p.Consolidation)
}

// checkStatedDuration leaves a duration in the YAML, as it was spelled.
func (p pool) checkStatedDuration(path, field string, set time.Duration) {
	text := p.at(path).Text(p.text(path), durationRule)
	if parsed, err := time.ParseDuration(text); text == "" || set != 0 && err == nil && parsed.String() == durationText(set) {
		p.remove(path)
	} else if set != 0 {
		p.mustAgree(path, field, durationText(set))
	}
}

// resourceRule forgives "CPU", and keeps the letter case of other names, as "hugepages-2Mi" needs.
func resourceRule(f check.Field, name string) string {
	if lower := strings.ToLower(name); slices.Contains([]string{"cpu", "memory", "ephemeral-storage", "nodes", "pods"}, lower) {
		return lower
	}
	return check.LabelKey(f, name)
}

func checkDuration(f check.Field, d time.Duration) {
	if d != Never && (d < 0 || d%time.Second != 0) {
		f.Fail("%v is not a positive number of whole seconds: give a unit as in 30*time.Minute, or use karpenter.Never", d)
	}
}

func durationText(d time.Duration) string {
	switch d {
	case 0:
		return ""
	case Never:
		return "Never"
	case Immediately:
		return "0s"
	default:
		return d.String()
	}
}

func (p pool) manifest(name string, c class) object {
	requirements := []object{}
	for _, r := range p.requirements(c) {
		requirements = append(requirements, compact(object{"key": r.Key, "operator": r.Operator, "values": r.Values, "minValues": r.MinValues}))
	}
	limits := objectOf(p.Limits)
	// A pool with a fixed number of nodes can limit nothing but that number. A manifest without limits
	// may already have more nodes than ours would allow.
	if _, static := p.rest["replicas"]; len(limits) == 0 && !static && !p.isManifest {
		limits["cpu"] = "1000"
	}
	spec := compact(object{
		"template": compact(object{
			"metadata": compact(object{"labels": objectOf(p.Labels)}),
			"spec": yamldoc.Merge(object{"requirements": requirements}, compact(object{
				"nodeClassRef":  object{"group": awsGroup, "kind": classKind, "name": p.NodeClass},
				"taints":        taintObjects(p.Taints),
				"startupTaints": taintObjects(p.StartupTaints),
				"expireAfter":   durationText(p.ExpireAfter),
			})),
		}),
		"limits": limits,
		"weight": p.Weight,
		"disruption": object{
			"consolidationPolicy": cmp.Or(p.Consolidation, WhenEmptyOrUnderutilized),
			"consolidateAfter":    cmp.Or(durationText(p.ConsolidateAfter), "1m"),
		},
	})
	return p.manifestOf(coreGroup, poolKind, name, spec)
}

func taintObjects(taints []Taint) []object {
	var objects []object
	for _, t := range taints {
		objects = append(objects, compact(object{"key": t.Key, "value": t.Value, "effect": string(t.Effect)}))
	}
	return objects
}

// checkWith checks what depends on the pool's class.
func (p pool) checkWith(c class) {
	p.refuseEmptyDefaults(p.field("Requirements"), c)
	if count := len(p.requirements(c)) + len(p.Labels); count > maxRequirements {
		p.field("Requirements").Fail("makes %d with Labels and the defaults, and Karpenter allows %d: remove some", count, maxRequirements)
	}
	for _, r := range p.Requirements {
		if r.Key == capacityLabel && r.Operator == "In" && slices.Contains(r.Values, string(Reserved)) && c.rest["capacityReservationSelectorTerms"] == nil {
			f := p.field("Requirements")
			if len(p.CapacityTypes) > 0 {
				f = p.field("CapacityTypes")
			}
			report := f.Fail
			if len(r.Values) > 1 { // The other types can still launch.
				report = f.Warn
			}
			report("has Reserved, but the class %q selects no reservation: add capacityReservationSelectorTerms to its spec", p.NodeClass)
		}
	}
	if _, static := p.rest["replicas"]; static {
		if p.Weight != 0 {
			p.field("Weight").Fail("has no effect on a pool with replicas: remove it")
		}
		if _, nodes := p.Limits["nodes"]; len(p.Limits) > 1 || len(p.Limits) == 1 && !nodes {
			p.field("Limits").Fail(`can hold only "nodes" on a pool with replicas: remove the rest`)
		}
	}
}
