package mimetype

import (
	"slices"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		" Text/HTML ; Charset=UTF-8 ": "text/html;charset=UTF-8",
		`a/b;c="d";c=e`:               "a/b;c=d",
		`a/b;c="x\"; y"z;d=e`:         `a/b;c="x\"; y";d=e`,
		`a/b;c;d=;=e;f="`:             `a/b;f=""`,
		"a":                           "",
		"a/":                          "",
		"a /b":                        "",
	} {
		if got, ok := Parse(text); got.String() != want || ok != (want != "") {
			t.Errorf("%q: got %q and %v, want %q", text, got, ok, want)
		}
	}
}

func TestSplit(t *testing.T) {
	want := []string{"a", `"b,\",c"`, "", "d"}
	if got := Split(`a , "b,\",c",,d`); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExtract(t *testing.T) {
	for header, want := range map[string]string{
		"a/b;charset=x, a/b":   "a/b;charset=x",
		"a/b;charset=x, c/d":   "c/d",
		"a/b, */*, not a type": "a/b",
		"":                     "",
	} {
		if got := Extract(header); got != want {
			t.Errorf("%q: got %q, want %q", header, got, want)
		}
	}
}
