package layout

import (
	"math"
	"strings"

	"github.com/loopsim/loopsim/internal/css/style"
)

func (b *box) isColumn() bool { return b.is(style.FlexDirection, "column", "column-reverse") }

type flexItem struct {
	*box
	base, least, greatest float64 // main sizes of the border box
	size                  vector
	frozen                bool
	indefinite            bool // its height has come from content
}

// A flexbox is a flex container during its layout.
type flexbox struct {
	*box
	inner       vector
	container   vector // what percentages refer to
	main, cross int
	gap         vector
}

// layoutFlex returns the height of the content.
//
// https://drafts.csswg.org/css-flexbox-1/#layout-algorithm
func (b *box) layoutFlex(inner, container vector) float64 {
	f := flexbox{box: b, inner: inner, container: container, cross: vertical, gap: b.gaps(inner)}
	if b.isColumn() {
		f.main = vertical
		f.cross = horizontal
	}
	lines := f.collectLines()
	used := vector{}
	thickness := make([]float64, len(lines))
	for i, line := range lines {
		f.resolveFlexibleLengths(line)
		if span := f.span(line); i == 0 || span > used[f.main] {
			used[f.main] = span
		}
		thickness[i] = f.measureCross(line)
		used[f.cross] += thickness[i] + min(float64(i), 1)*f.gap[f.cross]
	}
	if inner[vertical] == unknown {
		f.inner[vertical] = used[vertical]
	}

	// 15-16. Share the cross axis among the lines.
	free := f.inner[f.cross] - used[f.cross]
	alignment := b.style.Get(style.AlignContent).Text
	if f.wrapsInReverse() {
		alignment = fromFarEnd(alignment)
	}
	at, spacing := distribute(alignment, free, len(lines))
	for i, line := range lines {
		if b.is(style.FlexWrap, "nowrap") {
			at = 0
			thickness[i] = f.inner[f.cross]
		} else if free > 0 && (alignment == "normal" || alignment == "stretch") {
			thickness[i] += snap(free / float64(len(lines)))
		}
		lineAt := at
		if f.wrapsInReverse() {
			lineAt = f.inner[f.cross] - at - thickness[i]
		}
		f.placeLine(line, lineAt, thickness[i], container)
		at += thickness[i] + f.gap[f.cross] + spacing
	}
	return used[vertical]
}

func (b *box) gaps(inner vector) vector {
	for _, child := range b.children {
		child.staticPosition = b.frame().start
	}
	return vector{b.length(style.ColumnGap, inner[horizontal], 0), b.length(style.RowGap, inner[vertical], 0)}
}

// collectLines is steps 3 to 5.
func (f *flexbox) collectLines() (lines [][]*flexItem) {
	var length float64
	for _, child := range f.inFlow() {
		item := f.newItem(child)
		outer := item.size[f.main] + child.margin.total()[f.main]
		length += f.gap[f.main] + outer
		if lines == nil || !f.is(style.FlexWrap, "nowrap") && f.inner[f.main] != unknown && length > f.inner[f.main] {
			lines = append(lines, nil)
			length = outer
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], item)
	}
	return lines
}

func (f *flexbox) newItem(child *box) *flexItem {
	child.refresh()
	child.resolveEdges(f.inner[horizontal])
	item := &flexItem{box: child, size: unconstrained}
	preferred := child.preferred(f.main, f.container)
	item.base = child.specified(style.FlexBasis, f.main, f.container)
	if child.is(style.FlexBasis, "auto") {
		item.base = preferred
	}
	item.indefinite = f.main == vertical && item.base == unknown && f.container[vertical] == unknown
	item.least, item.greatest = child.limits(f.main, f.container)
	// https://drafts.csswg.org/css-flexbox-1/#min-size-auto
	autoMinimum := child.isText() || child.is(style.MinWidth+style.Property(f.main), "auto") && !child.clips()
	if item.base == unknown || autoMinimum {
		least, greatest := f.contentSizes(child)
		if item.base == unknown {
			item.base = greatest
		}
		if preferred != unknown {
			least = min(least, preferred)
		}
		if autoMinimum {
			item.least = max(item.least, min(least, item.greatest))
		}
	}
	item.size[f.main] = max(item.least, min(item.base, item.greatest))
	return item
}

// contentSizes returns the main sizes that an item's content alone would give it.
func (f *flexbox) contentSizes(child *box) (least, greatest float64) {
	if f.main == horizontal {
		return child.contentWidths()
	}
	c := f.constraintFor(child, unconstrained, f.container)
	c.ignoreHeight = true
	height := child.measure(c)[vertical]
	return height, height
}

