package svg

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/infra"
)

// Text is some characters of a text element, each in its place.
//
// https://svgwg.org/svg2-draft/text.html#TextLayoutAlgorithm
type Text []Character

// A Character is one that is addressable: white space that collapses has none.
type Character struct {
	Start   geom.Vector // on the baseline
	Advance float64

	char            rune
	owner           *dom.Node
	ascent, descent float64
	ink             geom.Rect // from its start
	// given has its x, y, dx and dy.
	given [4]*float64
}

// Cell returns the rectangle that the character takes up.
func (c *Character) Cell() geom.Rect {
	return geom.Rect{Y: -c.ascent, Width: c.Advance, Height: c.ascent + c.descent}.Moved(c.Start)
}

func isSpan(kind string) bool { return kind == "tspan" || kind == "textPath" || kind == "a" }

// textAround returns the text element that an element is or is a span of, or nil.
func textAround(e *dom.Node) *dom.Node {
	for isSpan(kindOf(e)) {
		e = e.Parent()
	}
	if kindOf(e) != "text" {
		return nil
	}
	return e
}

// Text lays out the text element around e, and returns the characters that are in e.
func (s *Scene) Text(e *dom.Node) Text {
	root := textAround(e)
	if root == nil || s.Root == nil || !isDisplayed(e) && len(s.uses) == 0 {
		return nil
	}
	text := s.collect(nil, root)
	if last := len(text) - 1; last >= 0 && text[last].char == ' ' && !s.keepsSpaces(text[last].owner) {
		text = text[:last]
	}
	scale := s.fontScale(root)
	for run := range text.runs(func(c, next *Character) bool { return c.owner != next.owner || next.startsChunk() }) {
		s.measure(run, scale)
	}
	s.stretch(text, root)
	s.place(text, scale)
	return slices.DeleteFunc(text, func(c Character) bool { return !e.Contains(c.owner) })
}

// runs yields the pieces that a text has if it is cut between some characters.
func (t Text) runs(cuts func(c, next *Character) bool) func(func(Text) bool) {
	return func(yield func(Text) bool) {
		from := 0
		for i := range t {
			if i == len(t)-1 || cuts(&t[i], &t[i+1]) {
				if !yield(t[from : i+1]) {
					return
				}
				from = i + 1
			}
		}
	}
}

func (c *Character) startsChunk() bool { return c.given[geom.X] != nil || c.given[geom.Y] != nil }

func (s *Scene) keepsSpaces(e *dom.Node) bool {
	for p := e; kindOf(p) != ""; p = p.Parent() {
		if p.HasAttr("xml:space") {
			return p.Attr("xml:space") == "preserve"
		}
	}
	return s.styleOf(e).WhiteSpaceCollapse != keyword.Collapse
}

// collect appends the characters in an element. The positions of inner elements win.
func (s *Scene) collect(text Text, e *dom.Node) Text {
	first := len(text)
	if kindOf(e) == "textPath" || e.HasAttr("rotate") || s.styleOf(e).Text("writing-mode") != "horizontal-tb" {
		s.Gap("text that is not set on a horizontal line")
	}
	for child := range e.Children() {
		if isSpan(kindOf(child)) && s.styleOf(child).Display != keyword.None {
			text = s.collect(text, child)
		} else if child.Type() == dom.TextNode {
			text = s.appendCharacters(text, e, child.Data())
		}
	}
	for i, name := range [...]string{"x", "y", "dx", "dy"} {
		for at, length := range infra.Fields(strings.ReplaceAll(e.Attr(name), ",", " ")) {
			if first+at < len(text) && text[first+at].given[i] == nil {
				text[first+at].given[i] = new(s.resolve(e, name, length))
			}
		}
	}
	return text
}

