package box

import (
	"iter"
	"math"
	"unicode/utf8"

	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
)

// A cursor is a place in a paragraph: an atom, and how many of its characters earlier lines have taken.
type cursor struct {
	atom  int
	taken int32
}

// A part is what a line has of an atom.
type part struct {
	atom
	index    int
	x, width float64
}

// lineContent is what goes on one line.
type lineContent struct {
	parts      []part
	next       cursor
	width      float64 // with the indent, and without the spaces at its end
	hasContent bool    // or else it has no height
	isLast     bool    // of the paragraph, or before a forced break
}

// A breaker breaks a paragraph into lines.
type breaker struct {
	*paragraph
	base    float64            // what percentages of the edges of inline boxes refer to
	widthOf func(*Box) float64 // of an atomic inline, with its margins
	// float, if set, is told of each float with the width before it.
	float func(a part, x float64)
	// measuring is set for the min-content width, for which "overflow-wrap: break-word" does not count.
	measuring bool
	buffer    []part
}

// edge returns the margin, and the border with the padding, at the side of an inline box that an atom stands for.
func (k *breaker) edge(a atom) (margin, frame float64) {
	if a.box.kind != inlineBox {
		return 0, 0
	}
	side := a.side()
	s := a.box.Style
	return s.Margin[X][side].Of(k.base), s.Border()[X][side] + s.Padding[X][side].Of(k.base)
}

// side returns the side of an inline box that its start or its end is at.
func (a atom) side() int {
	if a.kind == closeAtom {
		return 1 - a.box.startOf(X)
	}
	return a.box.startOf(X)
}

// textWidth returns the width of some characters in a stretch of text from start. Browsers round each stretch up.
func (p *paragraph) textWidth(start, from, to int32) float64 {
	return values.SnapUp(p.offsets[to]-p.offsets[start]) - values.SnapUp(p.offsets[from]-p.offsets[start])
}

// widening returns how much wider a word gets if a line ends in it: a soft hyphen shows, or kerned letters part.
func (p *paragraph) widening(a atom, end int32) float64 {
	if a.kind == wordAtom && end > 0 && int(end) < len(p.text) && p.text[end-1] == '\u00AD' && a.breakAfter {
		return values.SnapUp(a.box.Style.Font().Width("-"))
	}
	isLetter := func(i int32) bool { return int(i) < len(p.text) && p.text[i] > ' ' && p.text[i] < utf8.RuneSelf }
	if a.kind != wordAtom || !isLetter(end) || !isLetter(end-1) {
		return 0
	}
	s := a.box.Style
	alone := []float64{s.Font().Width(string(p.text[end-1]))}
	addSpacing(p.text[end-1:end], alone, s)
	return values.Snap(alone[0] - (p.offsets[end] - p.offsets[end-1]))
}

// https://drafts.csswg.org/css-text-3/#tab-size-property
func (p *paragraph) tabWidth(s *style.Computed, x float64) float64 {
	space := p.block.Style.Font().Width(" ")
	stop := s.TabSize.Times(space)
	if stop <= 0 {
		return 0
	}
	width := stop - math.Mod(x, stop)
	if width < space/2 {
		width += stop
	}
	return values.SnapUp(width)
}

func (k *breaker) breaksWords(s *style.Computed) bool {
	return wraps(s) && (s.OverflowWrap == keyword.Anywhere || s.WordBreak == keyword.BreakWord ||
		s.OverflowWrap == keyword.BreakWord && !k.measuring)
}

// exceeds allows for the unit by which rounding may widen a line.
func exceeds(width, room float64) bool { return width > room+values.Unit }

// A filling is a line that is being filled.
type filling struct {
	parts   []part
	x       float64
	hanging float64 // the width of the spaces at the end so far
	fitting int     // how many parts come before the last place to break
	begun   bool    // it has more than spaces that vanish
	start   int32   // of the stretch of text
}

// line takes as much from a cursor on as fits in some room. The result is valid until the next call.
func (k *breaker) line(from cursor, room, indent float64) lineContent {
	f := filling{parts: k.buffer[:0], x: indent}
	for i := from.atom; i < len(k.atoms); i++ {
		p := part{atom: k.atoms[i], index: i}
		if i == from.atom {
			p.from += from.taken
		}
		k.advance(&f, &p)
		if f.fitting > 0 && k.overflows(&f, p, room) {
			return k.end(f.parts[:f.fitting], indent)
		}
		if f.fitting == 0 && p.kind == wordAtom && k.breaksWords(p.box.Style) {
			if broken, ok := k.breakWord(f.parts, p, f.start, room-(f.x-p.width), f.begun); ok {
				return k.end(broken, indent)
			}
		}
		f.parts = append(f.parts, p)
		f.begun = f.begun || p.kind.isContent() && p.kind != spaceAtom
		if p.kind == breakAtom {
			return k.end(k.withClosers(f.parts), indent)
		}
		if p.breakAfter && f.begun {
			f.fitting = len(f.parts)
			if exceeds(f.x-f.hanging, room) {
				break
			}
		}
	}
	return k.end(f.parts, indent)
}

