package rendering_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/trace"
)

// A view tells a function the name of each step.
type view func(step string)

func (v view) BeginFrame(time.Duration)     { v("input") }
func (v view) FlushAutofocusCandidates()    { v("autofocus") }
func (v view) RunResizeSteps()              { v("resize") }
func (v view) RunScrollSteps()              { v("scroll") }
func (v view) ReportMediaChanges()          { v("media") }
func (v view) UpdateAnimations()            { v("animations") }
func (v view) UpdateLayout()                { v("layout") }
func (v view) Hide()                        {}
func (v view) PerformTransitionOperations() { v("transitions") }
func (v view) FixUpFocus()                  { v("focus") }
func (v view) UpdateIntersections()         { v("intersections") }
func (v view) Paint()                       { v("paint") }

func TestEachStepRunsForEveryDocumentInTreeOrder(t *testing.T) {
	j := start(rendering.Rules{})
	last := j.Window.NewFrame(trace.Document{}, nil)
	first := j.Window.NewFrame(trace.Document{}, last)
	inner := first.NewFrame(trace.Document{}, nil)
	windows := []*agent.Window{j.Window, first, inner, last}
	for i, w := range windows {
		note := func(step string) { j.note(fmt.Sprint(step, i)) }
		w.Rendering.View = view(note)
		w.Rendering.RequestAnimationFrame(func(time.Duration) { note("callbacks") })
	}
	const steps = "input autofocus resize scroll media animations callbacks layout focus " +
		"transitions intersections paint"
	var want []string
	for step := range strings.FieldsSeq(steps) {
		for i := range windows {
			want = append(want, fmt.Sprint(step, i, "@10ms"))
		}
	}
	j.expect(t, strings.Join(want, " "))
}

func TestANeedDuringAFrame(t *testing.T) {
	for _, test := range []struct {
		during string
		need   rendering.Step
		frames int
	}{
		{"scroll", rendering.Layout, 1},
		{"layout", rendering.Paint, 1},
		{"layout", rendering.Layout, 2},
		{"layout", rendering.Scroll, 2},
		{"paint", rendering.Input, 2},
	} {
		a := agent.New(agent.Options{})
		d := a.Window.Rendering
		d.View = view(func(step string) {
			if step == test.during && a.Rendering.Frames() == 0 {
				d.Need(test.need)
			}
		})
		d.Need(rendering.Paint)
		if err := a.Run(); err != nil || a.Rendering.Frames() != test.frames {
			t.Errorf("%+v: got %d frames, %v", test, a.Rendering.Frames(), err)
		}
	}
}

func TestADocumentThatIsDiscardedInAFrameGetsNoMoreSteps(t *testing.T) {
	j := start(rendering.Rules{})
	frame := j.Window.NewFrame(trace.Document{}, nil)
	frame.Rendering.View = view(func(step string) {
		j.note(step)
		if step == "resize" {
			frame.Discard()
		}
	})
	frame.Rendering.RequestAnimationFrame(func(time.Duration) { j.note("callback") })
	j.expect(t, "input@10ms autofocus@10ms resize@10ms")
}
