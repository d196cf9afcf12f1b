package window

import (
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/activity"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/dom/selection"
	"github.com/loopsim/loopsim/internal/web/editing"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
)

// Host returns the window as its elements see it.
func (w *Window) Host() elements.Host { return w.host }

type host struct {
	dom.Host
	elements.Scripts
	window *Window

	lateEvents []func() // those that wait for the next frame
	// These are nil until they are asked for.
	followers *live.Followers
	selection *selection.Selection
	editor    *editing.Editor
}

func (h *host) Activation(element *dom.Node) *dom.Activation { return elements.Activation(h, element) }

func (h *host) InState(e *dom.Node, state string) bool {
	return elements.InState(h, e, state) || h.window.Transitions.InState(e, state)
}

// AttachScripts gives the window's forms their script engine.
func (w *Window) AttachScripts(scripts elements.Scripts) { w.host.Scripts = scripts }

// noScripts serves a window that has no engine, and so no script that could tell.
type noScripts struct{}

func (noScripts) MatchesPattern(_, _ string) bool { return true }

func (noScripts) FireFormData(_ *dom.Node, entries []elements.Entry) []elements.Entry { return entries }

func (h *host) QueueElementTask(element *dom.Node, name string, run func()) {
	h.window.QueueTask(tasksources.DOMManipulation, name, retaining(element, run))
}

func (h *host) QueueLateEvent(element *dom.Node, name string, run func()) {
	if !h.window.Agent.Profile().Rules.CloseAndSelectInFrame {
		h.QueueElementTask(element, name, run)
		return
	}
	h.lateEvents = append(h.lateEvents, retaining(element, run))
	h.window.Rendering.Need(rendering.Animations)
}

func (h *host) fireLateEvents() {
	events := h.lateEvents
	h.lateEvents = nil
	for _, fire := range events {
		fire()
	}
}

// retaining keeps an element until run has been called.
func retaining(element *dom.Node, run func()) func() {
	release := activity.Retain(element)
	return func() {
		run()
		release()
	}
}

// Followers returns the ranges and iterators that are told of the changes to the documents of the window's agent.
func (w *Window) Followers() *live.Followers {
	if w.host.followers == nil {
		w.host.followers = &live.Followers{}
		if w.Parent != nil {
			w.host.followers = w.Frame.Parent.Followers()
		}
		w.Watch(w.tellFollowers, dom.Inserted, dom.Removed, dom.CharacterData, dom.TextSplit, dom.TextJoined)
	}
	return w.host.followers
}

func (w *Window) tellFollowers(c *dom.Change) {
	const toil = 30 * time.Nanosecond
	w.Loop.Toil(time.Duration(w.host.followers.Len()) * toil)
	w.host.followers.Changed(c)
}

// Selection returns the selection of the window's document.
func (w *Window) Selection() *selection.Selection {
	if w.host.selection == nil {
		w.host.selection = selection.New(w.host, w.Document, w.Followers())
	}
	return w.host.selection
}

// Editor returns what edits at that selection.
func (w *Window) Editor() *editing.Editor {
	if w.host.editor == nil {
		w.host.editor = editing.New(editing.Window{
			Loop:      w.Loop,
			Host:      w.host,
			Document:  w.Document,
			Selection: w.Selection(),
			View:      w.View,
			Clipboard: &w.User.Clipboard,
			Gap:       w.Loop.Gap,
		})
	}
	return w.host.editor
}

func (p place) Selection() *selection.Selection { return p.w.Selection() }
func (p place) Editor() *editing.Editor         { return p.w.Editor() }

func (p place) SelectIn(e *dom.Node) {
	if !elements.IsTextField(e) {
		p.w.Editor().Enter(e)
	} else if p.w.host.selection != nil {
		// A page that has never asked for the selection cannot tell that it is at a text field.
		p.w.Selection().Enter(e)
	}
}

func (p place) Shows(e *dom.Node) bool   { return p.w.View.Shows(e) }
func (p place) Hides(e *dom.Node) bool   { return p.w.View.Hides(e) }
func (p place) Scrolls(e *dom.Node) bool { return p.w.View.UserCanScroll(e) }
func (p place) UpdateStyle()             { p.w.View.Force(false) }
func (p place) UpdateLayout()            { p.w.View.Force(true) }

func (p place) Reveal(e *dom.Node) {
	p.w.View.Force(true)
	p.w.View.ScrollIntoView(e, [2]layout.Alignment{"if needed", "if needed"}, "auto")
}
