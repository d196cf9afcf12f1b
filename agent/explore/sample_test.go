package explore_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/explore"
	"github.com/loopsim/loopsim/tasksources"
)

// crowd has a response that races a number of unordered tasks, and returns how many of those came before it.
func crowd(chooser core.Chooser, size int) (before int) {
	a := agent.New(agent.Options{Chooser: chooser})
	ran := 0
	a.QueueTask(tasksources.Networking, "response", func() { before = ran })
	for i := range size {
		task := tasksources.Task{Name: fmt.Sprint("task ", i), Unordered: true, Run: func() { ran++ }}
		a.Tasks.Queue(tasksources.DOMManipulation).Push(task)
	}
	_ = a.Run()
	return before
}

func TestSamplesFindADeepFailureAndShrinkIt(t *testing.T) {
	const size, fatal = 12, 6
	run := func(c core.Chooser) error {
		if crowd(c, size) >= fatal {
			return errors.New("too late")
		}
		return nil
	}
	options := explore.Options{MaxRuns: 300, Exhaustive: true}
	if err := explore.Check(t.Context(), run, options); !errors.Is(err, explore.ErrIncomplete) {
		t.Fatalf("enumeration alone gave %v", err)
	}
	options.Exhaustive = false
	err := explore.Check(t.Context(), run, options)
	schedule, _, _ := strings.Cut(strings.TrimPrefix(fmt.Sprint(err), "schedule "), ": too late")
	replay, bad := explore.NewReplay(schedule)
	if bad != nil || crowd(replay, size) != fatal || strings.Count(schedule, "-") != fatal {
		t.Errorf("got %v, want a schedule with just %d departures", err, fatal)
	}
}

func TestCoverage(t *testing.T) {
	search := func(ctx context.Context, runs int, value func(before int) int) explore.Report[int] {
		run := func(c core.Chooser) int { return value(crowd(c, 8)) }
		return explore.Search(ctx, run, explore.Options{MaxRuns: runs})
	}
	same := func(int) int { return 0 }
	c := search(t.Context(), 1000, same).Coverage
	if c.Departures != 1 || c.Tasks != 9 || c.Samples < 500 || c.Miss > 0.01 || !c.Settled() {
		t.Errorf("with one outcome: %+v", c)
	}
	if c := search(t.Context(), 20, same).Coverage; c.Departures != 0 || c.Miss < 0.5 || c.Settled() {
		t.Errorf("with few runs: %+v", c)
	}
	report := search(t.Context(), 1000, func(before int) int { return before })
	if len(report.Outcomes) != 9 || report.Coverage.New == 0 || report.Coverage.Settled() {
		t.Errorf("with %d outcomes, some deep: %+v", len(report.Outcomes), report.Coverage)
	}
	for _, o := range report.Outcomes {
		if replay, _ := explore.NewReplay(o.Schedule); crowd(replay, 8) != o.Value {
			t.Errorf("%s does not replay", o.Schedule)
		}
	}
}

func TestARankedPolicyBindsTheSearch(t *testing.T) {
	report := explore.Search(t.Context(), func(c core.Chooser) string {
		policy := tasksources.Ranked{tasksources.PortMessage, tasksources.PostedMessage}
		a := agent.New(agent.Options{Profile: agent.Profile{Policy: policy}, Chooser: c})
		order := ""
		a.QueueTask(tasksources.PostedMessage, "older", func() { order += "low " })
		a.QueueTask(tasksources.PortMessage, "younger", func() { order += "high " })
		_ = a.Run()
		return order
	}, explore.Options{})
	if got := values(report); !slices.Equal(got, []string{"high low "}) {
		t.Errorf("got %q", got)
	}
}
