package ecma

// An Object is embedded in each of the model's objects that keeps values. [Realm.Adopt] sets its fields.
// It lives while a script can reach it, or something that lives keeps it.
type Object struct {
	Realm Realm
	// Wrapper belongs to the realm.
	Wrapper any
}

// A Holder embeds an [Object].
type Holder interface{ Base() *Object }

// Base returns o.
func (o *Object) Base() *Object { return o }

// Keep keeps v for as long as o lives, or until the reference is released.
func (o *Object) Keep(v Value) Ref { return o.Realm.Keep(o, v) }

// A Ref keeps a value. A [Promise] and a [Holder] come back as such, and any other value as a script would have it.
type Ref interface {
	Value() Value
	// Release lets the value go, once control is back with a script or the loop.
	Release()
}

// Take releases a reference and returns its value.
func Take(ref Ref) Value {
	v := ref.Value()
	ref.Release()
	return v
}

// A Slot is a field of an [Object] that keeps what it is set to. The zero value is empty.
//
// https://tc39.es/ecma262/#sec-object-internal-methods-and-internal-slots
type Slot[T any] struct{ ref Ref }

// Set replaces the value.
func (s *Slot[T]) Set(owner Holder, v T) {
	ref := owner.Base().Keep(v)
	s.Clear()
	s.ref = ref
}

// Filled reports whether the slot has been set, if only to undefined.
func (s *Slot[T]) Filled() bool { return s.ref != nil }

// Get returns the value, or the zero value.
func (s *Slot[T]) Get() (v T) {
	if s.ref != nil {
		v, _ = s.ref.Value().(T)
	}
	return v
}

// Take empties the slot and returns what it had.
func (s *Slot[T]) Take() T {
	v := s.Get()
	s.Clear()
	return v
}

// Clear empties the slot.
func (s *Slot[T]) Clear() {
	if s.ref != nil {
		s.ref.Release()
		s.ref = nil
	}
}

// A Queue is a field of an [Object] that keeps values, first in and first out. The zero value is empty.
type Queue[T any] struct{ slots []Slot[T] }

// Len returns the number of values.
func (q *Queue[T]) Len() int { return len(q.slots) }

// Push adds a value at the end.
func (q *Queue[T]) Push(owner Holder, v T) {
	q.slots = append(q.slots, Slot[T]{owner.Base().Keep(v)})
}

// First returns the oldest value.
func (q *Queue[T]) First() T { return q.slots[0].Get() }

// Shift removes the oldest value and returns it.
func (q *Queue[T]) Shift() T {
	v := q.slots[0].Take()
	q.slots = q.slots[1:]
	return v
}

// TakeAll empties the queue and returns what it had.
func (q *Queue[T]) TakeAll() (all []T) {
	for q.Len() > 0 {
		all = append(all, q.Shift())
	}
	return all
}
