package web

import (
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// follow keeps f up to date with the DOM for as long as its object lives.
func (r *Realm) follow(object value, f live.Follower) value {
	r.kept.followers = r.window.Followers()
	r.collectFollowers()
	object.Object().Finalize = r.kept.followers.Hold(f)
	return object
}

type walker struct {
	traversal.Walker
	name       string
	whatToShow int
	filtering  bool
}

func (w *walker) InterfaceName() string { return w.name }
func (w *walker) heldNodes() []node     { return []node{w.Root, w.Current} }

func declareTraversal(s *webidl.Set) {
	// https://dom.spec.whatwg.org/#traversal
	s.Declare("NodeFilter")
	declare(s, "TreeWalker", func(c class[*walker]) {
		c.Attribute("currentNode",
			func(w *walker) any { return w.Current },
			func(w *walker, v value) { w.Current = c.r.node(v) },
		)
		c.Method("parentNode", func(w *walker, _ call) any { return w.Parent() })
		c.Method("firstChild", func(w *walker, _ call) any { return w.Child(true) })
		c.Method("lastChild", func(w *walker, _ call) any { return w.Child(false) })
		c.Method("nextSibling", func(w *walker, _ call) any { return w.Sibling(true) })
		c.Method("previousSibling", func(w *walker, _ call) any { return w.Sibling(false) })
		c.Method("nextNode", func(w *walker, _ call) any { return w.Next() })
		c.Method("previousNode", func(w *walker, _ call) any { return w.Previous() })
	})
	declare(s, "NodeIterator", func(c class[*walker]) {
		c.Get("referenceNode", func(w *walker) any { return w.Current })
		c.Get("pointerBeforeReferenceNode", func(w *walker) any { return !w.Passed })
		c.Method("nextNode", func(w *walker, _ call) any { return w.Iterate(true) })
		c.Method("previousNode", func(w *walker, _ call) any { return w.Iterate(false) })
		c.Action("detach", func(*walker, call) {}) // the standard has it do nothing
	})
	extend(s, "TreeWalker NodeIterator", func(c class[*walker]) {
		c.Get("root", func(w *walker) any { return w.Root })
		c.Get("whatToShow", func(w *walker) any { return w.whatToShow })
		c.Same("filter", func(*walker) any { return nil }, nil)
	})
	extend(s, "Document", func(c class[node]) {
		c.Method("createTreeWalker", func(_ node, a call) any {
			v, _ := c.r.newWalker("TreeWalker", a)
			return v
		})
		c.Method("createNodeIterator", func(_ node, a call) any { return c.r.follow(c.r.newWalker("NodeIterator", a)) })
	})
}

// https://dom.spec.whatwg.org/#concept-node-filter
func (r *Realm) newWalker(name string, a call) (value, live.Follower) {
	root := r.node(a.Arg(0))
	w := &walker{Walker: traversal.Walker{Root: root, Current: root}, name: name, whatToShow: a.Arg(1).Uint()}
	object := r.ToJS(w).Object()
	if a.Arg(2).IsObject() {
		object.SetSlot("filter", a.Arg(2))
	}
	w.Filter = func(n node) traversal.Verdict {
		filter, _ := object.Slot("filter")
		switch {
		case w.filtering:
			r.throw("InvalidStateError", "the filter must not move its own walker")
		case w.whatToShow&(1<<(nodeType(n)-1)) == 0:
			return traversal.Skip
		case !filter.IsObject():
			return traversal.Accept
		}
		w.filtering = true
		defer func() { w.filtering = false }()
		if filter.IsFunction() {
			return traversal.Verdict(uint16(filter.Call(r.rt.Undefined(), r.ToJS(n)).Int()))
		}
		return traversal.Verdict(uint16(r.Callable(filter.Get("acceptNode")).Call(filter, r.ToJS(n)).Int()))
	}
	return object.Value(), w
}
