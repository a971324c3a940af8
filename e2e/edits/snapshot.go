package edits

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/e2e/harness"
	"github.com/cdktfeks/cdktf-eks/e2e/needs"
)

// snapshot is what an account holds, in words that are the same for two accounts that hold the same.
// Its keys are the attributes that the provider has just read from AWS, and the needs that the account meets.
// Two resources can come to the same key once their hashes are left out, so a key has a list of values.
type snapshot map[string][]string

func (s snapshot) add(key, value string) {
	if value != "" {
		s[key] = append(s[key], value)
		slices.Sort(s[key])
	}
}

// ec2ID matches an id that can be replaced by the address of its resource, so that references still compare.
var ec2ID = regexp.MustCompile(`\b[a-z]+-[0-9a-f]{8,17}\b`)

// random matches what else differs between accounts.
var random = regexp.MustCompile(strings.Join([]string{
	`\d{18}[0-9a-f]{8}`,                         // the provider's suffix to a name prefix
	`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`, // a UUID
	`\b[0-9a-f]{8,17}\b`,                        // an account, another id of EC2, or a hash of ids
	`\b([a-z2-7]{17}|[A-Z2-7]{17,26})\b`,        // an id that the local AWS made up
	`\d{4}-\d\d-\d\d[T ][\d:.]+`,                // a time
	`\b2[0-9a-f]{3}:[0-9a-f:]+::/`,              // an IPv6 range
	`LS0tLS1CRUdJTi[\w+/=]+`,                    // a certificate in base64
}, "|"))

// hashes matches the parts of an address that follow from ids in the account.
var hashes = regexp.MustCompile(`[_-][0-9A-Fa-f]{8,17}`)

func plainAddress(resource *tfjson.StateResource) string {
	return hashes.ReplaceAllString(resource.Address, "")
}

// takeSnapshot reads the state that a plan has refreshed.
func takeSnapshot(d *deployment, plan *harness.Plan) snapshot {
	var resources []*tfjson.StateResource
	labels := map[string]string{}
	for placeholder, id := range d.fixtures.ids {
		labels[id] = placeholder
	}
	for _, resource := range plan.PriorState.Values.RootModule.Resources {
		if resource.Mode == tfjson.ManagedResourceMode && strings.HasPrefix(resource.Type, "aws_") {
			resources = append(resources, resource)
			labels[fmt.Sprint(resource.AttributeValues["id"])] = plainAddress(resource)
		}
	}
	clean := func(text string) string {
		text = ec2ID.ReplaceAllStringFunc(text, func(id string) string {
			if strings.HasPrefix(id, "ami-") || strings.HasPrefix(id, "cr-") {
				return strings.ReplaceAll(id, "-", "_") // These are the same in every account, so random must not match.
			}
			return cmp.Or(labels[id], id)
		})
		return random.ReplaceAllString(text, "#")
	}
	s := snapshot{}
	for _, resource := range resources {
		s.add(plainAddress(resource), "exists")
		for name, value := range resource.AttributeValues {
			s.add(plainAddress(resource)+" "+name, render(resource.Type+"."+name, value, clean))
		}
	}
	met, err := needs.Met(d.AWS, d.Region)
	require.NoError(d.t, err)
	for _, need := range met {
		if need.Cluster != "" && !strings.HasSuffix(need.Has, " running") {
			s.add(clean(need.String()), "met")
		}
	}
	return s
}

// render writes decoded JSON with its lists sorted. All that is empty or zero is "", as AWS does not tell those apart.
func render(path string, value any, clean func(string) string) string {
	if ownedByOthers.MatchString(path) {
		return ""
	}
	var parts []string
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			parts = append(parts, render(path, item, clean))
		}
	case map[string]any:
		for name, item := range value {
			if text := render(path+"."+name, item, clean); text != "" {
				parts = append(parts, name+"="+text)
			}
		}
	default:
		if value == nil || value == false || value == 0.0 || value == "{}" {
			return ""
		}
		text := fmt.Sprint(value)
		if path == "aws_launch_template.user_data" {
			decoded, _ := base64.StdEncoding.DecodeString(text) // EC2 has checked the encoding
			text = string(decoded)
		}
		return clean(text)
	}
	if parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" }); len(parts) == 0 {
		return ""
	}
	slices.Sort(parts)
	return "{" + strings.Join(parts, " ") + "}"
}

// differences lists where an edited account is not as the fresh one.
func (s snapshot) differences(fresh snapshot) []string {
	var differences []string
	either := maps.Clone(s)
	maps.Copy(either, fresh)
	for _, key := range slices.Sorted(maps.Keys(either)) {
		// The attributes of a resource that only one account has would say nothing more.
		address, attribute, _ := strings.Cut(key, " ")
		if !slices.Equal(s[key], fresh[key]) && (attribute == "" || len(s[address]) == len(fresh[address])) {
			differences = append(differences, fmt.Sprintf("%s is %q, and after a fresh deploy %q", key, s[key], fresh[key]))
		}
	}
	return differences
}
