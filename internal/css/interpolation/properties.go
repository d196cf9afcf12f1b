package interpolation

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/lazy"
)

func hasAnyPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// IsAnimatable reports whether animations can change a longhand or a custom property.
//
// https://drafts.csswg.org/web-animations-1/#not-animatable
func IsAnimatable(name string) bool {
	switch name {
	case "all", "contain", "direction", "interpolate-size", "text-combine-upright", "text-orientation", "unicode-bidi",
		"will-change", "writing-mode":
		return false
	}
	return !hasAnyPrefix(name, "animation", "transition", "container", "timeline-", "scroll-timeline", "view-timeline")
}

// isDiscrete reports whether Chromium flips a property even between values that have numbers.
func isDiscrete(name string) bool {
	switch name {
	case "content", "cursor", "font-family", "font-feature-settings", "hyphenate-limit-chars", "initial-letter",
		"overflow-clip-margin", "-webkit-line-clamp":
		return true
	}
	return strings.HasSuffix(name, "-image") || strings.HasSuffix(name, "-source") ||
		hasAnyPrefix(name, "counter-", "grid-auto-", "grid-column-", "grid-row-", "scroll-margin-", "scroll-padding-")
}

// repeats reports whether lists of different lengths repeat until they match.
//
// https://drafts.csswg.org/web-animations-1/#repeatable-list
func repeats(name string) bool {
	return name == "stroke-dasharray" || hasAnyPrefix(name, "background-", "mask-")
}

// inRange returns the nearest value that a property takes.
//
// https://drafts.csswg.org/css-values-4/#combining-range
func inRange(name, value string) string {
	limit := func(least, most float64) string {
		return eachNumber(value, func(n float64) float64 { return min(max(n, least), most) })
	}
	switch {
	case name == "z-index" || name == "order" || name == "math-depth" || name == "reading-order":
		return eachNumber(value, nearest)
	case name == "column-count" || name == "orphans" || name == "widows":
		return eachNumber(limit(1, math.MaxInt32), nearest)
	case strings.HasSuffix(name, "opacity") || name == "shape-image-threshold":
		return limit(0, 1)
	case name == "font-weight":
		return limit(1, 1000)
	case name == "font-style" && value == "oblique 0deg":
		return "normal"
	case strings.HasSuffix(name, "-radius"):
		return strings.Join(slices.Compact(values.Split(limit(0, math.Inf(1)), ' ')), " ")
	case strings.Contains(value, "calc("): // which is clamped when it is used
	case strings.HasSuffix(name, "-width") && hasAnyPrefix(name, "border-", "outline-", "column-rule-") &&
		name != "border-image-width":
		return eachNumber(value, func(px float64) float64 { return max(math.Floor(px), min(math.Ceil(px), 1), 0) })
	case strings.Contains(value, "-") && !property.Supports(name, value):
		return limit(0, math.Inf(1))
	}
	return value
}

// nearest rounds a half up.
func nearest(n float64) float64 { return math.Floor(n + 0.5) }

var number = lazy.Regexp(`-?\d+(?:\.\d+)?`)

// eachNumber changes the numbers of a value that this package has written.
func eachNumber(value string, change func(float64) float64) string {
	return number().ReplaceAllStringFunc(value, func(digits string) string {
		n, _ := strconv.ParseFloat(digits, 64)
		return values.FormatNumber(change(n))
	})
}
