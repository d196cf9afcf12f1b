// Package tracetest makes up trace events for the tests of their readers. Its times are milliseconds.
package tracetest

import (
	"time"

	"github.com/loopsim/loopsim/trace"
)

// A Source makes the events of one document on one agent. The zero value is the page.
type Source struct {
	Agent    int
	Document *trace.Document
}

// The sources that tests share. Widget has the page's origin, and Ad has another.
var (
	Page   = Source{}
	Widget = Source{0, &trace.Document{URL: "http://localhost/widget.html", Frame: "IFRAME#widget"}}
	Worker = Source{Agent: 1}
	Ad     = Source{2, &trace.Document{URL: "https://ads.example/ad.html", Frame: "IFRAME#ad"}}
)

// Ms returns a number of milliseconds.
func Ms(n int) time.Duration { return time.Duration(n) * time.Millisecond }

// At returns one event.
func (s Source) At(at int, data trace.Payload) trace.Log {
	return trace.Log{{Time: Ms(at), Agent: s.Agent, Document: s.Document, Data: data}}
}

// Task returns a task with events inside it. It asks for a frame if it has input.
func (s Source) Task(source string, start, end int, inside ...trace.Log) trace.Log {
	log := s.At(start, trace.TaskStart{Source: source, Name: "task", Queued: Ms(start)})
	for _, events := range inside {
		log = append(log, events...)
	}
	pending := source == "user interaction"
	last := trace.TaskEnd{Source: source, Name: "task", Start: Ms(start), FramePending: pending}
	return append(log, s.At(end, last)...)
}

// Timer returns a task that spends its time in one callback.
func (s Source) Timer(start, end int) trace.Log {
	return s.Task("timer", start, end, s.At(start, trace.Callback{Name: "setTimeout"}))
}

// Click returns the task of a click that the user made at a time.
func (s Source) Click(interaction, acted, start, end int) trace.Log {
	click := trace.Input{
		Type:            "click",
		Target:          "BUTTON",
		Acted:           Ms(acted),
		ProcessingStart: Ms(start),
		Interaction:     interaction,
	}
	return s.Task("user interaction", start, end, s.At(start, trace.Callback{Name: "BUTTON.onclick"}), s.At(end, click))
}

// Frame returns an update of the rendering that is all layout.
func (s Source) Frame(start, end int) trace.Log {
	layout := s.At(end, trace.Layout{Start: Ms(start)})
	return s.Task("rendering", start, end, layout, s.At(end, trace.Frame{Timestamp: Ms(start)}))
}

// Play passes events to a reader.
func Play(read trace.Reader, logs ...trace.Log) {
	for _, log := range logs {
		for _, e := range log {
			read(e)
		}
	}
}
