package jank_test

import (
	"testing"
	"time"

	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/trace"
)

func TestOnlyEstimatedWorkIsScaled(t *testing.T) {
	const ms = time.Millisecond
	var recorder jank.Recorder
	for _, e := range []trace.Event{
		{Time: 0, Data: trace.TaskStart{}},
		{Time: 40 * ms, Data: trace.TaskEnd{Estimated: 40 * ms}},
		{Time: 100 * ms, Data: trace.TaskStart{}},
		{Time: 200 * ms, Data: trace.Input{Type: "click", Acted: 100 * ms, ProcessingStart: 100 * ms, Interaction: 1}},
		{Time: 200 * ms, Data: trace.TaskEnd{Start: 100 * ms, Estimated: 20 * ms, FramePending: true}},
		{Time: 204 * ms, Data: trace.Frame{}},
	} {
		recorder.Read(e)
	}
	report := recorder.Report()
	for factor, want := range map[float64]jank.Figures{
		1: {INP: 104 * ms, TotalBlocking: 50 * ms, LongTasks: 1, Work: 140 * ms},
		2: {INP: 128 * ms, TotalBlocking: 100 * ms, LongTasks: 2, Dropped: 2, Work: 200 * ms},
	} {
		if got := report.Scaled(factor, 10*ms); got != want {
			t.Errorf("times %v: got %+v, want %+v", factor, got, want)
		}
	}
}
