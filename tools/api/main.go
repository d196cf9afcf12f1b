// Command api lists the module's public API: every exported name of a package that another module can import, with its
// type, one a line. CI compares the list with api.txt.
//
//	go run ./tools/api > api.txt
package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	packages, err := load()
	if err != nil {
		log.Fatal(err)
	}
	for _, pkg := range packages {
		for _, line := range list(pkg) {
			fmt.Println(line)
		}
	}
}

// load compiles the packages below the current folder, and returns those that are public.
func load() ([]*types.Package, error) {
	const format = `{{if ne .Name "main"}}{{.ImportPath}} {{.Export}}{{end}}`
	command := exec.Command("go", "list", "-export", "-f", format, "./...")
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	compiled := map[string]string{}
	for line := range strings.Lines(string(output)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		if file != "" && !slices.Contains(strings.Split(path, "/"), "internal") {
			compiled[path] = file
		}
	}
	reader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(compiled[path])
	})
	var packages []*types.Package
	for _, path := range slices.Sorted(maps.Keys(compiled)) {
		pkg, err := reader.Import(path)
		if err != nil {
			return nil, err
		}
		packages = append(packages, pkg)
	}
	return packages, nil
}
