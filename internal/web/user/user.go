// Package user plays a user's part: it turns actions into the trusted events that a browser would dispatch.
//
// Time never moves here. Each action becomes tasks on the user interaction
// task source when the clock reaches it, even if the page is busy.
package user

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/editing"
	"github.com/loopsim/loopsim/trace"
)

// KeyInterval passes between the keys of a [input.Type] action.
const KeyInterval = 80 * time.Millisecond

// A User acts on the windows of a page.
type User struct {
	Clipboard editing.Clipboard

	root  *seat
	seats []*seat // the root, and those of cross-origin frames

	started   bool
	waiting   []input.Action
	blocked   *wait // the wait that holds the others back
	scheduled int
	last      time.Duration // when the previous action ends

	coming  []*step       // in the order of their times
	due     []*step       // those whose time has come, until they are over
	arrived time.Duration // the time of the latest of them
	mayHold bool          // there has been a second agent; with only one, its queue keeps steps in order

	hidden, toldHidden bool // the latest of hide and show, and whether there has been one
	whereabouts        whereabouts
	screen             touchScreen
	keyboard           heldKeys
	target             *dom.Node // of the latest event
}

// New returns a user who does nothing until [User.Start]. [User.Add] gives them windows.
func New() *User { return &User{} }

// Start lets the user begin, as when the page has loaded. Actions that are overdue happen now.
func (u *User) Start() {
	u.started = true
	u.Do()
}

// Do adds actions. A time that has passed means now.
func (u *User) Do(actions ...input.Action) {
	u.waiting = append(u.waiting, actions...)
	u.proceed(u.Now())
}

// Now returns the time that the user has reached. The clock of an idle page stays behind the input of its frames.
func (u *User) Now() time.Duration { return max(u.root.Now(), u.arrived) }

func (u *User) proceed(now time.Duration) {
	for u.started && u.blocked == nil && len(u.waiting) > 0 {
		action := u.waiting[0]
		u.waiting = u.waiting[1:]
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
	steps := slices.Concat(u.due, u.coming)
	slices.SortFunc(steps, func(a, b *step) int { return cmp.Compare(a.number, b.number) })
	for _, s := range steps {
		if s.state != running && !s.isNews {
			names = append(names, s.name)
		}
	}
	if u.blocked != nil {
		names = append(names, u.blocked.String())
	}
	for _, action := range u.waiting {
		names = append(names, action.String())
	}
	return names
}

// Waiting reports whether the page or a frame has yet to handle input that was made by a time, or to show any that it
// has handled.
func (u *User) Waiting(by time.Duration) bool {
	isShowing := func(s *seat) bool { return s.owesFrame() || s.unshown && s.Loop.Task() != 0 }
	isMade := func(s *step) bool { return s.at <= by }
	return slices.ContainsFunc(u.seats, isShowing) || slices.ContainsFunc(u.due, isMade) ||
		len(u.coming) > 0 && isMade(u.coming[0])
}

func (u *User) schedule(action input.Action) {
	switch action.Verb {
	case input.Click:
		u.click(action)
	case input.DoubleClick:
		u.doubleClick(action)
	case input.Drag:
		u.drag(action)
	case input.Tap, input.Swipe:
		u.touch(action)
	case input.Move:
		u.move(action)
	case input.Scroll:
		u.scroll(action)
	case input.Resize:
		size := style.Viewport{Width: action.X, Height: action.Y}
		u.add(&step{name: action.String(), run: func(s *seat) { s.top.frame.Resize(size) }})
	case input.Hide, input.Show:
		u.setHidden(action)
	case input.Wait, input.Until:
		u.wait(action)
	case input.Expect:
		u.expect(action)
	case input.Mark:
		u.add(&step{name: action.String(), run: func(s *seat) { s.Loop.Emit(nil, trace.Mark{Acted: s.step.at}) }})
	case input.Type:
		u.typeInto(action)
	case input.Select:
		u.selectOption(action)
	case input.Paste:
		u.paste(action)
	case input.Fill:
		u.fill(action)
	case input.Press:
		u.pressKey(action)
	case input.KeyDown, input.KeyUp:
		u.moveKey(action)
	case input.Change:
		u.change(action)
	case input.ScrollTo:
		u.scrollTo(action)
	default:
		u.root.fail(action, "there is no such action")
	}
}

func (u *User) setHidden(action input.Action) {
	hidden := action.Verb == input.Hide
	st := &step{name: action.String(), run: func(s *seat) { s.setHidden(hidden) }}
	st.onTime = func(by *seat) {
		u.hidden = hidden
		u.toldHidden = true
		for _, s := range u.seats[1:] {
			s.tellHidden(by, st.at)
		}
	}
	u.add(st)
}

// Target returns the node of the latest [trace.Input] event.
func (u *User) Target() *dom.Node { return u.target }

func (u *User) newInteraction() int { return u.root.Loop.NewInteraction() }
