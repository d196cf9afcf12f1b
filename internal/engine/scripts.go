package engine

import (
	"strings"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/agent/cost"
)

// A Source is the text of a script, and where in its file that text begins.
type Source struct {
	URL          string
	Text         string
	Line, Column int // counted from 1; 0 is taken as 1
	// Before and After, if set, wrap the text without moving it. Before must be one line.
	Before, After string
}

// Run compiles and runs a classic script, and returns its completion value.
func (r *Runtime) Run(source Source) Value {
	return r.returned(lib.XJS_EvalFunction(r.tls, r.ctx, dup(r.compile(source, lib.MJS_EVAL_TYPE_GLOBAL).raw)))
}

// Check throws if a classic script has a syntax error.
func (r *Runtime) Check(source Source) { r.compile(source, lib.MJS_EVAL_TYPE_GLOBAL) }

func (r *Runtime) compile(source Source, kind int32) Value {
	var result lib.TJSValue
	flags := kind | lib.MJS_EVAL_FLAG_COMPILE_ONLY
	// The engine takes no starting position, so white space stands in for what precedes the text.
	padding := strings.Repeat("\n", max(source.Line-1, 0)) + strings.Repeat(" ", max(source.Column-1, 0))
	r.sites.remember(source)
	r.host.Work(cost.SourceByte, len(source.Text))
	if source.Line <= 1 && source.Before != "" {
		r.noteShift(source.URL, 1, shift{1, len(source.Before)})
	}
	text := r.mendForAwait(source.URL, source.Before+padding+source.Text+source.After)
	r.withCString(source.URL, func(name uintptr) {
		r.withCString(text, func(p uintptr) { result = lib.XJS_Eval(r.tls, r.ctx, p, lib.Size_t(len(text)), name, flags) })
	})
	mendYieldStar(result)
	return r.own(result)
}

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
