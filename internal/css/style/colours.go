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

// MixColours interpolates two colours in sRGB, with their alpha premultiplied. It fails if either is no colour.
func MixColours(from, to string, t float64) (string, bool) {
	a, isColour := parseColour(from)
	b, toColour := parseColour(to)
	if !isColour || !toColour {
		return "", false
	}
	mix := func(x, y float64) float64 { return float64(x*a.A*(1-t)) + float64(y*b.A*t) }
	if alpha := mix(1, 1); alpha > 0 {
		return formatColour(csscolorparser.Color{
			R: mix(a.R, b.R) / alpha,
			G: mix(a.G, b.G) / alpha,
			B: mix(a.B, b.B) / alpha,
			A: alpha,
		}), true
	}
	return formatColour(csscolorparser.Color{}), true
}
