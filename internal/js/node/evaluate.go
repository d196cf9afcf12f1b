package node

import (
	"fmt"
	"slices"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/node/resolve"
)

// evaluate runs a loaded graph, and returns the promise of its end.
func (p *process) evaluate(m *esModule) value {
	var held *engine.Ref
	if thrown, threw := p.rt.Try(func() { held = m.Evaluate().Ref() }); threw {
		p.explainMissingExport(m, thrown)
		p.rt.Throw(thrown)
	}
	defer held.Release()
	if state, reason := held.Value().PromiseState(); state == engine.Rejected {
		p.ForgetRejections(reason)
		p.explainMissingVariable(reason)
	}
	return held.Value()
}

var missingExport = lazy.Regexp(`^Could not find export '(.*)' in module '(.*)'$`)

// explainMissingExport gives the engine's error Node's words, which name the specifier and say what to do.
func (p *process) explainMissingExport(root *esModule, thrown value) {
	found := missingExport().FindStringSubmatch(textOr(property(thrown, "message"), ""))
	if found == nil {
		return
	}
	name := found[1]
	culprit := found[2]
	explain := func(m *esModule, request int, name string) {
		format := "The requested module '%[2]s' does not provide an export named '%[1]s'"
		if m == root && !m.required && m.dependencies[request].format == resolve.CommonJS {
			format = "Named export '%s' not found. The requested module '%s' is a CommonJS module, which may not " +
				"support all module.exports as named exports.\nCommonJS modules can always be imported via the " +
				"default export, for example using:\n\nimport pkg from '%[2]s';\nconst { %[1]s } = pkg;\n"
		}
		p.reword(thrown, fmt.Sprintf(format, name, m.Requests()[request].Specifier))
	}
	isCulprit := func(m *esModule) bool { return m.name == culprit }
	graph := root.graph(everyModule)
	// Of a re-export, the engine blames the module that passes it on.
	if i := slices.IndexFunc(graph, isCulprit); i >= 0 {
		if request, original, ok := graph[i].Reexport(name); ok {
			explain(graph[i], request, original)
			return
		}
	}
	for _, m := range graph {
		if request := slices.IndexFunc(m.dependencies, isCulprit); request >= 0 {
			explain(m, request, name)
			return
		}
	}
}

var wrapperVariable = lazy.Regexp(`^(require|module|exports|__filename|__dirname) is not defined$`)

// explainMissingVariable says why a variable of CommonJS is not there.
func (p *process) explainMissingVariable(thrown value) {
	if thrown.Kind() != engine.Error {
		return
	}
	if found := wrapperVariable().FindStringSubmatch(thrown.Get("message").String()); found != nil {
		message := found[1] + " is not defined in ES module scope"
		if found[1] == "require" {
			message += ", you can use import instead"
		}
		p.reword(thrown, message)
	}
}

// requireESM returns what require gives for an ES module.
//
// https://nodejs.org/api/modules.html#loading-ecmascript-modules-using-require
func (p *process) requireESM(file string, source engine.Source, parent value) value {
	location := resolve.Location{Path: file}
	m := p.esModules[location.URL()]
	if m == nil || m.format != resolve.Module {
		m = p.sourceTextModule(location, source)
		m.required = true
	}
	p.checkNotEvaluating(m, parent)
	p.loadGraph(m)
	p.checkNoCycle(m)
	if slices.ContainsFunc(m.graph(everyModule), func(m *esModule) bool { return m.HasAwait() }) {
		const text = "require() cannot be used on an ESM graph with top-level await. Use import() instead. " +
			"To see where the top-level await comes from, use --experimental-print-required-tla." +
			"\n  From %s \n  Requiring %s "
		p.throwNode("Error", "ERR_REQUIRE_ASYNC_MODULE", text, property(parent, "filename").String(), file)
	}
	if state, reason := p.evaluate(m).PromiseState(); state == engine.Rejected {
		p.rt.Throw(reason)
	}
	namespace := m.Namespace()
	has := func(name string) bool { return namespace.Has(p.rt.String(name)) }
	if has("module.exports") {
		return namespace.Get("module.exports")
	}
	if !has("default") || has("__esModule") {
		return namespace
	}
	return p.markedNamespace(m)
}

// markedNamespace adds __esModule, by which compiled code knows a default export. The bindings stay live.
func (p *process) markedNamespace(m *esModule) value {
	if m.forRequire == nil {
		const text = `export * from "m"; export { default } from "m"; export const __esModule = true;`
		m.forRequire = p.rt.Compile(engine.Source{URL: engine.Internal + "require " + m.name, Text: text})
		for i := range m.forRequire.Requests() {
			m.forRequire.Link(i, m.Module)
		}
		m.forRequire.Evaluate()
	}
	return m.forRequire.Namespace()
}

func (p *process) checkNotEvaluating(m *esModule, parent value) {
	if m.IsEvaluating() {
		const text = "Cannot require() ES Module %s in a cycle. (from %s) A cycle involving require(esm) is not " +
			"allowed to maintain invariants mandated by the ECMAScript specification. " +
			"Try making at least part of the dependency in the graph lazily loaded."
		p.throwNode("Error", "ERR_REQUIRE_CYCLE_MODULE", text, m.Path, property(parent, "filename").String())
	}
}

// checkNoCycle refuses a graph that imports a module whose code is on the stack.
func (p *process) checkNoCycle(root *esModule) {
	for _, m := range root.graph(func(m *esModule) bool { return !m.IsEvaluated() }) {
		for i, dependency := range m.dependencies {
			var kind string
			switch {
			case dependency.IsEvaluating():
				kind = "Module"
			case p.running[dependency.Path]:
				kind = "CommonJS Module"
			default:
				continue
			}
			const text = "Cannot import %s %s in a cycle. (from %s)"
			p.throwNode("Error", "ERR_REQUIRE_CYCLE_MODULE", text, kind, m.Requests()[i].Specifier, m.origin())
		}
	}
}
