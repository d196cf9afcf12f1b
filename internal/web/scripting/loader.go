package scripting

import (
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/parser"
	"github.com/loopsim/loopsim/internal/dom/xml"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/tasksources"
)

// A Loader loads the document of a window.
type Loader struct {
	Modules *Modules
	// Encoding is the page's, which its classic scripts share.
	Encoding encoding.Encoding
	// Milestones has the times that loading has reached, under the names of navigation timing.
	Milestones map[string]time.Duration
	// NoScripts keeps scripts from running, as a sandbox does.
	NoScripts bool
	// These do nothing until they are set.
	AfterLoadEvent, AfterPageShow func()
	Hooks

	window  *agent.Window
	network *fetch.Network
	engine  Engine

	readyState string
	showing    bool      // whether the load event is over
	current    *dom.Node // document.currentScript
	parser     *parser.Parser
	closing    bool // document.close is running
	opened     bool // the parser belongs to document.open
	inParser   int  // scripts that the parser is running: while there are any, there is an insertion point
	external   int  // the ignore-destructive-writes counter

	blocking       *script   // the pending parsing-blocking script
	held           *dom.Node // a script that the parser has reached, and that waits for style sheets
	blockingSheets int       // those that the parser has found and that have not loaded
	deferred       []*script // to run when parsing has finished
	inOrder        []*script // to run in order as soon as possible
	delays         int       // fetches that delay the load event
	waiting        func()    // what continues once a script or fetch is ready

	renderBlockers []*dom.Node // the render-blocking element set, with those that have been removed since

	preloads   map[preloadKey]*preload
	scanned    map[string]*fetch.Early // by URL
	hasScanned bool
	unscanned  map[string]bool // the URLs that were asked for before the scan, which may come upon them again
	images     imageFiles
	refresh    *refresh // that the document has declared
}

// Hooks tell a window how its document is getting on. None is nil.
type Hooks struct {
	SheetLoaded    func()            // a linked or imported style sheet has come
	FrameConnected func(e *dom.Node) // an iframe or the like is in the document, and scripts may run
	Parsed         func()            // the parser has reached the end
	Completing     func()            // all else has loaded, so this is the last chance to delay the load event
	Shown          func()            // the load event is over
	Refresh        func(url string)  // the time of a meta element's refresh has come
	Viewport       func() style.Viewport
	// WhenNear calls resume in a later task, once a lazy image is near the viewport.
	WhenNear func(e *dom.Node, resume func()) (cancel func())
}

// NewLoader returns the loader of a's document. From then on, script elements that are inserted into it run.
func NewLoader(w *agent.Window, origin string, n *fetch.Network, engine Engine, hooks Hooks) *Loader {
	l := &Loader{
		Modules: NewModules(w.Global, origin, n, engine), Encoding: unicode.UTF8,
		window: w, network: n, engine: engine, readyState: "loading", preloads: map[preloadKey]*preload{},
		scanned: map[string]*fetch.Early{}, Hooks: hooks, Milestones: map[string]time.Duration{},
		unscanned: map[string]bool{},
	}
	l.Modules.load = func(request network.Request, done func(*network.Response)) {
		l.request("script", request, fetch.Initiator{Type: "script"}, done)
	}
	l.AfterLoadEvent = func() {}
	l.AfterPageShow = func() {}
	w.Watch(l.changed, dom.Settled, dom.Created, dom.Attributes)
	w.Watch(l.watchResources,
		dom.Inserted, dom.Removed, dom.ChildList, dom.CharacterData, dom.Created, dom.Attributes, dom.Adopted)
	return l
}

// ReadyState returns "loading", "interactive" or "complete".
func (l *Loader) ReadyState() string {
	l.window.Loop.Affect(eventloop.Lifecycle)
	return l.readyState
}

// NoteListener tells the loader that a script has added a listener, which may be too late for its event or just in
// time.
func (l *Loader) NoteListener(eventType string) {
	if eventType == "load" || eventType == "DOMContentLoaded" || eventType == "readystatechange" ||
		eventType == "pageshow" {
		l.window.Loop.Affect(eventloop.Lifecycle)
	}
}

// CurrentScript returns the classic script element that is running, or nil.
func (l *Loader) CurrentScript() *dom.Node { return l.current }

