package tasksources_test

import (
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/tasksources"
)

// firstChoice keeps the names of the tasks that could run first, and takes every default.
type firstChoice struct {
	tasks []string
	asked bool
}

func (f *firstChoice) Choose(c core.Choice) int {
	for _, candidate := range c.Candidates {
		if !f.asked && candidate.Source != core.HoldUp {
			f.tasks = append(f.tasks, candidate.Label)
		}
	}
	f.asked = true
	return 0
}

func TestWhatAChooserMayRunFirst(t *testing.T) {
	type queued struct {
		source tasksources.Source
		at     time.Duration
		task   tasksources.Task
	}
	const network, message = tasksources.Networking, tasksources.PostedMessage
	plain := queued{source: network}
	unordered := queued{source: network, task: tasksources.Task{Unordered: true}}
	free := tasksources.HighestFirst{}
	strict := tasksources.StrictPriority{}
	for _, test := range []struct {
		name   string
		policy tasksources.Policy
		a, b   queued
		want   string // empty if there is no choice
	}{
		{"one queue", free, plain, plain, ""},
		{"two queues", free, plain, queued{source: message}, "a b"},
		{"two queues, strictly", strict, plain, queued{source: message}, ""},
		{"behind an unordered task", strict, unordered, plain, "a b"},
		{"two lanes", free, plain, queued{source: network, task: tasksources.Task{Lane: 1}}, "a b"},
		{"two lanes, strictly", strict, plain, queued{source: network, task: tasksources.Task{Lane: 1}}, ""},
		{"due within the jitter", free, plain, queued{source: message, at: agent.DefaultJitter}, "a b"},
		{"due after the jitter", free, plain, queued{source: message, at: agent.DefaultJitter + 1}, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			var chooser firstChoice
			a := agent.New(agent.Options{Profile: agent.Profile{Policy: test.policy}, Chooser: &chooser})
			test.a.task.Name = "a"
			test.b.task.Name = "b"
			for _, q := range []queued{test.a, test.b} {
				q.task.Run = func() {}
				if q.at > 0 {
					a.Global.QueueAt(q.at, q.source, q.task)
				} else {
					a.Global.Queue(q.source, q.task)
				}
			}
			a.Step()
			if got := strings.Join(chooser.tasks, " "); got != test.want {
				t.Errorf("the candidates are %q, want %q", got, test.want)
			}
		})
	}
}
