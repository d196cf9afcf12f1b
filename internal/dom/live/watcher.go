package live

import (
	"iter"
	"slices"

	"github.com/loopsim/loopsim/dom"
)

// nodeLists is what the root of live lists keeps: a count of each kind of change that can alter one.
type nodeLists struct {
	children   uint64            // any child came or went
	elements   uint64            // a descendant element came or went
	attributes map[string]uint64 // by local name, an attribute of a descendant changed
	shared     map[string]*Collection
}

// A watcher counts a document's changes at the roots of the lists that they can alter.
type watcher struct {
	document *dom.Document
	listed   map[string]bool // the attributes that lists read; nil until there is a list of descendants
	indexed  []*Collection   // the lists that have an index
	searched uint64
}

var (
	listsKey   dom.Key[nodeLists]
	watcherKey dom.Key[watcher]
)

func watcherOf(d *dom.Document) *watcher {
	w := watcherKey.Of(d.Node)
	if w.document == nil {
		w.document = d
		d.Watch(w.changed)
	}
	return w
}

// Searched returns the running count of the nodes that a document's live lists have looked at, which is their cost.
func Searched(d *dom.Document) *uint64 { return &watcherKey.Of(d.Node).searched }

// listen makes the watcher tell ancestors of changes to elements, and to some of their attributes.
func (w *watcher) listen(attributes []string) {
	if w.listed == nil {
		w.listed = map[string]bool{}
	}
	for _, name := range attributes {
		w.listed[name] = true
	}
}

func (w *watcher) changed(c *dom.Change) {
	switch c.Kind {
	case dom.Inserted:
		w.childChanged(c.Target.Parent(), c.Target)
		w.updateIndices(c.Kind, c.Target.Parent(), c.Target, "")
	case dom.Removed:
		w.childChanged(c.Parent, c.Target)
		w.updateIndices(c.Kind, c.Parent, c.Target, "")
	case dom.Attributes:
		if !w.listed[c.Attribute.Local] {
			return
		}
		for lists := range listsAbove(c.Target) {
			if lists.attributes == nil {
				lists.attributes = map[string]uint64{}
			}
			lists.attributes[c.Attribute.Local]++
		}
		w.updateIndices(c.Kind, c.Target.Parent(), c.Target, c.Attribute.Local)
	case dom.Adopted:
		// The subtree may have changed in a document that has no watcher.
		for n := range c.Target.ShadowIncluding() {
			if lists := listsKey.Peek(n); lists != nil {
				lists.children++
				lists.elements++
				w.dropIndices()
			}
		}
	default:
	}
}

func (w *watcher) childChanged(parent, child *dom.Node) {
	if lists := listsKey.Peek(parent); lists != nil {
		lists.children++
	}
	if child.IsElement() && w.listed != nil {
		for lists := range listsAbove(parent) {
			lists.elements++
		}
	}
}

// updateIndices passes on a change to a child, or to an attribute of one. It drops an index that has taken more work
// than it has saved.
func (w *watcher) updateIndices(kind dom.ChangeKind, parent, child *dom.Node, attribute string) {
	if parent == w.document.Node {
		w.dropIndices() // quirks mode, on which classes depend, may be about to change
	}
	w.indexed = slices.DeleteFunc(w.indexed, func(c *Collection) bool {
		c.credit = min(c.credit, minPrice+creditPerNode*c.index.size()) - 1
		if kind != dom.Attributes || slices.Contains(c.attributes, attribute) {
			c.credit -= c.index.follow(kind, parent, child)
		}
		if c.credit < 0 {
			c.dropIndex()
		}
		return c.index == nil
	})
}

func (w *watcher) dropIndices() {
	for _, c := range w.indexed {
		c.dropIndex()
	}
	w.indexed = nil
}

// listsAbove yields the lists of n and of its ancestors.
func listsAbove(n *dom.Node) iter.Seq[*nodeLists] {
	return func(yield func(*nodeLists) bool) {
		for ; n != nil; n = n.Parent() {
			if lists := listsKey.Peek(n); lists != nil && !yield(lists) {
				return
			}
		}
	}
}

// Reconsider makes the lists above an element look again, since it has become another kind of element.
func Reconsider(e *dom.Node) {
	for lists := range listsAbove(e) {
		lists.elements++
	}
	watcherOf(e.Document()).updateIndices(dom.StateChanged, e.Parent(), e, "")
}
