package web

import (
	"math"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

func declareScrolling(s *webidl.Set) {
	extend(s, "Element", func(c class[node]) {
		defineScrollMethods(c, func(e node) node { return e })
		scroll := func(e node) geom.Rect { return c.r.window.View.Measure(e).Scroll() }
		c.Get("scrollWidth", func(e node) any { return roundPixels(scroll(e).Width) })
		c.Get("scrollHeight", func(e node) any { return roundPixels(scroll(e).Height) })
		for axis, name := range []string{"scrollLeft", "scrollTop"} {
			c.Attribute(name, func(e node) any { return scroll(e).Low()[axis] }, func(e node, v value) {
				var to [2]*float64
				to[axis] = new(v.Float())
				c.r.scroll(e, to, false, "auto")
			})
		}
		c.Action("scrollIntoView", func(e node, a call) {
			alignments := [2]layout.Alignment{"nearest", "start"}
			behavior := layout.Behavior("auto")
			if options := a.Arg(0); options.IsObject() {
				alignments[geom.X] = layout.Alignment(options.Get("inline").String())
				alignments[geom.Y] = layout.Alignment(options.Get("block").String())
				behavior = layout.Behavior(options.Get("behavior").String())
			} else if !options.Bool() {
				alignments[geom.Y] = "end"
			}
			c.r.window.View.Measure(e)
			c.r.window.View.ScrollIntoView(e, alignments, behavior)
		})
		c.Action("scrollIntoViewIfNeeded", func(e node, a call) {
			alignment := layout.Alignment(either(a.Arg(0).Bool(), "if needed", "nearest"))
			c.r.window.View.Measure(e)
			c.r.window.View.ScrollIntoView(e, [2]layout.Alignment{alignment, alignment}, "auto")
		})
	})
	extend(s, "Document", func(c class[node]) {
		c.Get("scrollingElement", func(d node) any { return c.r.window.View.ScrollingElementOf(d.Document()) })
	})
	extend(s, "Window", func(c class[global]) {
		document := func() node { return c.r.window.Document.Node }
		defineScrollMethods(c, func(global) node { return document() })
		for axis, names := range [][]string{{"scrollX", "pageXOffset"}, {"scrollY", "pageYOffset"}} {
			for _, name := range names {
				c.replaceable(name, func() any { return c.r.window.View.Measure(document()).Scroll().Low()[axis] })
			}
		}
	})
}

// https://drafts.csswg.org/cssom-view/#dom-element-scroll
func defineScrollMethods[T any](c class[T], scroller func(T) node) {
	for _, name := range []string{"scroll", "scrollTo", "scrollBy"} {
		c.Action(name, func(self T, a call) {
			given := [2]value{a.Arg(0), a.Arg(1)}
			behavior := "auto"
			if len(a.Args) < 2 {
				given = [2]value{a.Arg(0).Get("left"), a.Arg(0).Get("top")}
				behavior = a.Arg(0).Get("behavior").String()
			}
			var to [2]*float64
			for axis, v := range given {
				if !v.IsUndefined() {
					to[axis] = new(v.Float())
				}
			}
			c.r.scroll(scroller(self), to, name == "scrollBy", layout.Behavior(behavior))
		})
	}
}

// scroll leaves an axis as it is if it is given no offset for it.
func (r *Realm) scroll(n node, given [2]*float64, relative bool, behavior layout.Behavior) {
	g := r.window.View.Measure(n)
	to := g.Scroll().Low()
	for axis, offset := range given {
		if offset != nil && !relative {
			to[axis] = 0
		}
		if offset != nil && !math.IsNaN(*offset) && !math.IsInf(*offset, 0) {
			to[axis] += *offset
		}
	}
	g.ScrollTo(to, behavior)
}
