package invalidation

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/selectors"
	"github.com/loopsim/loopsim/trace"
)

// A Change stands for all changes of one sort between two restyles, such as those to the class "wide".
type Change struct {
	What, Name string
	Node       *dom.Node   // the first that it happened to
	Site       *trace.Site // of the script that made that one, if it is known
}

// A Cause is why an element is restyled: a change, and the rule through which it got there, if any.
type Cause struct {
	Change *Change
	Rule   *Rule
}

// A Client keeps the styles.
type Client interface {
	// IsStyled reports whether an element has a style to lose.
	IsStyled(e *dom.Node) bool
	// Restyle asks for an element, or for all in it too, to be matched again.
	Restyle(e *dom.Node, subtree bool, why Cause)
	// Visited is told how many elements a search has looked at.
	Visited(count int, why Cause)
	// Describe returns the change of a sort. Those that reach far are worth the search for their script.
	Describe(what, name string, n *dom.Node, reachesFar bool) *Change
}

// An Invalidator turns the changes to one document into restyles. What takes a search waits for [Invalidator.Flush],
// so that many changes share one.
type Invalidator struct {
	Client Client
	Sets   []*Sets

	descendants queue[scheduled[*set]]        // by the element to search in
	siblings    queue[scheduled[*siblingSet]] // by parent
	relatives   queue[*Change]                // by the element from which to look for anchors of :has()
	rechecks    queue[bool]                   // by the element whose states may be others; true for those in it too

	hasStates bool               // some match has asked about a state
	departed  map[*dom.Node]bool // from parents whose children are waiting to be searched
	features  []selectors.Feature
}

type scheduled[S comparable] struct {
	set    S
	change *Change
	from   *dom.Node // the first of the siblings, or nil for all
}

// A queue has some work for each of some nodes, in the order in which they came.
type queue[T any] struct {
	nodes []*dom.Node
	work  map[*dom.Node][]T
}

func (q *queue[T]) add(n *dom.Node, work T) {
	if q.work == nil {
		q.work = map[*dom.Node][]T{}
	}
	if q.work[n] == nil {
		q.nodes = append(q.nodes, n)
	}
	q.work[n] = append(q.work[n], work)
}

func (q *queue[T]) drain(do func(*dom.Node, []T)) {
	taken := *q
	*q = queue[T]{}
	for _, n := range taken.nodes {
		if n.IsConnected() {
			do(n, taken.work[n])
		}
	}
}

// IsOpaque reports whether some selector cannot be followed, so that any change may matter to any element.
func (in *Invalidator) IsOpaque() bool {
	return slices.ContainsFunc(in.Sets, func(s *Sets) bool { return s.isOpaque })
}

// Flush does the searches that changes have asked for. Each step can add to those after it.
func (in *Invalidator) Flush() {
	in.flushStates()
	in.flushRelatives()
	in.siblings.drain(in.searchSiblings)
	in.departed = nil
	in.descendants.drain(in.searchDescendants)
}

// AttributeChanged follows a change to an attribute.
func (in *Invalidator) AttributeChanged(c *dom.Change) {
	e := c.Target
	name := c.Attribute.Local
	i := e.IndexAttrNS(c.Attribute.Namespace, name)
	value := ""
	if i >= 0 {
		value = e.Attrs()[i].Value
	}
	if value == c.OldValue && c.Absent == (i < 0) {
		return
	}
	in.featureChanged(e, selectors.Attribute, "attribute", name)
	switch {
	case name == "class":
		for _, class := range difference(infra.Fields(c.OldValue), infra.Fields(value)) {
			in.featureChanged(e, selectors.Class, "class", class)
		}
	case name == "id":
		in.featureChanged(e, selectors.ID, "id", c.OldValue)
		in.featureChanged(e, selectors.ID, "id", value)
	case name != "style" && !IsOnlyForSelectors(name):
		in.StateChanged(e)
	}
}

// difference returns the words that only one of two lists has.
func difference(a, b []string) (words []string) {
	slices.Sort(a)
	slices.Sort(b)
	for _, lists := range [][2][]string{{a, b}, {b, a}} {
		for _, word := range lists[0] {
			if _, shared := slices.BinarySearch(lists[1], word); !shared {
				words = append(words, word)
			}
		}
	}
	return words
}

func (in *Invalidator) featureChanged(e *dom.Node, kind selectors.Kind, what, name string) {
	feature := kind.Of(name)
	if kind > selectors.State {
		feature = kind.Of("")
	}
	for _, sets := range in.Sets {
		effect := sets.effects[feature]
		if effect == nil {
			continue
		}
		change := in.Client.Describe(what, name, e, effect.descendants != nil || effect.siblings != nil || effect.inHas)
		in.apply(effect, e, change)
		if effect.inHas {
			in.relativeChanged(e, change)
		}
		if effect.reorders {
			in.scheduleSiblings(sets.nth, e.Parent(), nil, change)
		}
	}
}

func (in *Invalidator) apply(effect *effect, e *dom.Node, change *Change) {
	if effect.self != nil && in.Client.IsStyled(e) {
		in.Client.Restyle(e, false, Cause{change, effect.self})
	}
	in.scheduleDescendants(effect.descendants, e, change)
	if effect.siblings == nil {
		return
	}
	if next := nextElement(e); next != nil {
		in.scheduleSiblings(effect.siblings, e.Parent(), next, change)
	}
}

func nextElement(n *dom.Node) *dom.Node {
	return traversal.NearestElement(n.NextSibling(), (*dom.Node).NextSibling)
}

func previousElement(n *dom.Node) *dom.Node {
	return traversal.NearestElement(n.PreviousSibling(), (*dom.Node).PreviousSibling)
}

func (in *Invalidator) featuresOf(e *dom.Node) []selectors.Feature {
	in.features = AppendFeatures(in.features[:0], e)
	return in.features
}

func (in *Invalidator) scheduleDescendants(s *set, e *dom.Node, change *Change) {
	isSame := func(other scheduled[*set]) bool { return other.set == s }
	switch {
	case s == nil || !in.Client.IsStyled(e):
	case s.whole != nil:
		in.Client.Restyle(e, true, Cause{change, s.whole})
	case !slices.ContainsFunc(in.descendants.work[e], isSame):
		in.descendants.add(e, scheduled[*set]{set: s, change: change})
	}
}

func (in *Invalidator) searchDescendants(root *dom.Node, sets []scheduled[*set]) {
	children := (*dom.Node).Children
	if slices.ContainsFunc(sets, func(s scheduled[*set]) bool { return s.set.crosses }) {
		children = traversal.FlatChildren
	}
	visited := 0
	var search func(parent *dom.Node)
	search = func(parent *dom.Node) {
		for e := range children(parent) {
			if !e.IsElement() || !in.Client.IsStyled(e) {
				continue
			}
			visited++
			features := in.featuresOf(e)
			for _, s := range sets {
				if r := s.set.find(features); r != nil {
					in.Client.Restyle(e, false, Cause{s.change, r})
					break
				}
			}
			search(e)
		}
	}
	search(root)
	in.Client.Visited(visited, Cause{Change: sets[0].change})
}