// Load queues the task that starts to parse the page.
//
// https://html.spec.whatwg.org/multipage/document-lifecycle.html#navigate-html
func (l *Loader) Load(html string) (err error) {
	l.parser, err = parser.New(l.window.Document, html)
	if err == nil {
		parser := l.parser
		// A frame's document comes from the browser's process.
		task := tasksources.Task{Name: "parse HTML", Hop: l.window.Parent != nil}
		task.Run = func() {
			if l.parser == parser { // or else a script has opened the document meanwhile
				l.parse()
			}
		}
		l.window.Queue(tasksources.Networking, task)
	}
	return err
}

// LoadXML is [Loader.Load] for XML, whose scripts run as inserted ones do.
func (l *Loader) LoadXML(markup string) {
	l.window.QueueTask(tasksources.Networking, "parse XML", func() {
		xml.Parse(l.window.Document, markup)
		l.theEnd()
	})
}

// LoadBlank makes the document a complete, empty page at once, with no events.
//
// https://html.spec.whatwg.org/multipage/document-lifecycle.html#populate-with-html/head/body
func (l *Loader) LoadBlank() {
	d := l.window.Document
	root := d.CreateElement("html")
	// New elements fit.
	_ = root.AppendChild(d.CreateElement("head"))
	_ = root.AppendChild(d.CreateElement("body"))
	_ = d.AppendChild(root)
	d.Quirks = true
	l.readyState = "complete"
	l.showing = true
}

// Showing reports whether the load event is over.
//
// https://html.spec.whatwg.org/multipage/document-lifecycle.html#page-showing
func (l *Loader) Showing() bool { return l.showing }

// parse goes on until the end of the page, or until a script must be waited for.
//
// https://html.spec.whatwg.org/multipage/parsing.html#scriptEndTag
func (l *Loader) parse() {
	defer l.updateRenderBlocking()
	for !l.window.Discarded() {
		s := l.blocking
		element := l.held
		switch {
		case l.parser.Paused,
			s != nil && !s.ready || (s != nil || element != nil && !isExternal(element)) && l.blockingSheets > 0:
			l.waiting = l.parse
			return
		case s != nil:
			l.blocking = nil
			l.parser.Rewind()
			l.asParser(func() { l.execute(s) })
		case element != nil:
			// Observers see what the parser has inserted before the script runs.
			l.held = nil
			l.window.Loop.Checkpoint()
			l.asParser(func() { l.prepare(element) })
		default:
			var err error
			l.held, err = l.parser.Next()
			if l.failed(err) || l.held == nil && !l.parser.Paused {
				l.theEnd()
				return
			}
			l.scan()
		}
	}
}

func (l *Loader) asParser(run func()) {
	l.inParser++
	run()
	l.inParser--
}

func (l *Loader) failed(err error) bool {
	if err != nil {
		l.window.Fail(&agent.Exception{Message: err.Error(), Site: l.window.Loop.Site()})
	}
	return err != nil
}

// WriteWouldOpen reports whether a write must first replace the page: there is no insertion point, and no fetched
// script is running, which may not do that.
func (l *Loader) WriteWouldOpen() bool { return !l.hasInsertionPoint() && l.external == 0 }

func (l *Loader) hasInsertionPoint() bool { return l.inParser > 0 || l.opened }

// Write inserts text at the insertion point, if there is one.
//
// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-write-steps
func (l *Loader) Write(text string) {
	if !l.hasInsertionPoint() {
		return
	}
	parser := l.parser
	parser.Write(text)
	// 11. Parse what was written, unless a script is being waited for.
	for l.blocking == nil && l.window.Loop.Err() == nil {
		element, resume, err := parser.NextWritten()
		if l.failed(err) || element == nil {
			return
		}
		l.asParser(func() { l.prepare(element) })
		resume()
	}
}

// Open empties the document, for writes to fill. It reports false, and does nothing, inside a script of the parser's.
//
// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-open-steps
func (l *Loader) Open() bool {
	if l.inParser > 0 {
		return false
	}
	l.eraseListeners()
	_ = l.window.Document.ReplaceChildren(nil) // removing cannot fail
	l.parser, _ = parser.New(l.window.Document, "")
	l.opened = true
	l.blocking = nil
	l.held = nil
	l.deferred = nil
	l.waiting = nil
	l.setReadyState("loading")
	return true
}

