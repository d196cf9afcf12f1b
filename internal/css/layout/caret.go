package layout

import "github.com/loopsim/loopsim/dom"

// RevealCaret scrolls a caret into view. It is at an offset in a text, or at an element.
func (v *View) RevealCaret(n *dom.Node, offset int, alignment Alignment) {
	b, target := v.Peek(n).extent()
	if b == nil {
		return
	}
	if b.IsText() {
		rects := b.TextRects(offset, offset)
		if len(rects) == 0 {
			return
		}
		target = rects[len(rects)-1]
	}
	target.Width = 1
	v.scrollAround(b, target, [2]Alignment{alignment, alignment}, Instant)
}
