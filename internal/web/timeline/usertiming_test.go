package timeline

import (
	"fmt"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/agent"
)

func TestMeasure(t *testing.T) {
	u := UserTiming{
		Timeline:  New(agent.New(agent.Options{}).Global),
		Now:       func() float64 { return 100 },
		Milestone: func(name string) (float64, bool) { return 7.5, name == "domInteractive" },
	}
	for _, start := range []float64{30, 20} {
		mark, _ := u.Mark("m", &start)
		u.Timeline.Add(mark)
	}
	for _, test := range []struct {
		options Span
		endMark Point
		want    string // the start and the duration, or how the error starts
	}{
		{Span{}, nil, "0 100"},
		{Span{}, "m", "0 20"},
		{Span{Start: "m"}, nil, "20 80"},
		{Span{Start: "domInteractive", End: 5.0}, nil, "7 -2"},
		{Span{Start: 1.0, Duration: new(2.0)}, nil, "1 2"},
		{Span{End: "m", Duration: new(2.0)}, nil, "18 2"},
		{Span{Duration: new(2.0)}, nil, "the options must"},
		{Span{Start: 1.0, End: 2.0, Duration: new(1.0)}, nil, "the options cannot"},
		{Span{Start: 1.0}, "m", "an end mark"},
		{Span{Start: -1.0}, nil, "a time must not"},
		{Span{Start: "none"}, nil, "SyntaxError"},
		{Span{Start: "loadEventEnd"}, nil, "InvalidAccessError"},
	} {
		var e *Entry
		span, err := WithOptions(test.options, false, test.endMark)
		if err == nil {
			e, err = u.Measure("x", span)
		}
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(e.Start, e.Duration)
		}
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("%+v to %v: got %q, want %q", test.options, test.endMark, got, test.want)
		}
	}
	if _, err := u.Mark("domComplete", nil); err == nil {
		t.Error("a window's mark took the name of a milestone")
	}
}
