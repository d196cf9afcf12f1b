package style

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/grammar"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/values"
)

// Expand passes each longhand of a valid declaration to set.
func Expand(name, text string, set func(property, value string)) {
	p := property.Lookup(name)
	if p == nil || p.Longhands == "" {
		set(name, text)
		return
	}
	given := map[string]string{}
	omitted := text
	if !grammar.IsWideKeyword(text) && !strings.Contains(text, "var(") {
		expand(cmp.Or(p.AliasOf, name), text, given)
		omitted = "initial"
	}
	for longhand := range strings.FieldsSeq(p.Longhands) {
		set(longhand, cmp.Or(given[longhand], omitted))
	}
}

func expand(name, text string, given map[string]string) {
	longhands := property.LonghandsOf(name)
	parts := values.Split(text, ' ')
	switch {
	case len(parts) == 0:
	case name == "border-radius":
		expandRadius(longhands, text, given)
	case isForSides(name):
		for i, part := range clockwise(parts) {
			given[longhands[i]] = part
		}
	case name == "border" || name == "border-block" || name == "border-inline":
		expandBorders(longhands, parts, given)
	case isPair(name):
		expandPair(longhands, parts, given)
	case name == "flex":
		expandFlex(parts, given)
	case name == "font":
		expandFont(text, given)
	case name == "white-space":
		expandWhiteSpace(parts, given)
	case name == "list-style" && slices.Contains(parts, "none"):
		given["list-style-type"] = "none"
		assign(longhands, slices.DeleteFunc(parts, func(part string) bool { return part == "none" }), given)
	case name == "container":
		for i, part := range values.Split(text, '/') {
			given[longhands[min(i, 1)]] = part
		}
	case name == "transition" || name == "animation":
		expandLayers(name, text, given)
	case name == "background" || name == "mask":
		expandImages(name, text, given)
	case strings.HasPrefix(name, "grid"):
		expandGrid(name, values.Split(text, '/'), given)
	default:
		assign(longhands, parts, given)
	}
}

// isForSides reports whether a shorthand has one to four values, clockwise from the top.
func isForSides(name string) bool {
	switch name {
	case "margin", "padding", "inset", "border-width", "border-style", "border-color", "border-radius",
		"scroll-margin", "scroll-padding":
		return true
	}
	return false
}

// isPair reports whether a shorthand has two longhands, of which one value sets both.
func isPair(name string) bool {
	longhands := property.LonghandsOf(name)
	return len(longhands) == 2 && (strings.HasPrefix(name, "place-") || strings.Contains(name, "-block") ||
		strings.Contains(name, "-inline") || slices.Contains(pairs, name))
}

var pairs = []string{"overflow", "overscroll-behavior", "gap", "border-spacing", "contain-intrinsic-size"}

func clockwise(parts []string) [4]string {
	top := parts[0]
	right := parts[min(1, len(parts)-1)]
	switch len(parts) {
	case 1, 2:
		return [4]string{top, right, top, right}
	case 3:
		return [4]string{top, right, parts[2], right}
	}
	return [4]string(parts)
}

func expandRadius(longhands []string, text string, given map[string]string) {
	for _, radii := range values.Split(text, '/') {
		for i, radius := range clockwise(values.Split(radii, ' ')) {
			if first := given[longhands[i]]; first != radius {
				given[longhands[i]] = strings.TrimSpace(first + " " + radius)
			}
		}
	}
}

func expandBorders(longhands, parts []string, given map[string]string) {
	top := map[string]string{}
	assign(property.LonghandsOf("border-top"), parts, top)
	for _, longhand := range longhands {
		if !strings.HasPrefix(longhand, "border-image") {
			given[longhand] = top["border-top"+longhand[strings.LastIndexByte(longhand, '-'):]]
		}
	}
}

func expandPair(longhands, parts []string, given map[string]string) {
	first := strings.Join(parts, " ")
	second := first
	for i := len(parts) - 1; i > 0 && !isValid(longhands[0], first); i-- {
		first = strings.Join(parts[:i], " ")
		second = strings.Join(parts[i:], " ")
	}
	// place-content takes a baseline only for its first longhand.
	if longhands[1] == "justify-content" && strings.Contains(second, "baseline") {
		second = "start"
	}
	given[longhands[0]] = first
	given[longhands[1]] = second
}