func (s *Scene) appendCharacters(text Text, owner *dom.Node, data string) Text {
	switch s.styleOf(owner).TextTransform {
	case keyword.Uppercase:
		data = strings.ToUpper(data)
	case keyword.Lowercase:
		data = strings.ToLower(data)
	default:
	}
	collapses := !s.keepsSpaces(owner)
	for _, char := range data {
		if strings.ContainsRune(space, char) {
			char = ' '
		}
		if char != ' ' || !collapses || len(text) > 0 && text[len(text)-1].char != ' ' {
			text = append(text, Character{char: char, owner: owner})
		}
	}
	return text
}

// fontScale returns how much larger than its own size a text is shown.
// BROWSERS: Chromium measures it at that size, where metrics are whole pixels.
func (s *Scene) fontScale(text *dom.Node) float64 {
	m := s.ToViewport
	for e := text; kindOf(e) != ""; e = s.around(e) {
		// Such a transform needs the text's own size.
		if hasOwnBox(s.styleOf(e)) {
			return 1
		}
	}
	m = m.Times(s.toAncestor(text, func(*dom.Node) bool { return false }))
	scale := single(norm(geom.Vector{norm(geom.Vector(m[:2])), norm(geom.Vector(m[2:4]))}) / math.Sqrt2)
	if !(scale > 0 && scale < math.MaxFloat32) || s.inherited(text, "text-rendering") == "geometricprecision" {
		return 1
	}
	return scale
}

func (s *Scene) fontOf(e *dom.Node, scale float64) *font.Font {
	d := s.styleOf(e).FontDescription()
	d.Size *= scale
	return s.Styles.Fonts.Font(d)
}

// measure sizes a run of characters that are shaped together.
func (s *Scene) measure(run Text, scale float64) {
	owner := run[0].owner
	f := s.fontOf(owner, scale)
	chars := make([]rune, len(run))
	for i := range run {
		chars[i] = run[i].char
	}
	advances := make([]float64, len(run))
	if slices.ContainsFunc(f.Shape(chars, advances), func(f font.Fallback) bool { return f.Guessed }) {
		s.Gap("characters that no font has")
	}
	c := s.styleOf(owner)
	total := 0.0
	for i := range run {
		advances[i] += float64(c.LetterSpacing.Exact(c.Em()) * scale)
		if chars[i] == ' ' {
			advances[i] += float64(c.WordSpacing.Exact(c.Em()) * scale)
		}
		total += advances[i]
		run[i].Advance = advances[i] / scale
		run[i].ascent = f.Ascent / scale
		run[i].descent = f.Descent / scale
		run[i].ink = geom.Matrix{1 / scale, 0, 0, 1 / scale}.Bounds(f.Ink(chars[i]))
	}
	run[len(run)-1].Advance += (values.SnapUp(single(total)) - total) / scale
}

// stretch makes a text as long as its textLength attribute says.
func (s *Scene) stretch(text Text, root *dom.Node) {
	if slices.ContainsFunc(text, func(c Character) bool { return c.owner != root && c.owner.HasAttr("textLength") }) {
		s.Gap("the textLength of a span")
	}
	wanted := s.resolve(root, "x", root.Attr("textLength"))
	natural := text.Length()
	if wanted <= 0 || natural <= 0 {
		return
	}
	for i := range text {
		if root.Attr("lengthAdjust") == "spacingAndGlyphs" {
			text[i].Advance *= wanted / natural
			text[i].ink = geom.Matrix{wanted / natural, 0, 0, 1}.Bounds(text[i].ink)
		} else if i > 0 && text[i].given[geom.X] == nil {
			text[i].given[2] = new(*cmp.Or(text[i].given[2], new(0.0)) + (wanted-natural)/float64(len(text)-1))
		}
	}
}

