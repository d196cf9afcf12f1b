// Package font measures text. It reads no font of the machine's: a family is one of the page's own or one of those that
// are built in, so that results are the same everywhere.
package font

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/values"
)

// A Description is the computed values that choose a font.
type Description struct {
	Families     string
	Size, Weight float64
	Italic       bool
	// Features and Variations are as font-feature-settings and font-variation-settings have them.
	Features, Variations string
}

// A Set is the fonts of one document.
type Set struct {
	// Wanted, if set, is told of each face that some text needs and that has no file yet.
	Wanted func(*Face)

	faces   []*Face
	version int
	fonts   map[Description]*Font
	shapers map[shaperKey]*shaper
}

// SetFaces gives the set the page's own faces. Call it again when one of them has loaded.
func (s *Set) SetFaces(faces []*Face) {
	s.faces = faces
	s.fonts = nil
	s.version++
}

// Version counts the calls of [Set.SetFaces].
func (s *Set) Version() int { return s.version }

// maxFonts bounds those that are kept for reuse, since an animated size makes a new one each frame.
const maxFonts = 1024

// Font returns the font of a description.
//
// https://drafts.csswg.org/css-fonts-4/#font-matching-algorithm
func (s *Set) Font(d Description) *Font {
	if f := s.fonts[d]; f != nil {
		return f
	}
	if s.fonts == nil || len(s.fonts) == maxFonts {
		s.fonts = map[Description]*Font{}
	}
	f := &Font{set: s, description: d}
	// BROWSERS: Chromium rounds a size down to 1/100 px, and FreeType that to 1/64.
	f.size = values.Snap(math.Floor(float64(float32(min(d.Size, maxSize))*100)) / 100)
	for _, family := range values.Split(d.Families+","+fallbackFamilies, ',') {
		f.candidates = append(f.candidates, s.Match(values.Unquote(family), d)...)
	}
	f.primary = f.faceFor(' ')
	f.Metrics = f.metricsOf(f.primary)
	s.fonts[d] = f
	return f
}

const maxSize = 10000

// Match returns the faces of a family that come nearest to a description, in the order that they are tried.
// There are several if each has only some characters.
//
// https://drafts.csswg.org/css-fonts-4/#font-style-matching
func (s *Set) Match(family string, d Description) []*Face {
	var faces []*Face
	for _, face := range slices.Backward(s.faces) {
		if strings.EqualFold(face.Family, family) {
			faces = append(faces, face)
		}
	}
	if faces == nil {
		faces = slices.Clone(builtInFamily(family))
	}
	if len(faces) == 0 {
		return nil
	}
	best := slices.MinFunc(faces, func(a, b *Face) int { return cmp.Compare(a.distance(d), b.distance(d)) })
	return slices.DeleteFunc(faces, func(face *Face) bool { return face.distance(d) > best.distance(d) })
}

// A Font is some faces at a size. It has the metrics of the first.
type Font struct {
	Metrics

	set         *Set
	description Description
	size        float64
	candidates  []*Face
	primary     *Face
}

// Metrics are the sizes of a face, in px. Those of a line are whole numbers, as in browsers.
type Metrics struct {
	Ascent, Descent, LineGap float64
	XHeight, CapHeight       float64
	// These size text fields.
	AverageWidth, MaxWidth float64
}

// LineHeight returns what "line-height: normal" stands for.
func (m *Metrics) LineHeight() float64 { return m.Ascent + m.Descent + m.LineGap }

// faceFor returns the first face that has a character, or nil. It asks for those before it that have no file yet.
func (f *Font) faceFor(r rune) *Face {
	asked := false
	for _, face := range f.candidates {
		switch {
		case !face.covers(r):
		case face.file() != nil:
			// An icon font may lack even a space, and still gives the line its height.
			if _, has := face.file().NominalGlyph(r); has || r == ' ' {
				return face
			}
		case !asked && !face.Failed && f.set.Wanted != nil:
			f.set.Wanted(face)
			asked = true
		}
	}
	return nil
}

func (f *Font) metricsOf(face *Face) Metrics {
	em := face.adjusted(f.shaper(face).metrics)
	size := face.scale(f.size)
	return Metrics{
		Ascent:       math.Round(em.Ascent * size),
		Descent:      math.Round(em.Descent * size),
		LineGap:      math.Round(em.LineGap * size),
		XHeight:      em.XHeight * size,
		CapHeight:    em.CapHeight * size,
		AverageWidth: em.AverageWidth * size,
		MaxWidth:     math.Round(em.MaxWidth * size),
	}
}
