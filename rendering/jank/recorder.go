package jank

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/trace"
)

// A Recorder builds a [Report] from the events that it reads. The zero value is ready to use.
type Recorder struct {
	// Original, if set, returns the place in the page's own source that a site was built from.
	// Hotspots are then lines of that source, however few lines the built script has.
	Original func(*trace.Site) *trace.Site

	monitor      Monitor
	report       Report
	noted        map[string]bool
	notesOfKind  map[string]int
	samples      []trace.Event // since the last frame
	presented    []Event       // those that the monitor has just ended together
	interactions map[int]int   // indexes into the report, by the number in the trace
	latest       int           // the number of the latest interaction
	unmeasured   int           // and of the last before the mark
	framePending bool          // at the end of the last task
	frameIsOld   bool          // the next frame was asked for before the mark
}

// maxNotes bounds the errors, and each kind of gap, of a page that fails in every
// task. With one bound for all, gaps that are allowed could crowd out one that is not.
const maxNotes = 100

// Read is the recorder's [trace.Reader].
func (r *Recorder) Read(e trace.Event) {
	if r.noted == nil {
		r.noted = map[string]bool{}
		r.notesOfKind = map[string]int{}
		r.interactions = map[int]int{}
		r.listen()
	}
	report := &r.report
	switch data := e.Data.(type) {
	case trace.Error:
		r.note(&report.Errors, Note{"error", data.Text, e.Site})
	case trace.Gap:
		r.note(&report.Gaps, Note{data.Name, data.Text, e.Site})
	default:
		if line, ok := data.(trace.Console); ok && line.Method == "error" {
			// An error boundary turns a crash into one of these.
			r.note(&report.Gaps, Note{"console.error", "console.error: " + line.Text, e.Site})
		} else if e.Agent != 0 {
			return
		}
		r.measure(e)
	}
	report.Duration = max(report.Duration, e.Time-report.Start)
	r.monitor.Read(e)
	r.addInteractions()
	if !r.monitor.open {
		r.samples = r.samples[:0]
	}
}

func (r *Recorder) listen() {
	r.monitor.OnLongTask = r.addTask
	r.monitor.OnLongFrame = r.addFrame
	r.monitor.OnEvent = func(e Event) { r.presented = append(r.presented, e) }
}

func (r *Recorder) measure(e trace.Event) {
	switch data := e.Data.(type) {
	case trace.Mark:
		r.restart(cmp.Or(data.Acted, e.Time))
	case trace.Callback, trace.Microtask:
		// A frame that was asked for before the mark is no news, but a script in it is.
		r.report.Empty = false
	case trace.Input:
		r.report.Empty = false
		r.latest = max(r.latest, data.Interaction)
	case trace.Sample:
		r.samples = append(r.samples, e)
	case trace.Frame:
		r.report.Empty = r.report.Empty && r.frameIsOld
		r.frameIsOld = false
		r.countFrame(Frame{e.Time, false})
	case trace.FrameSkipped:
		r.countFrame(Frame{data.Timestamp, true})
	case trace.TaskEnd:
		r.framePending = data.FramePending
	}
}

// restart forgets what began before a mark. A busy page may have run other tasks since then, before it saw the mark.
func (r *Recorder) restart(at time.Duration) {
	old := r.report
	r.report = Report{Span: Span{Start: at}, Errors: old.Errors, Gaps: old.Gaps}
	for _, frame := range old.Frames {
		r.countFrame(frame)
	}
	for _, task := range old.LongTasks {
		// Input is handled in order, so any that ran before the mark was made before it.
		if task.Start >= at && !task.isInput {
			r.addTask(task)
		}
	}
	r.report.LongFrames = slices.DeleteFunc(old.LongFrames, func(f LongFrame) bool { return f.Start < at })
	r.report.Empty = len(r.report.LongTasks) == 0
	r.frameIsOld = r.framePending
	r.unmeasured = r.latest
	clear(r.interactions)
}

// Report returns the report so far. An interaction or a long frame that has not ended counts with the time until now.
func (r *Recorder) Report() *Report {
	if !r.monitor.open {
		return &r.report
	}
	// End them in a copy, since more events may come.
	ended := *r
	ended.interactions = maps.Clone(r.interactions)
	ended.report.Interactions = slices.Clone(r.report.Interactions)
	ended.report.LongFrames = slices.Clone(r.report.LongFrames)
	ended.listen()
	ended.monitor.present(r.report.End())
	ended.monitor.endFrame(r.report.End())
	ended.addInteractions()
	return &ended.report
}

func (r *Recorder) note(list *[]Note, n Note) {
	kind, _, _ := strings.Cut(n.Name, ":")
	if r.noted[n.Text] || r.notesOfKind[kind] == maxNotes {
		return
	}
	r.noted[n.Text] = true
	r.notesOfKind[kind]++
	*list = append(*list, n)
}

func (r *Recorder) countFrame(f Frame) {
	if f.Time < r.report.Start {
		return
	}
	r.report.Frames = append(r.report.Frames, f)
	if f.Dropped {
		r.report.Dropped++
	} else {
		r.report.Presented++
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
		}
		if !known {
			i = len(r.report.Interactions)
			r.report.Interactions = append(r.report.Interactions, Interaction{})
			r.interactions[e.Interaction] = i
		}
		start := max(events[0].ProcessingStart, e.Start)
		end := min(events[len(events)-1].ProcessingEnd, e.End())
		name := "key"
		if e.Type == "click" || e.Type == "pointerdown" || e.Type == "pointerup" {
			name = "click"
		}
		r.report.Interactions[i] = Interaction{
			Span:         e.Span,
			Name:         name,
			Target:       e.Target,
			InputDelay:   start - e.Start,
			Processing:   end - start,
			Presentation: e.End() - end,
			Hotspots:     r.hotspots(e.Span),
		}
	}
}

// A line is one line of one function. A bundler may have put it together from several files.
type line struct {
	function *trace.Site
	url      string
	number   int
}

func (r *Recorder) lineOf(site *trace.Site) line {
	original := site
	if r.Original != nil {
		original = r.Original(site)
	}
	return line{cmp.Or(site.Definition, site), original.URL, original.Line}
}

// hotspots adds up the samples within a span by line.
func (r *Recorder) hotspots(span Span) (spots []Hotspot) {
	const kept, noticeable = 5, time.Millisecond
	index := map[line]int{}
	for _, e := range r.samples {
		sample, _ := e.Data.(trace.Sample)
		overlap := min(e.Time, span.End()) - max(sample.Start, span.Start)
		if overlap <= 0 {
			continue
		}
		key := r.lineOf(e.Site)
		if _, known := index[key]; !known {
			index[key] = len(spots)
			spots = append(spots, Hotspot{Site: e.Site, Callers: sample.Callers})
		}
		spots[index[key]].Time += overlap
	}
	spots = slices.DeleteFunc(spots, func(h Hotspot) bool { return h.Time < noticeable })
	slices.SortStableFunc(spots, func(a, b Hotspot) int { return cmp.Compare(b.Time, a.Time) })
	return slices.Clone(spots[:min(len(spots), kept)])
}
