package jank_test

import (
	"testing"
	"time"

	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/trace"
)

func TestCLSIsTheWorstBurst(t *testing.T) {
	for name, test := range map[string]struct {
		atMs []time.Duration
		want float64
	}{
		"none":              {nil, 0},
		"a pause ends it":   {[]time.Duration{0, 900, 1900, 2000, 2100}, 3},
		"five seconds do":   {[]time.Duration{0, 900, 1800, 2700, 3600, 4500, 5400}, 6},
		"the first is more": {[]time.Duration{0, 100, 5000}, 2},
	} {
		var r jank.Recorder
		for _, at := range test.atMs {
			r.Read(trace.Event{Time: at * time.Millisecond, Data: trace.LayoutShift{Score: 1}})
		}
		if got, burst := r.Report().CLS(); got != test.want || len(burst) != int(got) {
			t.Errorf("%s: got %v of %d shifts, want %v", name, got, len(burst), test.want)
		}
	}
}

func TestWhatVitalsLeaveOut(t *testing.T) {
	var r jank.Recorder
	iframe := &trace.Document{Frame: "IFRAME"}
	for i, e := range []trace.Event{
		{Data: trace.LargestPaint{Element: "H1"}},
		{Data: trace.LargestPaint{Element: "IMG"}, Document: iframe},
		{Data: trace.LayoutShift{Score: 1}},
		{Data: trace.Mark{}},
		{Data: trace.LayoutShift{Score: 2, RecentInput: true}},
		{Data: trace.LayoutShift{Score: 4}, Document: iframe},
		{Data: trace.LayoutShift{Score: 8}},
	} {
		e.Time = time.Duration(i) * time.Millisecond
		r.Read(e)
	}
	if cls, _ := r.Report().CLS(); cls != 8 || r.Report().LCP.Element != "H1" {
		t.Errorf("got CLS %v, and the LCP of %s", cls, r.Report().LCP.Element)
	}
}
