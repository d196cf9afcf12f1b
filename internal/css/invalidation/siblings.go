package invalidation

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/selectors"
)

const childrenChanged = "children"

// ChildrenChanged follows a change to a list of children. The new children themselves are left to the client.
func (in *Invalidator) ChildrenChanged(c *dom.Change) {
	parent := c.Target
	in.ContentChanged(parent, len(c.Added))
	in.recheck(parent, parent.Is("select") || parent.Is("optgroup") || parent.Is("fieldset"))
	moved := slices.DeleteFunc(slices.Concat(c.Added, c.Removed), func(n *dom.Node) bool { return !n.IsElement() })
	if len(moved) == 0 {
		return
	}
	if in.siblings.work[parent] != nil {
		in.noteDeparted(c.Removed)
	}
	previous := traversal.NearestElement(c.Previous, (*dom.Node).PreviousSibling)
	next := traversal.NearestElement(c.Next, (*dom.Node).NextSibling)
	on := dependenciesOf(parent)
	if on&selectors.OnEdges != 0 && previous == nil && next != nil {
		in.featureChanged(next, selectors.First, "state", "first-child")
	}
	if on&selectors.OnEdges != 0 && next == nil && previous != nil {
		in.featureChanged(previous, selectors.Last, "state", "last-child")
	}
	change := func() *Change { return in.Client.Describe(childrenChanged, "", parent, true) }
	renumbers := on&selectors.OnEarlier != 0 && next != nil || on&selectors.OnLater != 0 && previous != nil
	for _, sets := range in.Sets {
		if renumbers {
			in.scheduleSiblings(sets.nth, parent, nil, change())
		}
		if on&selectors.OnSiblings != 0 && next != nil {
			in.neighboursChanged(sets, append(slices.Clip(moved), previous), next, change())
		}
		if in.mattersToHas(sets, moved) || in.losesPlace(c.Removed) || renumbers && sets.isInHas(selectors.Nth.Of("")) {
			in.anchorsChanged(parent, previous, change())
		}
	}
}

// ContentChanged follows a change to an element's children, of which some are new or have other text.
func (in *Invalidator) ContentChanged(e *dom.Node, changed int) {
	content := 0
	for child := range e.Children() {
		if child.IsElement() || child.Type() == dom.TextNode && child.Data() != "" {
			if content++; content > changed {
				return
			}
		}
	}
	if e.IsElement() {
		in.featureChanged(e, selectors.Empty, "state", "empty")
	}
}

// neighboursChanged covers what depends on the elements that have come, gone or been parted from next. One may be nil.
func (in *Invalidator) neighboursChanged(sets *Sets, neighbours []*dom.Node, next *dom.Node, change *Change) {
	found := []*siblingSet{sets.adjacent[anyElement]}
	for _, e := range neighbours {
		for _, f := range in.featuresOf(e) {
			if s := sets.adjacent[f]; !slices.Contains(found, s) {
				found = append(found, s)
			}
		}
	}
	parent := next.Parent()
	for _, s := range found {
		if s == nil || !parent.IsElement() {
			in.scheduleSiblings(s, parent, next, change)
			continue
		}
		// Chromium looks for the siblings among all that is in the parent, which is why "* + *" is slow.
		if s.self {
			in.scheduleDescendants(&s.set, parent, change)
		}
		in.scheduleDescendants(s.descendants, parent, change)
	}
}

// scheduleSiblings covers the children of a parent from one of them on, or all if that is nil.
func (in *Invalidator) scheduleSiblings(s *siblingSet, parent, from *dom.Node, change *Change) {
	if s == nil || parent.IsElement() && !in.Client.IsStyled(parent) {
		return
	}
	work := scheduled[*siblingSet]{s, change, from}
	if s.distance == selectors.Unlimited {
		if waiting := in.siblings.work[parent]; len(waiting) == 0 || waiting[len(waiting)-1] != work {
			in.siblings.add(parent, work)
		}
		return
	}
	for left := s.distance; from != nil && left > 0; left-- {
		in.trySibling(work, from)
		from = nextElement(from)
	}
}

func (in *Invalidator) trySibling(s scheduled[*siblingSet], e *dom.Node) {
	r := s.set.find(in.featuresOf(e))
	if r == nil || !in.Client.IsStyled(e) {
		return
	}
	if s.set.self {
		in.Client.Restyle(e, false, Cause{s.change, r})
	}
	in.scheduleDescendants(s.set.descendants, e, s.change)
}

// searchSiblings passes the children once, and takes up each set at the child where it starts.
func (in *Invalidator) searchSiblings(parent *dom.Node, sets []scheduled[*siblingSet]) {
	starts := map[*dom.Node][]scheduled[*siblingSet]{}
	for _, s := range sets {
		// A child that has left, even if it is back, no longer shows where the set started.
		if in.departed[s.from] {
			s.from = nil
		}
		starts[s.from] = append(starts[s.from], s)
	}
	var active []scheduled[*siblingSet]
	start := func(at *dom.Node) {
		for _, s := range starts[at] {
			if !slices.ContainsFunc(active, func(a scheduled[*siblingSet]) bool { return a.set == s.set }) {
				active = append(active, s)
			}
		}
	}
	start(nil)
	for e := range parent.Children() {
		if !e.IsElement() {
			continue
		}
		start(e)
		for _, s := range active {
			in.trySibling(s, e)
		}
	}
	in.Client.Visited(parent.ChildCount(), Cause{Change: sets[0].change})
}

func (in *Invalidator) noteDeparted(nodes []*dom.Node) {
	for _, n := range nodes {
		if in.departed == nil {
			in.departed = map[*dom.Node]bool{}
		}
		in.departed[n] = true
	}
}
