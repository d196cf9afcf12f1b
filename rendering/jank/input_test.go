package jank_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/window/windowtest"
	"github.com/loopsim/loopsim/rendering/jank"
)

func TestASlowClickBehindALongTimer(t *testing.T) {
	const ms = time.Millisecond
	var recorder jank.Recorder
	w := windowtest.New(agent.Options{FrameInterval: 10 * ms, Trace: recorder.Read})
	a := w.Agent
	button := w.Document.CreateElement("button")
	_ = w.Document.AppendChild(button)

	a.Timers.SetTimeout(func() { a.Charge(80 * ms) }, 50*ms)
	button.On("click", func(*dom.Event) { a.Charge(102 * ms) })
	w.User.Do(input.Action{At: 100 * ms, Verb: input.Click, Selector: "button"})
	w.User.Start()
	_ = a.Run()

	report := recorder.Report()
	worst, _ := report.INP()
	want := []any{2, 82 * ms, 9, 136 * ms, 30 * ms, 102 * ms}
	got := []any{
		len(report.LongTasks), report.TotalBlocking, report.Dropped,
		worst.Latency(), worst.InputDelay, worst.Processing,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
