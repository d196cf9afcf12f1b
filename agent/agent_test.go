package agent_test

import (
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/tasksources"
)

const ms = time.Millisecond

func expect(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTheSeventhNestedTimerIsClamped(t *testing.T) {
	a := agent.New(agent.Options{})
	var times []time.Duration
	var again func()
	again = func() {
		times = append(times, a.Now())
		if len(times) < 8 {
			a.Timers.SetTimeout(again, 0)
		}
	}
	a.Timers.SetTimeout(again, 0)
	expect(t, nil, a.Run())
	expect(t, []time.Duration{0, 0, 0, 0, 0, 0, 4 * ms, 8 * ms}, times)
}

func TestWhereAThrowingCallbackIsReported(t *testing.T) {
	for profile, want := range map[*agent.Profile][]string{
		new(agent.Spec()): {"microtask", "error"}, new(agent.Chromium()): {"error", "microtask"},
	} {
		a := agent.New(agent.Options{Profile: *profile})
		var got []string
		a.Global.On("error", func(*dom.Event) { got = append(got, "error") })
		a.Timers.SetTimeout(func() {
			a.QueueMicrotask(func() { got = append(got, "microtask") })
			a.Loop.Throw(errors.New("boom"))
		}, 0)
		expect(t, nil, a.Run())
		expect(t, want, got)
	}
}

func TestLimitsStopARunawayModel(t *testing.T) {
	for limit, runAway := range map[core.Limit]func(a *agent.Agent, again func()){
		core.MicrotaskLimit: func(a *agent.Agent, again func()) { a.QueueMicrotask(again) },
		core.StalledTasksLimit: func(a *agent.Agent, again func()) {
			a.QueueTask(tasksources.PostedMessage, "again", again)
		},
		core.TaskTimeLimit: func(a *agent.Agent, _ func()) { a.Charge(time.Hour) },
	} {
		a := agent.New(agent.Options{Limits: core.Limits{Microtasks: 100, StalledTasks: 100, TaskTime: time.Second}})
		var again func()
		again = func() { runAway(a, again) }
		a.QueueTask(tasksources.Networking, "start", again)
		if got, ok := errors.AsType[*core.LimitError](a.Run()); !ok || got.Limit != limit {
			t.Errorf("got %v, want the limit %q", got, limit)
		}
	}
}

func TestRunUntilLeavesLaterWorkPending(t *testing.T) {
	a := agent.New(agent.Options{})
	ran := 0
	a.Timers.SetInterval(func() { ran++ }, 10*ms)
	expect(t, nil, a.RunUntil(35*ms))
	expect(t, []any{3, 35 * ms, []agent.Work{{Name: "setInterval"}}}, []any{ran, a.Now(), a.Pending()})
}

func TestTerminateEndsAWorkerInTheMiddleOfATask(t *testing.T) {
	window := agent.New(agent.Options{})
	worker := window.Global.NewWorker()
	exited := false
	worker.Loop.AfterExit(func() { exited = true })
	worker.QueueTask(tasksources.Networking, "spin", func() {
		for worker.Loop.Err() == nil {
			worker.Charge(10 * time.Microsecond)
		}
	})
	window.Timers.SetTimeout(worker.Terminate, 5*ms)
	expect(t, nil, window.Run())
	expect(t, []any{true, 0, 5 * ms}, []any{exited, len(window.Pending()), worker.Now().Truncate(ms)})
}

// chain returns an agent in which each task queues the next.
func chain() *agent.Agent {
	a := agent.New(agent.Options{})
	var task func()
	task = func() {
		a.Charge(time.Microsecond)
		a.QueueTask(tasksources.PostedMessage, "task", task)
	}
	task()
	return a
}

func TestAWarmTaskAllocatesNothing(t *testing.T) {
	a := chain()
	expect(t, 0.0, testing.AllocsPerRun(1000, func() { a.Step() }))
}

func BenchmarkTask(b *testing.B) {
	a := chain()
	b.ReportAllocs()
	for b.Loop() {
		a.Step()
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "tasks/s")
}
