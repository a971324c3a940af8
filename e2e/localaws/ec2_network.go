package localaws

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/beevik/etree"
)

// Network is a VPC and its subnets.
type Network struct {
	VPCID     string
	SubnetIDs []string
}

// NewNetwork makes the VPC 10.0.0.0/16, with a private subnet in each of two zones.
func (a *Account) NewNetwork(region string) (Network, error) {
	vpc, err := a.Do(region, "ec2", "CreateVpc", map[string]string{"CidrBlock": "10.0.0.0/16"})
	network := Network{VPCID: vpc.Get("vpc.vpcId").String()}
	for i, cidr := range []string{"10.0.0.0/20", "10.0.16.0/20"} {
		zones, zonesErr := a.Do(region, "ec2", "DescribeAvailabilityZones", nil)
		subnet, subnetErr := a.Do(region, "ec2", "CreateSubnet", map[string]string{
			"VpcId": network.VPCID, "CidrBlock": cidr, "AvailabilityZone": zones.Get(fmt.Sprintf("availabilityZoneInfo.%d.zoneName", i)).String(),
		})
		err = cmp.Or(err, zonesErr, subnetErr)
		network.SubnetIDs = append(network.SubnetIDs, subnet.Get("subnet.subnetId").String())
	}
	return network, err
}

func (a *Account) authorizeRule(r *request) (*response, error) {
	// moto counts the description as part of a peer group, and so misses duplicates.
	const groupDescription = "IpPermissions.1.Groups.1.Description"
	description := cmp.Or(r.form.Get(groupDescription), r.form.Get("IpPermissions.1.PrefixListIds.1.Description"))
	r.form.Del(groupDescription)
	return a.edited(r, func(doc *etree.Document) {
		if id := doc.FindElement("//securityGroupRuleId"); id != nil {
			a.forgotten.keep(id.Text(), "description", description)
		}
	})
}

func (a *Account) modifyRule(r *request) (*response, error) {
	const rule = "SecurityGroupRule.1.SecurityGroupRule."
	id := r.form.Get("SecurityGroupRule.1.SecurityGroupRuleId")
	a.forgotten.set(id, "description", r.form.Get(rule+"Description")) // moto would keep one that is left out
	for param, path := range map[string]string{
		"ReferencedGroupId": "referencedGroupInfo/groupId", "CidrIpv6": "cidrIpv6", "PrefixListId": "prefixListId",
	} {
		a.forgotten.keep(id, path, r.form.Get(rule+param))
	}
	for _, port := range []string{rule + "FromPort", rule + "ToPort"} {
		r.form.Set(port, cmp.Or(r.form.Get(port), "-1")) // moto wants ports even for all protocols
	}
	return a.forward(r)
}

func dropEmptyDescriptions(doc *etree.Document) {
	for _, description := range doc.FindElements("//description") {
		if description.Text() == "" {
			description.Parent().RemoveChild(description)
		}
	}
}

// Beijing has three zones, and moto knows two. Subnets of the third are kept in the second.
const secondBeijingZone, thirdBeijingZone, thirdBeijingZoneID = "cn-north-1b", "cn-north-1d", "cnn1-az4"

func addThirdBeijingZone(doc *etree.Document) {
	if second := doc.FindElement("//item[zoneName='" + secondBeijingZone + "']"); second != nil {
		third := second.Copy()
		third.SelectElement("zoneName").SetText(thirdBeijingZone)
		third.SelectElement("zoneId").SetText(thirdBeijingZoneID)
		second.Parent().AddChild(third)
	}
}

func (a *Account) createSubnet(r *request) (*response, error) {
	if r.form.Get("AvailabilityZone") != thirdBeijingZone {
		return a.forward(r)
	}
	r.form.Set("AvailabilityZone", secondBeijingZone)
	return a.edited(r, func(doc *etree.Document) {
		if id := doc.FindElement("//subnetId"); id != nil {
			a.forgotten.keep(id.Text(), "availabilityZone", thirdBeijingZone)
			a.forgotten.keep(id.Text(), "availabilityZoneId", thirdBeijingZoneID)
		}
	})
}

func (a *Account) modifySubnet(r *request) (*response, error) {
	for param, path := range map[string]string{
		"EnableDns64.Value":                             "enableDns64",
		"EnableResourceNameDnsAAAARecordOnLaunch.Value": "privateDnsNameOptionsOnLaunch/enableResourceNameDnsAAAARecord",
		"EnableResourceNameDnsARecordOnLaunch.Value":    "privateDnsNameOptionsOnLaunch/enableResourceNameDnsARecord",
		"PrivateDnsHostnameTypeOnLaunch":                "privateDnsNameOptionsOnLaunch/hostnameType",
	} {
		a.forgotten.keep(r.form.Get("SubnetId"), path, r.form.Get(param))
	}
	return a.forward(r)
}

func (a *Account) describeSubnets(r *request) (*response, error) {
	var association string
	if r.form.Get("Filter.1.Name") == "ipv6-cidr-block-association.association-id" { // a filter that moto lacks
		association = r.form.Get("Filter.1.Value.1")
		r.form.Del("Filter.1.Name")
		r.form.Del("Filter.1.Value.1")
	}
	// moto takes a subnet of Beijing's third zone for one of the second, and so passes it through a filter on zones.
	query := r.form.Encode()
	withoutThirdZone := strings.Contains(query, "=availability-zone-id") && !strings.Contains(query, thirdBeijingZoneID)
	return a.edited(r, a.forgotten.restore("subnetId"), func(doc *etree.Document) {
		for _, subnet := range doc.FindElements("//subnetSet/item") {
			// The provider sets a subnet's DNS options only if it has some.
			if subnet.SelectElement("privateDnsNameOptionsOnLaunch") == nil {
				subnet.CreateElement("privateDnsNameOptionsOnLaunch")
			}
			if association != "" && subnet.FindElement(".//item[associationId='"+association+"']") == nil ||
				withoutThirdZone && idOf(subnet, "availabilityZoneId") == thirdBeijingZoneID {
				subnet.Parent().RemoveChild(subnet)
			}
		}
		// moto lists only associated blocks, and garbles their state.
		for _, state := range doc.FindElements("//ipv6CidrBlockState/state") {
			state.SetText("associated")
		}
	})
}

func (a *Account) createEndpoint(r *request) (*response, error) {
	return a.edited(r, func(doc *etree.Document) {
		if id := doc.FindElement("//vpcEndpointId"); id != nil {
			a.forgotten.keep(id.Text(), "dnsOptions/privateDnsOnlyForInboundResolverEndpoint", r.form.Get("DnsOptions.PrivateDnsOnlyForInboundResolverEndpoint"))
		}
	})
}
