package rendering_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/trace"
)

const ms = time.Millisecond

// A journal is an agent that notes what runs, and when.
type journal struct {
	*agent.Agent
	notes []string
}

func (j *journal) note(what any) { j.notes = append(j.notes, fmt.Sprint(what, "@", j.Now())) }

// expect runs the agent to its end, and compares the notes.
func (j *journal) expect(t *testing.T, want string) {
	t.Helper()
	if err := j.Run(); err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(j.notes, " "); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

// start returns an agent with an opportunity every 10 ms, whose skipped frames are noted.
func start(rules rendering.Rules) *journal {
	profile := agent.Spec()
	profile.Rules.Frames = rules
	j := &journal{}
	j.Agent = agent.New(agent.Options{
		Profile:       profile,
		FrameInterval: 10 * ms,
		Trace: func(e trace.Event) {
			if skipped, ok := e.Data.(trace.FrameSkipped); ok {
				j.notes = append(j.notes, fmt.Sprint("skip:", skipped.Timestamp))
			}
		},
	})
	return j
}

// animate asks for a frame for each cost, and notes its timestamp.
func (j *journal) animate(costs ...time.Duration) {
	if len(costs) > 0 {
		j.Window.Rendering.RequestAnimationFrame(func(timestamp time.Duration) {
			j.note(timestamp)
			j.Charge(costs[0])
			j.animate(costs[1:]...)
		})
	}
}

func TestWhenFramesRun(t *testing.T) {
	catchUp := rendering.Rules{CatchUp: true}
	once := func(j *journal) { j.animate(0) }
	behindALongTask := func(j *journal) {
		j.animate(0, 0, 0)
		j.Timers.SetTimeout(func() { j.Charge(23 * ms) }, 2*ms)
	}
	for _, test := range []struct {
		name   string
		rules  rendering.Rules
		script func(*journal) // runs at 13 ms
		want   string
	}{
		{"at the next opportunity", rendering.Rules{}, once, "20ms@20ms"},
		{"after a delay", rendering.Rules{StartDelay: ms}, once, "20ms@21ms"},
		{"in the present interval", catchUp, once, "10ms@13ms"},
		{"once an interval", catchUp, func(j *journal) { j.animate(0, 0) }, "10ms@13ms 20ms@20ms"},
		{"behind a long task", rendering.Rules{}, behindALongTask, "skip:20ms 30ms@38ms 40ms@40ms 50ms@50ms"},
		{"catching up", catchUp, behindALongTask, "10ms@13ms skip:20ms 20ms@38ms 30ms@38ms"},
		{"a long frame", rendering.Rules{}, func(j *journal) { j.animate(35 * ms) }, "20ms@20ms skip:30ms skip:40ms"},
		{"not while hidden", rendering.Rules{}, func(j *journal) {
			j.animate(0)
			j.SetHidden(true)
			j.Timers.SetTimeout(func() { j.SetHidden(false) }, 100*ms)
		}, "120ms@120ms"},
		{"cancelled by an earlier callback", rendering.Rules{}, func(j *journal) {
			d := j.Window.Rendering
			var second int
			d.RequestAnimationFrame(func(time.Duration) { d.CancelAnimationFrame(second) })
			second = d.RequestAnimationFrame(func(time.Duration) { j.note("second") })
			j.animate(0)
		}, "20ms@20ms"},
	} {
		t.Run(test.name, func(t *testing.T) {
			j := start(test.rules)
			j.Timers.SetTimeout(func() { test.script(j) }, 13*ms)
			j.expect(t, test.want)
		})
	}
}
