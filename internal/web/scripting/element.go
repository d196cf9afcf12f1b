package scripting

import (
	"cmp"

	"golang.org/x/net/html/charset"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/activity"
	"github.com/loopsim/loopsim/internal/dom/chardata"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/parser"
	"github.com/loopsim/loopsim/internal/web/csp"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// A script is the state of a script element.
//
// https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model
type script struct {
	element                                   *dom.Node
	started, parserInserted, inOrderByDefault bool
	kind                                      string // "classic", "module" or "importmap"
	external, ready                           bool
	site                                      *trace.Site // where the element came from
	unblock                                   func()      // lets frames run, if it is set

	// The result is one of these.
	source  Source
	module  *Module
	failure error
}

var scripts dom.Key[script]

// Async returns a script element's async property, which starts true on one that a script made.
func Async(element *dom.Node) bool {
	return element.HasAttr("async") || !scripts.Of(element).inOrderByDefault
}

// SetAsync sets a script element's async property.
func SetAsync(element *dom.Node, async bool) {
	scripts.Of(element).inOrderByDefault = true
	if async {
		element.SetAttr("async", "")
	} else {
		element.RemoveAttr("async")
	}
}

// LetRun lets the scripts in parsed markup run once they are inserted, as those of innerHTML never do.
func LetRun(fragment *dom.Node) {
	for n := range fragment.Descendants() {
		if isScript(n) {
			*scripts.Of(n) = script{}
		}
	}
}

// changed runs the script element's steps for cloning, connection, and changes to its children and src.
func (l *Loader) changed(c *dom.Change) {
	switch n := c.Target; {
	case c.Kind == dom.Settled:
		var connected []*dom.Node
		for _, added := range c.Added {
			for d := range added.ShadowIncluding() {
				if isScript(d) || elements.HoldsFrame(d) {
					connected = append(connected, d)
				}
			}
		}
		// BROWSERS: only a new child counts, not a removal or a change to some text.
		if isScript(n) && len(c.Added) > 0 {
			l.prepareUnlessParsed(n)
		}
		for _, element := range connected {
			if isScript(element) {
				l.prepareUnlessParsed(element)
			} else {
				l.FrameConnected(element)
			}
		}
	case !isScript(n):
	case c.Kind == dom.Created && c.Previous != nil:
		scripts.Of(n).started = scripts.Of(c.Previous).started
	case c.Kind == dom.Created:
		// Only the document's parser leaves an origin. Scripts from innerHTML never run.
		byParser := parser.OriginOf(n) != nil
		*scripts.Of(n) = script{
			started:          !byParser,
			parserInserted:   n.Document() == l.window.Document,
			inOrderByDefault: true,
		}
	case c.Kind == dom.Attributes && namesSource(n, c.Attribute):
		if ref, _ := sourceOf(n); ref != "" {
			l.prepareUnlessParsed(n)
		}
	case c.Kind == dom.Attributes && c.Attribute == dom.Name{Local: "async"}:
		scripts.Of(n).inOrderByDefault = true
	}
}

func (l *Loader) prepareUnlessParsed(element *dom.Node) {
	if !scripts.Of(element).parserInserted {
		l.prepare(element)
	}
}

// https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element
func (l *Loader) prepare(element *dom.Node) {
	s := scripts.Of(element)
	if s.started || !isScript(element) { // the parser also stops at one of MathML, which is no script
		return
	}
	// 2-4. A parser's script that does not run now can be made to later, as if inserted.
	byParser := s.parserInserted
	s.parserInserted = false
	s.element = element
	s.kind = kindOf(element)
	ref, external := sourceOf(element)
	s.external = external
	text := chardata.OfChildren(element)
	// 6-13. Only a connected script with content and a known type runs.
	if !s.external && text == "" || !element.IsConnected() || s.kind == "" {
		s.inOrderByDefault = s.inOrderByDefault && !byParser
		return
	}
	// 14-21. From here on it never runs again.
	s.started = true
	s.parserInserted = byParser
	if element.Document() != l.window.Document || l.NoScripts || l.window.Discarded() ||
		s.kind == "classic" && !wanted(element) {
		return
	}
	s.source = Source{URL: l.window.Document.URL, Text: text}
	s.site = l.window.Loop.Site()
	if origin := parser.OriginOf(element); origin != nil {
		s.source.Start = origin.Content()
		s.site = &trace.Site{URL: s.source.URL, Line: s.source.Start.Line, Column: s.source.Start.Column}
	}
	url := l.resolve(ref)
	csp.Check(l.window.Global, csp.Use{
		Kind: csp.Script, URL: url, Text: text, ByParser: byParser,
		Nonce: element.Attr("nonce"), Digests: element.Attr("integrity"),
	})
	l.Modules.nonce = cmp.Or(element.Attr("nonce"), l.Modules.nonce)
	// 36. An inline classic script runs at once, even inside another.
	if !s.external && s.kind != "module" {
		l.execute(s)
		return
	}
	if s.external && (url == "" || s.kind == "importmap") {
		s.failure = &loadError{ref, "it is not a URL that this script can have"}
		release := activity.Retain(element)
		l.window.QueueTask(tasksources.DOMManipulation, "script error", func() {
			l.execute(s)
			release()
		})
		return
	}
	s.unblock = l.blockRendering(element, false) // one that blocks the parser keeps the body from coming anyway
	l.fetch(s, url, l.enlist(s))
}

// enlist is step 35. It puts the script in the list that decides when it runs,
// and returns the steps for when its result is ready.
func (l *Loader) enlist(s *script) (whenReady func()) {
	release := l.hold(s.element)
	run := func() {}
	switch {
	case Async(s.element):
		run = func() { l.execute(s) }
	case !s.parserInserted:
		l.inOrder = append(l.inOrder, s)
		run = func() {
			for len(l.inOrder) > 0 && l.inOrder[0].ready {
				next := l.inOrder[0]
				l.inOrder = l.inOrder[1:]
				l.execute(next)
			}
		}
	case s.kind == "module" || s.element.HasAttr("defer") && s.element.IsHTML():
		l.deferred = append(l.deferred, s)
	default:
		l.blocking = s
	}
	return func() {
		s.ready = true
		run()
		release()
	}
}

func (l *Loader) fetch(s *script, url string, ready func()) {
	integrity := s.element.Attr("integrity")
	gotModule := func(m *Module, err error) {
		s.module = m
		s.failure = err
		ready()
	}
	switch {
	case !s.external:
		l.Modules.fetchInline(s.source, history.BaseURL(l.window.Document), func(m *Module, err error) {
			if s.parserInserted && !Async(s.element) && len(m.imports()) == 0 {
				gotModule(m, err) // it only waits for the parser, so it needs no task to become ready
				return
			}
			l.window.QueueTask(tasksources.Networking, "module script", func() { gotModule(m, err) })
		})
	case s.kind == "module":
		l.Modules.fetch(moduleKey{url: url}, integrity, gotModule)
	default:
		// https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-classic-script
		declared, _ := charset.Lookup(s.element.Attr("charset"))
		by := l.initiator("script", s.element, l.blocking == s)
		l.request("script", network.Request{URL: url, Quiet: true}, by, func(response *network.Response) {
			response = l.sharedWith(s.element, response)
			s.source, s.failure = SourceOf(l.window.Global, checked(response, integrity), cmp.Or(declared, l.Encoding))
			ready()
		})
	}
}

// https://html.spec.whatwg.org/multipage/scripting.html#execute-the-script-element
func (l *Loader) execute(s *script) {
	w := l.window
	if s.unblock != nil {
		s.unblock()
		s.unblock = nil
	}
	if s.element.Document() != w.Document || w.Discarded() {
		return
	}
	if s.failure != nil {
		w.Fail(&agent.Exception{Message: s.failure.Error(), Site: s.site})
		w.Fire(s.element, &dom.Event{Type: "error"})
		return
	}
	outer := l.current
	external := l.external
	l.current = nil
	if s.external || s.kind == "module" {
		l.external++
	}
	switch s.kind {
	case "classic":
		if s.element.Root().Shadow() == nil {
			l.current = s.element
		}
		RunClassic(w.Global, l.engine, s.source)
	case "module":
		l.Modules.Run(s.module)
	default:
		if err := l.Modules.AddImportMap(s.source.Text, history.BaseURL(w.Document)); err != nil {
			w.ReportException(l.engine.NewError(errorName(err), err.Error()))
		}
	}
	l.current = outer
	l.external = external
	s.source = Source{}
	if s.external {
		w.Fire(s.element, &dom.Event{Type: "load"})
	}
}

// RunClassic runs a classic script. Unlike a callback's, its exception is reported before its microtasks run.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#run-a-classic-script
func RunClassic(g *agent.Global, engine Engine, source Source) {
	noteOwnJobs(g, source)
	var err error
	late := g.Agent.Profile().Rules.ScriptErrorAfterMicrotasks
	g.Loop.Call(func() {
		if err = engine.RunClassic(source); err != nil && !late {
			g.ReportException(err)
		}
	})
	if err != nil && late {
		g.ReportException(err)
	}
}

// RunTimerHandler is [RunClassic] for a string that was given to a timer, whose task is already in a callback.
func RunTimerHandler(g *agent.Global, engine Engine, source Source) {
	if !g.Agent.Profile().Rules.ScriptErrorAfterMicrotasks {
		RunClassic(g, engine, source)
	} else if err := engine.RunClassic(source); err != nil {
		g.Loop.Throw(err)
	}
}
