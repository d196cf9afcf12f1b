package box

import (
	"math"

	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
)

// prepare measures the text, and cuts it wherever a line may break or the direction changes.
func (p *paragraph) prepare() {
	fallbacks := p.shape()
	levels := p.bidiLevels()
	finder := breakFinder{text: p.text}
	whole := p.atoms
	p.atoms = make([]atom, 0, len(whole))
	previous := -1 // the last atom of content
	for _, a := range whole {
		for first := true; first || a.from < a.to; first = false {
			next := p.cut(a, &finder, levels)
			for len(fallbacks) > 0 && fallbacks[0].To <= int(next.from) {
				fallbacks = fallbacks[1:]
			}
			if next.kind == wordAtom && len(fallbacks) > 0 && fallbacks[0].From < int(next.to) {
				next.fallback = &fallbacks[0].Metrics
			}
			if next.kind.isContent() {
				p.allowBreak(previous, next, &finder)
				previous = len(p.atoms)
			}
			p.atoms = append(p.atoms, next)
			a.from = next.to
		}
	}
	p.levelEdges()
}

// shape sets where each character starts, and returns what is not in the first face of its font.
func (p *paragraph) shape() (fallbacks []font.Fallback) {
	p.offsets = make([]float64, len(p.text)+1)
	advances := p.offsets[1:]
	for rest := p.atoms; len(rest) > 0; {
		together := rest[:shapedTogether(rest)]
		rest = rest[len(together):]
		a := together[0]
		if a.kind != wordAtom {
			continue
		}
		end := together[len(together)-1].to
		for _, f := range a.box.Style.Font().Shape(p.text[a.from:end], advances[a.from:end]) {
			f.From += int(a.from)
			f.To += int(a.from)
			fallbacks = append(fallbacks, f)
			if f.Guessed && a.box.unmeasured == 0 {
				a.box.unmeasured = p.text[f.From]
			}
		}
		for _, each := range together {
			addSpacing(p.text[each.from:each.to], advances[each.from:each.to], each.box.Style)
		}
	}
	// In these steps, which are Chromium's, sums are exact.
	const steps = 1 << 16
	for i, advance := range advances {
		advances[i] = p.offsets[i] + math.Round(advance*steps)/steps
	}
	return fallbacks
}

// shapedTogether returns how many atoms are one text to the font: those that nothing but plain inline boxes part.
//
// https://drafts.csswg.org/css-text-3/#boundary-shaping
func shapedTogether(atoms []atom) (count int) {
	first := atoms[0].box.Style
	isPlain := func(a atom) bool {
		s := a.box.Style
		return a.kind.isEdge() && a.from == a.to && s.VerticalAlign.Keyword == keyword.Baseline && !hasEdges(s)
	}
	count = 1
	for i := 1; i < len(atoms) && atoms[0].kind == wordAtom; i++ {
		if a := atoms[i]; a.kind == wordAtom && a.box.Style.Font() == first.Font() {
			count = i + 1
		} else if !isPlain(a) {
			break
		}
	}
	return count
}

// https://drafts.csswg.org/css-text-3/#spacing
func addSpacing(text []rune, advances []float64, s *style.Computed) {
	letter := s.LetterSpacing.Exact(s.Em())
	word := s.WordSpacing.Exact(s.Em())
	for i, r := range text {
		if advances[i] != 0 {
			advances[i] += letter
		}
		if r == ' ' || r == '\u00A0' {
			advances[i] += word
		}
	}
}

// cut returns the first atom of a text: a word or some spaces. Any other atom is whole.
func (p *paragraph) cut(a atom, finder *breakFinder, levels []int8) atom {
	a.level = int8(p.block.startOf(X))
	if levels != nil && a.from < a.to {
		a.level = levels[a.from]
	}
	if a.kind != wordAtom {
		return a
	}
	s := a.box.Style
	isSpace := p.text[a.from] == ' '
	end := a.from + 1
	for end < a.to && (p.text[end] == ' ') == isSpace && (levels == nil || levels[end] == a.level) &&
		!finder.breaksBetween(end-1, end, s) {
		end++
	}
	a.to = end
	switch {
	case !isSpace:
	case s.WhiteSpaceCollapse.In(keyword.Collapse, keyword.PreserveBreaks):
		a.kind = spaceAtom
	case s.WhiteSpaceCollapse == keyword.Preserve && wraps(s):
		a.kind = hangingAtom
	}
	return a
}

// allowBreak marks the place between the last content and the next, if a line may break there. That is after the inline
// boxes that end, and before those that start.
//
// https://drafts.csswg.org/css-text-3/#line-break-details
func (p *paragraph) allowBreak(previous int, next atom, finder *breakFinder) {
	if previous < 0 {
		return
	}
	last := p.atoms[previous]
	var before atom
	if previous > 0 {
		before = p.atoms[previous-1]
	}
	place, around, opens := p.placeAfter(previous)
	allowed := wraps(around)
	switch last.kind {
	case spaceAtom:
		// BROWSERS: a space right after an inline box that wraps is a place to break, too.
		allowed = wraps(last.box.Style) || before.kind == closeAtom && wraps(before.box.Style)
	case hangingAtom:
		allowed = true
	}
	// BROWSERS: a forced break stays on an overfull line, unless an atomic inline is what fills it.
	if next.kind == breakAtom {
		allowed = allowed && before.kind == atomicAtom && (opens || last.kind == hangingAtom)
	}
	followsSpace := last.kind == spaceAtom && next.kind == wordAtom // which may start with a preserved space
	if allowed && (followsSpace || finder.breaksBetween(last.to-1, next.from, around)) {
		p.atoms[place].breakAfter = true
	}
}

func wraps(s *style.Computed) bool { return s.TextWrapMode == keyword.Wrap }

// placeAfter returns the last atom that stays with some content when a line breaks after it, the style of the box that
// the break is in, and whether an inline box starts after that.
func (p *paragraph) placeAfter(content int) (place int, around *style.Computed, opens bool) {
	place = content
	around = p.atoms[content].box.Style
	if a := p.atoms[content]; !a.box.IsText() && a.kind != markerAtom {
		around = a.box.parent.Style
	}
	opened := 0
	for i := content + 1; i < len(p.atoms); i++ {
		switch a := p.atoms[i]; {
		case a.kind == openAtom:
			opened++
		case a.kind == closeAtom && opened > 1:
			opened--
		case a.kind == closeAtom:
			opened = 0
			around = a.box.parent.Style
			place = i
		}
	}
	return place, around, opened > 0
}
