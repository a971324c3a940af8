package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/constructs/stacktest"
)

// This does the work of a user's snapshot test, and is what `make bench` times.
func TestAnUnchangedAppIsHarmless(t *testing.T) {
	if os.Getenv("SHAPE") == "" {
		t.Setenv("SHAPE", "environments of three stacks")
		t.Setenv("COUNT", "1")
	}
	snapshot := stacktest.Synth(t, define).Snapshot()
	effects, err := stacktest.Compare(snapshot, snapshot)
	require.NoError(t, err)
	assert.Empty(t, effects)
}
