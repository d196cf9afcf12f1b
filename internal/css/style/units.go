package style

import (
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/transform"
	"github.com/loopsim/loopsim/internal/css/values"
)

// units are what relative lengths refer to, besides the element's own font.
type units struct {
	engine *Engine
	root   *Computed // the root element's style, or nil above that
	// fontsSeen is the version of the document's fonts.
	fontsSeen int
	// medium is the font size as a multiple of the default one, or 0 if it does not follow that.
	medium float64
	// These are the sizes of the nearest query containers: of the element, and of its children.
	container, containerInside geom.Vector
}

// scale returns how many px a unit of length is, or notALength.
//
// https://drafts.csswg.org/css-values-4/#relative-lengths
func (c *Computed) scale(unit string) float64 {
	switch unit {
	case "em", "ic":
		return c.Em()
	case "ch":
		return c.Font().Width("0")
	case "ex":
		return c.Font().XHeight
	case "cap":
		return c.Font().CapHeight
	case "lh":
		return c.UsedLineHeight()
	case "rem", "ric", "rch", "rex", "rcap", "rlh":
		if c.root == nil {
			return c.scale(unit[1:])
		}
		return c.root.scale(unit[1:])
	}
	if axis, isContainers := strings.CutPrefix(unit, "cq"); isContainers {
		return Viewport{Width: c.container[geom.X], Height: c.container[geom.Y]}.scale("v" + axis)
	}
	return c.engine.viewport.scale(unit)
}

// scale is that of a media query, in which the font is the default one.
func (v Viewport) scale(unit string) float64 {
	switch unit {
	case "em", "rem":
		return defaultFontSize
	case "pt", "pc", "in", "cm", "mm", "q":
		return values.Scale(unit)
	}
	switch strings.TrimLeft(unit, "dsl") {
	case "vw", "vi":
		return v.Width / 100
	case "vh", "vb":
		return v.Height / 100
	case "vmin":
		return min(v.Width, v.Height) / 100
	case "vmax":
		return max(v.Width, v.Height) / 100
	}
	return notALength
}

const notALength = -1

// inPixels rewrites the lengths in a value as px.
func inPixels(text string, scale func(unit string) float64) string {
	var out strings.Builder
	done := 0
	for i := 0; i < len(text); {
		end := tokenEnd(text, i)
		if digits, unit := values.CutUnit(text[i:end]); unit != "" && unit != "px" && unit != "%" && digits != "" {
			n, err := strconv.ParseFloat(digits, 64)
			if err == nil && scale(unit) != notALength {
				out.WriteString(text[done:i] + values.Pixels(n*scale(unit)))
				done = end
			}
		}
		i = end
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

// tokenEnd returns where the word, the string or the URL at an index ends.
func tokenEnd(text string, start int) int {
	through := func(closer byte) int { return start + 2 + strings.IndexByte(text[start+1:]+string(closer), closer) }
	switch c := text[start]; {
	case c == '"' || c == '\'':
		return min(through(c), len(text))
	case strings.HasPrefix(text[start:], "url("):
		return min(through(')'), len(text))
	}
	length := strings.IndexAny(text[start:], " \t\n,:<>=()/*\"'")
	if length < 0 {
		return len(text)
	}
	return start + max(length, 1)
}

// environment returns what env() stands for on a desktop, which has no insets.
//
// https://drafts.csswg.org/css-env-1/
func environment(name string) (string, bool) { return "0px", strings.HasPrefix(name, "safe-area-") }

// InPixels rewrites the lengths in a value as px.
func (c *Computed) InPixels(text string) string { return inPixels(text, c.scale) }

// Transforms returns the functions of transform, after those that translate, rotate and scale stand for.
//
// https://drafts.csswg.org/css-transforms-2/#ctm
func (c *Computed) Transforms() (list transform.List) {
	for i, given := range [...]values.Text{c.Translate, c.Rotate, c.Scale} {
		name := [...]string{"translate", "rotate", "scale"}[i]
		f := transform.Function{Name: name, Arguments: values.Split(string(given), ' ')}
		switch count := len(f.Arguments); {
		case given == "none":
			continue
		case count > 2:
			f.Name += "3d"
		case count == 2 && f.Name == "rotate": // about an axis that is named
			f = transform.Function{Name: f.Name + f.Arguments[0], Arguments: f.Arguments[1:]}
		}
		list = append(list, f)
	}
	return append(list, transform.Parse(string(c.Transform))...)
}
