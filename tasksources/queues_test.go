package tasksources_test

import (
	"testing"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

func TestPolicies(t *testing.T) {
	onlyTimers := map[tasksources.Source]uint32{tasksources.Networking: 0, tasksources.UserInteraction: 0}
	for _, test := range []struct {
		name   string
		policy tasksources.Policy
		want   string
	}{
		{"oldest", tasksources.OldestFirst{}, "a@0s timer@0s click@0s b@0s"},
		{"highest", tasksources.HighestFirst{}, "click@0s a@0s timer@0s b@0s"},
		{"strict", tasksources.StrictPriority{}, "click@0s a@0s timer@0s b@0s"},
		{"all turns", tasksources.Share{Source: tasksources.Networking, Percent: 100}, "a@0s b@0s timer@0s click@0s"},
		{"no turns", tasksources.Share{Source: tasksources.Networking}, "timer@0s click@0s a@0s b@0s"},
		{"no weight", tasksources.Weighted{Weights: onlyTimers}, "timer@0s a@0s click@0s b@0s"},
	} {
		t.Run(test.name, func(t *testing.T) {
			j := &journal{Agent: agent.New(agent.Options{Profile: agent.Profile{Policy: test.policy}})}
			j.queue(tasksources.Networking, "a")
			j.queue(tasksources.Timer, "timer")
			j.queue(tasksources.UserInteraction, "click")
			j.queue(tasksources.Networking, "b")
			j.expect(t, test.want)
		})
	}
}

func TestWhichTasksAreRunnable(t *testing.T) {
	for _, test := range []struct {
		name  string
		queue func(j *journal, task tasksources.Task)
		want  string
	}{
		{"cancelled", func(j *journal, task tasksources.Task) {
			task.Cancelled = new(true)
			j.Global.Queue(tasksources.Networking, task)
		}, "next@0s"},
		{"of a frame", func(j *journal, task tasksources.Task) {
			j.Window.NewFrame(trace.Document{}, nil).Queue(tasksources.Networking, task)
		}, "task@0s next@0s"},
		{"of a discarded frame", func(j *journal, task tasksources.Task) {
			frame := j.Window.NewFrame(trace.Document{}, nil)
			frame.Queue(tasksources.Networking, task)
			frame.Discard()
		}, "next@0s"},
		{"held until another has run", func(j *journal, task tasksources.Task) {
			j.Global.Queue(tasksources.UserInteraction, task)
			j.Tasks.Held = func(q *tasksources.Queue) bool {
				return q.Source() == tasksources.UserInteraction && j.notes == nil
			}
		}, "next@0s task@0s"},
		{"for later", func(j *journal, task tasksources.Task) {
			j.Global.QueueAt(5*ms, tasksources.Networking, task)
		}, "next@0s task@5ms"},
	} {
		t.Run(test.name, func(t *testing.T) {
			j := start(agent.Rules{})
			test.queue(j, tasksources.Task{Run: j.noting("task")})
			j.queue(tasksources.Networking, "next")
			j.expect(t, test.want)
		})
	}
}
