package style

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
)

const (
	defaultFontSize = 16
	// BROWSERS: where the family is monospace alone, a size that follows the default follows this one.
	monospaceFontSize = 13
)

// Em returns the font size.
func (c *Computed) Em() float64 { return max(c.FontSize.Exact(0), 0) }

// Font returns the element's font.
func (c *Computed) Font() *font.Font {
	if c.font == nil {
		c.font = c.engine.Fonts.Font(c.FontDescription())
	}
	return c.font
}

// HasFontOf reports whether a style that has the same font properties as this one has the same font too. It has
// not if a face has loaded since this one's was chosen.
func (c *Computed) HasFontOf(later *Computed) bool { return c.fontsSeen == later.fontsSeen }

// FontDescription returns the values that choose the element's font.
func (c *Computed) FontDescription() font.Description {
	return font.Description{
		Families:         string(c.FontFamily),
		Size:             c.Em(),
		Weight:           float64(c.FontWeight),
		Width:            font.Width(c.Text("font-stretch")),
		Italic:           c.FontStyle != "normal",
		FixedOpticalSize: c.Text("font-optical-sizing") == "none",
		Features:         c.features(),
		Variations:       string(c.FontVariationSettings),
	}
}

// UsedLineHeight returns the line height in px.
func (c *Computed) UsedLineHeight() float64 {
	if c.LineHeight.Keyword == keyword.Normal {
		return c.Font().LineHeight()
	}
	if c.LineHeight.IsFactor {
		return values.Snap(c.LineHeight.Times(values.Snap(c.Em() + values.Unit/2)))
	}
	// BROWSERS: Chromium rounds to the nearest unit here, and elsewhere down.
	return values.Snap(c.LineHeight.Exact(0) + values.Unit/2)
}

// https://drafts.csswg.org/css-fonts-4/#feature-precedence
func (c *Computed) features() string {
	var list []string
	add := func(wanted bool, features string) {
		if wanted {
			list = append(list, features)
		}
	}
	add(c.FontKerning == keyword.None, "kern 0")
	add(c.FontVariantLigatures.Has(keyword.None, keyword.NoCommonLigatures), "liga 0, clig 0")
	add(c.FontVariantLigatures.Has(keyword.None, keyword.NoContextual), "calt 0")
	add(c.LetterSpacing.Exact(c.Em()) != 0, "liga 0, clig 0, calt 0")
	add(c.FontVariantNumeric.Has(keyword.TabularNums), "tnum")
	add(c.FontVariantNumeric.Has(keyword.ProportionalNums), "pnum")
	add(c.FontVariantNumeric.Has(keyword.OldstyleNums), "onum")
	add(c.FontVariantNumeric.Has(keyword.LiningNums), "lnum")
	add(c.FontVariantNumeric.Has(keyword.DiagonalFractions), "frac")
	add(c.FontFeatureSettings != "normal", string(c.FontFeatureSettings))
	return strings.Join(list, ", ")
}

var (
	absoluteSizes = []string{"xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"}
	absolutePx    = [...]float64{9, 10, 13, defaultFontSize, 18, 24, 32, 48}
)

// https://drafts.csswg.org/css-fonts-4/#font-size-prop
func (c *Computed) setFontSize(text string, parent *Computed) {
	switch text {
	case "initial":
		text = "medium"
	case "smaller":
		text = "calc(1em / 1.2)"
	case "larger":
		text = "1.2em"
	}
	if i := slices.Index(absoluteSizes, text); i >= 0 {
		c.medium = absolutePx[i] / defaultFontSize
		return
	}
	size, isLength := values.Calculate(inPixels(text, parent.scale), parent.Em())
	if !isLength {
		return
	}
	c.set("font-size", values.Pixels(max(size, 0)))
	c.medium = 0
	follows := strings.Contains(text, "%") || strings.Contains(text, "em") && !strings.Contains(text, "rem")
	if follows && parent.Em() > 0 {
		c.medium = parent.medium * size / parent.Em()
	}
}

// followFamily sets a size that is a multiple of the default one, once the family is known.
func (c *Computed) followFamily(parent *Computed) {
	switch {
	case c.medium == 0 || c.medium == parent.medium && c.FontFamily == parent.FontFamily:
	case c.FontFamily == "monospace":
		c.set("font-size", values.Pixels(c.medium*monospaceFontSize))
	default:
		c.set("font-size", values.Pixels(c.medium*defaultFontSize))
	}
}

// weight computes a font weight. The style still has the one that it inherits.
//
// https://drafts.csswg.org/css-fonts-4/#relative-weights
func (c *Computed) weight(text string) string {
	switch inherited := c.FontWeight; {
	case text == "normal", text == "bolder" && inherited < 350,
		text == "lighter" && inherited >= 550 && inherited < 750:
		return "400"
	case text == "bold", text == "bolder" && inherited < 550, text == "lighter" && inherited >= 750:
		return "700"
	case text == "bolder":
		return "900"
	case text == "lighter":
		return "100"
	}
	return values.FormatNumber(values.Evaluate(text, 0))
}

// familyList writes each name in quotes only if it needs them.
func familyList(text string) string {
	names := values.Split(text, ',')
	for i, name := range names {
		name = values.Unquote(name)
		if name == "" || strings.ContainsAny(name, " .,") || strings.ContainsAny(name[:1], "0123456789") {
			name = `"` + name + `"`
		}
		names[i] = name
	}
	return strings.Join(names, ", ")
}
