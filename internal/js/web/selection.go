package web

import (
	"github.com/loopsim/loopsim/internal/dom/ranges"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// A selection holds the range that a script has given it. The user never selects text.
type selection struct {
	held      *engine.Ref
	live      *liveRange // what held stands for; nil if the selection is empty
	backwards bool
}

func (*selection) InterfaceName() string { return "Selection" }

func (s *selection) ends() (anchor, focus ranges.Point) {
	if s.live == nil {
		return anchor, focus
	}
	if s.backwards {
		return s.live.End, s.live.Start
	}
	return s.live.Start, s.live.End
}

// https://w3c.github.io/selection-api/#selection-interface
func declareSelection(s *webidl.Set) {
	extend(s, "Window", func(c class[global]) {
		c.Method("getSelection", func(global, call) any { return c.selection() })
	})
	extend(s, "Document", func(c class[node]) {
		c.Method("getSelection", func(d node, _ call) any {
			if !d.Document().FullyActive() {
				return nil
			}
			return c.selection()
		})
	})
	declare(s, "Selection", defineSelectionChanges)
	extend(s, "Selection", func(c class[*selection]) {
		c.Get("anchorNode", func(s *selection) any {
			p, _ := s.ends()
			return p.Node
		})
		c.Get("anchorOffset", func(s *selection) any {
			p, _ := s.ends()
			return p.Offset
		})
		c.Get("focusNode", func(s *selection) any {
			_, p := s.ends()
			return p.Node
		})
		c.Get("focusOffset", func(s *selection) any {
			_, p := s.ends()
			return p.Offset
		})
		c.Get("isCollapsed", func(s *selection) any {
			anchor, focus := s.ends()
			return anchor == focus
		})
		c.Get("rangeCount", func(s *selection) any {
			if s.live == nil {
				return 0
			}
			return 1
		})
		c.Get("type", func(s *selection) any {
			if s.live == nil {
				return "None"
			}
			if s.live.Start == s.live.End {
				return "Caret"
			}
			return "Range"
		})
		c.Method("toString", func(s *selection, _ call) any { return webidl.OrEmpty(c.ToJS(s.held)) })
		c.Method("getRangeAt", func(s *selection, a call) any {
			if s.live == nil || a.Arg(0).Uint() > 0 {
				c.throw("IndexSizeError", "the selection has no such range")
			}
			return s.held
		})
	})
}

func defineSelectionChanges(c class[*selection]) {
	empty := func(s *selection, _ call) {
		s.held.Release()
		*s = selection{}
	}
	hold := func(s *selection, v value, backwards bool) {
		live := webidl.As[*liveRange](c.Realm, v, "Range")
		s.held.Release()
		*s = selection{v.Ref(), live, backwards}
	}
	span := func(s *selection, anchor, focus ranges.Point) {
		r := ranges.Range{Start: anchor, End: anchor}
		backwards := focus.Compare(anchor) < 0
		c.Check(r.Set(true, anchor))
		c.Check(r.Set(backwards, focus))
		hold(s, c.newRange(r.Start, r.End), backwards)
	}
	c.Action("addRange", func(s *selection, a call) {
		if s.live == nil {
			hold(s, a.Arg(0), false)
		}
	})
	c.Action("removeAllRanges", empty)
	c.Action("removeRange", empty)
	c.Action("empty", empty)
	c.Action("setBaseAndExtent", func(s *selection, a call) { span(s, c.point(a, 0), c.point(a, 2)) })
	c.Action("selectAllChildren", func(s *selection, a call) {
		n := c.node(a.Arg(0))
		span(s, ranges.Point{Node: n}, ranges.Point{Node: n, Offset: n.ChildCount()})
	})
	c.Action("collapse", func(s *selection, a call) {
		if a.Arg(0).IsNull() {
			empty(s, a)
		} else {
			span(s, c.point(a, 0), c.point(a, 0))
		}
	})
	change := func(name string, required int, to func(*selection, call) (anchor, focus ranges.Point)) {
		c.Action(name, func(s *selection, a call) {
			if s.live == nil {
				c.throw("InvalidStateError", "the selection is empty")
			}
			anchor, focus := to(s, a)
			span(s, anchor, focus)
		})
	}
	change("extend", 1, func(s *selection, a call) (_, _ ranges.Point) {
		anchor, _ := s.ends()
		return anchor, c.point(a, 0)
	})
	change("collapseToStart", 0, func(s *selection, _ call) (_, _ ranges.Point) { return s.live.Start, s.live.Start })
	change("collapseToEnd", 0, func(s *selection, _ call) (_, _ ranges.Point) { return s.live.End, s.live.End })
}

func (r *Realm) selection() *engine.Ref {
	return stateOf(r, func() *struct{ object *engine.Ref } {
		return &struct{ object *engine.Ref }{r.ToJS(&selection{}).Ref()}
	}).object
}
