package layout

import "github.com/loopsim/loopsim/internal/css/style"

// margins are adjoining margins, which collapse into one.
//
// https://drafts.csswg.org/css2/#collapsing-margins
type margins struct{ positive, negative float64 }

func marginOf(length float64) margins { return margins{max(length, 0), min(length, 0)} }

func (m margins) with(other margins) margins {
	return margins{max(m.positive, other.positive), min(m.negative, other.negative)}
}

func (m margins) size() float64 { return m.positive + m.negative }

// A flow is the state of block layout on its way down a box.
type flow struct {
	*box
	inner   vector
	y       float64
	pending margins // below y
	atTop   bool    // nothing yet separates the next child's margin from the box's own

	line struct {
		open      bool
		x, height float64
	}
}

// layoutFlow stacks blocks and lines, and returns their height.
//
// https://drafts.csswg.org/css2/#normal-flow
func (b *box) layoutFlow(inner vector, c constraint) float64 {
	sharesMargins := !c.isolated && !c.fit && !b.clips() && b.is(style.Display, "block", "list-item", "inline")
	frame := b.frame()
	f := flow{box: b, inner: inner, atTop: sharesMargins && frame.start[vertical] == 0}
	for _, child := range b.children {
		switch {
		case child.isOutOfFlow():
			child.staticPosition = frame.start.plus(vector{0, f.y + f.line.height})
			if !f.atTop {
				child.staticPosition[vertical] += f.pending.size()
			}
		case child.isInlineLevel():
			f.addToLine(child)
		default:
			f.endLine()
			f.addBlock(child)
		}
	}
	f.endLine()

	least, _ := b.limits(vertical, c.container)
	closed := frame.end[vertical] > 0 || !sharesMargins
	switch {
	case f.atTop:
		b.escaping[0] = f.pending
		b.collapsesThrough = !closed && inner[vertical] <= 0 && least == 0
	case closed || inner[vertical] != unknown:
		f.y += f.pending.size()
	case f.y+frame.total()[vertical] >= least:
		b.escaping[1] = f.pending
	}
	return max(f.y, 0)
}

// commit ends the run of collapsing margins, because content follows.
func (f *flow) commit() {
	if f.atTop {
		f.escaping[0] = f.pending
	} else {
		f.y += f.pending.size()
	}
	f.pending = margins{}
	f.atTop = false
}

func (f *flow) addBlock(child *box) {
	child.layout(constraint{container: f.inner, size: unconstrained, isolated: f.parent == nil})
	x := child.margin.start[horizontal]
	if child.traits.centred {
		start, end := child.autoMargins(horizontal)
		x += snap(max(f.inner[horizontal]-child.size[horizontal]-child.margin.total()[horizontal], 0) / (start + end))
	}
	below := marginOf(child.margin.end[vertical]).with(child.escaping[1])
	f.pending = f.pending.with(marginOf(child.margin.start[vertical])).with(child.escaping[0])
	if child.collapsesThrough {
		f.place(child, vector{x, f.y})
		if !f.atTop {
			child.position[vertical] += f.pending.size()
		}
		f.pending = f.pending.with(below)
		return
	}
	f.commit()
	f.place(child, vector{x, f.y})
	f.y += child.size[vertical]
	f.pending = below
}

// addToLine sets boxes side by side from the top of the line. Text never wraps; a box that does not fit starts a new
// line.
//
// NOT MODELLED: baselines, vertical-align, text-align, and spaces between boxes.
func (f *flow) addToLine(child *box) {
	child.layout(constraint{container: f.inner, size: unconstrained, fit: true})
	outer := child.size.plus(child.margin.total())
	offset := child.margin.start
	isWords := child.isText() || child.isInlineFlow()
	if isWords {
		// The padding of an inline reaches into the lines around it.
		outer[vertical] = child.size[vertical] - child.frame().total()[vertical]
		offset[vertical] = -child.frame().start[vertical]
	} else if f.line.x > 0 && f.line.x+outer[horizontal] > f.inner[horizontal] {
		f.endLine()
	}
	isEmpty := isWords && outer == vector{} && !child.node.Is("br")
	if !f.line.open && !isEmpty {
		f.commit()
		_, strut := f.style.Font()
		f.line.open = true
		f.line.height = snap(strut)
	}
	f.place(child, offset.plus(vector{f.line.x, f.y}))
	f.line.x += outer[horizontal]
	f.line.height = max(f.line.height, outer[vertical])
	if child.node.Is("br") {
		f.endLine()
	}
}

func (f *flow) endLine() {
	f.y += f.line.height
	f.line.open = false
	f.line.x = 0
	f.line.height = 0
}
