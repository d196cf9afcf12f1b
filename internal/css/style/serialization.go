package style

import (
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/css/grammar"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/infra"
)

const (
	digits            = "0123456789"
	significantDigits = 6
)

// Serialized returns the declaration as a script reads it back: numbers have six digits, a zero has its unit, keywords
// are in lower case, and colours in sRGB are rgb(). The block itself keeps every digit, as Chromium's does.
//
// https://drafts.csswg.org/cssom/#serialize-a-css-component-value
func (d Declaration) Serialized() Declaration {
	if isWholePixels(d.Value) && !isCompound(d.Property) || d.Value == "" || property.IsCustom(d.Property) {
		return d
	}
	// A block is written again for each change to it, so what does not change is remembered.
	d.Value = serialized.of(d.Property, d.Value, serializeValue)
	return d
}

var serialized recent[string]

func serializeValue(name, text string) string {
	if isVerbatim(text) {
		return text
	}
	text = serializeComponents(text, name, "")
	if grammar.IsWideKeyword(text) {
		return text
	}
	return arrange(name, text)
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

// isCompound reports whether even one length reads back with further parts.
func isCompound(name string) bool {
	return name == "flex" || strings.HasSuffix(name, "-position") || strings.HasSuffix(name, "-origin")
}

// isVerbatim reports whether a value is substituted later, or is too odd to take apart.
func isVerbatim(value string) bool {
	value = strings.ToLower(value)
	has := func(function string) bool { return strings.Contains(value, function) }
	return strings.Count(value, "(") > values.MaxNesting || has("var(") || has("env(") || has("attr(") || has(`\`)
}

// serializeComponents takes the value of a property, or the arguments of a function in it.
func serializeComponents(list, name, function string) string {
	items := values.Split(list, ',')
	for i, item := range items {
		var words []string
		for j, half := range values.Split(item, '/') {
			if j > 0 {
				words = append(words, "/")
			}
			for _, word := range values.Split(half, ' ') {
				words = append(words, serializeComponent(word, name, function))
			}
		}
		if function == "drop-shadow" {
			words = arrangeShadow(words)
		}
		items[i] = strings.Join(words, " ")
	}
	return strings.Join(items, ", ")
}

func serializeComponent(text, name, around string) string {
	switch text[0] {
	case '"', '\'':
		return values.Quote(values.Unquote(text))
	case '[':
		return text
	case '#':
		return serializeColour(text)
	}
	switch function, arguments := values.Function(text); function {
	case "":
		if unsigned := strings.TrimLeft(text, "+-."); strings.IndexAny(unsigned, digits) != 0 {
			return serializeWord(text, name)
		}
		return serializeNumber(text, func() string { return unitOfZero(name, around) })
	case "rgb", "rgba", "hsl", "hsla":
		return serializeColour(text)
	case "url":
		return "url(" + values.Quote(values.Unquote(strings.TrimSpace(arguments))) + ")"
	case "calc", "min", "max", "clamp":
		return values.SerializeMath(text)
	default:
		return functionName(function) + "(" + serializeComponents(arguments, name, function) + ")"
	}
}

// functionName gives a transform's axis its capital.
func functionName(lower string) string {
	stem, axis := lower[:len(lower)-1], lower[len(lower)-1:]
	if axis >= "x" && slices.Contains([]string{"translate", "scale", "rotate", "skew"}, stem) {
		return stem + strings.ToUpper(axis)
	}
	return lower
}

// serializeWord puts a keyword in lower case, and leaves an author's own name as it is.
func serializeWord(word, name string) string {
	lower := infra.Lower(word)
	if lower == word || isReserved(word) {
		return lower
	}
	family, _, _ := strings.Cut(name, "-")
	mayBeName := slices.Contains([]string{"animation", "container", "counter", "font", "grid", "list"}, family)
	if p := property.Lookup(name); mayBeName || p == nil || p.TakesNames || strings.HasPrefix(word, "--") {
		return word
	}
	return lower
}

// isReserved reports whether a word is a keyword even where an author's own name can stand.
func isReserved(word string) bool {
	word = infra.Lower(word)
	return grammar.IsWideKeyword(word) || slices.Contains([]string{
		"auto", "none", "normal", "span", "cursive", "fantasy", "monospace", "sans-serif", "serif", "system-ui",
	}, word)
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

// unitOfZero returns that of a bare 0 in a property's value, or in the arguments of a function there.
func unitOfZero(name, function string) string {
	switch function {
	case "":
		if strings.HasSuffix(name, "-shadow") || isValid(name, "1px") && !isValid(name, "1") {
			return "px"
		}
	case "translate", "translatex", "translatey", "translatez", "translate3d", "perspective", "blur", "drop-shadow",
		"inset", "rect", "circle", "ellipse", "polygon", "minmax":
		return "px"
	case "rotate", "rotatex", "rotatey", "rotatez", "skew", "skewx", "skewy", "hue-rotate":
		return "deg"
	}
	return ""
}
