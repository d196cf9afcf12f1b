package box

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/css/values"
)

// An extent is how far something reaches above and below a baseline. Its top is negative.
type extent struct{ top, bottom float64 }

var noExtent = extent{math.Inf(1), math.Inf(-1)}

func (e extent) with(other extent) extent {
	return extent{min(e.top, other.top), max(e.bottom, other.bottom)}
}
func (e extent) moved(by float64) extent { return extent{e.top + by, e.bottom + by} }

func (e extent) orZero() extent {
	if e == noExtent {
		return extent{}
	}
	return e
}

// leaded returns the extent of text in a line of a height.
//
// https://drafts.csswg.org/css2/#leading
func leaded(m *font.Metrics, lineHeight float64) extent {
	top := -(m.Ascent + math.Floor((lineHeight-m.Ascent-m.Descent)/2))
	return extent{top, top + lineHeight}
}

func strutOf(s *style.Computed) extent { return leaded(&s.Font().Metrics, s.UsedLineHeight()) }

// A lineBox is a line that is being put together. Heights in it count from the baseline.
//
// https://drafts.csswg.org/css2/#line-height
type lineBox struct {
	flow  *inlineFlow
	items []lineItem
	stack []inlineFrame

	left, width, height, baseline float64
	hasContent                    bool
	stillOpen                     []*Box
}

// A lineItem is a piece, an atomic inline with its fragment, or the static position of an out-of-flow box.
type lineItem struct {
	piece
	fragment *Fragment
	shift    float64 // of its baseline
	follows  bool    // some content is before it on the line
}

// An inlineFrame is an inline box or an atomic inline with all that is in it: the items from first to last.
type inlineFrame struct {
	box         *Box
	first, last int
	extent
	left, right float64
	// pinned are the frames that are aligned with the top or the bottom of this one.
	pinned []inlineFrame
}

func (n *inlineFlow) buildLine(content lineContent, room band, indent float64) *lineBox {
	l := &n.line
	*l = lineBox{flow: n, items: l.items[:0], stack: l.stack[:0], hasContent: content.hasContent}
	l.left = n.alignLine(&content, room, indent)
	l.width = content.width
	l.push(n.Box)
	for _, b := range n.open {
		l.push(b)
	}
	follows := false
	for _, p := range content.parts {
		l.add(p, follows)
		follows = follows || p.kind.isContent() && p.kind != spaceAtom
	}
	for _, frame := range l.stack[1:] {
		l.stillOpen = append(l.stillOpen, frame.box)
	}
	for len(l.stack) > 1 {
		l.pop()
	}
	whole := l.pin(l.stack[0])
	if l.hasContent {
		l.height = whole.bottom - whole.top
		l.baseline = -whole.top
	}
	return l
}

func (l *lineBox) innermost() *inlineFrame { return &l.stack[len(l.stack)-1] }

func (l *lineBox) push(b *Box) {
	frame := inlineFrame{box: b, first: len(l.items), extent: strutOf(b.Style), left: math.Inf(1), right: math.Inf(-1)}
	// https://quirks.spec.whatwg.org/#the-line-height-calculation-quirk
	if b.inQuirks() && !b.hasMarker() {
		frame.extent = noExtent
	}
	if len(l.stack) > 0 {
		l.items = append(l.items, lineItem{piece: piece{box: b}})
	}
	l.stack = append(l.stack, frame)
}

// cover widens the innermost inline box.
func (l *lineBox) cover(left, right float64) {
	frame := l.innermost()
	frame.left = min(frame.left, left)
	frame.right = max(frame.right, right)
}

func (l *lineBox) add(p part, follows bool) {
	switch {
	case p.kind == openAtom:
		l.cover(p.x, p.x+max(p.width, 0))
		l.push(p.box)
		l.addEdge(p)
	case p.kind == closeAtom && p.box.kind == inlineBox:
		l.addEdge(p)
		l.pop()
		l.cover(p.x, p.x+max(p.width, 0))
	case p.kind == atomicAtom:
		l.addAtomic(p)
	case p.kind == positionAtom:
		l.items = append(l.items, lineItem{piece: piece{Rect: geom.Rect{X: p.x}, box: p.box}, follows: follows})
	case p.kind == spaceAtom && p.width == 0:
	case p.kind == floatAtom || p.kind == markerAtom:
		l.cover(p.x, p.x+p.width)
	default:
		l.addText(p)
	}
}

func (l *lineBox) addEdge(p part) {
	margin, frame := l.flow.breaker.edge(p.atom)
	left := p.x
	if p.side() == low {
		left += margin
	}
	l.cover(left, left+frame)
	if own := l.innermost(); frame > 0 {
		own.extent = own.with(strutOf(p.box.Style))
	}
}

