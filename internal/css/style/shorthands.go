package style

import (
	"cmp"
	"slices"
	"strings"
)

var (
	sides   = []string{"top", "right", "bottom", "left"}
	corners = []string{"top-left", "top-right", "bottom-right", "bottom-left"}
)

// The writing mode is taken to be horizontal and left to right.
var physical = strings.NewReplacer(
	"inset-inline-start", "left", "inset-inline-end", "right", "inset-block-start", "top", "inset-block-end", "bottom",
	"inline-start", "left", "inline-end", "right", "block-start", "top", "block-end", "bottom",
	"inline-size", "width", "block-size", "height",
	"grid-gap", "gap", "grid-row-gap", "row-gap", "grid-column-gap", "column-gap",
)

// pairs are the shorthands for two longhands, of which one value sets both.
var pairs = map[string][2]string{
	"overflow": {"overflow-x", "overflow-y"}, "gap": {"row-gap", "column-gap"},
	"place-items": {"align-items", "justify-items"}, "place-content": {"align-content", "justify-content"},
	"margin-inline": {"margin-left", "margin-right"}, "margin-block": {"margin-top", "margin-bottom"},
	"padding-inline": {"padding-left", "padding-right"}, "padding-block": {"padding-top", "padding-bottom"},
	"inset-inline": {"left", "right"}, "inset-block": {"top", "bottom"},
}

// boxes are the shorthands for four sides, with * for the side.
var boxes = map[string]string{
	"margin": "margin-*", "padding": "padding-*", "inset": "*", "border-width": "border-*-width",
	"border-style": "border-*-style", "border-color": "border-*-color", "border-radius": "border-*-radius",
}

var (
	wideKeywords = []string{"inherit", "initial", "unset", "revert", "revert-layer"}
	lineStyles   = strings.Fields("none hidden solid dashed dotted double groove ridge inset outset")
)

// Expand passes each longhand of a declaration to set. Shorthands that affect no box or time stay whole.
func Expand(property, value string, set func(property, value string)) {
	property = physical.Replace(property)
	if slices.Contains(wideKeywords, value) {
		// Any valid value names the longhands.
		expand(property, "none", func(longhand, _ string) { set(longhand, value) })
	} else {
		expand(property, value, set)
	}
}

func expand(property, value string, set func(property, value string)) {
	parts := Split(value, ' ')
	if len(parts) == 0 {
		return
	}
	pair := pairs[property]
	side := strings.TrimPrefix(property, "border-")
	switch {
	case pair[0] != "":
		set(pair[0], parts[0])
		set(pair[1], parts[len(parts)-1])
	case boxes[property] != "":
		places := sides
		if property == "border-radius" {
			places = corners
			parts = parts[:max(slices.Index(append(parts, "/"), "/"), 1)]
		}
		for i, from := range [][]int{{0, 0, 0, 0}, {0, 1, 0, 1}, {0, 1, 2, 1}, {0, 1, 2, 3}}[min(len(parts), 4)-1] {
			set(strings.Replace(boxes[property], "*", places[i], 1), parts[from])
		}
	case property == "border":
		for _, side := range sides {
			expandBorder(side, parts, set)
		}
	case side != property && slices.Contains(sides, side):
		expandBorder(side, parts, set)
	case property == "flex":
		expandFlex(parts, set)
	case property == "flex-flow":
		set("flex-direction", cmp.Or(take(&parts, func(p string) bool { return !strings.Contains(p, "wrap") }), "row"))
		set("flex-wrap", append(parts, "nowrap")[0])
	case property == "font":
		expandFont(value, set)
	case property == "transition" || property == "animation":
		expandTiming(property, value, set)
	case property == "background":
		set("background-color", cmp.Or(take(&parts, isColour), "transparent"))
		set("background-image", cmp.Or(take(&parts, func(p string) bool { return strings.HasSuffix(p, ")") }), "none"))
	default:
		set(property, value)
	}
}

// take removes and returns the first part that matches, or "".
func take(parts *[]string, match func(string) bool) string {
	i := slices.IndexFunc(*parts, match)
	if i < 0 {
		return ""
	}
	part := (*parts)[i]
	*parts = slices.Delete(slices.Clone(*parts), i, i+1)
	return part
}

