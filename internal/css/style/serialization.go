package style

import (
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/values"
)

const (
	digits            = "0123456789"
	significantDigits = 6
)

// Serialized returns the declaration as a script reads it back: numbers have six digits, a zero has its unit, commas
// have a space, and colours in sRGB are rgb(). The block itself keeps every digit, as Chromium's does.
//
// https://drafts.csswg.org/cssom/#serialize-a-css-component-value
//
// NOT MODELLED: the order of a shorthand's parts, the case of keywords, and values with strings, URLs or mathematics.
func (d Declaration) Serialized() Declaration {
	if isWholePixels(d.Value) || !strings.ContainsAny(d.Value, digits+"#,") {
		return d
	}
	if !property.IsCustom(d.Property) && !isVerbatim(d.Value) {
		d.Value = serializeComponents(d.Value, func() string { return unitOfZeroIn(d.Property) })
	}
	return d
}

// Serialized returns the block's text as a script reads it back.
func (b Declarations) Serialized() string {
	shown := make(Declarations, 0, 8)
	for _, d := range b {
		shown = append(shown, d.Serialized())
	}
	return shown.String()
}

// isWholePixels reports whether a value is like "120px", which animations set in every frame and which needs no change.
func isWholePixels(value string) bool {
	n, hasUnit := strings.CutSuffix(value, "px")
	return hasUnit && n != "" && n[0] != '0' && len(n) <= significantDigits && strings.TrimLeft(n, digits) == ""
}

// isVerbatim reports whether a value is substituted later, or has parts that are not words and numbers.
func isVerbatim(value string) bool {
	if strings.ContainsAny(value, `"'\[`) {
		return true
	}
	value = strings.ToLower(value)
	has := func(function string) bool { return strings.Contains(value, function) }
	return strings.Contains(value, "(") &&
		(strings.Count(value, "(") > values.MaxNesting || has("var(") || has("env(") || has("attr(") || has("url("))
}

func serializeComponents(list string, unitOfZero func() string) string {
	items := values.Split(list, ',')
	for i, item := range items {
		words := values.Split(item, ' ')
		for j, word := range words {
			words[j] = serializeComponent(word, unitOfZero)
		}
		items[i] = strings.Join(words, " ")
	}
	return strings.Join(items, ", ")
}

func serializeComponent(text string, unitOfZero func() string) string {
	function, arguments := values.Function(text)
	switch {
	case text[0] == '#' || function == "rgb" || function == "rgba" || function == "hsl" || function == "hsla":
		return serializeColour(text)
	case function == "":
		return serializeNumber(text, unitOfZero)
	case function == "calc":
		return text
	}
	unit := func() string { return unitOfZeroArgument(function) }
	return text[:strings.IndexByte(text, '(')+1] + serializeComponents(arguments, unit) + ")"
}

// serializeColour gives an alpha of eight bits the fewest digits that tell it from its neighbours.
//
// https://drafts.csswg.org/css-color-4/#serializing-alpha-values
func serializeColour(text string) string {
	c, ok := parseColour(text)
	if !ok {
		return text
	}
	_, _, _, alpha := c.RGBA255()
	for percent := range 101 {
		if text[0] == '#' && (percent*255+50)/100 == int(alpha) {
			c.A = float64(percent) / 100
		}
	}
	return formatColour(c)
}

// serializeNumber leaves alone what is not a number with an optional unit.
func serializeNumber(text string, unitOfZero func() string) string {
	end := strings.LastIndexAny(text, digits) + 1
	if end == 0 {
		return text
	}
	n, err := strconv.ParseFloat(text[:end], 64)
	unit := text[end:]
	switch {
	case err != nil:
		return text
	case n == 0 && unit == "":
		return "0" + unitOfZero()
	case n == 0:
		n = 0 // it may be negative
	case unit == "" && !strings.ContainsAny(text, ".eE+"):
		return text // an integer keeps its digits
	}
	return strconv.FormatFloat(n, 'g', significantDigits, 64) + strings.ToLower(unit)
}

func unitOfZeroIn(name string) string {
	if strings.HasSuffix(name, "-shadow") || isValid(name, "1px") && !isValid(name, "1") {
		return "px"
	}
	return ""
}

func unitOfZeroArgument(function string) string {
	switch function {
	case "translate", "translatex", "translatey", "translatez", "translate3d", "perspective", "blur", "drop-shadow",
		"inset", "rect", "circle", "ellipse", "polygon", "minmax":
		return "px"
	case "rotate", "rotatex", "rotatey", "rotatez", "skew", "skewx", "skewy", "hue-rotate":
		return "deg"
	}
	return ""
}
