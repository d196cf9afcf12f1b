package engine

import (
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// A Request is what a module or import() asks for.
type Request struct{ Specifier, Type string }

func (r *Runtime) request(specifier Value, attributes lib.TJSValue) Request {
	request := Request{Specifier: specifier.String()}
	if a := (Value{r, attributes}); a.IsObject() && !a.Get("type").IsUndefined() {
		request.Type = a.Get("type").String()
	}
	return request
}

// A Module is a compiled module. It lives as long as its runtime.
type Module struct {
	r   *Runtime
	raw lib.TJSValue
}

// placeholder is the module that every import resolves to until [Module.Link].
// The engine wants a module's imports as it compiles it, and a browser fetches them later.
const placeholder = "<not linked>"

func (r *Runtime) prepareModules(self uintptr) {
	lib.XJS_SetModuleLoaderFunc(r.tls, r.rt, pointerTo(onNormalize), 0, self)
	r.Compile(Source{URL: placeholder})
}

func onNormalize(tls *libc.TLS, ctx, _, _, self uintptr) (name uintptr) {
	at[Runtime](self).withCString(placeholder, func(p uintptr) { name = lib.Xjs_strdup(tls, ctx, p) })
	return name
}

// Compile parses a module.
func (r *Runtime) Compile(source Source) *Module {
	return &Module{r, dup(r.compile(source, lib.MJS_EVAL_TYPE_MODULE).raw)}
}

func (m *Module) entries() []lib.TJSReqModuleEntry {
	definition := at[lib.TJSModuleDef](pointer(m.raw))
	return unsafe.Slice(at[lib.TJSReqModuleEntry](definition.Freq_module_entries), definition.Freq_module_entries_count)
}

// Requests returns what the module imports, in order.
func (m *Module) Requests() (requests []Request) {
	for _, entry := range m.entries() {
		requests = append(requests, m.r.request(m.r.atomValue(entry.Fmodule_name), entry.Fattributes))
	}
	return requests
}

// Link says which module answers the i-th request.
func (m *Module) Link(i int, dependency *Module) { m.entries()[i].Fmodule = pointer(dependency.raw) }

// Meta returns the module's import.meta.
func (m *Module) Meta() Value {
	return m.r.own(lib.XJS_GetImportMeta(m.r.tls, m.r.ctx, pointer(m.raw)))
}

// Evaluate runs a linked graph, and returns the promise of its end. It throws if an import names no export.
func (m *Module) Evaluate() Value {
	return m.r.returned(lib.XJS_EvalFunction(m.r.tls, m.r.ctx, dup(m.raw)))
}

// Namespace returns the namespace object of a module that has been evaluated.
func (m *Module) Namespace() Value {
	return m.r.own(lib.XJS_GetModuleNamespace(m.r.tls, m.r.ctx, pointer(m.raw)))
}
