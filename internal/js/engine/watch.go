package engine

import (
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// A watcher is told of the properties that an object is asked for and does not have.
type watcher struct {
	owner  *realm
	missed func(self Value, name string)
}

// A miss is a look-up that a watcher has been told of.
type miss struct {
	object uintptr
	name   lib.TJSAtom
}

// watchers are those of a runtime.
type watchers struct {
	byObject map[uintptr]watcher
	// Each use of a node's member passes several watched prototypes, so recent misses take a short cut.
	recent *[1024]miss
}

// Watch makes an ordinary object, a function or the global object call missed when it is asked for a property that it
// does not have, at least the first time. That may define the property. It takes no virtual time.
func (v Value) Watch(missed func(self Value, name string)) {
	r := v.r
	if r.watchers.byObject == nil {
		r.watchers = watchers{map[uintptr]watcher{}, new([1024]miss)}
	}
	address := pointer(v.raw)
	if _, reused := r.watchers.byObject[address]; reused {
		clear(r.watchers.recent[:])
	}
	r.watchers.byObject[address] = watcher{r.realm, missed}
	r.watched = append(r.watched, address)
	r.classOf(int(v.class())).Fexotic = r.missTrap
	at[lib.TJSObject](address).F__ccgo16 |= exoticBit
}

// dropWatchers forgets those of a context that is being freed.
func (r *Context) dropWatchers() {
	for _, address := range r.watched {
		if r.watchers.byObject[address].owner == r.realm {
			delete(r.watchers.byObject, address)
		}
	}
	if r.watched != nil {
		clear(r.watchers.recent[:])
	}
}

func (r *Runtime) newMissTrap() uintptr {
	p := r.alloc(int(unsafe.Sizeof(lib.TJSClassExoticMethods{})))
	at[lib.TJSClassExoticMethods](p).Fget_own_property = pointerTo(onMiss)
	return p
}

func onMiss(tls *libc.TLS, ctx, descriptor uintptr, object lib.TJSValue, atom lib.TJSAtom) int32 {
	r := contextAt(ctx)
	m := miss{pointer(object), atom}
	if recent := r.watchers.recent; recent != nil && recent[m.slot()] == m {
		return 0
	}
	w, watched := r.watchers.byObject[m.object]
	if !watched {
		return onHole(tls, r, object)
	}
	return w.tell(tls, descriptor, Value{w.owner.owner, object}, m)
}

func (m miss) slot() uintptr { return (m.object>>4*31 + uintptr(m.name)) % 1024 }

func (w watcher) tell(tls *libc.TLS, descriptor uintptr, self Value, m miss) (status int32) {
	r := self.r
	mark := r.Mark()
	defer func() {
		if caught(recover()) {
			status = -1
		}
		r.Release(mark)
	}()
	key, isString := r.keyOf(m.name)
	if !isString || key.Index >= 0 {
		return 0
	}
	w.missed(self, key.name)

	self.makeOrdinary()
	status = lib.XJS_GetOwnProperty(tls, r.ctx(), descriptor, self.raw, m.name)
	at[lib.TJSObject](m.object).F__ccgo16 |= exoticBit
	if _, lasts := r.names[m.name]; lasts {
		r.watchers.recent[m.slot()] = m
	}
	return status
}
