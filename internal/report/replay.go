package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/trace/replay"
)

// Replay is what a report of a trace has besides.
type Replay struct {
	URL     string `json:"url"`
	Process int    `json:"process"`
	Thread  int    `json:"thread"`
	Others  int    `json:"otherMainThreads"`
	// Question has the flags that change something.
	Question []string `json:"question"`
	// Recorded has the trace's own figures, by the names that budgets use.
	Recorded map[string]*float64 `json:"recorded"`
	Fixes    []Fix               `json:"fixes,omitempty"`
}

// A Fix is a change, as the flag that asks for it, with the figures after it.
type Fix struct {
	Flag            string  `json:"flag"`
	InpMs           float64 `json:"inpMs"`
	TotalBlockingMs float64 `json:"totalBlockingMs"`
}

// Flags returns those that ask for the changes to the page in a question.
func Flags(q replay.Question) (flags []string) {
	for _, pattern := range q.Without {
		flags = append(flags, "--without '"+pattern+"'")
	}
	for _, name := range slices.Sorted(maps.Keys(q.Scale)) {
		flags = append(flags, fmt.Sprintf("--scale %s=%v", name, q.Scale[name]))
	}
	for _, name := range slices.Sorted(maps.Keys(q.Split)) {
		flags = append(flags, fmt.Sprintf("--split %s=%v", name, q.Split[name]))
	}
	return flags
}

// SetRecorded keeps the figures of the trace itself.
func (r *Replay) SetRecorded(recorded *Jank) {
	r.Recorded = map[string]*float64{}
	for _, f := range recorded.figures() {
		r.Recorded[f.name] = f.of(recorded)
	}
}

// SetFixes keeps the fixes that were tried.
func (r *Replay) SetFixes(fixes []replay.Fix) {
	r.Fixes = each(fixes, func(f replay.Fix) Fix { return Fix{Flags(f.Question)[0], Ms(f.INP), Ms(f.TotalBlocking)} })
}

func (w *writer) replay(j *Jank) {
	r := j.Replay
	if r == nil {
		return
	}
	thread := fmt.Sprintf("the main thread of %s (process %d)", Brief(cmp.Or(r.URL, "a page"), 100), r.Process)
	if r.Others > 0 {
		thread += ", leaving out " + Count(r.Others, "other")
	}
	w.line("  of          %s", thread)
	if len(r.Question) > 0 {
		w.heading("What if " + Brief(strings.Join(r.Question, " "), 200))
		w.line("  %-15s %10s %10s", "", "recorded", "predicted")
		for _, f := range j.figures() {
			if !f.ofPaint && r.Recorded[f.name] != nil {
				w.line("  %-15s %10s %10s", f.label, f.format(r.Recorded[f.name]), f.format(f.of(j)))
			}
		}
	}
	if len(r.Fixes) > 0 {
		w.heading("Fixes, the best first")
		w.line("  %8s %14s", "INP", "blocking time")
	}
	for _, fix := range r.Fixes[:min(len(r.Fixes), 2*worstShown)] {
		inp := "-"
		if j.InpMs != nil {
			inp = fmt.Sprintf("%.0f ms", fix.InpMs)
		}
		w.line("  %8s %11.0f ms  %s", inp, fix.TotalBlockingMs, Brief(fix.Flag, 120))
	}
}
