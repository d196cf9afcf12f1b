package svg

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/transform"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/dom/microsyntax"
)

// geometryProperties are the attributes of each kind of element that stand for a property.
//
// https://svgwg.org/svg2-draft/geometry.html
var geometryProperties = map[string][]string{
	"circle":        {"cx", "cy", "r"},
	"ellipse":       {"cx", "cy", "rx", "ry"},
	"rect":          {"x", "y", "width", "height", "rx", "ry"},
	"image":         {"x", "y", "width", "height"},
	"foreignObject": {"x", "y", "width", "height"},
}

// Resolved returns what getComputedStyle gives for a property that only an attribute of geometry sets, or else "".
func Resolved(e *dom.Node, c *style.Computed, name string) string {
	if _, isSet := c.Own(name); isSet || kindOf(e) == "" {
		return ""
	}
	text := strings.TrimSpace(e.Attr(name))
	if name == "transform" {
		if m, isValid := ParseTransform(text); isValid {
			return transform.From2D(m).Function().String()
		}
	}
	if !slices.Contains(geometryProperties[kindOf(e)], name) {
		return ""
	}
	if n, isNumber := microsyntax.ValidFloat(text); isNumber {
		return values.Pixels(n)
	}
	return text
}
