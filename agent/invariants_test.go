package agent_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/noise"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

var policies = map[string]tasksources.Policy{
	"oldest first":  tasksources.OldestFirst{},
	"highest first": tasksources.HighestFirst{},
	"strict":        tasksources.StrictPriority{},
	"weighted": tasksources.Weighted{
		Seed:    1,
		Weights: map[tasksources.Source]uint32{tasksources.UserInteraction: 3, tasksources.Timer: 0},
	},
}

// A program is random work that checks the loop's promises as it runs.
type program struct {
	*agent.Agent
	t           *testing.T
	random      *rand.Rand
	budget      int
	outstanding int // callbacks that were asked for and have not run
	queued, ran map[tasksources.Source]int
}

func (p *program) work() {
	p.outstanding--
	p.Charge(time.Duration(p.random.IntN(3)*p.random.IntN(10)) * time.Millisecond)
	for n := 1 + p.random.IntN(3); n > 0 && p.budget > 0; n-- {
		p.budget--
		p.outstanding++
		p.spawn()
	}
}

func (p *program) spawn() {
	switch p.random.IntN(6) {
	case 0:
		p.QueueMicrotask(p.work)
	case 1:
		p.Window.Rendering.RequestAnimationFrame(func(time.Duration) { p.work() })
	case 2:
		timeout := time.Duration(p.random.IntN(2)) * 20 * time.Millisecond
		p.Window.RequestIdleCallback(func(tasksources.IdleDeadline) { p.work() }, timeout)
	case 3:
		timeout := time.Duration(p.random.IntN(3)*p.random.IntN(20)) * time.Millisecond
		due := p.Now() + timeout
		p.Timers.SetTimeout(func() {
			if p.Now() < due {
				p.t.Errorf("a timer for %v ran at %v", due, p.Now())
			}
			p.work()
		}, timeout)
	default:
		source := tasksources.Source(p.random.IntN(int(tasksources.Rendering)))
		p.queued[source]++
		number := p.queued[source]
		p.QueueTask(source, "task", func() {
			p.ran[source]++
			if p.ran[source] != number {
				p.t.Errorf("task %d of the %v source ran in place %d", number, source, p.ran[source])
			}
			if source == tasksources.UserInteraction {
				p.NoteDiscreteInput()
			}
			p.work()
		})
	}
}

func runProgram(t *testing.T, profile agent.Profile, seed uint64) (log trace.Log) {
	t.Helper()
	options := agent.Options{Profile: profile, Trace: log.Read}
	if seed%2 == 1 {
		options.Chooser = core.SeededWith(seed, noise.Pareto{Min: 0.5, Shape: 1}) // a heavy tail tries more orders
	}
	p := &program{
		Agent: agent.New(options), t: t, random: rand.New(rand.NewPCG(seed, 0)), budget: 200, outstanding: 1,
		queued: map[tasksources.Source]int{}, ran: map[tasksources.Source]int{},
	}
	p.QueueTask(tasksources.FileReading, "start", p.work)
	for p.Step() {
		if p.Loop.Microtasks() > 0 {
			t.Fatalf("seed %d: %d microtasks are left after a task", seed, p.Loop.Microtasks())
		}
	}
	if p.outstanding != 0 || len(p.Pending()) > 0 {
		t.Fatalf("seed %d: the loop ended with %d callbacks not run, and %v pending", seed, p.outstanding, p.Pending())
	}
	return log
}

func TestInvariantsHoldUnderEveryPolicy(t *testing.T) {
	for name, policy := range policies {
		for _, profile := range []agent.Profile{agent.Spec(), agent.Chromium()} {
			profile.Policy = policy
			t.Run(fmt.Sprint(name, "/", profile.Name), func(t *testing.T) {
				for seed := range uint64(20) {
					log := runProgram(t, profile, seed)
					for i := 1; i < len(log); i++ {
						if log[i].Time < log[i-1].Time {
							t.Fatalf("seed %d: time went back from %v to %v", seed, log[i-1], log[i])
						}
					}
					diff := cmp.Diff(log, runProgram(t, profile, seed), cmp.Comparer(func(a, b trace.Event) bool {
						return a == b
					}))
					if diff != "" {
						t.Fatalf("seed %d: two runs differ:\n%s", seed, diff)
					}
				}
			})
		}
	}
}
