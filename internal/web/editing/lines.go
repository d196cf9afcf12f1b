package editing

import (
	"math"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/layout"
)

// A place is a stop on a line. The stop where a line wraps is on two.
type place struct {
	stop      int
	atLineEnd bool
}

// A line is the stops of one line box.
type line struct {
	first int
	xs    []float64 // of each stop, in the viewport
	wraps bool      // its last stop is also the first of the next
}

func (l line) last() int { return l.first + len(l.xs) - 1 }

func (l line) place(stop int) place { return place{stop, l.wraps && stop == l.last()} }

func (l line) boundary(forward bool) place {
	if forward {
		return l.place(l.last())
	}
	return l.place(l.first)
}

func (l line) nearest(x float64) place {
	best := 0
	for i := range l.xs {
		if math.Abs(l.xs[i]-x) < math.Abs(l.xs[best]-x) {
			best = i
		}
	}
	return l.place(l.first + best)
}

// rectOf returns where a unit is in the viewport. A space at which a line wraps may be nowhere.
func (f *flow) rectOf(u unit) (r geom.Rect, found bool) {
	if u.kind == edge {
		return r, false
	}
	g := f.view.Peek(u.node)
	if !g.Exists() || !isText(u.node) {
		return g.Bounds(), g.Exists()
	}
	rects := g.Box().TextRects(u.from, u.to)
	if len(rects) == 0 {
		return r, false
	}
	return g.Box().ToViewport().Bounds(rects[0]), true
}

// lineAt returns the line that a place is on.
func (f *flow) lineAt(p place) line {
	first, last := f.paragraph(p.stop)
	l := line{first: first}
	previous := f.view.Peek(f.units[first].block).Bounds()
	previous.Width = 0
	for stop := first; ; stop++ {
		r, found := f.rectOf(f.units[stop])
		if !found || stop == last && stop > first {
			r = geom.Rect{X: previous.X + previous.Width, Y: previous.Y, Height: previous.Height}
		}
		if stop > first && r.X <= previous.X && r.Y > previous.Y+previous.Height/2 {
			if p.stop < stop || p.stop == stop && p.atLineEnd {
				l.xs = append(l.xs, previous.X+previous.Width)
				l.wraps = true
				return l
			}
			l = line{first: stop}
		}
		l.xs = append(l.xs, r.X)
		if stop == last {
			return l
		}
		previous = r
	}
}

// nextLine returns the place below another or above it, and the column that it aimed at.
func (ed *Editor) nextLine(f *flow, from place, down bool) (to place, column *float64) {
	if f.isInTable(f.units[from.stop]) {
		ed.gap("moving the caret up or down in a table")
	}
	l := f.lineAt(from)
	column = ed.recall().column
	if column == nil {
		column = new(math.Floor(l.xs[from.stop-l.first]))
	}
	switch {
	case down && l.wraps:
		to = place{stop: l.last()}
	case down && l.last() < f.last():
		to = place{stop: l.last() + 1}
	case !down && l.first > 0:
		to = place{stop: l.first - 1}
	default:
		return l.boundary(down), column
	}
	return f.lineAt(to).nearest(*column), column
}

// reveal scrolls the caret into view.
func (ed *Editor) reveal(alignment layout.Alignment) {
	host := ed.Host()
	if host == nil {
		return
	}
	ed.view.Force(true)
	f := ed.readNearby(host)
	stop := f.stopAt(ed.selection.Focus())
	u := f.units[stop]
	side := u.from
	if u.kind == edge && !f.startsParagraph(stop) {
		u = f.units[stop-1]
		side = u.to
	}
	if u.kind != edge {
		ed.view.RevealCaret(u.node, side, alignment)
	}
}
