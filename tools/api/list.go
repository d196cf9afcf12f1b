package main

import (
	"fmt"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A listing collects the lines of one package.
type listing struct {
	pkg   *types.Package
	lines []string
}

// list describes each exported name of a package, in the order of the alphabet. Members follow their type.
func list(pkg *types.Package) []string {
	l := listing{pkg: pkg}
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		switch object := object.(type) {
		case *types.Const:
			l.add(name, "const "+l.format(object.Type())+" = "+object.Val().ExactString())
		case *types.Var:
			l.add(name, "var "+l.format(object.Type()))
		case *types.Func:
			l.add(name, l.format(object.Type()))
		case *types.TypeName:
			l.add(name, "type "+l.definition(object))
			l.addMembers(object)
		}
	}
	return l.lines
}

func (l *listing) add(name, description string) {
	l.lines = append(l.lines, fmt.Sprintf("%s.%s %s", l.pkg.Name(), name, description))
}

// compilerNames are what the compiler calls results that have no name.
var compilerNames = regexp.MustCompile(`#rv\d+ `)

func (l *listing) format(t types.Type) string {
	text := types.TypeString(t, func(other *types.Package) string {
		if other == l.pkg {
			return ""
		}
		if strings.Contains(other.Path(), "/internal/") {
			return "internal/" + other.Name()
		}
		return other.Name()
	})
	return compilerNames.ReplaceAllString(text, "")
}

// definition leaves out the members of a type, which have lines of their own.
func (l *listing) definition(name *types.TypeName) string {
	if name.IsAlias() {
		return "= " + l.format(types.Unalias(name.Type()))
	}
	switch underlying := name.Type().Underlying().(type) {
	case *types.Struct:
		return "struct"
	case *types.Interface:
		return "interface"
	default:
		return l.format(underlying)
	}
}

// addMembers lists the fields and methods that a caller can select, and so those of embedded types too.
// A member that another type declares is marked.
func (l *listing) addMembers(name *types.TypeName) {
	t := name.Type()
	if !types.IsInterface(t) {
		t = types.NewPointer(t)
	}
	candidates := map[string]bool{}
	collectFields(name.Type(), candidates, map[types.Type]bool{})
	for method := range types.NewMethodSet(t).Methods() {
		candidates[method.Obj().Name()] = true
	}
	for _, candidate := range slices.Sorted(maps.Keys(candidates)) {
		// With no package to look from, an unexported name is not found. Nor is an ambiguous one.
		member, path, _ := types.LookupFieldOrMethod(t, true, nil, candidate)
		if member == nil {
			continue
		}
		description := l.format(member.Type())
		if _, isField := member.(*types.Var); isField {
			description = "field " + description
		}
		switch {
		case name.IsAlias():
			description += " (aliased)"
		case len(path) > 1:
			description += " (promoted)"
		}
		l.add(name.Name()+"."+candidate, description)
	}
}

// collectFields adds the names of the fields of a struct, and of the structs that it embeds.
func collectFields(t types.Type, names map[string]bool, seen map[types.Type]bool) {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	structure, ok := t.Underlying().(*types.Struct)
	if !ok || seen[t] {
		return
	}
	seen[t] = true
	for field := range structure.Fields() {
		names[field.Name()] = true
		if field.Embedded() {
			collectFields(field.Type(), names, seen)
		}
	}
}