func (l *lineBox) addText(p part) {
	s := p.box.Style
	frame := l.innermost()
	if p.box.IsText() || frame.extent == noExtent {
		frame.extent = frame.with(strutOf(s))
	}
	if p.fallback != nil && s.LineHeight.Keyword == keyword.Normal {
		frame.extent = frame.with(leaded(p.fallback, p.fallback.LineHeight()))
	}
	if p.kind != breakAtom || frame.left > frame.right {
		l.cover(p.x, p.x+p.width)
	}
	if !p.box.IsText() {
		s = frame.box.Style
	}
	m := s.Font().Metrics
	rect := geom.Rect{X: p.x, Y: -m.Ascent, Width: p.width, Height: m.Ascent + m.Descent}
	isRTL := p.level&1 == 1
	if last := len(l.items) - 1; last >= 0 && p.kind != breakAtom && p.kind != tabAtom {
		joined := &l.items[last]
		touches := joined.High()[X] == p.x && !isRTL || joined.X == p.x+p.width && isRTL
		continues := joined.box == p.box && joined.to == p.from && joined.isRTL == isRTL
		if continues && touches && joined.paragraph.text[p.from-1] != '\t' {
			joined.Rect = joined.Union(rect)
			joined.to = p.to
			return
		}
	}
	text := piece{Rect: rect, box: p.box, paragraph: l.flow.breaker.paragraph, from: p.from, to: p.to, isRTL: isRTL}
	l.items = append(l.items, lineItem{piece: text})
}

func (l *lineBox) addAtomic(p part) {
	f := l.flow.layoutFit(p.box)
	above := f.margin[Y][low] + f.atomicBaseline()
	rect := geom.RectOf(vector{p.x, -above}.Plus(f.margin.Low()), f.size)
	l.items = append(l.items, lineItem{piece: piece{Rect: rect, box: p.box}, fragment: f})
	l.cover(min(p.x, p.x+p.width), max(p.x, p.x+p.width))
	l.align(inlineFrame{box: p.box, first: len(l.items) - 1, extent: extent{-above, f.outerSize()[Y] - above}})
}

// atomicBaseline returns the baseline that an atomic inline sits on its line by.
//
// https://drafts.csswg.org/css2/#propdef-vertical-align
func (f *Fragment) atomicBaseline() float64 {
	b := f.box
	baseline := f.baselines[inlineBaseline]
	switch {
	case b.kind == table || b.clampsLines():
		baseline = f.baselines[firstBaseline]
	case b.Node.Is("button") && baseline == noBaseline:
		return f.size[Y] - f.border[Y][high] - f.padding[Y][high]
	case b.kind == blockContainer && b.IsScrollContainer() && !b.Node.Is("button"):
		baseline = noBaseline
	}
	if baseline == noBaseline {
		return f.size[Y] + f.margin[Y][high]
	}
	return baseline
}

// pop ends the innermost inline box.
func (l *lineBox) pop() {
	frame := *l.innermost()
	l.stack = l.stack[:len(l.stack)-1]
	if frame.left > frame.right {
		frame.left = l.left
		frame.right = l.left
	}
	s := frame.box.sizer(within(l.flow.base))
	m := s.Style.Font().Metrics
	rect := geom.Rect{X: frame.left, Y: -m.Ascent, Width: frame.right - frame.left, Height: m.Ascent + m.Descent}
	rect = rect.Outset(edges{Y: s.border.Plus(s.padding)[Y]})
	if frame.first+1 < len(l.items) && s.isCulled() {
		for _, inner := range l.items[frame.first+1:] {
			if inner.box.kind == inlineBox && inner.Width > 0 {
				rect = rect.Union(inner.Moved(vector{0, inner.shift}))
			}
		}
	}
	l.items[frame.first].Rect = rect
	l.cover(frame.left, frame.right)
	if frame.pinned != nil {
		frame.extent = l.pin(frame)
	}
	// BROWSERS: a box that shows something counts toward the line as if nothing around it were pinned.
	if !frame.box.isPinnedToLine() && l.nearestPinned() > 0 && !s.isCulled() {
		l.stack[0].extent = l.stack[0].with(strutOf(s.Style))
	}
	l.align(frame)
}

// isCulled reports whether an inline box is only the sum of what is in it.
// BROWSERS: Chromium makes no fragment for one that has nothing to show of its own, and that is like its children.
func (s *sizer) isCulled() bool {
	const maxChildren = 16 // or each of its lines would pass them all
	isUnlike := func(child *Box) bool {
		if child.kind != inlineBox {
			return !child.IsInline()
		}
		own := child.Style.Font()
		return child.Style.Margin != s.Style.Margin || child.Style.VerticalAlign.Keyword != keyword.Baseline ||
			own.Ascent != s.Style.Font().Ascent || own.Descent != s.Style.Font().Descent
	}
	return s.frame == vector{} && s.margin == edges{} && !s.IsPositioned() && len(s.children) <= maxChildren &&
		!slices.ContainsFunc(s.children, isUnlike) && s.Style.Text("background-color") == "rgba(0, 0, 0, 0)"
}

