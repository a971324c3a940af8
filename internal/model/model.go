// Package model holds the facts that constructs record as they are built. A fact is only
// ever added, never changed, so the order of construction cannot matter. The package
// resolve draws the conclusions. Neither calls CDKTF.
package model

// App holds the facts of one CDKTF app.
type App struct {
	Clusters []*Cluster
	Networks []Network
	// Claims holds the claims to each name, in the order in which they were made.
	Claims map[Name][]Owner
	// Movable holds the names whose owner can be renamed or moved with no clash in AWS: a rule of
	// its own security group is replaced along with that, and a Helm release keeps its address.
	Movable map[Name]bool
	parts   map[part]bool
}

// Stack is the path of a stack.
type Stack string

// Owner is the construct that a fact comes from, and that a fault is reported for.
type Owner struct {
	Stack Stack
	Path  string
}

// Resource is a Terraform resource. Its Address is "type.name", as depends_on wants it.
type Resource struct {
	Owner
	Address string
}

// Value is text that may hold tokens. Two tokens for one value differ in Text, so values
// are compared and sorted by Key.
type Value struct{ Text, Key string }

// Texts returns the text of each value.
func Texts(values []Value) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = value.Text
	}
	return texts
}

// Name is something that AWS allows only once.
type Name struct {
	// Within identifies the account, region, cluster or security group that it is unique in.
	Within string
	// Kind completes "already has ...", such as "an IAM role named".
	Kind string
	Key  string
}

// ClaimMovable is Claim for a name that belongs in Movable.
func (a *App) ClaimMovable(name Name, owner Owner) {
	if a.Movable == nil {
		a.Movable = map[Name]bool{}
	}
	a.Movable[name] = true
	a.Claim(name, owner)
}

// Claim records that a construct has a name.
func (a *App) Claim(name Name, owner Owner) {
	if a.Claims == nil {
		a.Claims = map[Name][]Owner{}
	}
	a.Claims[name] = append(a.Claims[name], owner)
}

type part struct {
	stack   Stack
	cluster string
}

// AddPart records that a stack has a part of a cluster, which is given as the Within of its names.
func (a *App) AddPart(stack Stack, cluster string) {
	if a.parts == nil {
		a.parts = map[part]bool{}
	}
	a.parts[part{stack, cluster}] = true
}

// HasPart reports whether AddPart was called with these values.
func (a *App) HasPart(stack Stack, cluster string) bool { return a.parts[part{stack, cluster}] }
