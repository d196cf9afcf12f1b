package user

import (
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// WaitLimit is how long a [input.Wait] action waits before it fails.
const WaitLimit = 30 * time.Second

type wait struct {
	input.Action
	begun    bool
	searched map[*dom.Document]uint64 // the versions of those that the last search went through
	timeout  eventloop.Alarm
}

func (u *User) wait(action input.Action) {
	w := &wait{Action: action}
	u.blocked = w
	w.timeout = eventloop.Alarm{Name: action.String(), Ring: func() {
		u.blocked = nil
		u.waiting = nil
		u.root.fail(action, fmt.Sprintf("no element matched within %v, so the input after it was not sent", WaitLimit))
	}}
	u.add(&step{name: action.String(), route: u.toMatch(action), follows: operates, run: func(s *seat) {
		w.begun = true
		u.root.Loop.SetAlarm(&w.timeout, s.Now()+WaitLimit)
	}})
}

// isStale reports whether a search could find something new.
func (w *wait) isStale() bool {
	for d, version := range w.searched {
		if d.Version() != version || !windowOf(d).frame.Active() {
			return true
		}
	}
	return w.searched == nil
}

// checkWait lets the user go on once the page shows what is waited for.
func (s *seat) checkWait() {
	u := s.user
	w := u.blocked
	if w == nil || !w.begun || !w.isStale() {
		return
	}
	search := u.search(w.Action)
	found := search.first()
	if found == nil {
		w.searched = map[*dom.Document]uint64{}
		for _, d := range search.visited {
			w.searched[d] = d.Version()
		}
		return
	}
	// What another agent has made so far counts when its task is over.
	if s.canUpdate(search.window(found)) {
		u.root.Loop.CancelAlarm(&w.timeout)
		u.last = s.Now()
		u.blocked = nil
		u.proceed(s.Now())
	}
}
