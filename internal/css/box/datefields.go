package box

import (
	"math"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// dateFieldWidth returns the width of an input for a date or a time, in Chromium's American English. Each segment is as
// wide as the widest of its placeholder and its values.
func (b *Box) dateFieldWidth() float64 {
	const segmentPadding = 2
	font := b.Style.Font()
	yearDigits := len("275760")
	if year, _, isDate := strings.Cut(b.Node.Attr("max"), "-"); isDate {
		yearDigits = min(yearDigits, len(year))
	}
	year := max(font.Width("yyyy"), font.Width(strings.Repeat("0", yearDigits)))
	date := max(font.Width("mm"), font.Width("00")) + max(font.Width("dd"), font.Width("00")) + font.Width("//") + year
	clock := font.Width("00:00\u202f") + max(font.Width("AM"), font.Width("PM"))

	var text, segments, margin float64
	switch elements.Type(b.Node) {
	case "date":
		text, segments = date, 3
	case "time":
		text, segments, margin = clock, 3, 8
	case "month":
		text, segments = font.Width("September ")+year, 2
	case "week":
		text, segments = font.Width("Week 00, ")+year, 2
	default:
		text, segments = date+font.Width(", ")+clock, 6
	}
	if isInput(b.Node, "time") || isInput(b.Node, "datetime-local") {
		for _, segment := range secondsOf(b.Node) {
			text += font.Width(segment)
			segments++
		}
	}
	return values.Snap(math.Ceil(text) + float64(segments*segmentPadding) + margin + b.pickerSize())
}

// secondsOf returns the segments after the minutes that an input needs for its step, or for the value in its markup.
func secondsOf(input *dom.Node) []string {
	step, _ := strconv.ParseFloat(input.Attr("step"), 64)
	value := input.Attr("value")
	switch {
	case math.Mod(step, 1) > 0 || strings.Contains(value, "."):
		return []string{":00", ".000"}
	case math.Mod(step, 60) > 0 || strings.Count(value, ":") > 1 && !strings.HasSuffix(value, ":00"):
		return []string{":00"}
	}
	return nil
}

// pickerSize returns the side of the icon in such an input, with its padding.
func (b *Box) pickerSize() float64 {
	if isInput(b.Node, "time") {
		return values.Snap(float64(1.05*b.Style.Em()) + 6)
	}
	return values.Snap(b.Style.Em() + 4)
}
