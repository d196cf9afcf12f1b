// Package user plays a user's part: it turns actions into the trusted events that a browser would dispatch.
//
// Time never moves here. Each action becomes tasks on the user interaction
// task source when the clock reaches it, even if the page is busy.
package user

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/keys"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// KeyInterval passes between the keys of a [input.Type] action.
const KeyInterval = 80 * time.Millisecond

// A User acts on the document of a window.
type User struct {
	window *agent.Window
	host   elements.Host
	view   *layout.View
	moved  func() // the mouse move that waits for the next frame

	started   bool
	waiting   []input.Action
	blocked   *wait            // the wait that holds the others back
	undone    map[int]promised // the scheduled tasks that have not run, by number
	scheduled int
	last      time.Duration // when the previous action ends

	acted        time.Duration // the time stamp of the events being dispatched
	target       *dom.Node     // of the latest of them
	interactions int
	shownBy      int // the number of the frame that shows the latest input
}

// promised is input that the user makes at a time.
type promised struct {
	name string
	at   time.Duration
}

// New returns a user who does nothing until [User.Start].
func New(w *agent.Window, host elements.Host, view *layout.View) *User {
	u := &User{window: w, host: host, view: view, undone: map[int]promised{}}
	w.Loop.AfterTask(u.checkWait)
	return u
}

// Start lets the user begin, as when the page has loaded. Actions that are overdue happen now.
func (u *User) Start() {
	u.started = true
	u.Do()
}

// Do adds actions. A time that has passed means now.
func (u *User) Do(actions ...input.Action) {
	u.waiting = append(u.waiting, actions...)
	for u.started && u.blocked == nil && len(u.waiting) > 0 {
		action := u.waiting[0]
		u.waiting = u.waiting[1:]
		now := u.window.Loop.Now()
		if action.Relative {
			u.last = eventloop.Add(max(u.last, now), action.At)
		} else {
			u.last = max(action.At, now)
		}
		u.schedule(action)
	}
}

// Undone describes the actions that have not happened yet.
func (u *User) Undone() (names []string) {
	for _, number := range slices.Sorted(maps.Keys(u.undone)) {
		names = append(names, u.undone[number].name)
	}
	if u.blocked != nil {
		names = append(names, u.blocked.String())
	}
	for _, action := range u.waiting {
		names = append(names, action.String())
	}
	return names
}

// Waiting reports whether the page has yet to handle input that was made by a time, or to show any that it has handled.
func (u *User) Waiting(by time.Duration) bool {
	if renderer := u.window.Agent.Rendering; renderer.Pending() && renderer.Frames() < u.shownBy {
		return true
	}
	for _, input := range u.undone {
		if input.at <= by {
			return true
		}
	}
	return false
}

// promise lists the action being scheduled as undone, until keep is called.
func (u *User) promise(name string) (keep func()) {
	u.scheduled++
	number := u.scheduled
	u.undone[number] = promised{name, u.last}
	return func() { delete(u.undone, number) }
}

func (u *User) schedule(action input.Action) {
	switch action.Verb {
	case input.Click:
		u.click(action.String(), func() *dom.Node { return u.aim(action) })
	case input.Move:
		u.move(action)
	case input.Scroll:
		u.queue(action.String(), func() { u.scroll(action) })
	case input.Resize:
		u.queue(action.String(), func() { u.view.Resize(style.Viewport{Width: action.X, Height: action.Y}) })
	case input.Hide, input.Show:
		u.queue(action.String(), func() { u.setHidden(action.Verb == input.Hide) })
	case input.Wait:
		u.wait(action)
	case input.Expect:
		u.queue(action.String(), func() {
			if found := len(slices.Collect(u.matches(action))); found != action.Count {
				u.fail(action, fmt.Sprintf("%d elements match, not %d", found, action.Count))
			}
		})
	case input.Mark:
		u.queue(action.String(), func() { u.window.Loop.Emit(nil, trace.Mark{Acted: u.acted}) })
	case input.Type:
		u.typeInto(action)
	case input.Press:
		if key, err := keys.Parse(action.Text); err != nil {
			u.fail(action, err.Error())
		} else {
			u.press(action.String(), key, func() bool { return u.present(action) })
		}
	default:
		u.fail(action, "there is no such action")
	}
}

// queue runs dispatch as an input task, once the clock reaches the action being scheduled.
func (u *User) queue(name string, dispatch func()) {
	at := u.last
	keep := u.promise(name)
	u.window.Agent.Tasks.Queue(tasksources.UserInteraction).PushAt(at, tasksources.Task{Name: name, Run: func() {
		keep()
		u.FlushMove()
		u.acted = at
		dispatch()
	}})
}

// matches yields the elements that an action names, in shadow trees too.
func (u *User) matches(action input.Action) iter.Seq[*dom.Node] {
	selector, _ := dom.ParseSelector(action.Selector) // one that is not valid matches nothing
	document := u.window.Document.Node
	return func(yield func(*dom.Node) bool) {
		for n := range document.ShadowIncluding() {
			if n.IsElement() && selector.Matches(n, document) && !yield(n) {
				return
			}
		}
	}
}

// find returns the first element that an action names. If there is none, the run has failed.
func (u *User) find(action input.Action) *dom.Node {
	found := dom.Find(u.matches(action), (*dom.Node).IsElement)
	if found == nil {
		u.fail(action, "no element matches the selector")
	}
	return found
}

func (u *User) fail(action input.Action, reason string) {
	at := u.window.Loop.Now().Round(100 * time.Microsecond)
	u.window.Fail(&agent.Exception{Message: fmt.Sprintf("The input %q failed at %v: %s", action, at, reason)})
}

// Target returns the node of the latest [trace.Input] event.
func (u *User) Target() *dom.Node { return u.target }

// fire dispatches one input event, and reports whether it was not cancelled.
// Events that share a positive interaction are parts of one click or key press.
func (u *User) fire(target *dom.Node, e *dom.Event, interaction int) bool {
	w := u.window
	e.TimeStamp = u.acted
	e.Fields["view"] = w.Global
	start := w.Loop.Now()
	notCancelled := w.Fire(target, e)
	u.target = target
	w.Loop.Emit(nil, trace.Input{
		Type:            e.Type,
		Target:          target.Describe(),
		Acted:           u.acted,
		ProcessingStart: start,
		Cancelable:      e.Cancelable,
		Interaction:     interaction,
	})
	if interaction > 0 {
		// The page shows the press even if no listener changes anything.
		u.shownBy = w.Agent.Rendering.Frames() + 1
		w.Agent.NoteDiscreteInput()
		w.Rendering.Need(rendering.Paint)
	}
	return notCancelled
}

func (u *User) newInteraction() int {
	u.interactions++
	return u.interactions
}

func (u *User) page() *elements.Page { return elements.PageOf(u.window.Document) }

// https://html.spec.whatwg.org/multipage/interaction.html#update-the-visibility-state
func (u *User) setHidden(hidden bool) {
	if w := u.window; w.Agent.Rendering.Hidden() != hidden {
		w.Agent.SetHidden(hidden)
		w.Fire(w.Document.Node, &dom.Event{Type: "visibilitychange", Bubbles: true})
	}
}
