package scripting

import (
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/tasksources"
)

// An Import is a module request.
type Import struct {
	Specifier string
	Type      string // the "type" attribute: "json", or "" for JavaScript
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
	global  *agent.Global
	network *fetch.Network
	engine  Engine
	known   map[moduleKey]*Module
	importMap
}

// NewModules returns an empty module map.
func NewModules(g *agent.Global, n *fetch.Network, engine Engine) *Modules {
	return &Modules{global: g, network: n, engine: engine, known: map[moduleKey]*Module{}}
}

// fetch fetches a module and all that it imports. done is called in a later
// task, with an error if some part of the graph could not be fetched.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-module-script-tree
func (ms *Modules) fetch(url, moduleType string, done func(*Module, error)) {
	m := ms.fetchSingle(moduleKey{url, moduleType})
	if m.fetched {
		ms.global.QueueTask(tasksources.Networking, "module "+fetch.Short(url), func() { ms.fetchGraph(m, done) })
	} else {
		ms.fetchGraph(m, done)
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

// https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-single-module-script
func (ms *Modules) fetchSingle(key moduleKey) *Module {
	if m := ms.known[key]; m != nil {
		return m
	}
	m := &Module{URL: key.url, Type: key.moduleType}
	ms.known[key] = m
	ms.network.Fetch(ms.global, network.Request{URL: key.url}, func(response *network.Response) {
		source, err := SourceOf(ms.global, response, unicode.UTF8)
		source.URL = key.url
		essence := response.Essence()
		switch {
		case err != nil:
			m.failure = err
		case m.Type == "" && IsJavaScript(response), m.Type == "json" && strings.HasSuffix(essence, "json"):
			ms.parse(m, source)
		default:
			m.failure = &loadError{key.url, "a module cannot have the MIME type " + essence}
		}
		m.fetched = true
		for _, resume := range m.waiting {
			resume()
		}
		m.waiting = nil
	})
	return m
}

// https://html.spec.whatwg.org/multipage/webappapis.html#creating-a-javascript-module-script
func (ms *Modules) parse(m *Module, source Source) {
	var imports []Import
	imports, m.parseError = ms.engine.Compile(m, source)
	for _, i := range imports {
		url, err := ms.Resolve(i.Specifier, m.URL)
		if err != nil {
			m.requests = nil
			m.parseError = ms.engine.TypeError(err.Error())
			return
		}
		m.requests = append(m.requests, moduleKey{url, i.Type})
	}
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
					m.Dependencies = append(m.Dependencies, ms.fetchSingle(key))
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
	ms.evaluate(m, func(err error) {
		if err != nil {
			ms.global.ReportException(err)
		}
	})
}

func (ms *Modules) evaluate(m *Module, done func(error)) {
	ms.global.Loop.Call(func() {
		if err := m.ParseError(); err != nil {
			done(err)
		} else {
			ms.engine.Evaluate(m, done)
		}
	})
}

// Import is import(): it fetches and runs a module, and tells done how that ended.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#hostloadimportedmodule
func (ms *Modules) Import(request Import, referrer string, done func(*Module, error)) {
	url, err := ms.Resolve(request.Specifier, referrer)
	if err != nil {
		done(nil, ms.engine.TypeError(err.Error()))
		return
	}
	ms.fetch(url, request.Type, func(m *Module, err error) {
		if err != nil {
			done(nil, ms.engine.TypeError(err.Error()))
		} else {
			ms.evaluate(m, func(err error) { done(m, err) })
		}
	})
}

type loadError struct{ url, reason string }

func (e *loadError) Error() string {
	return "Failed to load the script " + fetch.Short(e.url) + ": " + e.reason
}

// SourceOf returns the script in a response, or why there is none.
func SourceOf(g *agent.Global, response *network.Response, fallback encoding.Encoding) (Source, error) {
	if err := response.Failure(); err != nil {
		return Source{}, &loadError{response.URL, err.Error()}
	}
	text, err := fetch.Text(response, fallback)
	if err != nil {
		// A browser runs it all the same, and the damage is often in a comment.
		g.Loop.Gap("encoding", fetch.Short(response.URL)+": "+err.Error())
	}
	return Source{URL: response.URL, Text: text}, nil
}
