// Package canvas has the rules of a canvas that scripts can observe though nothing is drawn.
package canvas

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
)

// DefaultSize is that of the font of a new context, and what relative sizes refer to off the page.
const DefaultSize = 10

// TextStyles are the attributes of a context that the size of text depends on, as a script reads them.
//
// https://html.spec.whatwg.org/multipage/canvas.html#text-styles
type TextStyles struct {
	Font, Kerning, Stretch     string
	LetterSpacing, WordSpacing string
	Align, Baseline, Direction string
}

// A Typesetter measures the text of canvases. It remembers what it has parsed, since charts set a font for each label.
type Typesetter struct {
	fonts  map[fontKey]string
	styles map[TextStyles]*style.Computed
}

type fontKey struct {
	text string
	size float64
}

const maxRemembered = 256

func remember[K comparable, V any](known *map[K]V, key K, compute func() V) V {
	v, found := (*known)[key]
	if !found {
		if *known == nil || len(*known) == maxRemembered {
			*known = map[K]V{}
		}
		v = compute()
		(*known)[key] = v
	}
	return v
}

// ParseFont returns what the font attribute is once it has been set, or "" if the text is not valid. Relative sizes are
// of size.
//
// https://html.spec.whatwg.org/multipage/canvas.html#dom-context-2d-font
func (t *Typesetter) ParseFont(text string, size float64) string {
	return remember(&t.fonts, fontKey{text, size}, func() string {
		c := style.ParseFont(text, size)
		if c == nil {
			return ""
		}
		var parts []string
		if c.FontStyle != "normal" {
			parts = append(parts, "italic")
		}
		if weight := c.Text("font-weight"); c.FontWeight == 700 {
			parts = append(parts, "bold")
		} else if c.FontWeight != 400 {
			parts = append(parts, weight)
		}
		if c.Text("font-variant-caps") == "small-caps" {
			parts = append(parts, "small-caps")
		}
		return strings.Join(append(parts, values.Pixels(c.Em()), string(c.FontFamily)), " ")
	})
}

// IsSpacing reports whether a text is a value for the spacing of letters or of words.
func IsSpacing(text string) bool { return property.Matches("<length>", text) }

func (t *Typesetter) compute(s TextStyles) *style.Computed {
	s.Align, s.Baseline, s.Direction = "", "", ""
	return remember(&t.styles, s, func() *style.Computed {
		return style.ParseFont(s.Font, DefaultSize,
			style.Declaration{Property: "font-kerning", Value: s.Kerning},
			style.Declaration{Property: "font-stretch", Value: s.Stretch},
			style.Declaration{Property: "letter-spacing", Value: s.LetterSpacing},
			style.Declaration{Property: "word-spacing", Value: s.WordSpacing},
		)
	})
}

// Need asks for the faces that drawing a text would use.
func (t *Typesetter) Need(fonts *font.Set, s TextStyles, text string) {
	if !fonts.HasOwnFaces() {
		return
	}
	if c := t.compute(s); c != nil {
		fonts.Font(c.FontDescription()).Need(text)
	}
}

// Metrics are the sizes of a line of text, from the point at which it would be drawn. Up is negative.
//
// https://html.spec.whatwg.org/multipage/canvas.html#textmetrics
type Metrics struct {
	Width                            float64
	Ink                              geom.Rect
	Top, Bottom                      float64 // of the font
	Hanging, Alphabetic, Ideographic float64
	// Guessed is set if no face has some of the characters, or small capitals were asked for.
	Guessed bool
}

// Measure returns the metrics of a text.
//
// https://html.spec.whatwg.org/multipage/canvas.html#text-preparation-algorithm
func (t *Typesetter) Measure(fonts *font.Set, s TextStyles, text string) (m Metrics) {
	c := t.compute(s)
	if c == nil {
		return Metrics{Guessed: true}
	}
	f := fonts.Font(c.FontDescription())
	chars := []rune(text)
	for i, char := range chars {
		if strings.ContainsRune("\t\n\f\r", char) {
			chars[i] = ' '
		}
	}
	advances := make([]float64, len(chars))
	m.Guessed = shapeWords(f, chars, advances) || strings.Contains(s.Font, "small-caps ")
	for i, char := range chars {
		if ink := f.Ink(char).Moved(geom.Vector{m.Width, 0}); m.Ink.Empty() && !ink.Empty() {
			m.Ink = ink
		} else if !ink.Empty() {
			m.Ink = m.Ink.Union(ink)
		}
		m.Width += advances[i] + c.LetterSpacing.Exact(c.Em())
		if char == ' ' {
			m.Width += c.WordSpacing.Exact(c.Em())
		}
	}
	m.Width = float64(float32(m.Width))
	m.Alphabetic = baselineOffset(f, c.Em(), s.Baseline)
	m.Ink = m.Ink.Moved(geom.Vector{-m.Width * s.anchor(), m.Alphabetic})
	m.Top = m.Alphabetic - f.Ascent
	m.Bottom = m.Alphabetic + f.Descent
	m.Hanging = m.Alphabetic - float64(f.Ascent*font.HangingBaseline)
	m.Ideographic = m.Bottom
	return m
}

// BROWSERS: a canvas shapes each word alone, so no letter is kerned with a space.
func shapeWords(f *font.Font, chars []rune, advances []float64) (guessed bool) {
	for len(chars) > 0 {
		length := slices.Index(chars, ' ')
		if length < 0 {
			length = len(chars)
		}
		length = max(length, 1)
		for _, fallback := range f.Shape(chars[:length], advances[:length]) {
			guessed = guessed || fallback.Guessed
		}
		chars = chars[length:]
		advances = advances[length:]
	}
	return guessed
}

// anchor returns the share of a text that is to the left of the point at which it is drawn.
func (s TextStyles) anchor() float64 {
	switch isRightToLeft := s.Direction == "rtl"; {
	case s.Align == "center":
		return 0.5
	case s.Align == "right", s.Align == "end" && !isRightToLeft, s.Align == "start" && isRightToLeft:
		return 1
	}
	return 0
}

// baselineOffset returns how far below another baseline the alphabetic one is.
func baselineOffset(f *font.Font, size float64, baseline string) float64 {
	switch baseline {
	case "top":
		return f.EmAscent()
	case "middle":
		return f.EmAscent() - size/2
	case "bottom":
		return f.EmAscent() - size
	case "hanging":
		return f.Ascent * font.HangingBaseline
	case "ideographic":
		return -f.Descent
	}
	return 0
}
