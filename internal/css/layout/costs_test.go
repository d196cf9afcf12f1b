package layout_test

import (
	"testing"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/web/window"
)

// charged returns how many units of one kind of work some steps take, in a window that owes nothing.
func charged(t *testing.T, kind cost.Kind, steps func(*window.Window)) int {
	w := open(t, "")
	before := w.Agent.Loop.Meter.Counts[kind]
	steps(w)
	return int(w.Agent.Loop.Meter.Counts[kind] - before)
}

func TestWhatAChangeOwes(t *testing.T) {
	set := func(id, name, value string) func(*window.Window) {
		return func(w *window.Window) { w.Document.ElementByID(id).SetAttr(name, value) }
	}
	for _, c := range []struct {
		name           string
		change         func(*window.Window)
		styles, passes int
	}{
		{"nothing", func(*window.Window) {}, 0, 0},
		{"a size", set("a", "style", "width: 1px"), 1, 1},
		{"a colour", set("a", "style", "color: red"), 1, 0},
		{"an inherited colour", set("p", "style", "color: red"), 4, 0},
		{"a first transform", set("a", "style", "transform: scale(2)"), 1, 1},
		{"a removal", func(w *window.Window) { w.Document.ElementByID("a").Remove() }, 0, 1},
		{"a new subtree", func(w *window.Window) { _ = w.Document.ElementByID("a").SetInnerHTML("<p><b>") }, 2, 1},
		{"a detached element", func(w *window.Window) { w.Document.CreateElement("p").SetAttr("id", "x") }, 0, 0},
	} {
		steps := func(w *window.Window) {
			c.change(w)
			w.View.Force(true)
			w.View.Force(true) // the debt is paid
		}
		styles := charged(t, cost.Style, steps)
		passes := charged(t, cost.LayoutPass, steps)
		if styles != c.styles || passes != c.passes {
			t.Errorf("%s: %d styles and %d layouts, want %d and %d", c.name, styles, passes, c.styles, c.passes)
		}
	}
}

func TestWhatAReadForces(t *testing.T) {
	for _, c := range []struct {
		name   string
		read   func(*window.Window)
		passes int
	}{
		{"nothing", func(*window.Window) {}, 0},
		{"a colour", func(w *window.Window) { w.View.Resolved(w.Document.Body(), "color") }, 0},
		{"a width", func(w *window.Window) { w.View.Resolved(w.Document.Body(), "width") }, 3},
		{"a box", func(w *window.Window) { w.View.Measure(w.Document.Body()) }, 3},
		{"a peek", func(w *window.Window) { w.View.Peek(w.Document.Body()) }, 0},
	} {
		passes := charged(t, cost.LayoutPass, func(w *window.Window) {
			for _, id := range []string{"a", "b", "c"} {
				w.Document.ElementByID(id).SetAttr("style", "width: 1px")
				c.read(w)
			}
		})
		if passes != c.passes {
			t.Errorf("reading %s after each of three writes: %d layouts, want %d", c.name, passes, c.passes)
		}
	}
}
