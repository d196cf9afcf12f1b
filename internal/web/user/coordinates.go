package user

import (
	"sync"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
)

// locate gives a mouse event its coordinates, which are those of the middle of the element that the mouse is over.
// They are found only if a listener reads them, since that takes a layout.
func (w *window) locate(e *dom.Event) {
	over := w.seat.over
	onScreen := sync.OnceValue(over.middle)
	origins := map[string]func() point{
		"screen": func() point { return point{} },
		"client": w.origin,
		"page": func() point {
			if root := w.view.ScrollingElement(); root != nil {
				return w.origin().minus(corner(w.view.Peek(root).Scroll()))
			}
			return w.origin()
		},
		"offset": func() point { return over.origin().plus(corner(over.view.Peek(over.element).Bounds())) },
	}
	for name, origin := range origins {
		e.Fields[name+"X"] = func() any { return int(onScreen().minus(origin()).x) }
		e.Fields[name+"Y"] = func() any { return int(onScreen().minus(origin()).y) }
	}
}

type point struct{ x, y float64 }

func corner(r geom.Rect) point      { return point{r.X, r.Y} }
func (p point) plus(q point) point  { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point { return point{p.x - q.x, p.y - q.y} }

// middle returns where the mouse is, in the viewport of the top-level window.
func (p spot) middle() point {
	r := p.view.Peek(p.element).Bounds()
	if p.central {
		size := p.view.Styles.Viewport()
		r = geom.Rect{Width: size.Width, Height: size.Height}
	}
	return p.origin().plus(point{r.X + r.Width/2, r.Y + r.Height/2})
}

// origin returns where the window's viewport is in that of the top-level window.
func (w *window) origin() (at point) {
	for ; w.parent() != nil; w = w.parent() {
		box := w.parent().view.Peek(w.frame.Container())
		at = at.plus(corner(box.Bounds())).plus(corner(box.Client())).plus(corner(box.Content()))
	}
	return at
}
