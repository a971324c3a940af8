package apptest

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	repository = "../../.."
	ownModule  = "github.com/cdktfeks/cdktf-eks"
	awsModule  = "github.com/cdktf/cdktf-provider-aws-go/aws/v19"
	coreModule = "github.com/hashicorp/terraform-cdk-go/cdktf"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	codeSpan  = regexp.MustCompile("`[^`]+`")
	goName    = regexp.MustCompile(`[^\w./-]([a-z][a-zA-Z0-9]*(?:\.[A-Z]\w*)+)`)

	localLink   = regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)

	// packageRoots are where a page's package names are looked for, in order.
	packageRoots = []string{ownModule + "/constructs", ownModule + "/internal", ownModule + "/e2e", awsModule, "github.com/hashicorp/terraform-cdk-go"}

	// pageVariables are the variables that pages use, with their types.
	pageVariables = map[string]string{
		"app": "cdktf.App", "stack": "cdktf.TerraformStack", "cluster": "eks.Cluster", "group": "nodegroup.Managed",
		"network": "vpc.VPC", "k": "karpenter.Karpenter", "s": "harness.Scenario", "plan": "harness.Plan",
	}
)

// manual returns the text of each page for users, by its path in the repository.
func manual(t *testing.T) map[string]string {
	t.Helper()
	root := os.DirFS(repository)
	names, err := fs.Glob(root, "docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	pages := map[string]string{}
	for _, name := range append(names, "README.md", "CHANGELOG.md", "examples/README.md") {
		text, err := fs.ReadFile(root, name)
		require.NoError(t, err)
		pages[name] = string(text)
	}
	return pages
}

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	pages := manual(t)
	for name, page := range pages {
		for _, match := range localLink.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
			target, anchor := name, match[2]
			if match[1] != "" {
				target = path.Join(path.Dir(name), match[1])
			}
			_, err := os.Stat(filepath.Join(repository, target))
			if assert.NoError(t, err, name) && anchor != "" {
				assert.Contains(t, anchorsOf(pages[target]), anchor, "%s links to %s", name, target)
			}
		}
	}
}

// anchorsOf returns the anchor that GitHub gives each heading.
func anchorsOf(page string) []string {
	var anchors []string
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		anchors = append(anchors, "#"+strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}

func TestEveryGoNameInTheDocsExists(t *testing.T) {
	pages := manual(t)
	delete(pages, "CHANGELOG.md") // It may name what a release has removed.
	declared := newDeclarations(t)
	for name, page := range pages {
		for _, goName := range goNames(page) {
			assert.NoError(t, declared.find(goName), "%s names %s", name, goName)
		}
	}
}

func TestAWrongGoNameIsNoticed(t *testing.T) {
	declared := newDeclarations(t)
	for page, want := range map[string]string{
		"`eks.NewClustr(stack)`":                "eks has no NewClustr",
		"set `Logs: eks.ClusterProps.Logs.Day`": "has no Day",
		"`cluster.Resource.SetNme`":             "has no SetNme",
		"`nodegrop.Node`":                       "nodegrop is neither",
	} {
		names := goNames(page)
		require.Len(t, names, 1, page)
		assert.ErrorContains(t, declared.find(names[0]), want)
	}
}

// goNames returns the qualified names in a page's inline code.
func goNames(page string) []string {
	var names []string
	for _, span := range codeSpan.FindAllString(codeBlock.ReplaceAllString(page, ""), -1) {
		for _, match := range goName.FindAllStringSubmatch(span, -1) {
			names = append(names, match[1])
		}
	}
	return names
}

// declarations reads packages from source, without their function bodies or other dependencies.
// That takes no compiling, and reaches the e2e module without downloading what it needs.
type declarations struct {
	files    *token.FileSet
	modules  map[string]string
	packages map[string]*types.Package
}

func newDeclarations(t *testing.T) *declarations {
	t.Helper()
	d := &declarations{files: token.NewFileSet(), modules: map[string]string{}, packages: map[string]*types.Package{}}
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Path}} {{.Dir}}", ownModule, awsModule, coreModule).Output()
	require.NoError(t, err)
	for line := range strings.Lines(string(listed)) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		d.modules[module] = dir
	}
	return d
}

// Import implements types.Importer.
func (d *declarations) Import(importPath string) (*types.Package, error) {
	if loaded, ok := d.packages[importPath]; ok {
		return loaded, nil
	}
	for module, dir := range d.modules {
		if inside, ok := strings.CutPrefix(importPath+"/", module+"/"); ok {
			return d.load(importPath, filepath.Join(dir, inside))
		}
	}
	return nil, os.ErrNotExist
}

func (d *declarations) load(importPath, dir string) (*types.Package, error) {
	listed, err := build.ImportDir(dir, 0)
	if err != nil {
		return nil, err
	}
	files := make([]*ast.File, len(listed.GoFiles))
	for i, name := range listed.GoFiles {
		if files[i], err = parser.ParseFile(d.files, filepath.Join(dir, name), nil, parser.SkipObjectResolution); err != nil {
			return nil, err
		}
	}
	config := types.Config{Importer: d, IgnoreFuncBodies: true, Error: func(error) {}}
	d.packages[importPath], _ = config.Check(importPath, d.files, files, nil) // It complains of the dependencies that are left out.
	return d.packages[importPath], nil
}

func (d *declarations) packageNamed(name string) (*types.Package, error) {
	for _, root := range packageRoots {
		if found, err := d.Import(root + "/" + name); err == nil {
			return found, nil
		}
	}
	if standard, err := d.load(name, filepath.Join(build.Default.GOROOT, "src", name)); err == nil {
		return standard, nil
	}
	return nil, fmt.Errorf("%s is neither a package nor in pageVariables", name)
}

// find follows a name such as "eks.ClusterProps.Logs.Types" through fields and methods.
func (d *declarations) find(name string) error {
	parts := strings.Split(name, ".")
	if variableType, ok := pageVariables[parts[0]]; ok {
		parts = append(strings.Split(variableType, "."), parts[1:]...)
	}
	in, err := d.packageNamed(parts[0])
	if err != nil {
		return err
	}
	object := in.Scope().Lookup(parts[1])
	if object == nil {
		return fmt.Errorf("%s has no %s", parts[0], parts[1])
	}
	for _, member := range parts[2:] {
		owner := object.Type()
		if object, _, _ = types.LookupFieldOrMethod(owner, true, in, member); object == nil {
			return fmt.Errorf("%s has no %s", owner, member)
		}
	}
	return nil
}
