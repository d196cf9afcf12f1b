// Package responsiveness finds long tasks, long animation frames and the timing of input events in trace events.
//
// Time never moves here. A page's own PerformanceObserver and the report of a
// run both come from a [Monitor], so they cannot disagree.
package responsiveness

import (
	"strings"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/trace"
)

// The thresholds of the standards.
const (
	Long       = 50 * time.Millisecond // a task or frame above this is long
	EventGrain = 8 * time.Millisecond  // event durations are multiples of this
	longScript = 5 * time.Millisecond  // a script above this is listed in its frame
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
	Source, Name string
	Site         *trace.Site     // what queued it
	Document     *trace.Document // the task's own
	// Documents are those whose scripts ran in it, each pointer once, first come first. Nil is the top-level one.
	Documents []*trace.Document
}

// A Script is one entry into script. The type of that name in package rendering/jank explains each field.
type Script struct {
	Start, Duration time.Duration
	Invoker         string
	Site            *trace.Site
	Document        *trace.Document
	ForcedLayouts   int
	ForcedLayout    time.Duration
	ForcedAt        *trace.Site
	Microtasks      int
	MicrotaskTime   time.Duration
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
	// Documents are as a [Task]'s. They count the scripts that are too short to be listed too.
	Documents []*trace.Document
}

// An Event is the timing of one input event. Its span runs from the user's act to the frame that shows the result.
//
// https://w3c.github.io/event-timing/
type Event struct {
	Span
	trace.Input
	Node          *dom.Node // the target, if the monitor has a way to learn it
	Document      *trace.Document
	ProcessingEnd time.Duration
}

// encloses reports whether an event that ended before e was dispatched in the course of e.
func (e Event) encloses(other Event) bool {
	// The times cannot tell of one that took none, but only a key's default action has such events first.
	isOfKey := strings.HasPrefix(e.Type, "key") && !strings.HasPrefix(other.Type, "key") && other.Acted == e.Acted
	return other.ProcessingEnd > e.ProcessingStart || isOfKey && other.ProcessingStart == e.ProcessingStart
}

// Rounded returns the duration as a page sees it, to the nearest 8 ms.
func (e Event) Rounded() time.Duration { return e.Duration.Round(EventGrain) }
