package scripting

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/web/csp"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/tasksources"
)

// An Import is a module request.
type Import struct {
	Specifier string
	Type      string // the "type" attribute, or "" for JavaScript
	Unknown   string // the name of an attribute other than that, if there is one
}

// A Module is a module script.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#module-script
type Module struct {
	URL, Type string
	// Record belongs to the engine.
	Record any
	// Dependencies has a module for each import, once the graph is being fetched.
	Dependencies []*Module

	requests   []moduleKey
	parseError error
	failure    error // why it could not be fetched
	fetched    bool
	waiting    []func()
}

type moduleKey struct{ url, moduleType string }

func (m *Module) imports() []moduleKey {
	if m == nil {
		return nil
	}
	return m.requests
}

// Modules is the module map of one global object, with its import map.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#module-map
type Modules struct {
	global *agent.Global
	origin string
	// nonce is the latest that a script element had. It stands for that of the script which an import comes from.
	nonce  string
	load   func(network.Request, func(*network.Response))
	engine Engine
	known  map[moduleKey]*Module
	importMap
}

// NewModules returns an empty module map, for a global object of an origin.
func NewModules(g *agent.Global, origin string, n *fetch.Network, engine Engine) *Modules {
	load := func(request network.Request, done func(*network.Response)) {
		n.Load(g, request, fetch.Initiator{Type: "script"}, func(r *network.Response, _ fetch.Timing) { done(r) })
	}
	return &Modules{
		global: g, origin: origin, load: load, engine: engine, known: map[moduleKey]*Module{},
		importMap: importMap{resolved: map[string]map[string]bool{}},
	}
}

// fetch fetches a module and all that it imports. done is called in a later
// task, with an error if some part of the graph could not be fetched.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-module-script-tree
func (ms *Modules) fetch(key moduleKey, integrity string, done func(*Module, error)) {
	m := ms.fetchSingle(key, integrity)
	ms.afterFetching(m, func() { ms.fetchGraph(m, done) })
}

// afterFetching runs steps in a later task, once the module itself has come or failed to.
func (ms *Modules) afterFetching(m *Module, steps func()) {
	if m.fetched {
		ms.global.QueueTask(tasksources.Networking, "module "+fetch.Short(m.URL), steps)
	} else {
		m.waiting = append(m.waiting, steps)
	}
}

// fetchInline is [Modules.fetch] for a module whose text is at hand. It calls done at once if nothing is missing.
func (ms *Modules) fetchInline(source Source, baseURL string, done func(*Module, error)) {
	m := &Module{URL: baseURL, fetched: true}
	ms.parse(m, source)
	ms.fetchGraph(m, done)
}

// FetchMain is [Modules.fetchInline] for a worker's own script, which other modules can import.
func (ms *Modules) FetchMain(source Source, done func(*Module, error)) {
	m := &Module{URL: source.URL, fetched: true}
	ms.known[moduleKey{url: source.URL}] = m
	ms.parse(m, source)
	ms.fetchGraph(m, done)
}

// IsJavaScript reports whether a response has a JavaScript MIME type.
func IsJavaScript(response *network.Response) bool {
	return slices.Contains(javaScriptTypes, response.Essence())
}

// fits reports whether a response has the MIME type of a type of module.
func fits(response *network.Response, moduleType string) bool {
	switch essence := response.Essence(); moduleType {
	case "json":
		return essence == "application/json" || essence == "text/json" || strings.HasSuffix(essence, "+json")
	case "css":
		return essence == "text/css"
	default:
		return IsJavaScript(response)
	}
}

// https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-single-module-script
func (ms *Modules) fetchSingle(key moduleKey, integrity string) *Module {
	if m := ms.known[key]; m != nil {
		return m
	}
	m := &Module{URL: key.url, Type: key.moduleType}
	ms.known[key] = m
	integrity = cmp.Or(integrity, ms.integrity[key.url])
	ms.load(network.Request{URL: key.url}, func(response *network.Response) {
		response = fetch.Shared(ms.global, response, ms.origin, false)
		source, err := SourceOf(ms.global, checked(asUTF8(response), integrity), unicode.UTF8)
		m.URL = fetch.FinalURL(key.url, response)
		source.URL = m.URL
		switch {
		case err != nil:
			m.failure = err
		case fits(response, m.Type):
			ms.parse(m, source)
		default:
			m.failure = &loadError{key.url, "a module cannot have the MIME type " + response.Essence()}
		}
		m.fetched = true
		for _, resume := range m.waiting {
			resume()
		}
		m.waiting = nil
	})
	return m
}

