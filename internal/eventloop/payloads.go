package eventloop

import "github.com/loopsim/loopsim/trace"

// recentPayloads saves the allocation that puts a payload in an interface.
// A page may run millions of microtasks and callbacks, but few that differ in a row.
type recentPayloads[T interface {
	comparable
	trace.Payload
}] struct {
	values [4]T
	boxed  [4]trace.Payload
	oldest int
}

func (r *recentPayloads[T]) box(data T) trace.Payload {
	for i, boxed := range r.boxed {
		if boxed != nil && r.values[i] == data {
			return boxed
		}
	}
	i := r.oldest
	r.oldest = (i + 1) % len(r.values)
	r.values[i] = data
	r.boxed[i] = data
	return r.boxed[i]
}
