package engine

import lib "modernc.org/libquickjs"

// A Ref keeps a value alive beyond its scope.
type Ref struct {
	r     *Context
	raw   lib.TJSValue
	owner *Object // nil for a pin
	// previous and next link those of one owner.
	previous, next *Ref
	released       bool
}

// Ref keeps v alive for as long as its context is, or until the reference is released.
// It does not keep the context alive.
func (v Value) Ref() *Ref { return v.r.anchor.Keep(v) }

// Pin keeps v alive until the reference is released, and with it every context that v leads to.
func (v Value) Pin() *Ref {
	ref := new(Ref)
	ref.Pin(v)
	return ref
}

// Pin is [Value.Pin] for a new reference that is part of something else, which must not be copied from then on.
func (ref *Ref) Pin(v Value) {
	v.r.Account(refSize)
	ref.r = v.r
	ref.raw = dup(v.raw)
	if l := &v.r.labels; l.refs != nil {
		l.refs[ref] = l.next()
	}
}

// Keep keeps v alive for as long as o is, or until the reference is released.
// The collector sees such a reference, so v may refer back to o.
func (o *Object) Keep(v Value) *Ref {
	ref := v.Pin()
	ref.giveTo(o)
	return ref
}

// giveTo changes the owner of a reference. It releases one whose new owner has been freed.
func (ref *Ref) giveTo(owner *Object) {
	if ref.owner != nil {
		ref.unlink()
	}
	switch {
	case owner == nil:
	case owner.freed():
		ref.Release()
	default:
		ref.owner = owner
		ref.next = owner.kept
		if ref.next != nil {
			ref.next.previous = ref
		}
		owner.kept = ref
	}
}

func (ref *Ref) unlink() {
	if ref.next != nil {
		ref.next.previous = ref.previous
	}
	if ref.previous != nil {
		ref.previous.next = ref.next
	} else {
		ref.owner.kept = ref.next
	}
	ref.owner = nil
	ref.previous = nil
	ref.next = nil
}

func (o *Object) freed() bool { return o.raw.Ftag != lib.EJS_TAG_OBJECT }

// Value returns the value in the current scope, or undefined if the reference was released.
func (ref *Ref) Value() Value { return ref.r.own(dup(ref.raw)) }

// Released reports whether the reference has let its value go.
func (ref *Ref) Released() bool { return ref.released }

// Release lets the value go. ref may be nil, or released already.
func (ref *Ref) Release() {
	if ref == nil || ref.Released() || ref.r.tls == nil {
		return
	}
	ref.giveTo(nil)
	if labelled := ref.r.labels.refs; labelled != nil {
		delete(labelled, ref)
	}
	raw := ref.raw
	ref.raw = undefined
	ref.released = true
	ref.r.Account(-refSize)
	ref.r.free(raw)
}

// Collect frees all that scripts cannot reach. It may be called while one runs.
//
// For this one collection, the references in weak keep nothing alive, and each edge is a reference from its first
// object to its second. A weak reference whose object is freed is released, and the others stay as they were.
// Only a reference to a host object can be weak.
func (r *Runtime) Collect(weak []*Ref, edges [][2]*Object) {
	lent := make([]Ref, len(edges))
	for i, edge := range edges {
		r.heap.grow(refSize)
		lent[i] = Ref{r: r.first, raw: dup(edge[1].raw)}
		lent[i].giveTo(edge[0])
	}
	// The engine discounts a reference that an object has to itself.
	owners := make([]*Object, len(weak))
	for i, ref := range weak {
		owners[i] = ref.owner
	}
	for _, ref := range weak {
		if o := (Value{ref.r, ref.raw}).Object(); o != nil {
			ref.giveTo(o)
		}
	}
	lib.XJS_RunGC(r.tls, r.rt)
	for i, ref := range weak {
		if !ref.Released() {
			ref.giveTo(owners[i])
		}
	}
	for i := range lent {
		lent[i].Release()
	}
}

// WhenFreed calls finalize when a promise is freed, unless that is frozen. finalize must not use the runtime.
func (v Value) WhenFreed(finalize func()) {
	witness := v.r.first.NewObject(v.r.Null(), nil)
	v.hide(witness.Value())
	if v.hidden().Object() == witness {
		witness.Finalize = finalize
	}
}
