package bindings

import (
	"embed"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/network"
	nodeloop "github.com/loopsim/loopsim/agent/node"
	"github.com/loopsim/loopsim/internal/engine"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/trace"
)

// Node's modules are JavaScript, in Node too, and their ticks and promise jobs are part of
// what is modelled. Each is parsed only if a script asks for it.
//
//go:embed node/*.js
var nodeSources embed.FS

var (
	// parts are the modules that are a property of another.
	parts = map[string]string{
		"fs/promises": "fs.promises", "timers/promises": "timers.promises", "assert/strict": "assert.strict", "path/posix": "path.posix",
	}
	notInNode10       = []string{"fs/promises", "timers/promises", "assert/strict", "path/posix", "worker_threads"}
	unmodelledModules = strings.Fields(`async_hooks child_process cluster console constants crypto dgram diagnostics_channel dns domain
		http http2 https inspector os punycode querystring readline repl stream string_decoder test tls tty v8 vm wasi zlib`)
)

// builtinName returns the name of the built-in module that a specifier asks for, or "". It throws for one that is not modelled.
func (p *process) builtinName(specifier string) string {
	name, prefixed := strings.CutPrefix(specifier, "node:")
	family, _, _ := strings.Cut(name, "/")
	if _, err := nodeSources.Open("node/" + name + ".js"); err == nil || parts[name] != "" {
		if p.loop.Profile().OldLanguage && slices.Contains(notInNode10, name) {
			return ""
		}
		return name
	} else if prefixed || family != "test" && slices.Contains(unmodelledModules, family) {
		p.rt.Throw(p.nodeError("Error", "ERR_NOT_MODELLED", fmt.Sprintf("loopsim does not model the module '%s'", specifier)))
	}
	return ""
}

func (p *process) builtin(name string) value {
	if owner, property, ok := strings.Cut(parts[name], "."); ok {
		return p.builtin(owner).Get(property)
	}
	if _, loaded := p.commonJS[name]; !loaded {
		source, _ := nodeSources.ReadFile("node/" + name + ".js")
		require := p.operation("require", 1, func(a call) any { return p.builtin(a.Arg(0).String()) })
		p.runCommonJS(name, engine.Source{URL: engine.Internal + name, Text: string(source)}, require, "host", p.host())
	}
	return p.commonJS[name].Get("exports")
}

func (p *process) runCommonJS(key string, source engine.Source, require value, more string, args ...value) {
	source.Before, source.After = "(function (exports, require, module, "+more+") {", "\n})"
	function := p.run(source)
	module := p.toJS(dict{{"id", key}, {"filename", key}, {"exports", p.rt.Object()}, {"loaded", false}})
	module.Ref()
	if p.commonJS[key] = module; key == p.main {
		require.Set("main", module)
	}
	finished := false
	defer func() {
		if !finished {
			delete(p.commonJS, key) // a module that threw runs again when it is next required
		}
	}()
	function.Call(module.Get("exports"), append([]value{module.Get("exports"), require, module}, args...)...)
	module.Set("loaded", p.rt.Bool(true))
	finished = true
}

func (p *process) source(file string) engine.Source {
	content, err := p.files.Get(file)
	p.check(err)
	text, err := network.Decode(content.Data, unicode.UTF8)
	if err != nil {
		p.agent.Gap("encoding", file[1:]+": "+err.Error())
	}
	if strings.HasPrefix(text, "#!") {
		text = "//" + text[2:]
	}
	return engine.Source{URL: network.Origin + (&url.URL{Path: file}).EscapedPath(), Text: text}
}

func (p *process) find(specifier, from, condition string) string {
	if address, ok := strings.CutPrefix(specifier, "file://"); ok {
		specifier = network.PercentDecode(address)
	}
	file := p.files.Resolve(specifier, from, condition)
	if file == "" {
		code := map[string]string{"require": "MODULE_NOT_FOUND", "import": "ERR_MODULE_NOT_FOUND"}[condition]
		p.rt.Throw(p.nodeError("Error", code, fmt.Sprintf("Cannot find module '%s'", specifier)))
	}
	return file
}

var moduleSyntax = lazy.Regexp(`(?m)^\s*(import\b[^(]|export\b)|\bimport\.meta\b|\bawait\b`)

// isModule also takes a file that parses only as a module for one, as today's Node does.
func (p *process) isModule(file string) bool {
	if declared := p.files.IsModule(file); declared || path.Ext(file) != ".js" || p.loop.Profile().OldLanguage {
		return declared
	}
	source := p.source(file)
	if !moduleSyntax().MatchString(source.Text) {
		return false
	}
	source.Before, source.After = "(function () {", "\n})"
	_, threw := p.rt.Try(func() { p.rt.Check(source) })
	return threw
}

// https://nodejs.org/api/modules.html
func (p *process) newRequire(from string) value {
	require := p.operation("require", 1, func(a call) any {
		if name := p.builtinName(a.Arg(0).String()); name != "" {
			return p.builtin(name)
		}
		return p.require(p.find(a.Arg(0).String(), from, "require"))
	})
	require.Set("resolve", p.operation("resolve", 1, func(a call) any { return p.find(a.Arg(0).String(), from, "require") }))
	if main, ok := p.commonJS[p.main]; ok {
		require.Set("main", main)
	}
	return require
}

