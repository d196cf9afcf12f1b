package box

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/infra"
)

// A run is a part of a block container's content: a block, or all that lies between two.
type run struct {
	block     *Box
	paragraph *paragraph
}

// A paragraph is inline content, measured and cut into atoms, and ready to be broken into lines of any width.
//
// https://drafts.csswg.org/css-inline-3/#model
type paragraph struct {
	block *Box
	// text is as it is shown. For each character, source has its offset in its node, and offsets where it starts.
	text    []rune
	source  []int32
	offsets []float64
	atoms   []atom

	inlines   []*Box // the texts and the inline boxes that start in it
	continued []*Box // the inline boxes that a block before it has split
	isMixed   bool   // some of it runs from right to left
	changedAt int32  // where the first text or box is that has not been on a line
}

// An atom is what goes on a line whole, unless a word has to be broken.
type atom struct {
	kind       atomKind
	level      int8 // of bidirectional embedding
	breakAfter bool
	from, to   int32
	box        *Box
	fallback   *font.Metrics // of a face other than the first that it needs
}

type atomKind uint8

const (
	wordAtom     atomKind = iota
	spaceAtom             // it vanishes at either end of a line
	hangingAtom           // preserved spaces, which may hang over the end of a line
	tabAtom               // it hangs too
	breakAtom             // it ends the line
	atomicAtom            // an inline block, or an image
	markerAtom            // the bullet of a list item, if that is inside
	openAtom              // the start of an inline box
	closeAtom             // and its end
	floatAtom             // where a float comes in the text
	positionAtom          // the static position of an out-of-flow box
)

func (k atomKind) isContent() bool { return k <= markerAtom }
func (k atomKind) isEdge() bool    { return k == openAtom || k == closeAtom }

// flowContent returns the blocks and the paragraphs of a block container.
func (b *Box) flowContent() []run {
	if b.runs == nil {
		c := collector{runs: []run{}, block: b}
		c.begin()
		if b.hasMarker() && b.Style.ListStylePosition == keyword.Inside {
			c.add(markerAtom, b, objectReplacement)
		}
		c.children(b)
		c.end()
		b.runs = c.runs
	}
	return b.runs
}

// A collector makes runs of the content of a block container.
type collector struct {
	block *Box
	runs  []run
	open  []*Box
	*paragraph
	afterSpace bool // a collapsible space here would vanish
}

const objectReplacement = '\uFFFC'

func (c *collector) begin() {
	c.paragraph = &paragraph{block: c.block, continued: slices.Clone(c.open), changedAt: unchanged}
	c.afterSpace = true
}

func (c *collector) end() {
	if len(c.atoms) > 0 {
		c.prepare()
		c.runs = append(c.runs, run{paragraph: c.paragraph})
		c.begin()
	}
	c.continued = slices.Clone(c.open)
}

func (c *collector) children(parent *Box) {
	for _, b := range parent.list() {
		switch {
		case b.IsText():
			c.addText(b)
		case b.kind == lineBreak:
			c.addBreak(b)
		case b.kind == inlineBox:
			c.addInline(b)
		case b.IsOutOfFlow():
			c.add(positionAtom, b)
		case b.isFloat():
			c.add(floatAtom, b)
		case b.isLegend():
			c.runs = slices.Insert(c.runs, 0, run{block: b})
		case b.isAtomic():
			if b.fragment == nil || b.need != needsNothing {
				c.changedAt = min(c.changedAt, int32(len(c.text)))
			}
			c.add(atomicAtom, b, objectReplacement)
			c.afterSpace = false
		default:
			c.end()
			c.runs = append(c.runs, run{block: b})
		}
	}
}

func (c *collector) add(kind atomKind, b *Box, text ...rune) {
	from := int32(len(c.text))
	c.text = append(c.text, text...)
	c.source = append(c.source, make([]int32, len(text))...)
	c.atoms = append(c.atoms, atom{kind: kind, from: from, to: int32(len(c.text)), box: b})
}

func (c *collector) addBreak(b *Box) {
	const zeroWidthSpace = '\u200B'
	c.inlines = append(c.inlines, b)
	if b.Node.Is("wbr") {
		c.add(closeAtom, b, zeroWidthSpace)
		c.atoms[len(c.atoms)-1].breakAfter = true
		return
	}
	c.add(breakAtom, b, '\n')
	c.afterSpace = true
}

func (c *collector) addInline(b *Box) {
	before, after := bidiControls(b.Style)
	c.inlines = append(c.inlines, b)
	c.add(openAtom, b, before...)
	c.open = append(c.open, b)
	c.children(b)
	c.open = c.open[:len(c.open)-1]
	c.add(closeAtom, b, after...)
}

// addText collapses white space and changes case. It adds one atom for all between two line feeds, to be cut later.
//
// https://drafts.csswg.org/css-text-3/#white-space-phase-1
func (c *collector) addText(b *Box) {
	s := b.Style
	collapses := s.WhiteSpaceCollapse.In(keyword.Collapse, keyword.PreserveBreaks)
	count := len(c.atoms)
	offset := int32(0)
	for _, r := range b.text {
		kind := wordAtom
		switch {
		case r == '\n' && s.WhiteSpaceCollapse != keyword.Collapse:
			kind = breakAtom
		case collapses && infra.IsSpace(r):
			kind = spaceAtom
			r = ' '
		case r == '\t':
			kind = tabAtom
		}
		if kind != spaceAtom || !c.afterSpace {
			c.addCharacter(b, kind, c.transformed(r, s), offset)
		} else if offset == 0 && count > 0 && wraps(s) && c.atoms[count-1].holdsBreak() {
			c.atoms[count-1].breakAfter = true
		}
		c.afterSpace = kind == spaceAtom || kind == breakAtom
		offset += int32(utf16.RuneLen(r))
	}
	if len(c.atoms) == count {
		return
	}
	c.inlines = append(c.inlines, b)
	if b.countShaping() {
		c.changedAt = min(c.changedAt, c.atoms[count].from)
	}
}

// holdsBreak reports whether a line may break after an edge of an inline box, where a space has collapsed.
// Elsewhere the space that is left gives the place.
func (a atom) holdsBreak() bool {
	s := a.box.Style
	return a.kind == closeAtom && !wraps(s) || a.kind == openAtom && hasEdges(s)
}

func hasEdges(s *style.Computed) bool {
	return s.Margin[X] != [2]values.Length{} || s.Padding[X] != [2]values.Length{} || s.Border().Along(X) > 0
}

func (c *collector) addCharacter(b *Box, kind atomKind, r rune, offset int32) {
	if kind == spaceAtom {
		kind = wordAtom
	}
	if last := len(c.atoms) - 1; last < 0 || c.atoms[last].box != b || kind != wordAtom || c.atoms[last].kind != kind {
		c.add(kind, b)
	}
	c.text = append(c.text, r)
	c.source = append(c.source, offset)
	c.atoms[len(c.atoms)-1].to++
}

// https://drafts.csswg.org/css-text-3/#text-transform-property
func (c *collector) transformed(r rune, s *style.Computed) rune {
	switch s.TextTransform {
	case keyword.Uppercase:
		return unicode.ToUpper(r)
	case keyword.Lowercase:
		return unicode.ToLower(r)
	case keyword.Capitalize:
		if last := len(c.text) - 1; last < 0 || !isInWord(c.text[last]) {
			return unicode.ToTitle(r)
		}
	}
	return r
}

func isInWord(r rune) bool {
	return unicode.In(r, unicode.L, unicode.N, unicode.M) || strings.ContainsRune("'’_", r)
}
