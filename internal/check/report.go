// Package check collects every fault in a constructor's input before anything is
// built. Its rules skip tokens, and return the clean form of what they accept.
package check

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/fault"
	"github.com/cdktfeks/cdktf-eks/constructs/partition"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// Report holds the faults and warnings of one construct that is yet to be built.
type Report struct {
	// Scope and Stack are nil if the scope is unusable, which is then a fault.
	Scope constructs.Construct
	Stack *tf.Stack
	ID    string
	// Partition, once set to a literal, is what ARNs must be in.
	Partition partition.Partition
	// Region, once set to a literal, is where keys must be.
	Region string
	// Place is where the construct's names must be unique.
	Place Place
	// Movable says that the addresses of its resources do not follow its path.
	Movable bool

	// DependsOn holds the dependencies that are anywhere in the props.
	DependsOn []cdktf.ITerraformDependable

	path     string
	faults   []error
	warnings []string
	claims   []model.Name
}

// A Terraform name is the construct path less the characters it cannot hold.
var badAddressStart = regexp.MustCompile(`^[^A-Za-z_]*[0-9-]`)

// New starts the report for a construct, and checks what all constructors share:
// the scope, the id, and that each string in props can reach Terraform.
func New[P any](scope constructs.Construct, id string, props P) *Report {
	r := &Report{ID: id, path: id}
	if !IsNil(scope) {
		r.Stack = tf.StackOf(scope)
	}
	if r.Stack == nil {
		r.Field("scope").Fail("is not in a stack: pass a cdktf.TerraformStack, or a construct inside one")
		return r
	}
	r.Scope = tf.Self(scope)
	node := tf.NodeOf(r.Scope)
	r.path = tf.PathOf(r.Scope) + "/" + id
	switch f := r.Field("id"); {
	case strings.TrimSpace(id) == "":
		f.Fail("is empty: give the construct a name that is unique in its scope")
	case token.In(id):
		f.Fail("holds a token: it becomes part of Terraform addresses, so use a literal")
	case strings.HasPrefix(id, tf.ReservedPrefix):
		f.Reject(id, "starts with %q, which the library keeps for itself: choose another id", tf.ReservedPrefix)
	case node.TryFindChild(&id) != nil:
		f.Reject(id, "is already used in this scope: choose another id")
	case badAddressStart.MatchString(id) && node == r.Stack.Node():
		f.Reject(id, "would start a Terraform name with a digit or hyphen: start it with a letter")
	}
	if r.Stack.WritesHCL() {
		r.Field("scope").Fail("is in an app that writes HCL, in which CDKTF garbles this library's expressions and drops its order: " +
			"synthesize JSON, without --hcl or HclOutput")
	}
	r.Field("id").walk(reflect.ValueOf(id))
	r.Root().walk(reflect.ValueOf(props))
	return r
}

// Within starts the report for input that adds to a construct that already exists.
func Within[P any](construct constructs.Construct, props P) *Report {
	r := &Report{Scope: construct, Stack: tf.StackOf(construct), path: tf.PathOf(construct)}
	r.Root().walk(reflect.ValueOf(props))
	return r
}

// Path returns the construct's path.
func (r *Report) Path() string { return r.path }

// Root is the props struct itself.
func (r *Report) Root() Field { return Field{Report: r} }

// Field is a field of the props struct.
func (r *Report) Field(name string) Field { return Field{Report: r, path: name} }

// Err returns all faults, one a line, or nil.
func (r *Report) Err() error { return errors.Join(r.faults...) }

// Mount adds the construct to the tree, with its claims and warnings. It is the first change
// that a constructor makes, once Err is nil. The type of self must embed
// constructs.Construct and have an exported pointer method.
func (r *Report) Mount(self constructs.Construct) {
	tf.Mount(self, r.Scope, r.ID)
	r.Stack.MarkBuilt()
	claim := r.Stack.Facts.Claim
	if r.Movable {
		claim = r.Stack.Facts.ClaimMovable
	}
	for _, name := range r.claims {
		claim(name, model.Owner{Stack: r.Stack.Name(), Path: r.path})
	}
	r.FlushWarnings(self)
}

// FlushWarnings attaches the warnings so far to a construct.
func (r *Report) FlushWarnings(construct constructs.Construct) {
	for _, warning := range r.warnings {
		Warn(construct, warning)
	}
	r.warnings = nil
}

// Warn attaches a warning that synth prints.
func Warn(construct constructs.Construct, message string) {
	cdktf.Annotations_Of(construct).AddWarning(&message)
}

// AtSynth registers a rule of one construct that needs the whole tree. It returns its faults.
func AtSynth(construct constructs.IConstruct, rule func() []string) {
	path := tf.PathOf(construct)
	tf.StackOf(construct).AfterAspects(func(found *tf.Findings) {
		for _, message := range rule() {
			found.Fail(path, message)
		}
	})
}

// WarnAtSynth attaches a warning if it still applies once the whole tree is known.
func WarnAtSynth(construct constructs.IConstruct, applies func() bool, message string) {
	path := tf.PathOf(construct)
	tf.StackOf(construct).AfterAspects(func(found *tf.Findings) {
		if applies() {
			found.Warn(path, message)
		}
	})
}

// Field is a place in the props, such as Node.Taints[0].Key.
type Field struct {
	Report *Report
	path   string
}

// Field is a field of this struct.
func (f Field) Field(name string) Field {
	f.path = strings.TrimPrefix(f.path+"."+name, ".")
	return f
}

// Index is an element of this list.
func (f Field) Index(i int) Field {
	f.path += "[" + strconv.Itoa(i) + "]"
	return f
}

// Key is an entry of this map.
func (f Field) Key(key string) Field {
	f.path += "[" + Quote(key) + "]"
	return f
}

// Fail records a fault. The message follows the field's name, and ends in the fix.
func (f Field) Fail(format string, args ...any) {
	f.Report.faults = append(f.Report.faults, &fault.Error{Path: f.Report.path, Field: f.path, Message: fmt.Sprintf(format, args...)})
}

// Reject is Fail with the offending value before the message.
func (f Field) Reject(value, format string, args ...any) {
	f.Fail("%s %s", Quote(value), fmt.Sprintf(format, args...))
}

// Warn records what may work, but probably is not what the user wants.
func (f Field) Warn(format string, args ...any) {
	f.Report.warnings = append(f.Report.warnings, f.path+" "+fmt.Sprintf(format, args...))
}

// NeedsV6 refuses a field that only version 6 of the AWS provider has.
func (f Field) NeedsV6() {
	if !f.Report.Stack.V6 {
		f.Fail("needs version 6 of the AWS provider: call eks.UseProviderV6(stack) before you add constructs to the stack")
	}
}

// Quote shows a value in a message, cut if it is long.
func Quote(value string) string {
	const shown = 120
	runes := []rune(token.Replace(value, "<token>"))
	if len(runes) > shown {
		return strconv.Quote(string(runes[:shown])) + "..."
	}
	return strconv.Quote(string(runes))
}
