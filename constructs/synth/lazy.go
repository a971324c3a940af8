package synth

import (
	"embed"

	"github.com/cdktfeks/cdktf-eks/internal/jsiipackage"
)

//go:embed *.js
var scripts embed.FS

var loader = jsiipackage.New("cdktf-eks-lazy-aws", scripts, "loader.js")

// LoadLazily makes Node load only the AWS resource types that the app uses, and look for tokens
// only where there may be some. That saves most of the time and memory of a synth, and changes
// nothing in its output. [Main] does this itself.
//
// Call it before the first AWS provider or resource is made. A later call has no effect.
// Like any CDKTF call, it starts Node, and panics if it cannot.
func LoadLazily() {
	// jsii reads NODE_OPTIONS while Go initializes its packages, so it is too late to ask
	// for a preload there. Node runs the script of any package that jsii loads, though.
	loader.Load()
}
