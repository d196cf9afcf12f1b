package layout_test

import (
	"testing"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/layout"
)

func TestScrollAnchoring(t *testing.T) {
	for _, c := range []struct {
		name, id, style string
		want            float64
	}{
		{"growth above", "a", "height: 130px", 180},
		{"growth below", "c", "height: 130px", 150},
		{"a margin of the anchor's own", "b", "margin-top: 30px", 150},
		{"a change to out of flow", "a", "position: absolute", 150},
		{"opting out", "p", "overflow-anchor: none; font-size: 20px", 150},
	} {
		w := open(t, "#p { height: 40px; overflow: auto } #p > * { height: 100px } #a { height: 6.25em }")
		list := w.Document.ElementByID("p")
		w.View.Measure(list).ScrollTo(geom.Vector{0, 150}, layout.Instant)
		w.Document.ElementByID(c.id).SetAttr("style", c.style)
		if got := w.View.Measure(list).Scroll().Y; got != c.want {
			t.Errorf("%s: the list is at %v, want %v", c.name, got, c.want)
		}
	}
}
