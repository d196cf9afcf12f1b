package box

import (
	"math"
	"slices"
	"sort"

	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
)

// An inlineFlow lays one paragraph out, line by line, around the floats.
//
// https://drafts.csswg.org/css2/#inline-formatting
type inlineFlow struct {
	*flow
	breaker breaker
	line    lineBox // the latest
	open    []*Box  // the inline boxes that go on from the line before

	top, height float64 // of the line that is being tried
	floated     int     // the floats before this atom have been dealt with
	deferred    []*Box  // floats that go below the line, since they do not fit on it
}

func (f *flow) addParagraph(p *paragraph) {
	n := f.tree.flows.get()
	defer f.tree.flows.put(n)
	*n = inlineFlow{flow: f, open: slices.Clone(p.continued), line: n.line, breaker: n.breaker}
	n.breaker = breaker{paragraph: p, base: f.base[X], buffer: n.breaker.buffer}
	n.breaker.widthOf = func(b *Box) float64 { return f.layoutFit(b).outerSize()[X] }
	limit := n.balancedWidth()
	n.breaker.float = n.tryFloat
	reusable := f.reusableText(p)
	if reusable != unchanged {
		f.lines.paragraphs++
	}
	for at := (cursor{}); at.atom < len(p.atoms); {
		known := len(f.fragment.lines)
		at = n.addLine(at, limit)
		if reusable == unchanged || at.atom < len(p.atoms) && p.atoms[at.atom].from < reusable {
			f.lines.reused++
			continue
		}
		for _, l := range f.fragment.lines[known:] {
			f.lines.made++
			f.lines.pieces += len(l.pieces)
		}
	}
	for _, inline := range p.inlines {
		if f.fragment.doubt == nil && inline.isDoubtful() {
			f.fragment.doubt = inline
		}
	}
}

// balancedWidth returns the least room in which a short paragraph takes no more lines, if its lines are to be balanced.
//
// https://drafts.csswg.org/css-text-4/#valdef-text-wrap-style-balance
func (n *inlineFlow) balancedWidth() float64 {
	const maxLines = 6 // as in Chromium
	count := func(room float64) (lines int) {
		for range n.breaker.lines(room, n.breaker.indent(!n.begun, n.inner[X])) {
			lines++
		}
		return lines
	}
	if n.Style.TextWrapStyle != keyword.Balance {
		return math.Inf(1)
	}
	lines := count(n.inner[X])
	if lines == 1 || lines > maxLines {
		return math.Inf(1)
	}
	return float64(sort.Search(int(n.inner[X]), func(room int) bool { return count(float64(room)) <= lines }) + 1)
}

// tryFloat places a float at the top of the line, unless what is before it on the line leaves no room.
func (n *inlineFlow) tryFloat(p part, x float64) {
	if p.index < n.floated {
		return
	}
	n.floated = p.index + 1
	end := x + n.layoutFit(p.box).outerSize()[X]
	if n.deferred != nil || x > 0 && exceeds(end, n.bandAt(n.top, n.height).width()) {
		n.deferred = append(n.deferred, p.box)
	} else {
		n.addFloat(p.box, n.top)
	}
}

// addLine puts the next line at the first height where it fits beside the floats, and returns where it ends.
func (n *inlineFlow) addLine(from cursor, limit float64) cursor {
	indent := n.breaker.indent(!n.begun, n.inner[X])
	n.top = n.next(margins{})
	n.height = 0
	for {
		floats := n.floats
		room := n.bandAt(n.top, n.height)
		content := n.breaker.line(from, min(room.width(), limit), indent)
		if n.floats != floats {
			continue // in the room that they leave
		}
		lacksRoom := func() bool { return room.width() < n.inner[X] && exceeds(content.width, room.width()) }
		if content.hasContent && lacksRoom() && wraps(n.Style) {
			for lacksRoom() {
				n.top = room.next
				room = n.bandAt(n.top, n.height)
			}
			continue
		}
		box := n.buildLine(content, room, indent)
		if box.height > n.height && n.bandAt(n.top, box.height).width() < room.width() {
			n.height = box.height
			continue
		}
		n.endLine(content, box)
		return content.next
	}
}

func (n *inlineFlow) endLine(content lineContent, box *lineBox) {
	n.open = box.stillOpen
	box.emit(n.context, n.top)
	if content.hasContent {
		n.commit(margins{}, n.top+box.height)
		n.begun = true
	}
	for _, b := range n.deferred {
		n.addFloat(b, n.top+box.height)
	}
	n.deferred = nil
	for _, p := range content.parts {
		if p.kind == breakAtom && !p.box.IsText() {
			n.y = max(n.y, n.clearance(p.box))
		}
	}
}

// alignLine sets where each part of a line starts, and returns where the line does.
//
// https://drafts.csswg.org/css-text-3/#justification
func (n *inlineFlow) alignLine(l *lineContent, room band, indent float64) (left float64) {
	alignment := n.Style.TextAlign
	if l.isLast && n.Style.TextAlignLast != keyword.Auto {
		alignment = n.Style.TextAlignLast
	} else if l.isLast && alignment == keyword.Justify {
		alignment = keyword.Start
	}
	if alignment == keyword.Justify {
		l.justify(room.width() - l.width)
	}
	o := n.orientation(X, n.Box)
	left = room.left + o.offset(textAlignment(alignment), room.right-room.left-l.width)
	x := left + indent
	if n.isRTL() {
		x = left + l.width - indent
		for _, p := range l.parts {
			x -= p.width
		}
	}
	for _, i := range visualOrder(l.parts) {
		l.parts[i].x = x
		x += l.parts[i].width
	}
	return left
}

func textAlignment(k keyword.Keyword) values.Alignment {
	switch k {
	case keyword.WebkitLeft:
		k = keyword.Left
	case keyword.WebkitRight:
		k = keyword.Right
	case keyword.WebkitCenter:
		k = keyword.Center
	}
	return values.Alignment{Keyword: k, Safe: true}
}

// justify shares free space among the spaces of a line.
func (l *lineContent) justify(free float64) {
	last := 0
	for i, p := range l.parts {
		if p.kind == wordAtom || p.kind == atomicAtom {
			last = i
		}
	}
	var spaces []int
	for i, p := range l.parts {
		if (p.kind == spaceAtom || p.kind == hangingAtom) && p.width > 0 && i < last {
			spaces = append(spaces, i)
		}
	}
	for i, space := range spaces {
		share := values.Snap(max(free, 0) / float64(len(spaces)-i))
		l.parts[space].width += share
		l.width += share
		free -= share
	}
}
