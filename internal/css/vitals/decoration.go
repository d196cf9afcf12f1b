package vitals

import (
	"math"
	"strings"

	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/values"
)

// decoration returns the rectangle around a box's own painting, and whether there is any.
func decoration(b *box.Box) (ink geom.Rect, decorated bool) {
	own := b.BorderBox()
	ink = own
	if shadows := b.Style.Text("box-shadow"); shadows != "none" {
		for _, shadow := range values.Split(shadows, ',') {
			ink = union(ink, shadowOf(own, shadow))
		}
		decorated = true
	}
	if b.Style.Text("outline-style") != "none" {
		width := values.Evaluate(b.Style.Text("outline-width"), 0)
		ink = union(ink, grown(own, width+values.Evaluate(b.Style.Text("outline-offset"), 0)))
		decorated = true
	}
	_, border, _ := b.Edges()
	return ink, decorated || border != geom.Edges{} || hasBackground(b.Style.Text)
}

// https://drafts.csswg.org/css-backgrounds-3/#shadow-shape
func shadowOf(own geom.Rect, shadow string) geom.Rect {
	var lengths []float64
	for _, part := range values.Split(shadow, ' ') {
		if part == "inset" {
			return own
		}
		if length, ok := values.Calculate(part, 0); ok {
			lengths = append(lengths, length)
		}
	}
	lengths = append(lengths, 0, 0, 0, 0)
	blur, spread := lengths[2], lengths[3]
	// A blur is drawn out to three standard deviations, each of which is half its radius.
	return grown(own, math.Ceil(blur*1.5)+spread).Moved(geom.Vector{lengths[x], lengths[y]})
}

func grown(r geom.Rect, by float64) geom.Rect { return r.Outset(geom.Edges{{by, by}, {by, by}}) }

// A lookup returns the value of a property, or "" if that is not known to differ from the initial one.
type lookup func(property string) string

func isNone(value string) bool { return value == "" || value == "none" || value == "initial" }

func isClear(colour string) bool {
	return colour == "transparent" || strings.HasPrefix(colour, "rgba(") && strings.HasSuffix(colour, ", 0)")
}

func hasBackground(value lookup) bool {
	colour := value("background-color")
	return !isNone(colour) && !isClear(colour) || !isNone(value("background-image"))
}
