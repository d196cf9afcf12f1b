package layout_test

import (
	"testing"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/layout"
)

func TestWhatLayoutIgnoresIsAGapWhereItCanMoveTheBox(t *testing.T) {
	for _, c := range []struct{ name, sheet, want string }{
		{"a property that is honoured", "#b { float: left }", ""},
		{"one that only paints", "#b { text-shadow: 1px 1px }", ""},
		{"one that is ignored", "#b { column-count: 2 }", "css:column-count"},
		{"its initial value", "#b { writing-mode: horizontal-tb }", ""},
		{"a keyword that is ignored", "#b { hyphens: auto }", "css:hyphens"},
		{"a value that cannot be read", "#b { display: grid; grid-template-rows: subgrid }", "css:grid-template-rows"},
		{"a shorthand", "#b { columns: 9em }", "css:column-width"},
		{"around it", "#p { zoom: 2 }", "css:zoom"},
		{"inside it", "#b::before { content: counter(a) }", "css:content"},
		{"inside a fixed size", "#b::before { content: counter(a) } #b { width: 9px }", ""},
		{"above it", "#a { zoom: 2 }", "css:zoom"},
		{"below it", "#c { zoom: 2 }", ""},
		{"after it in a row", "#p { display: flex } #c { zoom: 2 }", "css:zoom"},
		{"out of flow above it", "#a { position: absolute; zoom: 2 }", ""},
		{"a script that no font has", "#b::before { content: 'क' }", "css:font"},
	} {
		w := open(t, familySheet+c.sheet)
		var got string
		for gap := range layout.Doubts(w.View.Peek(w.Document.ElementByID("b")).Box()) {
			got = gap.Name
		}
		if got != c.want {
			t.Errorf("%s: the gap is %q, want %q", c.name, got, c.want)
		}
	}
}

func TestPrettyWrappingIsInDoubtOnlyWithinSeveralLines(t *testing.T) {
	const words = "#p { text-wrap: pretty } #p > * { display: inline } #p > ::before { content: 'some words ' }"
	for _, c := range []struct {
		name, sheet, id string
		want            bool
	}{
		{"a part of several lines", "#p { width: 99px }", "b", true},
		{"the block", "#p { width: 99px }", "p", false},
		{"a part of one line", "", "b", false},
	} {
		w := open(t, words+c.sheet)
		if got := w.View.Peek(w.Document.ElementByID(c.id)).Box().MayWrapOtherwise(); got != c.want {
			t.Errorf("%s: in doubt is %v, want %v", c.name, got, c.want)
		}
	}
}

func TestAHitThroughAClipPathThatIsNotModelledIsInDoubt(t *testing.T) {
	for path, want := range map[string]bool{"inset(1px)": false, "ellipse(9px 9px)": true, "url(#shape)": true} {
		w := open(t, familySheet+"#p { clip-path: "+path+" }")
		_, doubt := w.View.Peek(w.Document.ElementByID("b")).Box().ClippedAt(geom.Vector{15, 15})
		if got := doubt != nil; got != want {
			t.Errorf("%s: in doubt is %v, want %v", path, got, want)
		}
	}
}
