package jank

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/trace"
)

// A Recorder builds a [Report] from the events that it reads. The zero value is ready to use.
type Recorder struct {
	// Original, if set, returns the place in the page's own source that a site was built from.
	// Hotspots are then lines of that source, however few lines the built script has.
	Original func(*trace.Site) *trace.Site
	// Library, if set, returns the name of the library that a site is in, or "" for the page's own code.
	Library func(*trace.Site) string

	report       Report // but for the interactions, which the threads keep
	page         *thread
	iframes      map[int]*thread // the cross-origin ones, by agent
	noted        map[noteKey]bool
	notesOfKind  map[noteKey]int
	framePending bool // at the end of the last task
	frameIsOld   bool // the next frame was asked for before the mark
	pace         pace
}

type noteKey struct {
	list     *[]Note
	text     string
	document trace.Document
}

// maxNotes bounds the errors, and each kind of gap, of a page that fails in every
// task. With one bound for all, gaps that are allowed could crowd out one that is not.
const maxNotes = 100

func (r *Recorder) start() {
	if r.page != nil {
		return
	}
	r.page = newThread(0, r.sources())
	r.page.whole = &tally{sources: r.sources()}
	r.page.monitor.OnLongTask = func(t responsiveness.Task) { r.addTask(newTask(t)) }
	r.page.monitor.OnLongFrame = func(f responsiveness.LongFrame) { r.addLongFrame(&r.report, f) }
	r.iframes = map[int]*thread{}
	r.noted = map[noteKey]bool{}
	r.notesOfKind = map[noteKey]int{}
}

func (r *Recorder) sources() sources { return sources{r.Original, r.Library} }

// Read is the recorder's [trace.Reader].
func (r *Recorder) Read(e trace.Event) {
	r.start()
	isNote := r.readNote(e)
	if e.Agent == 0 {
		r.measure(e)
		r.readVitals(e)
		r.page.read(e)
	} else if e.Document != nil {
		r.readIframe(e)
	}
	if e.Agent == 0 || isNote {
		r.report.extendTo(e.Time)
	}
}

func (r *Report) extendTo(at time.Duration) { r.Duration = max(r.Duration, at-r.Start) }

// readNote keeps an error or a gap, and reports whether the event is one.
func (r *Recorder) readNote(e trace.Event) bool {
	switch data := e.Data.(type) {
	case trace.Error:
		r.note(&r.report.Errors, Note{"error", data.Text, e.Site, e.Document})
	case trace.Gap:
		r.note(&r.report.Gaps, Note{data.Name, data.Text, e.Site, e.Document})
	case trace.Console:
		if data.Method != "error" {
			return false
		}
		// An error boundary turns a crash into one of these.
		r.note(&r.report.Gaps, Note{"console.error", "console.error: " + data.Text, e.Site, e.Document})
	default:
		return false
	}
	return true
}

func (r *Recorder) note(list *[]Note, n Note) {
	name, _, _ := strings.Cut(n.Name, ":")
	kind := noteKey{list: list, text: name}
	key := noteKey{list, n.Text, valueOf(n.Document)}
	if r.noted[key] || r.notesOfKind[kind] == maxNotes {
		return
	}
	r.noted[key] = true
	r.notesOfKind[kind]++
	*list = append(*list, n)
}

func valueOf(document *trace.Document) trace.Document {
	if document == nil {
		return trace.Document{}
	}
	return *document
}

func (r *Recorder) measure(e trace.Event) {
	switch data := e.Data.(type) {
	case trace.Mark:
		r.restart(cmp.Or(data.Acted, e.Time), e.Time)
	case trace.Callback, trace.Microtask, trace.Input:
		// A frame that was asked for before the mark is no news, but a script in it is.
		r.report.Empty = false
	case trace.Frame:
		r.report.Empty = r.report.Empty && r.frameIsOld
		r.frameIsOld = false
		r.countFrame(r.pace.frame(e.Time, data))
	case trace.FrameSkipped:
		r.countFrame(Frame{Time: data.Timestamp, Dropped: true})
	case trace.CompositorFrames:
		r.report.addComposited(data)
	case trace.TaskStart:
		r.pace.startTask(e.Time, r.framePending)
	case trace.TaskEnd:
		r.pace.endTask(e.Time, data, r.framePending)
		r.framePending = data.FramePending
		r.addStint(e.Time, data)
	}
}

func (r *Recorder) readIframe(e trace.Event) {
	t := r.iframes[e.Agent]
	if t == nil {
		t = newThread(e.Agent, r.sources())
		r.iframes[e.Agent] = t
	}
	t.read(e)
	// A busy iframe takes input from before the mark when the page has seen the mark already.
	t.forgetUntil(r.report.Start - 1)
}

