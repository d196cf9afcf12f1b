package bindings

import (
	"cmp"
	"strings"

	"github.com/loopsim/loopsim/agent/scripting"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/ranges"
	"github.com/loopsim/loopsim/internal/traversal"
)

// A follower is kept up to date with the DOM for as long as its object lives.
type follower interface{ Changed(dom.Change) }

func (r *Realm) follow(object value, f follower) value {
	followers := *stateOf(r, func() *map[follower]bool {
		all := map[follower]bool{}
		r.agent.Watch(func(c dom.Change) {
			for f := range all { // each changes only itself, so the order does not show
				f.Changed(c)
			}
		})
		return &all
	})
	followers[f], object.Object().Finalize = true, func() { delete(followers, f) }
	return object
}

type walker struct {
	traversal.Walker
	name       string
	whatToShow int
	filtering  bool
}

func (w *walker) interfaceName() string { return w.name }
func (w *walker) heldNodes() []node     { return []node{w.Root, w.Current} }

type liveRange struct{ ranges.Range }

func (*liveRange) interfaceName() string { return "Range" }
func (l *liveRange) heldNodes() []node   { return []node{l.Start.Node, l.End.Node} }

func init() {
	// https://dom.spec.whatwg.org/#traversal
	declare("NodeFilter", inWindow, func(c class[struct{}]) {
		c.constants(append(numbered(1, "FILTER_ACCEPT FILTER_REJECT FILTER_SKIP"), member{"SHOW_ALL", 1<<32 - 1}))
		for i, name := range strings.Fields(`ELEMENT ATTRIBUTE TEXT CDATA_SECTION ENTITY_REFERENCE ENTITY PROCESSING_INSTRUCTION
			COMMENT DOCUMENT DOCUMENT_TYPE DOCUMENT_FRAGMENT NOTATION`) {
			c.constants(dict{{"SHOW_" + name, 1 << i}})
		}
	})
	declare("TreeWalker", inWindow, func(c class[*walker]) {
		c.attribute("currentNode", func(w *walker) any { return w.Current }, func(w *walker, v value) { w.Current = c.node(v) })
		c.method("parentNode", 0, func(w *walker, _ call) any { return w.Parent() })
		c.method("firstChild", 0, func(w *walker, _ call) any { return w.Child(true) })
		c.method("lastChild", 0, func(w *walker, _ call) any { return w.Child(false) })
		c.method("nextSibling", 0, func(w *walker, _ call) any { return w.Sibling(true) })
		c.method("previousSibling", 0, func(w *walker, _ call) any { return w.Sibling(false) })
		c.method("nextNode", 0, func(w *walker, _ call) any { return w.Next() })
		c.method("previousNode", 0, func(w *walker, _ call) any { return w.Previous() })
	})
	declare("NodeIterator", inWindow, func(c class[*walker]) {
		c.get("referenceNode", func(w *walker) any { return w.Current })
		c.get("pointerBeforeReferenceNode", func(w *walker) any { return !w.Passed })
		c.method("nextNode", 0, func(w *walker, _ call) any { return w.Iterate(true) })
		c.method("previousNode", 0, func(w *walker, _ call) any { return w.Iterate(false) })
		c.action("detach", 0, func(*walker, call) {}) // the standard has it do nothing
	})
	extend("TreeWalker NodeIterator", func(c class[*walker]) {
		c.get("root", func(w *walker) any { return w.Root })
		c.get("whatToShow", func(w *walker) any { return w.whatToShow })
		c.same("filter", func(*walker) any { return nil }, nil)
	})
	extend("Document", func(c class[node]) {
		c.method("createTreeWalker", 1, func(_ node, a call) any { v, _ := c.newWalker("TreeWalker", a); return v })
		c.method("createNodeIterator", 1, func(_ node, a call) any { return c.follow(c.newWalker("NodeIterator", a)) })
		c.method("createRange", 0, func(d node, _ call) any { return c.newRange(ranges.Point{Node: d}, ranges.Point{Node: d}) })
	})
	declare("Range", inWindow, defineRange)

	declare("XMLSerializer", inWindow, func(c class[struct{}]) {
		c.constructor(0, func(call) struct{} { return struct{}{} })
		c.method("serializeToString", 1, func(_ struct{}, a call) any {
			c.agent.Gap("api:XMLSerializer", "XMLSerializer writes HTML here, not XML")
			return c.node(a.Arg(0)).OuterHTML()
		})
	})
}

// https://dom.spec.whatwg.org/#concept-node-filter
func (r *Realm) newWalker(name string, a call) (value, follower) {
	root := r.node(a.Arg(0))
	w := &walker{Walker: traversal.Walker{Root: root, Current: root}, name: name, whatToShow: 1<<32 - 1}
	if !a.Arg(1).IsUndefined() {
		w.whatToShow = a.Arg(1).Uint()
	}
	object := r.toJS(w).Object()
	if a.Arg(2).IsObject() {
		object.SetSlot("filter", a.Arg(2))
	}
	w.Filter = func(n node) traversal.Verdict {
		filter, _ := object.Slot("filter")
		switch {
		case w.filtering:
			r.throw("InvalidStateError", "the filter must not move its own walker")
		case w.whatToShow&(1<<(n.Type()-1)) == 0:
			return traversal.Skip
		case !filter.IsObject():
			return traversal.Accept
		}
		w.filtering = true
		defer func() { w.filtering = false }()
		if filter.IsFunction() {
			return traversal.Verdict(filter.Call(r.rt.Undefined(), r.toJS(n)).Int())
		}
		return traversal.Verdict(filter.Invoke("acceptNode", r.toJS(n)).Int())
	}
	return object.Value(), w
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
	point := func(a call) ranges.Point { return ranges.Point{Node: c.node(a.Arg(0)), Offset: a.Arg(1).Uint()} }
	for _, name := range []string{"Start", "End"} {
		own := func(l *liveRange) ranges.Point { return map[string]ranges.Point{"Start": l.Start, "End": l.End}[name] }
		c.get(dom.Lower(name)+"Container", func(l *liveRange) any { return own(l).Node })
		c.get(dom.Lower(name)+"Offset", func(l *liveRange) any { return own(l).Offset })
		c.action("set"+name, 2, func(l *liveRange, a call) { c.check(l.Set(name == "Start", point(a))) })
		c.action("set"+name+"Before", 1, func(l *liveRange, a call) { c.check(l.Set(name == "Start", ranges.Before(c.node(a.Arg(0))))) })
		c.action("set"+name+"After", 1, func(l *liveRange, a call) { c.check(l.Set(name == "Start", ranges.After(c.node(a.Arg(0))))) })
	}
	selectBetween := func(l *liveRange, start, end ranges.Point) { c.check(cmp.Or(l.Set(true, start), l.Set(false, end))) }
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
		fragment := must(dom.ParseFragment(context, a.Arg(0).String()))(c.Realm)
		scripting.LetRun(fragment)
		return fragment
	})
	c.action("detach", 0, func(*liveRange, call) {}) // the standard has it do nothing
}
