package box

import (
	"math"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
)

// A float is the margin box of a floating box.
type float struct {
	geom.Rect
	side int
}

// An exclusion is a float with all that came before it in its formatting context. It never changes, so that a
// constraint can hold one. Nil is no floats.
//
// https://drafts.csswg.org/css2/#floats
type exclusion struct {
	float
	previous *exclusion
	lowest   [2]float64 // the bottom of the lowest float on each side
}

func (e *exclusion) with(f float) *exclusion {
	next := &exclusion{f, e, [2]float64{e.bottom(low), e.bottom(high)}}
	next.lowest[f.side] = max(next.lowest[f.side], f.High()[Y])
	return next
}

func (e *exclusion) bottom(side int) float64 {
	if e == nil {
		return math.Inf(-1)
	}
	return e.lowest[side]
}

func (e *exclusion) reachesBelow(y float64) bool { return max(e.bottom(low), e.bottom(high)) > y }

// A band is the room that floats leave at some height of a content box.
type band struct {
	left, right float64
	// next is the first height at which there may be more room, or +Inf if no float is in the way.
	next float64
}

func (b band) width() float64   { return max(b.right-b.left, 0) }
func (b band) isNarrowed() bool { return !math.IsInf(b.next, 1) }

// bandAt returns the room for something of a height.
func (f *flow) bandAt(y, height float64) band {
	b := band{0, f.inner[X], math.Inf(1)}
	top := y + f.origin[Y]
	for e := f.floats; e.reachesBelow(top); e = e.previous {
		r := e.Moved(vector{}.Minus(f.origin))
		if r.High()[Y] <= y || r.Y >= y+max(height, values.Unit) || r.Width <= 0 {
			continue
		}
		switch {
		case e.side == low && r.High()[X] > 0:
			b.left = max(b.left, r.High()[X])
		case e.side == high && r.X < f.inner[X] && f.inner[X] > 0:
			b.right = min(b.right, r.X)
		default:
			continue
		}
		b.next = min(b.next, r.High()[Y])
	}
	return b
}

// sideOf returns the side that a value of float or clear names, or -1.
func (b *Box) sideOf(k keyword.Keyword) int {
	switch k {
	case keyword.Left:
		return low
	case keyword.Right:
		return high
	case keyword.InlineStart:
		return b.parent.startOf(X)
	case keyword.InlineEnd:
		return 1 - b.parent.startOf(X)
	}
	return -1
}

func (b *Box) clears(side int) bool {
	return b.Style.Clear == keyword.Both || b.sideOf(b.Style.Clear) == side
}

// clearance returns the height in the content box that a child must be below.
func (f *flow) clearance(child *Box) float64 {
	y := math.Inf(-1)
	for side := range 2 {
		if f.floats != nil && child.clears(side) {
			y = max(y, f.floats.bottom(side)-f.origin[Y])
		}
	}
	return y
}

func (f *flow) layoutFit(child *Box) *Fragment {
	c := f.childConstraint()
	c.fit = true
	return child.layout(c)
}

// addFloat places a float as high as it can go, but not above y.
//
// https://drafts.csswg.org/css2/#float-position
func (f *flow) addFloat(b *Box, y float64) {
	child := f.layoutFit(b)
	size := child.outerSize()
	y = max(y, f.clearance(b))
	if f.floats != nil {
		y = max(y, f.floats.Y-f.origin[Y])
	}
	room := f.bandAt(y, size[Y])
	for room.isNarrowed() && size[X] > room.width() {
		y = room.next
		room = f.bandAt(y, size[Y])
	}
	at := vector{room.left, y}
	side := b.sideOf(b.Style.Float)
	if side == high {
		at[X] = room.right - size[X]
	}
	f.exclude(float{geom.RectOf(at, size), side})
	f.place(child, at.Plus(child.margin.Low()), f.base, child.margin)
}

// exclude takes note of a float in the content box.
func (f *flow) exclude(added float) {
	f.floats = f.floats.with(float{added.Moved(f.origin), added.side})
	if !f.isolated {
		f.fragment.floats = append(f.fragment.floats, float{added.Moved(f.corner()), added.side})
	}
}

// besideFloats finds the first place from y down where a box that may not overlap floats has room.
//
// https://drafts.csswg.org/css2/#bfc-next-to-float
func (f *flow) besideFloats(b *Box, y float64) (child *Fragment, room band, top float64) {
	c := f.constraintFor(b)
	margin := b.sizer(c).margin[X]
	for height := 0.0; ; {
		room = f.bandAt(y, height)
		free := room
		// The margins may lie under the floats, but cannot reach out beside them.
		if room.isNarrowed() {
			room.left = max(room.left, margin[low]) - margin[low]
			room.right = min(room.right, f.inner[X]-margin[high]) + margin[high]
		}
		c.room[X] = room.width()
		child = b.layout(c)
		left, _ := f.across(child, room.left, room.left+room.width())
		overlaps := free.left > 0 && left < free.left ||
			free.right < f.inner[X] && left+child.size[X] > max(free.right, free.left)
		switch {
		case room.isNarrowed() && (child.size[X] > free.width() || overlaps):
			y = room.next
			height = 0
		case child.size[Y] > height && f.bandAt(y, child.size[Y]) != f.bandAt(y, height):
			height = child.size[Y]
		default:
			return child, room, y
		}
	}
}
