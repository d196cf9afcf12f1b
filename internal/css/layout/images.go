package layout

import (
	"math"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/microsyntax"
)

// ImageSize returns the size of an img element: as it is shown, or else as its attributes or its file have it.
//
// https://html.spec.whatwg.org/multipage/embedded-content.html#dom-img-width
func (v *View) ImageSize(e *dom.Node) geom.Rect {
	if g := v.Measure(e); g.Exists() {
		return geom.Rect{Width: math.Round(g.Content().Width), Height: math.Round(g.Content().Height)}
	}
	given := func(attribute string, natural float64) float64 {
		if size, ok := microsyntax.Integer(e.Attr(attribute)); ok && size >= 0 {
			return float64(size)
		}
		return math.Floor(natural)
	}
	width, height := elements.ImageOf(e).NaturalSize()
	return geom.Rect{Width: given("width", width), Height: given("height", height)}
}
