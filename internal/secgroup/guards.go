package secgroup

import (
	"regexp"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/guard"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// guardDescription is for a group with an exact name. Nodes make Terraform create a group's
// successor first, and EC2 allows the name only once in a VPC.
func guardDescription(site tf.Site, name, description, vpcID string) {
	guard.Unchanged(site, "description-guard", description, func(guard.Guard) string {
		return "A new description replaces a security group, and EC2 has no room for a second one of the same name. Give the group another Name in the same deploy."
	}, name, vpcID)
}

// guardRules is for a group with rules of the user's, whose peers can be written in several forms.
func (g *Group) guardRules() {
	guard.Forms(g.site, "rule-forms", "a security group rule", func() map[string]string { return g.contents }, g.ID)
}

// groupReference matches the key of the id of a security group in the same stack.
var groupReference = regexp.MustCompile(`^\$\{(aws_security_group\.[\w-]+)\.id\}$`)

// followPeer replaces a rule along with its peer, if that is a group of ours. The provider would point the
// rule at the group's successor at once, and so shut out the members of the old group.
func (g *Group) followPeer(peer string) *cdktf.TerraformResourceLifecycle {
	reference := groupReference.FindStringSubmatch(tf.Key(g.site.Stack.TerraformStack, peer))
	if reference == nil || !g.site.Stack.IsOurs(reference[1]) {
		return nil
	}
	const attribute = "referenced_security_group_id"
	id := reference[1] + ".id"
	return &cdktf.TerraformResourceLifecycle{
		ReplaceTriggeredBy: &[]any{id},
		// A trigger fires only in the plan that replaces the group. These two are for the plan after a failed apply.
		IgnoreChanges: []string{attribute},
		Postcondition: tf.Postconditions("This rule is still for the security group that an earlier deploy began to replace. "+
			"Apply once with -replace on the rule, which keeps it until the new one is in use.", "self."+attribute+" == "+id),
	}
}
