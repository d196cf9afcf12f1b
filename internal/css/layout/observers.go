package layout

import (
	"slices"
	"sort"

	"github.com/loopsim/loopsim/dom"
)

// observations are the targets of an observer, in order, each with what was last reported of it.
type observations[T any] struct {
	list  []*observation[T]
	index map[*dom.Node]*observation[T]
}

type observation[T any] struct {
	target *dom.Node // nil once it is no longer observed
	last   T
}

func (o *observations[T]) add(target *dom.Node, last T) {
	if o.index == nil {
		o.index = map[*dom.Node]*observation[T]{}
	}
	o.index[target] = &observation[T]{target, last}
	o.list = append(o.list, o.index[target])
}

// Unobserve stops observing one element.
func (o *observations[T]) Unobserve(target *dom.Node) {
	if found := o.index[target]; found != nil {
		found.target = nil
		delete(o.index, target)
	}
}

// Disconnect stops all observation.
func (o *observations[T]) Disconnect() {
	for _, each := range o.list {
		o.Unobserve(each.target)
	}
}

// Active reports whether anything is observed.
func (o *observations[T]) Active() bool { return len(o.index) > 0 }

func (o *observations[T]) current() []*observation[T] {
	o.list = slices.DeleteFunc(o.list, func(each *observation[T]) bool { return each.target == nil })
	return o.list
}

// enlist adds an observer to those that are served, which are in order of creation.
func enlist[T comparable](list *[]T, observer T, order func(T) int) {
	i := sort.Search(len(*list), func(i int) bool { return order((*list)[i]) >= order(observer) })
	if i == len(*list) || (*list)[i] != observer {
		*list = slices.Insert(*list, i, observer)
	}
}
