package tasksources_test

import (
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/tasksources"
)

func TestNestedTimersAreClamped(t *testing.T) {
	type rules = tasksources.TimerRules
	for _, test := range []struct {
		name        string
		rules       rules
		timeout     time.Duration
		inMicrotask bool
		want        string
	}{
		{"above the level", rules{ClampAbove: 1}, 0, false, "1@0s 2@0s 3@4ms 4@8ms"},
		{"to another timeout", rules{ClampAbove: 1, Clamp: 10 * ms}, 0, false, "1@0s 2@0s 3@10ms 4@20ms"},
		{"to nothing", rules{ClampAbove: 1, Clamp: -1}, 0, false, "1@0s 2@0s 3@0s 4@0s"},
		{"a negative timeout", rules{ClampAbove: 2}, -ms, false, "1@0s 2@0s 3@0s 4@4ms"},
		{"a long timeout", rules{ClampAbove: 1}, 5 * ms, false, "1@5ms 2@10ms 3@15ms 4@20ms"},
		{"a microtask starts afresh", rules{ClampAbove: 1}, 0, true, "1@0s 2@0s 3@0s 4@0s"},
		{"a microtask inherits", rules{ClampAbove: 1, MicrotasksInheritLevel: true}, 0, true, "1@0s 2@0s 3@4ms 4@8ms"},
	} {
		t.Run(test.name, func(t *testing.T) {
			j := start(agent.Rules{Timers: test.rules})
			var set func()
			fire := func() {
				j.note(len(j.notes) + 1)
				switch {
				case len(j.notes) == 4:
				case test.inMicrotask:
					j.QueueMicrotask(set)
				default:
					set()
				}
			}
			set = func() { j.Timers.SetTimeout(fire, test.timeout) }
			set()
			j.expect(t, test.want)
		})
	}
}

func TestWhereAnIntervalCountsFrom(t *testing.T) {
	costs := []time.Duration{3 * ms, 25 * ms, 3 * ms, 0}
	for rule, want := range map[tasksources.IntervalRule]string{
		tasksources.FromEnd:   "tick@10ms tick@23ms tick@58ms tick@71ms",
		tasksources.OnGrid:    "tick@10ms tick@20ms tick@45ms tick@50ms",
		tasksources.FromStart: "tick@10ms tick@20ms tick@45ms tick@55ms",
	} {
		j := start(agent.Rules{Timers: tasksources.TimerRules{Intervals: rule}})
		var id int
		id = j.Timers.SetInterval(func() {
			j.note("tick")
			j.Charge(costs[len(j.notes)-1])
			if len(j.notes) == len(costs) {
				j.Timers.Clear(id)
			}
		}, 10*ms)
		j.expect(t, want)
	}
}

func TestTimersAmongOtherTasks(t *testing.T) {
	type rules = tasksources.TimerRules
	overdue := func(j *journal) {
		j.Timers.SetTimeout(j.noting("timer"), ms)
		j.Charge(2 * ms)
		j.queue(tasksources.PostedMessage, "message")
	}
	clickBetween := func(j *journal) {
		j.Timers.SetTimeout(func() {
			j.queue(tasksources.UserInteraction, "click")
			j.Charge(2 * ms)
		}, ms)
		j.Timers.SetTimeout(j.noting("timer"), ms)
	}
	hidden := func(j *journal) {
		j.SetHidden(true)
		j.Timers.SetTimeout(j.noting("delayed"), ms)
		j.Timers.SetTimeout(j.noting("zero"), 0)
	}
	for _, test := range []struct {
		name   string
		rules  rules
		script func(*journal)
		want   string
	}{
		{"due during a task", rules{}, overdue, "timer@2ms message@2ms"},
		{"due between tasks", rules{DueBetweenTasks: true}, overdue, "message@2ms timer@2ms"},
		{"no batch", rules{}, clickBetween, "click@3ms timer@3ms"},
		{"a batch", rules{Batch: 4 * ms}, clickBetween, "timer@3ms click@3ms"},
		{"a batch that runs out", rules{Batch: 2 * ms}, clickBetween, "click@3ms timer@3ms"},
		{"hidden", rules{}, hidden, "zero@0s delayed@1ms"},
		{"hidden and throttled", rules{HiddenWakeUp: time.Second}, hidden, "zero@0s delayed@1s"},
		{"cleared once queued", rules{}, func(j *journal) {
			id := j.Timers.SetTimeout(j.noting("timer"), 0)
			j.queue(tasksources.PostedMessage, "message")
			j.Timers.Clear(id)
		}, "message@0s"},
	} {
		t.Run(test.name, func(t *testing.T) {
			j := start(agent.Rules{Timers: test.rules})
			j.QueueTask(tasksources.Networking, "script", func() { test.script(j) })
			j.expect(t, test.want)
		})
	}
}
