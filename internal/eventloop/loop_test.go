package eventloop_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/eventloop"
)

const ms = time.Millisecond

// A journal is a loop that notes what runs.
type journal struct {
	eventloop.Loop
	notes []string
}

func (j *journal) noting(what string) func() { return func() { j.notes = append(j.notes, what) } }

func (j *journal) alarm(name string, at time.Duration, timer bool) *eventloop.Alarm {
	alarm := &eventloop.Alarm{Ring: j.noting(name), Timer: timer}
	j.SetAlarm(alarm, at)
	return alarm
}

type script struct {
	name string
	run  func(*journal)
	want string
}

// runScripts runs each script, and then the alarms that are due by 10 ms.
func runScripts(t *testing.T, scripts []script) {
	for _, s := range scripts {
		t.Run(s.name, func(t *testing.T) {
			j := &journal{}
			j.Report = func(err error) { j.noting(err.Error())() }
			s.run(j)
			j.SkipTo(10 * ms)
			j.RingAlarms()
			if got := strings.Join(j.notes, " "); got != s.want {
				t.Errorf("got %q, want %q", got, s.want)
			}
		})
	}
}

func TestCheckpoints(t *testing.T) {
	throw := func(j *journal) {
		j.Call(func() {
			j.QueueMicrotask(j.noting("microtask"))
			j.Throw(errors.New("error"))
		})
	}
	runScripts(t, []script{
		{"what a microtask queues comes last", func(j *journal) {
			j.QueueMicrotask(func() { j.QueueMicrotask(j.noting("inner")) })
			j.QueueMicrotask(j.noting("outer"))
			j.AfterCheckpoint = j.noting("rejections")
			j.Checkpoint()
		}, "outer inner rejections"},
		{"an exception follows the clean-up", throw, "microtask error"},
		{"or precedes it", func(j *journal) {
			j.ReportBeforeCleanUp = true
			throw(j)
		}, "error microtask"},
		{"manual checkpoints", func(j *journal) {
			j.ManualCheckpoints = true
			throw(j)
		}, "error"},
		{"nothing starts after a stop", func(j *journal) {
			j.QueueMicrotask(func() { j.Stop(errors.New("stop")) })
			j.QueueMicrotask(j.noting("microtask"))
			j.Checkpoint()
			j.Call(j.noting("callback"))
		}, ""},
		{"only its own microtasks carry a callback's state", func(j *journal) {
			noteState := func() { j.noting(fmt.Sprint(j.Carried()))() }
			j.QueueMicrotask(noteState)
			j.CallWith("state", func() { j.QueueMicrotask(noteState) })
		}, "<nil> state"},
	})
}

func TestAlarms(t *testing.T) {
	runScripts(t, []script{
		{"by time, then by setting", func(j *journal) {
			j.alarm("b", 2*ms, true)
			j.alarm("c", 2*ms, false)
			j.alarm("a", ms, true)
			j.alarm("not due", 11*ms, false)
		}, "a b c"},
		{"cancelled", func(j *journal) { j.CancelAlarm(j.alarm("a", ms, false)) }, ""},
		{"set again", func(j *journal) {
			j.alarm("a", 2*ms, false)
			j.SetAlarm(j.alarm("b", ms, false), 3*ms)
		}, "a b"},
		{"a timer waits for the task to end", func(j *journal) {
			j.TimersBetweenTasks = true
			j.alarm("timer", ms, true)
			j.alarm("response", 2*ms, false)
			j.StartTask(nil)
			j.Charge(5 * ms)
			j.RingAlarms()
			j.noting("end")()
			j.EndTask()
		}, "response end timer"},
	})
}

func TestRandomAlarmsRingInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var (
		loop      eventloop.Loop
		set, rung []int
	)
	alarms := make([]eventloop.Alarm, 200)
	for i := range alarms {
		alarms[i] = eventloop.Alarm{Timer: i%2 == 0, Ring: func() { rung = append(rung, i) }}
	}
	for range 5000 {
		i := random.IntN(len(alarms))
		set = slices.DeleteFunc(set, func(other int) bool { return other == i })
		if random.IntN(3) == 0 {
			loop.CancelAlarm(&alarms[i])
		} else {
			loop.SetAlarm(&alarms[i], time.Duration(random.IntN(50)))
			set = append(set, i)
		}
	}
	slices.SortStableFunc(set, func(a, b int) int { return int(alarms[a].At() - alarms[b].At()) })
	for _, limit := range []int{1, 16, len(alarms)} {
		const by = 30
		var want []*eventloop.Alarm
		for _, i := range set {
			if alarms[i].At() <= by && len(want) < limit {
				want = append(want, &alarms[i])
			}
		}
		if !slices.Equal(loop.AlarmsBy(by, limit), want) {
			t.Errorf("the first %d alarms are others", limit)
		}
	}
	loop.SkipTo(ms)
	loop.RingAlarms()
	if !slices.Equal(set, rung) {
		t.Errorf("got %v, want %v", rung, set)
	}
}

func TestTheClockNeitherGoesBackNorOverflows(t *testing.T) {
	var loop eventloop.Loop
	loop.SkipTo(5 * ms)
	loop.SkipTo(ms)
	loop.Charge(-ms)
	if loop.Now() != 5*ms {
		t.Errorf("the time is %v, want 5ms", loop.Now())
	}
	loop.Charge(core.Forever)
	if loop.Now() != core.Forever-1 {
		t.Errorf("the time is %v, want just before Forever", loop.Now())
	}
}

func TestARingIsASliceThatWrapsAround(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var (
		ring  eventloop.Ring[int]
		slice []int
	)
	for n := range 5000 {
		if len(slice) == 0 || random.IntN(5) < 3 {
			ring.Push(n)
			slice = append(slice, n)
			continue
		}
		i := random.IntN(min(len(slice), 4))
		if got := ring.Remove(i); got != slice[i] || ring.Len() != len(slice)-1 {
			t.Fatalf("step %d removed %d, want %d", n, got, slice[i])
		}
		slice = slices.Delete(slice, i, i+1)
	}
}
