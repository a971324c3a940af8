package apptest

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	goBlock = regexp.MustCompile("(?ms)^ *```go\n(.*?)^ *```")
	// A snippet that holds only fields names their struct in its first line.
	fieldsOf = regexp.MustCompile(`^\s*// In ([\w.]+):\n`)

	// snippetImports are the packages that a snippet may use without importing them.
	snippetImports = []string{
		"errors", "fmt", "io/fs", "os", "testing", "github.com/stretchr/testify/assert", coreModule,
		awsModule + "/provider", awsModule + "/iampolicy", ownModule + "/constructs/...",
	}
)

// snippetVariables declares what a snippet may take from the rest of the reader's program.
const snippetVariables = `
var (
	err          error
	app          cdktf.App
	stack        cdktf.TerraformStack
	module       cdktf.TerraformHclModule
	helmProvider cdktf.TerraformProvider
	staging      provider.AwsProvider
	network      *vpc.VPC
	cluster      *eks.Cluster
	connection   *kubernetes.Connection
	general      *nodegroup.Managed
	policy       iampolicy.IamPolicy
	zone, bucket interface{ Arn() *string }
	shopChart    fs.FS
	teams        string
	userData     string
	define       func(cdktf.App) error
	addPlatform  func(cdktf.TerraformStack, *eks.Cluster) error
)
`

func TestEveryGoSnippetInTheDocsCompiles(t *testing.T) {
	compiler := newSnippetCompiler(t)
	for name, page := range manual(t) {
		for _, block := range goBlock.FindAllStringSubmatch(page, -1) {
			if !strings.Contains(block[1], "harness.") { // That package is in the e2e module.
				assert.Empty(t, compiler.errorsIn(block[1]), "in %s:\n%s", name, block[1])
			}
		}
	}
}

func TestASnippetThatDoesNotCompileIsNoticed(t *testing.T) {
	compiler := newSnippetCompiler(t)
	for snippet, want := range map[string]string{
		"// In eks.ClusterProps:\nAdmin: nil,\n":       "unknown field Admin",
		"Admins: nil,\n":                               "expected",
		"_, err = vpc.New(stack, vpc.Props{})\n":       "not enough arguments",
		"func TestIt(t *testing.T) { t.Sequence() }\n": "Sequence undefined",
		"package main\n\nimport \"os\"\n":              "imported and not used",
		"package main\n\nvar _ = eks.ClusterProps{}\n": "undefined: eks",
	} {
		assert.Contains(t, strings.Join(compiler.errorsIn(snippet), "\n"), want)
	}
}

// snippetCompiler checks types against the compiled packages.
type snippetCompiler struct {
	files    *token.FileSet
	importer types.Importer
	// header starts a file in which every package of snippetImports is imported.
	header string
}

func newSnippetCompiler(t *testing.T) snippetCompiler {
	t.Helper()
	arguments := append([]string{"list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, snippetImports...)
	listed, err := exec.CommandContext(t.Context(), "go", arguments...).Output()
	require.NoError(t, err)
	c, compiled := snippetCompiler{files: token.NewFileSet(), header: "package main\n"}, map[string]string{}
	for line := range strings.Lines(string(listed)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
		c.header += fmt.Sprintf("import %q\n", path)
	}
	c.importer = importer.ForCompiler(c.files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	return c
}

// errorsIn takes a whole file, a function, the fields of a struct, or statements.
func (c snippetCompiler) errorsIn(snippet string) []string {
	source, isFile := snippet, strings.HasPrefix(snippet, "package ")
	switch fields := fieldsOf.FindStringSubmatch(snippet); {
	case isFile:
	case fields != nil:
		source = c.header + snippetVariables + "var _ = " + fields[1] + "{\n" + snippet + "}"
	case strings.HasPrefix(snippet, "func "):
		source = c.header + snippetVariables + snippet
	default:
		source = c.header + snippetVariables + "func _() error {\n" + snippet + "return nil\n}"
	}
	file, err := parser.ParseFile(c.files, "snippet.go", source, parser.SkipObjectResolution)
	if err != nil {
		return []string{err.Error()}
	}
	files := []*ast.File{file}
	if isFile && !strings.Contains(snippet, "func define(") {
		// A further file of the reader's program may call the function that is in the README's main.go.
		main, _ := parser.ParseFile(c.files, "main.go", fmt.Sprintf("package main\nimport %q\nvar define func(cdktf.App) error", coreModule), 0)
		files = append(files, main)
	}
	var found []string
	config := types.Config{Importer: c.importer, Error: func(err error) {
		// Only a whole file must use all its imports and variables.
		if isFile || !strings.HasSuffix(err.Error(), "imported and not used") && !strings.Contains(err.Error(), "declared and not used") {
			found = append(found, err.Error())
		}
	}}
	_, _ = config.Check("main", c.files, files, nil) // Error has had each of them.
	return found
}
