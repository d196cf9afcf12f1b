package style

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/mazznoer/csscolorparser"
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
