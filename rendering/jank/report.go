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
	// TotalBlocking is the sum of what each long task takes beyond 50 ms.
	TotalBlocking time.Duration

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
	slowest := slices.SortedStableFunc(slices.Values(r.Interactions), func(a, b Interaction) int { return cmp.Compare(b.Duration, a.Duration) })
	return slowest[min(len(slowest)/50, candidates-1)], true
}

// A Recorder builds a [Report] from the events that it reads. The zero value is ready to use.
type Recorder struct {
	monitor            Monitor
	report             Report
	noted              map[string]bool
	samples            []trace.Event // since the last frame
	presented          []Event       // those that the monitor has just ended together
	interactions       map[int]int   // indexes into the report, by the number in the trace
	latest, unmeasured int           // the numbers of the latest interaction, and of the last before the mark
}

// maxNotes bounds the errors and the gaps of a page that fails in every task.
const maxNotes = 100

// Read is the recorder's [trace.Reader].
func (r *Recorder) Read(e trace.Event) {
	if r.noted == nil {
		r.noted, r.interactions = map[string]bool{}, map[int]int{}
		r.monitor = Monitor{OnLongTask: r.addTask, OnLongFrame: r.addFrame, OnEvent: func(e Event) { r.presented = append(r.presented, e) }}
	}
	report := &r.report
	switch {
	case e.Kind == trace.Error:
		r.note(&report.Errors, Note{"error", e.Text, e.Site})
	case e.Kind == trace.Gap:
		r.note(&report.Gaps, Note{e.Name, e.Text, e.Site})
	case e.Kind == trace.Console && e.Name == "error":
		// An error boundary turns a crash into one of these.
		r.note(&report.Gaps, Note{"console.error", "console.error: " + e.Text, e.Site})
	case e.Agent != 0:
		return
	case e.Kind == trace.Mark:
		*report = Report{Span: Span{Start: cmp.Or(e.Since, e.Time)}, Errors: report.Errors, Gaps: report.Gaps}
		clear(r.interactions)
		r.unmeasured = r.latest
	case e.Kind == trace.Input:
		if detail, ok := e.Detail.(*trace.InputDetail); ok {
			r.latest = max(r.latest, detail.Interaction)
		}
	case e.Kind == trace.Sample:
		r.samples = append(r.samples, e)
	case e.Kind == trace.Frame:
		report.Frames, report.Presented = append(report.Frames, Frame{e.Time, false}), report.Presented+1
	case e.Kind == trace.FrameSkipped && e.Since >= report.Start:
		report.Frames, report.Dropped = append(report.Frames, Frame{e.Since, true}), report.Dropped+1
	}
	report.Duration = max(report.Duration, e.Time-report.Start)
	r.monitor.Read(e)
	if r.addInteractions(); !r.monitor.open {
		r.samples = r.samples[:0]
	}
}

// Report returns the report so far.
func (r *Recorder) Report() *Report { return &r.report }

func (r *Recorder) note(list *[]Note, n Note) {
	if !r.noted[n.Text] && len(*list) < maxNotes {
		r.noted[n.Text], *list = true, append(*list, n)
	}
}

func (r *Recorder) addTask(t Task) {
	r.report.LongTasks = append(r.report.LongTasks, t)
	r.report.TotalBlocking += t.Duration - Long
}

func (r *Recorder) addFrame(f LongFrame) {
	if f.End()-r.report.Start > Long {
		f.Hotspots = r.hotspots(f.Span)
		r.report.LongFrames = append(r.report.LongFrames, f)
	}
}

// addInteractions takes the events that one frame has answered. As in the
// web-vitals library, the processing phase spans all of them.
func (r *Recorder) addInteractions() {
	events := r.presented
	r.presented = nil
	for _, e := range events {
		i, known := r.interactions[e.Interaction]
		if e.Interaction <= r.unmeasured || known && r.report.Interactions[i].Duration >= e.Duration {
			continue
		} else if !known {
			i, r.report.Interactions = len(r.report.Interactions), append(r.report.Interactions, Interaction{})
			r.interactions[e.Interaction] = i
		}
		start, end := max(events[0].ProcessingStart, e.Start), min(events[len(events)-1].ProcessingEnd, e.End())
		name := "key"
		if e.Name == "click" || e.Name == "pointerdown" || e.Name == "pointerup" {
			name = "click"
		}
		r.report.Interactions[i] = Interaction{e.Span, name, e.TargetName, start - e.Start, end - start, e.End() - end, r.hotspots(e.Span)}
	}
}

// hotspots adds up the samples within a span by line.
func (r *Recorder) hotspots(span Span) (spots []Hotspot) {
	const kept, noticeable = 5, time.Millisecond
	type line struct {
		function *trace.Site
		number   int
	}
	index := map[line]int{}
	for _, e := range r.samples {
		overlap := min(e.Time, span.End()) - max(e.Since, span.Start)
		if overlap <= 0 {
			continue
		}
		key := line{cmp.Or(e.Site.Definition, e.Site), e.Site.Line}
		if _, known := index[key]; !known {
			callers, _ := e.Detail.([]*trace.Site)
			index[key], spots = len(spots), append(spots, Hotspot{Site: e.Site, Callers: callers})
		}
		spots[index[key]].Time += overlap
	}
	spots = slices.DeleteFunc(spots, func(h Hotspot) bool { return h.Time < noticeable })
	slices.SortStableFunc(spots, func(a, b Hotspot) int { return cmp.Compare(b.Time, a.Time) })
	return slices.Clone(spots[:min(len(spots), kept)])
}
