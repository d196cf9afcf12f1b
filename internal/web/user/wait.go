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
	begun   bool
	version uint64 // of the document when it was last searched
	timeout eventloop.Alarm
}

func (u *User) wait(action input.Action) {
	w := &wait{Action: action, version: u.window.Document.Version() - 1}
	u.blocked = w
	u.queue(action.String(), func() {
		w.begun = true
		w.timeout = eventloop.Alarm{Name: action.String(), Ring: func() {
			u.blocked = nil
			u.waiting = nil
			u.fail(action, fmt.Sprintf("no element matched within %v, so the input after it was not sent", WaitLimit))
		}}
		u.window.Loop.SetAlarm(&w.timeout, u.window.Loop.Now()+WaitLimit)
	})
}

// checkWait lets the user go on once the page shows what is waited for.
func (u *User) checkWait() {
	w := u.blocked
	d := u.window.Document
	if w == nil || !w.begun || w.version == d.Version() {
		return
	}
	w.version = d.Version()
	if dom.Find(u.matches(w.Action), (*dom.Node).IsElement) != nil {
		u.window.Loop.CancelAlarm(&w.timeout)
		u.last = u.window.Loop.Now()
		u.blocked = nil
		u.Do()
	}
}
