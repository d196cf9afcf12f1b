package jank

import (
	"cmp"
	"slices"
	"time"

	"github.com/loopsim/loopsim/trace"
)

// A Report is the responsiveness of a run, from its start or from its last mark. Its lists are in order of time.
type Report struct {
	Span
	Frames             []Frame
	Presented, Dropped int
	LongTasks          []Task
	LongFrames         []LongFrame
	Interactions       []Interaction
	// TotalBlocking is the sum of what each long task takes beyond 50 ms, over the whole span.
	TotalBlocking time.Duration
	// Empty is whether nothing followed the last mark: no input, no callback and no new frame.
	Empty bool

	// Errors are the page's failures, and Gaps the signs that the run may not be
	// what a browser would do. Both cover the whole run, each text once.
	Errors, Gaps []Note
}

// A Frame is a rendering opportunity that the page needed.
type Frame struct {
	Time    time.Duration
	Dropped bool
}

// A Note is an error or a gap.
type Note struct {
	Name, Text string
	Site       *trace.Site
}

// An Interaction is one click or key press. Its span is that of its longest event.
//
// https://w3c.github.io/event-timing/#sec-events-exposed
type Interaction struct {
	Span
	Name   string // "click" or "key"
	Target string
	// The three phases add up to the duration.
	InputDelay, Processing, Presentation time.Duration
	Hotspots                             []Hotspot
}

// Latency returns the duration as a page sees it, to the nearest 8 ms.
func (i Interaction) Latency() time.Duration { return i.Duration.Round(eventGrain) }

// A Hotspot is a line of script with the time that it took itself.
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
