package layout

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/values"
)

// An Exposure is how much of a box can be seen through the root of an intersection observer.
type Exposure struct {
	root    geom.Rect // in the coordinates of its own document
	visible geom.Rect
	touches bool
}

// Touches reports whether any of it is in view, if only an edge.
func (e Exposure) Touches() bool { return e.touches }

// exposure clips the box by all that is around it up to a root. Nil is the top-level viewport, even for a frame.
//
// https://w3c.github.io/IntersectionObserver/#compute-the-intersection
func (g Geometry) exposure(root *dom.Node, margin, scrollMargin [4]string) Exposure {
	v := g.view
	through := v.tree.Viewport()
	if root.IsElement() {
		through = v.Peek(root).box
	}
	if through == nil || root != nil && root.Document() != v.window.Document {
		return Exposure{}
	}
	clip, clips := through.Clip()
	if !clips {
		clip = through.BorderBox()
	}
	clip, _ = clip.Intersect(through.BorderBox())
	clip = grown(through.ToViewport().Bounds(clip), margin)
	e := Exposure{root: clip, touches: true}
	if root == nil && v.window.Exposed != nil {
		e = v.window.Exposed(margin)
		clip = e.visible
	}
	if e.touches {
		e.visible, e.touches = g.visibleIn(through, clip, scrollMargin)
	}
	return e
}

// visibleIn returns the part of a border box that the boxes between it and root do not clip, within bounds.
//
// https://w3c.github.io/IntersectionObserver/#calculate-intersection-rect-algo
func (g Geometry) visibleIn(root *box.Box, bounds geom.Rect, scrollMargin [4]string) (geom.Rect, bool) {
	b, rect := g.extent()
	for ; b.Container() != root; b = b.Container() {
		if b.Container() == nil {
			return geom.Rect{}, false
		}
		rect = b.ToContainer().Bounds(rect)
		if clip, clips := b.Container().Clip(); clips {
			if b.Container().IsScrollContainer() {
				clip = grown(clip, scrollMargin)
			}
			var touches bool
			rect, touches = rect.Intersect(clip)
			if !touches {
				return geom.Rect{}, false
			}
		}
	}
	return b.ToViewport().Bounds(rect).Intersect(bounds)
}

func grown(r geom.Rect, margin [4]string) geom.Rect {
	top := values.Evaluate(margin[0], r.Height)
	right := values.Evaluate(margin[1], r.Width)
	bottom := values.Evaluate(margin[2], r.Height)
	left := values.Evaluate(margin[3], r.Width)
	return r.Outset(geom.Edges{{left, right}, {top, bottom}})
}

// Exposes returns what can be seen of the frame in a container, in that frame's coordinates.
func (v *View) Exposes(container *dom.Node, margin [4]string) Exposure {
	g := v.Peek(container)
	if !g.Exists() {
		return Exposure{}
	}
	e := g.exposure(nil, margin, [4]string{})
	content := g.Content()
	left := e.visible.X - (g.Bounds().X + g.Client().X + content.X)
	top := e.visible.Y - (g.Bounds().Y + g.Client().Y + content.Y)
	e.visible = geom.Rect{
		X:      max(left, 0),
		Y:      max(top, 0),
		Width:  max(min(left+e.visible.Width, content.Width)-max(left, 0), 0),
		Height: max(min(top+e.visible.Height, content.Height)-max(top, 0), 0),
	}
	return e
}
