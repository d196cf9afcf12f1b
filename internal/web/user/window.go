package user

import (
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/selection"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/editing"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/trace"
)

// A Frame is where a window is among the frames of its page.
type Frame interface {
	// Active reports whether the frame still shows the window.
	Active() bool
	// Container returns the frame's element, or nil at the top.
	Container() *dom.Node
	// Content returns the document inside one of the window's elements, or nil.
	Content(container *dom.Node) *dom.Document
	// FocusedDocument returns the document of the page that has the focus, or nil.
	FocusedDocument() *dom.Document
	// KnownFocus is FocusedDocument as far as the window's agent has heard.
	KnownFocus() *dom.Document
	// FocusFor gives the frame the focus, on behalf of an agent that may not be its own.
	FocusFor(by *agent.Agent)
	// VisibilityChanged tells the window that it has been hidden or shown.
	VisibilityChanged()
	// Receiving tells the window of an event that is about to be dispatched.
	Receiving(e *dom.Event)
	// Resize gives the page's screen another size.
	Resize(size style.Viewport)
	// Zoom returns how many pixels of the screen one of the page takes, and whether a double tap would change that.
	Zoom() (scale float64, byDoubleTap bool)
	// Selection returns that of the window's document.
	Selection() *selection.Selection
	// Editor returns what edits at that selection.
	Editor() *editing.Editor
}

// A window is one that the user can act on.
type window struct {
	*agent.Window

	seat  *seat
	host  elements.Host
	view  *layout.View
	frame Frame
	pointing
	activation
	localFrames []*window

	column column
}

// A seat is the user's place at one agent. Agents take their input independently of each other.
type seat struct {
	*agent.Agent

	user     *User
	top      *window
	stroke   stroke
	lookout  eventloop.Alarm
	received time.Duration // when it got its latest step

	step    *step // whose events are being dispatched
	shownBy int   // the number of the frame that shows the latest input
	unshown bool  // that frame has not ended

	mouse mouse
}

var windows dom.Key[*window]

func windowOf(d *dom.Document) *window {
	if d == nil {
		return nil
	}
	return *windows.Of(d.Node)
}

// Add lets the user act on a window. The first must be the top-level one, and each other comes after its parent.
func (u *User) Add(opened *agent.Window, host elements.Host, view *layout.View, frame Frame) {
	w := &window{Window: opened, host: host, view: view, frame: frame}
	*windows.Of(opened.Document.Node) = w
	opened.Watch(w.childrenChanged, dom.ChildList)
	w.page().Deliver = w.deliver
	if opened.Parent != nil {
		w.seat = windowOf(opened.Parent.Document).seat
		windowOf(opened.Parent.Document).adopt(w)
		return
	}
	s := &seat{Agent: opened.Agent, user: u, top: w}
	w.seat = s
	u.seats = append(u.seats, s)
	s.Loop.AfterTask(s.afterTask)
	if u.root == nil {
		u.root = s
		return
	}
	u.mayHold = true
	opened.OnDiscard(s.close)
	s.lookout = eventloop.Alarm{Name: "input", Ring: s.lookOut}
	u.postLookouts()
	if u.toldHidden && u.hidden != s.Rendering.Hidden() {
		s.tellHidden(s, u.arrived)
	}
}

func (s *seat) afterTask() {
	s.unshown = s.unshown && s.owesFrame()
	s.checkWait()
}

func (s *seat) owesFrame() bool { return s.Rendering.Pending() && s.Rendering.Frames() < s.shownBy }

// expectFrame notes that the next frame shows input.
func (s *seat) expectFrame() {
	s.shownBy = s.Rendering.Frames() + 1
	s.unshown = true
}

// canUpdate reports whether s may bring a window's style and layout up to date. Another agent that is in the
// middle of a task must be left as it is.
func (s *seat) canUpdate(w *window) bool { return w.seat == s || w.Loop.Task() == 0 }

// parent returns the window around an active one, or nil.
func (w *window) parent() *window {
	if container := w.frame.Container(); container != nil {
		return windowOf(container.Document())
	}
	return nil
}

// inside returns the window that one of w's elements contains, or nil.
func (w *window) inside(e *dom.Node) *window { return windowOf(w.frame.Content(e)) }

func (w *window) page() *elements.Page { return elements.PageOf(w.Document) }

func (s *seat) fail(action input.Action, reason string) {
	at := s.Now().Round(100 * time.Microsecond)
	s.Global.Fail(&agent.Exception{Message: fmt.Sprintf("The input %q failed at %v: %s", action, at, reason)})
}

// fire dispatches one input event, and reports whether it was not cancelled.
// Events that share a positive interaction are parts of one click or key press.
func (w *window) fire(target *dom.Node, e *dom.Event, interaction int) bool {
	return w.fireThen(target, e, interaction, func(bool) {})
}

// fireThen is [window.fire] with a default action, which counts as a part of the event's processing.
func (w *window) fireThen(target *dom.Node, e *dom.Event, interaction int, act func(cancelled bool)) bool {
	if !w.frame.Active() {
		return false
	}
	outer := w.Loop.Document
	w.Loop.Document = w.Label
	e.TimeStamp = w.seat.step.at
	e.Fields["view"] = w.Global
	w.frame.Receiving(e)
	w.noteActivation(e)
	start := w.Loop.Now()
	w.Loop.Work(cost.InputEvent, 1)
	if e.Type == "input" {
		w.Loop.Work(cost.Edit, 1)
	}
	notCancelled := w.Fire(target, e)
	act(!notCancelled)
	w.seat.user.target = target
	w.Loop.Emit(nil, trace.Input{
		Type:            e.Type,
		Target:          target.Describe(),
		Acted:           e.TimeStamp,
		ProcessingStart: start,
		Cancelable:      e.Cancelable,
		Interaction:     interaction,
	})
	w.Loop.Document = outer
	if interaction > 0 {
		// The page shows the press even if no listener changes anything, or one removes the frame.
		w.seat.expectFrame()
		w.Agent.NoteDiscreteInput()
		w.seat.top.Rendering.Need(rendering.Paint)
	}
	return notCancelled
}

// tellHidden has a frame's agent follow the user to another tab, or back.
func (s *seat) tellHidden(by *seat, at time.Duration) {
	hidden := s.user.hidden
	by.tell(s, "visibility change", at, func() { s.setHidden(hidden) })
}

// https://html.spec.whatwg.org/multipage/interaction.html#update-the-visibility-state
func (s *seat) setHidden(hidden bool) {
	if s.Rendering.Hidden() == hidden {
		return
	}
	s.SetHidden(hidden)
	for _, w := range s.top.appendLocal(nil) {
		if w.frame.Active() {
			w.frame.VisibilityChanged()
		}
	}
}

// appendLocal appends w and the windows of its agent inside it, each before its frames.
func (w *window) appendLocal(all []*window) []*window {
	all = append(all, w)
	for n := range w.Document.ShadowIncluding() {
		if inner := w.inside(n); inner != nil && inner.seat == w.seat {
			all = inner.appendLocal(all)
		}
	}
	return all
}
