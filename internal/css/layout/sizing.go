package layout

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/style"
)

// layout sizes a box and places what is in it. Its parent then sets its position.
func (b *box) layout(c constraint) {
	b.refresh()
	if b.last != nil && *b.last == c {
		return
	}
	b.resolveEdges(c.container[horizontal])
	b.size = vector{b.width(c), c.size[vertical]}
	frame := b.frame().total()
	ratio := b.ratio()
	height := b.preferred(vertical, c.container)
	if b.size[vertical] == unknown && height != unknown && !c.ignoreHeight {
		b.size[vertical] = b.clamp(vertical, height, c.container)
	} else if b.size[vertical] == unknown && ratio > 0 {
		b.size[vertical] = b.clamp(vertical, snap(b.fromRatio(horizontal, b.size[horizontal], 1/ratio)), c.container)
	}

	inner := b.size.minus(frame)
	if b.size[vertical] == unknown {
		inner[vertical] = unknown
	}
	b.escaping = [2]margins{}
	b.collapsesThrough = false
	b.extent = nil
	contentHeight := b.layoutContent(inner, c)
	if b.size[vertical] == unknown && c.ignoreHeight {
		b.size[vertical] = contentHeight + frame[vertical]
	} else if b.size[vertical] == unknown {
		b.size[vertical] = b.clamp(vertical, contentHeight+frame[vertical], c.container)
		limited := b.size[vertical] - frame[vertical]
		if limited != contentHeight && b.isFlex() || limited > contentHeight && b.isGrid() {
			// the items share the height that a limit has set
			b.layoutContent(vector{inner[horizontal], limited}, constraint{indefinite: true})
		}
	}
	b.finishChildren()
	b.last = &c
}

// measure returns the size that layout would give. Flex and grid ask several
// times, which without this memory would take time exponential in their nesting.
func (b *box) measure(c constraint) vector {
	b.refresh()
	size, known := b.measured[c]
	if !known {
		b.layout(c)
		if b.measured == nil || len(b.measured) > 8 {
			b.measured = map[constraint]vector{}
		}
		size = b.size
		b.measured[c] = b.size
	}
	return size
}

func (b *box) layoutContent(inner vector, c constraint) (height float64) {
	container := inner
	if c.indefinite {
		container[vertical] = unknown
	}
	switch natural, replaced := b.naturalSize(); {
	case replaced:
		return natural[vertical]
	case b.isFlex():
		return b.layoutFlex(inner, container)
	case b.isGrid():
		return b.layoutGrid(inner)
	}
	return b.layoutFlow(container, c)
}

// https://drafts.csswg.org/css2/#Computing_widths_and_margins
func (b *box) width(c constraint) float64 {
	if c.size[horizontal] != unknown {
		return c.size[horizontal]
	}
	width := b.preferred(horizontal, c.container)
	height := max(c.size[vertical], b.preferred(vertical, c.container))
	available := c.container[horizontal] - b.margin.total()[horizontal]
	_, replaced := b.naturalSize()
	switch {
	case width != unknown:
	case height != unknown && b.ratio() > 0:
		width = snap(b.fromRatio(vertical, height, b.ratio()))
	case c.fit || replaced || b.is(style.Width, "fit-content", "max-content", "min-content") || b.node.Is("button") ||
		b.is(style.Display, "table"):
		least, greatest := b.contentWidths()
		width = max(least, min(available, greatest))
		if b.is(style.Width, "max-content") {
			width = greatest
		} else if b.is(style.Width, "min-content") {
			width = least
		}
	default:
		width = available
	}
	return b.clamp(horizontal, width, c.container)
}

// fromRatio returns the size along the other axis that goes with a size along one.
func (b *box) fromRatio(axis int, size, factor float64) float64 {
	frame := b.frame().total()
	if !b.is(style.BoxSizing, "border-box") {
		return float64((size-frame[axis])*factor) + frame[1-axis]
	}
	return size * factor
}

// contentWidths returns the min-content and max-content width of the border box, whatever its own width property.
//
// https://drafts.csswg.org/css-sizing-3/#intrinsic-sizes
func (b *box) contentWidths() (least, greatest float64) {
	b.refresh()
	if b.intrinsic == nil {
		least, greatest = b.widthsOfContent()
		var frame float64
		for _, side := range []style.Property{startSide[horizontal], endSide[horizontal]} {
			if !b.isText() {
				frame += b.length(style.Padding+side, 0, 0) + b.style.Border(int(side))
			}
		}
		b.intrinsic = &[2]float64{least + frame, greatest + frame}
	}
	return b.intrinsic[0], b.intrinsic[1]
}

func (b *box) widthsOfContent() (least, greatest float64) {
	natural, replaced := b.naturalSize()
	if b.isText() && !b.style.Is(style.WhiteSpace, "nowrap", "pre") {
		longest := slices.MaxFunc(append(strings.Fields(b.node.Data()), ""), func(a, b string) int {
			return len(a) - len(b)
		})
		return b.textSize(longest)[horizontal], natural[horizontal]
	}
	if replaced {
		return natural[horizontal], natural[horizontal]
	}
	if b.isGrid() {
		return b.gridWidths()
	}
	inRow := b.isFlex() && !b.isColumn()
	var line, gap float64
	for _, child := range b.inFlow() {
		low, high := child.contribution()
		if inRow {
			low, high = child.flexContribution(low, high, !b.is(style.FlexWrap, "nowrap"))
		}
		switch {
		case inRow && b.is(style.FlexWrap, "nowrap"):
			least += gap + low
			line += gap + high
		case inRow || !b.isFlex() && child.isInlineLevel() && !child.node.Is("br"):
			least = max(least, low)
			line += gap + high
		default:
			least = max(least, low)
			greatest = max(greatest, line, high)
			line = 0
		}
		if inRow {
			gap = b.length(style.ColumnGap, 0, 0)
		}
	}
	least = max(least, 0)
	greatest = max(greatest, line, least)
	return least, greatest
}

// contribution returns the least and the greatest width that the box asks of its parent, with its margins.
func (b *box) contribution() (least, greatest float64) {
	defer b.edgesWithoutContainer()()
	least = b.preferred(horizontal, unconstrained)
	if least != unknown {
		greatest = least
	} else {
		least, greatest = b.contentWidths()
	}
	margin := b.margin.total()[horizontal]
	return b.clamp(horizontal, least, unconstrained) + margin, b.clamp(horizontal, greatest, unconstrained) + margin
}

// edgesWithoutContainer resolves the edges with percentages as 0, until restore is called.
func (b *box) edgesWithoutContainer() (restore func()) {
	margin := b.margin
	border := b.border
	padding := b.padding
	b.resolveEdges(0)
	return func() {
		b.margin = margin
		b.border = border
		b.padding = padding
	}
}

// inFlow returns the children that take up room, by their order property where that applies.
func (b *box) inFlow() []*box {
	children := slices.DeleteFunc(slices.Clone(b.children), (*box).isOutOfFlow)
	if b.isFlex() || b.isGrid() {
		slices.SortStableFunc(children, func(a, b *box) int {
			return int(a.length(style.Order, 0, 0) - b.length(style.Order, 0, 0))
		})
	}
	return children
}

// place sets a child's position from where its border box starts in the content box.
func (b *box) place(child *box, at vector) {
	child.origin = b
	child.position = b.frame().start.plus(at)
}
