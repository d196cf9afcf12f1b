package box

import (
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
)

// Work is what Chromium's LayoutNG would have done for some layouts. It is counted as they are computed, but by
// Chromium's rules, which differ from this package's in two ways: a change is laid out from the nearest layout root
// down, even if no size changes, and a box keeps only its latest results. Counting never alters a result.
//
// https://chromium.googlesource.com/chromium/src/+/main/third_party/blink/renderer/core/layout/layout_ng.md
type Work struct {
	Counts [cost.Kinds]int
	// Shown is how many boxes show a new result or have moved. Each counts once in a frame.
	Shown int
}

// TakeWork returns the work since the last call.
func (t *Tree) TakeWork() Work {
	work := t.work
	t.work = Work{}
	return work
}

// A ledger is what a tree keeps in order to count work.
type ledger struct {
	work        Work
	pass        int // counts the updates
	frame       int
	marked      []*Box // for the next one
	transformed []*Box
	shapes      shapeLedger
	fonts       fontLedger
}

func (t *Tree) count(kind cost.Kind, n int) { t.work.Counts[kind] += n }

// EndFrame takes note that a frame will show the boxes as they are.
func (t *Tree) EndFrame() { t.frame++ }

func (b *Box) countShown() {
	if b.shownIn != b.tree.frame {
		b.shownIn = b.tree.frame
		b.tree.work.Shown++
	}
}

// A reason is why Chromium would lay a box out again.
type reason uint8

const (
	needsNothing    reason = iota
	needsSimplified        // only what is out of flow has changed, so the other children are copied
	needsChildren
	needsAll // its own style has changed
)

// An account is what a box keeps in order to count work.
type account struct {
	need     reason
	markedIn int // the pass that need was last set for
	reachIn  int // the last pass that found its overflow again
	shownIn  int // the last frame that it has changed in
	shaping
}

// mark is Chromium's MarkContainerChainForLayout.
func (b *Box) mark(n reason) {
	for b != nil {
		if b.isPart() {
			b, n = b.parent, needsChildren
			continue
		}
		t := b.tree
		if b.markedIn == t.pass && b.need >= n {
			return
		}
		t.marked = append(t.marked, b)
		b.markedIn = t.pass
		b.need = max(b.need, n)
		switch {
		case b.isViewport() || n != needsAll && b.isLayoutRoot():
			return
		case b.IsOutOfFlow():
			b, n = b.container, needsSimplified
		default:
			b, n = b.parent, min(n, needsChildren)
		}
	}
}

// markRestyled marks a box whose new style lays out differently. One that is only moved keeps its result.
func (b *Box) markRestyled(before *style.Computed) {
	s := b.Style
	keepsSize := before.Size == s.Size && before.Padding == s.Padding && before.Em() == s.Em()
	if b.IsOutOfFlow() && before.Inset != s.Inset && keepsSize {
		b.container.mark(needsSimplified)
	} else {
		b.mark(needsAll)
	}
}

// isLayoutRoot is Chromium's ObjectIsRelayoutBoundary: nothing inside the box can change what is around it.
func (b *Box) isLayoutRoot() bool {
	s := b.Style
	isStatic := func(axis int) bool { return s.Inset[axis][low].IsAuto() && s.Inset[axis][high].IsAuto() }
	switch {
	case b.fragment == nil || len(b.fragment.outOfFlow) > 0 || b.isItem() || b.isCell() || b.kind == table:
		return false
	case b.IsOutOfFlow() && (isStatic(X) || isStatic(Y)):
		return false
	}
	// BROWSERS: in recordings, a scroll container of fixed size is not one.
	return s.Contains(keyword.Layout) && s.Contains(keyword.Size) || b.isTextField() && !b.followsContent() || b.isSVG()
}

