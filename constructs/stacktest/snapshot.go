package stacktest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/snapshot"
)

const updateHint = "run the test with UPDATE_SNAPS=true"

// Snapshot returns the app as YAML, by construct path, with user data, policies and Helm values decoded.
// It is the same on every machine.
func (a *App) Snapshot() string {
	a.t.Helper()
	app := snapshot.App{}
	for name, stack := range a.stacks {
		must(a.t, app.Add(name, stack.hashed))
	}
	return app.String()
}

// MatchSnapshot fails the test unless the file holds the app's [App.Snapshot]. The failure shows what differs under
// each construct path, and the effects of deploying that. With UPDATE_SNAPS=true in the environment, it writes the file.
func (a *App) MatchSnapshot(file string) {
	a.t.Helper()
	text := a.Snapshot()
	now, err := snapshot.Parse(text)
	must(a.t, err)
	stored, err := readSnapshot(file)
	difference := ""
	if err == nil {
		if difference = snapshot.Diff(stored, now); difference == "" {
			return
		}
		difference += "\n\n" + describe(effectsOf(stored, now))
	}
	switch {
	case os.Getenv("UPDATE_SNAPS") == "true":
		must(a.t, os.MkdirAll(filepath.Dir(file), 0o755))
		must(a.t, os.WriteFile(file, []byte(text), 0o644))
		a.t.Logf("wrote %s\n%s", file, difference)
	case err != nil:
		a.t.Errorf("%v. To write it, %s", err, updateHint)
	default:
		a.t.Errorf("the app differs from %s. If that is intended, %s\n\n%s", file, updateHint, difference)
	}
}

// AssertHarmless fails the test if deploying the app over the one in the snapshot file has any [Effect].
// It accepts those of the constructs at the given paths, such as "prod/general", and of all within them.
// The release of a chart or of manifests has a path of its own, such as "prod/_eks-helm/manifests-shop".
// It never writes the file.
func (a *App) AssertHarmless(file string, acceptedPaths ...string) {
	a.t.Helper()
	stored, err := readSnapshot(file)
	must(a.t, err)
	now, err := snapshot.Parse(a.Snapshot())
	must(a.t, err)
	effects := slices.DeleteFunc(effectsOf(stored, now), func(effect Effect) bool {
		return slices.ContainsFunc(acceptedPaths, func(path string) bool { return strings.HasPrefix(effect.Path+"/", path+"/") })
	})
	if len(effects) > 0 {
		a.t.Errorf("the change from %s is not harmless.\n%s", file, describe(effects))
	}
}

// Compare returns the effects of deploying one [App.Snapshot] over another, sorted by path.
// The change is harmless if there are none.
func Compare(before, after string) ([]Effect, error) {
	old, err := snapshot.Parse(before)
	if err != nil {
		return nil, fmt.Errorf("before %w", err)
	}
	now, err := snapshot.Parse(after)
	if err != nil {
		return nil, fmt.Errorf("after %w", err)
	}
	return effectsOf(old, now), nil
}

func readSnapshot(file string) (snapshot.App, error) {
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no snapshot %s", file)
	} else if err != nil {
		return nil, err
	}
	app, err := snapshot.Parse(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s %w", file, err)
	}
	return app, nil
}

func describe(effects []Effect) string {
	if len(effects) == 0 {
		return "Deploying this deletes, replaces and rolls nothing."
	}
	lines := []string{"Deploying this has these effects:"}
	for _, effect := range effects {
		lines = append(lines, effect.String())
	}
	return strings.Join(lines, "\n  ")
}
