package scheduler

import (
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/trace"
)

func TestHowADelayedTaskEnds(t *testing.T) {
	for _, test := range []struct {
		name string
		act  func(*agent.Window, *TaskSignal)
		want string
	}{
		{"left alone", func(*agent.Window, *TaskSignal) {}, "ran"},
		{"aborted", func(w *agent.Window, s *TaskSignal) { s.Abort(w.Host(), "aborted") }, "aborted"},
		{"its frame is removed", func(w *agent.Window, _ *TaskSignal) { w.Discard() }, ""},
	} {
		a := agent.New(agent.Options{})
		frame := a.Window.NewFrame(trace.Document{}, nil)
		s := New(frame.Global)
		signal := s.NewSignal(UserVisible)
		var got string
		options := Options{Priority: signal, Signal: &signal.Signal, Delay: time.Minute}
		s.PostTask(func() { got += "ran" }, func(reason any) { got += reason.(string) }, options)
		test.act(frame, signal)
		_ = a.Run()
		signal.Abort(a.Global.Host(), "too late")
		if waited := a.Now() >= time.Minute; got != test.want || waited != (got == "ran") || signal.waiting != 0 {
			t.Errorf("%s: got %q at %v with %d waiting, want %q", test.name, got, a.Now(), signal.waiting, test.want)
		}
	}
}
