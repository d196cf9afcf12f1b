package window

import (
	"slices"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/user"
	"github.com/loopsim/loopsim/tasksources"
)

// focus is which frame of a page has the focus. Each agent has its own idea of that, and hears in a task of what
// another has done, as the processes of a browser do.
//
// https://html.spec.whatwg.org/multipage/interaction.html#currently-focused-area-of-a-top-level-traversable
type focus struct {
	latest grant
	known  map[*agent.Agent]*grant
}

// A grant is one move of the focus to a frame. Its number tells an agent that news of it is out of date.
type grant struct {
	frame  *Frame
	number int
}

// holder returns the frame, or nil if it has been removed.
// BROWSERS: no document has the focus then. The standard gives it to the frame's parent.
func (g grant) holder() *Frame {
	if g.frame.removed {
		return nil
	}
	return g.frame
}

// admitUser lets input and the focus reach a new window.
func (w *Window) admitUser() {
	page := w.Frame.page
	if w.Frame.Parent == nil {
		page.focus = focus{grant{frame: w.Frame}, map[*agent.Agent]*grant{}}
		w.User = user.New()
		w.Loader.AfterPageShow = w.User.Start
	} else {
		w.User = w.Frame.Parent.User
	}
	if w.Parent == nil {
		known := page.focus.latest
		page.focus.known[w.Agent] = &known
		w.OnDiscard(func() { delete(page.focus.known, w.Agent) })
	}
	elements.PageOf(w.Document).Frame = place{w}
	if w.Agent.Profile().Rules.BlurOnRemoval {
		w.Document.BeforeRemoval = func(n *dom.Node, childrenOnly bool) {
			elements.BlurBeforeRemoval(w.Host(), n, childrenOnly)
		}
	}
	w.User.Add(w.Window, w.Host(), w.View, place{w})
}

// focusedFrame returns the frame that has the focus as far as the window's agent knows, or nil.
func (w *Window) focusedFrame() *Frame {
	if known := w.Frame.page.focus.known[w.Agent]; known != nil && w.Active() {
		return known.holder()
	}
	return nil
}

// HasFocus reports whether the focus is in the window or in a frame inside it.
//
// https://html.spec.whatwg.org/multipage/interaction.html#has-focus-steps
func (w *Window) HasFocus() bool {
	f := w.focusedFrame()
	return f != nil && w.encloses(f.Window) && !w.Hidden()
}

// Focus gives the frame the focus, on behalf of an agent that may not be its own.
//
// https://html.spec.whatwg.org/multipage/interaction.html#dom-window-focus
func (f *Frame) Focus(by *agent.Agent) {
	known := f.page.focus.known[by]
	if known == nil || f.removed || known.holder() == f {
		return
	}
	blurElement(by, known.holder())
	if w := f.Window; w.Agent == by {
		elements.Refocus(w.Host(), w.Document)
	}
	f.takeFocus(by)
}

// blurElement takes the focus from the element that has it in a frame, if that frame is an agent's own.
func blurElement(a *agent.Agent, f *Frame) {
	if f != nil && f.Window.Agent == a {
		elements.Unfocus(f.Window.Host(), f.Window.Document)
	}
}

// takeFocus makes f the focused frame, and tells the other agents that have gained or lost by that.
func (f *Frame) takeFocus(by *agent.Agent) {
	focus := &f.page.focus
	known := focus.known[by]
	if known == nil || f.removed || known.holder() == f {
		return
	}
	concerned := slices.Concat(focus.latest.frame.agents(), f.agents())
	g := grant{f, focus.latest.number + 1}
	focus.latest = g
	for i, other := range concerned {
		if other != by && slices.Index(concerned, other) == i {
			news := tasksources.Task{Name: "the focus moves", Run: func() { g.announce(other) }}
			by.Global.Send(other.Global, tasksources.UserInteraction, news)
		}
	}
	known.moveOn(by, g)
}

// agents returns those of the frame and of the frames around it.
func (f *Frame) agents() (all []*agent.Agent) {
	for w := f.Window; w != nil; w = w.Frame.Parent {
		all = append(all, w.Agent)
	}
	return all
}

// announce tells an agent of a grant that another has made.
func (g grant) announce(a *agent.Agent) {
	known := g.frame.page.focus.known[a]
	if known.number < g.number && known.holder() != g.frame {
		blurElement(a, known.holder())
	}
	if known.number < g.number { // a listener may have taken the focus back
		known.moveOn(a, g)
	}
}

// moveOn brings an agent's knowledge up to date, and fires the events of its windows.
// BROWSERS: only the two windows get one. The standard includes the windows and iframes around them.
//
// https://html.spec.whatwg.org/multipage/interaction.html#focus-update-steps
func (g *grant) moveOn(a *agent.Agent, next grant) {
	from := g.holder()
	*g = next
	if from == next.frame {
		return
	}
	fire := func(f *Frame, eventType string) {
		if f != nil && f.Window.Agent == a {
			elements.FocusChanged(f.Window.Document)
			f.Window.Fire(f.Window.Global, &dom.Event{Type: eventType, Interface: "FocusEvent"})
		}
	}
	fire(from, "blur")
	if *g == next {
		fire(next.holder(), "focus")
	}
}

// A place is where a window is among the frames, as its elements and the user see that.
type place struct{ w *Window }

func (p place) Active() bool   { return p.w.Active() }
func (p place) HasFocus() bool { return p.w.focusedFrame() == p.w.Frame }

func (p place) Container() *dom.Node { return p.w.Frame.Container }

func (place) Content(container *dom.Node) *dom.Document { return Of(container).shown() }

func (p place) FocusedDocument() *dom.Document { return p.w.Frame.page.focus.latest.holder().shown() }
func (p place) KnownFocus() *dom.Document      { return p.w.focusedFrame().shown() }

// shown returns the document of a frame, which may be nil.
func (f *Frame) shown() *dom.Document {
	if f == nil {
		return nil
	}
	return f.Window.Document
}

func (p place) FocusedContainer() *dom.Node {
	for f := p.w.focusedFrame(); f != nil && f.Parent != nil; f = f.Parent.Frame {
		if f.Parent == p.w {
			return f.Container
		}
	}
	return nil
}

func (p place) FocusFor(by *agent.Agent) { p.w.Frame.Focus(by) }

func (p place) TakeFocus() bool {
	if w := p.w; w.Active() && !p.HasFocus() {
		blurElement(w.Agent, w.focusedFrame())
		w.Frame.takeFocus(w.Agent)
	}
	return p.HasFocus()
}

func (p place) PassFocus(container *dom.Node) {
	if f := Of(container); f != nil {
		f.takeFocus(p.w.Agent)
	}
}

// https://html.spec.whatwg.org/multipage/interaction.html#the-autofocus-attribute:insert-an-element-into-a-document
func (p place) AutofocusDocument() *dom.Document {
	top := p.w.Frame.Top().Window
	if top.Agent != p.w.Agent || p.w.Loader.NoScripts {
		return nil
	}
	return top.Document
}