func (f *flexbox) stretches(child *box) bool {
	start, end := child.autoMargins(f.cross)
	alignment := f.alignmentOf(child)
	return (alignment == "normal" || alignment == "stretch") && start+end == 0 &&
		(child.isText() || child.is(style.Width+style.Property(f.cross), "auto"))
}

func (f *flexbox) constraintFor(child *box, size, container vector) constraint {
	lineIsKnown := f.is(style.FlexWrap, "nowrap") && container[f.cross] != unknown
	if size[f.cross] == unknown && lineIsKnown && f.stretches(child) {
		size[f.cross] = child.clamp(f.cross, container[f.cross]-child.margin.total()[f.cross], container)
	}
	return constraint{container: container, size: size, fit: true}
}

// span returns how much of the main axis a line takes.
func (f *flexbox) span(line []*flexItem) float64 {
	length := f.gap[f.main] * float64(len(line)-1)
	for _, item := range line {
		length += item.size[f.main] + item.margin.total()[f.main]
	}
	return length
}

// https://drafts.csswg.org/css-flexbox-1/#resolve-flexible-lengths
func (f *flexbox) resolveFlexibleLengths(line []*flexItem) {
	if f.inner[f.main] == unknown {
		return
	}
	growing := f.span(line) < f.inner[f.main]
	factor := func(item *flexItem) float64 {
		switch {
		case item.isText() && growing:
			return 0
		case item.isText():
			return 1
		case growing:
			return item.style.Get(style.FlexGrow).Or(0, 0)
		}
		return item.style.Get(style.FlexShrink).Or(0, 1)
	}
	weight := func(item *flexItem) float64 {
		if growing {
			return factor(item)
		}
		return float64(factor(item) * (item.base - item.frame().total()[f.main]))
	}
	for _, item := range line {
		size := item.size[f.main]
		item.frozen = factor(item) <= 0 || growing && item.base > size || !growing && item.base < size
	}
	initial := math.NaN()
	for {
		var factors, weights, violation float64
		for _, item := range line {
			if !item.frozen {
				item.size[f.main] = item.base
				factors += factor(item)
				weights += weight(item)
			}
		}
		free := f.inner[f.main] - f.span(line)
		if factors == 0 {
			return
		}
		if math.IsNaN(initial) {
			initial = free
		}
		if factors < 1 && math.Abs(initial*factors) < math.Abs(free) {
			free = initial * factors
		}
		violations := make([]float64, len(line))
		for i, item := range line {
			if !item.frozen {
				wanted := item.base + snap(free*weight(item)/max(weights, 1e-9))
				item.size[f.main] = max(item.least, min(wanted, item.greatest))
				violations[i] = item.size[f.main] - wanted
				violation += violations[i]
			}
		}
		for i, item := range line {
			item.frozen = item.frozen || violation == 0 || violation*violations[i] > 0
		}
	}
}

// measureCross is steps 7 and 8. It returns the thickness of the line.
func (f *flexbox) measureCross(line []*flexItem) (thickness float64) {
	for _, item := range line {
		item.size = item.measure(f.constraintFor(item.box, item.size, f.container))
		thickness = max(thickness, item.size[f.cross]+item.margin.total()[f.cross])
	}
	return thickness
}

// placeLine is steps 11 to 14.
func (f *flexbox) placeLine(line []*flexItem, crossAt, thickness float64, container vector) {
	free := f.inner[f.main] - f.span(line)
	autoMargins := 0.0
	for _, item := range line {
		start, end := item.autoMargins(f.main)
		autoMargins += start + end
	}
	var perMargin float64
	if autoMargins > 0 && free > 0 {
		perMargin = snap(free / autoMargins)
		free = 0
	}
	at, spacing := f.justify(free, len(line))
	reversed := f.isReversed()
	for _, item := range line {
		size := item.size
		size[f.cross] = unknown
		if f.stretches(item.box) {
			size[f.cross] = item.clamp(f.cross, thickness-item.margin.total()[f.cross], container)
		}
		item.layout(constraint{container: container, size: size, fit: true, indefinite: item.indefinite})

		var position vector
		autoStart, autoEnd := item.autoMargins(f.main)
		outer := item.box.size.plus(item.margin.total())
		outer[f.main] += (autoStart + autoEnd) * perMargin
		position[f.main] = at
		if reversed {
			position[f.main] = f.inner[f.main] - at - outer[f.main]
		}
		position[f.main] += autoStart * perMargin
		position[f.cross] = crossAt + item.alignWithin(f.cross, f.crossAlignment(item.box), thickness)
		f.place(item.box, position.plus(item.margin.start))
		at += outer[f.main] + f.gap[f.main] + spacing
	}
}

