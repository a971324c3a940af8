package tf

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
)

// Local puts a value in a local, and returns a token for use inside an expression,
// where the value's own text would need quoting.
func Local[T string | []string](scope constructs.Construct, id string, value T) string {
	return *cdktf.NewTerraformLocal(scope, &id, escapeAll(generic(Marshal(value)))).AsString()
}

// Postconditions fail a plan with the message unless each expression holds.
func Postconditions(message string, expressions ...string) *[]*cdktf.Postcondition {
	conditions := make([]*cdktf.Postcondition, len(expressions))
	for i, expression := range expressions {
		conditions[i] = &cdktf.Postcondition{Condition: new("${" + expression + "}"), ErrorMessage: Text(message)}
	}
	return &conditions
}

// MinorVersion is an expression for the minor number in the Kubernetes version of the resource or lookup at an address.
func MinorVersion(address string) string { return `tonumber(split(".", ` + address + `.version)[1])` }
