package layout

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
)

// An Alignment is "start", "center", "end" or "nearest", or "if needed", which centres what is wholly out of view.
type Alignment string

// ScrollIntoView scrolls each container of an element. The alignments are the inline and the block one.
//
// https://drafts.csswg.org/cssom-view/#scroll-a-target-into-view
func (v *View) ScrollIntoView(e *dom.Node, alignments [2]Alignment, behavior Behavior) {
	v = v.showing(e)
	v.reveal(e)
	b, target := v.Peek(e).extent()
	if b == nil || v.isHidden(e) {
		return
	}
	if b.Style.Direction == keyword.Rtl {
		alignments[geom.X] = alignments[geom.X].mirrored()
	}
	target = target.Outset(edgesOf(b.Style.ScrollMargin, geom.Vector{}))
	v.scrollAround(b, target, alignments, behavior)
}

// scrollAround brings a part of a box into view in its document, and in those around that.
func (v *View) scrollAround(b *box.Box, target geom.Rect, alignments [2]Alignment, behavior Behavior) {
	for ; b.Container() != nil; b = b.Container() {
		target = b.ToContainer().Bounds(target)
		container := b.Container()
		if !container.IsScrollContainer() || !b.ScrollsWith() {
			continue
		}
		port := container.PaddingBox()
		port = port.Inset(edgesOf(v.scrollStyle(container).ScrollPadding, port.Size()))
		from := container.ScrollOffset()
		to := from
		for axis, alignment := range alignments {
			to[axis] += alignment.distance(target.Low()[axis]-port.Low()[axis], target.Size()[axis], port.Size()[axis])
		}
		v.performScroll(container, to, behavior)
		target = target.Moved(from.Minus(container.LimitScroll(to)))
		if visible, touches := target.Intersect(container.PaddingBox()); touches {
			target = visible
		}
	}
	if v.window.Container == nil || v.window.Container() == nil {
		return
	}
	if g := v.Measure(v.window.Container()); g.Exists() {
		g.view.scrollAround(g.box, target.Moved(g.box.ContentBox().Low()), alignments, behavior)
	}
}

func edgesOf(lengths [2][2]values.Length, base geom.Vector) (e geom.Edges) {
	for axis, pair := range lengths {
		e[axis] = [2]float64{pair[geom.Low].Of(base[axis]), pair[geom.High].Of(base[axis])}
	}
	return e
}

func (a Alignment) mirrored() Alignment {
	switch a {
	case "start":
		return "end"
	case "end":
		return "start"
	}
	return a
}

// distance returns how far to scroll along one axis, given where the target starts, its size and that of the port.
func (a Alignment) distance(at, size, port float64) float64 {
	free := port - size
	switch {
	case a == "center" || a == "if needed" && (at > port || at+size < 0):
		return at - values.Snap(free/2)
	case a == "start":
		return at
	case a == "end":
		return at - free
	}
	return at - max(min(at, max(free, 0)), min(free, 0))
}
