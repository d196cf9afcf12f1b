package engine

import (
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"maps"
	"slices"
	"unsafe"

	lib "modernc.org/libquickjs"
)

// A label names something that Go holds by the work that made it, so that it has the same name in a run that did that
// work in another order.
type label struct{ maker, number uint64 }

// labels are kept only for the sake of [Runtime.Fingerprint].
type labels struct {
	refs map[*Ref]label // nil unless they are kept
	last label
	// sharedCalls counts the calls into Go, less those that have been excused.
	sharedCalls int
}

func (l *labels) next() label {
	l.last.number++
	return l.last
}

// KeepLabels readies the runtime for [Runtime.Fingerprint]. It must come before the first context.
func (r *Runtime) KeepLabels() { r.labels.refs = map[*Ref]label{} }

// Label puts the host objects and references that are made until end is called down to a maker, which is used once.
func (r *Runtime) Label(maker uint64) (end func()) {
	outer := r.labels.last
	r.labels.last = label{maker: maker}
	return func() { r.labels.last = outer }
}

// LabelAs is [Runtime.Label] for what is made when it is first needed, whoever needs it.
func (r *Context) LabelAs(name string) (end func()) {
	return r.Label(maphash.String(seed, name) + uint64(r.index))
}

// SharedCalls returns how many calls into Go there have been, other than those for which Excuse was called.
func (r *Runtime) SharedCalls() int { return r.labels.sharedCalls }

// Excuse says that the running call into Go changes nothing that [Runtime.Fingerprint] would miss.
func (r *Runtime) Excuse() { r.labels.sharedCalls-- }

// seed differs from one process to the next. Fingerprints are only ever compared, so no output depends on it.
var seed = maphash.MakeSeed()

// Fingerprint returns a hash of all that scripts can reach, which does not depend on addresses. No script may be
// running. It fails if the heap has an object of a class whose insides it does not read, such as an async generator.
func (r *Runtime) Fingerprint() (hash uint64, ok bool) {
	w := walk{rt: r, numbers: make(map[uintptr]uint64, 4096), whole: true}
	for _, context := range r.contexts.all {
		w.context(context.context())
	}
	refs := slices.SortedFunc(maps.Keys(r.labels.refs), func(a, b *Ref) int {
		x, y := r.labels.refs[a], r.labels.refs[b]
		return cmp.Or(cmp.Compare(x.maker, y.maker), cmp.Compare(x.number, y.number))
	})
	for _, ref := range refs {
		w.label(r.labels.refs[ref])
		w.value(ref.raw)
	}
	for i := 0; i < len(w.objects) && w.whole; i++ {
		w.object(Value{r.first, w.objects[i]})
	}
	return maphash.Bytes(seed, w.text), w.whole
}

// A walk writes a heap out, breadth first. Whatever has an identity is numbered as it is first met.
type walk struct {
	rt      *Runtime
	text    []byte
	numbers map[uintptr]uint64
	objects []lib.TJSValue
	whole   bool
}

func (w *walk) write(words ...uint64) {
	for _, word := range words {
		w.text = binary.AppendUvarint(w.text, word)
	}
}

func (w *walk) bytes(address uintptr, n int) { w.write(maphash.Bytes(seed, bytesAt(address, n))) }

func (w *walk) flag(set bool) {
	if set {
		w.write(1)
	} else {
		w.write(0)
	}
}

func (w *walk) label(l label) { w.write(l.maker, l.number) }

// meet writes the number of what is at an address, and reports whether that is new.
func (w *walk) meet(address uintptr) (isNew bool) {
	number, known := w.numbers[address]
	if !known && address != 0 {
		number = uint64(len(w.numbers) + 1)
		w.numbers[address] = number
		isNew = true
	}
	w.write(number)
	return isNew
}

func (w *walk) context(c *lib.TJSContext) {
	w.write(c.Frandom_state)
	w.value(c.Fglobal_obj)
	w.value(c.Fglobal_var_obj)
	w.values(c.Fclass_proto, int(w.rt.state().Fclass_count))
	for _, m := range listed[lib.TJSModuleDef](&c.Floaded_modules, unsafe.Offsetof(lib.TJSModuleDef{}.Flink)) {
		w.value(m.Ffunc_obj) // which has the module's variables
		w.value(m.Fpromise)
	}
}

// listed returns the members of one of the engine's lists, given the offset of their links.
func listed[T any](head *lib.Tlist_head, link uintptr) (members []*T) {
	for p := head.Fnext; p != uintptr(unsafe.Pointer(head)); p = at[lib.Tlist_head](p).Fnext {
		members = append(members, at[T](p-link))
	}
	return members
}

func (w *walk) values(address uintptr, n int) {
	w.write(uint64(n))
	for i := range n {
		w.value(valueAt(address, i))
	}
}

