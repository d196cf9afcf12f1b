package web

import (
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

const indexedFlags = engine.Enumerable | engine.Configurable

func indices(n int) []string {
	keys := make([]string, n)
	for i := range keys {
		keys[i] = strconv.Itoa(i)
	}
	return keys
}

// visible reports whether a named property is not hidden by one of the prototype's.
//
// https://webidl.spec.whatwg.org/#dfn-named-property-visibility
func visible(self value, name string) bool {
	prototype := self.Prototype()
	return name != "" && (prototype.IsNull() || !prototype.Has(self.Context().String(name)))
}

// namedKeys returns the names that are visible, once each, to follow the indices.
func namedKeys(self value, names []string) (keys []string) {
	seen := map[string]bool{}
	for _, name := range names {
		if !seen[name] && !isArrayIndex(name) && visible(self, name) {
			seen[name] = true
			keys = append(keys, name)
		}
	}
	return keys
}

func isArrayIndex(name string) bool {
	n, err := strconv.ParseUint(name, 10, 32)
	return err == nil && n < math.MaxUint32 && strconv.FormatUint(n, 10) == name
}

// nodeSequence is a [live.Collection] or a fixed list.
type nodeSequence interface {
	Len() int
	Item(int) node
	All() iter.Seq[node]
}

type fixedNodes []node

func (f fixedNodes) Len() int            { return len(f) }
func (f fixedNodes) All() iter.Seq[node] { return slices.Values(f) }

func (f fixedNodes) Item(i int) node {
	if i >= len(f) {
		return nil
	}
	return f[i]
}

// computedNodes is a live list that keeps nothing, for one that depends on more than the tree.
type computedNodes func() []node

func (f computedNodes) Len() int            { return len(f()) }
func (f computedNodes) Item(i int) node     { return fixedNodes(f()).Item(i) }
func (f computedNodes) All() iter.Seq[node] { return slices.Values(f()) }

type nodeList struct {
	r     *Realm
	nodes nodeSequence
	holds []node // what the list can lead to, unless its object keeps that alive by itself
}

func (r *Realm) staticList(nodes []node) *nodeList {
	if nodes == nil {
		nodes = []node{} // an empty list holds all its nodes too
	}
	return &nodeList{r, fixedNodes(nodes), nodes}
}

func (*nodeList) InterfaceName() string { return "NodeList" }
func (l *nodeList) Standalone() bool    { return l.holds != nil }
func (l *nodeList) heldNodes() []node   { return l.holds }
func (l *nodeList) list() *nodeList     { return l }
func (l *nodeList) Keys(value) []string { return indices(l.nodes.Len()) }

func (l *nodeList) Property(_ value, key engine.Key) (value, engine.Flags, bool) {
	if key.Index < 0 {
		return value{}, 0, false
	}
	n := l.nodes.Item(key.Index)
	return l.r.ToJS(n), indexedFlags, n != nil
}

type htmlCollection struct{ nodeList }

func (r *Realm) collection(root node, nodes nodeSequence) *htmlCollection {
	return &htmlCollection{nodeList{r, nodes, []node{root}}}
}

// ownedCollection is for an attribute that is the same object each time, and so keeps its element.
func (r *Realm) ownedCollection(nodes nodeSequence) *htmlCollection {
	return &htmlCollection{nodeList{r: r, nodes: nodes}}
}

func (c *htmlCollection) elements() *htmlCollection { return c }

func (*htmlCollection) InterfaceName() string { return "HTMLCollection" }

func namesOf(e node) []string {
	names := live.NamesOf(e)
	return names[:]
}

func (c *htmlCollection) named(name string) node {
	if list, isLive := c.nodes.(*live.Collection); isLive {
		return list.Named(name)
	}
	return dom.Find(c.nodes.All(), func(e node) bool { return live.HasName(e, name) })
}

func (c *htmlCollection) Keys(self value) []string {
	names := slices.Concat(sequences.Map(slices.Collect(c.nodes.All()), namesOf)...)
	return append(c.nodeList.Keys(self), namedKeys(self, names)...)
}

func (c *htmlCollection) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	if key.Index >= 0 || !visible(self, key.String()) || isArrayIndex(key.String()) {
		return c.nodeList.Property(self, key)
	}
	e := c.named(key.String())
	return c.r.ToJS(e), engine.Configurable, e != nil
}

func declareCollections(s *webidl.Set) {
	// https://dom.spec.whatwg.org/#old-style-collections
	type anyList interface{ list() *nodeList }
	extend(s, "NodeList HTMLCollection", func(c class[anyList]) {
		c.Get("length", func(l anyList) any { return l.list().nodes.Len() })
		c.Method("item", func(l anyList, a call) any { return l.list().nodes.Item(a.Arg(0).Uint()) })
	})
	declare[*nodeList](s, "NodeList", nil)
	type anyCollection interface{ elements() *htmlCollection }
	declare(s, "HTMLCollection", func(c class[anyCollection]) {
		c.Method("namedItem", func(l anyCollection, a call) any { return l.elements().named(a.Arg(0).String()) })
	})
	declare[dataset](s, "DOMStringMap", nil)
	declare(s, "NamedNodeMap", defineNamedNodeMap)
	declare(s, "DOMTokenList", defineTokenList)
}
