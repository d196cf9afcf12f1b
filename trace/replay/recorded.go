package replay

import (
	"slices"

	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/trace"
	"github.com/loopsim/loopsim/trace/chrome"
)

// playRecorded plays each task at its own time.
func (w *Workload) playRecorded(reader trace.Reader) {
	p := w.newPlayer(Question{}, reader)
	p.loop = &eventloop.Loop{Trace: p.read}
	events := w.recording.Events
	isDirty := false
	for _, t := range w.tasks {
		p.loop.SkipTo(t.Start)
		p.markBefore(t.jobs[0])
		p.loop.StartTask(nil)
		p.loop.Emit(nil, trace.TaskStart{Source: t.source.String(), Name: t.name, Queued: t.jobs[0].arrival})
		for _, j := range t.jobs {
			p.play(p.start(j))
		}
		for ; len(events) > 0 && events[0].Start < t.End(); events = events[1:] {
			p.tell(&events[0])
		}
		if t.isFrame {
			isDirty = false
			p.loop.Emit(nil, trace.Frame{Timestamp: t.Start})
		}
		isDirty = isDirty || len(p.waiting) > 0 || slices.ContainsFunc(t.inside, asksForFrame)
		p.loop.Emit(nil, trace.TaskEnd{Source: t.source.String(), Name: t.name, Start: t.Start, FramePending: isDirty})
		p.loop.EndTask()
	}
	for i := range events {
		p.tell(&events[i])
	}
}

func asksForFrame(e *chrome.Event) bool { return e.Name == "RequestAnimationFrame" }

// tell passes on what a recording shows and a simulation works out for itself, or cannot.
func (p *player) tell(e *chrome.Event) {
	switch {
	case e.Name == "DroppedFrame":
		p.loop.Emit(nil, trace.FrameSkipped{Timestamp: e.Start})
	case e.Name == "largestContentfulPaint::Candidate":
		p.loop.Emit(nil, trace.LargestPaint{Element: e.Label, Size: int(e.Amount), Presented: e.Start})
	case e.Name == "LayoutShift":
		p.loop.Emit(nil, trace.LayoutShift{Score: e.Amount})
	case isMark(e) && !p.FromInput:
		p.loop.Emit(nil, trace.Mark{Acted: e.Start - e.Delay})
	}
}

// isMark reports whether an event is the mark of one of loopsim's own runs.
func isMark(e *chrome.Event) bool {
	return e.Name == "TimeStamp" && e.Label == (trace.Event{Data: trace.Mark{}}).Kind()
}
