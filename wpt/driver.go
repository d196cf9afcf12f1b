package wpt

import (
	"fmt"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/user"
	"github.com/loopsim/loopsim/tasksources"
)

// About how long WebDriver takes to deliver input, and to answer afterwards. The input has had its frame by then.
const driverRequest, driverReply = 2 * time.Millisecond, 20 * time.Millisecond

// An action is one of testdriver's: a line of input without its time, a motion of the mouse, or a pause.
type action struct {
	Line   string
	Motion *user.Motion
	Pause  uint16 // in milliseconds
}

// drive gives a page the input that testdriver.js asks for, and tells it when that is done.
func drive(page *loopsim.Page, actions []action) {
	a := page.Agent()
	outcome := "testdriver-done"
	at := a.Now() + driverRequest
	for _, next := range actions {
		at += time.Duration(next.Pause) * time.Millisecond
		if next.Motion != nil {
			user.Drive(a.Window.Document, at, *next.Motion)
		} else if next.Line != "" && page.Input(fmt.Sprintf("%dns %s", at, next.Line)) != nil {
			outcome = "testdriver-failed"
		}
	}
	reply := tasksources.Task{Name: "testdriver", Run: func() { a.Global.Fire(a.Global, &dom.Event{Type: outcome}) }}
	a.Global.QueueAt(at, tasksources.UserInteraction, tasksources.Task{Name: "testdriver", Run: func() {
		a.Global.QueueAt(a.Now()+driverReply, tasksources.Networking, reply)
	}})
}