// advance measures the next part, and moves past it.
func (k *breaker) advance(f *filling, p *part) {
	if last := len(f.parts) - 1; !f.begun || f.parts[last].box != p.box || f.parts[last].kind > hangingAtom {
		f.start = p.from
	}
	p.width = k.measure(*p, f.start, f.x, f.begun)
	if p.kind == floatAtom && k.float != nil {
		k.float(*p, f.x-f.hanging)
	}
	f.x += p.width
	switch {
	case p.kind == spaceAtom || p.kind == hangingAtom || p.kind == tabAtom && wraps(p.box.Style):
		f.hanging += p.width
	case p.kind.isContent() && p.kind != breakAtom:
		f.hanging = 0
	}
}

// overflows reports whether the part that has just been passed is too much for the line.
func (k *breaker) overflows(f *filling, p part, room float64) bool {
	// BROWSERS: spaces that fit do not hang for the sake of the end of an inline box.
	if p.kind == closeAtom && p.breakAfter && exceeds(f.x, room) && !exceeds(f.x-p.width, room) {
		return true
	}
	width := f.x - f.hanging
	if p.breakAfter && width > room-p.box.Style.Em() {
		width += k.widening(p.atom, p.to)
	}
	return exceeds(width, room) && (p.width > 0 || p.kind == atomicAtom) && (f.hanging == 0 || p.kind == openAtom)
}

func (k *breaker) measure(p part, start int32, x float64, begun bool) float64 {
	switch p.kind {
	case spaceAtom:
		if !begun {
			return 0
		}
		return k.textWidth(start, p.from, p.to)
	case wordAtom, hangingAtom:
		return k.textWidth(start, p.from, p.to)
	case tabAtom:
		return k.tabWidth(p.box.Style, x)
	case atomicAtom:
		return k.widthOf(p.box)
	case markerAtom:
		return p.box.markerWidth()
	case openAtom, closeAtom:
		margin, frame := k.edge(p.atom)
		return margin + frame
	}
	return 0
}

// breakWord ends a line with as much of a word as fits in some room. It fails if that must be all of it.
func (k *breaker) breakWord(parts []part, p part, start int32, room float64, begun bool) ([]part, bool) {
	var closers float64 // which go with the last letter
	for _, closer := range k.withClosers([]part{p})[1:] {
		closers += closer.width
	}
	fits := func(end int32) bool {
		after := closers
		if end < p.to {
			after = k.widening(p.atom, end)
		}
		return !exceeds(k.textWidth(start, p.from, end)+after, room)
	}
	if fits(p.to) {
		return nil, false
	}
	end := p.from
	for end < p.to && (fits(end+1) || end == p.from && !begun || k.offsets[end+1] == k.offsets[end]) {
		end++
	}
	if end == p.from {
		for parts[len(parts)-1].kind == openAtom {
			parts = parts[:len(parts)-1]
		}
		return parts, true
	}
	whole := end == p.to
	p.to = end
	p.width = k.textWidth(start, p.from, end)
	return append(parts, p), !whole
}

// withClosers adds the ends of the inline boxes that close right after the last part.
func (k *breaker) withClosers(parts []part) []part {
	for i := parts[len(parts)-1].index + 1; i < len(k.atoms) && k.atoms[i].kind == closeAtom; i++ {
		p := part{atom: k.atoms[i], index: i}
		p.width = k.measure(p, 0, 0, true)
		parts = append(parts, p)
	}
	return parts
}

// end removes or hangs the spaces at the end of a line.
//
// https://drafts.csswg.org/css-text-3/#white-space-phase-2
func (k *breaker) end(parts []part, indent float64) lineContent {
	k.buffer = parts
	last := &parts[len(parts)-1]
	last.width += k.widening(last.atom, last.to)
	l := lineContent{parts: parts, next: cursor{atom: last.index + 1}, width: indent}
	if whole := k.atoms[last.index]; last.to < whole.to {
		l.next = cursor{last.index, last.to - whole.from}
	}
	l.isLast = l.next.atom == len(k.atoms)
	atEnd := true
	for i := len(parts) - 1; i >= 0; i-- {
		p := &parts[i]
		l.isLast = l.isLast || p.kind == breakAtom
		hangs := atEnd && p.kind == hangingAtom && (!l.isLast || k.measuring)
		switch {
		case atEnd && p.kind == spaceAtom:
			p.width = 0
		case hangs:
			p.level = int8(k.block.startOf(X))
		case p.kind.isContent() && p.kind != breakAtom:
			atEnd = false
		}
		if !hangs {
			l.width += p.width
		}
		l.hasContent = l.hasContent || p.kind.isContent() && p.kind != spaceAtom || p.width != 0
	}
	return l
}

// lines yields the lines that the paragraph has in the same room all the way down.
func (k *breaker) lines(room, indent float64) iter.Seq[lineContent] {
	return func(yield func(lineContent) bool) {
		spare := k.block.tree.parts.get()
		k.buffer, *spare = *spare, k.buffer
		defer func() {
			k.buffer, *spare = *spare, k.buffer
			k.block.tree.parts.put(spare)
		}()
		for at := (cursor{}); at.atom < len(k.atoms); {
			l := k.line(at, room, indent)
			if !yield(l) {
				return
			}
			at = l.next
			indent = 0
		}
	}
}