func (b *box) isReversed() bool { return b.is(style.FlexDirection, "row-reverse", "column-reverse") }

func (b *box) wrapsInReverse() bool { return b.is(style.FlexWrap, "wrap-reverse") }

// crossAlignment returns where an item goes in its line, as seen from the top or the left.
func (f *flexbox) crossAlignment(child *box) string {
	alignment := f.alignmentOf(child)
	if f.wrapsInReverse() {
		switch alignment {
		case "flex-start", "normal", "stretch":
			return "end"
		case "flex-end":
			return "start"
		}
	}
	return alignment
}

// fromFarEnd returns what an alignment means along a reversed axis. Only flex-start and flex-end turn with the axis.
func fromFarEnd(alignment string) string {
	switch alignment {
	case "start", "left":
		return "end"
	case "end", "right":
		return "start"
	}
	return alignment
}

// justify is [distribute] along the main axis. What would be spread around and overflows goes to the top or the left.
func (b *box) justify(free float64, n int) (start, between float64) {
	if free < 0 && b.isReversed() && b.is(style.JustifyContent, "space-around", "space-evenly") {
		return free, 0
	}
	alignment := b.style.Get(style.JustifyContent).Text
	if b.isColumn() && alignment == "right" {
		alignment = "start" // a column has no right end
	}
	if b.isReversed() {
		alignment = fromFarEnd(alignment)
	}
	return distribute(alignment, free, n)
}

func (b *box) alignmentOf(child *box) string {
	if child.isText() || child.is(style.AlignSelf, "auto") {
		return b.style.Get(style.AlignItems).Text
	}
	return child.style.Get(style.AlignSelf).Text
}

// alignWithin returns where the margin box starts in a stretch of an axis.
func (b *box) alignWithin(axis int, alignment string, room float64) float64 {
	free := room - b.size[axis] - b.margin.total()[axis]
	if start, end := b.autoMargins(axis); start+end > 0 {
		return snap(max(free, 0) * start / (start + end))
	}
	return align(alignment, free)
}

// https://drafts.csswg.org/css-align-3/#positional-values
func align(keyword string, free float64) float64 {
	if keyword == "center" {
		return snap(free / 2)
	}
	if strings.HasSuffix(keyword, "end") || keyword == "right" {
		return free
	}
	return 0
}

// distribute returns where the first of n items starts, and the extra space between them.
//
// https://drafts.csswg.org/css-align-3/#distribution-values
func distribute(keyword string, free float64, n int) (start, between float64) {
	switch count := float64(n); {
	case !strings.HasPrefix(keyword, "space-"):
		return align(keyword, free), 0
	case free < 0:
	case keyword == "space-around":
		return snap(free / count / 2), snap(free / count)
	case keyword == "space-evenly":
		return snap(free / (count + 1)), snap(free / (count + 1))
	case n > 1:
		return 0, snap(free / (count - 1))
	}
	return 0, 0
}

// flexContribution holds what an item asks of a row to its flex basis, where it cannot shrink or grow from that.
//
// https://drafts.csswg.org/css-flexbox-1/#intrinsic-item-contributions
func (b *box) flexContribution(least, greatest float64, wraps bool) (float64, float64) {
	defer b.edgesWithoutContainer()()
	base := b.specified(style.FlexBasis, horizontal, unconstrained)
	if base == unknown {
		return least, greatest
	}
	content, _ := b.contentWidths()
	if preferred := b.preferred(horizontal, unconstrained); preferred != unknown {
		content = min(content, preferred)
	}
	hypothetical := base
	if b.is(style.MinWidth, "auto") && !b.clips() {
		hypothetical = max(base, content)
	}
	margin := b.margin.total()[horizontal]
	hold := func(size float64) float64 {
		if base > size-margin && b.length(style.FlexShrink, 0, 1) == 0 ||
			base < size-margin && b.length(style.FlexGrow, 0, 0) == 0 {
			return b.clamp(horizontal, hypothetical, unconstrained) + margin
		}
		return size
	}
	if wraps {
		return least, hold(greatest)
	}
	return hold(least), hold(greatest)
}
