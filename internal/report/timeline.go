package report

import (
	"cmp"
	"fmt"
	"time"

	"github.com/loopsim/loopsim/trace"
)

// These keep the page small enough to open. Beyond maxBars the shortest bars are merged, so all of a run still shows.
const (
	maxBars    = 400_000
	maxTimings = 10_000
)

// A Timeline collects the tasks and the stacks of a run for the HTML report.
type Timeline struct {
	labels  *labels
	threads map[int]*thread // by agent
	frames  [3]row          // presented, dropped, and the compositor's
	timings []timing
	omitted int // timings

	bars  int
	grain time.Duration // the longest that a merged bar may be
}

// A thread is the work of one agent.
type thread struct {
	name          string
	tasks         row
	folded, whole flame // with each library as one bar, and with all its functions

	task, entry bar // those that are running, if their count is 1. An entry is a callback or a run of microtasks.
	passes      row // style and layout in the entry, which wait for the sample that says under which stack
	styledTo    time.Duration
	now         time.Duration
}

type timing struct {
	Name    string  `json:"name"`
	Measure bool    `json:"measure"`
	Start   float64 `json:"start"`
	End     float64 `json:"end"`
}

// NewTimeline returns an empty timeline.
func NewTimeline(l Locator) *Timeline {
	return &Timeline{labels: newLabels(l), threads: map[int]*thread{0: {name: "Main thread"}}}
}

func exactMs(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func (t *Timeline) threadOf(e trace.Event) *thread {
	if t.threads[e.Agent] == nil {
		t.threads[e.Agent] = &thread{name: cmp.Or(frameOf(e), fmt.Sprint("Worker ", e.Agent))}
	}
	return t.threads[e.Agent]
}

// Read is the timeline's [trace.Reader].
func (t *Timeline) Read(e trace.Event) {
	th := t.threadOf(e)
	switch data := e.Data.(type) {
	case trace.TaskStart:
		l := label{Kind: taskBar, Name: Brief(data.Name, 200), Source: data.Source}
		th.task = t.begin(e, l)
		th.task.value = (e.Time - data.Queued).Microseconds()
	case trace.Callback:
		if !data.Nested {
			t.endEntry(th, e.Time)
			th.entry = t.begin(e, label{Kind: callbackBar, Name: Brief(data.Name, 200)})
		}
	case trace.Microtask:
		t.microtask(th, e)
	case trace.Sample:
		t.sample(th, e, data)
	case trace.Style:
		t.pass(th, e, bar{start: data.Start, label: t.labels.style(e, data), value: int64(data.Elements)})
		th.styledTo = e.Time
	case trace.Layout:
		if start := max(data.Start, th.styledTo); start < e.Time {
			t.pass(th, e, bar{start: start, label: t.labels.layout(e, data), value: int64(data.Boxes)})
		}
	case trace.Calls, trace.Input:
		t.endEntry(th, e.Time)
	case trace.TaskEnd:
		t.endTask(th, e.Time)
	case trace.UserTiming:
		t.timing(data)
	}
	th.now = e.Time
	t.fit()
}

func (t *Timeline) begin(e trace.Event, l label) bar {
	l.At = t.labels.at(e.Site)
	l.Frame = frameOf(e)
	return bar{start: e.Time, label: t.labels.number(l), count: 1}
}

func (t *Timeline) microtask(th *thread, e trace.Event) {
	if th.entry.value == 0 {
		t.endEntry(th, e.Time)
		th.entry = bar{start: e.Time, label: t.labels.number(label{Kind: microtasksBar, Name: "microtasks"}), count: 1}
	}
	th.entry.value++
}

func (t *Timeline) sample(th *thread, e trace.Event, sample trace.Sample) {
	if e.Site == nil {
		return
	}
	start := max(sample.Start, th.entry.start)
	if th.entry.count == 0 {
		th.entry = bar{start: start, label: t.labels.number(label{Kind: callbackBar, Name: "script"}), count: 1}
	}
	sites := append([]*trace.Site{e.Site}, sample.Callers...)
	t.labels.blame(sites, e.Time-start)
	stack := t.labels.stack(sites)
	t.bars += th.whole.sample(start, e.Time, stack)
	t.bars += th.folded.sample(start, e.Time, t.labels.fold(stack))
	t.placePasses(th)
}

// pass takes a restyle or a layout that ends with an event.
func (t *Timeline) pass(th *thread, e trace.Event, b bar) {
	b.end = e.Time
	if e.Site != nil && th.entry.count > 0 {
		th.passes = append(th.passes, b)
		return
	}
	t.endEntry(th, b.start)
	t.addToFlames(th, b)
}

func (t *Timeline) placePasses(th *thread) {
	for _, f := range []*flame{&th.folded, &th.whole} {
		for _, b := range th.passes {
			f.row(len(f.stack)+1).add(b.start, b.end, b.label, b.value)
			t.bars++
		}
	}
	th.passes = th.passes[:0]
}

func (t *Timeline) addToFlames(th *thread, b bar) {
	th.folded.row(0).add(b.start, b.end, b.label, b.value)
	th.whole.row(0).add(b.start, b.end, b.label, b.value)
	t.bars += 2
}

func (t *Timeline) endEntry(th *thread, at time.Duration) {
	if th.entry.count == 0 {
		return
	}
	th.folded.stack = nil
	th.whole.stack = nil
	t.placePasses(th)
	th.entry.end = at
	t.addToFlames(th, th.entry)
	th.entry = bar{start: at}
}

func (t *Timeline) endTask(th *thread, at time.Duration) {
	t.endEntry(th, at)
	if th.task.count > 0 {
		th.tasks.add(th.task.start, at, th.task.label, th.task.value)
		th.task = bar{}
		t.bars++
	}
}

func (t *Timeline) timing(u trace.UserTiming) {
	if len(t.timings) == maxTimings {
		t.omitted++
		return
	}
	start, end := min(u.Start, u.End), max(u.Start, u.End)
	t.timings = append(t.timings, timing{Brief(u.Name, 200), u.Measure, exactMs(start), exactMs(end)})
}

// fit merges short bars once there are too many, and leaves room for more.
func (t *Timeline) fit() {
	if t.bars <= maxBars {
		return
	}
	const longestGrain = 1000 * time.Hour
	t.grain = max(t.grain, 10*time.Microsecond)
	for t.coarsen(); t.bars > maxBars*3/4 && t.grain < longestGrain; t.coarsen() {
		t.grain *= 2
	}
	t.bars = min(t.bars, maxBars*3/4) // very many rows cannot be merged, and must not be tried at each event
}

func (t *Timeline) coarsen() {
	t.bars = 0
	coarsen := func(rows []row) {
		for i := range rows {
			rows[i].coarsen(t.grain)
			t.bars += len(rows[i])
		}
	}
	coarsen(t.frames[:])
	for _, th := range t.threads {
		th.tasks.coarsen(t.grain)
		t.bars += len(th.tasks)
		coarsen(th.folded.rows)
		coarsen(th.whole.rows)
	}
}
