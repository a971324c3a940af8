package nodegroup

import (
	"github.com/aws/jsii-runtime-go"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/dataawsssmparameter"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

func lookUpParameter(site tf.Site, name string, query ...string) *string {
	config := &dataawsssmparameter.DataAwsSsmParameterConfig{Name: tf.String(name)}
	return new(site.Stack.SharedToken("parameter "+site.ID(query...), func() string {
		return *tf.Lookup(site, dataawsssmparameter.NewDataAwsSsmParameter, config, query...).InsecureValue()
	}))
}

// releaseVersion is a managed group's release, or nil where EKS picks it.
func releaseVersion(site tf.Site, s spec) *string {
	if s.Node.Image != nil {
		return tf.String(s.release.Name)
	}
	latest := lookUpParameter(site, s.imageType.ReleaseParameter(s.version), "release", s.imageType.Name, s.version)
	if key := s.os.traits().releaseKey; key != "" {
		return cdktf.Token_AsString(cdktf.Fn_LookupNested(cdktf.Fn_Jsondecode(latest), &[]any{key}), nil)
	}
	return latest
}

// templateImage is the launch template's image, or nil where EKS picks it.
func templateImage(site tf.Site, s spec) *string {
	if custom, isCustom := s.Node.Image.(CustomImage); isCustom || s.kind.launchedByEKS {
		return tf.String(custom.ID)
	}
	build := s.release.Build
	if token.In(s.release.Name) {
		build = *cdktf.Token_AsString(cdktf.Fn_Element(cdktf.Fn_Split(new("-"), &s.release.Name), jsii.Number(s.os.traits().buildIndex)), nil)
	}
	name := s.imageType.IDParameter(s.version, build)
	id := lookUpParameter(site, name, "image", s.imageType.Name, s.version, build)
	if _, held := s.Node.Image.(ClusterRelease); !held {
		return id
	}
	// The record keeps its first input until the parameter's name, which holds the version and the type, changes.
	record := tf.Untyped(site, "image", "terraform_data", tf.CreateFirst("input"))
	tf.Override(record, "input", *id)
	tf.Override(record, "triggers_replace", name)
	return record.GetStringAttribute(new("output"))
}
