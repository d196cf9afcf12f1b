package layout

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
)

// HasPendingActivity reports whether a change of the answer would be noticed.
func (q *MediaQuery) HasPendingActivity() bool { return len(q.Listeners("change")) > 0 }

// Dropped takes the query off its view's list, in a batch with others.
func (q *MediaQuery) Dropped() {
	v := q.view
	q.view = nil
	v.droppedQueries++
	if 2*v.droppedQueries > len(v.queries) {
		// A copy, since a report may be going through the list.
		v.queries = slices.DeleteFunc(slices.Clone(v.queries), func(q *MediaQuery) bool { return q.view == nil })
		v.droppedQueries = 0
	}
}

// Reaches visits the elements that are observed.
func (o *observations[T]) Reaches(visit func(dom.Target)) {
	for _, each := range o.list {
		if each.target != nil {
			visit(each.target)
		}
	}
}
