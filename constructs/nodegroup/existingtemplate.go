package nodegroup

import (
	"cmp"
	"strings"

	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/dataawslaunchtemplate"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// ExistingTemplate names a launch template.
type ExistingTemplate struct {
	// ID is required.
	ID string
	// Version is a number, "$Latest" or "$Default". For the last two, each plan looks up the number that they
	// stand for, so a new version of the template replaces the nodes. Default: "$Default".
	Version string
}

const defaultVersion, latestVersion = "$Default", "$Latest"

var (
	templateID     = check.ResourceID("lt")
	templateNumber = check.Pattern(`[1-9]\d*`, `a number from 1, "$Latest" or "$Default"`)
)

func (n Node) existingTemplate() bool { return n.ExistingTemplate != ExistingTemplate{} }

func (t ExistingTemplate) check(f check.Field) ExistingTemplate {
	t.ID = f.Field("ID").Required(t.ID, templateID, "set the template's id")
	t.Version = cmp.Or(f.Field("Version").Text(t.Version, func(f check.Field, version string) string {
		for _, named := range []string{defaultVersion, latestVersion} {
			if strings.EqualFold("$"+strings.TrimPrefix(version, "$"), named) {
				return named
			}
		}
		return templateNumber(f, version)
	}), defaultVersion)
	return t
}

func checkBesideExistingTemplate(r *check.Report, s spec) {
	const reason = "with an ExistingTemplate: set it in the template"
	f := r.Field("Node")
	check.Unused(f, s.Node, reason, append([]string{"ExistingTemplate"}, s.kind.besideTemplate...)...)
	if s.Node.OS != nil {
		check.Unused(f.Field("OS"), s.Node.OS, reason)
	}
}

// versionNumber is a number. EKS reads back the number that a name stood for, which would differ in every plan.
func (t ExistingTemplate) versionNumber(site tf.Site) *string {
	named := map[string]string{defaultVersion: "default_version", latestVersion: "latest_version"}[t.Version]
	if named == "" {
		return tf.String(t.Version)
	}
	config := &dataawslaunchtemplate.DataAwsLaunchTemplateConfig{Id: tf.String(t.ID)}
	return tf.Lookup(site, dataawslaunchtemplate.NewDataAwsLaunchTemplate, config, "template", t.ID).GetStringAttribute(&named)
}
