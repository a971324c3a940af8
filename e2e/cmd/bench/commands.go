package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"time"

	"github.com/cdktfeks/cdktf-eks/e2e/toolchain"
	"github.com/cdktfeks/cdktf-eks/internal/test/shapes"
)

// timeCommands times each shape through the commands that users type. None of them calls AWS.
func timeCommands(ctx context.Context, runs int) error {
	outdir, err := os.MkdirTemp("", "cdktf-eks-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(outdir)
	const app = "./internal/test/shapes/app"
	commands := []struct {
		name string
		args []string
	}{
		{"go run", []string{"go", "run", app}},
		{"cdktf synth", []string{toolchain.Tool("cdktf/node_modules/.bin/cdktf"), "synth", "--app", "go run " + app, "--output", outdir}},
		{"go test", []string{"go", "test", "-count=1", app}},
	}

	var results table
	// The first shape comes once more at the start, to fill the caches of Go and jsii.
	for i, shape := range append(shapes.All[:1:1], slices.Repeat(shapes.All, runs)...) {
		fmt.Fprintln(os.Stderr, shape.Name)
		for _, c := range commands {
			for size, count := range shape.Counts() {
				command := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
				command.Dir = toolchain.Repository()
				command.Env = append(os.Environ(), "PATH="+toolchain.Tool("node/bin")+":"+os.Getenv("PATH"),
					"CDKTF_OUTDIR="+outdir, "SHAPE="+shape.Name, "COUNT="+strconv.Itoa(count))
				if err := os.RemoveAll(outdir); err != nil {
					return err
				}
				start := time.Now()
				if output, err := command.CombinedOutput(); err != nil {
					return fmt.Errorf("%s: %s: %w\n%s", shape.Name, command, err, output)
				}
				if i > 0 {
					results.add(fmt.Sprintf("%d %s (s)", shape.Usual, shape.Name), c.name+[]string{"", ", ten times"}[size], time.Since(start).Seconds())
				}
			}
		}
	}
	return results.print(os.Stdout)
}
