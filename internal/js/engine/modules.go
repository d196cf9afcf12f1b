package engine

import (
	"cmp"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// A Request is what a module or import() asks for.
type Request struct {
	Specifier string
	Type      string // the attribute of that name; a pair of quotes if it is there and empty
	Unknown   string // the name of another attribute, if there is one
}

func (r *Context) request(specifier Value, attributes lib.TJSValue) Request {
	request := Request{Specifier: specifier.String()}
	if a := (Value{r, attributes}); a.IsObject() {
		for _, key := range a.Keys(false) {
			if key.String() == "type" {
				request.Type = cmp.Or(a.GetKey(key).String(), `""`)
			} else {
				request.Unknown = key.String()
			}
		}
	}
	return request
}

// A Module is a compiled module. It lives as long as its context, and then stands for an empty one.
type Module struct {
	r   *Context
	ref *Ref
}

func (m *Module) raw() lib.TJSValue {
	m.r.enter()
	if m.ref.Released() {
		return m.r.placeholderModule()
	}
	return m.ref.raw
}

// placeholder is the module that every import resolves to until [Module.Link].
// The engine wants a module's imports as it compiles it, and a browser fetches them later.
const placeholder = "<not linked>"

func (r *Context) placeholderModule() lib.TJSValue {
	if r.builtin[placeholder] == nil {
		r.builtin[placeholder] = r.compile(Source{URL: placeholder}, lib.MJS_EVAL_TYPE_MODULE).Ref()
	}
	return r.builtin[placeholder].raw
}

func onNormalize(tls *libc.TLS, ctx, _, _, self uintptr) (name uintptr) {
	at[Runtime](self).withCString(placeholder, func(p uintptr) { name = lib.Xjs_strdup(tls, ctx, p) })
	return name
}

// Compile parses a module.
func (r *Context) Compile(source Source) *Module {
	r.placeholderModule()
	m := &Module{r, r.compile(source, lib.MJS_EVAL_TYPE_MODULE).Ref()}
	m.mendReexports()
	return m
}

// mendReexports makes an export of an imported name indirect. The engine takes it for a binding of the module's own,
// and so finds the name ambiguous when export * reaches it by two ways.
//
// https://tc39.es/ecma262/#sec-parsemodule
func (m *Module) mendReexports() {
	definition := at[lib.TJSModuleDef](pointer(m.raw()))
	imports := map[int32]lib.TJSImportEntry{}
	first := at[lib.TJSImportEntry](definition.Fimport_entries)
	for _, entry := range unsafe.Slice(first, definition.Fimport_entries_count) {
		if entry.Fis_star == 0 {
			imports[entry.Fvar_idx] = entry
		}
	}
	for i := range m.exports() {
		entry := &m.exports()[i]
		if imported, ok := imports[*indexOf(entry)]; ok && entry.Fexport_type == lib.EJS_EXPORT_TYPE_LOCAL {
			lib.XJS_FreeAtom(m.r.tls, m.r.ctx(), entry.Flocal_name)
			entry.Flocal_name = lib.XJS_DupAtom(m.r.tls, m.r.ctx(), imported.Fimport_name)
			entry.Fexport_type = lib.EJS_EXPORT_TYPE_INDIRECT
			*indexOf(entry) = imported.Freq_module_idx
		}
	}
}

func (m *Module) exports() []lib.TJSExportEntry {
	definition := at[lib.TJSModuleDef](pointer(m.raw()))
	return unsafe.Slice(at[lib.TJSExportEntry](definition.Fexport_entries), definition.Fexport_entries_count)
}

// indexOf returns the index of a local export's variable, or of an indirect export's request. They share a union.
func indexOf(entry *lib.TJSExportEntry) *int32 { return &entry.Fu.Flocal.Fvar_idx }

// Reexport returns the request that an export comes from, and its name there, if it is not the module's own.
func (m *Module) Reexport(name string) (request int, original string, ok bool) {
	for _, entry := range m.exports() {
		if entry.Fexport_type == lib.EJS_EXPORT_TYPE_INDIRECT && m.r.atomValue(entry.Fexport_name).String() == name {
			return int(*indexOf(&entry)), m.r.atomValue(entry.Flocal_name).String(), true
		}
	}
	return 0, "", false
}

// Synthesize returns a module that has no source. Its evaluation calls run, which returns a value for each name.
// The names must differ.
//
// https://tc39.es/ecma262/#sec-synthetic-module-records
func (r *Context) Synthesize(url string, names []string, run func() []Value) *Module {
	var definition uintptr
	r.withCString(url, func(p uintptr) { definition = lib.XJS_NewCModule(r.tls, r.ctx(), p, pointerTo(onEvaluate)) })
	if definition == 0 {
		panic(thrown{})
	}
	for _, name := range names {
		r.withCString(name, func(p uintptr) { check(lib.XJS_AddModuleExport(r.tls, r.ctx(), definition, p)) })
	}
	steps := r.Nameless(func(Call) Value {
		for i, v := range run() {
			r.withCString(names[i], func(p uintptr) {
				lib.XJS_SetModuleExport(r.tls, r.ctx(), definition, p, dup(v.raw))
			})
		}
		return r.Undefined()
	})
	lib.XJS_SetModulePrivateValue(r.tls, r.ctx(), definition, dup(steps.raw))
	return &Module{r, Value{r, tagged(lib.EJS_TAG_MODULE, uint64(definition))}.Ref()}
}

func onEvaluate(tls *libc.TLS, ctx, definition uintptr) int32 {
	result := lib.XJS_Call(tls, ctx, at[lib.TJSModuleDef](definition).Fprivate_value, undefined, 0, 0)
	if result.Ftag == lib.EJS_TAG_EXCEPTION {
		return -1
	}
	return 0
}

// moduleFlags are the bit fields that follow a definition's init_func. The translation gives them no names.
type moduleFlags struct{ hasAwait, _, _, status uint8 }

func (m *Module) flags() *moduleFlags {
	var d lib.TJSModuleDef
	return at[moduleFlags](pointer(m.raw()) + unsafe.Offsetof(d.Finit_func) + unsafe.Sizeof(d.Finit_func))
}

// HasAwait reports whether the module itself has a top-level await.
func (m *Module) HasAwait() bool { return m.flags().hasAwait != 0 }

// IsEvaluating reports whether a call of [Module.Evaluate] has reached the module, and not yet finished with it.
func (m *Module) IsEvaluating() bool { return m.flags().status == lib.EJS_MODULE_STATUS_EVALUATING }

// IsEvaluated reports whether the module has run to its end, or thrown.
func (m *Module) IsEvaluated() bool { return m.flags().status == lib.EJS_MODULE_STATUS_EVALUATED }

func (m *Module) entries() []lib.TJSReqModuleEntry {
	definition := at[lib.TJSModuleDef](pointer(m.raw()))
	return unsafe.Slice(at[lib.TJSReqModuleEntry](definition.Freq_module_entries), definition.Freq_module_entries_count)
}

// Requests returns what the module imports, in order.
func (m *Module) Requests() (requests []Request) {
	for _, entry := range m.entries() {
		requests = append(requests, m.r.request(m.r.atomValue(entry.Fmodule_name), entry.Fattributes))
	}
	return requests
}

// Link says which module answers the i-th request. Both must be of one context.
func (m *Module) Link(i int, dependency *Module) {
	if !m.ref.Released() {
		m.entries()[i].Fmodule = pointer(dependency.raw())
	}
}

// Meta returns the module's import.meta.
func (m *Module) Meta() Value {
	return m.r.own(lib.XJS_GetImportMeta(m.r.tls, m.r.ctx(), pointer(m.raw())))
}

// Evaluate runs a linked graph, and returns the promise of its end. It throws if an import names no export.
func (m *Module) Evaluate() Value {
	return m.r.returned(lib.XJS_EvalFunction(m.r.tls, m.r.ctx(), dup(m.raw())))
}

// Namespace returns the namespace object of a module that has been evaluated.
func (m *Module) Namespace() Value {
	return m.r.own(lib.XJS_GetModuleNamespace(m.r.tls, m.r.ctx(), pointer(m.raw())))
}
