// Package font measures text. It reads no font of the machine's: a family is one of the page's own or one of those that
// are built in, so that results are the same everywhere.
package font

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/loopsim/loopsim/internal/css/values"
)

// A Description is the computed values that choose a font.
type Description struct {
	Families     string
	Size, Weight float64
	Width        float64 // as a percentage, or 0 for the normal one
	Italic       bool
	// FixedOpticalSize keeps the shapes of a variable face from following the size.
	FixedOpticalSize bool
	// Features and Variations are as font-feature-settings and font-variation-settings have them.
	Features, Variations string
}

func (d Description) width() float64 { return cmp.Or(d.Width, normalWidth) }

// A Set is the fonts of one document.
type Set struct {
	// Wanted, if set, is told of each face that some text needs and that has no file yet. It may give it one.
	Wanted func(*Face)

	faces    []*Face
	families map[string][]*Face // those by [foldedName], once one has been looked for
	version  int
	fonts    map[Description]*Font
	shapers  map[shaperKey]*shaper
}

// SetFaces gives the set the page's own faces. Call it again when one of them has loaded.
func (s *Set) SetFaces(faces []*Face) {
	s.faces = faces
	s.families = nil
	s.fonts = nil
	s.version++
}

// Version counts the calls of [Set.SetFaces].
func (s *Set) Version() int { return s.version }

// HasOwnFaces reports whether the page has faces of its own.
func (s *Set) HasOwnFaces() bool { return len(s.faces) > 0 }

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
	f.candidates = s.Candidates(d)
	f.primary = f.faceFor(' ')
	f.Metrics = f.metricsOf(f.primary)
	s.fonts[d] = f
	return f
}

const maxSize = 10000

// Candidates returns the faces that a description tries for each character, in order.
func (s *Set) Candidates(d Description) (faces []*Face) {
	for _, family := range values.Split(d.Families+","+fallbackFamilies, ',') {
		faces = append(faces, s.Match(values.Unquote(family), d)...)
	}
	return faces
}

// Match returns the faces of a family that come nearest to a description, in the order that they are tried.
// There are several if each has only some characters.
//
// https://drafts.csswg.org/css-fonts-4/#font-style-matching
func (s *Set) Match(family string, d Description) []*Face {
	faces := slices.Clone(s.ownFamily(family))
	if faces == nil {
		faces = slices.Clone(builtInFamily(family))
	}
	if len(faces) == 0 {
		return nil
	}
	best := slices.MinFunc(faces, func(a, b *Face) int { return cmp.Compare(a.distance(d), b.distance(d)) })
	return slices.DeleteFunc(faces, func(face *Face) bool { return face.distance(d) > best.distance(d) })
}

// ownFamily returns the page's faces of a family, the latest first.
func (s *Set) ownFamily(name string) []*Face {
	if len(s.faces) == 0 {
		return nil
	}
	if s.families == nil {
		s.families = map[string][]*Face{}
		for _, face := range slices.Backward(s.faces) {
			key := foldedName(face.Family)
			s.families[key] = append(s.families[key], face)
		}
	}
	return s.families[foldedName(name)]
}

func foldedName(name string) string { return strings.ToLower(strings.ToUpper(name)) }

// A Font is some faces at a size. It has the metrics of the first.
type Font struct {
	Metrics

	set         *Set
	description Description
	size        float64
	candidates  []*Face
	primary     *Face
	needed      map[rune]bool
}

// File returns the file of the first face, and whether that is one of the page's own.
func (f *Font) File() (file *File, isOwn bool) { return f.primary.file(), f.primary.builtIn == nil }

// Metrics are the sizes of a face, in px. Those of a line are whole numbers, as in browsers.
type Metrics struct {
	Ascent, Descent, LineGap float64
	XHeight, CapHeight       float64
	// These size text fields.
	AverageWidth, MaxWidth float64
}

// LineHeight returns what "line-height: normal" stands for.
func (m *Metrics) LineHeight() float64 { return m.Ascent + m.Descent + m.LineGap }

// Need asks for the faces that a text would be shown in, without measuring it.
func (f *Font) Need(text string) {
	if !slices.ContainsFunc(f.candidates, (*Face).isPending) {
		return
	}
	if f.needed == nil {
		f.needed = map[rune]bool{}
	}
	for _, r := range text {
		if !f.needed[r] && !unicode.IsControl(r) {
			f.needed[r] = true
			f.faceFor(r)
		}
	}
}

// IsBlocked reports whether text is left unpainted, because the face that it would have is on its way.
func (f *Font) IsBlocked() bool {
	for _, face := range f.candidates {
		if face.Blocks || !face.isPending() && !face.Failed {
			return face.Blocks
		}
	}
	return false
}

func (f *Face) isPending() bool { return f.builtIn == nil && f.File == nil && !f.Failed }

// faceFor returns the first face that has a character, or nil. It asks for the first before it that has no file yet.
func (f *Font) faceFor(r rune) *Face {
	mayAsk := f.set.Wanted != nil
	for _, face := range f.candidates {
		if !face.Covers(r) {
			continue
		}
		if mayAsk && face.isPending() {
			f.set.Wanted(face)
			mayAsk = !face.isPending()
		}
		// An icon font may lack even a space, and still gives the line its height.
		if file := face.file(); file != nil && (r == ' ' || file.has(r)) {
			return face
		}
	}
	return nil
}

// reportMissed tells the faces that have failed, and that come before the one in which a character is measured.
func (f *Font) reportMissed(r rune, used *Face) {
	for _, face := range f.candidates {
		if face == used {
			return
		}
		if face.Missed != nil && face.Covers(r) {
			face.Missed()
		}
	}
}

func (f *Font) metricsOf(face *Face) Metrics {
	em := face.adjusted(f.shaper(face).metrics)
	size := face.scale(f.size)
	xHeight := em.XHeight * size
	if !face.file().statesXHeight {
		xHeight = math.Floor(xHeight + 52.0/64) // that of the letter, as FreeType fits it to pixels
	}
	return Metrics{
		Ascent:       math.Round(em.Ascent * size),
		Descent:      math.Round(em.Descent * size),
		LineGap:      math.Round(em.LineGap * size),
		XHeight:      xHeight,
		CapHeight:    em.CapHeight * size,
		AverageWidth: em.AverageWidth * size,
		MaxWidth:     math.Round(em.MaxWidth * size),
	}
}
