package engine

import (
	"iter"
	"slices"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

const (
	objectClass = lib.EJS_CLASS_INIT_COUNT + iota
	exoticClass
	functionClass
)

// What Go holds, roughly, for an object, and for a reference with the function that it usually belongs to.
const (
	objectSize = 400
	refSize    = 200
)

// An Object is a JavaScript object that stands for a Go value.
type Object struct {
	Native any
	// Finalize, if set, is called when the object is freed. It must not use the runtime.
	Finalize func()

	r      *Runtime
	raw    lib.TJSValue
	exotic Exotic
	kept   []*Ref
	slots  []slot
}

type slot struct {
	name string
	ref  *Ref
}

type objectTable struct {
	all    []*Object
	unused []int
}

// NewObject returns an object for native. If that is an [Exotic], it supplies properties.
func (r *Runtime) NewObject(prototype Value, native any) *Object {
	if properties, ok := native.(Exotic); ok {
		return r.NewExotic(prototype, native, properties)
	}
	return r.newObject(prototype, objectClass, native)
}

// NewExotic returns an object for native, some of whose properties are supplied.
func (r *Runtime) NewExotic(prototype Value, native any, properties Exotic) *Object {
	o := r.newObject(prototype, exoticClass, native)
	o.exotic = properties
	return o
}

func (r *Runtime) newObject(prototype Value, class lib.TJSClassID, native any) *Object {
	v := r.own(lib.XJS_NewObjectProtoClass(r.tls, r.ctx, prototype.raw, class))
	o := &Object{Native: native, r: r, raw: v.raw}
	t := &r.objects
	index := len(t.all)
	if last := len(t.unused) - 1; last >= 0 {
		index = t.unused[last]
		t.unused = t.unused[:last]
		t.all[index] = o
	} else {
		t.all = append(t.all, o)
	}
	at[lib.TJSObject](pointer(v.raw)).Fu.Fopaque = uintptr(index)
	r.heap.budget.Expect(objectSize)
	return o
}

// Object returns the host object that v is, or nil.
func (v Value) Object() *Object {
	if class := v.class(); class != objectClass && class != exoticClass {
		return nil
	}
	return v.r.objects.all[v.slot()]
}

// Objects yields the host objects that are alive.
func (r *Runtime) Objects() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for _, o := range r.objects.all {
			if o != nil && !yield(o) {
				return
			}
		}
	}
}

// Value returns the object in the current scope.
func (o *Object) Value() Value { return o.r.own(dup(o.raw)) }

// A Ref keeps a value alive beyond its scope.
type Ref struct {
	r     *Runtime
	raw   lib.TJSValue
	owner *Object
	index int // in owner.kept
}

// Ref keeps v alive until the reference is released.
func (v Value) Ref() *Ref {
	v.r.Account(refSize)
	return &Ref{r: v.r, raw: dup(v.raw)}
}

// Keep keeps v alive for as long as o is, or until the reference is released.
// The collector sees such a reference, so v may refer back to o.
func (o *Object) Keep(v Value) *Ref {
	ref := v.Ref()
	ref.owner = o
	ref.index = len(o.kept)
	o.kept = append(o.kept, ref)
	return ref
}

// Slot returns what [Object.SetSlot] stored under a name.
func (o *Object) Slot(name string) (Value, bool) {
	for _, s := range o.slots {
		if s.name == name {
			return s.ref.Value(), true
		}
	}
	return o.r.Undefined(), false
}

// SlotOr returns what is stored under a name, which create supplies the first time.
func (o *Object) SlotOr(name string, create func() Value) Value {
	v, stored := o.Slot(name)
	if !stored {
		v = create()
		o.SetSlot(name, v)
	}
	return v
}

// SetSlot keeps v under a name that scripts cannot see.
func (o *Object) SetSlot(name string, v Value) {
	ref := o.Keep(v)
	for i, s := range o.slots {
		if s.name == name {
			o.slots[i].ref = ref
			s.ref.Release()
			return
		}
	}
	o.slots = append(o.slots, slot{name, ref})
}

// Value returns the value in the current scope, or undefined if the reference was released.
func (ref *Ref) Value() Value { return ref.r.own(dup(ref.raw)) }

// Released reports whether the reference has let its value go.
func (ref *Ref) Released() bool { return ref.index < 0 }

// Release lets the value go. ref may be nil, or released already.
func (ref *Ref) Release() {
	if ref == nil || ref.index < 0 || ref.r.tls == nil {
		return
	}
	if o := ref.owner; o != nil {
		last := o.kept[len(o.kept)-1]
		o.kept[ref.index] = last
		last.index = ref.index
		o.kept = o.kept[:len(o.kept)-1]
	}
	raw := ref.raw
	ref.raw = undefined
	ref.index = -1
	ref.r.Account(-refSize)
	ref.r.free(raw)
}

// Collect frees each group of host objects that scripts can reach no member of.
// A group is given as the references that Go holds to it; those to a freed
// group are released, and the others stay as they were.
func (r *Runtime) Collect(groups [][]*Ref) {
	// For one collection each reference belongs to the next member, which makes
	// the group a cycle that the engine can judge.
	for _, group := range groups {
		for i, ref := range group {
			o := Value{r, group[(i+1)%len(group)].raw}.Object()
			ref.owner = o
			ref.index = len(o.kept)
			o.kept = append(o.kept, ref)
		}
	}
	lib.XJS_RunGC(r.tls, r.rt)
	for _, group := range slices.Backward(groups) {
		for _, ref := range group {
			if ref.index >= 0 {
				ref.owner.kept = ref.owner.kept[:ref.index]
				ref.owner = nil
			}
		}
	}
}

func (r *Runtime) defineClasses() {
	name := r.alloc(16)
	copy(bytesAt(name, 16), "Object")
	for class, definition := range []lib.TJSClassDef{{}, {Fexotic: r.exoticMethods()}, {Fcall: pointerTo(onCall)}} {
		definition.Fclass_name = name
		definition.Ffinalizer = pointerTo(onFinalize)
		definition.Fgc_mark = pointerTo(onMark)
		*at[lib.TJSClassDef](r.scratch) = definition
		lib.XJS_NewClass(r.tls, r.rt, lib.TJSClassID(objectClass+class), r.scratch)
	}
}

func onMark(tls *libc.TLS, rt uintptr, v lib.TJSValue, mark uintptr) {
	r := at[Runtime](at[lib.TJSRuntime](rt).Fuser_opaque)
	for _, ref := range r.objects.all[Value{r, v}.slot()].kept {
		lib.XJS_MarkValue(tls, rt, ref.raw, mark)
	}
}

func onFinalize(_ *libc.TLS, rt uintptr, v lib.TJSValue) {
	r := at[Runtime](at[lib.TJSRuntime](rt).Fuser_opaque)
	index := int(Value{r, v}.slot())
	o := r.objects.all[index]
	r.objects.all[index] = nil
	r.objects.unused = append(r.objects.unused, index)
	for len(o.kept) > 0 {
		o.kept[len(o.kept)-1].Release()
	}
	o.raw = undefined
	if o.Finalize != nil {
		o.Finalize()
	}
}
