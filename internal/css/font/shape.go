package font

import (
	"cmp"
	"iter"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"golang.org/x/text/width"

	"github.com/loopsim/loopsim/internal/css/values"
)

// A Fallback is a part of some text that is not in the font's first face.
type Fallback struct {
	From, To int
	Metrics
	// Guessed is set if no face has it, and fonts differ in how wide they make it.
	Guessed bool
}

// Shape sets the advance of each character of a text. The letters of a ligature share its advance.
func (f *Font) Shape(text []rune, advances []float64) (fallbacks []Fallback) {
	for from := 0; from < len(text); {
		face := f.faceFor(text[from])
		f.reportMissed(text[from], face)
		to := from + 1
		for to < len(text) && (joinsPrevious(text[to]) || f.faceFor(text[to]) == face) {
			to++
		}
		if face == nil {
			fallbacks = append(fallbacks, Fallback{from, to, f.Metrics, f.guess(text[from:to], advances[from:to])})
		} else {
			f.shaper(face).shape(text[from:to], advances[from:to], face.scale(f.size))
		}
		if face != nil && face != f.primary {
			fallbacks = append(fallbacks, Fallback{From: from, To: to, Metrics: f.metricsOf(face)})
		}
		from = to
	}
	return fallbacks
}

// Width returns the advance of a line of text.
func (f *Font) Width(line string) (total float64) {
	text := []rune(line)
	advances := make([]float64, len(text))
	f.Shape(text, advances)
	for _, advance := range advances {
		total += advance
	}
	return total
}

// joinsPrevious reports whether a character takes no room of its own, as an accent does.
func joinsPrevious(r rune) bool {
	const softHyphen, firstSkinTone, lastSkinTone = 0xAD, 0x1F3FB, 0x1F3FF
	isSkinTone := r >= firstSkinTone && r <= lastSkinTone
	return isSkinTone || r >= softHyphen && unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf)
}

// guess gives widths to characters that no face has. Fonts agree that an ideograph is 1em, and nearly so on emoji.
func (f *Font) guess(text []rune, advances []float64) (doubtful bool) {
	const joiner = 0x200D
	for i, r := range text {
		kind := width.LookupRune(r).Kind()
		switch {
		case joinsPrevious(r) || unicode.IsControl(r) || i > 0 && text[i-1] == joiner:
			advances[i] = 0
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth || unicode.In(r, unicode.So, unicode.Co):
			advances[i] = f.size
		default:
			advances[i] = f.size / 2
			doubtful = true
		}
	}
	return doubtful
}

// A shaper measures in one file with one set of features, at any size. It remembers words, since shaping is slow.
type shaper struct {
	font     *harfbuzz.Font
	features []harfbuzz.Feature
	buffer   *harfbuzz.Buffer
	unit     float64 // of its advances, in em
	metrics  Metrics // in em
	words    map[string][]int32

	hasEvenOnes bool
}

type shaperKey struct {
	file                       *File
	weight, width, opticalSize float64
	features, variations       [2]string // of the face, and of the description
}

const (
	maxShapers = 256
	maxWords   = 1 << 16
	// maxWord is where a word is cut, so that time and memory grow in step with its length.
	maxWord = 256
)

func (f *Font) shaper(face *Face) *shaper {
	d := f.description
	key := shaperKey{
		file:       face.file(),
		weight:     face.Weight.nearest(d.Weight),
		width:      face.Width.nearest(d.width()),
		features:   [2]string{face.Features, d.Features},
		variations: [2]string{face.Variations, d.Variations},
	}
	if key.file.hasOpticalSizes && !d.FixedOpticalSize {
		key.opticalSize = face.scale(f.size)
	}
	if s := f.set.shapers[key]; s != nil {
		return s
	}
	if f.set.shapers == nil || len(f.set.shapers) == maxShapers {
		f.set.shapers = map[shaperKey]*shaper{}
	}
	s := &shaper{buffer: harfbuzz.NewBuffer(), words: map[string][]int32{}, hasEvenOnes: key.file.hasEvenOnes}
	survives(func() { s.load(key) })
	f.set.shapers[key] = s
	return s
}

