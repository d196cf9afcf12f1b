package engine

import (
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
)

type (
	getTrap = func(*libc.TLS, uintptr, lib.TJSValue, lib.TJSAtom, lib.TJSValue) lib.TJSValue
	setTrap = func(*libc.TLS, uintptr, lib.TJSValue, lib.TJSAtom, lib.TJSValue, lib.TJSValue, int32) int32
)

// meterProxies charges for each read and write through a proxy, which V8 can neither cache nor inline.
func (r *Runtime) meterProxies() {
	class := r.classOf(lib.EJS_CLASS_PROXY)
	r.proxyMethods = at[lib.TJSClassExoticMethods](class.Fexotic)
	class.Fexotic = r.alloc(int(unsafe.Sizeof(*r.proxyMethods)))
	metered := at[lib.TJSClassExoticMethods](class.Fexotic)
	*metered = *r.proxyMethods
	metered.Fget_property = pointerTo(onProxyGet)
	metered.Fset_property = pointerTo(onProxySet)
}

func onProxyGet(tls *libc.TLS, ctx uintptr, proxy lib.TJSValue, key lib.TJSAtom, receiver lib.TJSValue) lib.TJSValue {
	r := contextAt(ctx)
	r.Work(cost.ProxyTrap, 1)
	return (*(*getTrap)(unsafe.Pointer(&r.proxyMethods.Fget_property)))(tls, ctx, proxy, key, receiver)
}

func onProxySet(
	tls *libc.TLS, ctx uintptr, proxy lib.TJSValue, key lib.TJSAtom, value, receiver lib.TJSValue, flags int32,
) int32 {
	r := contextAt(ctx)
	r.Work(cost.ProxyTrap, 1)
	r.Work(cost.RuntimeCall, 1) // to store in the target, or to check the trap against it
	return (*(*setTrap)(unsafe.Pointer(&r.proxyMethods.Fset_property)))(tls, ctx, proxy, key, value, receiver, flags)
}
