package snapshot

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/cdktfeks/cdktf-eks/internal/names"
	"github.com/cdktfeks/cdktf-eks/internal/template"
)

// This file makes the files that Terraform reads, by functions such as file and templatefile, a part of the snapshot.

var (
	fileFunction = regexp.MustCompile(`\b(?:templatefile|file\w*)\(`)
	hashedPath   = regexp.MustCompile(` with the hash [0-9a-f]{8}"$`)
	// Terraform runs in the folder of the stack, which is also its root module.
	inStackFolder = &hcl.EvalContext{Variables: map[string]cty.Value{
		"path": cty.ObjectVal(map[string]cty.Value{"module": cty.StringVal("."), "root": cty.StringVal("."), "cwd": cty.StringVal(".")}),
	}}
)

// HashFiles returns a cdk.tf.json in which the path of each file that can be read is replaced by the
// file's name and a hash of its content. The folder is left out, as it differs between machines.
func HashFiles(config []byte, read func(path string) ([]byte, error)) ([]byte, error) {
	if !fileFunction.Match(config) {
		return config, nil
	}
	decoded, err := decodeJSON(config)
	if err != nil {
		return nil, err
	}
	return json.Marshal(MapText(decoded, func(text string) string {
		for _, call := range slices.Backward(fileCalls(text)) {
			path, diagnostics := call.Args[0].Value(inStackFolder)
			if diagnostics.HasErrors() || path.Type() != cty.String || path.IsNull() || !path.IsKnown() {
				continue
			}
			content, err := read(path.AsString())
			if err != nil || call.Name == "templatefile" && len(fileCalls(string(content))) > 0 {
				continue // A template's own hash does not cover the files that it reads.
			}
			hashed := fmt.Sprint(filepath.Base(path.AsString()), " with the hash ", names.Hash(string(content)))
			at := call.Args[0].Range()
			text = text[:at.Start.Byte] + asTemplate.Replace(strconv.Quote(hashed)) + text[at.End.Byte:]
		}
		return text
	}))
}

// ReadsUnseenFile reports whether a value comes from a file of which the snapshot has no hash.
func ReadsUnseenFile(value any) bool {
	unseen := false
	MapText(value, func(text string) string {
		for _, call := range fileCalls(text) {
			unseen = unseen || !hashedPath.Match(call.Args[0].Range().SliceBytes([]byte(text)))
		}
		return text
	})
	return unseen
}

// fileCalls returns the calls in a template that take a path, from left to right.
func fileCalls(text string) []*hclsyntax.FunctionCallExpr {
	if !strings.Contains(text, "file") {
		return nil
	}
	var calls []*hclsyntax.FunctionCallExpr
	expression, _ := template.Parse(text) // Terraform reports one that does not parse.
	_ = hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, isCall := node.(*hclsyntax.FunctionCallExpr); isCall && len(call.Args) > 0 && fileFunction.MatchString(call.Name+"(") {
			calls = append(calls, call)
		}
		return nil
	})
	slices.SortFunc(calls, func(a, b *hclsyntax.FunctionCallExpr) int { return a.NameRange.Start.Byte - b.NameRange.Start.Byte })
	return calls
}
