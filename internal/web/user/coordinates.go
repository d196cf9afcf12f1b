package user

import (
	"math"
	"slices"
	"sync"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
)

// A position is a point in the viewport of a window.
type position struct {
	*window

	at geom.Vector
}

func (p position) inView() bool {
	size := p.view.Styles.Viewport()
	return geom.Rect{Width: size.Width, Height: size.Height}.Contains(p.at)
}

func (w *window) middle() position {
	size := w.view.Styles.Viewport()
	return position{w, geom.Vector{size.Width / 2, size.Height / 2}}
}

// convert returns the same place in the viewport of another window.
func (s *seat) convert(p position, to *window) position {
	if p.window == to {
		return p
	}
	return position{to, s.toScreen(to).Inverse().Apply(s.toScreen(p.window).Apply(p.at))}
}

// toScreen returns the transform from a window's viewport to that of the top-level window. A frame of a busy agent is
// where it was last seen.
func (s *seat) toScreen(w *window) geom.Matrix {
	all := geom.Translation(geom.Vector{})
	for ; w.parent() != nil; w = w.parent() {
		if s.canUpdate(w.parent()) {
			if b := w.parent().view.Peek(w.frame.Container()).Box(); b != nil {
				w.toParent = new(b.ToViewport().Times(geom.Translation(b.ContentBox().Low())))
			}
		}
		if w.toParent != nil {
			all = w.toParent.Times(all)
		}
	}
	return all
}

// locate gives an event its coordinates. BROWSERS: only pointer events other than click have fractions.
//
// https://drafts.csswg.org/cssom-view/#extensions-to-the-mouseevent-interface
func (p position) locate(e *dom.Event, target *dom.Node) {
	exact := func(length float64) float64 { return float64(float32(length)) }
	inViewport, inTarget := math.Floor, func(length float64) float64 { return math.Floor(length + 0.5) }
	if e.Interface == "PointerEvent" && !isClick(e.Type) {
		inViewport, inTarget = exact, exact
	}
	scrollX, scrollY := p.view.LastScroll()
	page := p.at.Plus(geom.Vector{scrollX, scrollY})
	screen := p.seat.toScreen(p.window).Apply(p.at)
	// These take a layout, so they wait for a listener to ask.
	seen := func() *dom.Node {
		if n, ok := e.Target().(*dom.Node); ok && n != nil {
			return n
		}
		return target
	}
	offset := sync.OnceValue(func() geom.Vector { return p.offsetIn(seen(), page) })
	layer := sync.OnceValue(func() geom.Vector { return p.inLayerOf(seen(), page) })
	for axis, name := range []string{"X", "Y"} {
		e.Fields["client"+name] = inViewport(exact(p.at[axis]))
		e.Fields["page"+name] = inViewport(exact(page[axis]))
		e.Fields["screen"+name] = inViewport(exact(screen[axis]))
		e.Fields["offset"+name] = func() any { return inTarget(offset()[axis]) }
		e.Fields["layer"+name] = func() any { return math.Floor(layer()[axis]) }
	}
	e.Fields["x"] = e.Fields["clientX"]
	e.Fields["y"] = e.Fields["clientY"]
}

// boxesAround returns the boxes of an element and of those around it, at the cost of a script's measuring.
func (p position) boxesAround(e *dom.Node) (boxes []*box.Box) {
	if !p.frame.Active() || !e.IsConnected() || e.Document() != p.Document {
		return nil
	}
	p.view.Force(true)
	for _, n := range lineage(e) {
		if b := p.view.Peek(n).Box(); b != nil {
			boxes = append(boxes, b)
		}
	}
	return boxes
}

// offsetIn returns the position within an element's padding box, before its transforms.
// BROWSERS: for an inline element it is that of the block around it, and for a shape that of its svg element.
func (p position) offsetIn(e *dom.Node, otherwise geom.Vector) geom.Vector {
	boxes := p.boxesAround(e)
	if len(boxes) == 0 {
		return otherwise
	}
	b := boxes[0]
	if b.IsInline() {
		b = b.Container()
	}
	toBox := b.ToViewport().Inverse()
	if math.IsNaN(toBox[0]) {
		return otherwise
	}
	return toBox.Apply(p.at).Minus(b.PaddingBox().Low())
}

// inLayerOf returns the position within the nearest box around an element that is painted as a whole.
func (p position) inLayerOf(e *dom.Node, otherwise geom.Vector) geom.Vector {
	boxes := p.boxesAround(e)
	isLayer := func(b *box.Box) bool { return b.IsPositioned() || b.Style.ContainsFixed() || b.Style.Opacity < 1 }
	if i := slices.IndexFunc(boxes, isLayer); i >= 0 {
		return p.at.Minus(boxes[i].ToViewport().Apply(geom.Vector{}))
	}
	return otherwise
}
