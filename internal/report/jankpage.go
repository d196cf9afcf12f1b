package report

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/loopsim/loopsim/rendering/jank"
)

// jankData is what the scripts in pages/jank read. model.js describes it.
type jankData struct {
	Start        float64                   `json:"start"`
	End          float64                   `json:"end"`
	Labels       []pageLabel               `json:"labels"`
	Threads      []pageThread              `json:"threads"`
	Frames       [][]int64                 `json:"frames"`
	Timings      []timing                  `json:"timings"`
	Interactions []Interaction             `json:"interactions"`
	LongFrames   []LongFrame               `json:"longFrames"`
	Shifts       []LayoutShift             `json:"shifts"`
	LcpMs        *float64                  `json:"lcpMs"`
	LargestPaint *LargestPaint             `json:"largestPaint"`
	Causes       map[string][][]pageCause  `json:"causes"`
	Deltas       []pageDelta               `json:"deltas"`
	Sources      map[string]map[int]string `json:"sources"`

	labels  *labels
	numbers map[int]int // of the labels that are in use
	quoted  int         // lines
}

type pageLabel struct {
	label
	Lines map[int]float64 `json:"lines,omitzero"` // the milliseconds of a function's worst lines
}

type pageThread struct {
	Name   string    `json:"name"`
	Tasks  []int64   `json:"tasks"`
	Folded [][]int64 `json:"folded"`
	Whole  [][]int64 `json:"whole,omitzero"` // left out if no library ran
}

// A pageCause is a [Cause] or a [CauseDelta] in words.
type pageCause struct {
	Kind    jank.CauseKind `json:"kind"`
	Ms      float64        `json:"ms"`
	Title   string         `json:"title"`
	Counts  string         `json:"counts,omitzero"`
	Context string         `json:"context,omitzero"`
	At      *Place         `json:"at,omitzero"`
	Source  string         `json:"source,omitzero"`
}

type pageDelta struct {
	Delta
	Causes []pageCause `json:"causes"`
}

// WriteHTML writes one page that needs no other file. It ends the timeline.
func (t *Timeline) WriteHTML(w io.Writer, j *Jank) error {
	t.finish(j)
	return writePage(w, "jank", map[string]any{
		"Title":   j.Page,
		"Summary": j.summarize(),
		"Grain":   exactMs(t.grain),
		"Omitted": t.omitted,
		"Text":    j.Text(Style{}),
		"Data":    t.data(j),
		"Script":  modules("jank", "text", "model", "view", "paint", "causes", "details", "controls"),
	})
}

// finish adds the frames, and the tasks that were cut short.
func (t *Timeline) finish(j *Jank) {
	for _, th := range t.threads {
		t.endTask(th, th.now)
	}
	interval := time.Duration(float64(time.Second) / j.Hz)
	presented := t.labels.number(label{Kind: presentedBar, Name: "presented frame"})
	dropped := t.labels.number(label{Kind: droppedBar, Name: "dropped frame"})
	for _, f := range j.frames {
		if f.Dropped {
			t.frames[1].add(f.Time, f.Time+interval, dropped, 0)
		} else {
			t.frames[0].add(f.Time, f.Time+interval, presented, 0)
		}
	}
	for _, run := range j.composited {
		composited := t.labels.number(label{Kind: compositedBar, Name: "frames of the compositor alone"})
		t.frames[2].add(run.First, endOf(run), composited, 0)
	}
	t.bars += len(j.frames) + len(j.composited)
	t.fit()
}

