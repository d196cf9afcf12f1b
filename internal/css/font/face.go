package font

import (
	"cmp"
	"math"
	"slices"
)

// A Face is one weight and style of a family.
//
// https://drafts.csswg.org/css-fonts-4/#font-face-rule
type Face struct {
	Family        string
	Weight, Width Range
	// AlsoUpright is set for a variable face whose slants include none.
	Italic, AlsoUpright bool
	// Features and Variations come before those of a [Description].
	Features, Variations string
	Ranges               [][2]rune // nil for all characters
	// SizeAdjust is 0 or a factor. The overrides are nil or in em.
	SizeAdjust               float64
	Ascent, Descent, LineGap *float64

	File   *File // nil until it has loaded
	Failed bool
	Blocks bool // it is on its way, and its text is not painted meanwhile
	// Missed, if set, is called when text is measured without the face, which has failed.
	Missed func()

	builtIn func() *File
}

func (f *Face) file() *File {
	if f.builtIn != nil {
		return f.builtIn()
	}
	return f.File
}

// Covers reports whether a character is in the face's ranges.
func (f *Face) Covers(r rune) bool {
	includes := func(span [2]rune) bool { return span[0] <= r && r <= span[1] }
	return f.Ranges == nil || slices.ContainsFunc(f.Ranges, includes)
}

func (f *Face) scale(size float64) float64 { return size * cmp.Or(f.SizeAdjust, 1) }

func (f *Face) adjusted(m Metrics) Metrics {
	m.Ascent = *cmp.Or(f.Ascent, &m.Ascent)
	m.Descent = *cmp.Or(f.Descent, &m.Descent)
	m.LineGap = *cmp.Or(f.LineGap, &m.LineGap)
	return m
}

// distance orders faces by width, then by style, and then by weight.
//
// https://drafts.csswg.org/css-fonts-4/#font-style-matching
func (f *Face) distance(d Description) float64 {
	const wrongWay, wrongStyle, perWidth = 1000, 4000, 1e6
	// A light text prefers a lighter face, and a bold one a bolder.
	weight := cmp.Or(f.Weight, Range{regular, regular}).nearest(d.Weight)
	distance := math.Abs(weight - d.Weight)
	switch isRegular := d.Weight >= regular && d.Weight <= 500; {
	case isRegular && weight > 500:
		distance += 2 * wrongWay
	case weight < d.Weight && d.Weight >= regular, weight > d.Weight && d.Weight < regular:
		distance += wrongWay
	}
	if f.Italic != d.Italic && !f.AlsoUpright {
		distance += wrongStyle
	}
	// Likewise a narrow text prefers a narrower face.
	width := cmp.Or(f.Width, Range{normalWidth, normalWidth}).nearest(d.width())
	distance += float64(perWidth * math.Abs(width-d.width()))
	if width != d.width() && (width > d.width()) != (d.width() > normalWidth) {
		distance += perWidth * wrongWay
	}
	return distance
}

const regular, normalWidth = 400, 100

// A Range is the least and the greatest value that a face has on an axis. The zero value leaves that to its file.
type Range [2]float64

func (r Range) nearest(wanted float64) float64 {
	if r == (Range{}) {
		return wanted
	}
	return max(r[0], min(wanted, r[1]))
}