func oneOf(words string) func(string) bool {
	return func(part string) bool { return slices.Contains(strings.Fields(words), part) }
}

func isNumber(part string) bool { return strings.Trim(part, "0123456789.") == "" }

func isColour(part string) bool {
	_, ok := parseColour(part)
	return ok
}

func expandFont(value string, set func(property, value string)) {
	// The size is the first part that is a length, as against a weight.
	isSize := func(p string) bool { return isNumber(p[:1]) && !isNumber(p) || strings.Contains(p, "(") }
	parts := Split(strings.ReplaceAll(value, " / ", "/"), ' ')
	size, height, _ := strings.Cut(take(&parts, isSize), "/")
	set("font-size", cmp.Or(size, "medium"))
	set("line-height", cmp.Or(height, "normal"))
}

func isLineWidth(part string) bool {
	return isNumber(part[:1]) || strings.HasPrefix(part, "calc(") || part == "thin" || part == "thick"
}

func isLineStyle(part string) bool { return slices.Contains(lineStyles, part) }

func expandBorder(side string, parts []string, set func(property, value string)) {
	set("border-"+side+"-width", cmp.Or(take(&parts, isLineWidth), "medium"))
	set("border-"+side+"-style", cmp.Or(take(&parts, isLineStyle), "none"))
	set("border-"+side+"-color", append(parts, "currentcolor")[0])
}

func expandFlex(parts []string, set func(property, value string)) {
	if parts[0] == "none" {
		parts = []string{"0", "0", "auto"}
	}
	set("flex-grow", cmp.Or(take(&parts, isNumber), "1"))
	set("flex-shrink", cmp.Or(take(&parts, isNumber), "1"))
	set("flex-basis", append(parts, "0%")[0])
}

type component struct {
	longhand, initial string
	matches           func(string) bool
}

func isTime(part string) bool {
	_, ok := evaluate(part, 0)
	return ok && strings.Contains(part, "s")
}

var isEasingKeyword = oneOf("linear ease ease-in ease-out ease-in-out step-start step-end")

func isEasing(part string) bool {
	name, _ := Function(part)
	return isEasingKeyword(part) || name == "linear" || name == "steps" || name == "cubic-bezier"
}

func anything(string) bool { return true }

// The components of a transition and of an animation, in the order in which they claim a part.
var timingComponents = map[string][]component{
	"transition": {
		{"duration", "0s", isTime},
		{"delay", "0s", isTime},
		{"timing-function", "ease", isEasing},
		{"property", "all", anything},
	},
	"animation": {
		{"duration", "0s", isTime},
		{"delay", "0s", isTime},
		{"timing-function", "ease", isEasing},
		{"iteration-count", "1", func(p string) bool { return p == "infinite" || isNumber(p) }},
		{"direction", "normal", oneOf("normal reverse alternate alternate-reverse")},
		{"fill-mode", "none", oneOf("forwards backwards both")},
		{"play-state", "running", oneOf("running paused")},
		{"name", "none", anything},
	},
}

func expandTiming(shorthand, value string, set func(property, value string)) {
	components := timingComponents[shorthand]
	lists := make([][]string, len(components))
	for _, item := range Split(value, ',') {
		parts := Split(item, ' ')
		for i, c := range components {
			lists[i] = append(lists[i], cmp.Or(take(&parts, c.matches), c.initial))
		}
	}
	for i, c := range components {
		set(shorthand+"-"+c.longhand, strings.Join(lists[i], ", "))
	}
}

// Collapse returns the value of a longhand, or of a shorthand from those of its longhands.
func Collapse(property string, longhand func(string) string) string {
	var values []string
	for _, name := range LonghandsOf(property) {
		values = append(values, longhand(name))
	}
	switch {
	case property == "border" || property == "font" || property == "background":
		values = values[:min(len(values), 3)]
	case boxes[property] != "" || pairs[property][0] != "":
		// Each value that its opposite implies is left out.
		for n := len(values); n > 1 && values[n-1] == values[max(n-3, 0)]; n-- {
			values = values[:n-1]
		}
	}
	return strings.TrimSpace(strings.Join(values, " "))
}
