package agent

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// A Window is a global object with a document. The windows of an agent form a tree, as frames do.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
type Window struct {
	*Global

	Parent *Window         // nil for the agent's topmost window
	Label  *trace.Document // names it in the trace; nil for a top-level one
	// Rendering takes the window's animation frame callbacks.
	Rendering *rendering.Document
	// Elements, if set, gives elements their behaviour.
	Elements dom.Behaviour

	frames   []*Window
	watchers [dom.ChangeKinds][]func(*dom.Change)
}

func (a *Agent) newWindow(parent *Window, label *trace.Document) *Window {
	g := &Global{Agent: a, Loop: a.Loop}
	g.Document = dom.NewDocument(g.Host())
	g.Document.Window = g
	g.Timers = tasksources.NewTimers(a.Tasks, a.options.Profile.Rules.Timers, g.Document)
	g.Window = &Window{Global: g, Parent: parent, Label: label, Rendering: a.Rendering.NewDocument(g.Document, label)}
	if a.Rendering.Hidden() || a.throttled {
		g.Timers.SetHidden(true)
	}
	return g.Window
}

// WindowOf returns the window that shows a document, or that made it. The document must be an agent's.
func WindowOf(d *dom.Document) *Window { return d.Host().(host).Window }

// NewFrame returns a further window of the agent, inside w. Frames are rendered in order, after their parent.
// The new one comes before the frame next, or last if that is nil.
//
// https://html.spec.whatwg.org/multipage/document-sequences.html#create-a-new-child-navigable
func (w *Window) NewFrame(label trace.Document, next *Window) *Window {
	frame := w.Agent.newWindow(w, &label)
	at := slices.Index(w.frames, next)
	if at < 0 {
		at = len(w.frames)
	}
	w.frames = slices.Insert(w.frames, at, frame)
	return frame
}

// Discard ends a frame's window and those inside it. Their tasks, timers and callbacks never run.
//
// https://html.spec.whatwg.org/multipage/document-lifecycle.html#destroy-a-document
func (w *Window) Discard() {
	for len(w.frames) > 0 {
		w.frames[0].Discard()
	}
	if w.Parent != nil {
		w.Parent.frames = slices.DeleteFunc(w.Parent.frames, func(frame *Window) bool { return frame == w })
	}
	w.Document.Window = nil
	w.Timers.ClearAll()
	w.Agent.idle.CancelAll(w.Document)
	w.cleanUp()
}

// appendTree appends w and the windows inside it, each before its frames.
func (w *Window) appendTree(all []*Window) []*Window {
	all = append(all, w)
	for _, frame := range w.frames {
		all = frame.appendTree(all)
	}
	return all
}

// documents returns those that a frame updates, in order.
func (a *Agent) documents() (docs []*rendering.Document) {
	for _, w := range a.Window.appendTree(nil) {
		docs = append(docs, w.Rendering)
	}
	return docs
}

// SetHidden hides or shows the agent's windows. Hidden ones are not rendered, and their timers may be throttled.
func (a *Agent) SetHidden(hidden bool) {
	a.Rendering.SetHidden(hidden)
	for _, w := range a.Window.appendTree(nil) {
		w.Timers.SetHidden(hidden || a.throttled)
	}
}

// SetUnseen says whether the agent's frame is out of view. If the profile throttles those, it then has no animation
// frames, and the timers of a hidden page.
func (a *Agent) SetUnseen(unseen bool) {
	if unseen == a.throttled || !a.Profile().Rules.Frames.ThrottleUnseen {
		return
	}
	a.throttled = unseen
	a.Rendering.SetThrottled(unseen)
	for _, w := range a.Window.appendTree(nil) {
		w.Timers.SetHidden(unseen || a.Rendering.Hidden())
	}
}

// RequestIdleCallback runs callback in the next idle period, or once a positive timeout has passed.
func (w *Window) RequestIdleCallback(callback func(tasksources.IdleDeadline), timeout time.Duration) int {
	return w.Agent.idle.Request(w.Document, callback, timeout)
}

// CancelIdleCallback withdraws a request of this window's.
func (w *Window) CancelIdleCallback(id int) { w.Agent.idle.Cancel(w.Document, id) }

// Watch passes each change to the window's documents to watcher, or only those of the kinds given.
func (w *Window) Watch(watcher func(*dom.Change), kinds ...dom.ChangeKind) {
	for kind := range w.watchers {
		if len(kinds) == 0 || slices.Contains(kinds, dom.ChangeKind(kind)) {
			w.watchers[kind] = append(w.watchers[kind], watcher)
		}
	}
}

func (w *Window) changed(c *dom.Change) {
	w.Agent.Mutations.Changed(c)
	visible := c.Kind == dom.ChildList || c.Kind == dom.Attributes || c.Kind == dom.CharacterData
	if visible && c.Target.IsConnected() && c.Target.Document() == w.Document {
		w.Rendering.Need(rendering.Paint)
	}
	for _, watcher := range w.watchers[c.Kind] {
		watcher(c)
	}
}
