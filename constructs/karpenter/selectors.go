package karpenter

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// The selectors that a class must have. Each is a list of terms, any of which may match.
const (
	imageTerms  = "amiSelectorTerms"
	subnetTerms = "subnetSelectorTerms"
	groupTerms  = "securityGroupSelectorTerms"
)

// selectByID gives a term for each id. Unlike a discovery tag, an id cannot also
// match the resources of another cluster, or a second group with the cluster's tag.
func selectByID(ids []string) any {
	if token.HasList(ids) {
		list := cdktf.Token_AsString(cdktf.Fn_Flatten(tf.Strings(ids)), nil)
		return tf.Raw("${[for id in " + *list + " : { id = id }]}")
	}
	var terms []object
	for _, id := range ids {
		terms = append(terms, object{"id": id})
	}
	return terms
}

// placeholder matches what envsubst would have filled in.
var placeholder = regexp.MustCompile(`\$\{\w+\}|\$[A-Z_]{2,}`)

func (c class) checkTerms(selector string, idRule check.Rule) {
	for i, term := range objectsIn(c.rest[selector]) {
		at := fmt.Sprintf("%s.%d", selector, i)
		if id, _ := term["id"].(string); id != "" {
			term["id"] = c.at(at+".id").Text(id, idRule)
		} else if name := placeholder.FindString(tf.Marshal(term)); name != "" {
			c.at(at).Warn("holds %s, which nothing here fills in: replace it with its value", name)
		}
	}
}

// warnOfUnmatchedTags warns of each selector by tag that matches nothing in the app. What it selects may be made elsewhere.
func warnOfUnmatchedTags(scope constructs.Construct, classes map[string]class) {
	path := tf.PathOf(scope)
	for _, kind := range []struct{ selector, resourceType, fix string }{
		{subnetTerms, "aws_subnet", "the VPC's PrivateSubnetTags"},
		{groupTerms, "aws_security_group", "the Tags of the cluster's NodeSecurityGroup"},
	} {
		tf.StackOf(scope).AfterAspects(func(found *tf.Findings) {
			tagged := sync.OnceValue(func() []map[string]string { return tf.TagsInApp(scope, kind.resourceType) })
			for _, name := range slices.Sorted(maps.Keys(classes)) {
				for i, term := range objectsIn(classes[name].rest[kind.selector]) {
					wanted, _ := term["tags"].(object)
					if len(wanted) == 0 || slices.ContainsFunc(tagged(), func(tags map[string]string) bool { return mayMatch(wanted, tags) }) {
						continue
					}
					found.Warn(path, fmt.Sprintf("%s[%d] of the class %q selects by the tags %s, which nothing that this app builds has. "+
						"Unless something else has them, no node can launch: add them to %s, or remove the selector to get the cluster's own",
						kind.selector, i, name, token.Replace(tf.Marshal(wanted), "<token>"), kind.fix))
				}
			}
		})
	}
}

// mayMatch follows EC2's filters, in which * and ? are wildcards. A token may be any text.
func mayMatch(wanted object, tags map[string]string) bool {
	matches := func(filter, text string) bool {
		pattern := strings.NewReplacer(`\*`, ".*", `\?`, ".?").Replace(regexp.QuoteMeta(filter))
		return token.InAny(filter, text) || regexp.MustCompile("^"+pattern+"$").MatchString(text)
	}
	for key, value := range wanted {
		if !slices.ContainsFunc(slices.Collect(maps.Keys(tags)), func(other string) bool {
			return (other == key || token.In(other)) && matches(fmt.Sprint(value), tags[other])
		}) {
			return false
		}
	}
	return true
}
