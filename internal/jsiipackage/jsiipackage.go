// Package jsiipackage runs a script in the Node process that holds the constructs.
package jsiipackage

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io/fs"
	"sync"

	jsii "github.com/aws/jsii-runtime-go/runtime"
)

// jsii caches a package by the hash of its content, so a change of script needs no new version.
const version = "1.0.0"

// Package is a script, wrapped as the kind of package that jsii loads.
type Package struct {
	name    string
	archive func() ([]byte, error)
}

// New wraps the main script and those that it requires. Go may call the named functions, which
// the main script exports in an object called Functions.
func New(name string, scripts fs.FS, main string, functions ...string) Package {
	return Package{name, sync.OnceValues(func() ([]byte, error) {
		return pack(scripts, object{"name": name, "version": version, "main": main}, assembly(name, functions))
	})}
}

// Load runs the script, unless this Node has already. Like any CDKTF call, it starts Node, and panics if it cannot.
func (p Package) Load() {
	archive, err := p.archive()
	if err != nil {
		panic(err)
	}
	jsii.Load(p.name, version, archive)
}

// Call passes a construct, which may be nil, and text to one of the script's functions, and returns the text that it gives.
// jsii is much quicker with text than with lists and maps, so those should travel as JSON.
func (p Package) Call(function string, construct any, text string) string {
	p.Load()
	var result string
	jsii.StaticInvoke(jsii.FQN(p.name+".Functions"), function, []any{construct, text}, &result)
	return result
}

type object = map[string]any

// assembly is the part of jsii's type information that its runtime reads.
func assembly(name string, functions []string) object {
	text := object{"primitive": "string"}
	var methods []object
	for _, function := range functions {
		methods = append(methods, object{
			"name": function, "static": true, "returns": object{"type": text},
			"parameters": []object{{"name": "construct", "type": object{"primitive": "any"}}, {"name": "text", "type": text}},
		})
	}
	types := object{}
	if fqn := name + ".Functions"; len(methods) > 0 {
		types[fqn] = object{"assembly": name, "fqn": fqn, "name": "Functions", "kind": "class", "methods": methods}
	}
	return object{
		"name": name, "version": version, "schema": "jsii/0.10.0", "jsiiVersion": "5.0.0", "types": types, "fingerprint": "",
		"description": "A part of cdktf-eks", "license": "Apache-2.0", "homepage": "",
		"author": object{"name": "cdktf-eks", "roles": []string{}}, "repository": object{"type": "git", "url": ""},
	}
}

func pack(scripts fs.FS, manifest, types object) ([]byte, error) {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	var failure error
	add := func(name string, content []byte, err error) {
		failure = errors.Join(failure, err, files.WriteHeader(&tar.Header{Name: "package/" + name, Mode: 0o644, Size: int64(len(content))}))
		_, err = files.Write(content)
		failure = errors.Join(failure, err)
	}
	content, err := json.Marshal(manifest)
	add("package.json", content, err)
	content, err = json.Marshal(types)
	add(".jsii", content, err)
	names, globErr := fs.Glob(scripts, "*.js")
	for _, name := range names {
		content, err = fs.ReadFile(scripts, name)
		add(name, content, err)
	}
	failure = errors.Join(failure, globErr, files.Close(), zipped.Close())
	return archive.Bytes(), failure
}
