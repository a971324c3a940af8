package check

import (
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// Rule checks one trimmed literal that is not empty, and returns its clean form.
type Rule func(f Field, value string) string

// Text applies a rule to an optional value, after trimming spaces around it.
func (f Field) Text(value string, rule Rule) string {
	trimmed := strings.TrimSpace(value)
	if trimmed == "" && value != "" {
		f.Reject(value, "is only spaces: give a value, or leave it empty")
	}
	if token.In(trimmed) {
		// No name or id holds these, and CDKTF cannot pass them to a Terraform function.
		if rest := token.Replace(trimmed, ""); strings.ContainsAny(rest, "\"\\\r\n") || strings.Contains(rest, "%{") || strings.Contains(rest, "${") {
			f.Reject(value, `has a quote, backslash, line break, "${" or "%%{" beside a token: remove it, or move it into the token's value`)
		}
		return trimmed
	}
	if trimmed == "" {
		return ""
	}
	return rule(f, trimmed)
}

// Required is Text for a value that must be set. The fix says what to set it to.
func (f Field) Required(value string, rule Rule, fix string) string {
	if strings.TrimSpace(value) == "" {
		f.Fail("is required: %s", fix)
		return ""
	}
	return f.Text(value, rule)
}

// List applies a rule to each element, and returns a new list without repeats.
func (f Field) List(values []string, rule Rule) []string {
	var clean []string
	seen := map[string]bool{}
	for i, value := range values {
		if strings.TrimSpace(value) == "" {
			f.Index(i).Fail("is empty: remove it")
			continue
		}
		value = f.Index(i).Text(value, rule)
		key := value
		if len(values) > 1 {
			key = f.SameKey(value)
		}
		if !seen[key] {
			seen[key] = true
			clean = append(clean, value)
		}
	}
	return clean
}

// ListOf is List for a named string type.
func ListOf[T ~string](f Field, values []T, rule Rule) []T {
	var clean []T
	for _, value := range f.List(tf.Plain(values), rule) {
		clean = append(clean, T(value))
	}
	return clean
}

// AtMost refuses a list that is longer than a hard limit.
func (f Field) AtMost(values []string, limit int) {
	if len(values) > limit {
		f.Fail("has %d entries, and AWS allows %d: remove some", len(values), limit)
	}
}

// Any accepts every value.
func Any(_ Field, value string) string { return value }

// Pattern is the rule that the whole value matches. Want completes "use ...".
func Pattern(expression, want string) Rule {
	// Most rules are package variables, and compiling them all would delay every program.
	pattern := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + expression + `)$`) })
	return func(f Field, value string) string {
		if !pattern().MatchString(value) {
			f.Reject(value, "is not valid: use %s", want)
		}
		return value
	}
}

// MaxLength refuses text whose literal parts have more than limit characters.
func (f Field) MaxLength(text string, limit int) {
	if length := utf8.RuneCountInString(token.Replace(text, "")); length > limit {
		f.Reject(text, "has %d characters, and the limit is %d: shorten it", length, limit)
	}
}

// Between refuses a number outside a range. Zero is unset, and always passes.
func (f Field) Between(value, least, most int) {
	if value != 0 && (value < least || value > most) {
		f.Fail("%d is out of range: use %d to %d", value, least, most)
	}
}

// Duration refuses a duration outside a range. Zero is unset, and always passes.
func (f Field) Duration(value, least, most time.Duration) {
	if value != 0 && (value < least || value > most) {
		f.Fail("%v is out of range: use %v to %v, with a unit as in 30*time.Minute", value, least, most)
	}
}

