package font

import (
	"strings"
	"sync"

	"github.com/go-fonts/dejavu/dejavusans"
	"github.com/go-fonts/dejavu/dejavusansbold"
	"github.com/go-fonts/dejavu/dejavusansmono"
	"github.com/go-fonts/dejavu/dejavusansoblique"
	"github.com/go-fonts/liberation/liberationmonoregular"
	"github.com/go-fonts/liberation/liberationsansbold"
	"github.com/go-fonts/liberation/liberationsansbolditalic"
	"github.com/go-fonts/liberation/liberationsansitalic"
	"github.com/go-fonts/liberation/liberationsansregular"
	"github.com/go-fonts/liberation/liberationserifbold"
	"github.com/go-fonts/liberation/liberationserifbolditalic"
	"github.com/go-fonts/liberation/liberationserifitalic"
	"github.com/go-fonts/liberation/liberationserifregular"
)

// fallbackFamilies follow those that a style names.
const fallbackFamilies = "serif, system-ui"

// builtInFamily returns the faces that Chromium on Debian has for a name. Liberation has the widths of Arial, Times New
// Roman and Courier New. Any other family counts as not installed.
func builtInFamily(name string) []*Face {
	switch strings.ToLower(name) {
	case "sans-serif", "arial", "helvetica", "liberation sans", "arimo":
		return builtIn().sans
	case "serif", "times new roman", "times", "liberation serif", "tinos":
		return builtIn().serif
	case "courier new", "courier", "liberation mono", "cousine":
		return builtIn().courier
	case "monospace", "dejavu sans mono":
		return builtIn().monospace
	case "system-ui", "sans", "dejavu sans":
		return builtIn().system
	}
	return nil
}

// Installed returns the file that local() finds by the full name or the PostScript name of a face, or nil.
//
// https://drafts.csswg.org/css-fonts-4/#local-font-fallback
func Installed(name string) *File {
	name = strings.NewReplacer(" ", "", "-", "", "oblique", "italic").Replace(strings.ToLower(name))
	name, isItalic := strings.CutSuffix(name, "italic")
	name, isBold := strings.CutSuffix(name, "bold")
	d := Description{Weight: regular, Italic: isItalic}
	if isBold {
		d.Weight = 700
	}
	for _, family := range []string{
		"liberation sans", "liberation serif", "liberation mono", "dejavu sans", "dejavu sans mono",
	} {
		if strings.ReplaceAll(family, " ", "") == name {
			return new(Set).Match(family, d)[0].file()
		}
	}
	return nil
}

type families struct{ sans, serif, courier, monospace, system []*Face }

// A face is left out where another has the same widths.
var builtIn = sync.OnceValue(func() *families {
	// The average and the greatest width are those of Debian's Liberation, which has fewer characters.
	sans := [2]float64{1208, 2567}
	serif := [2]float64{1163, 2424}
	return &families{
		sans: []*Face{
			embedded(liberationsansregular.TTF, 400, false, sans),
			embedded(liberationsansbold.TTF, 700, false, sans),
			embedded(liberationsansitalic.TTF, 400, true, sans),
			embedded(liberationsansbolditalic.TTF, 700, true, sans),
		},
		serif: []*Face{
			embedded(liberationserifregular.TTF, 400, false, serif),
			embedded(liberationserifbold.TTF, 700, false, serif),
			embedded(liberationserifitalic.TTF, 400, true, serif),
			embedded(liberationserifbolditalic.TTF, 700, true, serif),
		},
		courier:   []*Face{embedded(liberationmonoregular.TTF, 400, false, [2]float64{1229, 1297})},
		monospace: []*Face{embedded(dejavusansmono.TTF, 400, false, [2]float64{})},
		system: []*Face{
			embedded(dejavusans.TTF, 400, false, [2]float64{}),
			embedded(dejavusansbold.TTF, 700, false, [2]float64{}),
			embedded(dejavusansoblique.TTF, 400, true, [2]float64{}),
			embedded(dejavusansbold.TTF, 700, true, [2]float64{}),
		},
	}
})

// Prepare parses the faces that most pages use, so that another core can do it while a page loads.
func Prepare() {
	all := builtIn()
	for _, face := range []*Face{all.serif[0], all.sans[0], all.system[0], all.sans[1], all.system[1]} {
		face.builtIn()
	}
}

// embedded returns a face whose file is parsed when a page first needs it.
func embedded(data []byte, weight float64, italic bool, widths [2]float64) *Face {
	return &Face{Weight: Range{weight, weight}, Italic: italic, builtIn: sync.OnceValue(func() *File {
		file, err := parseGuarded(data)
		if err != nil {
			panic(err)
		}
		if widths[0] > 0 {
			file.averageWidth = widths[0]
			file.maxWidth = widths[1]
		}
		// Debian's Liberation Sans also lacks the one pair of digits that later versions kern.
		file.hasEvenOnes = file.Describe().Family == "Liberation Sans"
		return file
	})}
}
