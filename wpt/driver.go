package wpt

import (
	"fmt"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/tasksources"
)

// About how long WebDriver takes to deliver input, and to answer afterwards. The input has had its frame by then.
const driverRequest, driverReply = 2 * time.Millisecond, 20 * time.Millisecond

// drive gives a page the input that testdriver.js asks for, and tells it when that is done.
func drive(page *loopsim.Page, actions []string) {
	a := page.Agent()
	outcome := "testdriver-done"
	at := a.Now() + driverRequest
	for _, action := range actions {
		if page.Input(fmt.Sprintf("%dns %s", at, action)) != nil {
			outcome = "testdriver-failed"
		}
	}
	reply := tasksources.Task{Name: "testdriver", Run: func() { a.Global.Fire(a.Global, &dom.Event{Type: outcome}) }}
	a.Global.QueueAt(at, tasksources.UserInteraction, tasksources.Task{Name: "testdriver", Run: func() {
		a.Global.QueueAt(a.Now()+driverReply, tasksources.Networking, reply)
	}})
}
