package engine

import (
	"iter"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

const (
	objectClass = lib.EJS_CLASS_INIT_COUNT + iota
	exoticClass
	functionClass
	accessorsClass
	markClass
)

// What Go holds, roughly, for an object, and for a reference with the function that it usually belongs to.
const (
	objectSize = 400
	refSize    = 200
)

// An Object is a JavaScript object that stands for a Go value. It keeps its context alive.
type Object struct {
	Native any
	// Finalize, if set, is called when the object is freed. It must not use the runtime.
	Finalize func()

	r      *Context
	ctx    uintptr // the object has a reference to its context
	raw    lib.TJSValue
	exotic Exotic
	kept   *Ref // the newest
	slots  *slot
	label  label
}

type slot struct {
	name string
	ref  Ref
	next *slot
}

type objectTable struct {
	all    []*Object
	unused []int
}

// NewObject returns an object for native. If that is an [Exotic], it supplies properties.
func (r *Context) NewObject(prototype Value, native any) *Object {
	if properties, ok := native.(Exotic); ok {
		return r.NewExotic(prototype, native, properties)
	}
	return r.newObject(prototype, objectClass, native)
}

// NewExotic returns an object for native, some of whose properties are supplied.
func (r *Context) NewExotic(prototype Value, native any, properties Exotic) *Object {
	class := lib.TJSClassID(exoticClass)
	if _, assigns := properties.(Accessors); assigns {
		class = accessorsClass
	}
	o := r.newObject(prototype, class, native)
	o.exotic = properties
	return o
}

func (r *Context) newObject(prototype Value, class lib.TJSClassID, native any) *Object {
	v := r.own(lib.XJS_NewObjectProtoClass(r.tls, r.ctx(), prototype.raw, class))
	o := &Object{Native: native, r: r.owner, ctx: lib.XJS_DupContext(r.tls, r.address), raw: v.raw}
	o.label = r.labels.next()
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

// Object returns the host object that v is, or nil. For a global object, see [Context.SetGlobalObject].
func (v Value) Object() *Object {
	switch v.class() {
	case objectClass, exoticClass, accessorsClass:
		return v.hostObject()
	case lib.EJS_CLASS_GLOBAL_OBJECT:
		return v.Realm().globalObject
	}
	return nil
}

func (v Value) hostObject() *Object { return v.r.objects.all[v.slot()] }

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

// Slot returns what [Object.SetSlot] stored under a name.
func (o *Object) Slot(name string) (Value, bool) {
	if ref := o.SlotRef(name); ref != nil {
		return ref.Value(), true
	}
	return o.r.Undefined(), false
}

// SlotRef is [Object.Slot] as the object's own reference, or nil.
func (o *Object) SlotRef(name string) *Ref {
	for s := o.slots; s != nil; s = s.next {
		if s.name == name {
			return &s.ref
		}
	}
	return nil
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
	fresh := &slot{name: name}
	fresh.ref.Pin(v)
	fresh.ref.giveTo(o)
	link := &o.slots
	for *link != nil && (*link).name != name {
		link = &(*link).next
	}
	old := *link
	*link = fresh
	if old != nil {
		fresh.next = old.next
		old.ref.Release()
	}
}

func (r *Runtime) defineClasses() {
	name := r.alloc(16)
	copy(bytesAt(name, 16), "Object")
	accessors := r.exoticMethods()
	at[lib.TJSClassExoticMethods](accessors).Fset_property = pointerTo(onSet)
	for class, definition := range []lib.TJSClassDef{
		{}, {Fexotic: r.exoticMethods()}, {Fcall: pointerTo(onCall)}, {Fexotic: accessors},
	} {
		definition.Fclass_name = name
		definition.Ffinalizer = pointerTo(onFinalize)
		definition.Fgc_mark = pointerTo(onMark)
		*at[lib.TJSClassDef](r.scratch) = definition
		lib.XJS_NewClass(r.tls, r.rt, lib.TJSClassID(objectClass+class), r.scratch)
	}
}

type markFunction = func(tls *libc.TLS, rt, header uintptr)

func onMark(tls *libc.TLS, rt uintptr, v lib.TJSValue, mark uintptr) {
	r := at[Runtime](at[lib.TJSRuntime](rt).Fuser_opaque)
	o := r.objects.all[Value{raw: v}.slot()]
	(*(*markFunction)(unsafe.Pointer(&mark)))(tls, rt, o.ctx)
	for ref := o.kept; ref != nil; ref = ref.next {
		lib.XJS_MarkValue(tls, rt, ref.raw, mark)
	}
}

func onFinalize(tls *libc.TLS, rt uintptr, v lib.TJSValue) {
	r := at[Runtime](at[lib.TJSRuntime](rt).Fuser_opaque)
	index := int(Value{raw: v}.slot())
	o := r.objects.all[index]
	r.objects.all[index] = nil
	r.objects.unused = append(r.objects.unused, index)
	for o.kept != nil {
		o.kept.Release()
	}
	o.raw = undefined
	if o.Finalize != nil {
		o.Finalize()
	}
	lib.XJS_FreeContext(tls, o.ctx)
}
