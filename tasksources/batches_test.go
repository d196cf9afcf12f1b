package tasksources_test

import (
	"testing"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/tasksources"
)

func TestBatches(t *testing.T) {
	// Each letter sets a timer, posts a message or queues a microtask.
	for script, want := range map[string]string{
		"tmtm": "t@0s m@0s m@0s t@0s",
		"mtm":  "m@0s m@0s t@0s",
		"utm":  "m@0s t@0s",
		"tutm": "t@0s m@0s t@0s",
	} {
		j := &journal{Agent: agent.New(agent.Options{Profile: agent.Profile{Policy: tasksources.Batches{}}})}
		for _, letter := range script {
			switch letter {
			case 't':
				j.Timers.SetTimeout(j.noting("t"), 0)
			case 'm':
				j.queue(tasksources.PostedMessage, "m")
			case 'u':
				j.QueueMicrotask(func() {})
			}
		}
		j.expect(t, want)
	}
}
