package interpolation

import (
	"math"
	"strings"

	"github.com/mazznoer/csscolorparser"

	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/values"
)

// A colour is three channels in some space, and alpha.
type colour [4]float64

func (o operation) parseColour(text string) (c csscolorparser.Color, isLegacy, ok bool) {
	if text == "currentcolor" {
		text = o.Colour
	}
	// The library also takes hexadecimal digits without their "#".
	if strings.Trim(text, "0123456789abcdef") == "" {
		return c, false, false
	}
	name, arguments := values.Function(text)
	if name == "color-mix" {
		c, ok = o.parseMix(values.Split(arguments, ','))
		return c, false, ok
	}
	c, err := csscolorparser.Parse(text)
	return c, !hasAnyPrefix(name, "ok", "lab", "lch", "color"), err == nil
}

// parseMix reads the arguments of a mix in Oklab or in sRGB.
//
// https://drafts.csswg.org/css-color-5/#color-mix
func (o operation) parseMix(arguments []string) (mix csscolorparser.Color, ok bool) {
	if len(arguments) != 3 || arguments[0] != "in oklab" && arguments[0] != "in srgb" {
		return mix, false
	}
	var ends [2]csscolorparser.Color
	shares := [2]float64{-1, -1}
	for i := range ends {
		for _, word := range values.Split(arguments[i+1], ' ') {
			if share, isShare := values.Calculate(word, 1); isShare {
				shares[i] = share
			} else if ends[i], _, ok = o.parseColour(word); !ok {
				return mix, false
			}
		}
	}
	switch {
	case shares[0] < 0 && shares[1] < 0:
		shares = [2]float64{0.5, 0.5}
	case shares[0] < 0:
		shares[0] = 1 - shares[1]
	case shares[1] < 0:
		shares[1] = 1 - shares[0]
	}
	total := shares[0] + shares[1]
	between := operation{t: shares[1] / total}
	if arguments[0] == "in oklab" {
		c := between.channels(ends[0].Oklab(), ends[1].Oklab())
		return csscolorparser.FromOklab(c[0], c[1], c[2], c[3]*min(total, 1)), total > 0
	}
	channels := func(c csscolorparser.Color) colour { return colour{c.R, c.G, c.B, c.A} }
	c := between.channels(channels(ends[0]), channels(ends[1]))
	return csscolorparser.Color{R: c[0], G: c[1], B: c[2], A: c[3] * min(total, 1)}, total > 0
}

// colours combines with alpha premultiplied: in sRGB if both have one of the old syntaxes, and otherwise in Oklab.
//
// https://drafts.csswg.org/css-color-4/#interpolation
func (o operation) colours(a, b string) (string, bool) {
	from, isLegacy, isColour := o.parseColour(a)
	to, toLegacy, toColour := o.parseColour(b)
	switch {
	case !isColour && !isUnknownColour(a) || !toColour && !isUnknownColour(b):
		return "", false
	// NOT MODELLED: the colours between these. They flip halfway, but have their transition and its events.
	case (!isColour || !toColour) && o.t < 0.5:
		return a, true
	case !isColour || !toColour:
		return b, true
	case !isLegacy || !toLegacy:
		return o.channels(from.Oklab(), to.Oklab()).oklab(), true
	}
	bytes := func(c csscolorparser.Color) colour {
		r, g, b, _ := c.Clamp().RGBA255()
		return colour{float64(r), float64(g), float64(b), c.A}
	}
	return o.channels(bytes(from), bytes(to)).rgb(), true
}

func isUnknownColour(text string) bool {
	return strings.HasSuffix(text, ")") && property.Matches("<color>", text)
}

func (o operation) channels(from, to colour) (c colour) {
	alpha := min(o.numbers(from[3], to[3], 0), 1)
	if alpha <= 0 {
		return c
	}
	for i := range 3 {
		c[i] = o.numbers(float64(from[i]*from[3]), float64(to[i]*to[3]), 0) / alpha
	}
	c[3] = alpha
	return c
}

func (c colour) rgb() string {
	var channels []string
	for _, n := range c[:3] {
		channels = append(channels, values.FormatNumber(nearest(min(max(n, 0), 255))))
	}
	if c[3] == 1 {
		return "rgb(" + strings.Join(channels, ", ") + ")"
	}
	// Alpha is a byte too, written with two digits if those tell which.
	level := nearest(c[3] * 255)
	alpha := nearest(level/255*100) / 100
	if nearest(alpha*255) != level {
		alpha = nearest(level/255*1000) / 1000
	}
	return "rgba(" + strings.Join(channels, ", ") + ", " + values.FormatNumber(alpha) + ")"
}

func (c colour) oklab() string {
	format := func(n float64) string { return values.FormatNumber(math.Round(n*1e6) / 1e6) }
	text := "oklab(" + format(min(max(c[0], 0), 1)) + " " + format(c[1]) + " " + format(c[2])
	if c[3] < 1 {
		text += " / " + format(c[3])
	}
	return text + ")"
}
