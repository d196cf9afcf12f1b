package style

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/sequences"
)

// arrange returns a value, whose components are serialized, with those in Chromium's order and with its omissions.
//
// NOT MODELLED: the shorthands of grids, masks and rarer ones, which keep the order that they were written in.
//
// https://drafts.csswg.org/cssom/#serialize-a-css-value
func arrange(name, text string) string {
	switch name {
	case "box-shadow", "text-shadow":
		return mapItems(text, arrangeShadow)
	case "background-position", "object-position", "transform-origin", "perspective-origin":
		return mapItems(text, arrangePosition)
	case "font-family":
		return mapItems(text, arrangeFamily)
	case "background":
		return mapItems(text, arrangeBackground)
	case "animation":
		return mapItems(text, arrangeAnimation)
	case "font":
		return arrangeFont(text)
	case "aspect-ratio":
		if _, isNumber := values.Calculate(text, 0); isNumber {
			return text + " / 1"
		}
	case "flex", "transition":
		return collapseOwn(name, text)
	case "outline", "list-style":
		return inOrder(name, text, nil)
	case "flex-flow", "text-decoration":
		return inOrder(name, text, []string{"row", "nowrap", "solid", "auto", "currentcolor"})
	case "border", "border-top", "border-right", "border-bottom", "border-left":
		return inOrder("border-top", text, []string{"medium", "none", "currentcolor"})
	}
	if (isForSides(name) || isPair(name)) && strings.Contains(text, " ") && !strings.Contains(text, "/") {
		return collapseOwn(name, text)
	}
	return text
}

func mapItems(list string, change func(words []string) []string) string {
	return strings.Join(sequences.Map(values.Split(list, ','), func(item string) string {
		return strings.Join(change(values.Split(item, ' ')), " ")
	}), ", ")
}

func collapseOwn(name, text string) string {
	given := map[string]string{}
	expand(name, text, given)
	return cmp.Or(Collapse(name, func(longhand string) string { return given[longhand] }), text)
}

// inOrder puts the parts in the order of their longhands, and leaves out those that go without saying.
func inOrder(name, text string, implied []string) string {
	given := map[string]string{}
	expand(name, text, given)
	parts := sequences.Map(property.LonghandsOf(name), func(longhand string) string { return given[longhand] })
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" || slices.Contains(implied, part) })
	return cmp.Or(strings.Join(parts, " "), text)
}

// byLonghand groups words by the first of some longhands that takes each. Those that none takes are under "".
func byLonghand(words []string, longhands ...string) map[string][]string {
	groups := map[string][]string{}
	for _, word := range words {
		taker := ""
		if i := slices.IndexFunc(longhands, func(name string) bool { return isValid(name, word) }); i >= 0 {
			taker = longhands[i]
		}
		groups[taker] = append(groups[taker], word)
	}
	return groups
}

func arrangeShadow(words []string) []string {
	groups := byLonghand(words, "margin-top", "color")
	return slices.Concat(groups["color"], groups["margin-top"], groups[""])
}

// arrangePosition gives both axes, the horizontal one first.
func arrangePosition(words []string) []string {
	if len(words) == 1 {
		words = append(words, "center")
	}
	if len(words) == 2 && (words[0] == "top" || words[0] == "bottom" || words[1] == "left" || words[1] == "right") {
		slices.Reverse(words)
	}
	return words
}

// arrangeFamily quotes a name unless it is one identifier.
func arrangeFamily(words []string) []string {
	family := strings.Join(sequences.Map(words, values.Unquote), " ")
	if values.Escape(family) == family && family != "" && (words[0] == family || !isReserved(family)) {
		return []string{family}
	}
	return []string{values.Quote(family)}
}

func arrangeFont(text string) string {
	given := map[string]string{}
	expandFont(text, given)
	size := given["font-size"]
	if size == "" {
		return text
	}
	if height := cmp.Or(given["line-height"], "normal"); height != "normal" {
		size += " / " + height
	}
	parts := []string{
		given["font-style"], given["font-variant-caps"], given["font-weight"], given["font-stretch"], size,
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" || part == "normal" })
	return strings.Join(parts, " ") + " " + mapItems(given["font-family"], arrangeFamily)
}

func arrangeAnimation(words []string) []string {
	given := map[string]string{}
	expandLayers("animation", strings.Join(words, " "), given)
	if !slices.ContainsFunc(words, func(word string) bool { return isValid("transition-delay", word) }) {
		given["animation-duration"] = "auto"
	}
	listed := property.LonghandsOf("animation")[:len(layeredLonghands("animation"))]
	return sequences.Map(listed, func(longhand string) string { return given[longhand] })
}

func arrangeBackground(words []string) []string {
	var size []string
	if slash := slices.Index(words, "/"); slash >= 0 {
		end := slash + 1
		for end < len(words) && isValid("background-size", words[end]) {
			end++
		}
		size = slices.Clone(words[slash:end])
		words = slices.Delete(words, slash, end)
	}
	groups := byLonghand(words, "background-image", "object-position", "background-repeat", "background-color")
	return slices.Concat(groups["background-image"], arrangePosition(groups["object-position"]), size,
		groups["background-repeat"], groups[""], groups["background-color"])
}
