package jank

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/trace"
)

// Figures are the main numbers of a report.
type Figures struct {
	INP, LCP, TotalBlocking time.Duration // INP and LCP are 0 if the run has none
	LongTasks, Dropped      int
	Work                    time.Duration
}

// A stint is the time of one task on the page's thread.
type stint struct {
	responsiveness.Span
	work, estimated time.Duration
	holds           bool // a frame waits for its end
}

func (r *Recorder) addStint(end time.Duration, task trace.TaskEnd) {
	span := responsiveness.Span{Start: task.Start, Duration: end - task.Start}
	s := stint{span, span.Duration, task.Estimated, task.FramePending}
	if s.Start >= r.report.Start {
		r.report.Work += s.Duration
		r.report.estimated += s.estimated
	}
	// A run may have millions of tiny tasks, so those that follow each other closely share a stint.
	const grain = time.Millisecond
	stints := r.report.stints
	if last := len(stints) - 1; last >= 0 && end-stints[last].Start < grain {
		stints[last].Duration = end - stints[last].Start
		stints[last].work += s.work
		stints[last].estimated += s.estimated
	} else {
		r.report.stints = append(r.report.stints, s)
	}
}

// Scaled returns about what the figures would be if all estimated work took factor times as long. Waits for the
// clock, the network and the next frame stay as they are. A run at another speed is exact, since it may do other work.
func (r *Report) Scaled(factor float64, frameInterval time.Duration) Figures {
	extra := func(estimated time.Duration) time.Duration { return time.Duration(float64(estimated) * (factor - 1)) }
	f := Figures{Dropped: r.Dropped, Work: r.Work + extra(r.estimated)}
	for _, s := range r.stints {
		if s.Start < r.Start {
			continue
		}
		scaled := s.Duration + extra(s.estimated)
		if scaled > responsiveness.Long {
			f.LongTasks++
			f.TotalBlocking += scaled - responsiveness.Long
		}
		if s.holds {
			f.Dropped += int(scaled/frameInterval - s.Duration/frameInterval)
		}
	}
	f.Dropped = max(f.Dropped, 0)
	if r.LCP != nil {
		_, estimated := r.workIn(0, r.LCP.Presented)
		f.LCP = r.LCP.Presented + extra(estimated)
	}
	other := Report{Interactions: slices.Clone(r.Interactions)}
	for i, interaction := range other.Interactions {
		_, estimated := r.workIn(interaction.Start, interaction.Start+interaction.Duration)
		other.Interactions[i].Duration += extra(estimated)
	}
	if worst, ok := other.INP(); ok {
		f.INP = worst.Latency()
	}
	return f
}

// workIn returns the work between two times, and how much of it is estimated.
func (r *Report) workIn(from, to time.Duration) (work, estimated time.Duration) {
	for _, s := range within(r.stints, responsiveness.Span{Start: from}, stint.End) {
		if s.Start >= to {
			break
		}
		if overlap := min(s.End(), to) - max(s.Start, from); overlap > 0 {
			share := float64(overlap) / float64(s.Duration)
			work += time.Duration(float64(s.work) * share)
			estimated += time.Duration(float64(s.estimated) * share)
		}
	}
	return work, estimated
}
