package box

import (
	"slices"
	"unicode/utf8"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/infra"
)

// A shapeLedger is the elements inside svg elements that the next pass has counted. They have no boxes here, but do in
// Chromium. One that is only passed through, on the way to a child, is false.
type shapeLedger map[*dom.Node]bool

func isSVG(n *dom.Node) bool { return n.IsElement() && n.Name().Namespace == infra.SVGNamespace }

func (b *Box) isSVG() bool { return b.kind == replaced && isSVG(b.Node) }

// paintsOnly reports whether an attribute of an SVG element leaves its geometry alone.
func paintsOnly(attribute string) bool {
	return slices.Contains([]string{"", "fill", "fill-opacity", "stroke", "stroke-opacity", "opacity"}, attribute)
}

// countScene counts all that is in a new svg element.
func (b *Box) countScene() {
	for n := range b.Node.Descendants() {
		if isSVG(n) && style.IsDisplayed(style.Of(n)) {
			b.tree.count(cost.BuiltBox, 1)
			b.tree.countShape(n)
		}
	}
}

func (t *Tree) countShape(e *dom.Node) {
	t.count(cost.LayoutShape, 1)
	t.work.Shown++
	// A text is a block of its own, whose characters are then placed one by one.
	if e.Name().Local == "text" {
		t.countText(style.Of(e).Font(), utf8.RuneCountInString(e.TextContent()))
		t.count(cost.BuiltBox, 1)
		t.count(cost.LayoutBox, 2)
		t.count(cost.LayoutLine, 2)
	}
}

// sceneAround returns the box of the svg element that an element is drawn in, if that has been laid out.
func (t *Tree) sceneAround(e *dom.Node) *Box {
	for isSVG(e) && isSVG(e.Parent()) {
		e = e.Parent()
		if b := t.known(e); b != nil && b.fragment != nil {
			return b
		}
	}
	return nil
}

// shapeChanged counts the layout of an element, if it is inside an svg element.
func (t *Tree) shapeChanged(e *dom.Node) {
	scene := t.sceneAround(e)
	if scene == nil || t.shapes[e] || !style.IsDisplayed(style.Of(e)) {
		return
	}
	if t.shapes == nil {
		t.shapes = shapeLedger{}
	}
	t.shapes[e] = true
	t.countShape(e)
	scene.mark(needsChildren)
	for e != scene.Node {
		e = e.Parent()
		if _, passed := t.shapes[e]; passed {
			return
		}
		t.shapes[e] = false
		t.count(cost.VisitedBox, e.ChildCount())
	}
}

// shapeRestyled does so for a new style.
func (t *Tree) shapeRestyled(e *dom.Node, before, after *style.Computed) {
	switch {
	case !style.IsDisplayed(after):
		if style.IsDisplayed(before) {
			t.count(cost.DestroyedBox, 1)
		}
	case t.sceneAround(e) == nil:
	case !style.IsDisplayed(before):
		t.count(cost.BuiltBox, 1)
		t.shapeChanged(e)
	case !before.LaysOutLike(after) || before.Transform != after.Transform:
		t.shapeChanged(e)
	}
}
