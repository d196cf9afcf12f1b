package editing

import (
	"cmp"
	"math"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

// A grip is the selecting that the mouse's button has begun.
type grip struct {
	anchor point // zero if a drag selects nothing
	inside bool  // the press was on the selection, which stays until the release
}

// FocusForPress runs a move of the focus that leaves the selection where it is, for [Editor.Press] to place.
func (ed *Editor) FocusForPress(focus func()) {
	ed.byMouse = true
	focus()
	ed.byMouse = false
}

// Press is the default action of the button going down on an element: a caret, or on a second click a word.
func (ed *Editor) Press(target *dom.Node, at geom.Vector, clicks int) {
	ed.grip = grip{}
	if !ed.startsSelection(target) {
		return
	}
	f, stop := ed.stopUnder(target, at)
	if f == nil {
		return
	}
	if r := ed.selection.Range(); clicks == 1 && r != nil && !r.Collapsed() && r.SharesTree(f.root) {
		ed.grip.inside = r.Place(f.caret(stop)) == 0 && f.caret(stop) != r.End
	}
	if ed.grip.inside {
		ed.grip.anchor = f.caret(stop)
		return
	}
	version := ed.document.Version()
	if !ed.maySelect(cmp.Or(f.textUnder(at, stop), target)) {
		return
	}
	if ed.document.Version() != version {
		if f, stop = ed.stopUnder(target, at); f == nil {
			return
		}
	}
	// A drag starts from the whole pixel.
	if whole, start := ed.stopUnder(target, geom.Vector{math.Floor(at[geom.X]), at[geom.Y]}); whole != nil {
		ed.grip.anchor = whole.caret(start)
	}
	from, to := stop, stop
	if clicks > 1 {
		from, to = ed.wordAt(f, stop)
	}
	ed.span(f, from, to)
}

// textUnder returns the text node at a point of the viewport, which is beside a stop, or nil.
func (f *flow) textUnder(at geom.Vector, stop int) *dom.Node {
	for _, u := range f.units[max(stop-1, 0) : stop+1] {
		if r, found := f.rectOf(u); found && isText(u.node) && r.Contains(at) {
			return u.node
		}
	}
	return nil
}

func (ed *Editor) wordAt(f *flow, stop int) (from, to int) {
	ed.checkWords(f, stop)
	switch {
	case f.isBlank(stop):
		return stop, stop
	case f.endsParagraph(stop):
		return f.run(stop - 1)
	}
	return f.run(stop)
}

// Drag extends the selection to where the mouse has gone with its button down.
func (ed *Editor) Drag(target *dom.Node, at geom.Vector) {
	anchor := ed.grip.anchor
	if anchor.Check() != nil || !anchor.Node.IsConnected() || target == nil {
		return
	}
	if ed.grip.inside {
		ed.gap("dragging selected text")
		ed.grip = grip{}
		return
	}
	host := elements.EditingHost(anchor.Node)
	if host != nil && !host.Contains(target) {
		target = host
	}
	f, stop := ed.stopUnder(target, at)
	switch {
	case f == nil || f.root.Root() != anchor.Node.Root():
	case f.root.Contains(anchor.Node):
		ed.span(f, f.stopAt(anchor), stop)
	case f.caret(stop) != ed.selection.Focus():
		ed.place(anchor, f.caret(stop))
	}
}

// Release ends what [Editor.Press] began. A click on the selection leaves a caret, or outside editable content nothing.
func (ed *Editor) Release() {
	g := ed.grip
	ed.grip = grip{}
	switch {
	case !g.inside || g.anchor.Check() != nil || !g.anchor.Node.IsConnected():
	case elements.EditingHost(g.anchor.Node) != nil:
		ed.place(g.anchor, g.anchor)
	default:
		ed.selection.Empty()
	}
}

func (ed *Editor) startsSelection(target *dom.Node) bool {
	if !target.IsElement() || !target.IsConnected() || isOneOf(target, "input textarea select") {
		return false
	}
	for e := target; e.IsElement(); e = traversal.FlatParent(e) {
		s := ed.view.Rendered(e)
		switch {
		case elements.EditingHost(e) != nil:
			return true
		case s == nil:
		case s.Resolved("user-select") == "none", isOneOf(e, "button img"), elements.Draggable(e):
			return false
		case s.Resolved("user-select") != "auto":
			return true
		}
	}
	return true
}

// stopUnder returns the stop in an element that is nearest to a point of the viewport. Its flow may be nil. That of
// content that cannot be edited is only of one block, since a page may be long.
func (ed *Editor) stopUnder(target *dom.Node, at geom.Vector) (f *flow, stop int) {
	b := ed.view.Peek(target).Box()
	if b == nil {
		return nil, 0
	}
	var p point
	p.Node, p.Offset = b.Caret(at)
	if p.Check() != nil || !p.Node.IsConnected() {
		return nil, 0
	}
	root := elements.EditingHost(p.Node)
	if root == nil {
		root = around(p.Node, nil, func(n *dom.Node) bool { return n.IsElement() && isBlock(ed.view.Rendered(n)) })
	}
	if root == nil {
		return nil, 0
	}
	f = ed.readAll(root)
	return f, f.stopAt(p)
}
