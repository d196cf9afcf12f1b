package bindings

import (
	"cmp"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/dom/ranges"
	"github.com/loopsim/loopsim/internal/web/scripting"
)

type liveRange struct{ ranges.Range }

func (*liveRange) interfaceName() string { return "Range" }
func (l *liveRange) heldNodes() []node   { return []node{l.Start.Node, l.End.Node} }

func init() {
	declare("Range", inWindow, defineRange)
	extend("Range", defineRangeQueries)
	extend("Document", func(c class[node]) {
		c.method("createRange", 0, func(d node, _ call) any {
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
	return r.follow(r.toJS(l), l)
}

// https://dom.spec.whatwg.org/#interface-range
func defineRange(c class[*liveRange]) {
	c.constructWith(0, func(call, value) value {
		return c.newRange(ranges.Point{Node: c.agent.Document.Node}, ranges.Point{Node: c.agent.Document.Node})
	})
	for _, name := range []string{"Start", "End"} {
		own := func(l *liveRange) ranges.Point { return map[string]ranges.Point{"Start": l.Start, "End": l.End}[name] }
		c.get(dom.Lower(name)+"Container", func(l *liveRange) any { return own(l).Node })
		c.get(dom.Lower(name)+"Offset", func(l *liveRange) any { return own(l).Offset })
		c.action("set"+name, 2, func(l *liveRange, a call) { c.check(l.Set(name == "Start", c.point(a, 0))) })
		c.action("set"+name+"Before", 1, func(l *liveRange, a call) {
			c.check(l.Set(name == "Start", ranges.Before(c.node(a.Arg(0)))))
		})
		c.action("set"+name+"After", 1, func(l *liveRange, a call) {
			c.check(l.Set(name == "Start", ranges.After(c.node(a.Arg(0)))))
		})
	}
	selectBetween := func(l *liveRange, start, end ranges.Point) {
		c.check(cmp.Or(l.Set(true, start), l.Set(false, end)))
	}
	selectNode := func(l *liveRange, n node) { selectBetween(l, ranges.Before(n), ranges.After(n)) }
	c.get("collapsed", func(l *liveRange) any { return l.Start == l.End })
	c.get("commonAncestorContainer", func(l *liveRange) any { return l.CommonAncestor() })
	c.action("collapse", 0, func(l *liveRange, a call) {
		if a.Arg(0).Bool() {
			l.End = l.Start
		}
		l.Start = l.End
	})
	c.action("selectNode", 1, func(l *liveRange, a call) { selectNode(l, c.node(a.Arg(0))) })
	c.action("selectNodeContents", 1, func(l *liveRange, a call) {
		n := c.node(a.Arg(0))
		selectBetween(l, ranges.Point{Node: n}, ranges.Point{Node: n, Offset: ranges.Length(n)})
	})
	c.method("cloneRange", 0, func(l *liveRange, _ call) any { return c.newRange(l.Start, l.End) })
	c.method("cloneContents", 0, func(l *liveRange, _ call) any { return l.Contents(false) })
	c.method("extractContents", 0, func(l *liveRange, _ call) any { return l.Contents(true) })
	c.action("deleteContents", 0, func(l *liveRange, _ call) { l.Contents(true) })
	c.action("insertNode", 1, func(l *liveRange, a call) { c.check(l.Insert(c.node(a.Arg(0)))) })
	c.action("surroundContents", 1, func(l *liveRange, a call) {
		parent := c.element(a.Arg(0))
		contents := l.Contents(true)
		c.check(cmp.Or(parent.ReplaceChildren(nil), l.Insert(parent), parent.AppendChild(contents)))
		selectNode(l, parent)
	})
	c.method("toString", 0, func(l *liveRange, _ call) any { return l.String() })
	c.method("createContextualFragment", 1, func(l *liveRange, a call) any {
		context := dom.NearestElement(l.Start.Node, node.Parent)
		if context == nil || context.Is("html") {
			context = l.Start.Node.Document().CreateElement("body")
		}
		fragment := must(dom.ParseFragment(context, c.markup(a.Arg(0).String())))(c.Realm)
		scripting.LetRun(fragment)
		return fragment
	})
	c.action("detach", 0, func(*liveRange, call) {}) // the standard has it do nothing
}

func defineRangeQueries(c class[*liveRange]) {
	c.constants(numbered(0, "START_TO_START START_TO_END END_TO_END END_TO_START"))
	sameTree := func(l *liveRange, n node) bool { return n.Root() == l.Start.Node.Root() }
	require := func(l *liveRange, p ranges.Point) ranges.Point {
		if !sameTree(l, p.Node) {
			c.throw("WrongDocumentError", "the point is in another tree")
		}
		c.check(new(l.Range).Set(true, p))
		return p
	}
	c.method("compareBoundaryPoints", 2, func(l *liveRange, a call) any {
		how := a.Arg(0).Uint()
		other := as[*liveRange](c.Realm, a.Arg(1), "Range")
		if how > 3 {
			c.throw("NotSupportedError", "there is no such comparison")
		}
		own := []ranges.Point{l.Start, l.End, l.End, l.Start}
		theirs := []ranges.Point{other.Start, other.Start, other.End, other.End}
		return own[how].Compare(require(l, theirs[how]))
	})
	c.method("comparePoint", 2, func(l *liveRange, a call) any { return l.Place(require(l, c.point(a, 0))) })
	c.method("isPointInRange", 2, func(l *liveRange, a call) any {
		p := c.point(a, 0)
		return sameTree(l, p.Node) && l.Place(require(l, p)) == 0
	})
	c.method("intersectsNode", 1, func(l *liveRange, a call) any {
		n := c.node(a.Arg(0))
		return sameTree(l, n) && (n.Parent() == nil ||
			ranges.Before(n).Compare(l.End) < 0 && ranges.After(n).Compare(l.Start) > 0)
	})

	// https://drafts.csswg.org/cssom-view/#extensions-to-the-range-interface
	rects := func(l *liveRange) (all []layout.Rect) {
		for n, part := range l.Parts() {
			if g := c.view.Measure(n); g.Exists() {
				all = append(all, g.BoundsOfPart(part[0], part[1]))
			}
		}
		return all
	}
	c.method("getClientRects", 0, func(l *liveRange, _ call) any {
		return mapped(rects(l), func(r layout.Rect) any { return &domRect{r, "DOMRect"} })
	})
	c.method("getBoundingClientRect", 0, func(l *liveRange, _ call) any {
		return &domRect{layout.Union(rects(l)...), "DOMRect"}
	})
}