func (t *Timeline) data(j *Jank) *jankData {
	d := &jankData{
		Start:        j.StartMs,
		End:          j.StartMs + j.DurationMs,
		Timings:      t.timings,
		Shifts:       j.LayoutShifts,
		LcpMs:        j.LcpMs,
		LargestPaint: j.LargestPaint,
		Causes:       map[string][][]pageCause{},
		Sources:      map[string]map[int]string{},
		labels:       t.labels,
		numbers:      map[int]int{},
	}
	d.Deltas = each(j.Deltas, d.delta)
	d.Causes["run"] = [][]pageCause{d.causes(j.Causes, 12)}
	d.Interactions = each(j.Interactions, func(i Interaction) Interaction {
		d.Causes["interactions"] = append(d.Causes["interactions"], d.causes(i.Causes, 6))
		i.Causes, i.Hotspots = nil, nil
		return i
	})
	d.LongFrames = each(j.LongFrames, func(f LongFrame) LongFrame {
		d.Causes["longFrames"] = append(d.Causes["longFrames"], d.causes(f.Causes, 6))
		f.Causes, f.Hotspots, f.Scripts = nil, nil, nil
		return f
	})
	hasLibrary := slices.ContainsFunc(t.labels.list, func(l label) bool { return l.Kind == libraryBar })
	for _, agent := range slices.Sorted(maps.Keys(t.threads)) {
		th := t.threads[agent]
		packed := pageThread{Name: th.name, Tasks: d.pack(th.tasks), Folded: each(th.folded.rows, d.pack)}
		if hasLibrary {
			packed.Whole = each(th.whole.rows, d.pack)
		}
		d.Threads = append(d.Threads, packed)
	}
	d.Frames = each(t.frames[:], d.pack)
	return d
}

func (d *jankData) pack(r row) []int64 { return r.pack(d.use) }

// use adds a label to the page, with the source that it shows, and returns its number there.
func (d *jankData) use(n int) int {
	if number, known := d.numbers[n]; known {
		return number
	}
	const worstLines = 4
	l := pageLabel{label: d.labels.list[n]}
	times := d.labels.lineTimes[n]
	lines := slices.SortedFunc(maps.Keys(times), func(a, b int) int {
		return cmp.Or(cmp.Compare(times[b], times[a]), a-b)
	})
	for _, line := range lines[:min(len(lines), worstLines)] {
		if l.Lines == nil {
			l.Lines = map[int]float64{}
		}
		l.Lines[line] = exactMs(times[line])
		d.quote(Place{File: l.At.File, Line: line})
	}
	if l.Kind != libraryBar {
		d.quote(l.At)
	}
	d.quote(l.RuleAt)
	d.quote(l.ChangedAt)
	d.numbers[n] = len(d.Labels)
	d.Labels = append(d.Labels, l)
	return d.numbers[n]
}

// quote adds the lines around a place to the page, unless they are minified.
func (d *jankData) quote(p Place) {
	const around, widest, most = 2, 320, 5000
	site := d.labels.files[p.File]
	if site == nil || d.labels.Maps == nil || d.quoted >= most {
		return
	}
	lines, _ := d.labels.Maps.Lines(site)
	if d.Sources[p.File] == nil {
		d.Sources[p.File] = map[int]string{}
	}
	for n := max(p.Line-around, 1); n <= min(p.Line+around, len(lines)); n++ {
		if _, known := d.Sources[p.File][n]; !known && len(lines[n-1]) <= widest {
			d.Sources[p.File][n] = lines[n-1]
			d.quoted++
		}
	}
}

// causes returns the worst causes of the page's own, and a few libraries.
func (d *jankData) causes(all []Cause, most int) []pageCause {
	const libraries = 3
	shown := []pageCause{}
	room := map[bool]int{false: most, true: libraries}
	for _, c := range all {
		if isLibrary := c.Kind == jank.LibraryCode; c.Ms >= 0.05 && room[isLibrary] > 0 {
			room[isLibrary]--
			shown = append(shown, d.cause(c, c.Ms, c.counts()))
		}
	}
	return shown
}

func (d *jankData) delta(delta Delta) pageDelta {
	return pageDelta{delta, each(delta.Causes, func(c CauseDelta) pageCause {
		return d.cause(c.Cause, c.change(), c.counts())
	})}
}

func (d *jankData) cause(c Cause, ms float64, counts string) pageCause {
	shown := pageCause{Kind: c.Kind, Ms: ms, Title: c.title(), Counts: counts, Source: c.Source}
	if c.Change != "" {
		shown.Context = c.remark()
	} else if c.From != nil {
		shown.Context = "from " + c.From.String()
	}
	if c.Ms == 0 && c.Count == 0 {
		return shown // it is only in the baseline, whose lines may have moved
	}
	shown.At = c.At
	if c.At == nil && c.ChangedAt != nil && !d.labels.isOfLibrary(c.ChangedAt.File) {
		shown.At = c.ChangedAt
	}
	if shown.At != nil {
		d.quote(*shown.At)
	}
	return shown
}
