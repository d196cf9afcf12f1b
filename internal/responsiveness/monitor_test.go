package responsiveness

import (
	"slices"
	"testing"

	"github.com/loopsim/loopsim/internal/tracetest"
	"github.com/loopsim/loopsim/trace"
)

func TestDocuments(t *testing.T) {
	page, widget, ad := tracetest.Page, tracetest.Widget, tracetest.Ad
	type documents = []*trace.Document
	tests := []struct {
		name        string
		agent       int
		events      []trace.Log
		task, frame documents
	}{
		{"the page alone", 0, []trace.Log{page.Timer(0, 60)}, documents{nil}, documents{nil}},
		{"no script", 0, []trace.Log{widget.Task("networking", 0, 60)}, nil, nil},
		{
			"a microtask is a script", 0,
			[]trace.Log{widget.Task("networking", 0, 60, widget.At(0, trace.Microtask{}))},
			documents{widget.Document}, documents{widget.Document},
		},
		{
			"a frame has the short scripts of its other tasks", 0,
			[]trace.Log{widget.Click(1, 0, 0, 1), page.Timer(1, 60)},
			documents{nil}, documents{widget.Document, nil},
		},
		{
			"earlier frames leave nothing", 0,
			[]trace.Log{widget.Timer(0, 1), page.Timer(1, 60)},
			documents{nil}, documents{nil},
		},
		{
			"the monitor of another agent", ad.Agent,
			[]trace.Log{ad.Timer(0, 60), page.Timer(0, 70)},
			documents{ad.Document}, documents{ad.Document},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var tasks []Task
			var frames []LongFrame
			m := Monitor{
				Agent:       test.agent,
				OnLongTask:  func(task Task) { tasks = append(tasks, task) },
				OnLongFrame: func(frame LongFrame) { frames = append(frames, frame) },
			}
			tracetest.Play(m.Read, test.events...)
			tracetest.Play(m.Read, widget.Timer(100, 101)) // which must not change what was reported
			if len(tasks) != 1 || !slices.Equal(tasks[0].Documents, test.task) {
				t.Errorf("got the tasks %v, want one with %v", tasks, test.task)
			}
			if len(frames) != 1 || !slices.Equal(frames[0].Documents, test.frame) {
				t.Errorf("got the frames %v, want one with %v", frames, test.frame)
			}
		})
	}
}

func TestScripts(t *testing.T) {
	page, widget, ms := tracetest.Page, tracetest.Widget, tracetest.Ms
	var got []Script
	m := Monitor{OnLongFrame: func(frame LongFrame) { got = frame.Scripts }}
	tracetest.Play(m.Read, page.Task("timer", 0, 100,
		page.At(0, trace.Callback{Name: "too short"}),
		widget.At(5, trace.Callback{Name: "outer"}),
		page.At(10, trace.Callback{Name: "inner", Nested: true}),
		page.At(30, trace.Layout{Start: ms(20), Forced: true}),
		widget.At(40, trace.Microtask{}),
		widget.At(50, trace.Microtask{}),
		page.At(100, trace.Layout{Start: ms(70)}),
	))
	want := Script{
		Start:         ms(5),
		Duration:      ms(65),
		Invoker:       "outer",
		Document:      widget.Document,
		ForcedLayouts: 1,
		ForcedLayout:  ms(10),
		Microtasks:    2,
		MicrotaskTime: ms(30),
	}
	if !slices.Equal(got, []Script{want}) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
