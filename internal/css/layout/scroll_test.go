package layout_test

import (
	"slices"
	"testing"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/layout"
)

// The content is 420px high, and #b lies from 200 to 220.
const scroller = "#p { overflow: hidden; width: 100px; height: 100px } #a, #c { height: 200px } #b { height: 20px }"

func TestScrollTo(t *testing.T) {
	for _, c := range []struct {
		name, sheet string
		to          float64
		want        geom.Rect
	}{
		{"within the range", "", 50, geom.Rect{Y: 50, Width: 100, Height: 420}},
		{"past the end", "", 999, geom.Rect{Y: 320, Width: 100, Height: 420}},
		{"before the start", "", -5, geom.Rect{Width: 100, Height: 420}},
		{"padding counts", "#p { padding: 10px }", 999, geom.Rect{Y: 320, Width: 120, Height: 440}},
		{"a transform counts", "#c { translate: 0 80px }", 999, geom.Rect{Y: 400, Width: 100, Height: 500}},
		{"visible overflow", "#p { overflow: visible }", 50, geom.Rect{Width: 100, Height: 420}},
	} {
		w := open(t, scroller+c.sheet)
		g := w.View.Measure(w.Document.ElementByID("p"))
		g.ScrollTo(geom.Vector{0, c.to}, layout.Instant)
		if got := g.Scroll(); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestScrollIntoView(t *testing.T) {
	for alignment, want := range map[layout.Alignment]float64{"start": 0, "center": 40, "end": 80, "nearest": 80} {
		w := open(t, scroller)
		g := w.View.Measure(w.Document.ElementByID("b"))
		w.View.ScrollIntoView(g.Box().Node, [2]layout.Alignment{"nearest", alignment}, layout.Instant)
		if got := g.Bounds().Y; got != want {
			t.Errorf("%s: the top is at %v, want %v", alignment, got, want)
		}
	}
}

func TestScrollFollowsShrinkingContent(t *testing.T) {
	w := open(t, scroller)
	w.View.Measure(w.Document.ElementByID("p")).ScrollTo(geom.Vector{0, 300}, layout.Instant)
	w.Document.ElementByID("c").Remove()
	wantBoxes(t, w, "a 0 -120 100 200")
}

func TestScrollsOfOneFrameShareAnEvent(t *testing.T) {
	w := open(t, scroller)
	p := w.Document.ElementByID("p")
	var seen []float64
	p.On("scroll", func(*dom.Event) { seen = append(seen, w.View.Measure(p).Scroll().Y) })
	for _, positions := range [][]float64{{10, 20}, {20}, {30}} {
		for _, y := range positions {
			w.View.Measure(p).ScrollTo(geom.Vector{0, y}, layout.Instant)
		}
		check(t, w.Agent.Run())
	}
	if want := []float64{20, 30}; !slices.Equal(seen, want) {
		t.Errorf("events at %v, want %v", seen, want)
	}
}
