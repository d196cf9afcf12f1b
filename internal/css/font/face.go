package font

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// A Face is one weight and style of a family.
//
// https://drafts.csswg.org/css-fonts-4/#font-face-rule
type Face struct {
	Family string
	Weight [2]float64 // the least and the greatest
	Italic bool
	Ranges [][2]rune // nil for all characters
	// SizeAdjust is 0 or a factor. The overrides are nil or in em.
	SizeAdjust               float64
	Ascent, Descent, LineGap *float64

	File   *File // nil until it has loaded
	Failed bool

	builtIn func() *File
}

func (f *Face) file() *File {
	if f.builtIn != nil {
		return f.builtIn()
	}
	return f.File
}

func (f *Face) covers(r rune) bool {
	return f.Ranges == nil || slices.ContainsFunc(f.Ranges, func(span [2]rune) bool { return span[0] <= r && r <= span[1] })
}

func (f *Face) scale(size float64) float64 { return size * cmp.Or(f.SizeAdjust, 1) }

func (f *Face) adjusted(m Metrics) Metrics {
	m.Ascent = *cmp.Or(f.Ascent, &m.Ascent)
	m.Descent = *cmp.Or(f.Descent, &m.Descent)
	m.LineGap = *cmp.Or(f.LineGap, &m.LineGap)
	return m
}

// distance orders faces by style, and then by weight: a light text prefers a lighter face, and a bold one a bolder.
func (f *Face) distance(d Description) float64 {
	const wrongWay, wrongStyle = 1000, 4000
	nearest := max(f.Weight[0], min(d.Weight, f.Weight[1]))
	distance := math.Abs(nearest - d.Weight)
	switch isRegular := d.Weight >= 400 && d.Weight <= 500; {
	case isRegular && nearest > 500:
		distance += 2 * wrongWay
	case nearest < d.Weight && d.Weight >= 400, nearest > d.Weight && d.Weight < 400:
		distance += wrongWay
	}
	if f.Italic != d.Italic {
		distance += wrongStyle
	}
	return distance
}

// A File is a parsed font file. It never changes, so pages can share it.
type File struct {
	*font.Font
	averageWidth, maxWidth float64 // in its own units
}

// Parse reads a font file.
func Parse(data []byte) (*File, error) {
	loader, err := opentype.NewLoader(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("not a font: %w", err)
	}
	parsed, err := font.NewFont(loader)
	if err != nil {
		return nil, fmt.Errorf("not a font: %w", err)
	}
	head, _, _ := font.LoadHeadTable(loader, nil) // it was read for the font
	raw, _ := loader.RawTable(opentype.MustNewTag("OS/2"))
	os2, _, _ := tables.ParseOs2(raw) // a font may lack it
	return &File{parsed, float64(os2.XAvgCharWidth), float64(head.XMax) - float64(head.XMin)}, nil
}
