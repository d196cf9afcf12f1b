package web

import (
	"encoding/json"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/web/scripting"
	"github.com/loopsim/loopsim/trace"
)

// scriptEngine is the realm as package scripting sees it.
type scriptEngine struct{ *Realm }

func engineSource(s scripting.Source) (engine.Source, *trace.Site) {
	return engine.Source{URL: s.URL, Text: s.Text, Line: s.Start.Line, Column: s.Start.Column},
		&trace.Site{URL: s.URL, Line: max(s.Start.Line, 1), Column: max(s.Start.Column, 1)}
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
	start     *trace.Site
	linked    bool
	linkError error
}

func (e scriptEngine) Compile(m *scripting.Module, s scripting.Source) (imports []scripting.Import, err error) {
	source, start := engineSource(s)
	thrown, threw := e.rt.Try(func() {
		if m.Type == "json" {
			e.rt.ParseJSON(source.Text)
			quoted, _ := json.Marshal(source.Text) // a string always has a JSON form
			source.Text = "export default JSON.parse(" + string(quoted) + ")"
		}
		record := &moduleRecord{Module: e.rt.Compile(source), start: start}
		for _, request := range record.Requests() {
			imports = append(imports, scripting.Import(request))
		}
		m.Record = record
		record.Meta().Set("url", e.rt.String(m.URL))
		record.Meta().Set("resolve", e.Operation("resolve", 1, func(a call) any {
			return must(e.modules().Resolve(a.Arg(0).String(), m.URL))(e.Realm)
		}))
	})
	if threw {
		return nil, e.Lasting(thrown, start)
	}
	return imports, nil
}

// Lasting describes an exception that is reported again each time that its module is run.
func (r *Realm) Lasting(thrown value, entry *trace.Site) *agent.Exception {
	exception := r.exception(thrown, entry)
	exception.Value = thrown.Ref()
	return exception
}

func (e scriptEngine) TypeError(message string) error {
	thrown, _ := e.rt.Try(func() { e.rt.ThrowTypeError(message) })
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
	if record.linkError == nil {
		thrown, threw := e.rt.Try(func() {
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
		if !threw || e.loop.Err() != nil {
			return
		}
		record.linkError = e.Lasting(thrown, record.start)
	}
	done(record.linkError)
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
	if d := r.global.Document; d != nil && referrer == d.URL || referrer == "<input>" {
		referrer = r.baseURL()
	}
	r.modules().Import(scripting.Import(request), referrer, func(m *scripting.Module, err error) {
		if err != nil {
			p.Reject(err)
		} else {
			p.ResolveWith(func() any { return m.Record.(*moduleRecord).Namespace() })
		}
	})
}
