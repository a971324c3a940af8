// Command app is the app of the shape that the variable SHAPE names, with COUNT items.
package main

import (
	"fmt"
	"os"
	"strconv"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/constructs/synth"
	"github.com/cdktfeks/cdktf-eks/internal/test/shapes"
)

func main() { synth.Main(define) }

func define(app cdktf.App) error {
	count, err := strconv.Atoi(os.Getenv("COUNT"))
	if err != nil {
		return fmt.Errorf("COUNT: %w", err)
	}
	for _, shape := range shapes.All {
		if shape.Name == os.Getenv("SHAPE") {
			return shape.Define(app, count)
		}
	}
	return fmt.Errorf("SHAPE is %q, which is not in shapes.All", os.Getenv("SHAPE"))
}
