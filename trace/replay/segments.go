package replay

import (
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/wildcard"
	"github.com/loopsim/loopsim/trace"
	"github.com/loopsim/loopsim/trace/chrome"
)

// A segment is a stack that the thread runs from a time until the next segment. Outside scripts it is empty.
type segment struct {
	start time.Duration
	stack []*trace.Site
}

// findSegments joins the samples with the events of scripts, which are exact, but name only the outermost function.
func (w *Workload) findSegments() {
	w.segments = []segment{{start: -1}}
	samples := w.recording.Samples
	sampleUntil := func(end time.Duration, inScript bool) {
		for ; len(samples) > 0 && samples[0].Time < end; samples = samples[1:] {
			// Inside a script, the collector and the compiler work for the function that was running.
			if s := samples[0]; len(s.Stack) > 0 || !inScript {
				w.addSegment(s.Time, s.Stack)
			}
		}
	}
	for _, t := range w.tasks {
		sampleUntil(t.Start, false)
		w.addSegment(t.Start, nil)
		scriptEnd := t.Start
		for _, e := range t.inside {
			if !isScript(e) || e.Start < scriptEnd {
				continue
			}
			sampleUntil(e.Start, false)
			w.addSegment(e.Start, entryOf(e))
			scriptEnd = min(e.End(), t.End())
			sampleUntil(scriptEnd, true)
			w.addSegment(scriptEnd, nil)
		}
	}
}

func entryOf(e *chrome.Event) []*trace.Site {
	if e.Site == nil {
		return nil
	}
	return []*trace.Site{e.Site}
}

func (w *Workload) addSegment(start time.Duration, stack []*trace.Site) {
	if last := w.segments[len(w.segments)-1]; !slices.Equal(last.stack, stack) {
		w.segments = append(w.segments, segment{max(start, last.start), stack})
	}
}

// segmentAt returns the index of the segment that runs at a time.
func (w *Workload) segmentAt(at time.Duration) int {
	return max(sort.Search(len(w.segments), func(i int) bool { return w.segments[i].start > at })-1, 0)
}

// segmentEnd returns when a segment ends, or a limit if that is sooner.
func (w *Workload) segmentEnd(i int, limit time.Duration) time.Duration {
	if i+1 == len(w.segments) {
		return limit
	}
	return min(w.segments[i+1].start, limit)
}

// matches reports whether a URL, with or without its query, is like a pattern in which * stands for any text.
func matches(pattern, url string) bool {
	bare, _, _ := strings.Cut(url, "?")
	return wildcard.Match(pattern, url) || wildcard.Match(pattern, bare)
}
