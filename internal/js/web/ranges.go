package web

import (
	"cmp"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/dom/ranges"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/scripting"
)

type liveRange struct{ ranges.Range }

func (*liveRange) InterfaceName() string { return "Range" }
func (l *liveRange) heldNodes() []node   { return []node{l.Start.Node, l.End.Node} }

func declareRanges(s *webidl.Set) {
	s.Declare("AbstractRange")
	declare(s, "Range", defineRange)
	extend(s, "Range", defineRangeQueries)
	extend(s, "Document", func(c class[node]) {
		c.Method("createRange", func(d node, _ call) any {
			return c.newRange(ranges.Point{Node: d}, ranges.Point{Node: d})
		})
	})
}

// point converts the node and the offset that start at an argument.
func (r *Realm) point(a call, i int) ranges.Point {
	return ranges.Point{Node: r.node(a.Arg(i)), Offset: a.Arg(i + 1).Uint()}
}

func (r *Realm) newRange(start, end ranges.Point) value {
	l := &liveRange{ranges.Range{Start: start, End: end}}
	return r.follow(r.ToJS(l), l)
}

// https://dom.spec.whatwg.org/#interface-range
func defineRange(c class[*liveRange]) {
	c.ConstructWith(func(call, value) value {
		return c.newRange(ranges.Point{Node: c.global.Document.Node}, ranges.Point{Node: c.global.Document.Node})
	})
	for _, name := range []string{"Start", "End"} {
		own := func(l *liveRange) ranges.Point { return map[string]ranges.Point{"Start": l.Start, "End": l.End}[name] }
		c.Get(infra.Lower(name)+"Container", func(l *liveRange) any { return own(l).Node })
		c.Get(infra.Lower(name)+"Offset", func(l *liveRange) any { return own(l).Offset })
		c.Action("set"+name, func(l *liveRange, a call) { c.Check(l.Set(name == "Start", c.point(a, 0))) })
		c.Action("set"+name+"Before", func(l *liveRange, a call) {
			c.Check(l.Set(name == "Start", ranges.Before(c.node(a.Arg(0)))))
		})
		c.Action("set"+name+"After", func(l *liveRange, a call) {
			c.Check(l.Set(name == "Start", ranges.After(c.node(a.Arg(0)))))
		})
	}
	selectBetween := func(l *liveRange, start, end ranges.Point) {
		c.Check(cmp.Or(l.Set(true, start), l.Set(false, end)))
	}
	selectNode := func(l *liveRange, n node) { selectBetween(l, ranges.Before(n), ranges.After(n)) }
	c.Get("collapsed", func(l *liveRange) any { return l.Start == l.End })
	c.Get("commonAncestorContainer", func(l *liveRange) any { return l.CommonAncestor() })
	c.Action("collapse", func(l *liveRange, a call) {
		if a.Arg(0).Bool() {
			l.End = l.Start
		}
		l.Start = l.End
	})
	c.Action("selectNode", func(l *liveRange, a call) { selectNode(l, c.node(a.Arg(0))) })
	c.Action("selectNodeContents", func(l *liveRange, a call) {
		n := c.node(a.Arg(0))
		selectBetween(l, ranges.Point{Node: n}, ranges.Point{Node: n, Offset: ranges.Length(n)})
	})
	c.Method("cloneRange", func(l *liveRange, _ call) any { return c.newRange(l.Start, l.End) })
	c.Method("cloneContents", func(l *liveRange, _ call) any { return l.Contents(false) })
	c.Method("extractContents", func(l *liveRange, _ call) any { return l.Contents(true) })
	c.Action("deleteContents", func(l *liveRange, _ call) { l.Contents(true) })
	c.Action("insertNode", func(l *liveRange, a call) { c.Check(l.Insert(c.node(a.Arg(0)))) })
	c.Action("surroundContents", func(l *liveRange, a call) {
		parent := c.element(a.Arg(0))
		contents := l.Contents(true)
		c.Check(cmp.Or(parent.ReplaceChildren(nil), l.Insert(parent), parent.AppendChild(contents)))
		selectNode(l, parent)
	})
	c.Method("toString", func(l *liveRange, _ call) any { return l.String() })
	c.Method("createContextualFragment", func(l *liveRange, a call) any {
		context := traversal.NearestElement(l.Start.Node, node.Parent)
		if context == nil || context.Is("html") {
			context = l.Start.Node.Document().CreateElement("body")
		}
		fragment := must(dom.ParseFragment(context, c.markup(a.Arg(0).String())))(c.Realm)
		scripting.LetRun(fragment)
		return fragment
	})
	c.Action("detach", func(*liveRange, call) {}) // the standard has it do nothing
}

func defineRangeQueries(c class[*liveRange]) {
	sameTree := func(l *liveRange, n node) bool { return n.Root() == l.Start.Node.Root() }
	require := func(l *liveRange, p ranges.Point) ranges.Point {
		if !sameTree(l, p.Node) {
			c.throw("WrongDocumentError", "the point is in another tree")
		}
		c.Check(new(l.Range).Set(true, p))
		return p
	}
	c.Method("compareBoundaryPoints", func(l *liveRange, a call) any {
		how := a.Arg(0).Uint()
		other := webidl.As[*liveRange](c.Realm, a.Arg(1), "Range")
		if how > 3 {
			c.throw("NotSupportedError", "there is no such comparison")
		}
		own := []ranges.Point{l.Start, l.End, l.End, l.Start}
		theirs := []ranges.Point{other.Start, other.Start, other.End, other.End}
		return own[how].Compare(require(l, theirs[how]))
	})
	c.Method("comparePoint", func(l *liveRange, a call) any { return l.Place(require(l, c.point(a, 0))) })
	c.Method("isPointInRange", func(l *liveRange, a call) any {
		p := c.point(a, 0)
		return sameTree(l, p.Node) && l.Place(require(l, p)) == 0
	})
	c.Method("intersectsNode", func(l *liveRange, a call) any {
		n := c.node(a.Arg(0))
		return sameTree(l, n) && (n.Parent() == nil ||
			ranges.Before(n).Compare(l.End) < 0 && ranges.After(n).Compare(l.Start) > 0)
	})

	// https://drafts.csswg.org/cssom-view/#extensions-to-the-range-interface
	rects := func(l *liveRange) (all []layout.Rect) {
		for n, part := range l.Parts() {
			if g := c.window.View.Measure(n); g.Exists() {
				all = append(all, g.BoundsOfPart(part[0], part[1]))
			}
		}
		return all
	}
	c.Method("getClientRects", func(l *liveRange, _ call) any {
		return sequences.Map(rects(l), func(r layout.Rect) any { return &domRect{r, "DOMRect"} })
	})
	c.Method("getBoundingClientRect", func(l *liveRange, _ call) any {
		return &domRect{layout.Union(rects(l)...), "DOMRect"}
	})
}
