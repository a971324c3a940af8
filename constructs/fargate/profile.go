// Package fargate runs a cluster's pods on AWS Fargate.
//
// A profile that selects CoreDNS is all the compute that a cluster needs: the add-on
// then waits for the profile, and is set up to run there.
package fargate

import (
	"slices"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/cdktf/cdktf-provider-aws-go/aws/v19/eksfargateprofile"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/internal/access"
	"github.com/cdktfeks/cdktf-eks/internal/attach"
	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/role"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// ProfileProps describes a Fargate profile. EKS cannot edit one. So when its selectors, subnets or role change, a
// new profile is created, and then the old one is deleted.
type ProfileProps struct {
	// Cluster is required.
	Cluster *eks.Cluster
	// Selectors needs at least one entry, and by default EKS allows 5. A pod that matches any of them runs on Fargate.
	Selectors []Selector
	// SubnetIDs must be private. Default: the cluster's. A profile without a Name leaves out those in zones that
	// have no Fargate.
	SubnetIDs []string
	// Name is the profile's exact name. With it, a change deletes the profile and its pods before the new profile
	// is created. Default: the construct's id, and a hash of the selectors, subnets and role.
	Name string
	// Role is the pod execution role, which pulls images and ships logs; it is not what
	// containers run as. Default: one that the cluster's profiles share.
	Role iam.RoleOptions
	// OwnRole gives the profile a role of its own, as setting Role does. Default: false.
	OwnRole bool
	// Timeouts default to the provider's. Update cannot be set, as a profile is never updated.
	Timeouts eks.Timeouts
	// Tags are added to the cluster's. Default: none.
	Tags map[string]string
	// DependsOn makes the profile wait. Default: nothing.
	DependsOn []cdktf.ITerraformDependable
}

// Selector picks pods. Each of its strings may hold the wildcards * and ?.
type Selector struct {
	// Namespace is required.
	Namespace string
	// Labels must all be on a pod, and by default EKS allows 5. Default: any pod.
	Labels map[string]string
}

// Profile is a Fargate profile.
type Profile struct {
	constructs.Construct

	Resource eksfargateprofile.EksFargateProfile
	Role     iam.Role
}

// NewProfile creates a Fargate profile.
func NewProfile(scope constructs.Construct, id string, props ProfileProps) (*Profile, error) {
	r := check.New(scope, id, props)
	cluster := attach.To(r, props.Cluster)
	if cluster == nil {
		return nil, r.Err()
	}
	zones := props.checkZones(r.Field("SubnetIDs"), cluster.Site.ConfiguredRegion())
	props = props.check(r, cluster)
	if err := r.Err(); err != nil {
		return nil, err
	}

	p := &Profile{}
	site := cluster.Mount(r, p, props.Tags, props.DependsOn)
	var built *role.Built
	switch {
	case props.Role.ExistingARN != "":
		built = cluster.Role(site, "role", props.Role, role.Spec{})
	case props.OwnRole || !check.IsZero(props.Role):
		built = cluster.Role(site, "role", props.Role, roleSpec(cluster, sourceARN(cluster), id))
	default:
		built = cluster.SharedRole("fargate", roleSpec(cluster, sourceARN(cluster), "fargate"))
	}
	p.Role = built.Role
	cluster.Grant(access.Grant{Principal: built.ARN, Type: model.MadeByEKS})

	config := props.config(site, cluster.ID, id, built.ARN)
	if props.Name == "" { // The generated name is the same for an equal profile of the same id in another scope.
		contents := names.Hash(slices.Sorted(slices.Values(site.Stack.AppKeys(props.contents(built.ARN)...)))...)
		site.Stack.Facts.Claim(cluster.Place.Name(check.InCluster, "a Fargate profile with the id and settings", id+" "+contents), site.Owner())
	}
	if zones != nil {
		keepToZones(site, config, props.SubnetIDs, zones)
	}
	// The provider queues profiles itself, so there is no edge between them.
	p.Resource = tf.New(site, "profile", eksfargateprofile.NewEksFargateProfile, config, built.Needs...)
	compute := model.Compute{Kind: model.Fargate, Resource: cluster.AddStep(site, p.Resource, model.Step{})}
	for _, selector := range props.Selectors {
		compute.Selectors = append(compute.Selectors, model.Selector(selector))
	}
	cluster.AddCompute(compute)
	return p, nil
}

// ARN returns the profile's ARN.
func (p *Profile) ARN() string { return *p.Resource.Arn() }

func sourceARN(cluster *attach.View) string {
	return cluster.Partition.ARN("eks", cluster.RegionName(), cluster.Site.AccountID(), "fargateprofile/"+cluster.Name+"/*")
}

func roleSpec(cluster *attach.View, source, name string) role.Spec {
	trust := role.TrustService([]string{"eks-fargate-pods.amazonaws.com"})
	trust.Conditions = []iam.Condition{{Operator: "ArnLike", Key: "aws:SourceArn", Values: []string{source}}}
	return role.Spec{
		Name: []string{cluster.Name, name}, Description: "EKS Fargate pod execution",
		Trust: trust, AWSPolicies: []string{"AmazonEKSFargatePodExecutionRolePolicy"},
	}
}

func (p ProfileProps) config(site tf.Site, clusterID, id, roleARN string) *eksfargateprofile.EksFargateProfileConfig {
	var selectors []*eksfargateprofile.EksFargateProfileSelector
	for _, s := range p.Selectors {
		selectors = append(selectors, &eksfargateprofile.EksFargateProfileSelector{Namespace: tf.String(s.Namespace), Labels: tf.Map(s.Labels)})
	}
	config := &eksfargateprofile.EksFargateProfileConfig{
		ClusterName:         &clusterID,
		FargateProfileName:  tf.String(p.Name),
		PodExecutionRoleArn: tf.String(roleARN),
		SubnetIds:           tf.Strings(p.SubnetIDs),
		Selector:            selectors,
		Tags:                site.TagMap(),
	}
	if p.Name == "" {
		config.FargateProfileName = tf.String(p.generatedName(id, roleARN))
		config.Lifecycle = tf.CreateFirst()
	}
	if t := p.Timeouts; t != (eks.Timeouts{}) {
		config.Timeouts = &eksfargateprofile.EksFargateProfileTimeouts{Create: tf.Duration(t.Create), Delete: tf.Duration(t.Delete)}
	}
	return config
}

// generatedName stands in for the name prefix that profiles lack. Terraform does the
// hashing, as only it knows the values; their order counts for nothing, as in EKS.
func (p ProfileProps) generatedName(id, roleARN string) string {
	const maxStem, hashLength = 54, 8
	stem := names.Fit(maxStem, id)
	if strings.HasPrefix(strings.ToLower(stem)+"-", reservedPrefix) {
		stem = names.Fit(maxStem, "profile", id)
	}
	sorted := cdktf.Fn_Join(new(" "), cdktf.Fn_Sort(tf.Strings(p.contents(roleARN))))
	return stem + "-" + *cdktf.Fn_Substr(cdktf.Fn_Sha256(sorted), new(0.0), new(float64(hashLength)))
}

// contents lists all that EKS cannot change in a profile.
func (p ProfileProps) contents(roleARN string) []string {
	contents := slices.Concat(p.SubnetIDs, []string{roleARN})
	for _, s := range p.Selectors {
		contents = append(contents, s.text())
	}
	return contents
}
