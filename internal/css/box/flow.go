package box

import (
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
)

// margins are adjoining margins, which collapse into one.
//
// https://drafts.csswg.org/css2/#collapsing-margins
type margins struct{ positive, negative float64 }

func marginOf(length float64) margins { return margins{max(length, 0), min(length, 0)} }

func (m margins) with(other margins) margins {
	return margins{max(m.positive, other.positive), min(m.negative, other.negative)}
}

func (m margins) size() float64 { return m.positive + m.negative }

// A flow is the state of block layout on its way down a box. Its coordinates are those of the content box.
//
// https://drafts.csswg.org/css2/#normal-flow
type flow struct {
	*context
	isolated bool // the box is the root of a formatting context
	y        float64
	pending  margins // below y
	atTop    bool    // nothing yet separates the next child's margin from the box's own
	cleared  bool    // the pending margins follow clearance, and so stay inside
	begun    bool    // it has had a line or a block

	floats *exclusion
	origin vector // of the content box, among the floats
}

func (x *context) layoutBlock() {
	content := x.layoutFlow()
	if x.hasMarker() && x.fragment.baselines[firstBaseline] == noBaseline {
		content = max(content, x.Style.UsedLineHeight())
		x.fragment.collapsesThrough = false
	}
	content = x.clampLines(content)
	x.fragment.shift(x.contentOffset(x.settle(content) - content))
}

// contentOffset returns how far down the content of a block goes, given the space that it leaves free.
func (x *context) contentOffset(free float64) float64 {
	switch alignment := x.Style.PlaceContent[Y]; {
	case alignment.Keyword != keyword.Normal:
		alignment.Safe = !alignment.Unsafe
		return x.orientation(Y, x.Box).offset(alignment, free)
	case x.isCell():
		return x.cellOffset(free)
	case x.Node.Is("button"):
		return values.Snap(max(free, 0) / 2)
	}
	return 0
}

// shift moves the content down.
func (f *Fragment) shift(by float64) {
	if by == 0 {
		return
	}
	f.flowed.Y += by
	for i := range f.children {
		f.children[i].at[Y] += by
	}
	for i := range f.outOfFlow {
		f.outOfFlow[i].at[Y] += by
	}
	for i, l := range f.lines {
		f.lines[i].Y += by
		for j := range l.pieces {
			l.pieces[j].Y += by
		}
	}
	for i, baseline := range f.baselines {
		if baseline != noBaseline {
			f.baselines[i] += by
		}
	}
}

// https://quirks.spec.whatwg.org/#the-percentage-height-calculation-quirk
func (b *Box) passesHeightOn() bool {
	return b.inQuirks() && b.kind == blockContainer && b.Style.Size[Y].IsAuto() && !b.IsOutOfFlow() && !b.isCell()
}

// layoutFlow stacks blocks and lines, and returns their height.
func (x *context) layoutFlow() float64 {
	f := &x.stacking
	*f = flow{context: x, isolated: x.isFormattingRoot()}
	if !f.isolated {
		f.atTop = x.corner()[Y] == 0
		f.floats = x.c.floats
		f.origin = x.c.origin.Plus(x.corner())
	}
	if x.base[Y] == unknown && x.passesHeightOn() {
		x.base[Y] = x.c.base[Y]
		if height := x.quirkyHeight(); height > 0 {
			x.base[Y] = height - x.frame[Y]
		}
	}
	for _, r := range x.flowContent() {
		switch {
		case r.paragraph != nil:
			f.addParagraph(r.paragraph)
		case r.block.isLegend():
			f.addLegend(r.block)
		default:
			f.addBlock(r.block)
		}
	}
	return f.end()
}

// end settles the last margins, and returns the height of the content.
func (f *flow) end() float64 {
	result := f.fragment
	closed := f.isolated || f.border[Y][high]+f.padding[Y][high] > 0
	height := f.height(result.size[X], f.y+f.frame[Y])
	switch {
	case f.atTop:
		result.escaping[low] = f.pending
		result.collapsesThrough = !closed && height == 0
	case closed || f.cleared:
		f.y += f.pending.size()
	case f.inner[Y] == unknown && height == f.y+f.frame[Y]:
		result.escaping[high] = f.pending
	}
	if f.isolated {
		f.y = max(f.y, f.floats.bottom(low), f.floats.bottom(high))
		f.flow(geom.RectOf(f.corner(), vector{0, f.y}))
	}
	return max(f.y, 0)
}

// next returns where content would go now, after some more margins.
func (f *flow) next(more margins) float64 {
	if f.atTop {
		return f.y
	}
	return f.y + f.pending.with(more).size()
}

// commit ends the run of collapsing margins, because content follows at a height.
func (f *flow) commit(more margins, y float64) {
	if f.atTop {
		f.fragment.escaping[low] = f.pending.with(more)
	}
	f.y = y
	f.pending = margins{}
	f.atTop = false
	f.cleared = false
}

func (f *flow) childConstraint() constraint { return within(f.base) }

func (f *flow) constraintFor(b *Box) constraint {
	c := f.childConstraint()
	c.fit = b.Node != nil && !b.selfAlignment(X, f.Box).In(keyword.Normal, keyword.Stretch)
	// https://drafts.csswg.org/css-tables-3/#row-layout
	if f.c.cell.restricted && b.Style.Size[Y].Relative && b.IsScrollContainer() {
		c.base[Y] = 0
	}
	return c
}

