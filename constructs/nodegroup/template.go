package nodegroup

import (
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/launchtemplate"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/placementgroup"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/securitygroup"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

const maxTemplateName = 125

var templateName = check.Pattern(`[\w()./-]{3,125}`, "3 to 125 letters, digits and ()._/-")

// launch is the launch template that a group uses, and the resources that were built for it.
type launch struct {
	id, version *string

	template         launchtemplate.LaunchTemplate
	placementGroup   placementgroup.PlacementGroup
	securityGroup    securitygroup.SecurityGroup
	securityGroupIDs []string
	// firewallRules lists the addresses of the rules of the group's own security group.
	firewallRules []string
}

// buildLaunch completes a config that holds what only its kind of group sets.
func buildLaunch(site tf.Site, s spec, config *launchtemplate.LaunchTemplateConfig) launch {
	n := s.Node
	if s.kind.withoutTemplate {
		return launch{}
	}
	if n.existingTemplate() {
		return launch{id: tf.String(n.ExistingTemplate.ID), version: n.ExistingTemplate.versionNumber(site)}
	}
	l := launch{securityGroupIDs: append([]string{s.cluster.NodeSecurityGroupID}, n.SecurityGroupIDs...)}
	if n.ownSecurityGroup() {
		own := buildSecurityGroup(site, s)
		l.securityGroup, l.securityGroupIDs, l.firewallRules = own.Resource, append(l.securityGroupIDs, own.ID), own.Rules
	}
	if config.Name = tf.String(n.TemplateName); config.Name == nil {
		config.NamePrefix = tf.String(names.Prefix(maxTemplateName, s.cluster.Name, s.id, "node"))
	}
	config.ImageId, config.UserData = templateImage(site, s), encodedUserData(site, s)
	config.BlockDeviceMappings, config.TagSpecifications, config.Tags = blockDevices(s.volumes), tagSpecifications(site, s), site.TagMap()
	config.UpdateDefaultVersion = true
	// The prefix follows the construct's id, and a template that was moved to a new id should stay.
	config.Lifecycle = tf.CreateFirst("name_prefix")
	config.Lifecycle.Postcondition = postconditions(keptThroughput(s.volumes))
	config.Placement, l.placementGroup = buildPlacement(site, s)
	n.writeHardware(config)
	writeNetwork(config, s, l.securityGroupIDs)
	writeCapacity(config, s)

	l.template = tf.New(site, "template", launchtemplate.NewLaunchTemplate, config)
	l.id, l.version = tf.Reference(l.template, "id"), tf.Reference(l.template, "latest_version")
	return l
}
