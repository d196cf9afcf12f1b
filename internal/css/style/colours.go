package style

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/mazznoer/csscolorparser"

	"github.com/loopsim/loopsim/internal/infra"
)

func isColourProperty(name string) bool {
	return strings.HasSuffix(name, "color") || name == "fill" || name == "stroke"
}

func parseColour(text string) (csscolorparser.Color, bool) {
	// The library also takes hexadecimal digits without their "#".
	if strings.Trim(strings.ToLower(text), "0123456789abcdef") == "" {
		return csscolorparser.Color{}, false
	}
	c, err := csscolorparser.Parse(text)
	return c, err == nil
}

// formatColour writes a colour as getComputedStyle does.
//
// https://drafts.csswg.org/css-color-4/#serializing-sRGB-values
func formatColour(c csscolorparser.Color) string {
	r, g, b, _ := c.Clamp().RGBA255()
	if c.A >= 1 {
		return fmt.Sprintf("rgb(%d, %d, %d)", r, g, b)
	}
	alpha := math.Round(max(c.A, 0)*1000) / 1000
	return fmt.Sprintf("rgba(%d, %d, %d, %s)", r, g, b, strconv.FormatFloat(alpha, 'f', -1, 64))
}

// computedColour keeps the text of a colour in a newer space, such as oklch().
func computedColour(text string) string {
	c, ok := parseColour(text)
	if ok && !strings.HasPrefix(text, "ok") && !strings.HasPrefix(text, "la") && !strings.HasPrefix(text, "lch") {
		return formatColour(c)
	}
	return text
}

// legacyColour returns the CSS for an attribute such as bgcolor, or "".
//
// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#rules-for-parsing-a-legacy-colour-value
func legacyColour(text string) string {
	text = infra.Lower(strings.Trim(text, infra.Whitespace))
	if text == "" || text == "transparent" {
		return ""
	}
	if _, isColour := parseColour(text); isColour && (len(text) == len("#rgb") || !strings.ContainsAny(text, "#(")) {
		return text
	}
	units := utf16.Encode([]rune(text))
	var digits string
	for i, unit := range units[:min(len(units), 128)] {
		if strings.ContainsRune("0123456789abcdef", rune(unit)) {
			digits += string(rune(unit))
		} else if i > 0 || unit != '#' {
			digits += "0"
		}
	}
	for digits == "" || len(digits)%3 != 0 {
		digits += "0"
	}
	length := len(digits) / 3
	from := max(length-8, 0)
	for length-from > 2 && digits[from] == '0' && digits[length+from] == '0' && digits[2*length+from] == '0' {
		from++
	}
	colour := "#"
	for start := 0; start < len(digits); start += length {
		colour += fmt.Sprintf("%02s", digits[start+from:start+min(from+2, length)])
	}
	return colour
}