// layoutInFlow lays a block out where its margins, its clearance and the floats put it. If it is lower than its margins
// ask, it is pushed.
func (f *flow) layoutInFlow(b *Box) (child *Fragment, room band, y float64, pushed bool) {
	c := f.constraintFor(b)
	room = band{right: f.inner[X]}
	child = b.layout(c)
	// The margins inside decide where it goes, and floats can change them by clearance, so one more try may be needed.
	for range 2 {
		escaping := child.escaping[low]
		wanted := f.next(marginOf(child.margin[Y][low]).with(escaping))
		y = max(wanted, f.clearance(b))
		switch {
		case !f.floats.reachesBelow(y + f.origin[Y]):
		case b.isFormattingRoot():
			child, room, y = f.besideFloats(b, y)
		default:
			left, _ := f.across(child, 0, f.inner[X])
			c.floats = f.floats
			c.origin = f.origin.Plus(vector{left, y})
			child = b.layout(c)
		}
		pushed = y > wanted
		if child.escaping[low] == escaping {
			break
		}
	}
	return child, room, y, pushed
}

func (f *flow) addBlock(b *Box) {
	child, room, y, pushed := f.layoutInFlow(b)
	left, used := f.across(child, room.left, room.right)
	at := vector{left, y}
	above := marginOf(child.margin[Y][low]).with(child.escaping[low])
	below := marginOf(child.margin[Y][high]).with(child.escaping[high])
	switch {
	case child.collapsesThrough && pushed:
		f.commit(margins{}, y-above.size())
		f.pending = above.with(below)
		f.cleared = true
	case child.collapsesThrough:
		f.pending = f.pending.with(above).with(below)
	case pushed:
		f.commit(margins{}, y+child.size[Y])
		f.pending = below
	default:
		f.commit(above, y+child.size[Y])
		f.pending = below
	}
	f.begun = true
	f.place(child, at, f.base, used)
	for _, inner := range child.floats {
		f.exclude(float{inner.Moved(at), inner.side})
	}
	f.takeBaselines(child, y)
	f.addPiecesAround(b, geom.Rect{Y: y, Width: f.inner[X], Height: child.size[Y]})
}

// across returns where a block starts between two sides, and the margins that it then has.
func (f *flow) across(child *Fragment, left, right float64) (x float64, used edges) {
	alignment := child.box.selfAlignment(X, f.Box)
	switch f.Style.TextAlign {
	case keyword.WebkitCenter:
		alignment = values.Alignment{Keyword: keyword.Center, Safe: true}
	case keyword.WebkitLeft:
		alignment = values.Alignment{Keyword: keyword.Left, Safe: true}
	case keyword.WebkitRight:
		alignment = values.Alignment{Keyword: keyword.Right, Safe: true}
	}
	used = child.margin
	return left + f.orientation(X, child.box).align(alignment, child, right-left, &used), used
}

func (f *flow) takeBaselines(child *Fragment, y float64) {
	if f.fragment.baselines[firstBaseline] == noBaseline {
		f.takeBaseline(firstBaseline, child, y)
	}
	f.takeBaseline(lastBaseline, child, y)
	switch b := child.box; {
	case b.kind == blockContainer && b.IsScrollContainer():
		f.fragment.baselines[inlineBaseline] = f.corner()[Y] + y + child.size[Y] + child.margin[Y][high]
	case b.kind != table:
		f.takeBaseline(inlineBaseline, child, y)
	}
}

// addPiecesAround gives the inline boxes that a block splits a piece for it.
func (f *flow) addPiecesAround(block *Box, area geom.Rect) {
	var pieces []piece
	for p := block.parent; p.kind == inlineBox; p = p.parent {
		rect := area.Moved(f.corner().Plus(p.relativeOffset(f.base)))
		pieces = append(pieces, piece{Rect: rect, box: p, holdsBlock: true})
	}
	if pieces != nil {
		f.fragment.lines = append(f.fragment.lines, line{pieces: pieces})
	}
}

// flowWidths returns the widths of a block container's content. Floats stand beside each other, and beside
// what follows.
func (b *Box) flowWidths(height float64) (w limits) {
	var floats [2]float64
	clearFor := func(child *Box) {
		for side := range floats {
			if child.clears(side) {
				floats[side] = 0
			}
		}
	}
	for i, r := range b.flowContent() {
		if r.paragraph == nil {
			own := r.block.contribution(height)
			clearFor(r.block)
			if r.block.isFormattingRoot() {
				for side, margin := range r.block.measurer(height).margin[X] {
					own.greatest += max(floats[side]-max(margin, 0), 0) // a margin may lie under them
				}
			}
			w = limits{max(w.least, own.least), max(w.greatest, own.greatest)}
			floats = [2]float64{}
			continue
		}
		w.least = max(w.least, r.paragraph.leastWidth(height, i == 0))
		for l := range r.paragraph.unwrapped(height, i == 0) {
			for _, p := range l.parts {
				if p.kind == floatAtom {
					own := p.box.contribution(height)
					clearFor(p.box)
					floats[p.box.sideOf(p.box.Style.Float)] += max(own.greatest, 0)
					w = limits{max(w.least, own.least), max(w.greatest, floats[low]+floats[high])}
				}
			}
			w.greatest = max(w.greatest, floats[low]+floats[high]+l.width)
			if l.hasContent {
				floats = [2]float64{}
			}
		}
	}
	w.greatest = max(w.greatest, w.least)
	return w
}
