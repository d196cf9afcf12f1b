package tasksources_test

import (
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/tasksources"
)

func TestIdlePeriods(t *testing.T) {
	// request notes the time that the callback has left, and then runs steps.
	request := func(j *journal, timeout time.Duration, steps func()) int {
		return j.Window.RequestIdleCallback(func(deadline tasksources.IdleDeadline) {
			if deadline.DidTimeout {
				j.note("timeout")
			}
			j.note(deadline.TimeRemaining())
			steps()
		}, timeout)
	}
	nothing := func() {}
	setsATimer := func(j *journal) {
		request(j, 0, func() { j.Timers.SetTimeout(nothing, 5*ms) })
		request(j, 0, nothing)
	}
	for _, test := range []struct {
		name   string
		fixed  bool
		script func(*journal)
		want   string
	}{
		{"at most 50 ms", false, func(j *journal) { request(j, 0, nothing) }, "50ms@0s"},
		{"until a timer", false, func(j *journal) {
			j.Timers.SetTimeout(nothing, 20*ms)
			request(j, 0, nothing)
		}, "20ms@0s"},
		{"shared", false, func(j *journal) {
			request(j, 0, func() { j.Charge(30 * ms) })
			request(j, 0, nothing)
		}, "50ms@0s 20ms@30ms"},
		{"a new request waits for the next", false, func(j *journal) {
			request(j, 0, func() { request(j, 0, nothing) })
		}, "50ms@0s 50ms@50ms"},
		{"shortened by a new timer", false, setsATimer, "50ms@0s 5ms@0s"},
		{"fixed as it starts", true, setsATimer, "50ms@0s 50ms@0s"},
		{"timed out", false, func(j *journal) {
			request(j, 5*ms, nothing)
			j.QueueTask(tasksources.Networking, "long", func() { j.Charge(10 * ms) })
		}, "timeout@10ms 0s@10ms"},
		{"cancelled", false, func(j *journal) { j.Window.CancelIdleCallback(request(j, 5*ms, nothing)) }, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			j := start(agent.Rules{IdleFollowsFrames: test.fixed})
			test.script(j)
			j.expect(t, test.want)
		})
	}
}