// Timeouts checks how long Terraform waits for each operation.
func (f Field) Timeouts(create, update, remove time.Duration) {
	const week = 7 * 24 * time.Hour
	f.Field("Create").Duration(create, time.Second, week)
	f.Field("Update").Duration(update, time.Second, week)
	f.Field("Delete").Duration(remove, time.Second, week)
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func fold(value string) string { return strings.ToLower(separators.Replace(value)) }

func spelling(value string, known []string) (string, bool) {
	i := slices.IndexFunc(known, func(candidate string) bool { return fold(candidate) == fold(value) })
	if i < 0 {
		return value, false
	}
	return known[i], true
}

// OneOf is the rule for a closed set. Letter case and separators are forgiven.
func OneOf[T ~string](known ...T) Rule {
	return func(f Field, value string) string {
		value, ok := spelling(value, tf.Plain(known))
		if !ok {
			f.Reject(value, "is not valid: use one of %s", strings.Join(tf.Plain(known), ", "))
		}
		return value
	}
}

// Known is OneOf for a set that AWS may add to: another value passes with a warning.
func Known[T ~string](known ...T) Rule {
	return func(f Field, value string) string {
		value, ok := spelling(value, tf.Plain(known))
		if !ok {
			f.Warn("%s is passed on as it is; the values known here are %s", Quote(value), strings.Join(tf.Plain(known), ", "))
		}
		return value
	}
}

// Choice checks an optional value of a closed set that decides what is built, and so
// cannot be a token.
func Choice[T ~string](f Field, value T, known ...T) T {
	if token.In(string(value)) {
		f.Fail("is a token, but it decides which resources exist: use one of %s", strings.Join(tf.Plain(known), ", "))
		return ""
	}
	return T(f.Text(string(value), OneOf(known...)))
}

// ResourceID is the rule for an EC2 id with a prefix such as "subnet".
func ResourceID(prefix string) Rule {
	return Pattern(prefix+`-[0-9A-Za-z-]+`, fmt.Sprintf("an id such as %s-0123456789abcdef0", prefix))
}

// Rules for ids and names that several constructs take.
var (
	VPCID           = ResourceID("vpc")
	SubnetID        = ResourceID("subnet")
	SecurityGroupID = ResourceID("sg")
	// EKSName fits clusters, Fargate profiles, add-ons and capabilities.
	EKSName = Pattern(`[0-9A-Za-z][\w-]{0,99}`, "1 to 100 letters, digits, hyphens and underscores, starting with a letter or digit")
	region  = Pattern(`[a-z]+(-[a-z]+)+-\d+`, "a region such as eu-west-1")
)

// Region is the rule for a region's name.
func Region(f Field, value string) string { return region(f, strings.ToLower(value)) }

// CIDR is the rule for a range of either family.
func CIDR(f Field, value string) string {
	prefix, err := netip.ParsePrefix(value)
	if err != nil {
		if address, err := netip.ParseAddr(value); err == nil {
			f.Reject(value, "has no prefix length: for this one address, use %s/%d", address, address.BitLen())
		} else {
			f.Reject(value, "is not a CIDR range: use the form 10.0.0.0/16")
		}
		return value
	}
	if prefix != prefix.Masked() {
		f.Reject(value, "has host bits set: use %s for the range, or %s/%d for the one address",
			prefix.Masked(), prefix.Addr(), prefix.Addr().BitLen())
	}
	return prefix.String()
}

// IPv4CIDR is the rule for an IPv4 range with a prefix length from shortest to longest.
func IPv4CIDR(shortest, longest int) Rule {
	return func(f Field, value string) string {
		value = CIDR(f, value)
		prefix, err := netip.ParsePrefix(value)
		if err == nil && (!prefix.Addr().Is4() || prefix.Bits() < shortest || prefix.Bits() > longest) {
			f.Reject(value, "is not allowed here: use an IPv4 range from /%d to /%d", shortest, longest)
		}
		return value
	}
}

// Overlap reports whether two ranges are literals that share an address.
func Overlap(a, b string) bool {
	first, errFirst := netip.ParsePrefix(a)
	second, errSecond := netip.ParsePrefix(b)
	return errFirst == nil && errSecond == nil && first.Overlaps(second)
}