// assign gives each run of parts, as long as it can be, to the first longhand that takes it.
//
// https://drafts.csswg.org/css-values-4/#comb-any
func assign(longhands, parts []string, given map[string]string) {
	const longestRun = 4
	free := slices.Clone(longhands)
	for len(parts) > 0 {
		length := min(len(parts), longestRun)
		for ; length > 0; length-- {
			run := strings.Join(parts[:length], " ")
			if i := slices.IndexFunc(free, func(longhand string) bool { return isValid(longhand, run) }); i >= 0 {
				given[free[i]] = run
				free = slices.Delete(free, i, i+1)
				break
			}
		}
		parts = parts[max(length, 1):]
	}
}

var validity recent[bool]

func isValid(name, text string) bool { return validity.of(name, text, Supports) }

// https://drafts.csswg.org/css-flexbox-1/#flex-property
func expandFlex(parts []string, given map[string]string) {
	if strings.EqualFold(parts[0], "none") {
		parts = []string{"0", "0", "auto"}
	}
	given["flex-grow"] = "1"
	given["flex-shrink"] = "1"
	given["flex-basis"] = "0%"
	assign(property.LonghandsOf("flex"), parts, given)
}

// https://drafts.csswg.org/css-text-4/#white-space-property
func expandWhiteSpace(parts []string, given map[string]string) {
	switch strings.ToLower(parts[0]) {
	case "pre":
		parts = []string{"preserve", "nowrap"}
	case "pre-wrap":
		parts = []string{"preserve"}
	case "pre-line":
		parts = []string{"preserve-breaks"}
	}
	assign(property.LonghandsOf("white-space"), parts, given)
}

// https://drafts.csswg.org/css-fonts-4/#font-prop
func expandFont(text string, given map[string]string) {
	parts := values.Split(strings.Join(values.Split(text, '/'), " / "), ' ')
	size := slices.IndexFunc(parts, func(part string) bool { return isValid("font-size", part) })
	if size < 0 { // a system font, such as menu
		given["font-family"] = "Arial"
		return
	}
	assign([]string{"font-style", "font-variant-caps", "font-weight", "font-stretch"}, parts[:size], given)
	given["font-size"] = parts[size]
	rest := parts[size+1:]
	if len(rest) > 1 && rest[0] == "/" {
		given["line-height"] = rest[1]
		rest = rest[2:]
	}
	given["font-family"] = strings.Join(rest, " ")
}

// layeredLonghands returns those that a transition or an animation lists, in the order in which they claim a part.
func layeredLonghands(name string) []string {
	if name == "transition" {
		return strings.Fields(`transition-duration transition-delay transition-timing-function transition-behavior
			transition-property`)
	}
	return strings.Fields(`animation-duration animation-delay animation-timing-function animation-iteration-count
		animation-direction animation-fill-mode animation-play-state animation-name`)
}

func expandLayers(name, text string, given map[string]string) {
	longhands := layeredLonghands(name)
	for i, layer := range values.Split(text, ',') {
		own := map[string]string{}
		free := slices.Clone(longhands)
		for _, part := range values.Split(layer, ' ') {
			assign(free, []string{part}, own)
			free = slices.DeleteFunc(free, func(longhand string) bool { return own[longhand] != "" })
		}
		for _, longhand := range longhands {
			if i > 0 {
				given[longhand] += ", "
			}
			given[longhand] += cmp.Or(own[longhand], property.Lookup(longhand).Initial)
		}
	}
}

// expandImages finds the images, their sizes and the colour. Nothing is painted, so where they go is left out.
func expandImages(name, text string, given map[string]string) {
	var images, repeats, sizes []string
	for _, layer := range values.Split(text, ',') {
		image := "none"
		var repeat, size []string
		for half, words := range values.Split(layer, '/') {
			for _, part := range values.Split(words, ' ') {
				switch {
				case isValid("background-color", part):
					given["background-color"] = part
				case isValid("background-image", part):
					image = part
				case isValid("background-repeat", part):
					repeat = append(repeat, part)
				case half > 0 && isValid("background-size", part):
					size = append(size, part)
				}
			}
		}
		images = append(images, image)
		repeats = append(repeats, cmp.Or(strings.Join(repeat, " "), "repeat"))
		sizes = append(sizes, cmp.Or(strings.Join(size, " "), "auto"))
	}
	given[name+"-repeat"] = strings.Join(repeats, ", ")
	given[name+"-size"] = strings.Join(sizes, ", ")
	given[name+"-image"] = strings.Join(images, ", ")
}
