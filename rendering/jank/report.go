// Package jank computes the metrics of responsiveness from trace events alone:
// dropped frames, long tasks, long animation frames, INP, LCP and CLS.
//
// Time never moves here. The figures are those of the page's own agent, which its same-origin
// iframes share. A cross-origin iframe adds only its interactions, errors and gaps.
// A nil [trace.Document] is the top-level document.
package jank

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/trace"
)

// A Report is the responsiveness of a run, from its start or from its last mark. Its lists are in order of time.
type Report struct {
	Start, Duration time.Duration

	Frames             []Frame
	Presented, Dropped int
	// Composited are the frames that the compositor drew alone. They are neither presented nor dropped frames.
	Composited []trace.CompositorFrames

	LongTasks    []Task
	LongFrames   []LongFrame
	Interactions []Interaction
	// TotalBlocking is the sum of what each long task takes beyond 50 ms, over the whole span.
	TotalBlocking time.Duration
	// Work is the time of all tasks together.
	Work time.Duration
	// Causes are those of all that work.
	Causes []Cause
	// Empty is whether nothing followed the last mark: no input, no callback and no new frame.
	Empty bool

	// LCP is the last of the largest paints, even from before the mark, or nil. The trace has those, and the shifts,
	// only if the page was loaded with the option Vitals. PaintGaps are the signs that they may be wrong.
	LCP       *trace.LargestPaint
	Shifts    []Shift
	PaintGaps []Note

	// Errors are the page's failures, and Gaps the signs that the run may not be what
	// a browser would do. Both cover the whole run, each text once for each document.
	Errors, Gaps []Note

	stints    []stint       // since navigation
	estimated time.Duration // of Work
}

func (r *Report) end() time.Duration { return r.Start + r.Duration }

// A Frame is a rendering opportunity that the page needed.
type Frame struct {
	Time    time.Duration // when its task ended, or the opportunity if it was dropped
	Dropped bool

	// Shown is when it was on the screen, and Latency how long that was after its timestamp.
	Shown, Latency time.Duration
	// Interval is how long the frame before it was on the screen, or 0 if the two are not of one animation.
	Interval time.Duration
}

// A Note is an error or a gap.
type Note struct {
	Name, Text string
	Site       *trace.Site
	Document   *trace.Document
}

// A Task is a task that took over 50 ms with its microtasks.
//
// https://w3c.github.io/longtasks/
type Task struct {
	Start, Duration time.Duration

	Name      string
	Site      *trace.Site       // what queued it
	Documents []*trace.Document // whose scripts ran in it, or else its own

	isInput bool
}

// A LongFrame is the tasks and the rendering between one frame and the next, if they take over 50 ms together.
//
// https://w3c.github.io/long-animation-frames/
type LongFrame struct {
	Start, Duration time.Duration

	Blocking  time.Duration
	Rendering time.Duration // style, layout and paint in the frame itself
	Scripts   []Script      // those of over 5 ms
	Hotspots  []Hotspot
	Causes    []Cause
}

// A Script is one entry into script, up to the end of its microtasks.
//
// https://w3c.github.io/long-animation-frames/#sec-PerformanceScriptTiming
type Script struct {
	Start, Duration time.Duration

	Invoker  string // such as "setTimeout" or "BUTTON#save.onclick"
	Site     *trace.Site
	Document *trace.Document

	ForcedLayouts int
	ForcedLayout  time.Duration // their time together
	ForcedAt      *trace.Site   // the first line that forced one
	Microtasks    int
	MicrotaskTime time.Duration
}

// An Interaction is one click or key press. Its span is that of its longest event.
//
// https://w3c.github.io/event-timing/#sec-events-exposed
type Interaction struct {
	Start, Duration time.Duration

	Name     string // "click" or "key"
	Target   string
	Document *trace.Document
	// The three phases add up to the duration.
	InputDelay, Processing, Presentation time.Duration
	Hotspots                             []Hotspot
	Causes                               []Cause
	// Work is the time of the page's tasks within it. Unlike the duration, it has no wait for a frame.
	Work time.Duration

	number int // in its agent's events
}

// Latency returns the duration as a page sees it, to the nearest 8 ms.
func (i Interaction) Latency() time.Duration { return i.Duration.Round(responsiveness.EventGrain) }

// A Hotspot is a line of script with the time that it took itself. A list of them has the worst first.
type Hotspot struct {
	Site    *trace.Site
	Callers []*trace.Site // innermost first
	Time    time.Duration
}

// INP returns the interaction to next paint: the slowest interaction, ignoring one for every 50.
//
// https://web.dev/articles/inp
func (r *Report) INP() (worst Interaction, ok bool) {
	if len(r.Interactions) == 0 {
		return worst, false
	}
	const candidates = 10
	slowest := slices.SortedStableFunc(slices.Values(r.Interactions), func(a, b Interaction) int {
		return cmp.Compare(b.Duration, a.Duration)
	})
	return slowest[min(len(slowest)/50, candidates-1)], true
}
