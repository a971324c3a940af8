package needs

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/tidwall/gjson"

	"github.com/cdktfeks/cdktf-eks/e2e/localaws/eksapi"
)

// pool is a managed node group or an Auto Scaling group.
type pool struct {
	cluster, name  string
	size, max      int
	role           string
	securityGroups []string
}

// variant is what the library adds to a group's id to tell one generation of the group from another.
var variant = regexp.MustCompile(`(-custom|-[0-9a-f]{8})+$`)

// subject is the same for a group and its successor, whether managed or not.
func (p pool) subject() string {
	return "nodes of " + variant.ReplaceAllString(strings.TrimPrefix(stem(p.name), p.cluster+"-"), "")
}

func (s *state) allPools() []pool {
	var pools []pool
	for _, c := range s.clusters() {
		pools = append(pools, s.pools(c)...)
	}
	return pools
}

// pools returns the groups of a cluster that have nodes.
func (s *state) pools(c *eksapi.Cluster) []pool {
	var pools []pool
	var madeByEKS []string
	for name, group := range c.NodeGroups {
		p := pool{cluster: *c.Name, name: name, size: int(*group.ScalingConfig.DesiredSize), max: int(*group.ScalingConfig.MaxSize), role: *group.NodeRole}
		if template := group.LaunchTemplate; template != nil {
			p.securityGroups = s.template(aws.ToString(template.Id), aws.ToString(template.Version)).securityGroups
		}
		if len(p.securityGroups) == 0 {
			p.securityGroups = []string{*c.ResourcesVpcConfig.ClusterSecurityGroupId}
		}
		pools, madeByEKS = append(pools, p), append(madeByEKS, *group.Resources.AutoScalingGroups[0].Name)
	}
	for _, group := range s.autoScalingGroups() {
		name := group.Get("AutoScalingGroupName").String()
		ofCluster := func(tag gjson.Result) bool { return tag.Get("Key").String() == "kubernetes.io/cluster/"+*c.Name }
		if slices.Contains(madeByEKS, name) || !slices.ContainsFunc(group.Get("Tags").Array(), ofCluster) {
			continue
		}
		source := group.Get("[MixedInstancesPolicy.LaunchTemplate.LaunchTemplateSpecification,LaunchTemplate].0")
		template := s.template(source.Get("LaunchTemplateId").String(), source.Get("Version").String())
		pools = append(pools, pool{
			cluster: *c.Name, name: name, size: int(group.Get("DesiredCapacity").Int()), max: int(group.Get("MaxSize").Int()),
			role: s.instanceProfiles()[template.profile], securityGroups: template.securityGroups,
		})
	}
	return slices.DeleteFunc(pools, func(p pool) bool { return p.size == 0 })
}

func (s *state) nodeNeeds(c *eksapi.Cluster) set {
	met := set{}
	groups := map[string][]pool{}
	for _, p := range s.pools(c) {
		groups[p.subject()] = append(groups[p.subject()], p)
		// A renamed group has a new subject, so only this one follows it.
		groups["all nodes"] = append(groups["all nodes"], p)
	}
	for subject, pools := range groups {
		met.add(*c.Name, subject, common(pools, func(p pool) []string {
			return slices.Concat(s.nodeRole(c, p.role), s.rulesOf(p.securityGroups...), s.controlPlaneTraffic(c, p.securityGroups))
		})...)
		size := 0
		for _, p := range pools {
			size += p.size
		}
		if subject == "all nodes" {
			size = 1 // A renamed group may start small.
		}
		met.addCapacity(*c.Name, subject, size)
	}
	for _, profile := range c.FargateProfiles {
		for _, selector := range profile.Selectors {
			met.add(*c.Name, "Fargate pods in "+*selector.Namespace, s.nodeRole(c, *profile.PodExecutionRoleArn)...)
		}
	}
	if compute := c.ComputeConfig; compute != nil && aws.ToBool(compute.Enabled) {
		met.add(*c.Name, "nodes of Auto Mode", s.role(aws.ToString(compute.NodeRoleArn)).permissions...)
	}
	// Karpenter's nodes and hybrid nodes are not in the local AWS. They are taken to run while they could.
	for arn, entry := range c.AccessEntries {
		ofGroup := slices.ContainsFunc(groups["all nodes"], func(p pool) bool { return p.role == arn })
		if kind := aws.ToString(entry.Type); kind != "STANDARD" && !entry.MadeByEKS && !ofGroup {
			met.add(*c.Name, "some "+kind+" role", s.nodeRole(c, arn)...)
			for _, role := range s.instanceProfiles() {
				if role == arn {
					met.add(*c.Name, "some "+kind+" instance profile", s.nodeRole(c, arn)...)
				}
			}
		}
	}
	return met
}

func (s set) addCapacity(cluster, subject string, size int) {
	for count := 1; count <= size; count++ {
		s.add(cluster, subject, fmt.Sprintf("at least %d running", count))
	}
}

// addRoomOfSuccessors counts a group that replaced another as if it ran at its maximum. So a successor that
// starts smaller than its predecessor ran has lost capacity, unless it has no room for more.
func (s set) addRoomOfSuccessors(before, after []pool) {
	for _, p := range after {
		if !slices.ContainsFunc(before, func(old pool) bool { return old.cluster == p.cluster && old.name == p.name }) {
			s.addCapacity(p.cluster, p.subject(), p.max)
		}
	}
}

// common returns what every one of the groups has.
func common(pools []pool, has func(pool) []string) []string {
	if len(pools) == 0 {
		return nil
	}
	shared := has(pools[0])
	for _, p := range pools[1:] {
		own := has(p)
		shared = slices.DeleteFunc(shared, func(thing string) bool { return !slices.Contains(own, thing) })
	}
	return shared
}

// nodeRole returns what a role gives the nodes that use it.
func (s *state) nodeRole(c *eksapi.Cluster, arn string) []string {
	has := slices.Clone(s.role(arn).permissions)
	if entry := c.AccessEntries[arn]; entry != nil {
		has = append(has, "an access entry")
		for policy := range entry.Policies {
			has = append(has, policyName(policy))
		}
	}
	return has
}

// controlPlaneTraffic words what may pass between some nodes and the control plane. It follows the ids of
// security groups, so a rule for a group's successor does not count for the members of the old one.
func (s *state) controlPlaneTraffic(c *eksapi.Cluster, nodeGroups []string) []string {
	controlPlane := append([]string{*c.ResourcesVpcConfig.ClusterSecurityGroupId}, c.ResourcesVpcConfig.SecurityGroupIds...)
	var traffic []string
	admit := func(direction string, receivers, senders []string) {
		for _, id := range receivers {
			for _, rule := range s.securityGroups()[id].rules {
				if !rule.Get("isEgress").Bool() && slices.Contains(senders, rule.Get("referencedGroupInfo.groupId").String()) {
					traffic = append(traffic, portsOf(rule)+" "+direction+" the control plane")
				}
			}
		}
	}
	admit("to", controlPlane, nodeGroups)
	admit("from", nodeGroups, controlPlane)
	return traffic
}
