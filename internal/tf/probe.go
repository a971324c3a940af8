package tf

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/token"
)

// probe looks inside tokens, and leaves the user's app as it was. It is a stack outside the app.
// No reference was ever imported there, so in its scope each resolves to its own address.
type probe struct{ stack cdktf.TerraformStack }

func newProbe() *probe {
	return &probe{cdktf.NewTerraformStack(constructs.NewRootConstruct(nil), new(ReservedPrefix+"-probe"))}
}

// resolved returns a value as it would be written in the scope.
func (*probe) resolved(scope constructs.Construct, value string) string {
	result := generic(call("resolve", scope, resolvable(value)))
	if text, ok := result.(string); ok {
		return text
	}
	return Marshal(result)
}

// originsOf returns the path of the stack of each reference inside a token, in order.
func (p *probe) originsOf(one string) []string {
	paths, _ := generic(call("origins", p.stack, resolvable(one))).([]any)
	return textsOf(paths)
}

// resolvable returns the JSON of a value. CDKTF takes a list token only as a list.
func resolvable(value string) string {
	if token.IsList(value) {
		return Marshal([]string{value})
	}
	return Marshal(value)
}