// align moves what has just ended by its vertical-align, and makes the box around it hold it.
func (l *lineBox) align(frame inlineFrame) {
	frame.last = len(l.items)
	parent := l.innermost()
	around := parent.box.Style
	own := frame.orZero()
	var shift float64
	switch alignment := frame.box.Style.VerticalAlign; alignment.Keyword {
	case keyword.Top, keyword.Bottom:
		outer := &l.stack[l.nearestPinned()]
		outer.pinned = append(outer.pinned, frame)
		return
	case keyword.Sub:
		shift = values.Snap(around.Em()/5) + 1
	case keyword.Super:
		shift = -values.Snap(around.Em()/3) - 1
	case keyword.TextTop:
		shift = -around.Font().Ascent - own.top
	case keyword.TextBottom:
		shift = around.Font().Descent - own.bottom
	case keyword.Middle:
		shift = -values.Snap((own.top+own.bottom)/2) - values.Snap(around.Font().XHeight/2+values.Unit/2)
	default:
		shift = -alignment.Of(frame.box.Style.UsedLineHeight())
	}
	l.move(frame, shift)
	parent.extent = parent.with(frame.moved(shift))
}

func (l *lineBox) move(frame inlineFrame, by float64) {
	for i := frame.first; i < frame.last && by != 0; i++ {
		l.items[i].shift += by
	}
}

func (b *Box) isPinnedToLine() bool {
	return b.Style.VerticalAlign.Keyword.In(keyword.Top, keyword.Bottom)
}

// nearestPinned returns the place in the stack of the innermost inline box that is pinned, or 0 for the line.
func (l *lineBox) nearestPinned() (i int) {
	for i = len(l.stack) - 1; i > 0 && !l.stack[i].box.isPinnedToLine(); {
		i--
	}
	return i
}

// pin makes a frame high enough for what is aligned with its top or its bottom, and puts that there.
func (l *lineBox) pin(outer inlineFrame) extent {
	whole := outer.orZero()
	for _, frame := range outer.pinned {
		own := frame.orZero()
		if height := own.bottom - own.top; frame.box.Style.VerticalAlign.Keyword == keyword.Top {
			whole.bottom = max(whole.bottom, whole.top+height)
		} else {
			whole.top = min(whole.top, whole.bottom-height)
		}
	}
	for _, frame := range outer.pinned {
		if frame.box.Style.VerticalAlign.Keyword == keyword.Top {
			l.move(frame, whole.top-frame.orZero().top)
		} else {
			l.move(frame, whole.bottom-frame.orZero().bottom)
		}
	}
	return whole
}

// emit adds the line to the block's fragment, at a height in its content box.
func (l *lineBox) emit(x *context, top float64) {
	result := line{Rect: geom.Rect{X: l.left, Y: top, Width: l.width, Height: l.height}.Moved(x.corner())}
	for _, item := range l.items {
		item.Y += top + l.baseline + item.shift
		switch {
		case item.fragment != nil:
			x.place(item.fragment, item.Low(), x.base, item.fragment.margin)
		case item.box.IsOutOfFlow():
			l.emitPosition(x, item, top)
		default:
			if !l.hasContent {
				item.Y = top + item.shift
				item.Height = 0
			}
			item.Rect = item.Moved(x.corner().Plus(item.box.relativeOffset(x.base)))
			result.pieces = append(result.pieces, item.piece)
		}
	}
	f := x.fragment
	if l.hasContent {
		x.flow(result.Rect)
		baseline := result.Y + l.baseline
		f.baselines = [3]float64{min(f.baselines[firstBaseline], baseline), baseline, baseline}
	}
	if l.hasContent || result.pieces != nil {
		f.lines = append(f.lines, result)
	}
}

// emitPosition leaves an out-of-flow box where it would have been: on the line, or as a block below it.
func (l *lineBox) emitPosition(x *context, item lineItem, top float64) {
	b := item.box
	area := geom.Rect{X: item.X, Y: top}
	across := bias(x.startOf(X))
	if !b.Style.WasInline {
		area = geom.Rect{Y: top, Width: x.inner[X]}
		across = x.orientation(X, b).bias(b.Style.PlaceSelf[X])
		if item.follows {
			area.Y += l.height
		}
	}
	x.postpone(b, area, [2]bias{across, x.orientation(Y, b).bias(b.Style.PlaceSelf[Y])})
}
