package chrome

import (
	"time"

	"github.com/loopsim/loopsim/trace"
)

// A Recording is what a trace file says of a page's main thread. Times count from the page's navigation, or else from
// the start of the trace.
type Recording struct {
	URL             string // of the page; "" if the trace does not say
	Process, Thread int
	// Others is how many other main threads the trace has, such as those of cross-origin iframes and earlier pages.
	Others int
	// FrameInterval is that of the display, or 0 if the trace does not show it.
	FrameInterval time.Duration

	// Events are those that bear on the event loop, in order of their start, each before those inside it.
	Events []Event
	// Samples are those of the CPU profile, in order of time.
	Samples []Sample
}

// An Event has the name that Chrome gives it, such as "RunTask" or "TimerInstall", and those of its arguments that
// matter to the loop.
type Event struct {
	Name            string
	Start, Duration time.Duration
	// Blocked is the part of the duration in which the thread was not running, if the trace says.
	Blocked time.Duration

	// ID pairs a request with its callback, or the events of one interaction.
	ID string
	// Type is that of a DOM event, the priority of a posted task, or the source of one of loopsim's tasks.
	Type string
	// Label is the URL of a request, the target of an input, a message, or the name of one of loopsim's tasks.
	Label string
	// Site is the function that is called, or the script that made a request.
	Site *trace.Site

	Delay   time.Duration // that a request asks for; negative for a timer if the trace does not say
	Repeats bool          // a timer is an interval
	// ProcessingStart and ProcessingEnd are those of an EventTiming.
	ProcessingStart, ProcessingEnd time.Duration
	// Amount is the elements of a restyle, the boxes of a layout, the size of a paint or the score of a shift.
	Amount float64
}

// End returns when the event ends.
func (e *Event) End() time.Duration { return e.Start + e.Duration }

// A Sample is what the thread was running at one time.
type Sample struct {
	Time time.Duration
	// Stack has the functions of scripts, innermost first. Samples of the same stack share it.
	Stack []*trace.Site
}
