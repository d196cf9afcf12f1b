package web

import (
	"github.com/loopsim/loopsim/internal/dom/ranges"
	"github.com/loopsim/loopsim/internal/dom/selection"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

type selected struct{ *selection.Selection }

func (selected) InterfaceName() string { return "Selection" }

// https://w3c.github.io/selection-api/#selection-interface
func declareSelection(s *webidl.Set) {
	extend(s, "Window", func(c class[global]) {
		c.Method("getSelection", func(g global, _ call) any { return c.r.selectionOf(g.Document.Node) })
	})
	extend(s, "Document ShadowRoot", func(c class[node]) {
		c.Method("getSelection", func(n node, _ call) any { return c.r.selectionOf(n.Document().Node) })
	})
	declare(s, "Selection", defineSelection)
	extend(s, "Selection", defineSelectionChanges)
}

// selectionOf returns the one object that a document has for its selection, or nil.
func (r *Realm) selectionOf(d node) any {
	if !d.Document().FullyActive() {
		return nil
	}
	return r.wrapperOf(d).object.SlotOr("selection", func() value { return r.ToJS(selected{r.window.Selection()}) })
}

func defineSelection(c class[selected]) {
	defineEnd := func(end func(*selection.Selection) ranges.Point, names ...string) {
		for _, name := range names {
			c.Get(name+"Node", func(s selected) any { return end(s.Selection).Node })
			c.Get(name+"Offset", func(s selected) any { return end(s.Selection).Offset })
		}
	}
	defineEnd((*selection.Selection).Anchor, "anchor", "base")
	defineEnd((*selection.Selection).Focus, "focus", "extent")
	c.Get("isCollapsed", func(s selected) any {
		c.r.layOutSelection(s)
		return s.Anchor() == s.Focus()
	})
	c.Get("rangeCount", func(s selected) any {
		if s.Range() == nil {
			return 0
		}
		return 1
	})
	c.Get("type", func(s selected) any { return s.Type() })
	c.Get("direction", func(s selected) any { return s.Direction() })
	c.Method("toString", func(s selected, _ call) any { return s.Text(c.r.window.View.SelectedText) })
	c.Method("containsNode", func(s selected, a call) any {
		c.r.layOutSelection(s)
		return s.Contains(c.r.node(a.Arg(0)), a.Arg(1).Bool())
	})
	c.Method("getRangeAt", func(s selected, a call) any {
		if s.Range() == nil || a.Arg(0).Uint() > 0 {
			c.r.throw("IndexSizeError", "the selection has no such range")
		}
		return c.r.selectedRange(s, a.This.Object())
	})
	c.Method("getComposedRanges", func(s selected, a call) any {
		if s.Range() == nil {
			return []any{}
		}
		roots := sequences.Map(webidl.Items(a.Arg(0).Get("shadowRoots")), c.r.node)
		return []any{newStaticRange(s.Composed(roots))}
	})
}

// selectedRange returns the same object for as long as the selection has the same range.
func (r *Realm) selectedRange(s selected, owner *engine.Object) value {
	object, found := owner.Slot("range")
	if !found || r.Native(object) != any(liveRange{s.Range()}) {
		object = r.rangeObject(s.Range())
		owner.SetSlot("range", object)
	}
	return object
}

// layOutSelection pays for the layout that Chromium needs to find where a selection is shown.
func (r *Realm) layOutSelection(s selected) {
	if s.Range() != nil {
		r.window.View.Force(true)
	}
}

func defineSelectionChanges(c class[selected]) {
	given := func(a call) *ranges.Range { return webidl.As[liveRange](c.r, a.Arg(0), "Range").Range }
	move := func(name string, steps func(selected, call)) {
		c.Action(name, func(s selected, a call) {
			anchor, focus := s.Anchor(), s.Focus()
			steps(s, a)
			if s.Anchor() != anchor || s.Focus() != focus {
				c.r.layOutSelection(s)
			}
		})
	}
	move("addRange", func(s selected, a call) {
		if s.Range() == nil {
			a.This.Object().SetSlot("range", a.Arg(0))
		}
		s.Add(given(a))
	})
	c.Action("removeRange", func(s selected, a call) { c.r.Check(s.Remove(given(a))) })
	for _, name := range []string{"removeAllRanges", "empty"} {
		c.Action(name, func(s selected, _ call) { s.Empty() })
	}
	for _, name := range []string{"collapse", "setPosition"} {
		move(name, func(s selected, a call) {
			if a.Arg(0).IsNull() {
				s.Empty()
			} else {
				c.r.Check(s.Span(c.r.point(a, 0), c.r.point(a, 0)))
			}
		})
	}
	move("collapseToStart", func(s selected, _ call) { c.r.Check(s.Collapse(true)) })
	move("collapseToEnd", func(s selected, _ call) { c.r.Check(s.Collapse(false)) })
	move("extend", func(s selected, a call) { c.r.Check(s.Extend(c.r.point(a, 0))) })
	move("setBaseAndExtent", func(s selected, a call) { c.r.Check(s.Span(c.r.point(a, 0), c.r.point(a, 2))) })
	move("selectAllChildren", func(s selected, a call) {
		n := c.r.node(a.Arg(0))
		c.r.Check(s.Span(ranges.Point{Node: n}, ranges.Point{Node: n, Offset: n.ChildCount()}))
	})
	c.Action("deleteFromDocument", func(s selected, _ call) {
		if s.Range() != nil {
			s.Range().Delete()
		}
	})
}
