package needs

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/cdktfeks/cdktf-eks/e2e/localaws"
	"github.com/cdktfeks/cdktf-eks/e2e/localaws/eksapi"
	"github.com/cdktfeks/cdktf-eks/e2e/localaws/wire"
)

// state reads the account. A read costs moto milliseconds, and needs are worded after every write,
// so each part is kept until a write may have changed it.
type state struct {
	account *localaws.Account
	region  string
	err     error

	eks       map[string]*eksapi.Cluster
	roleList  []string
	roles     map[string]role
	profiles  map[string]string
	groups    map[string]securityGroup
	scaling   []gjson.Result
	logs      []string
	templates map[string]template
}

func newState(account *localaws.Account, region string) *state {
	return &state{account: account, region: region, roles: map[string]role{}, templates: map[string]template{}}
}

// forget drops what a write may have changed.
func (s *state) forget(call localaws.Call) {
	switch action := call.Action; {
	case call.Service == "eks":
		s.eks = nil
		if strings.HasSuffix(action, "Cluster") {
			s.groups, s.logs = nil, nil
		}
	case call.Service == "autoscaling":
		s.scaling = nil
	case call.Service == "logs":
		s.logs = nil
	case strings.Contains(action, "SecurityGroup"):
		s.groups = nil
	case strings.Contains(action, "InstanceProfile"):
		s.profiles = nil
	case action == "CreateRole" || action == "DeleteRole":
		s.roleList = nil
	}
	delete(s.roles, call.Param("RoleName"))
}

func (s *state) read(service, action string, params map[string]string) gjson.Result {
	result, err := s.account.Do(s.region, service, action, params)
	if err != nil && s.err == nil {
		s.err = fmt.Errorf("%s:%s: %w", service, action, err)
	}
	return result
}

func (s *state) clusters() map[string]*eksapi.Cluster {
	if s.eks == nil {
		s.eks = s.account.Clusters(s.region)
	}
	return s.eks
}

func (s *state) roleNames() []string {
	if s.roleList == nil {
		s.roleList = wire.Strings(s.read("iam", "ListRoles", map[string]string{"MaxItems": "1000"}).Get("Roles.#.RoleName"))
	}
	return s.roleList
}

type role struct {
	// permissions starts with "a role", and is empty if there is no such role.
	permissions []string
	// serviceAccounts are those that the role trusts through IRSA, as "namespace:name", by issuer.
	serviceAccounts map[string][]string
}

func (s *state) role(nameOrARN string) role {
	name := path.Base(nameOrARN)
	if r, ok := s.roles[name]; ok || !slices.Contains(s.roleNames(), name) {
		return r
	}
	params := map[string]string{"RoleName": name}
	r := role{permissions: []string{"a role"}, serviceAccounts: map[string][]string{}}
	for _, arn := range wire.Strings(s.read("iam", "ListAttachedRolePolicies", params).Get("AttachedPolicies.#.PolicyArn")) {
		r.permissions = append(r.permissions, policyName(arn))
	}
	inline, err := s.account.InlinePolicies(s.region, name)
	for _, document := range inline {
		for _, action := range wire.Strings(document.Get(`Statement.#(Effect=="Allow")#.Action|@flatten`)) {
			r.permissions = append(r.permissions, "action "+action)
		}
	}
	trust, trustErr := url.PathUnescape(s.read("iam", "GetRole", params).Get("Role.AssumeRolePolicyDocument").String())
	s.err = cmp.Or(s.err, err, trustErr)
	for _, conditions := range gjson.Get(trust, "Statement.#.Condition.@values|@flatten").Array() {
		for key, subjects := range conditions.Map() {
			if issuer, ok := strings.CutSuffix(key, ":sub"); ok {
				for _, subject := range wire.Strings(subjects) {
					r.serviceAccounts[issuer] = append(r.serviceAccounts[issuer], strings.TrimPrefix(subject, "system:serviceaccount:"))
				}
			}
		}
	}
	s.roles[name] = r
	return r
}

// instanceProfiles returns the ARN of each profile's role, by the profile's name.
func (s *state) instanceProfiles() map[string]string {
	if s.profiles == nil {
		s.profiles = map[string]string{}
		for _, profile := range s.read("iam", "ListInstanceProfiles", nil).Get("InstanceProfiles").Array() {
			s.profiles[profile.Get("InstanceProfileName").String()] = profile.Get("Roles.0.Arn").String()
		}
	}
	return s.profiles
}

type securityGroup struct {
	name  string
	rules []gjson.Result
}

// securityGroups returns the groups by id.
func (s *state) securityGroups() map[string]securityGroup {
	if s.groups == nil {
		s.groups = map[string]securityGroup{}
		rules := s.read("ec2", "DescribeSecurityGroupRules", nil).Get("securityGroupRuleSet")
		for _, group := range s.read("ec2", "DescribeSecurityGroups", nil).Get("securityGroupInfo").Array() {
			id := group.Get("groupId").String()
			s.groups[id] = securityGroup{name: stem(group.Get("groupName").String()), rules: rules.Get(fmt.Sprintf("#(groupId==%q)#", id)).Array()}
		}
	}
	return s.groups
}

// rulesOf words the rules of some security groups. A peer group is given by its name.
func (s *state) rulesOf(ids ...string) []string {
	rules := map[string]bool{}
	groups := s.securityGroups()
	for _, id := range ids {
		for _, rule := range groups[id].rules {
			direction := "from"
			if rule.Get("isEgress").Bool() {
				direction = "to"
			}
			peer := cmp.Or(groups[rule.Get("referencedGroupInfo.groupId").String()].name,
				rule.Get("cidrIpv4").String(), rule.Get("cidrIpv6").String(), rule.Get("prefixListId").String())
			rules[fmt.Sprintf("a rule for %s %s %s", portsOf(rule), direction, peer)] = true
		}
	}
	return slices.Collect(maps.Keys(rules))
}

func portsOf(rule gjson.Result) string {
	protocol := rule.Get("ipProtocol").String()
	if protocol == "-1" {
		return "all traffic"
	}
	return protocol + " " + rule.Get("fromPort").String() + "-" + rule.Get("toPort").String()
}

func (s *state) autoScalingGroups() []gjson.Result {
	if s.scaling == nil {
		s.scaling = s.read("autoscaling", "DescribeAutoScalingGroups", map[string]string{"MaxRecords": "100"}).Get("AutoScalingGroups").Array()
	}
	return s.scaling
}

func (s *state) logGroups() []string {
	if s.logs == nil {
		s.logs = append([]string{}, wire.Strings(s.read("logs", "DescribeLogGroups", nil).Get("logGroups.#.logGroupName"))...)
	}
	return s.logs
}

// template is a version of a launch template. Nodes keep what it gave them, even once it is deleted.
type template struct {
	profile        string
	securityGroups []string
}

func (s *state) template(id, version string) template {
	key := id + "/" + version
	if _, ok := s.templates[key]; !ok {
		data := s.read("ec2", "DescribeLaunchTemplateVersions", map[string]string{"LaunchTemplateId": id, "LaunchTemplateVersion.1": version}).
			Get("launchTemplateVersionSet.0.launchTemplateData")
		s.templates[key] = template{
			profile:        path.Base(data.Get("[iamInstanceProfile.arn,iamInstanceProfile.name].0").String()),
			securityGroups: wire.Strings(data.Get("[securityGroupIdSet,networkInterfaceSet.0.groupSet]|@flatten")),
		}
	}
	return s.templates[key]
}
