package localaws

import (
	"encoding/base64"
	"strings"

	"github.com/beevik/etree"

	"github.com/cdktfeks/cdktf-eks/e2e/localaws/wire"
)

const userDataLimit = 16 * 1024

func (a *Account) ec2(r *request) (*response, error) {
	switch r.action {
	case "CreateLaunchTemplate", "CreateLaunchTemplateVersion":
		if err := checkLaunchTemplate(r); err != nil {
			return nil, err
		}
		if r.action == "CreateLaunchTemplateVersion" {
			return a.createTemplateVersion(r)
		}
	case "CreateFlowLogs":
		return a.createFlowLogs(r)
	case "DescribeFlowLogs":
		return a.edited(r, a.forgotten.restore("flowLogId"))
	case "DescribeLaunchTemplates":
		return a.describeTemplates(r)
	case "DescribeLaunchTemplateVersions":
		return a.edited(r, dropTemplateTags, a.forgotten.restore(templateVersionID...))
	case "AuthorizeSecurityGroupIngress", "AuthorizeSecurityGroupEgress":
		return a.authorizeRule(r)
	case "ModifySecurityGroupRules":
		return a.modifyRule(r)
	case "DescribeSecurityGroupRules":
		return a.edited(r, a.forgotten.restore("securityGroupRuleId"), dropEmptyDescriptions)
	case "DescribeAvailabilityZones":
		return a.edited(r, addThirdBeijingZone)
	case "DescribeInstances":
		return a.edited(r, a.addManagedNodes(r))
	case "CreateVpcEndpoint":
		return a.createEndpoint(r)
	case "DescribeVpcEndpoints":
		return a.edited(r, a.forgotten.restore("vpcEndpointId"))
	case "CreateFleet":
		return a.createFleet(r)
	case "DescribeImages":
		return a.describeImages(r)
	case "DescribeInstanceTypes":
		return a.describeInstanceTypes(r)
	case "DescribeInstanceTypeOfferings":
		if !r.form.Has("Filter.1.Name") {
			return a.describeOffers(r, "instanceTypeOfferingSet")
		}
	case "DescribeSpotPriceHistory":
		return a.describeOffers(r, "spotPriceHistorySet")
	case "CreateSubnet":
		return a.createSubnet(r)
	case "ModifySubnetAttribute":
		return a.modifySubnet(r)
	case "DescribeSubnets":
		return a.describeSubnets(r)
	case "CreatePlacementGroup", "DescribePlacementGroups", "DeletePlacementGroup":
		return a.placementGroup(r)
	}
	return a.forward(r)
}

func checkLaunchTemplate(r *request) error {
	data := func(name string) string { return r.form.Get("LaunchTemplateData." + name) }
	// The provider turns an empty placement block into a partition number of 0.
	if r.form.Has("LaunchTemplateData.Placement.PartitionNumber") && data("Placement.GroupName")+data("Placement.GroupId") == "" {
		return wire.Refuse("InvalidParameterCombination", "You cannot use PartitionNumber with a Placement Group that does not exist")
	}
	userData, err := base64.StdEncoding.DecodeString(data("UserData"))
	if err != nil {
		return wire.Refuse("InvalidUserData.Malformed", "Invalid BASE64 encoding of user data")
	}
	if len(userData) > userDataLimit {
		return wire.Refuse("InvalidUserData.Malformed", "User data is limited to %d bytes", userDataLimit)
	}
	for name := range r.form {
		if strings.HasPrefix(name, "LaunchTemplateData.NetworkInterface.") && data("SecurityGroupId.1") != "" {
			return wire.Refuse("InvalidParameterCombination", "Network interfaces and an instance-level security groups may not be specified on the same request")
		}
	}
	return nil
}

var templateVersionID = []string{"launchTemplateId", "versionNumber"}

// createTemplateVersion keeps the user data here: moto cannot launch from a later version that has any.
func (a *Account) createTemplateVersion(r *request) (*response, error) {
	const param = "LaunchTemplateData.UserData"
	userData := r.form.Get(param)
	r.form.Del(param)
	return a.edited(r, func(doc *etree.Document) {
		if version := doc.FindElement("//launchTemplateVersion"); version != nil {
			a.forgotten.keep(idOf(version, templateVersionID...), "launchTemplateData/userData", userData)
		}
	})
}

// dropTemplateTags removes the template's own tags, which moto lists among those of its instances.
func dropTemplateTags(doc *etree.Document) {
	for _, item := range doc.FindElements("//tagSpecificationSet/item[resourceType='launch-template']") {
		item.Parent().RemoveChild(item)
	}
}
