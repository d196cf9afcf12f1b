package layout

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
)

// An Exposure is how much of a box can be seen through the root of an intersection observer.
type Exposure struct {
	root    Rect // in the coordinates of its own document
	visible Rect
	touches bool
}

// exposure clips the box by all that is around it up to a root. Nil is the top-level viewport, even for a frame.
//
// https://w3c.github.io/IntersectionObserver/#compute-the-intersection
func (g Geometry) exposure(root *dom.Node, margin [4]string) Exposure {
	v := g.view
	through := v.viewport
	if root.IsElement() {
		through = v.Peek(root).box
	}
	if through == nil || root != nil && root.Document() != v.window.Document {
		return Exposure{}
	}
	clip := through.paddingBoxInViewport().grownBy(margin)
	e := Exposure{root: clip, touches: true}
	if root == nil && v.window.Exposed != nil {
		e = v.window.Exposed(margin)
		clip = e.visible
	}
	if e.touches {
		e.visible, e.touches = g.box.visibleIn(through, clip)
	}
	return e
}

func (r Rect) grownBy(margin [4]string) Rect {
	top := style.Evaluate(margin[0], r.Height)
	right := style.Evaluate(margin[1], r.Width)
	bottom := style.Evaluate(margin[2], r.Height)
	left := style.Evaluate(margin[3], r.Width)
	return Rect{r.X - left, r.Y - top, r.Width + right + left, r.Height + top + bottom}
}

// Exposes returns what can be seen of the frame in a container, in that frame's coordinates.
func (v *View) Exposes(container *dom.Node, margin [4]string) Exposure {
	g := v.Peek(container)
	if !g.Exists() {
		return Exposure{}
	}
	e := g.exposure(nil, margin)
	content := g.Content()
	left := e.visible.X - (g.Bounds().X + g.Client().X + content.X)
	top := e.visible.Y - (g.Bounds().Y + g.Client().Y + content.Y)
	e.visible = Rect{
		X:      max(left, 0),
		Y:      max(top, 0),
		Width:  max(min(left+e.visible.Width, content.Width)-max(left, 0), 0),
		Height: max(min(top+e.visible.Height, content.Height)-max(top, 0), 0),
	}
	return e
}
