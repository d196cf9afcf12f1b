package web

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/dom/ranges"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/scripting"
)

type (
	liveRange   struct{ *ranges.Range }
	staticRange struct{ liveRange }
	anyRange    interface{ points() *ranges.Range }
)

func (liveRange) InterfaceName() string   { return "Range" }
func (staticRange) InterfaceName() string { return "StaticRange" }
func (l liveRange) heldNodes() []node     { return []node{l.Start.Node, l.End.Node} }
func (l liveRange) points() *ranges.Range { return l.Range }

func newStaticRange(start, end ranges.Point) staticRange {
	return staticRange{liveRange{&ranges.Range{Start: start, End: end}}}
}

func declareRanges(s *webidl.Set) {
	// https://dom.spec.whatwg.org/#interface-abstractrange
	declare(s, "AbstractRange", func(c class[anyRange]) {
		c.Get("startContainer", func(r anyRange) any { return r.points().Start.Node })
		c.Get("startOffset", func(r anyRange) any { return r.points().Start.Offset })
		c.Get("endContainer", func(r anyRange) any { return r.points().End.Node })
		c.Get("endOffset", func(r anyRange) any { return r.points().End.Offset })
		c.Get("collapsed", func(r anyRange) any { return r.points().Collapsed() })
	})
	declare(s, "StaticRange", func(c class[staticRange]) {
		point := func(init value, side string) ranges.Point {
			n := c.r.node(init.Get(side + "Container"))
			if n.Type() == dom.DoctypeNode || n.Type() == dom.AttributeNode {
				c.r.throw("InvalidNodeTypeError", "a range cannot start or end there")
			}
			return ranges.Point{Node: n, Offset: init.Get(side + "Offset").Uint()}
		}
		c.Constructor(func(a call) staticRange {
			return newStaticRange(point(a.Arg(0), "start"), point(a.Arg(0), "end"))
		})
	})
	declare(s, "Range", defineRange)
	extend(s, "Range", defineRangeQueries)
	extend(s, "Document", func(c class[node]) {
		c.Method("createRange", func(d node, _ call) any { return c.r.rangeObject(ranges.At(ranges.Point{Node: d})) })
	})
}

// point converts the node and the offset that start at an argument.
func (r *Realm) point(a call, i int) ranges.Point {
	return ranges.Point{Node: r.node(a.Arg(i)), Offset: a.Arg(i + 1).Uint()}
}

func (r *Realm) rangeObject(points *ranges.Range) value {
	return r.follow(r.ToJS(liveRange{points}), points)
}

// https://dom.spec.whatwg.org/#interface-range
func defineRange(c class[liveRange]) {
	c.ConstructWith(func(_ call, prototype value) value {
		object := c.r.rangeObject(ranges.At(ranges.Point{Node: c.r.global.Document.Node}))
		object.SetPrototype(prototype)
		return object
	})
	defineEnd := func(name string, set func(*ranges.Range, ranges.Point) error) {
		c.Action(name, func(l liveRange, a call) { c.r.Check(set(l.Range, c.r.point(a, 0))) })
		c.Action(name+"Before", func(l liveRange, a call) {
			c.r.Check(set(l.Range, ranges.Before(c.r.node(a.Arg(0)))))
		})
		c.Action(name+"After", func(l liveRange, a call) { c.r.Check(set(l.Range, ranges.After(c.r.node(a.Arg(0))))) })
	}
	defineEnd("setStart", (*ranges.Range).SetStart)
	defineEnd("setEnd", (*ranges.Range).SetEnd)
	c.Get("commonAncestorContainer", func(l liveRange) any { return l.CommonAncestor() })
	c.Action("collapse", func(l liveRange, a call) { l.Collapse(a.Arg(0).Bool()) })
	c.Action("selectNode", func(l liveRange, a call) {
		n := c.r.node(a.Arg(0))
		c.r.Check(l.Select(ranges.Before(n), ranges.After(n)))
	})
	c.Action("selectNodeContents", func(l liveRange, a call) {
		n := c.r.node(a.Arg(0))
		c.r.Check(l.Select(ranges.Point{Node: n}, ranges.Point{Node: n, Offset: ranges.Length(n)}))
	})
	c.Method("cloneRange", func(l liveRange, _ call) any {
		return c.r.rangeObject(&ranges.Range{Start: l.Start, End: l.End})
	})
	c.Method("cloneContents", func(l liveRange, _ call) any { return must(l.Clone())(c.r) })
	c.Method("extractContents", func(l liveRange, _ call) any { return must(l.Extract())(c.r) })
	c.Action("deleteContents", func(l liveRange, _ call) { l.Delete() })
	c.Action("insertNode", func(l liveRange, a call) { c.r.Check(l.Insert(c.r.node(a.Arg(0)))) })
	c.Action("surroundContents", func(l liveRange, a call) { c.r.Check(l.Surround(c.r.node(a.Arg(0)))) })
	c.Method("toString", func(l liveRange, _ call) any { return l.String() })
	c.Method("createContextualFragment", func(l liveRange, a call) any {
		context := traversal.NearestElement(l.Start.Node, node.Parent)
		if context == nil || context.Is("html") {
			context = l.Start.Node.Document().CreateElement("body")
		}
		fragment := c.r.parseFragment(context, a.Arg(0).String())
		scripting.LetRun(fragment)
		return fragment
	})
	c.Action("detach", func(liveRange, call) {}) // the standard has it do nothing
}

func defineRangeQueries(c class[liveRange]) {
	require := func(l liveRange, p ranges.Point) ranges.Point {
		if !l.SharesTree(p.Node) {
			c.r.throw("WrongDocumentError", "the point is in another tree")
		}
		c.r.Check(p.Check())
		return p
	}
	c.Method("compareBoundaryPoints", func(l liveRange, a call) any {
		how := a.Arg(0).Uint()
		other := webidl.As[liveRange](c.r, a.Arg(1), "Range")
		own := []ranges.Point{l.Start, l.End, l.End, l.Start}
		theirs := []ranges.Point{other.Start, other.Start, other.End, other.End}
		if how >= len(own) {
			c.r.throw("NotSupportedError", "there is no such comparison")
		}
		return own[how].Compare(require(l, theirs[how]))
	})
	c.Method("comparePoint", func(l liveRange, a call) any { return l.Place(require(l, c.r.point(a, 0))) })
	c.Method("isPointInRange", func(l liveRange, a call) any {
		p := c.r.point(a, 0)
		return l.SharesTree(p.Node) && l.Place(require(l, p)) == 0
	})
	c.Method("intersectsNode", func(l liveRange, a call) any { return l.Intersects(c.r.node(a.Arg(0))) })

	// https://drafts.csswg.org/cssom-view/#extensions-to-the-range-interface
	c.Method("getClientRects", func(l liveRange, _ call) any { return rectListOf(c.r.window.View.RangeRects(l.Range)) })
	c.Method("getBoundingClientRect", func(l liveRange, _ call) any {
		return &domRect{geom.Bounding(c.r.window.View.RangeRects(l.Range)), "DOMRect"}
	})
}
