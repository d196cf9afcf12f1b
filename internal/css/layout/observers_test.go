package layout_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/layout"
)

func TestResizeObserver(t *testing.T) {
	for _, c := range []struct {
		change    string
		borderBox bool
		want      []float64 // the widths of the border box that are reported
	}{
		{"width: 60px", false, []float64{50, 60}},
		{"padding: 5px", false, []float64{50}},
		{"padding: 5px", true, []float64{50, 60}},
		{"scale: 2; margin: 5px", true, []float64{50}},
		{"display: none", false, []float64{50, 0}},
	} {
		w := open(t, "#a { width: 50px }")
		a := w.Document.ElementByID("a")
		var got []float64
		observer := w.View.NewResizeObserver(func(e []layout.ResizeEntry) { got = append(got, e[0].Border.Width) })
		observer.Observe(a, c.borderBox)
		check(t, w.Agent.Run())
		a.SetAttr("style", c.change)
		check(t, w.Agent.Run())
		if !slices.Equal(got, c.want) {
			t.Errorf("%q, border box %v: got %v, want %v", c.change, c.borderBox, got, c.want)
		}
	}
}

func TestResizeLoopGoesOnlyDeeper(t *testing.T) {
	for resized, want := range map[string][]string{
		"b": {"p", "b", "a", "b"}, // in the same frame
		"p": {"p", "b", "a", "b", "error", "p"},
	} {
		w := open(t, "#a, #b { width: 50px }")
		var got []string
		w.Document.Window.Events().On("error", func(*dom.Event) { got = append(got, "error") })
		observer := w.View.NewResizeObserver(func(entries []layout.ResizeEntry) {
			for _, e := range entries {
				got = append(got, e.Target.Attr("id"))
			}
			w.Document.ElementByID("b").SetAttr("style", "width: 9px")
			w.Document.ElementByID(resized).SetAttr("style", "width: 9px")
		})
		for _, id := range []string{"p", "b", "a"} {
			observer.Observe(w.Document.ElementByID(id), false)
		}
		check(t, w.Agent.Run())
		if !slices.Equal(got, want) {
			t.Errorf("resizing #%s: got %v, want %v", resized, got, want)
		}
	}
}

func TestIntersectionObserver(t *testing.T) {
	for _, c := range []struct {
		name, sheet, margin string
		thresholds          []float64
		tops                []int // of a box 100px high, frame by frame
		want                []string
	}{
		{"in and out", "", "0px", []float64{0}, []int{700, 550, 0, 700}, []string{"false 0", "true 0.5", "false 0"}},
		{"touching", "", "0px", []float64{0}, []int{600}, []string{"true 0"}},
		{"thresholds", "", "0px", []float64{0, 0.5}, []int{590, 560, 550}, []string{"true 0.1", "true 0.5"}},
		{"a margin", "", "10%", []float64{0}, []int{650}, []string{"true 0.1"}},
		{"clipped", "#p { overflow: hidden; height: 25px }", "0px", []float64{0}, []int{0}, []string{"true 0.25"}},
		{"not rendered", "#p { display: none }", "0px", []float64{0}, []int{0}, []string{"false 0"}},
	} {
		w := open(t, "#a { position: relative; height: 100px }"+c.sheet)
		a := w.Document.ElementByID("a")
		var got []string
		note := func(entries []layout.IntersectionEntry) {
			for _, e := range entries {
				got = append(got, fmt.Sprint(e.Intersecting, e.Ratio))
			}
		}
		options := layout.IntersectionOptions{Thresholds: c.thresholds, Margin: [4]string{2: c.margin}}
		w.View.NewIntersectionObserver(note, options).Observe(a)
		for _, top := range c.tops {
			a.SetAttr("style", fmt.Sprintf("top: %dpx", top))
			check(t, w.Agent.Run())
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
