// Package display says when a screen lets a frame begin, and when it shows one.
//
// Time never moves here. A [Display] keeps no state, so one value serves many runs at a time.
package display

import (
	"errors"
	"time"
)

// A Display gives an agent its rendering opportunities, and presents its frames.
// Times count from one of its refreshes, and may be negative.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#rendering-opportunity
type Display interface {
	// Interval returns the least time between the opportunities of two frames.
	Interval() time.Duration
	// Opportunities returns the latest one that is not after t, and the one after that.
	// A display on which a frame can begin at any time returns t for both.
	Opportunities(t time.Duration) (last, next time.Duration)
	// Present returns when a frame that is ready is on the screen. The one before it was at previous, or that is 0.
	Present(ready, previous time.Duration) time.Duration
}

// Hz returns the period of a rate.
func Hz(rate float64) time.Duration {
	return time.Duration(min(float64(time.Second)/rate, float64(time.Hour)))
}

// Check returns an error unless a display's interval is between 0.1 ms and an hour.
func Check(d Display) error {
	if interval := d.Interval(); interval < Hz(10_000) || interval > time.Hour {
		return errors.New("the display needs an interval between 0.1 ms and an hour")
	}
	return nil
}

// Fixed refreshes at a steady rate. It shows a frame as soon as that is ready; a [Pipeline] waits for a refresh.
type Fixed struct{ Period time.Duration }

// Interval implements [Display].
func (f Fixed) Interval() time.Duration { return f.Period }

// Opportunities implements [Display].
func (f Fixed) Opportunities(t time.Duration) (last, next time.Duration) {
	last = t - t%f.Period
	if last > t {
		last -= f.Period
	}
	return last, last + f.Period
}

// Present implements [Display].
func (Fixed) Present(ready, _ time.Duration) time.Duration { return ready }

// Variable refreshes when a frame is ready, as with adaptive sync, but no sooner than Shortest after its last refresh.
// After Longest, unless that is zero, it repeats what it shows, and a frame that comes just then must wait.
type Variable struct{ Shortest, Longest time.Duration }

// Interval implements [Display].
func (v Variable) Interval() time.Duration { return v.Shortest }

// Opportunities implements [Display].
func (Variable) Opportunities(t time.Duration) (last, next time.Duration) { return t, t }

// Present implements [Display].
func (v Variable) Present(ready, previous time.Duration) time.Duration {
	refreshed := previous
	if v.Longest > 0 && ready > previous {
		refreshed += (ready - previous - 1).Truncate(v.Longest)
	}
	return max(ready, refreshed+v.Shortest)
}

// Throttled keeps frames at least a period apart, as a battery saver does. The screen itself refreshes as before.
type Throttled struct {
	Display
	Period time.Duration
}

// Interval implements [Display].
func (t Throttled) Interval() time.Duration { return max(t.Period, t.Display.Interval()) }

// A Pipeline shows a frame at the first free refresh after a further latency, such as that of raster and the GPU.
// Frames pass through it side by side, and none is thrown away: of two that meet, the second waits a refresh more.
type Pipeline struct {
	Display
	Latency time.Duration
}

// Present implements [Display].
func (p Pipeline) Present(ready, previous time.Duration) time.Duration {
	at := max(p.Display.Present(ready+p.Latency, previous), previous)
	last, next := p.Opportunities(at)
	if last == at && at > previous {
		return at
	}
	return next
}
