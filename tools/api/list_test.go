package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestList(t *testing.T) {
	for _, test := range []struct {
		name, source string
		want         []string
	}{
		{"values", `const A, b = 1, 2; var C error; func D(n int) {}`,
			[]string{"p.A const untyped int = 1", "p.C var error", "p.D func(n int)"}},
		{"members", `type T struct{ A, b int }; func (T) C() {}; func (*T) D() {}; func (T) e() {}`,
			[]string{"p.T type struct", "p.T.A field int", "p.T.C func()", "p.T.D func()"}},
		{"promoted", `type t struct{ *t; A int }; func (t) B() {}; type T struct{ *t }`,
			[]string{"p.T type struct", "p.T.A field int (promoted)", "p.T.B func() (promoted)"}},
		{"shadowed", `type t struct{ A int }; type T struct{ t; A bool }`,
			[]string{"p.T type struct", "p.T.A field bool"}},
		{"interface", `type I interface{ error; A() }`,
			[]string{"p.I type interface", "p.I.A func()", "p.I.Error func() string"}},
		{"alias", `type t struct{ A int }; type T = t`,
			[]string{"p.T type = t", "p.T.A field int (aliased)"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			files := token.NewFileSet()
			file, err := parser.ParseFile(files, "p.go", "package p; "+test.source, 0)
			if err != nil {
				t.Fatal(err)
			}
			pkg, err := new(types.Config).Check("p", files, []*ast.File{file}, nil)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(test.want, list(pkg)); diff != "" {
				t.Error(diff)
			}
		})
	}
}
