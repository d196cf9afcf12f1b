package engine

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	gotoken "go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The tests in this file compare what the package uses of the engine with what contract_test.go lists.

const library = "modernc.org/libquickjs"

// A listedPackage is an entry from "go list".
type listedPackage struct {
	ImportPath, Dir, Export string
	GoFiles                 []string
	Module                  struct{ Version string }
}

// listPackages returns this package, under ".", and all that it depends on.
func listPackages(t *testing.T) map[string]listedPackage {
	t.Helper()
	out, err := exec.Command("go", "list", "-export", "-deps", "-json=ImportPath,Dir,Export,GoFiles,Module").Output()
	if err != nil {
		t.Fatalf("go list: %v", err)
	}
	packages := map[string]listedPackage{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages[p.ImportPath] = p
		packages["."] = p // it comes last
	}
	return packages
}

func (p listedPackage) source(t *testing.T) (text []byte) {
	t.Helper()
	for _, name := range p.GoFiles {
		file, err := os.ReadFile(filepath.Join(p.Dir, name))
		if err != nil {
			t.Fatal(err)
		}
		text = append(text, file...)
	}
	return text
}

// usedFields returns the fields of the engine's structs that this package names, as "Struct.field".
func usedFields(t *testing.T, packages map[string]listedPackage) map[string]bool {
	t.Helper()
	positions := gotoken.NewFileSet()
	var files []*ast.File
	for _, name := range packages["."].GoFiles {
		file, err := parser.ParseFile(positions, name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	imports := importer.ForCompiler(positions, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(packages[path].Export)
	})
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	if _, err := (&types.Config{Importer: imports}).Check("engine", positions, files, info); err != nil {
		t.Fatal(err)
	}
	engine, err := imports.Import(library)
	if err != nil {
		t.Fatal(err)
	}
	owners := fieldOwners(engine)
	used := map[string]bool{}
	for _, object := range info.Uses {
		if field, ok := object.(*types.Var); ok && field.IsField() && field.Pkg() == engine {
			used[owners[field]+"."+strings.TrimPrefix(field.Name(), "F")] = true
		}
	}
	return used
}

// fieldOwners returns the C name of the struct that each field is declared in.
func fieldOwners(engine *types.Package) map[*types.Var]string {
	owners := map[*types.Var]string{}
	var add func(owner string, t types.Type)
	add = func(owner string, t types.Type) {
		if fields, ok := t.(*types.Struct); ok {
			for field := range fields.Fields() {
				owners[field] = owner
				add(owner, field.Type())
			}
		}
	}
	for _, name := range engine.Scope().Names() {
		if alias, ok := engine.Scope().Lookup(name).Type().(*types.Alias); ok {
			add(strings.TrimPrefix(alias.Obj().Name(), "T"), alias.Rhs())
		}
	}
	return owners
}

func wantSameSet(t *testing.T, used, listed map[string]bool) {
	t.Helper()
	for _, name := range slices.Sorted(maps.Keys(used)) {
		if !listed[name] {
			t.Errorf("%s is used, and no contract has it", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		if !used[name] {
			t.Errorf("%s is in a contract, and is not used", name)
		}
	}
}

func TestEveryFieldHasAContract(t *testing.T) {
	listed := map[string]bool{}
	for _, c := range contracts {
		for field := range strings.FieldsSeq(c.fields) {
			listed[field] = true
		}
	}
	wantSameSet(t, usedFields(t, listPackages(t)), listed)
}

func matchesIn(text []byte, pattern string) map[string]bool {
	found := map[string]bool{}
	for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
		found[string(match[1])] = true
	}
	return found
}

// The compiler checks nothing about a name that is linked.
func TestLinkedNamesKeepTheirTypes(t *testing.T) {
	packages := listPackages(t)
	source := packages[library].source(t)
	parameterName := regexp.MustCompile(`(\(|, )\w+ `)
	listed := map[string]bool{}
	for name, declaration := range linkedNames {
		listed[name] = true
		_, after, found := bytes.Cut(source, []byte("\nfunc "+name+"("))
		if found {
			after = after[:bytes.IndexByte(after, '{')]
			after = parameterName.ReplaceAll(append([]byte("("), after...), []byte("$1"))
		} else {
			_, after, _ = bytes.Cut(source, []byte("\nvar "+name+" = "))
			after, _, _ = bytes.Cut(after, []byte("{"))
		}
		want(t, name, string(bytes.TrimSpace(after)), declaration)
	}
	wantSameSet(t, matchesIn(packages["."].source(t), `//go:linkname \w+ `+library+`\.(\w+)`), listed)
}

func TestEveryOpcodeHasAContract(t *testing.T) {
	used := matchesIn(listPackages(t)["."].source(t), `lib\.EOP_([a-z]\w*)`)
	shapes, err := os.ReadFile("opcodes_test.go")
	if err != nil {
		t.Fatal(err)
	}
	wantSameSet(t, used, matchesIn(shapes, `lib\.EOP_([a-z]\w*)`))
}

func TestContractsAreForThisVersion(t *testing.T) {
	if version := listPackages(t)[library].Module.Version; version != contractVersion {
		t.Errorf("the engine is %s: read what has changed since %s, then set contractVersion", version, contractVersion)
	}
}
