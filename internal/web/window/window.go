// Package window assembles the windows of a page: each gets a loader, a history, a view and animations, and its
// iframes get windows of their own.
//
// Time never moves here. A frame's document arrives as a task of its parent's.
package window

import (
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/animation"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/internal/web/scripting"
	"github.com/loopsim/loopsim/internal/web/user"
	"github.com/loopsim/loopsim/tasksources"
)

// A Window is a window of an agent, with all that the platform adds to one.
type Window struct {
	*agent.Window

	Loader     *scripting.Loader
	History    *history.History
	View       *layout.View
	Animations *animation.Timeline
	User       *user.User
}

// New assembles the topmost window of an agent.
func New(w *agent.Window, network *fetch.Network, size style.Viewport, engine scripting.Engine) *Window {
	win := &Window{Window: w}
	shown := layout.Window{
		Loop:      w.Loop,
		Document:  w.Document,
		Rendering: w.Rendering,
		Nested:    w.Parent != nil,
		QueueTask: w.QueueTask,
	}
	win.View = layout.NewView(shown, size)
	win.Animations = animation.NewTimeline(shown, w.Agent.Rendering, win.View)
	win.Animations.BriefTransitionsSendEvents = w.Agent.Profile().Rules.BriefTransitionsSendEvents
	w.Rendering.View = steps{win, win.View}
	w.Elements = win.Host()
	w.Watch(func(c dom.Change) { elements.Changed(win.Host(), c) })
	w.Watch(win.View.Changed)
	w.OnDiscard(win.Animations.Stop)

	win.Loader = scripting.NewLoader(w, network, engine)
	win.Loader.SheetLoaded = func() { win.View.SheetsChanged(w.Document.Node) }
	win.History = history.New(w)
	win.User = user.New(w, win.Host(), win.View)
	win.Loader.Loaded = win.User.Start
	return win
}

// steps are what a window does in a frame. Its view supplies those that are not listed here.
type steps struct {
	window *Window
	*layout.View
}

func (s steps) BeginFrame(timestamp time.Duration) {
	s.window.Animations.SetTime(timestamp)
	s.window.User.FlushMove()
}

func (s steps) FlushAutofocusCandidates() {
	elements.FlushAutofocus(s.window.Host(), s.window.Document)
}
func (s steps) UpdateAnimations() { s.window.Animations.Update() }
func (s steps) FixUpFocus()       { elements.FixUpFocus(s.window.Document) }

func (s steps) Paint() {
	s.View.Paint()
	s.window.Animations.EndFrame()
}

// Host returns the window as its elements see it.
func (w *Window) Host() elements.Host { return host{w.Global.Host(), w} }

type host struct {
	dom.Host
	window *Window
}

func (h host) Activation(element *dom.Node) *dom.Activation { return elements.Activation(h, element) }
func (h host) InState(element *dom.Node, state string) bool { return elements.InState(element, state) }
func (h host) Gap(name, text string)                        { h.window.Loop.Gap(name, text) }

func (h host) QueueElementTask(element *dom.Node, name string, run func()) {
	release := elements.Retain(element)
	h.window.QueueTask(tasksources.DOMManipulation, name, func() {
		run()
		release()
	})
}
