package jank

import (
	"math"
	"time"

	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/internal/stats"
	"github.com/loopsim/loopsim/trace"
)

// Pacing is how evenly the page's frames reached the screen while it was animating.
type Pacing struct {
	// Intervals is how many times between two frames the figures are of.
	Intervals                 int
	Median, P95, P99, Longest time.Duration
	// Deviation is their standard deviation, and Judder the mean change from one to the next.
	Deviation, Judder time.Duration
	// Latency is the mean time from the timestamp of such a frame until it was on the screen.
	Latency time.Duration
}

// Pacing returns the figures of the frames that have an [Frame.Interval], if there are any.
func (r *Report) Pacing() (p Pacing, ok bool) {
	var intervals, changes, latencies []float64
	var previous time.Duration
	for _, f := range r.Frames {
		if f.Dropped {
			continue
		}
		if f.Interval > 0 {
			intervals = append(intervals, float64(f.Interval))
			latencies = append(latencies, float64(f.Latency))
		}
		if f.Interval > 0 && previous > 0 {
			changes = append(changes, float64((f.Interval - previous).Abs()))
		}
		previous = f.Interval
	}
	sample := stats.Of(intervals)
	return Pacing{
		Intervals: len(sample),
		Median:    durationOf(sample.Percentile(50)),
		P95:       durationOf(sample.Percentile(95)),
		P99:       durationOf(sample.Percentile(99)),
		Longest:   durationOf(sample.Percentile(100)),
		Deviation: durationOf(sample.Deviation()),
		Judder:    durationOf(stats.Of(changes).Mean()),
		Latency:   durationOf(stats.Of(latencies).Mean()),
	}, len(sample) > 0
}

func durationOf(nanoseconds float64) time.Duration {
	if math.IsNaN(nanoseconds) {
		return 0
	}
	return time.Duration(math.Round(nanoseconds))
}

// longestRest is how long a page can want no frame and still be animating, as one that draws from a timer is.
const longestRest = 50 * time.Millisecond

// A pace tells which frames are of one animation.
type pace struct {
	shown   time.Duration // of the last frame, or 0
	lastEnd time.Duration // of a task
	// rest is the time since that frame in which the page wanted none. Long tasks are left out: it could not ask.
	rest time.Duration
}

func (p *pace) startTask(at time.Duration, framePending bool) {
	if !framePending {
		p.rest += at - p.lastEnd
	}
}

func (p *pace) endTask(at time.Duration, task trace.TaskEnd, frameWasPending bool) {
	p.lastEnd = at
	if took := at - task.Start; !frameWasPending && task.Source != "rendering" && took <= responsiveness.Long {
		p.rest += took
	}
}

func (p *pace) frame(at time.Duration, data trace.Frame) Frame {
	f := Frame{Time: at, Shown: max(at+data.Latency, p.shown)}
	f.Latency = f.Shown - data.Timestamp
	if p.shown > 0 && p.rest < longestRest {
		f.Interval = f.Shown - p.shown
	}
	p.shown = f.Shown
	p.rest = 0
	return f
}
