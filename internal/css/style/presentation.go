package style

import (
	"strings"

	"github.com/loopsim/loopsim/internal/dom/microsyntax"
)

// presentationAttributes are the attributes of SVG that stand for the property of their name, each with the unit that a
// bare number has. Those of geometry are left out, so that the many shapes of a chart can share one style.
//
// https://svgwg.org/svg2-draft/styling.html#PresentationAttributes
var presentationAttributes = func() map[string]string {
	units := map[string]string{"baseline-shift": "px", "font-size": "px", "letter-spacing": "px", "word-spacing": "px"}
	for name := range strings.FieldsSeq(`alignment-baseline clip-path clip-rule color color-interpolation
		color-interpolation-filters cursor direction display dominant-baseline fill fill-opacity fill-rule filter
		flood-color flood-opacity font-family font-stretch font-style font-variant font-weight image-rendering
		lighting-color marker-end marker-mid marker-start mask mask-type opacity overflow paint-order pointer-events
		shape-rendering stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap
		stroke-linejoin stroke-miterlimit stroke-opacity stroke-width text-anchor text-decoration text-rendering
		unicode-bidi vector-effect visibility`) {
		units[name] = ""
	}
	return units
}()

func (h *hints) svg() {
	for _, a := range h.e.Attrs() {
		unit, isHint := presentationAttributes[a.Local]
		if (a.Local == "width" || a.Local == "height") && h.e.Name().Local == "svg" {
			unit, isHint = "px", true
		}
		if !isHint || a.Namespace != "" {
			continue
		}
		text := strings.TrimSpace(a.Value)
		if _, isNumber := microsyntax.ValidFloat(text); isNumber {
			text += unit
		}
		h.add(a.Local, text)
	}
}