func (s *shaper) load(key shaperKey) {
	face := font.NewFace(key.file.Font)
	variations := []font.Variation{
		{Tag: opentype.MustNewTag("wght"), Value: float32(key.weight)},
		{Tag: opentype.MustNewTag("wdth"), Value: float32(key.width)},
	}
	if key.opticalSize > 0 {
		size := font.Variation{Tag: opentype.MustNewTag("opsz"), Value: float32(key.opticalSize)}
		variations = append(variations, size)
	}
	for tag, value := range settings(key.variations[0] + "," + key.variations[1]) {
		variations = append(variations, font.Variation{Tag: tag, Value: float32(value)})
	}
	face.SetVariations(variations)

	s.font = harfbuzz.NewFont(face)
	s.unit = 1 / float64(face.Upem())
	for tag, value := range settings(key.features[0] + "," + key.features[1]) {
		feature := harfbuzz.Feature{Tag: tag, Value: uint32(value), End: harfbuzz.FeatureGlobalEnd}
		s.features = append(s.features, feature)
	}
	extents, _ := face.FontHExtents()
	s.metrics = Metrics{
		Ascent:       float64(extents.Ascender) * s.unit,
		Descent:      float64(-extents.Descender) * s.unit,
		LineGap:      float64(extents.LineGap) * s.unit,
		XHeight:      float64(face.LineMetric(font.XHeight)) * s.unit,
		CapHeight:    float64(face.LineMetric(font.CapHeight)) * s.unit,
		AverageWidth: key.file.averageWidth * s.unit,
		MaxWidth:     key.file.maxWidth * s.unit,
	}
	if !key.file.statesXHeight {
		s.metrics.XHeight = float64(key.file.extents(face, 'x').YBearing) * s.unit
		s.metrics.CapHeight = float64(key.file.extents(face, 'H').YBearing) * s.unit
	}
}

// settings yields the tags and the numbers of a list such as "liga" off, "tnum".
func settings(list string) iter.Seq2[opentype.Tag, float64] {
	return func(yield func(opentype.Tag, float64) bool) {
		for _, setting := range values.Split(list, ',') {
			parts := append(values.Split(setting, ' '), "1")
			value := values.Evaluate(parts[1], 0)
			if parts[1] == "on" {
				value = 1
			}
			if tag := values.Unquote(parts[0]); len(tag) == 4 && !yield(opentype.MustNewTag(tag), value) {
				return
			}
		}
	}
}

// shape goes word by word. Each has the spaces on both sides as its context, since a letter may be kerned with one.
func (s *shaper) shape(text []rune, advances []float64, size float64) {
	for from := 0; from < len(text); {
		to := from + 1
		for to < len(text) && text[to] != ' ' && to-from < maxWord {
			to++
		}
		for i, advance := range s.word(text[from:min(to+1, len(text))])[:to-from] {
			advances[from+i] = float64(advance) * s.unit * size
		}
		from = to
	}
}

func (s *shaper) word(text []rune) []int32 {
	key := string(text)
	if advances, known := s.words[key]; known {
		return advances
	}
	advances := make([]int32, len(text))
	survives(func() {
		s.fill(text)
		for i, glyph := range s.buffer.Info {
			advances[glyph.Cluster] += s.buffer.Pos[i].XAdvance
		}
	})
	shareLigatures(text, advances)
	if len(s.words) == maxWords {
		clear(s.words)
	}
	s.words[key] = advances
	return advances
}

// fill puts the glyphs of a text in the buffer.
func (s *shaper) fill(text []rune) {
	b := s.buffer
	b.Clear()
	b.Props = harfbuzz.SegmentProperties{Language: language.NewLanguage("en")} // or it would be the machine's
	b.AddRunes(text, 0, len(text))
	b.GuessSegmentProperties()
	b.Props.Script = cmp.Or(b.Props.Script, language.Latin) // digits and signs take that of the text around them
	features := slices.Clip(s.features)
	for i := 1; s.hasEvenOnes && i < len(text); i++ {
		if text[i-1] == '1' && text[i] == '1' {
			features = append(features, harfbuzz.Feature{Tag: opentype.MustNewTag("kern"), Start: i - 1, End: i})
		}
	}
	b.Shape(s.font, features)
}

func shareLigatures(text []rune, advances []int32) {
	for from := 0; from < len(text); {
		to := from + 1
		for to < len(text) && advances[to] == 0 && unicode.IsLetter(text[to]) {
			to++
		}
		for i := from + 1; i < to; i++ {
			advances[i] = advances[from] / int32(to-from)
		}
		advances[from] -= advances[to-1] * int32(to-from-1)
		from = to
	}
}
