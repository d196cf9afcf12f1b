package verify

import (
	"strings"
	"testing"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/browser"
)

func TestExcuses(t *testing.T) {
	for _, c := range []struct {
		model, chrome, witness string
		byChance, want         bool
	}{
		{"took 12 ms", "took 14.5 ms", "took 40 ms", false, true},
		{"took 12 ms", "took 14 ms", "took 12 ms", false, false},
		{"5 rows in 12 ms", "6 rows in 14 ms", "5 rows in 40 ms", false, false},
		{"row-a81f0c", "row-77be21", "row-0c9d3e", true, true},
		{"apple", "lemon", "mango", true, false},
		{"7", "8", "9", true, false},
		{"open", "broken", "closed", false, false},
		{"open", "closed", "closed", false, true},
		{"top: 10.25px", "top: 10.5px", "", false, true},
		{"top: 10px", "top: 11px", "", false, false},
		{"0.30000000000000004", "0.3", "", false, true},
		{"$10.25", "$10.50", "", false, false},
		{"at 09:30:01", "at 09:30:04", "", false, true},
		{"at 09:30:01", "at 10:30:01", "", false, false},
	} {
		if got := isExcused(c.model, c.chrome, []variant[string]{{c.witness, c.byChance}}); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func stateOf(t *testing.T, markup, console string) state {
	t.Helper()
	d, err := dom.ParseUnsafe(nil, markup)
	if err != nil {
		t.Fatal(err)
	}
	s := state{document: snapshot(d.Node, "#document")}
	for text := range strings.FieldsSeq(console) {
		s.console = append(s.console, browser.Line{Method: "log", Text: text})
	}
	return s
}

func TestFirstDifference(t *testing.T) {
	const shadow = `<p><template shadowrootmode="closed">`
	for _, c := range []struct{ model, modelLog, chrome, chromeLog, want string }{
		{`<p a b>`, "x y", `<p b a>`, "y x", ""},
		{`<p>`, "x x", `<p>`, "x", "the console"},
		{`<p>`, "", `<p>`, "x", "the console"},
		{`<p id=a hidden>`, "", `<p id=a>`, "", "the attribute hidden of html > body > p#a"},
		{`<ul><li>`, "", `<ul><li><li>`, "", "child 2 of html > body > ul"},
		{shadow + "a", "", shadow + "b", "", "the text of html > body > p > #shadow-root"},
	} {
		got := ""
		model, chrome := stateOf(t, c.model, c.modelLog), stateOf(t, c.chrome, c.chromeLog)
		if d := compare(model, chrome, testimony{}).first; d != nil {
			got = d.Place
		}
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
