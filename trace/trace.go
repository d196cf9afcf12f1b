// Package trace describes what an event loop did, as one stream of typed events.
//
// Time never moves here: an event carries the virtual time of the agent that
// emitted it, and one agent's events arrive in order of time. A loop with no
// [Reader] keeps nothing.
package trace

import (
	"fmt"
	"time"
)

// Kind says what an [Event] records.
type Kind uint8

// The kinds of event. Each comment names the fields that are set besides Time, Agent and Task.
const (
	TaskStart Kind = iota + 1 // Source, Name, Site, Cause; Since is when the task was queued
	TaskEnd                   // Source, Name, FramePending; Since is when the task started. Follows its microtasks.
	Microtask                 // Name, Site; a microtask starts
	Callback                  // Name, Site, Nested, ID; a script, listener or other callback starts
	Request                   // Name, Site, ID; a script asked for a later callback, as with setTimeout
	// Site is where a script has been since Since; Detail is a []*[Site] of its callers, innermost first
	Sample
	Frame        // Latency; Since is the frame's timestamp; rendering was updated
	FrameSkipped // Since is a rendering opportunity that was needed and passed unused
	// style and layout, begun at Since, have ended; Name is [ForcedLayout] if the script at Site asked for them
	Layout
	Input   // Name is the event's type; Since is when the user acted; Detail is an *[InputDetail]
	Console // Name is the console method, Text its line; Site
	Error   // Text, Site; a failure that the page did not handle
	// Name, Text, Site; the page met something that is not modelled, or input that is damaged
	Gap
	Mark   // measuring starts here, or at Since if the page was too busy to see the mark then
	Choice // Name is the kind of open choice, Text the answer taken
)

var kindNames = [...]string{
	"invalid", "task start", "task end", "microtask", "callback", "request", "sample",
	"frame", "frame skipped", "layout", "input", "console", "error", "gap", "mark", "choice",
}

func (k Kind) String() string { return kindNames[k] }

// An Event is one thing that happened on a loop.
type Event struct {
	Kind   Kind
	Time   time.Duration // virtual time since navigation
	Agent  int           // 0 for the window, then workers in order of creation
	Task   uint64        // the running task, counted from 1 in each agent
	Cause  uint64        // the task that queued this one, or 0
	Source string        // the task source
	Name   string
	Text   string
	Site   *Site // nil when no script is behind the event
	Since  time.Duration
	ID     int // pairs a request with its callbacks, among those of one Name
	Detail any

	Nested       bool          // the callback runs inside another, or in a microtask
	FramePending bool          // a frame has been asked for
	Latency      time.Duration // from the end of a frame's rendering until it is on the screen
}

// ForcedLayout names a [Layout] event that did not wait for the next frame.
const ForcedLayout = "forced layout"

// InputDetail describes the dispatch of one trusted input event, which ended at the [Event]'s Time.
type InputDetail struct {
	Target          any    // the node that was hit
	TargetName      string // such as "BUTTON#save"
	Cancelable      bool
	ProcessingStart time.Duration
	Interaction     int // shared by the events of one click or key press, counted from 1; else 0
}

// A Site is a place in a page's source. Lines and columns count from 1; 0 means unknown.
type Site struct {
	URL          string
	Line, Column int
	Function     string
	Definition   *Site // where that function starts, if the site is inside it
}

func (s Site) String() string {
	if s.Line == 0 {
		return s.URL
	}
	return fmt.Sprintf("%s:%d:%d", s.URL, s.Line, s.Column)
}

// A Reader receives each event as it happens. It must not drive the loop.
type Reader func(Event)

// Tee returns a reader that passes each event to a and then to b. Either may be nil.
func Tee(a, b Reader) Reader {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return func(e Event) {
		a(e)
		b(e)
	}
}

// A Log keeps every event that it reads.
type Log []Event

// Read is the log's [Reader].
func (l *Log) Read(e Event) { *l = append(*l, e) }

// IsOutput reports whether e is a line of console.log, info or debug: a page's output, as against its complaints.
func (e Event) IsOutput() bool {
	return e.Kind == Console && (e.Name == "log" || e.Name == "info" || e.Name == "debug")
}
