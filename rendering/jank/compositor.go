package jank

import (
	"time"

	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/trace"
)

// addComposited adds those of some frames that come after the mark.
func (r *Report) addComposited(run trace.CompositorFrames) {
	if run.Interval <= 0 {
		return
	}
	early := countBefore(run, r.Start)
	run.First += time.Duration(early) * run.Interval
	run.Count -= early
	switch last := len(r.Composited) - 1; {
	case run.Count <= 0:
	case last >= 0 && r.Composited[last].Interval == run.Interval && endOf(r.Composited[last]) == run.First:
		r.Composited[last].Count += run.Count
	default:
		r.Composited = append(r.Composited, run)
	}
}

func endOf(run trace.CompositorFrames) time.Duration {
	return run.First + time.Duration(run.Count)*run.Interval
}

func countBefore(run trace.CompositorFrames, t time.Duration) int {
	return min(int((max(t-run.First, 0)+run.Interval-1)/run.Interval), run.Count)
}

// CompositorFrames returns how many frames the compositor drew alone, and how many of those began during long tasks.
func (r *Report) CompositorFrames() (all, whileBlocked int) {
	for _, run := range r.Composited {
		all += run.Count
	}
	for _, task := range r.LongTasks {
		span := responsiveness.Span{Start: task.Start, Duration: task.Duration}
		for _, run := range within(r.Composited, span, endOf) {
			if run.First >= span.End() {
				break
			}
			whileBlocked += countBefore(run, span.End()) - countBefore(run, span.Start)
		}
	}
	return all, whileBlocked
}
