package box

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/bidi"

	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
)

// bidiControls returns the characters that stand for an inline box's unicode-bidi at its start and its end.
//
// https://drafts.csswg.org/css-writing-modes-4/#bidi-control
func bidiControls(s *style.Computed) (before, after []rune) {
	const embed, override, isolate, firstStrong, pop, popIsolate = 0x202A, 0x202D, 0x2066, 0x2068, 0x202C, 0x2069
	var rtl rune // each control for right to left follows that for left to right
	if s.Direction == keyword.Rtl {
		rtl = 1
	}
	switch s.UnicodeBidi {
	case keyword.Embed:
		return []rune{embed + rtl}, []rune{pop}
	case keyword.BidiOverride:
		return []rune{override + rtl}, []rune{pop}
	case keyword.Isolate, keyword.WebkitIsolate:
		return []rune{isolate + rtl}, []rune{popIsolate}
	case keyword.IsolateOverride:
		return []rune{firstStrong, override + rtl}, []rune{pop, popIsolate}
	case keyword.Plaintext, keyword.WebkitPlaintext:
		return []rune{firstStrong}, []rune{popIsolate}
	}
	return nil, nil
}

func isRightToLeft(r rune) bool {
	return r >= 0x590 && r < 0x900 || r >= 0xFB1D && r < 0xFE00 || r >= 0xFE70 && r < 0xFF00 ||
		r == 0x200F || r == 0x202B || r == 0x202E || r == 0x2067
}

// bidiLevels returns the embedding level of each character, or nil if all runs from left to right.
func (p *paragraph) bidiLevels() []int8 {
	p.isMixed = p.block.isRTL() || slices.ContainsFunc(p.text, isRightToLeft)
	if !p.isMixed {
		return nil
	}
	direction := bidi.LeftToRight
	if p.block.isRTL() {
		direction = bidi.RightToLeft
	}
	levels := slices.Repeat([]int8{int8(p.block.startOf(X))}, len(p.text))
	var algorithm bidi.Paragraph
	for from := 0; from < len(p.text); {
		to := len(p.text)
		if feed := slices.Index(p.text[from:], '\n'); feed >= 0 {
			to = from + feed
		}
		runs := algorithm.Segment(p.text[from:to], direction)
		for i := range runs.NumRuns() {
			r := runs.Run(i)
			setLevels(levels[from+r.Start:from+r.End], p.text[from+r.Start:from+r.End], int8(r.Level), direction)
		}
		from = to + 1
	}
	return levels
}

// setLevels fills in a run of one direction. The library gives only the level of its first character, which is
// higher than the rest if that starts a number in the middle of right-to-left text.
func setLevels(levels []int8, text []rune, level int8, direction bidi.Direction) {
	isNumber := level == 2 && direction == bidi.LeftToRight && unicode.IsDigit(text[0])
	for i, r := range text {
		if isNumber && !unicode.IsDigit(r) && !strings.ContainsRune(",.:/%", r) {
			level = 0
		}
		levels[i] = level
	}
}

// levelEdges gives each end of an inline box the level of the content beside it, so that it moves with that.
func (p *paragraph) levelEdges() {
	if !p.isMixed {
		return
	}
	level := int8(p.block.startOf(X))
	for i, a := range slices.Backward(p.atoms) {
		if a.kind.isContent() {
			level = a.level
		} else {
			p.atoms[i].level = level
		}
	}
	level = int8(p.block.startOf(X))
	for i, a := range p.atoms {
		if a.kind == closeAtom {
			p.atoms[i].level = level
		} else if a.kind != spaceAtom {
			level = a.level
		}
	}
}

// visualOrder returns the indices of some parts from left to right.
//
// https://www.unicode.org/reports/tr9/#L2
func visualOrder(parts []part) []int {
	order := make([]int, len(parts))
	var highest int8
	for i, p := range parts {
		order[i] = i
		highest = max(highest, p.level)
	}
	for level := highest; level > 0; level-- {
		for from := 0; from < len(order); from++ {
			to := from
			for to < len(order) && parts[order[to]].level >= level {
				to++
			}
			slices.Reverse(order[from:to])
			from = to
		}
	}
	const maxParts = 1000 // beyond which that would take too long
	if highest > 0 && len(parts) <= maxParts {
		order = withEdgesOutside(parts, order)
	}
	return order
}

// withEdgesOutside moves each edge of an inline box to its own side of all that the line has of the box.
//
// https://drafts.csswg.org/css-writing-modes-4/#bidi-box-model
func withEdgesOutside(parts []part, order []int) []int {
	move := func(edge, from, to int) {
		var inside []int // the places of the content
		rest := slices.DeleteFunc(slices.Clone(order), func(i int) bool { return i == edge })
		for place, i := range rest {
			isLoose := parts[i].kind == spaceAtom || parts[i].kind == breakAtom && edge >= 0 && parts[edge].width == 0
			if i > from && i < to && (parts[i].width > 0 || !isLoose) {
				inside = append(inside, place)
			}
		}
		if edge >= 0 && inside != nil {
			order = slices.Insert(rest, [2]int{inside[0], inside[len(inside)-1] + 1}[parts[edge].side()], edge)
		}
	}
	var open []int
	for i, p := range parts {
		if p.kind == openAtom {
			open = append(open, i)
		} else if p.kind == closeAtom && p.box.kind == inlineBox {
			start := -1
			if len(open) > 0 {
				start = open[len(open)-1]
				open = open[:len(open)-1]
			}
			move(start, start, i)
			move(i, start, i)
		}
	}
	for _, start := range slices.Backward(open) {
		move(start, start, len(parts))
	}
	return order
}
