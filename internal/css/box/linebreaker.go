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

// unkerning returns how much wider a word gets if a line ends in it, and so parts two letters that were kerned.
func (p *paragraph) unkerning(a atom, end int32) float64 {
	if a.kind != wordAtom || int(end) == len(p.text) || p.text[end] <= ' ' || max(p.text[end], p.text[end-1]) >= utf8.RuneSelf {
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
	return s.TextWrapMode == keyword.Wrap && (s.OverflowWrap == keyword.Anywhere || s.WordBreak == keyword.BreakWord ||
		s.OverflowWrap == keyword.BreakWord && !k.measuring)
}

// line takes as much from a cursor on as fits in some room. The result is valid until the next call.
func (k *breaker) line(from cursor, room, indent float64) lineContent {
	parts := k.buffer[:0]
	x := indent
	hanging := 0.0 // the width of the spaces at the end so far
	fitting := 0   // how many parts come before the last place to break
	begun := false
	var start int32 // of the stretch of text
	for i := from.atom; i < len(k.atoms); i++ {
		p := part{atom: k.atoms[i], index: i}
		if i == from.atom {
			p.from += from.taken
		}
		if last := len(parts) - 1; last < 0 || parts[last].box != p.box || parts[last].kind > hangingAtom || !begun {
			start = p.from
		}
		p.width = k.measure(p, start, x, begun)
		if p.kind == floatAtom && k.float != nil {
			k.float(p, x-hanging)
		}
		x += p.width
		switch {
		case p.kind == spaceAtom || p.kind == hangingAtom || p.kind == tabAtom && p.box.Style.TextWrapMode == keyword.Wrap:
			hanging += p.width
		case p.kind.isContent() && p.kind != breakAtom:
			hanging = 0
		}
		var unkerning float64
		if p.breakAfter && x > room-p.box.Style.Em() {
			unkerning = k.unkerning(p.atom, p.to)
		}
		overflows := x-hanging+unkerning > room+values.Unit && (p.width > 0 || p.kind == atomicAtom) &&
			(hanging == 0 || p.kind == openAtom)
		// BROWSERS: spaces that fit do not hang for the sake of the end of an inline box.
		overflows = overflows || p.kind == closeAtom && p.breakAfter && x > room+values.Unit && x-p.width <= room+values.Unit
		if overflows && fitting > 0 {
			return k.end(parts[:fitting], indent)
		}
		if fitting == 0 && p.kind == wordAtom && k.breaksWords(p.box.Style) {
			if broken, ok := k.breakWord(parts, p, start, room-(x-p.width), begun); ok {
				return k.end(broken, indent)
			}
		}
		parts = append(parts, p)
		begun = begun || p.kind.isContent() && p.kind != spaceAtom
		if p.kind == breakAtom {
			return k.end(k.withClosers(parts), indent)
		}
		if p.breakAfter && begun {
			fitting = len(parts)
			if x-hanging > room+values.Unit {
				break
			}
		}
	}
	return k.end(parts, indent)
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
			after = k.unkerning(p.atom, end)
		}
		return k.textWidth(start, p.from, end)+after <= room+values.Unit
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
	last.width += k.unkerning(last.atom, last.to)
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

func (p *paragraph) indent(isFirst bool, base float64) float64 {
	if !isFirst {
		return 0
	}
	return p.block.Style.TextIndent.Of(base)
}

// leastWidth returns the min-content width. height is what percentages of atomic inlines refer to.
func (p *paragraph) leastWidth(height float64, isFirst bool) (width float64) {
	k := breaker{paragraph: p, measuring: true, widthOf: func(b *Box) float64 { return b.contribution(height).least }}
	var text *Box
	var widest float64 // of the lines that have nothing but that text
	for l := range k.lines(0, p.indent(isFirst, 0)) {
		width = max(width, l.width)
		for len(l.parts) > 1 && l.parts[0].kind == openAtom && l.parts[0].width == 0 {
			l.parts = l.parts[1:]
		}
		first := l.parts[0]
		if first.box != text {
			text = first.box
			widest = 0
		}
		var ends float64
		var last part // of the text
		isPlain := first.kind == wordAtom
		for _, each := range l.parts {
			ends += each.width * oneIf(!each.kind.isContent())
			if each.box == text {
				last = each
			}
			isPlain = isPlain && (each.box == text || each.kind == spaceAtom || each.kind == breakAtom || !each.kind.isContent())
		}
		// BROWSERS: Chromium adds the edges of inline boxes that follow a text to its widest word, if a line
		// may break right at the end of that text.
		if isPlain && (l.isLast || last.kind == spaceAtom) {
			width = max(width, widest+ends)
		}
		widest = max(widest, l.width) * oneIf(isPlain)
	}
	return width
}

// unwrapped yields the lines that give the max-content width.
func (p *paragraph) unwrapped(height float64, isFirst bool) iter.Seq[lineContent] {
	k := breaker{paragraph: p, widthOf: func(b *Box) float64 { return b.contribution(height).greatest }}
	return k.lines(math.Inf(1), p.indent(isFirst, 0))
}
