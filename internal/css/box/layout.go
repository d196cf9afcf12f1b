package box

import (
	"slices"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
)

// unknown stands for a size that depends on the content.
const unknown = -1

var unsettled = vector{unknown, unknown}

// A constraint is all that the layout of a box depends on, besides its own style and content.
type constraint struct {
	room vector // what is available to the margin box
	base vector // what percentages refer to
	size vector // of the border box, where the parent has settled it

	fit           bool // the width is that of the content, rather than all the room
	ignoresHeight bool // the height is that of the content, whatever the style says
	indefinite    bool // the height is settled, but percentages inside do not refer to it

	// floats are those that the lines must avoid, and origin is where the box is among them.
	floats *exclusion
	origin vector

	cell cellConstraint
}

// within returns the constraint of a containing block.
func within(size vector) constraint { return constraint{room: size, base: size, size: unsettled} }

// layout returns the box's fragment under a constraint.
func (b *Box) layout(c constraint) *Fragment {
	if b.stale {
		b.reset()
	}
	if !b.dependsOnHeight() {
		c.room[Y] = unknown
		c.base[Y] = unknown
	}
	for i := range b.results {
		if r := &b.results[i]; r.constraint == c {
			if r.evicted {
				b.compute(c) // only to count it
			}
			r.evicted = false
			r.pass = b.tree.pass
			return r.fragment
		}
	}
	f := b.compute(c)
	if len(b.results) == maxResults {
		// One among floats is the least likely to be asked for again.
		oldest := max(slices.IndexFunc(b.results, func(r result) bool { return r.floats != nil }), 0)
		b.results = slices.Delete(b.results, oldest, oldest+1)
	}
	b.results = append(b.results, result{constraint: c, fragment: f, pass: b.tree.pass})
	return f
}

func (b *Box) compute(c constraint) *Fragment {
	x := b.sizer(c).begin()
	switch b.kind {
	case replaced:
		x.fragment.size = x.replacedSize()
		x.fragment.contentHeight = x.fragment.size[Y]
	case control:
		x.layoutControl()
	case flexContainer:
		x.layoutFlex()
	case gridContainer:
		x.layoutGrid()
	case table:
		x.layoutTable()
	default:
		x.layoutBlock()
	}
	x.finish()
	x.countLayout()
	b.tree.contexts.put(x)
	return x.fragment
}

// dependsOnHeight reports whether the height of the containing block can matter to the box.
func (b *Box) dependsOnHeight() bool {
	depends := func(l values.Length) bool { return l.Relative || l.Keyword == keyword.Stretch }
	return depends(b.Style.Size[Y]) || depends(b.Style.MinSize[Y]) || depends(b.Style.MaxSize[Y]) || b.inQuirks()
}

// A context is one layout of a box, under way.
type context struct {
	sizer
	fragment *Fragment
	inner    vector // the size of the content box; its height may be unknown
	base     vector // what the percentages of the children refer to
	// areaOf, if set, returns the containing block of an out-of-flow box, where that is not the padding box.
	areaOf func(*Box) geom.Rect
	lines  lineWork
	// stacking is the state of a block container.
	stacking flow
}

func (s sizer) begin() *context {
	x := s.beginSized(vector{s.width(), unknown})
	height := s.definiteHeight(x.fragment.size[X])
	if height != unknown {
		x.inner[Y] = max(height-s.frame[Y], 0)
	}
	x.base = x.inner
	if s.c.indefinite {
		x.base[Y] = unknown
	}
	return x
}

func (s sizer) beginSized(size vector) *context {
	f := &Fragment{box: s.Box, border: s.border, padding: s.padding}
	f.size = size
	f.margin = s.margin
	f.baselines = [3]float64{noBaseline, noBaseline, noBaseline}
	inner := vector{max(size[X]-s.frame[X], 0), unknown}
	x := s.tree.contexts.get()
	*x = context{sizer: s, fragment: f, inner: inner, base: inner}
	return x
}

// settle sets the height, given that of the content, and returns the height of the content box.
func (x *context) settle(content float64) float64 {
	if x.containsSize(Y) {
		content = x.standInSize(Y)
	}
	f := x.fragment
	f.contentHeight = content + x.frame[Y]
	f.size[Y] = x.height(f.size[X], f.contentHeight)
	return max(f.size[Y]-x.frame[Y], 0)
}

// corner returns where the content box starts.
func (x *context) corner() vector { return x.border.Plus(x.padding).Low() }

// place puts a child's border box at a point of the content box, and then moves it if its position is relative.
// base is the size of its containing block.
func (x *context) place(child *Fragment, at, base vector, used edges) {
	at = at.Plus(x.corner())
	x.flow(geom.RectOf(at, child.size).Outset(used))
	x.hold(child, at.Plus(child.box.relativeOffset(base)), used)
	if x.fragment.doubt == nil {
		x.fragment.doubt = child.doubt
	}
}

// hold adds a child at a point of the border box.
func (x *context) hold(child *Fragment, at vector, used edges) {
	f := x.fragment
	f.children = append(f.children, placed{child, at, used})
	for _, waiting := range child.outOfFlow {
		waiting.at = waiting.at.Plus(at)
		waiting.via = child.box
		f.outOfFlow = append(f.outOfFlow, waiting)
	}
}

// flow notes a part of the border box that the content takes up.
func (x *context) flow(r geom.Rect) {
	r.Width = max(r.Width, 0)
	r.Height = max(r.Height, 0)
	if f := x.fragment; len(f.children)+len(f.lines) == 0 {
		f.flowed = r
	} else {
		f.flowed = f.flowed.Union(r)
	}
}

// takeBaseline gives the box one of its baselines from a child at a height in the content box, if that has it.
func (x *context) takeBaseline(which int, child *Fragment, y float64) {
	if baseline := child.baselines[which]; baseline != noBaseline {
		x.fragment.baselines[which] = x.corner()[Y] + y + baseline
	}
}

func (x *context) finish() {
	f := x.fragment
	// https://drafts.csswg.org/css-contain-2/#containment-layout
	if x.Style.Contains(keyword.Layout) {
		f.baselines = [3]float64{noBaseline, noBaseline, noBaseline}
	}
	if x.IsScrollContainer() {
		for i, baseline := range f.baselines {
			if baseline != noBaseline {
				f.baselines[i] = max(min(baseline, f.size[Y]), 0)
			}
		}
	}
	x.noteDoubt()
	x.layoutOutOfFlow()
}