func (p *process) require(file string) value {
	switch _, loaded := p.commonJS[file]; {
	case loaded:
	case path.Ext(file) == ".json":
		p.commonJS[file] = p.toJS(dict{{"exports", p.rt.ParseJSON(p.source(file).Text)}})
		p.commonJS[file].Ref()
	case p.modules[file] != nil || p.isModule(file):
		module := p.module(file)
		switch state, reason := p.evaluate(module).PromiseState(); state {
		case engine.Rejected:
			p.rt.Throw(reason)
		case engine.Pending:
			p.rt.Throw(p.nodeError("Error", "ERR_REQUIRE_ASYNC_MODULE", "require() cannot load a module that uses top-level await"))
		default:
		}
		return module.Namespace()
	default:
		p.runCommonJS(file, p.source(file), p.newRequire(file), "__filename, __dirname", p.toJS(file), p.toJS(path.Dir(file)))
	}
	return p.commonJS[file].Get("exports")
}

func (p *process) evaluate(module *engine.Module) value {
	evaluation := module.Evaluate()
	if state, reason := evaluation.PromiseState(); state == engine.Rejected {
		p.forgetRejections(reason)
	}
	return evaluation
}

// module compiles and links an ES module with all that it imports.
//
// https://nodejs.org/api/esm.html
func (p *process) module(file string) *engine.Module {
	if p.loop.Profile().OldLanguage {
		p.rt.Throw(p.nodeError("Error", "ERR_REQUIRE_ESM", "Node 10 has no ES modules"))
	}
	if p.modules[file] == nil {
		known := maps.Clone(p.modules)
		if thrown, threw := p.rt.Try(func() { p.link(file) }); threw {
			p.modules = known // a graph with a missing part must never run
			p.rt.Throw(thrown)
		}
	}
	return p.modules[file]
}

func (p *process) link(file string) *engine.Module {
	if p.modules[file] != nil {
		return p.modules[file]
	} else if !path.IsAbs(file) || !p.isModule(file) {
		return p.facade(file)
	}
	m := p.compile(p.source(file))
	p.modules[file] = m
	for _, field := range (dict{{"url", "file://" + file}, {"filename", file}, {"dirname", path.Dir(file)}, {"main", file == p.main}}) {
		m.Meta().Set(field.name, p.toJS(field.value))
	}
	for i, request := range m.Requests() {
		m.Link(i, p.link(p.locate(request.Specifier, file)))
	}
	return m
}

func (p *process) locate(specifier, from string) string {
	if name := p.builtinName(specifier); name != "" {
		return name
	}
	return p.find(specifier, from, "import")
}

var commonJSExport = lazy.Regexp(`\bexports\.(\w+)\s*=|defineProperty\(exports,\s*['"](\w+)|module\.exports\s*=\s*\{([^{}]*)`)

// facade returns an ES module that stands for a built-in, JSON or CommonJS one. As in
// Node, the named exports of CommonJS are those that can be read from its text.
func (p *process) facade(file string) *engine.Module {
	var names []string
	load := func(call) any { return p.require(file) }
	if !path.IsAbs(file) {
		load, names = func(call) any { return p.builtin(file) }, mapped(p.builtin(file).Keys(false), value.String)
	} else if path.Ext(file) != ".json" {
		for _, m := range commonJSExport().FindAllStringSubmatch(p.source(file).Text, -1) {
			for entry := range strings.SplitSeq(m[1]+m[2]+m[3], ",") {
				name, _, _ := strings.Cut(strings.ReplaceAll(entry, "(", ":"), ":")
				names = append(names, strings.TrimSpace(name))
			}
		}
	}
	text := "const all = import.meta.load(); export default all;"
	for i, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if quoted := strconv.Quote(name); name != "default" {
			text += fmt.Sprintf("const e%d = all[%s]; export {e%[1]d as %[2]s};", i, quoted)
		}
	}
	m := p.rt.Compile(engine.Source{URL: engine.Internal + "import " + file, Text: text})
	m.Meta().Set("load", p.operation("load", 0, load))
	p.modules[file] = m
	return m
}

// unsettledAwait is the exit code of a process whose top-level await never ends.
const unsettledAwait = 13

func (p *process) runMain() {
	start := &trace.Site{URL: network.Origin + p.main, Line: 1, Column: 1}
	p.guard(start, func() {
		if !p.isModule(p.main) {
			p.enter("script", start)
			p.require(p.main)
			return
		}
		module := p.module(p.main)
		// A module's body runs inside a microtask, so its promise jobs come before its ticks.
		p.loop.Enqueue(core.Microtask{Name: "module script", Site: start, Run: func() { p.guard(start, func() { p.runMainModule(module, start) }) }})
	})
}

func (p *process) runMainModule(module *engine.Module, start *trace.Site) {
	settled := false
	p.evaluate(module).Then(func(reason value, rejected bool) {
		if settled = true; rejected {
			e := scriptEngine{p.Realm}.lasting(reason, start)
			p.loop.NextTick(func() { p.loop.Throw(e) })
		}
	})
	p.loop.OnNaturalExit = func() {
		if !settled && p.loop.ExitCode == 0 {
			p.loop.ExitCode = unsettledAwait
			p.agent.Fail(&agent.Exception{Message: "The top-level await never settled", Site: start})
		}
	}
}

// importLater is import(). Reading a file takes a trip to the thread pool.
func (p *process) importLater(request engine.Request, referrer string, result *promise) {
	from := network.PercentDecode(strings.TrimPrefix(referrer, network.Origin))
	var file string
	attempt := func(step func()) {
		if thrown, threw := p.rt.Try(step); threw {
			result.reject(thrown)
		}
	}
	load := func() {
		attempt(func() {
			module := p.module(file)
			p.evaluate(module).Then(func(reason value, rejected bool) {
				if rejected {
					result.reject(reason)
				} else {
					result.resolve(module.Namespace())
				}
			})
		})
	}
	attempt(func() {
		if file = p.locate(request.Specifier, path.Join("/", from)); path.IsAbs(file) && p.modules[file] == nil {
			p.loop.Submit("import()", nodeloop.FileTrip, load)
		} else {
			p.loop.QueueMicrotask(load)
		}
	})
}
