package animation

import (
	"math"
	"time"

	"github.com/loopsim/loopsim/dom"
)

// resolution is the step of the times that scripts see.
const resolution = 100 * time.Microsecond

// A clock has the time of a window's default timeline.
type clock struct {
	// Origin is the window's time origin.
	Origin time.Duration

	now     float64
	readIn  uint64 // the task in which the time was last set
	stopped bool
}

// Now returns the time in milliseconds: that of the latest frame, even one that had no need to run.
func (an *Animator) Now() float64 {
	if an.readIn != an.window.Loop.Turns() {
		an.SetTime(an.renderer.LastOpportunity())
	}
	return an.now
}

// SetTime moves the timelines to the time of a frame.
func (an *Animator) SetTime(now time.Duration) {
	// It is the binary fraction that requestAnimationFrame is given, so that sums and differences are exact.
	const steps = 1 << 26
	ms := float64(now.Truncate(resolution)-an.Origin) / float64(time.Millisecond)
	an.now = max(an.now, math.Round(ms*steps)/steps)
	an.readIn = an.window.Loop.Turns()
}

// A Timeline is the time of a document, counted from some origin.
//
// https://drafts.csswg.org/web-animations-1/#document-timelines
type Timeline struct {
	Document *dom.Document
	animator *Animator // nil if the document has no window
	origin   float64
}

var defaultTimelines dom.Key[Timeline]

// TimelineOf returns the default timeline of a document.
func TimelineOf(d *dom.Document) *Timeline {
	t := defaultTimelines.Of(d.Node)
	t.Document = d
	return t
}

// NewTimeline returns a timeline that is at 0 when the default one is at origin.
func (an *Animator) NewTimeline(origin float64) *Timeline {
	return &Timeline{an.window.Document, an, origin}
}

// CurrentTime returns the time, which is [Unresolved] if the timeline is nil or inactive.
func (t *Timeline) CurrentTime() float64 {
	if t == nil || t.animator == nil || t.animator.stopped {
		return Unresolved
	}
	return t.animator.Now() - t.origin
}