// countLayout counts a layout that has just been computed, unless Chromium would have had its result.
func (x *context) countLayout() {
	b, f := x.Box, x.fragment
	if b.kind == control {
		b.countControl()
	}
	if b.isSVG() && b.fragment == nil && len(b.results) == 0 {
		b.countScene()
	}
	sameWidth, sameSize := b.hasResultLike(f)
	if sameSize {
		return
	}
	if b.need == needsNothing && len(b.results) == 0 && b.fragment != nil {
		b.mark(needsAll) // its size has changed by itself, as when an image arrives
	}
	for i := range b.results {
		b.results[i].evicted = b.results[i].pass != b.tree.pass
	}
	b.need = needsNothing
	// A block that is only stretched keeps its content.
	if sameWidth && b.kind == blockContainer {
		b.countChildren(f, needsSimplified)
		return
	}
	b.countChildren(f, needsAll)
	b.tree.count(cost.LayoutParagraph, x.lines.paragraphs)
	b.tree.count(cost.LayoutLine, x.lines.made)
	b.tree.count(cost.LayoutPiece, x.lines.pieces)
	b.tree.count(cost.LayoutSibling, x.lines.reused)
}

// hasResultLike compares a new fragment with those that Chromium would have kept. Its cache goes by the size that a
// constraint leads to.
func (b *Box) hasResultLike(f *Fragment) (sameWidth, sameSize bool) {
	compare := func(old *Fragment) {
		sameWidth = sameWidth || old.size[X] == f.size[X]
		sameSize = sameSize || old.size == f.size
	}
	for _, r := range b.results {
		if !r.evicted {
			compare(r.fragment)
		}
	}
	if len(b.results) == 0 && b.fragment != nil && b.need <= needsSimplified {
		compare(b.fragment)
	}
	return sameWidth, sameSize
}

// countChildren counts a box, and the placing of each of its children. Their own layouts are counted by themselves.
func (b *Box) countChildren(f *Fragment, n reason) {
	t := b.tree
	t.count(cost.LayoutBox, 1)
	if b.cells != nil && n != needsSimplified {
		t.count(cost.LayoutSibling, len(b.cells.rows)+len(b.cells.cells))
		return
	}
	for _, child := range f.children {
		switch {
		case child.box.IsOutOfFlow():
			t.count(cost.LayoutItem, 1)
		case n == needsSimplified:
			t.count(cost.VisitedBox, 1)
		case b.kind == gridContainer:
			t.count(cost.LayoutItem, gridPasses)
		case b.kind == flexContainer || child.box.isFloat():
			t.count(cost.LayoutItem, 1)
		default:
			t.count(cost.LayoutSibling, 1)
		}
	}
}

// A grid sizes its tracks by its items before it places them.
const gridPasses = 2

// countWidths counts the finding of a box's min-content and max-content widths.
func (b *Box) countWidths() {
	if b.need > needsSimplified || b.fragment == nil {
		b.tree.count(cost.IntrinsicBox, 1)
		b.tree.count(cost.VisitedBox, len(b.children))
	}
}

// endPass counts the marked boxes that did not have to be computed again, and the overflow that transforms change.
func (t *Tree) endPass() {
	for _, b := range t.marked {
		if b.need == needsNothing || !b.IsShown() {
			continue
		}
		b.countChildren(b.fragment, b.need)
		if b.need != needsSimplified && len(b.runs) == 1 {
			t.count(cost.LayoutLine, len(b.fragment.lines))
		}
		b.need = needsNothing
	}
	for _, b := range t.transformed {
		for b = b.container; b != nil && b.reachIn != t.pass; b = b.container {
			b.reachIn = t.pass
			t.count(cost.VisitedBox, len(b.fragment.children))
		}
	}
	t.marked = nil
	t.transformed = nil
	t.shapes = nil
	t.pass++
}

// countRebuilding has all that is in a box count as new, since Chromium builds it again when the display changes.
func (b *Box) countRebuilding() {
	b.runs = nil
	b.need = needsAll
	b.shaping = shaping{}
	for _, child := range b.children {
		if child.parent != b {
			continue
		}
		if !child.IsText() {
			b.tree.count(cost.BuiltBox, 1)
		}
		child.countRebuilding()
	}
}

// countDestruction counts a box and its texts. Each element inside it is counted by itself.
func (b *Box) countDestruction() {
	b.tree.count(cost.DestroyedBox, 1)
	for _, child := range b.children {
		if child.IsText() && child.font != nil {
			b.tree.count(cost.DestroyedBox, 1)
		}
	}
}
