package responsiveness

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/trace"
)

// A Monitor follows the events of one agent, and calls each of its functions that is set when it has an entry.
type Monitor struct {
	Agent       int // 0 for the page's own
	OnLongTask  func(Task)
	OnLongFrame func(LongFrame)
	OnEvent     func(Event)
	// Target returns the node of the input event that is being read. The trace has only its name.
	Target func() *dom.Node

	task          Task
	taskDocuments documentSet

	frame          LongFrame
	frameDocuments documentSet
	inFrame        bool
	longer         []time.Duration // the frame's longest task, and its others that are long

	script         Script
	inScript       bool
	firstMicrotask time.Duration

	latency, onScreen time.Duration // of the last frame
	events            []Event       // waiting for their frame
	finger            finger
}

const renderingSource = "rendering"

// untimedEvents are the continuous ones.
var untimedEvents = []string{"mousemove", "pointermove", "touchmove", "wheel"}

// Read is the monitor's [trace.Reader].
func (m *Monitor) Read(e trace.Event) {
	if e.Agent != m.Agent {
		return
	}
	switch data := e.Data.(type) {
	case trace.TaskStart:
		m.startTask(e, data)
	case trace.Callback:
		m.noteDocument(e.Document)
		if !data.Nested {
			m.startScript(e, data.Name)
		}
	case trace.Microtask:
		m.noteDocument(e.Document)
		m.microtask(e, data)
	case trace.Layout:
		m.layout(e, data)
	case trace.Input:
		m.input(e, data)
	case trace.Frame:
		m.present(e.Time + data.Latency)
		m.latency = data.Latency
	case trace.TaskEnd:
		m.endTask(e.Time, data)
	}
}

// InFrame reports whether a task has started that is part of a frame which has not ended.
func (m *Monitor) InFrame() bool { return m.inFrame }

// WaitingEvents returns the events that have had no frame yet, as if it were presented at a time.
func (m *Monitor) WaitingEvents(at time.Duration) []Event {
	events := slices.Clone(m.events)
	for i, event := range events {
		events[i].Duration = max(at, event.ProcessingEnd) - event.Start
	}
	return events
}

// OpenFrame returns the frame that has not ended, as if it ended at a time, if it would be long.
func (m *Monitor) OpenFrame(at time.Duration) (frame LongFrame, isLong bool) {
	if !m.inFrame || at-m.frame.Start <= Long {
		return LongFrame{}, false
	}
	frame = m.frame
	frame.Duration = at - frame.Start
	frame.Documents = slices.Clone(m.frameDocuments.list)
	for _, duration := range m.longer {
		frame.Blocking += max(duration-Long, 0)
	}
	return frame, true
}

// https://w3c.github.io/long-animation-frames/#record-task-start-time
func (m *Monitor) startTask(e trace.Event, task trace.TaskStart) {
	m.task = Task{Span: Span{Start: e.Time}, Source: task.Source, Name: task.Name, Site: e.Site, Document: e.Document}
	m.taskDocuments.reset()
	if !m.inFrame {
		m.startFrame(e.Time)
	}
	if task.Source == renderingSource {
		m.frame.RenderStart = e.Time
	}
}

func (m *Monitor) startFrame(at time.Duration) {
	if m.onScreen > 0 {
		at = min(at, m.onScreen)
	}
	m.inFrame = true
	m.frame = LongFrame{Span: Span{Start: at}}
	m.frameDocuments.reset()
	m.longer = append(m.longer[:0], 0)
}

// https://html.spec.whatwg.org/multipage/webappapis.html#script-evaluation-environment-settings-object-set
func (m *Monitor) noteDocument(document *trace.Document) {
	m.taskDocuments.add(document)
	m.frameDocuments.add(document)
}

func (m *Monitor) startScript(e trace.Event, invoker string) {
	m.endScript(e.Time)
	m.inScript = true
	m.script = Script{Start: e.Time, Invoker: invoker, Site: e.Site, Document: e.Document}
}

func (m *Monitor) microtask(e trace.Event, microtask trace.Microtask) {
	if !m.inScript {
		m.startScript(e, microtask.Name)
	}
	if m.script.Microtasks == 0 {
		m.firstMicrotask = e.Time
	}
	m.script.Microtasks++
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
	switch {
	case !layout.Forced:
		m.endScript(layout.Start)
		if m.frame.LayoutStart == 0 {
			m.frame.LayoutStart = layout.Start
		}
	case m.inScript:
		m.script.ForcedLayout += e.Time - layout.Start
		m.script.ForcedLayouts++
		if m.script.ForcedAt == nil {
			m.script.ForcedAt = e.Site
		}
	}
}

func (m *Monitor) input(e trace.Event, input trace.Input) {
	if slices.Contains(untimedEvents, input.Type) {
		return
	}
	m.followFinger(input)
	event := Event{Span: Span{Start: input.Acted}, Input: input, Document: e.Document, ProcessingEnd: e.Time}
	if m.Target != nil {
		event.Node = m.Target()
	}
	// An event ends after those that were dispatched inside it, but its entry comes first.
	place := len(m.events)
	for place > 0 && event.encloses(m.events[place-1]) {
		place--
	}
	m.events = slices.Insert(m.events, place, event)
	if m.frame.FirstInput == 0 {
		m.frame.FirstInput = input.Acted
	}
}

// present ends the events that were waiting. One that needed no frame ends with its processing.
func (m *Monitor) present(at time.Duration) {
	events := m.WaitingEvents(at)
	m.events = nil
	if m.OnEvent == nil {
		return
	}
	if slices.ContainsFunc(events, m.finger.began) {
		m.finger.held = events
		return
	}
	for _, event := range events {
		m.OnEvent(event)
	}
}

// https://w3c.github.io/long-animation-frames/#record-task-end-time
func (m *Monitor) endTask(at time.Duration, end trace.TaskEnd) {
	if !m.inFrame {
		return // the trace begins in the middle of this task
	}
	m.endScript(at)
	m.task.Duration = at - m.task.Start
	if m.task.Duration > Long && m.OnLongTask != nil {
		m.task.Documents = slices.Clone(m.taskDocuments.list)
		m.OnLongTask(m.task)
	}
	rendered := end.Source == renderingSource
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
		m.onScreen = at + m.latency
	}
	m.endFrame(at)
}

func (m *Monitor) endFrame(at time.Duration) {
	frame, isLong := m.OpenFrame(at)
	m.inFrame = false
	if isLong && m.OnLongFrame != nil {
		m.OnLongFrame(frame)
	}
}

// A documentSet keeps the order in which its documents came. It needs no map for one, which is the usual number.
type documentSet struct {
	list  []*trace.Document
	later map[*trace.Document]bool // all but the first
}

func (s *documentSet) add(document *trace.Document) {
	if len(s.list) > 0 {
		if document == s.list[0] || s.later[document] {
			return
		}
		if s.later == nil {
			s.later = map[*trace.Document]bool{}
		}
		s.later[document] = true
	}
	s.list = append(s.list, document)
}

func (s *documentSet) reset() { *s = documentSet{list: s.list[:0]} }
