package localaws

import (
	"fmt"
	"maps"
	"net/url"
	"strings"

	"github.com/beevik/etree"
)

// forgottenByGroups are the settings of an Auto Scaling group that moto drops, on create or on update.
var forgottenByGroups = []string{
	"InstanceMaintenancePolicy.MinHealthyPercentage", "InstanceMaintenancePolicy.MaxHealthyPercentage",
	"AvailabilityZoneDistribution.CapacityDistributionStrategy", "CapacityReservationSpecification.CapacityReservationPreference",
	"CapacityRebalance", "Context", "DefaultCooldown", "DefaultInstanceWarmup", "DesiredCapacityType", "MaxInstanceLifetime", "ServiceLinkedRoleARN",
}

func (a *Account) autoScaling(r *request) (*response, error) {
	name := r.form.Get("AutoScalingGroupName")
	switch r.action {
	case "StartInstanceRefresh":
		return r.xmlResponse("<InstanceRefreshId>" + hashedID("", r.form.Encode()) + "</InstanceRefreshId>"), nil
	case "DescribeInstanceRefreshes", "DescribeTrafficSources":
		return r.xmlResponse(""), nil
	case "CreateAutoScalingGroup", "UpdateAutoScalingGroup":
		if r.action == "CreateAutoScalingGroup" {
			// These are AWS's defaults.
			a.forgotten.keep(name, "AvailabilityZoneDistribution/CapacityDistributionStrategy", "balanced-best-effort")
			a.forgotten.keep(name, "CapacityReservationSpecification/CapacityReservationPreference", "default")
		}
		var policies []string
		for i := 1; r.form.Has(fmt.Sprint("TerminationPolicies.member.", i)); i++ {
			policies = append(policies, r.form.Get(fmt.Sprint("TerminationPolicies.member.", i)))
		}
		a.forgotten.keep(name, keptPolicies, strings.Join(policies, " "))
		for _, param := range forgottenByGroups {
			a.forgotten.keep(name, strings.ReplaceAll(param, ".", "/"), r.form.Get(param))
		}
		a.keepMixedInstancesPolicy(r, name)
		for param := range r.form {
			if prefix, isHook := strings.CutSuffix(param, "LifecycleHookName"); isHook {
				a.keepHookTarget(r, name, prefix)
			}
		}
	case "EnableMetricsCollection", "DisableMetricsCollection":
		return a.switchMetrics(r)
	case "DeleteAutoScalingGroup":
		a.forgotten.drop(name)
	case "DescribeAutoScalingGroups":
		return a.edited(r, a.forgotten.restore("AutoScalingGroupName"), dropClearedSettings, listTerminationPolicies)
	case "PutLifecycleHook":
		a.keepHookTarget(r, name, "")
	case "DescribeLifecycleHooks":
		return a.edited(r, dropHookTargets, a.forgotten.restore("LifecycleHookName", "AutoScalingGroupName"))
	}
	return a.forward(r)
}

// dropClearedSettings does as AWS: -1 removes a maintenance policy, and a mixed policy takes the launch template's place.
func dropClearedSettings(doc *etree.Document) {
	cleared := doc.FindElements("//InstanceMaintenancePolicy[MinHealthyPercentage='-1']")
	for _, element := range append(cleared, doc.FindElements("//member[MixedInstancesPolicy]/LaunchTemplate")...) {
		element.Parent().RemoveChild(element)
	}
}

// keptPolicies holds a group's termination policies in one text, as moto does not update them.
const keptPolicies = "KeptTerminationPolicies"

func listTerminationPolicies(doc *etree.Document) {
	for _, kept := range doc.FindElements("//" + keptPolicies) {
		group := kept.Parent()
		group.RemoveChild(kept)
		if stale := group.SelectElement("TerminationPolicies"); stale != nil {
			group.RemoveChild(stale)
		}
		list := group.CreateElement("TerminationPolicies")
		for policy := range strings.FieldsSeq(kept.Text()) {
			list.CreateElement("member").SetText(policy)
		}
	}
}

// hookTarget is where a lifecycle hook sends its notifications. moto makes up one for every hook.
var hookTarget = []string{"NotificationTargetARN", "RoleARN"}

func (a *Account) keepHookTarget(r *request, group, prefix string) {
	for _, param := range hookTarget {
		a.forgotten.keep(r.form.Get(prefix+"LifecycleHookName")+"/"+group, param, r.form.Get(prefix+param))
	}
}

func dropHookTargets(doc *etree.Document) {
	for _, tag := range hookTarget {
		for _, element := range doc.FindElements("//" + tag) {
			element.Parent().RemoveChild(element)
		}
	}
}

// keepMixedInstancesPolicy sends the policy again with an update that leaves it alone, since moto would remove it.
func (a *Account) keepMixedInstancesPolicy(r *request, group string) {
	launch := maps.Clone(r.form)
	maps.DeleteFunc(launch, func(param string, _ []string) bool {
		return !strings.HasPrefix(param, "MixedInstancesPolicy.") && !strings.HasPrefix(param, "LaunchTemplate.")
	})
	settings := &a.region(r.region).launchSettings
	if len(launch) > 0 {
		settings.Store(group, launch)
	} else if kept, ok := settings.Load(group); ok {
		maps.Copy(r.form, kept.(url.Values))
	}
}
