package web

import (
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/web/scripting"
	"github.com/loopsim/loopsim/trace"
)

// scriptEngine is the realm as package scripting sees it.
type scriptEngine struct{ *Realm }

func engineSource(s scripting.Source) (engine.Source, *trace.Site) {
	source := engine.Source{URL: s.URL, Text: s.Text, Line: s.Start.Line, Column: s.Start.Column, Streamed: s.Fetched}
	return source, &trace.Site{URL: s.URL, Line: max(s.Start.Line, 1), Column: max(s.Start.Column, 1)}
}

func (e scriptEngine) RunClassic(s scripting.Source) error {
	source, start := engineSource(s)
	e.Enter("script", start)
	if thrown, threw := e.rt.Try(func() { e.rt.Run(source) }); threw && e.loop.Err() == nil {
		return e.exception(thrown, start)
	}
	return nil
}

// CheckSyntax compiles a classic script without running it.
func (e scriptEngine) CheckSyntax(s scripting.Source) error {
	source, start := engineSource(s)
	if thrown, threw := e.rt.Try(func() { e.rt.Check(source) }); threw {
		return e.exception(thrown, start)
	}
	return nil
}

// A moduleRecord is a compiled module.
type moduleRecord struct {
	*engine.Module
	start  *trace.Site
	linked bool
	// linkError is the message of the error that linking gave. The engine cannot try again.
	linkError string
}

func (e scriptEngine) Compile(m *scripting.Module, s scripting.Source) (imports []scripting.Import, err error) {
	source, start := engineSource(s)
	thrown, threw := e.rt.Try(func() {
		record := &moduleRecord{start: start}
		switch m.Type {
		case "json":
			record.Module = e.exportDefault(m.URL, e.rt.ParseJSON(source.Text))
		case "css":
			record.Module = e.exportDefault(m.URL, e.ToJS(styleSheet{style.NewSheet(m.URL, source.Text)}))
		default:
			record.Module = e.rt.Compile(source)
			record.Meta().Set("url", e.rt.String(m.URL))
			record.Meta().Set("resolve", e.Operation("resolve", 1, func(a call) any {
				return must(e.modules().Resolve(a.Arg(0).String(), m.URL))(e.Realm)
			}))
		}
		for _, request := range record.Requests() {
			imports = append(imports, scripting.Import(request))
		}
		m.Record = record
	})
	if threw {
		return nil, e.Lasting(thrown, start)
	}
	return imports, nil
}

// https://tc39.es/ecma262/#sec-create-default-export-synthetic-module
func (r *Realm) exportDefault(url string, v value) *engine.Module {
	exported := v.Ref()
	return r.rt.Synthesize(url, []string{"default"}, func() []value { return []value{exported.Value()} })
}

// Lasting describes an exception that is reported again each time that its module is run.
func (r *Realm) Lasting(thrown value, entry *trace.Site) *agent.Exception {
	exception := r.exception(thrown, entry)
	exception.Value = thrown.Ref()
	return exception
}

func (e scriptEngine) NewError(name, message string) error {
	thrown, _ := e.rt.Try(func() { e.rt.Throw(e.rt.NewError(name, message)) })
	return e.Lasting(thrown, nil)
}

func link(m *scripting.Module) *moduleRecord {
	record := m.Record.(*moduleRecord)
	if !record.linked {
		record.linked = true
		for i, dependency := range m.Dependencies {
			record.Link(i, link(dependency).Module)
		}
	}
	return record
}

func (e scriptEngine) Evaluate(m *scripting.Module, done func(error)) {
	record := link(m)
	e.Enter("module script", record.start)
	thrown, threw := e.rt.Try(func() {
		if record.linkError != "" {
			e.rt.Throw(e.rt.NewError("SyntaxError", record.linkError))
		}
		evaluation := record.Evaluate()
		if state, reason := evaluation.PromiseState(); state == engine.Rejected {
			e.ForgetRejections(reason)
		}
		evaluation.Then(func(reason value, rejected bool) {
			if rejected {
				done(e.exception(reason, record.start))
			} else {
				done(nil)
			}
		})
	})
	if threw && e.loop.Err() == nil {
		e.rt.Try(func() { record.linkError = thrown.Get("message").String() })
		done(scripting.LinkError{Err: e.Lasting(thrown, record.start)})
	}
}

// ForgetRejections hides the promises that the engine makes for a module's own code, which no script can handle.
func (r *Realm) ForgetRejections(reason value) {
	for id, rejection := range r.rejections {
		if !rejection.Outstanding && r.ToJS(rejection.Reason).Is(reason) {
			r.markHandled(id) // this queues nothing, so the map's order does not show
		}
	}
}

// Import implements [engine.Host].
func (h engineHost) Import(request engine.Request, referrer string, resolve, reject value) {
	r := h.realmOf(resolve.Context())
	p := r.PromiseOf(resolve, reject)
	if r.process != nil {
		r.process.Import(request, referrer, p)
		return
	}
	r.modules().Import(scripting.Import(request), r.baseURLOf(referrer), func(m *scripting.Module, err error) {
		if err != nil {
			p.Reject(err)
		} else {
			p.ResolveWith(func() any { return m.Record.(*moduleRecord).Namespace() })
		}
	})
}

// evaluated is the name that the engine gives to the code of eval and Function.
const evaluated = "<input>"

// baseURLOf returns what import() resolves against in a script. Code in a string has the base URL of its caller.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#concept-script-base-url
func (r *Realm) baseURLOf(script string) string {
	if script == evaluated {
		for _, site := range r.engine.Sites(sampleDepth) {
			if site.URL != evaluated {
				script = site.URL
				break
			}
		}
	}
	if d := r.global.Document; d != nil && script == d.URL || script == evaluated {
		return r.baseURL()
	}
	return script
}