// place sets where each character starts.
func (s *Scene) place(text Text, scale float64) {
	var pen geom.Vector
	var shift float64
	for i := range text {
		c := &text[i]
		for axis := range pen {
			pen[axis] = *cmp.Or(c.given[axis], &pen[axis]) + *cmp.Or(c.given[2+axis], new(0.0))
		}
		if i == 0 || c.owner != text[i-1].owner {
			shift = s.baselineShift(c.owner, scale)
		}
		c.Start = pen.Plus(geom.Vector{0, shift})
		pen[geom.X] += c.Advance
	}
	for chunk := range text.runs(func(_, next *Character) bool { return next.startsChunk() }) {
		s.anchor(chunk)
	}
}

// https://svgwg.org/svg2-draft/text.html#TextAnchoringProperties
func (s *Scene) anchor(chunk Text) {
	owner := chunk[0].owner
	share := map[string]float64{"middle": 0.5, "end": 1}[s.styleOf(owner).Text("text-anchor")]
	if s.inherited(owner, "direction") == "rtl" {
		share = 1 - share
	}
	extent := chunk[0].Cell()
	for i := range chunk {
		extent = extent.Union(chunk[i].Cell())
	}
	shift := chunk[0].Start[geom.X] - extent.X - float64(share*extent.Width)
	for i := range chunk {
		chunk[i].Start[geom.X] += shift
	}
}

// baselineShift returns how far below its position the alphabetic baseline of an element's text is.
//
// https://drafts.csswg.org/css-inline-3/#dominant-baseline-property
func (s *Scene) baselineShift(e *dom.Node, scale float64) (shift float64) {
	f := s.fontOf(e, scale)
	baseline := s.specified(e, "alignment-baseline")
	if baseline == "" || baseline == "auto" || baseline == "baseline" {
		baseline = s.inherited(e, "dominant-baseline")
	}
	switch baseline {
	case "middle":
		shift = f.XHeight / 2
	case "central":
		shift = (f.Ascent - f.Descent) / 2
	case "hanging":
		shift = f.Ascent * font.HangingBaseline
	case "mathematical":
		shift = f.Ascent / 2
	case "text-before-edge", "before-edge":
		shift = f.Ascent
	case "text-after-edge", "after-edge", "ideographic":
		shift = -f.Descent
	}
	for ; isSpan(kindOf(e)); e = e.Parent() {
		f = s.fontOf(e, scale)
		switch text := s.specified(e, "baseline-shift"); text {
		case "sub":
			shift += (f.Ascent + f.Descent) / 2
		case "super":
			shift -= (f.Ascent + f.Descent) / 2
		default:
			shift -= float64(values.Evaluate(s.styleOf(e).InPixels(text), s.styleOf(e).Em()) * scale)
		}
	}
	return shift / scale
}

// Length returns the sum of the advances.
//
// https://svgwg.org/svg2-draft/text.html#__svg__SVGTextContentElement__getComputedTextLength
func (t Text) Length() (total float64) {
	for i := range t {
		total += t[i].Advance
	}
	return single(total)
}

// From returns the characters from an index on. There must be one.
func (t Text) From(index int) (Text, error) {
	if index >= len(t) {
		return nil, dom.Errorf("IndexSizeError", "The charnum provided (%d) is not less than %d.", index, len(t))
	}
	return t[index:], nil
}

// BROWSERS: the box takes in the parts of glyphs that stand out of their cells.
func (t Text) bounds() (r geom.Rect, counts bool) {
	for i := range t {
		if i == 0 {
			r = t[i].Cell()
		}
		r = r.Union(t[i].Cell())
		if !t[i].ink.Empty() {
			r = r.Union(t[i].ink.Moved(t[i].Start))
		}
	}
	return r, len(t) > 0
}

// IndexAt returns the index of the last character whose cell has a point, or -1.
func (t Text) IndexAt(point geom.Vector) int {
	for i := range slices.Backward(t) {
		if t[i].Cell().Contains(point) {
			return i
		}
	}
	return -1
}

func (t Text) ownerAt(point geom.Vector) *dom.Node {
	if i := t.IndexAt(point); i >= 0 {
		return t[i].owner
	}
	return nil
}
