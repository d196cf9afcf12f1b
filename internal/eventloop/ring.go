package eventloop

// A Ring is a first-in, first-out queue that reuses its storage. The zero value is empty.
type Ring[T any] struct {
	items   []T // the length is zero or a power of two
	head, n int
}

// Len returns the number of items.
func (r *Ring[T]) Len() int { return r.n }

// At returns the i-th oldest item.
func (r *Ring[T]) At(i int) *T { return &r.items[(r.head+i)&(len(r.items)-1)] }

// Push adds the newest item.
func (r *Ring[T]) Push(item T) {
	if r.n == len(r.items) {
		grown := make([]T, max(4, 2*r.n))
		copy(grown[copy(grown, r.items[r.head:]):], r.items[:r.head])
		r.items = grown
		r.head = 0
	}
	*r.At(r.n) = item
	r.n++
}

// Remove removes the i-th oldest item.
func (r *Ring[T]) Remove(i int) T {
	for ; i > 0; i-- {
		*r.At(i), *r.At(i - 1) = *r.At(i - 1), *r.At(i)
	}
	return r.Pop()
}

// Pop removes the oldest item. The ring must not be empty.
func (r *Ring[T]) Pop() T {
	var zero T
	item := r.items[r.head]
	r.items[r.head] = zero
	r.head = (r.head + 1) & (len(r.items) - 1)
	r.n--
	return item
}
