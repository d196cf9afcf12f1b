package style

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/easing"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/sequences"
)

// timingList computes the value of a longhand of transition or animation, item by item.
func timingList(name, list string) string {
	return strings.Join(sequences.Map(values.Split(list, ','), func(text string) string {
		n, isNumber := values.Calculate(text, 0)
		switch {
		case strings.HasSuffix(name, "-delay"):
			return values.FormatNumber(n/1000) + "s"
		case strings.HasSuffix(name, "-duration"):
			return values.FormatNumber(max(n, 0)/1000) + "s"
		case name == "animation-iteration-count" && isNumber:
			return values.FormatNumber(max(n, 0))
		case strings.HasSuffix(name, "-timing-function"):
			function, _ := easing.Parse(text)
			return function.String()
		case name == "animation-name" && values.Unquote(text) != "" && !isReservedName(values.Unquote(text)):
			return values.Escape(values.Unquote(text))
		case name == "transition-property":
			return Normalize(text)
		}
		return text
	}), ", ")
}

// collapseLayers writes a transition or an animation from its longhands.
func collapseLayers(names []string, longhand func(string) string) string {
	lists := sequences.Map(names, func(name string) []string { return values.Split(longhand(name), ',') })
	var layers []string
	for i := range len(slices.MaxFunc(lists, func(a, b []string) int { return len(a) - len(b) })) {
		items := map[string]string{}
		for j, name := range names {
			items[name] = lists[j][i%len(lists[j])]
		}
		layers = append(layers, collapseLayer(names, items))
	}
	return strings.Join(layers, ", ")
}

// collapseLayer leaves out each initial value, unless a later one would then be taken for it.
func collapseLayer(names []string, items map[string]string) string {
	var parts []string
	for _, name := range names {
		needed := items[name] != property.Lookup(name).Initial && items[name] != "0ms"
		if family, isDuration := strings.CutSuffix(name, "-duration"); isDuration {
			needed = needed || values.Evaluate(items[family+"-delay"], 0) != 0
		} else if given := items["animation-name"]; given != "" && given != "none" {
			needed = needed || isValid(name, given)
		}
		if needed {
			parts = append(parts, items[name])
		}
	}
	return cmp.Or(strings.Join(parts, " "), items["animation-name"], items["transition-property"])
}