// https://html.spec.whatwg.org/multipage/webappapis.html#erase-all-event-listeners-and-handlers
func (l *Loader) eraseListeners() {
	for n := range l.window.Document.ShadowIncluding() {
		n.RemoveAllListeners()
	}
	l.window.RemoveAllListeners()
}

// Close is document.close: it finishes what [Loader.Open] began.
func (l *Loader) Close() {
	if l.opened && l.inParser == 0 {
		l.opened = false
		l.closing = true
		l.parse()
		l.closing = false
	}
}

// https://html.spec.whatwg.org/multipage/parsing.html#the-end
func (l *Loader) theEnd() {
	l.window.Loop.Checkpoint()
	// 3. The document is interactive.
	l.Parsed()
	l.reached("domInteractive")
	l.setReadyState("interactive")
	l.runDeferred()
}

func (l *Loader) runDeferred() {
	// 5. Run the deferred scripts in order, waiting for each.
	for len(l.deferred) > 0 {
		s := l.deferred[0]
		if !s.ready || l.blockingSheets > 0 {
			l.waiting = l.runDeferred
			return
		}
		l.deferred = l.deferred[1:]
		l.execute(s)
	}
	// 6. Fire DOMContentLoaded.
	l.lifecycleTask("DOMContentLoaded", func() {
		l.reached("domContentLoadedEventStart")
		l.window.Fire(l.window.Document.Node, &dom.Event{Type: "DOMContentLoaded", Bubbles: true})
		l.reached("domContentLoadedEventEnd")
		// BROWSERS: a fetch that a listener starts delays the load event too.
		l.complete()
	})
}

func (l *Loader) complete() {
	// 7-8. Wait for the other scripts, and for all else that delays the load event.
	if l.delays == 0 {
		l.Completing()
	}
	if l.delays > 0 {
		l.waiting = l.complete
		return
	}
	// 9. Fire load and pageshow.
	l.lifecycleTask("load", func() {
		w := l.window
		l.reached("domComplete")
		l.setReadyState("complete")
		l.reached("loadEventStart")
		w.Fire(w.Global, &dom.Event{Type: "load", LegacyTarget: w.Document.Node})
		l.reached("loadEventEnd")
		l.AfterLoadEvent()
		l.showing = true
		w.Fire(w.Global, &dom.Event{
			Type:         "pageshow",
			Bubbles:      true,
			Cancelable:   true,
			Interface:    "PageTransitionEvent",
			LegacyTarget: w.Document.Node,
		})
		l.Shown()
		l.AfterPageShow()
		l.startRefresh()
	})
}

func (l *Loader) reached(milestone string) {
	l.window.Loop.Affect(eventloop.Lifecycle)
	if _, before := l.Milestones[milestone]; !before {
		l.Milestones[milestone] = l.window.Loop.Now()
	}
}

func (l *Loader) lifecycleTask(name string, run func()) {
	loading := l.window.Agent.Profile().Rules.Loading
	if l.window.Discarded() {
		return
	}
	if loading == agent.LoadAtOnce && (l.closing || !l.window.Loop.InCallback()) {
		run()
		return
	}
	queue := l.window.Agent.Tasks.Queue(tasksources.DOMManipulation)
	if loading == agent.LoadFirst && queue.Len() == 0 {
		queue.Priority = tasksources.High
	}
	queue.Push(tasksources.Task{Name: name, Document: l.window.Document, Quiet: true, Run: func() {
		queue.Priority = tasksources.Normal
		run()
	}})
}

// https://html.spec.whatwg.org/multipage/dom.html#update-the-current-document-readiness
func (l *Loader) setReadyState(state string) {
	if l.readyState != state {
		l.readyState = state
		l.window.Fire(l.window.Document.Node, &dom.Event{Type: "readystatechange"})
	}
}

// DelayLoad holds the load event back until done is called.
//
// https://html.spec.whatwg.org/multipage/parsing.html#delay-the-load-event
func (l *Loader) DelayLoad() (done func()) {
	l.delays++
	l.window.Loop.Affect(eventloop.Lifecycle)
	return func() {
		l.delays--
		if resume := l.waiting; resume != nil {
			l.waiting = nil
			resume()
		}
	}
}
