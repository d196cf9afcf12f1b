package user

import (
	"cmp"
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
)

// A pan scrolls with a finger. It keeps to the first element that it moves.
type pan struct {
	spot

	around  []*dom.Node // the elements that it may yet move, innermost first
	latched bool
	owed    geom.Vector // the fractions of a pixel that it has not scrolled
}

// scroll reports whether an element took the scroll.
func (p *pan) scroll(by geom.Vector) bool {
	p.owed = p.owed.Plus(by)
	by = geom.Vector{math.Round(p.owed[geom.X]), math.Round(p.owed[geom.Y])}
	p.owed = p.owed.Minus(by)
	if by == (geom.Vector{}) {
		return false
	}
	if !p.latched {
		by = mainPart(by) // a finger that drifts sideways must not catch on a list that it crosses
	}
	i := slices.IndexFunc(p.around, func(e *dom.Node) bool { return p.takesScroll(e, by) })
	switch {
	case i >= 0:
		p.around = p.around[i : i+1]
		p.latched = true
	case !p.latched && p.parent() != nil:
		p.element = cmp.Or(nearestConnected(p.around), p.rootElement())
		return p.scrollBy(by[geom.X], by[geom.Y])
	}
	return i >= 0
}

// mainPart returns a way along only the axis on which it goes further.
func mainPart(way geom.Vector) geom.Vector {
	if math.Abs(way[geom.X]) > math.Abs(way[geom.Y]) {
		return geom.Vector{way[geom.X], 0}
	}
	return geom.Vector{0, way[geom.Y]}
}
