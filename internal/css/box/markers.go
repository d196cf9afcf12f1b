package box

import (
	"math"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
)

// marker returns the text of a list item's marker.
//
// https://drafts.csswg.org/css-lists-3/#text-markers
func (b *Box) marker() string {
	switch kind := string(b.Style.ListStyleType); {
	case kind == "disc" || kind == "circle" || kind == "square":
		return "•"
	case strings.HasPrefix(kind, "disclosure-"):
		return "▸"
	case values.Unquote(kind) != kind:
		return values.Unquote(kind)
	}
	return strconv.Itoa(b.ordinal) + ". "
}

// numberItems gives the list items among the children their numbers.
//
// https://html.spec.whatwg.org/multipage/grouping-content.html#ordinal-value
func (b *Box) numberItems() {
	number := int(attribute(b.Node, "start", 1))
	for _, child := range b.children {
		if child.IsText() || child.Style.Display != keyword.ListItem {
			continue
		}
		if child.ordinal != number && child.Style.ListStylePosition == keyword.Inside {
			child.reset()
		}
		child.ordinal = number
		number++
	}
}

func (b *Box) hasMarker() bool {
	return b.Style.Display == keyword.ListItem && b.Style.ListStyleType != "none" && b.Style.ListStyleType != `""`
}

// markerWidth returns the room that a marker takes on a line. Chromium draws bullets to a measure of its own.
func (b *Box) markerWidth() float64 {
	switch text := b.marker(); text {
	case "•":
		return math.Floor((math.Floor(b.Style.Font().Ascent*2/3)+1)/2) + 1 + values.Snap(b.Style.Em())
	case "▸":
		return values.Snap(0.66*b.Style.Em()) + values.Snap(0.4*b.Style.Em())
	default:
		return values.SnapUp(b.Style.Font().Width(text))
	}
}