func (w *walk) value(v lib.TJSValue) {
	w.write(uint64(v.Ftag - lib.EJS_TAG_FIRST))
	switch v.Ftag {
	case lib.EJS_TAG_OBJECT:
		if w.meet(pointer(v)) {
			w.objects = append(w.objects, v)
		}
	case lib.EJS_TAG_STRING:
		w.characters(pointer(v))
	case lib.EJS_TAG_STRING_ROPE:
		rope := at[lib.TJSStringRope](pointer(v))
		w.value(rope.Fleft)
		w.value(rope.Fright)
	case lib.EJS_TAG_SYMBOL:
		w.meet(pointer(v))
		w.characters(pointer(v))
	case lib.EJS_TAG_FUNCTION_BYTECODE:
		w.code(pointer(v))
	case lib.EJS_TAG_FLOAT64:
		w.write(uint64(pointer(v)))
	case lib.EJS_TAG_BIG_INT:
		const limb = 4 // bytes, as the length before them has
		w.bytes(pointer(v)+limb, limb*int(at[lib.TJSBigInt](pointer(v)).Flen1))
	case lib.EJS_TAG_MODULE:
		w.atom(at[lib.TJSModuleDef](pointer(v)).Fmodule_name)
	default:
		w.write(uint64(uint32(pointer(v))))
	}
}

func (w *walk) objectAt(address uintptr) {
	w.flag(address != 0)
	if address != 0 {
		w.value(tagged(lib.EJS_TAG_OBJECT, uint64(address)))
	}
}

func (w *walk) characters(address uintptr) {
	header := *at[uint32](address)
	wide := header >> 31
	w.write(uint64(header))
	w.bytes(characters(tagged(lib.EJS_TAG_STRING, uint64(address))), int(header&^(1<<31))<<wide)
}

// atom writes a name by its text, since atoms are numbered in the order that they are made.
func (w *walk) atom(atom lib.TJSAtom) {
	if atom < lib.EJS_ATOM_END || atom&indexBit != 0 {
		w.write(uint64(atom) + 1)
		return
	}
	w.write(0)
	text := *at[uintptr](w.rt.state().Fatom_array + uintptr(atom)*unsafe.Sizeof(uintptr(0)))
	if at[lib.TJSString](text).F__ccgo4>>30 != lib.EJS_ATOM_TYPE_STRING {
		w.meet(text)
	}
	w.characters(text)
}

// code writes where a function is in its script. Its instructions will not do, since probes change them.
func (w *walk) code(address uintptr) {
	if w.meet(address) {
		code := compiledAt(address)
		w.atom(code.Fdebug.Ffilename)
		w.bytes(code.Fdebug.Fpc2line_buf, int(code.Fdebug.Fpc2line_len))
		w.bytes(code.Fdebug.Fsource, int(min(code.Fdebug.Fsource_len, 200)))
	}
}

func (w *walk) variables(address uintptr, n int) {
	for _, variable := range unsafe.Slice(at[uintptr](address), n) {
		w.variable(variable)
	}
}

func (w *walk) variable(address uintptr) {
	if w.meet(address) {
		w.value(*at[lib.TJSValue](at[lib.TJSVarRef](address).Fpvalue))
	}
}

func (w *walk) object(v Value) {
	o := at[lib.TJSObject](pointer(v.raw))
	w.write(uint64(o.Fclass_id), uint64(o.F__ccgo16&extensibleBit))
	w.objectAt(v.shape().Fproto)
	properties := propertiesOf(v)
	w.write(uint64(len(properties)))
	for _, p := range properties {
		w.atom(p.key)
		w.property(p.flags, p.address)
	}
	w.insides(v)
}

type storedProperty struct {
	key     lib.TJSAtom
	flags   uint32
	address uintptr
}

// propertiesOf lists them as a script finds them: indexes first and in order, however they were added and are stored.
func propertiesOf(v Value) (properties []storedProperty) {
	const size = unsafe.Sizeof(lib.TJSProperty{})
	for i := range v.denseElements() {
		element := storedProperty{lib.TJSAtom(i) | indexBit, lib.MJS_PROP_C_W_E, v.array().elements + uintptr(i)*size}
		properties = append(properties, element)
	}
	first := at[lib.TJSObject](pointer(v.raw)).Fprop
	for i, p := range v.shapeProperties() {
		if p.Fatom != lib.MJS_ATOM_NULL {
			properties = append(properties, storedProperty{p.Fatom, p.F__ccgo0 >> 26, first + uintptr(i)*size})
		}
	}
	rank := func(p storedProperty) lib.TJSAtom { return min(p.key^indexBit, indexBit) }
	slices.SortStableFunc(properties, func(a, b storedProperty) int { return cmp.Compare(rank(a), rank(b)) })
	return properties
}

func (w *walk) property(flags uint32, address uintptr) {
	w.write(uint64(flags))
	switch words := at[[2]uintptr](address); flags & lib.MJS_PROP_TMASK {
	case lib.MJS_PROP_GETSET:
		w.objectAt(words[0])
		w.objectAt(words[1])
	case lib.MJS_PROP_VARREF:
		w.variable(words[0])
	case lib.MJS_PROP_NORMAL:
		w.value(*at[lib.TJSValue](address))
	}
}
