package font

import (
	"math"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/values"
)

// HangingBaseline is how high above the alphabetic one browsers take that baseline to be, as a share of the ascent.
const HangingBaseline = 0.8

// Ink returns the pixels that the glyph of a character touches, from its start on the baseline.
// BROWSERS: hinting moves the top and the bottom to whole pixels, not always the nearest.
func (f *Font) Ink(r rune) (ink geom.Rect) {
	face := f.faceFor(r)
	if face == nil {
		return geom.Rect{Y: -f.Ascent, Width: math.Ceil(f.Width(string(r))), Height: f.Ascent + f.Descent}
	}
	s := f.shaper(face)
	survives(func() {
		extents := face.file().extents(s.font.Face(), r)
		if extents.Width == 0 {
			return
		}
		px := func(units float32) float64 { return float64(units) * s.unit * face.scale(f.size) }
		// An outline is in units of 1/64 px.
		snapped := func(units float32) float64 { return math.Round(px(units)/values.Unit) * values.Unit }
		left := math.Floor(snapped(extents.XBearing))
		right := math.Ceil(snapped(extents.XBearing + extents.Width))
		top := -math.Round(px(extents.YBearing))
		bottom := -math.Round(px(extents.YBearing + extents.Height))
		ink = geom.Between(geom.Vector{left, top}, geom.Vector{right, bottom})
	})
	return ink
}

// EmAscent returns how much of the em square is above the baseline.
//
// https://drafts.csswg.org/css-inline-3/#em-over-baseline
func (f *Font) EmAscent() float64 {
	share := f.primary.file().emAscent
	if !(share > 0 && share <= 1) {
		share = f.Ascent / max(f.Ascent+f.Descent, 1)
	}
	return math.Round(share*f.size/values.Unit) * values.Unit
}
