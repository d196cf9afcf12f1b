package report

import (
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/trace"
)

// Pacing describes the times between the frames of animations, on the screen.
type Pacing struct {
	Intervals   int     `json:"intervals"`
	MedianMs    float64 `json:"medianMs"`
	P95Ms       float64 `json:"p95Ms"`
	P99Ms       float64 `json:"p99Ms"`
	LongestMs   float64 `json:"longestMs"`
	DeviationMs float64 `json:"deviationMs"`
	JudderMs    float64 `json:"judderMs"`
	LatencyMs   float64 `json:"latencyMs"`
}

func (j *Jank) addPacing(r *jank.Report) {
	j.composited = r.Composited
	j.Frames.Compositor, j.Frames.CompositorWhileBlocked = r.CompositorFrames()
	if p, ok := r.Pacing(); ok {
		j.Pacing = &Pacing{
			Intervals:   p.Intervals,
			MedianMs:    Ms(p.Median),
			P95Ms:       Ms(p.P95),
			P99Ms:       Ms(p.P99),
			LongestMs:   Ms(p.Longest),
			DeviationMs: Ms(p.Deviation),
			JudderMs:    Ms(p.Judder),
			LatencyMs:   Ms(p.Latency),
		}
	}
}

// fewestIntervals is how many make an animation whose pacing is worth a line.
const fewestIntervals = 20

func (w *writer) pacing(j *Jank) {
	if frames := j.Frames; frames.Compositor > 0 {
		w.line("  compositor  %d more, %d of them during long tasks", frames.Compositor, frames.CompositorWhileBlocked)
	}
	if p := j.Pacing; p != nil && p.Intervals >= fewestIntervals {
		const format = "  pacing      %.1f ms apart, %.1f at the 95th percentile, %.1f at most; judder %.1f ms"
		w.line(format, p.MedianMs, p.P95Ms, p.LongestMs, p.JudderMs)
	}
}

// compositorStrip is like [Jank.strip], for the frames that the compositor drew alone.
func (j *Jank) compositorStrip(style Style) string {
	cells := slices.Repeat([]string{" "}, stripWidth)
	for _, run := range j.composited {
		last := j.cell(endOf(run) - run.Interval)
		for i := j.cell(run.First); i <= last; i++ {
			cells[i] = style.Green(":")
		}
	}
	return strings.TrimRight(strings.Join(cells, ""), " ")
}

func endOf(run trace.CompositorFrames) time.Duration {
	return run.First + time.Duration(run.Count)*run.Interval
}