// checkPolicy is for a module that another script imports.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#fetch-destination-from-module-type
func (ms *Modules) checkPolicy(key moduleKey) {
	use := csp.Use{Kind: csp.Script, URL: key.url, Nonce: ms.nonce, Digests: ms.integrity[key.url]}
	switch key.moduleType {
	case "json":
		use.Kind = csp.Connection
	case "css":
		use.Kind = csp.Style
	}
	csp.Check(ms.global, use)
}

// asUTF8 drops the charset of a response, which modules and the scripts of workers do not heed.
func asUTF8(response *network.Response) *network.Response {
	plain := *response
	plain.Type = response.Essence()
	return &plain
}

// WorkerSource is [SourceOf] for a script that a worker runs or imports.
func WorkerSource(g *agent.Global, response *network.Response) (Source, error) {
	return SourceOf(g, asUTF8(response), unicode.UTF8)
}

// https://html.spec.whatwg.org/multipage/webappapis.html#creating-a-javascript-module-script
func (ms *Modules) parse(m *Module, source Source) {
	var imports []Import
	noteOwnJobs(ms.global, source)
	imports, m.parseError = ms.engine.Compile(m, source)
	for _, i := range imports {
		key, err := ms.keyOf(i, m.URL)
		if err != nil {
			name := "TypeError"
			if i.Unknown != "" {
				name = "SyntaxError"
			}
			m.requests = nil
			m.parseError = ms.engine.NewError(name, err.Error())
			return
		}
		m.requests = append(m.requests, key)
	}
}

// https://html.spec.whatwg.org/multipage/webappapis.html#hostloadimportedmodule
func (ms *Modules) keyOf(i Import, referrer string) (moduleKey, error) {
	if i.Unknown != "" {
		return moduleKey{}, fmt.Errorf("%q is not an import attribute", i.Unknown)
	}
	// https://html.spec.whatwg.org/multipage/webappapis.html#module-type-allowed
	if i.Type != "" && i.Type != "json" && (i.Type != "css" || ms.global.Document == nil) {
		return moduleKey{}, fmt.Errorf("%s is not a type of module that can be imported here", i.Type)
	}
	url, err := ms.Resolve(i.Specifier, referrer)
	return moduleKey{url, i.Type}, err
}

// https://html.spec.whatwg.org/multipage/webappapis.html#fetch-the-descendants-of-and-link-a-module-script
func (ms *Modules) fetchGraph(root *Module, done func(*Module, error)) {
	var (
		visited = map[*Module]bool{}
		pending int
		failure error
		visit   func(*Module)
	)
	visit = func(m *Module) {
		if visited[m] {
			return
		}
		visited[m] = true
		pending++
		descend := func() {
			if failure == nil {
				failure = m.failure
			}
			for i, key := range m.requests {
				if i == len(m.Dependencies) {
					ms.checkPolicy(key)
					m.Dependencies = append(m.Dependencies, ms.fetchSingle(key, ""))
				}
				visit(m.Dependencies[i])
			}
			pending--
			if pending == 0 {
				done(root, failure)
			}
		}
		if m.fetched {
			descend()
		} else {
			m.waiting = append(m.waiting, descend)
		}
	}
	visit(root)
}

// ParseError returns the first error in the source of a fetched graph, or nil.
func (m *Module) ParseError() error { return m.firstParseError(map[*Module]bool{}) }

// firstParseError looks depth first, so that the answer does not depend on which fetch ended first.
func (m *Module) firstParseError(visited map[*Module]bool) error {
	if visited[m] || m.parseError != nil {
		return m.parseError
	}
	visited[m] = true
	for _, d := range m.Dependencies {
		if err := d.firstParseError(visited); err != nil {
			return err
		}
	}
	return nil
}

// Run runs a module whose graph has been fetched, and reports its exception.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#run-a-module-script
func (ms *Modules) Run(m *Module) {
	ended := false
	ms.Evaluate(m, func(err error) {
		ended = true
		if err != nil {
			ms.global.ReportException(err)
		}
	})
	if !ended {
		noteOwnModuleOrder(ms.global, m)
	}
}

// Evaluate is [Modules.Run] for a caller that deals with the outcome.
func (ms *Modules) Evaluate(m *Module, done func(error)) {
	ms.global.Loop.Call(func() {
		if err := m.ParseError(); err != nil {
			done(err)
		} else {
			ms.engine.Evaluate(m, done)
		}
	})
}

// Import is import(): it fetches and runs a module, and tells done how that ended.
func (ms *Modules) Import(request Import, referrer string, done func(*Module, error)) {
	key, err := ms.keyOf(request, referrer)
	if err != nil {
		done(nil, ms.engine.NewError("TypeError", err.Error()))
		return
	}
	ms.checkPolicy(key)
	ms.fetch(key, "", func(m *Module, err error) {
		if err != nil {
			done(nil, ms.engine.NewError("TypeError", err.Error()))
		} else {
			ms.Evaluate(m, func(err error) { done(m, err) })
		}
	})
}
