package apptest

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/cdktfeks/cdktf-eks/constructs/eks"
	"github.com/cdktfeks/cdktf-eks/constructs/fargate"
	"github.com/cdktfeks/cdktf-eks/constructs/hybrid"
	"github.com/cdktfeks/cdktf-eks/constructs/iam"
	"github.com/cdktfeks/cdktf-eks/constructs/karpenter"
	"github.com/cdktfeks/cdktf-eks/constructs/partition"
	"github.com/cdktfeks/cdktf-eks/constructs/workload"
	"github.com/cdktfeks/cdktf-eks/internal/test/ekstest"
	"github.com/cdktfeks/cdktf-eks/internal/test/synthtest"
)

// These properties run on rapid's seeded examples, many to a stack: a synth for each
// would take minutes.

func TestAnyTextComesBackByteForByte(t *testing.T) {
	stack := ekstest.Stack(t)
	cluster := ekstest.Cluster(t, stack)
	reference := synthtest.Variable(stack, "reference", "VALUE")
	piece := rapid.OneOf(
		rapid.SampledFrom([]string{
			"$", "%", "{", "}", "${HOME}", "$${", "%%{", "%{if x}", "${a:-", "~}", `"`, "'", `\`, `\u0041`, "\r\n", "\r", "\uFEFF", "\u0301", "\t", "//", "<&>",
			"1e5", "-1.5e+3", "e+289", "e\u0301", "\u2028", "\U0001F600", "__proto__", "constructor", "$jsii.byref", "#{", "&{", "TfToken[", reference,
		}),
		rapid.StringN(1, 3, -1).Filter(func(text string) bool { return !strings.ContainsRune(text, 0) }),
	)
	texts := rapid.Map(rapid.SliceOfN(piece, 1, 6), func(pieces []string) string { return strings.Join(pieces, "") })
	const count = 300
	keyOf := func(text string) string { return "k" + strings.ReplaceAll(text, reference, "") + "k" }
	for seed := range count {
		text := texts.Example(seed)
		_, err := workload.New(stack, fmt.Sprint("w", seed), workload.Props{
			Cluster: cluster, Namespace: "a", ServiceAccount: fmt.Sprint("w", seed), Identity: iam.IRSA,
			Tags: map[string]string{keyOf(text): text},
			Role: iam.RoleOptions{Statements: []iam.Statement{{
				Actions: []string{"a:B"}, Resources: []string{"*"}, Conditions: []iam.Condition{{Operator: "StringLike", Key: "k", Values: []string{text}}},
			}}},
		})
		require.NoError(t, err, "%q", text)
	}
	s := synthtest.Synth(t, stack)
	for seed := range count {
		text := texts.Example(seed)
		want := norm.NFC.String(strings.ReplaceAll(text, reference, "VALUE"))
		role := s.One("aws_iam_role", fmt.Sprint("w", seed, "/"))
		assert.Equal(t, map[string]string{norm.NFC.String(keyOf(text)): want}, synthtest.Map(role.Get("tags")))
		assert.Equal(t, want, norm.NFC.String(s.Statements(role)[0].Get("Condition.StringLike.k").String()))
	}
}

func TestTheOrderOfConstructionChangesNoByte(t *testing.T) {
	for name, change := range map[string]func(*Platform){
		"nodes": func(*Platform) {},
		"Auto Mode": func(p *Platform) {
			p.Cluster.AutoMode, p.Cluster.RemoteNetworks, p.Hybrid = &eks.AutoMode{}, eks.RemoteNetworks{}, hybrid.NodeRoleProps{}
			p.Karpenter.Install = nil // Auto Mode runs a Karpenter of its own
		},
		"Fargate": func(p *Platform) { p.Fargate.Selectors = []fargate.Selector{{Namespace: "*"}} },
	} {
		var first string
		for seed := range 6 {
			stack := ekstest.Stack(t)
			p := NewPlatform(partition.Commercial)
			p.Karpenter.Install = &karpenter.Install{}
			change(&p)
			cluster, err := eks.NewCluster(stack, "cluster", p.Cluster)
			require.NoError(t, err)
			// Each order is also run backwards, so that every two steps swap places.
			steps := rapid.Permutation(p.attachments(stack, cluster)).Example(seed / 2)
			if seed%2 == 1 {
				slices.Reverse(steps)
			}
			for _, step := range steps {
				if err := step(); err != nil {
					require.NotNil(t, p.Cluster.AutoMode, err)
					require.ErrorContains(t, err, "has no remote networks")
				}
			}
			s := synthtest.Synth(t, stack)
			require.Equal(t, p.Karpenter.Install != nil, len(s.All("helm_release")) > 0, name)
			if got := s.Raw.Raw; first == "" {
				first = got
			} else {
				require.Empty(t, without(strings.Split(got, "\n"), strings.Split(first, "\n")), name)
				require.Equal(t, sha256.Sum256([]byte(first)), sha256.Sum256([]byte(got)), name)
			}
		}
	}
}

// literalOnly are the fields that decide which resources exist, and so take no token,
// or no token list.
var literalOnly = regexp.MustCompile(`\.(Endpoint|Addon\.Name|Placement\.Strategy|Admins|Aliases|NodeCIDRs|UserIDs)$`)

// tokenize turns each string and each list of strings into a variable with that value.
func tokenize(stack cdktf.TerraformStack, path string, v reflect.Value) {
	name := regexp.MustCompile(`\W`).ReplaceAllString(path, "_")
	through := func(inner reflect.Value, suffix string) reflect.Value {
		settable := reflect.New(inner.Type()).Elem()
		settable.Set(inner)
		tokenize(stack, path+suffix, settable)
		return settable
	}
	switch {
	case v.IsZero():
	case v.Kind() == reflect.String && !literalOnly.MatchString(path):
		v.SetString(synthtest.Variable(stack, name, v.String()))
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.String && !literalOnly.MatchString(path):
		var values []string
		for _, item := range v.Seq2() {
			values = append(values, item.String())
		}
		v.SetLen(1)
		v.Index(0).SetString(synthtest.ListVariable(stack, name, values...)[0])
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			tokenize(stack, fmt.Sprint(path, ".", i), v.Index(i))
		}
	case v.Kind() == reflect.Map:
		for _, key := range v.MapKeys() {
			v.SetMapIndex(key, through(v.MapIndex(key), "."+key.String()))
		}
	case v.Kind() == reflect.Interface:
		v.Set(through(v.Elem(), ""))
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			tokenize(stack, path+"."+field.Name, value)
		}
	}
}

func TestEveryStringAndListTakesAToken(t *testing.T) {
	reference := regexp.MustCompile(`(aws_\w+|terraform_data)\.[\w-]+`)
	derivedName := map[string]bool{"aws_placement_group": true, "aws_sqs_queue": true}
	queueARN := regexp.MustCompile(`arn:aws:sqs:[^"]+:karpenter-prod|\\u003caws_sqs_queue\.arn\\u003e`)
	// What AWS would get, less what follows from names and addresses.
	sent := func(withTokens bool) []string {
		stack := ekstest.Stack(t)
		p := NewPlatform(partition.Commercial)
		if withTokens {
			tokenize(stack, "p", reflect.ValueOf(&p).Elem())
		}
		mustBuild(t, p, stack, stack)
		var lines []string
		for _, r := range synthtest.Synth(t, stack).Where(everything) {
			// The zones of a token list take more lookups, as its length is unknown, and so does the guard of a version. AWS never sees a guard.
			if r.Type == "data.aws_subnet" || r.Type == "data.aws_eks_cluster" || r.Type == "terraform_data" {
				continue
			}
			for attribute, value := range r.Map() {
				if slices.Contains([]string{"name_prefix", "depends_on", "lifecycle"}, attribute) || attribute == "name" && derivedName[r.Type] {
					continue
				}
				if strings.HasSuffix(attribute, "policy") && strings.HasPrefix(value.String(), "{") {
					value = r.JSON(attribute)
				}
				for _, item := range value.Array() {
					text := item.Get(`@pretty:{"sortKeys":true}|@ugly`).Raw
					text = queueARN.ReplaceAllString(reference.ReplaceAllString(text, "$1"), "the queue")
					lines = append(lines, r.Type+" "+attribute+" "+text)
				}
			}
		}
		return slices.Sorted(slices.Values(lines))
	}
	literal, late := sent(false), sent(true)
	assert.Empty(t, without(literal, late), "lost with tokens")
	assert.Empty(t, without(late, literal), "only with tokens")
}

func without(all, others []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(line string) bool { return slices.Contains(others, line) })
}

func TestAnyPropsGiveAnErrorOrAStackThatPlans(t *testing.T) {
	const platforms = 60
	built := map[string]int{}
	for seed := range platforms {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			stack := ekstest.Stack(t)
			mutated := mutatedPlatforms(NewTokens(stack))
			p, untouched := mutated.Example(seed), mutated.Example(seed)
			scope := constructs.NewConstruct(stack, new("platform"))
			cluster, err := p.Build(scope, scope)
			require.Equal(t, untouched, p, "props are never changed")
			refused := cluster == nil
			if refused {
				expectFaultsWithPaths(t, err)
				require.Empty(t, *scope.Node().Children())
				// The other constructs still get their turn, on a cluster that works.
				p.Cluster = NewPlatform(partition.Commercial).Cluster
				p.Cluster.ComputeElsewhere = true
				cluster, err = p.Build(scope, scope)
				require.NotNil(t, cluster, err)
			}
			expectFaultsWithPaths(t, err)
			synthtest.Synth(t, stack)
			for _, child := range *scope.Node().Children() {
				if id := *child.Node().Id(); id != "cluster" || !refused {
					built[id]++
				}
			}
		})
	}
	for _, id := range []string{"cluster", "network", "managed", "self", "windows", "fargate", "karpenter", "workload", "hybrid", "capability", "addon"} {
		assert.GreaterOrEqual(t, built[id], 5, "too few props of %s were valid for this test to say much", id)
	}
}

// expectFaultsWithPaths accepts no error, or one whose every line names a construct.
func expectFaultsWithPaths(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		for line := range strings.Lines(err.Error()) {
			assert.Regexp(t, `^test/platform/\S+: `, line)
		}
	}
}

// mutatedPlatforms gives platforms in which each construct has a field at an edge.
func mutatedPlatforms(tokens Tokens) *rapid.Generator[Platform] {
	return rapid.Custom(func(t *rapid.T) Platform {
		p := NewPlatform(partition.Commercial)
		for _, props := range reflect.ValueOf(&p).Elem().Fields() {
			Mutate(t, props, tokens)
		}
		Mutate(t, reflect.ValueOf(&p.Managed.Node).Elem(), tokens)
		Mutate(t, reflect.ValueOf(&p.Self.Node).Elem(), tokens)
		// No host is a fault at synth, which would hide the rest of the stack.
		p.Cluster.ComputeElsewhere = true
		return p
	})
}
