package layout

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/rendering"
)

// ScrollingElement returns the element whose scroll position is the viewport's.
func (v *View) ScrollingElement() *dom.Node {
	if d := v.window.Document; d.Quirks {
		return d.Body()
	}
	return v.window.Document.DocumentElement()
}

// LastScroll returns where the viewport was last scrolled to. It computes no boxes.
func (v *View) LastScroll() (x, y float64) {
	if v.viewport == nil {
		return 0, 0
	}
	return v.viewport.scroll[0], v.viewport.scroll[1]
}

// isScrollContainer is false for the root and the body, whose overflow belongs to the viewport.
func (b *box) isScrollContainer() bool {
	return b.origin == nil || b.clips() && !b.node.Is("html") && (!b.node.Is("body") || b.parent.clips())
}

// reach returns how far the content goes, from the start of the border box.
//
// https://drafts.csswg.org/css-overflow-3/#scrollable
func (b *box) reach() vector {
	if b.extent == nil {
		b.extent = &vector{}
		b.extendOver(b.children)
	}
	return *b.extent
}

func (b *box) extendOver(children []*box) {
	for _, child := range children {
		if !child.isOutOfFlow() {
			b.extendOver(slices.DeleteFunc(slices.Clone(child.outOfFlow), func(c *box) bool { return c.origin != b }))
		}
		if child.origin != b || child.is(style.Position, "fixed") && b.origin == nil {
			continue
		}
		size := child.size
		if !child.isText() && !child.isScrollContainer() {
			size = vector{max(size[0], child.reach()[0]), max(size[1], child.reach()[1])}
		}
		bounds := child.toOrigin().bounds(rectOf(vector{}, size))
		end := vector{bounds.X + bounds.Width, bounds.Y + bounds.Height}
		for axis := range end {
			if !child.isOutOfFlow() && b.isScrollContainer() {
				padded := child.position[axis] + child.size[axis] + child.margin.end[axis] + b.padding.end[axis]
				end[axis] = max(end[axis], padded)
			}
			if !child.isText() || axis == vertical { // a browser would have wrapped the text
				b.extent[axis] = max(b.extent[axis], end[axis])
			}
		}
	}
}

func (b *box) scrollSize() vector {
	content := b.reach().minus(b.border.start)
	client := b.size.minus(b.border.total())
	return vector{max(content[0], client[0]), max(content[1], client[1])}
}

func (b *box) limitScroll(to vector) vector {
	if to == (vector{}) || !b.isScrollContainer() {
		return vector{}
	}
	limit := b.scrollSize().minus(b.size.minus(b.border.total()))
	return vector{
		max(min(math.Round(to[0]), math.Round(limit[0])), 0),
		max(min(math.Round(to[1]), math.Round(limit[1])), 0),
	}
}

func (b *box) scrollOffset() vector { return b.limitScroll(b.scroll) }

// ScrollTo scrolls an element at once, as far as it can go. The event comes in the next frame.
//
// NOT MODELLED: smooth scrolling and scroll anchoring.
//
// https://drafts.csswg.org/cssom-view/#perform-a-scroll
func (g Geometry) ScrollTo(x, y float64) {
	if g.box != nil {
		g.view.scroll(g.scroller(), vector{x, y})
	}
}

func (v *View) scroll(b *box, to vector) {
	to = b.limitScroll(to)
	if to == b.scroll {
		return
	}
	b.scroll = to
	if !slices.Contains(v.scrolled, b.node) {
		v.scrolled = append(v.scrolled, b.node)
	}
	if !slices.Contains(v.scrollers, b) {
		v.scrollers = append(v.scrollers, b)
	}
	v.window.Rendering.Need(rendering.Scroll)
}

// clampScrollers moves back what is scrolled beyond content that has shrunk.
func (v *View) clampScrollers() {
	for _, b := range slices.Clone(v.scrollers) {
		if b == v.viewport || b.node.IsConnected() && b.fresh {
			v.scroll(b, b.scroll)
		} else if !b.node.IsConnected() {
			b.scroll = vector{}
		}
	}
	v.scrollers = slices.DeleteFunc(v.scrollers, func(b *box) bool { return b.scroll == vector{} })
}

// ScrollIntoView scrolls each container of an element.
// An alignment is "start", "center", "end" or "nearest", or "if needed", which centres what is wholly out of view.
//
// https://drafts.csswg.org/cssom-view/#scroll-a-target-into-view
func (g Geometry) ScrollIntoView(block, inline string) {
	for p := g.box; p != nil && p.origin != nil; p = p.origin {
		if p.origin.origin == nil && p.is(style.Position, "fixed") {
			return // no scrolling moves it
		}
		port := p.origin.paddingBoxInViewport()
		target := g.Bounds()
		g.view.scroll(p.origin, p.origin.scrollOffset().plus(vector{
			distance(inline, target.X-port.X, target.Width, port.Width),
			distance(block, target.Y-port.Y, target.Height, port.Height),
		}))
	}
}

// distance returns how far to scroll along one axis, given where the target starts, its size and that of the port.
func distance(alignment string, at, size, port float64) float64 {
	free := port - size
	switch {
	case alignment == "if needed" && (at > port || at+size < 0):
		return at - align("center", free)
	case alignment == "if needed" || alignment == "nearest":
		return at - max(min(at, max(free, 0)), min(free, 0))
	}
	return at - align(alignment, free)
}

// RunScrollSteps fires the events of what has scrolled since the last frame.
//
// https://drafts.csswg.org/cssom-view/#document-run-the-scroll-steps
func (v *View) RunScrollSteps() {
	targets := v.scrolled
	v.scrolled = nil
	for _, eventType := range []string{"scroll", "scrollend"} {
		for _, target := range targets {
			v.window.Fire(target, &dom.Event{Type: eventType, Bubbles: target.Type() == dom.DocumentNode})
		}
	}
}
