package interpolation

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/values"
)

// twice gives a radius both of its parts.
func twice(radius string) string {
	if len(values.Split(radius, ' ')) == 1 {
		return radius + " " + radius
	}
	return radius
}

func isPosition(property string) bool {
	switch property {
	case "transform-origin", "perspective-origin", "object-position", "offset-position", "offset-anchor",
		"mask-position", "background-position-x", "background-position-y":
		return true
	}
	return false
}

// positions writes each position of a list as offsets from the top left corner.
//
// https://drafts.csswg.org/css-values-4/#combine-positions
func positions(property, list string) string {
	items := values.Split(list, ',')
	for i, item := range items {
		if item != "auto" && item != "normal" {
			items[i] = position(property, values.Split(item, ' '))
		}
	}
	return strings.Join(items, ", ")
}

func position(property string, words []string) string {
	oneAxis := strings.HasPrefix(property, "background-position-")
	// Only in the longer forms is a length an offset from the edge before it.
	fromEdges := oneAxis || len(words) > 2 && property != "transform-origin"
	var offsets []string
	var swapped bool
	for i := 0; i < len(words); i++ {
		word := words[i]
		swapped = swapped || i == 0 && (word == "top" || word == "bottom") ||
			i > 0 && (word == "left" || word == "right")
		edge := slices.Index([]string{"left", "top", "right", "bottom"}, word)
		inset := "0%"
		if edge >= 0 && fromEdges && i+1 < len(words) {
			if _, isLength := parseQuantity(words[i+1]); isLength {
				i++
				inset = words[i]
			}
		}
		switch {
		case word == "center":
			word = "50%"
		case edge >= 2:
			word = "calc(100% - " + inset + ")"
		case edge >= 0:
			word = inset
		}
		offsets = append(offsets, word)
	}
	if len(offsets) == 1 && !oneAxis {
		offsets = append(offsets, "50%")
	}
	if swapped && len(offsets) > 1 {
		offsets[0], offsets[1] = offsets[1], offsets[0]
	}
	if len(offsets) == 2 && property == "transform-origin" {
		offsets = append(offsets, "0px")
	}
	return strings.Join(offsets, " ")
}