// restart forgets what began before a mark. A busy page may have run other tasks since then, before it saw the mark.
func (r *Recorder) restart(at, seen time.Duration) {
	old := r.report
	r.report = Report{Start: at, Errors: old.Errors, Gaps: old.Gaps, LCP: old.LCP, PaintGaps: old.PaintGaps}
	r.report.stints = old.stints
	for _, shift := range old.Shifts {
		if shift.Time >= at {
			r.report.Shifts = append(r.report.Shifts, shift)
		}
	}
	for _, frame := range old.Frames {
		r.countFrame(frame)
	}
	for _, run := range old.Composited {
		r.report.addComposited(run)
	}
	// The page takes its input in order, so any that ran before the mark was made before it.
	r.page.forgetUntil(seen)
	r.page.whole = &tally{sources: r.sources()}
	r.page.from = at
	for _, task := range old.LongTasks {
		if task.Start >= at && !task.isInput {
			r.addTask(task)
		}
	}
	for _, frame := range old.LongFrames {
		if frame.Start >= at {
			r.report.LongFrames = append(r.report.LongFrames, frame)
		}
	}
	for _, t := range r.iframes {
		t.forgetUntil(at)
	}
	r.report.Empty = len(r.report.LongTasks) == 0
	r.frameIsOld = r.framePending
}

// Report returns the report so far. An interaction or a long frame that has not ended counts with the time until now.
func (r *Recorder) Report() *Report {
	r.start()
	// They are ended in a copy, since more events may come.
	report := r.report
	report.LongFrames = slices.Clip(report.LongFrames)
	report.Composited = slices.Clone(report.Composited)
	// The frames that a long one has dropped are known only after it.
	report.Frames = slices.Clone(report.Frames)
	slices.SortStableFunc(report.Frames, func(a, b Frame) int { return cmp.Compare(a.Time, b.Time) })
	if frame, isLong := r.page.monitor.OpenFrame(report.end()); isLong {
		r.addLongFrame(&report, frame)
	}
	report.Interactions = r.page.interactionsAt(report.end())
	for i, interaction := range report.Interactions {
		report.Interactions[i].Work, _ = report.workIn(interaction.Start, interaction.Start+interaction.Duration)
	}
	whole := r.page.whole.clone()
	r.page.addTo(whole, r.page.measured())
	report.Causes = whole.list()
	for _, agent := range slices.Sorted(maps.Keys(r.iframes)) {
		report.addInput(r.iframes[agent])
	}
	return &report
}

// addInput adds what the user did in a cross-origin iframe.
func (r *Report) addInput(iframe *thread) {
	interactions := iframe.interactionsAt(iframe.now)
	if len(interactions) > 0 || iframe.lastInput > r.Start {
		r.Empty = false
	}
	if len(interactions) == 0 {
		return
	}
	for _, i := range interactions {
		r.extendTo(i.Start + i.Duration)
	}
	r.Interactions = append(r.Interactions, interactions...)
	slices.SortStableFunc(r.Interactions, func(a, b Interaction) int { return cmp.Compare(a.Start, b.Start) })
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

func newTask(t responsiveness.Task) Task {
	isInput := t.Source == "user interaction"
	task := Task{Start: t.Start, Duration: t.Duration, Name: t.Name, Site: t.Site, isInput: isInput}
	// The documents of a trace that was read back are equal, but not shared.
	seen := map[trace.Document]bool{}
	for _, document := range t.Documents {
		if !seen[valueOf(document)] {
			seen[valueOf(document)] = true
			task.Documents = append(task.Documents, document)
		}
	}
	if task.Documents == nil {
		task.Documents = []*trace.Document{t.Document}
	}
	return task
}

func (r *Recorder) addTask(t Task) {
	r.report.LongTasks = append(r.report.LongTasks, t)
	r.report.TotalBlocking += t.Duration - responsiveness.Long
}

// addLongFrame adds a frame to a report, if enough of it comes after the mark.
func (r *Recorder) addLongFrame(report *Report, f responsiveness.LongFrame) {
	if f.End()-report.Start <= responsiveness.Long {
		return
	}
	frame := LongFrame{Start: f.Start, Duration: f.Duration, Blocking: f.Blocking, Hotspots: r.page.hotspots(f.Span)}
	frame.Causes = r.page.causes(f.Span)
	if f.LayoutStart > 0 {
		frame.Rendering = f.End() - f.LayoutStart
	}
	for _, s := range f.Scripts {
		frame.Scripts = append(frame.Scripts, Script(s))
	}
	report.LongFrames = append(report.LongFrames, frame)
}
