package explore_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/explore"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
)

// model returns a small random program, in which callback n is started by an earlier one.
// Some of its tasks and frames run no callback, and are what pruning skips.
func model(profile agent.Profile, seed uint64) func(core.Chooser) string {
	const callbacks = 5
	random := rand.New(rand.NewPCG(seed, 0))
	type plan struct {
		parent, kind int
		delay        time.Duration
	}
	var plans [callbacks]plan
	for n := 1; n < callbacks; n++ {
		plans[n] = plan{random.IntN(n), random.IntN(8), time.Duration(random.IntN(3)*4) * time.Millisecond}
	}
	return func(chooser core.Chooser) string {
		a := agent.New(agent.Options{Profile: profile, Chooser: chooser})
		var order []byte
		var start func(n int)
		callback := func(n int) func() {
			return func() {
				order = append(order, byte('0'+n))
				for child := n + 1; child < callbacks; child++ {
					if plans[child].parent == n {
						start(child)
					}
				}
			}
		}
		quiet := func(source tasksources.Source, run func()) {
			a.Tasks.Queue(source).Push(tasksources.Task{Quiet: true, Run: run})
		}
		start = func(n int) {
			switch run := callback(n); plans[n].kind {
			case 0, 1:
				a.Timers.SetTimeout(run, plans[n].delay)
			case 2:
				a.Window.Rendering.RequestAnimationFrame(func(time.Duration) { run() })
			case 3:
				a.Tasks.Queue(tasksources.Networking).PushAt(a.Now()+
					plans[n].delay, tasksources.Task{Unordered: true, Run: run})
			case 4:
				a.Window.RequestIdleCallback(func(tasksources.IdleDeadline) { run() }, 0)
			case 5:
				a.Window.Rendering.Need(rendering.Paint)
				a.QueueTask(tasksources.PostedMessage, "message", run)
			case 6:
				quiet(tasksources.DOMManipulation, func() {})
				a.QueueTask(tasksources.DOMManipulation, "behind a quiet task", run)
			default:
				quiet(tasksources.FileReading, func() {
					a.QueueTask(tasksources.PortMessage, "after a quiet task", run)
				})
			}
		}
		a.QueueTask(tasksources.Networking, "start", callback(0))
		_ = a.Run()
		return string(order)
	}
}

func values(report explore.Report[string]) (all []string) {
	for _, o := range report.Outcomes {
		all = append(all, o.Value)
	}
	slices.Sort(all)
	return all
}

func TestPruningLosesNoOutcome(t *testing.T) {
	var prunedRuns, bruteRuns int
	for _, profile := range []agent.Profile{agent.Spec(), agent.Chromium(), agent.Firefox()} {
		for seed := range uint64(200) {
			pruned := explore.Search(t.Context(), model(profile, seed), explore.Options{MaxRuns: 100_000})
			brute := explore.Search(t.Context(), model(profile, seed), explore.Options{
				MaxRuns:    100_000,
				BruteForce: true,
			})
			if diff := cmp.Diff(values(brute), values(pruned)); diff != "" || !brute.Complete || !pruned.Complete {
				t.Errorf("%s, seed %d, complete %v (-brute +pruned):\n%s", profile.Name, seed, brute.Complete, diff)
			}
			prunedRuns += pruned.Runs
			bruteRuns += brute.Runs
		}
	}
	t.Logf("%d runs against %d", prunedRuns, bruteRuns)
	if prunedRuns >= bruteRuns {
		t.Error("nothing was pruned")
	}
}

// race queues a task on each of n sources, which the standard lets run in any order.
func race(n int) func(core.Chooser) string {
	return func(chooser core.Chooser) string {
		a := agent.New(agent.Options{Chooser: chooser})
		var order []byte
		for source := range tasksources.Source(n) {
			a.QueueTask(source, "task", func() { order = append(order, byte('0'+source)) })
		}
		_ = a.Run()
		return string(order)
	}
}

func TestEveryOrderIsFoundOnceAndReplays(t *testing.T) {
	report := explore.Search(t.Context(), race(4), explore.Options{MaxRuns: 24})
	if report.Runs != 24 || len(report.Outcomes) != 24 || !report.Complete {
		t.Fatalf("%d outcomes in %d runs, complete %v", len(report.Outcomes), report.Runs, report.Complete)
	}
	for i, o := range report.Outcomes {
		replay, err := explore.NewReplay(o.Schedule)
		if got := race(4)(replay); got != o.Value || errors.Join(err, replay.Err()) != nil {
			t.Errorf("schedule %s gives %s, not %s", o.Schedule, got, o.Value)
		}
		if i > 0 && len(o.Departures) < len(report.Outcomes[i-1].Departures) {
			t.Errorf("schedule %s came after a longer one", o.Schedule)
		}
	}
}

func TestASampleIsNotComplete(t *testing.T) {
	if report := explore.Search(t.Context(), race(4), explore.Options{MaxRuns: 23}); report.Complete ||
		report.Runs != 23 {
		t.Errorf("%d runs, complete %v", report.Runs, report.Complete)
	}
	err := explore.Check(t.Context(), func(c core.Chooser) error {
		race(4)(c)
		return nil
	}, explore.Options{MaxRuns: 5})
	if !errors.Is(err, explore.ErrIncomplete) {
		t.Errorf("Check returned %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if report := explore.Search(ctx, race(5), explore.Options{Progress: func(int, int) { cancel() }}); report.Complete {
		t.Error("a cancelled search is complete")
	}
}

func TestWorkersDoNotChangeTheReport(t *testing.T) {
	search := func(workers int) explore.Report[string] {
		return explore.Search(t.Context(), race(6), explore.Options{MaxRuns: 500, Workers: workers})
	}
	if diff := cmp.Diff(search(1), search(7)); diff != "" {
		t.Error(diff)
	}
}

func TestWorkersRaceTheWindow(t *testing.T) {
	report := explore.Search(t.Context(), func(chooser core.Chooser) string {
		a := agent.New(agent.Options{Profile: agent.Chromium(), Chooser: chooser})
		defer a.Terminate()
		var order []string
		w := a.Global.NewWorker()
		w.Timers.SetTimeout(func() {
			w.Global.Send(a.Global, tasksources.PortMessage, tasksources.Task{Run: func() {
				order = append(order, "message")
			}})
		}, 20*time.Millisecond)
		a.Timers.SetTimeout(func() { order = append(order, "timer") }, 10*time.Millisecond)
		_ = a.Run()
		return strings.Join(order, " ")
	}, explore.Options{})
	if diff := cmp.Diff([]string{"message timer", "timer message"}, values(report)); diff != "" {
		t.Error(diff)
	}
}

func TestBadSchedules(t *testing.T) {
	for _, schedule := range []string{"", "timer", "timer0", "3", "timer1-", "timer99999999999", "v3-timer1"} {
		if _, err := explore.NewReplay(schedule); err == nil {
			t.Errorf("%q was accepted", schedule)
		}
	}
	replay, _ := explore.NewReplay("timer9")
	race(4)(replay)
	if fmt.Sprint(replay.Err()) != "the run never came to the choice timer9" {
		t.Errorf("Err() = %v", replay.Err())
	}
}

func BenchmarkSchedules(b *testing.B) {
	runs := 0
	for b.Loop() {
		runs += explore.Search(b.Context(), race(5), explore.Options{Workers: 1}).Runs
	}
	b.ReportMetric(float64(runs)/b.Elapsed().Seconds(), "schedules/s")
}
