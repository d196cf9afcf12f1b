package tasksources_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/tasksources"
)

const ms = time.Millisecond

// A journal is an agent that notes what runs, and when.
type journal struct {
	*agent.Agent
	notes []string
}

func (j *journal) note(what any) { j.notes = append(j.notes, fmt.Sprint(what, "@", j.Now())) }

func (j *journal) noting(what string) func() { return func() { j.note(what) } }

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

func start(rules agent.Rules) *journal {
	return &journal{Agent: agent.New(agent.Options{Profile: agent.Profile{Name: "test", Rules: rules}})}
}

func (j *journal) queue(source tasksources.Source, name string) {
	j.QueueTask(source, name, j.noting(name))
}
