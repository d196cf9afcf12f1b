package jank

import (
	"time"

	"github.com/loopsim/loopsim/trace"
)

// A Shift is a frame in which content moved, with no recent input to explain that.
type Shift struct {
	trace.LayoutShift
	Time time.Duration
}

// A burst of shifts ends with a pause, or when it has lasted long.
const (
	burstPause  = time.Second
	burstLength = 5 * time.Second
)

// CLS returns the cumulative layout shift, which is the score of the worst burst of shifts, and that burst.
//
// https://web.dev/articles/cls#what-is-cls
func (r *Report) CLS() (score float64, worst []Shift) {
	first, sum := 0, 0.0
	for i, shift := range r.Shifts {
		if i > 0 && (shift.Time-r.Shifts[i-1].Time >= burstPause || shift.Time-r.Shifts[first].Time >= burstLength) {
			first, sum = i, 0
		}
		sum += shift.Score
		if sum > score {
			score, worst = sum, r.Shifts[first:i+1]
		}
	}
	return score, worst
}

// readVitals keeps what the top-level document has shown.
func (r *Recorder) readVitals(e trace.Event) {
	if e.Document != nil {
		return
	}
	switch data := e.Data.(type) {
	case trace.LargestPaint:
		r.report.LCP = &data
	case trace.LayoutShift:
		if !data.RecentInput && e.Time >= r.report.Start {
			r.report.Shifts = append(r.report.Shifts, Shift{data, e.Time})
		}
	case trace.PaintGap:
		r.note(&r.report.PaintGaps, Note{data.Name, data.Text, e.Site, nil})
	}
}
