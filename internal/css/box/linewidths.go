package box

import (
	"iter"
	"math"
)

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
			isBlank := each.kind == spaceAtom || each.kind == breakAtom || !each.kind.isContent()
			isPlain = isPlain && (each.box == text || isBlank)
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
