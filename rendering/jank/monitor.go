// Package jank computes the metrics of responsiveness from trace events alone:
// dropped frames, long tasks, long animation frames, event timing and INP.
//
// Time never moves here. A page's own PerformanceObserver and the report of a
// run both come from a [Monitor], so they cannot disagree.
package jank

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/trace"
)

// The thresholds of the standards.
const (
	Long       = 50 * time.Millisecond // a task or frame above this is long
	longScript = 5 * time.Millisecond  // a script above this is listed in its frame
	eventGrain = 8 * time.Millisecond  // event durations are multiples of this
)

// A Span is a stretch of virtual time.
type Span struct{ Start, Duration time.Duration }

// End returns when the span ends.
func (s Span) End() time.Duration { return s.Start + s.Duration }

// A Task is one task with its microtasks.
//
// https://w3c.github.io/longtasks/
type Task struct {
	Span
	Name string
	Site *trace.Site // what queued it

	isInput bool
}

// A Script is one entry into script, up to the end of its microtasks.
//
// https://w3c.github.io/long-animation-frames/#sec-PerformanceScriptTiming
type Script struct {
	Span
	Invoker string // such as "setTimeout" or "BUTTON#save.onclick"
	Site    *trace.Site

	ForcedLayouts int
	ForcedLayout  time.Duration // their time together
	ForcedAt      *trace.Site   // the first line that forced one
	Microtasks    int
	MicrotaskTime time.Duration
}

// A LongFrame is the tasks and the rendering between one frame and the next, if they are long together.
//
// https://w3c.github.io/long-animation-frames/
type LongFrame struct {
	Span
	// These are 0 if it did not render, or had no input.
	RenderStart, LayoutStart, FirstInput time.Duration

	Blocking time.Duration
	Scripts  []Script
	// Hotspots are the lines that took the time, worst first. Only a [Recorder] fills them in.
	Hotspots []Hotspot
}

// An Event is the timing of one input event. Its span runs from the user's act to the frame that shows the result.
//
// https://w3c.github.io/event-timing/
type Event struct {
	Span
	trace.Input
	Node          *dom.Node // the target, if the monitor has a way to learn it
	ProcessingEnd time.Duration
}

// Rounded returns the duration as a page sees it, to the nearest 8 ms.
func (e Event) Rounded() time.Duration { return e.Duration.Round(eventGrain) }

// A Monitor follows the window's events, and calls each of its functions that is set when it has an entry.
type Monitor struct {
	OnLongTask  func(Task)
	OnLongFrame func(LongFrame)
	OnEvent     func(Event)
	// Target returns the node of the input event that is being read. The trace has only its name.
	Target func() *dom.Node

	task              Task
	frame             LongFrame
	open              bool            // whether frame has started
	longer            []time.Duration // the frame's longest task, and its others that are long
	script            Script
	inScript          bool
	firstMicrotask    time.Duration
	latency, onScreen time.Duration // of the last frame
	events            []Event       // waiting for their frame
}

// untimedEvents are the continuous ones.
var untimedEvents = []string{"mousemove", "pointermove", "wheel"}

// Read is the monitor's [trace.Reader].
func (m *Monitor) Read(e trace.Event) {
	if e.Agent != 0 {
		return
	}
	switch data := e.Data.(type) {
	case trace.TaskStart:
		m.task = Task{Span{Start: e.Time}, data.Name, e.Site, data.Source == "user interaction"}
		if !m.open {
			m.open = true
			m.frame = LongFrame{Span: Span{Start: e.Time}}
			m.longer = append(m.longer[:0], 0)
			if m.onScreen > 0 {
				m.frame.Start = min(m.frame.Start, m.onScreen)
			}
		}
		if data.Source == "rendering" {
			m.frame.RenderStart = e.Time
		}
	case trace.Callback:
		if !data.Nested {
			m.startScript(e, data.Name)
		}
	case trace.Microtask:
		if !m.inScript {
			m.startScript(e, data.Name)
		}
		m.script.Microtasks++
		if m.script.Microtasks == 1 {
			m.firstMicrotask = e.Time
		}
	case trace.Layout:
		m.layout(e, data)
	case trace.Input:
		m.input(e, data)
	case trace.Frame:
		m.present(e.Time + data.Latency)
		m.latency = data.Latency
	case trace.TaskEnd:
		m.endTask(e, data)
	}
}

func (m *Monitor) startScript(e trace.Event, invoker string) {
	m.endScript(e.Time)
	m.inScript = true
	m.script = Script{Span: Span{Start: e.Time}, Invoker: invoker, Site: e.Site}
}

func (m *Monitor) endScript(at time.Duration) {
	if s := &m.script; m.inScript && at-s.Start > longScript {
		s.Duration = at - s.Start
		if s.Microtasks > 0 {
			s.MicrotaskTime = at - m.firstMicrotask
		}
		m.frame.Scripts = append(m.frame.Scripts, *s)
	}
	m.inScript = false
}

func (m *Monitor) layout(e trace.Event, layout trace.Layout) {
	if !layout.Forced {
		m.endScript(layout.Start)
		if m.frame.LayoutStart == 0 {
			m.frame.LayoutStart = layout.Start
		}
	} else {
		m.script.ForcedLayout += e.Time - layout.Start
		if m.inScript {
			m.script.ForcedLayouts++
			if m.script.ForcedAt == nil {
				m.script.ForcedAt = e.Site
			}
		}
	}
}

func (m *Monitor) input(e trace.Event, input trace.Input) {
	if slices.Contains(untimedEvents, input.Type) {
		return
	}
	event := Event{Span: Span{Start: input.Acted}, Input: input, ProcessingEnd: e.Time}
	if m.Target != nil {
		event.Node = m.Target()
	}
	m.events = append(m.events, event)
	if m.frame.FirstInput == 0 {
		m.frame.FirstInput = input.Acted
	}
}

// present ends the events that were waiting. One that needed no frame ends with its processing.
func (m *Monitor) present(at time.Duration) {
	events := m.events
	m.events = nil
	for _, event := range events {
		event.Duration = max(at, event.ProcessingEnd) - event.Start
		if m.OnEvent != nil {
			m.OnEvent(event)
		}
	}
}

// https://w3c.github.io/long-animation-frames/#record-task-end-time
func (m *Monitor) endTask(e trace.Event, end trace.TaskEnd) {
	m.endScript(e.Time)
	m.task.Duration = e.Time - m.task.Start
	if m.task.Duration > Long && m.OnLongTask != nil {
		m.OnLongTask(m.task)
	}
	rendered := end.Source == "rendering"
	if rendered {
		// The rendering is counted as part of the longest task, since together they held the frame back.
		m.longer[0] += m.task.Duration
	} else {
		if shorter := min(m.longer[0], m.task.Duration); shorter > Long {
			m.longer = append(m.longer, shorter)
		}
		m.longer[0] = max(m.longer[0], m.task.Duration)
	}
	if !rendered && end.FramePending {
		return
	}
	m.present(0)
	// BROWSERS: during an animation, the task that learns that a frame is on the screen starts the next record.
	m.onScreen = 0
	if rendered && end.FramePending && m.latency > 0 {
		m.onScreen = e.Time + m.latency
	}
	m.endFrame(e.Time)
}

func (m *Monitor) endFrame(at time.Duration) {
	m.open = false
	m.frame.Duration = at - m.frame.Start
	if m.frame.Duration > Long && m.OnLongFrame != nil {
		for _, duration := range m.longer {
			m.frame.Blocking += max(duration-Long, 0)
		}
		m.OnLongFrame(m.frame)
	}
}
