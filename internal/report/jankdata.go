package report

import (
	"fmt"
	"math"
	"time"

	"github.com/loopsim/loopsim/internal/jsonfile"
	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/trace"
)

// jankVersion is that of the JSON format. Keys may be added within a version.
const jankVersion = 1

// Jank is a jank report in its JSON form, from which the other forms are made. Times are milliseconds.
type Jank struct {
	Version    int     `json:"version"`
	Page       string  `json:"page"`
	Profile    string  `json:"profile"`
	Hz         float64 `json:"hz"`
	CPU        float64 `json:"cpu"`
	StartMs    float64 `json:"startMs"`
	DurationMs float64 `json:"durationMs"`

	// Prices is the version of the prices. It is 0 in a report of the first.
	Prices int `json:"prices,omitempty"`
	// Conditions is nil in a stored report that does not record them.
	Conditions *Conditions `json:"conditions,omitempty"`

	Errors []Note `json:"errors"`
	Gaps   []Note `json:"gaps"`
	Notes  []Note `json:"notes,omitempty"` // about the report, with no bearing on a budget
	// Unmeasured is why the figures cover too little to meet a budget, or "".
	Unmeasured string `json:"unmeasured,omitempty"`

	Frames struct {
		Presented int `json:"presented"`
		Dropped   int `json:"dropped"`
		// Compositor are those that it drew alone, some of them during long tasks.
		Compositor             int `json:"compositor,omitempty"`
		CompositorWhileBlocked int `json:"compositorWhileBlocked,omitempty"`
	} `json:"frames"`
	Pacing          *Pacing       `json:"pacing,omitempty"`
	InpMs           *float64      `json:"inpMs"`
	TotalBlockingMs float64       `json:"totalBlockingMs"`
	WorkMs          *float64      `json:"workMs"` // nil in a stored report that does not have it
	LongTasks       []LongTask    `json:"longTasks"`
	LongFrames      []LongFrame   `json:"longFrames"`
	Interactions    []Interaction `json:"interactions"`
	Causes          []Cause       `json:"causes"` // nil in a stored report that does not have them

	// Cls is nil in a stored report that does not have these figures.
	LcpMs        *float64      `json:"lcpMs"`
	Cls          *float64      `json:"cls"`
	LargestPaint *LargestPaint `json:"largestPaint,omitempty"`
	LayoutShifts []LayoutShift `json:"layoutShifts"`
	PaintGaps    []Note        `json:"paintGaps,omitempty"` // those that bear only on LCP and CLS

	// Likely has the ranges of the figures, by the names that budgets use.
	Likely map[string]Range `json:"likely,omitempty"`

	Replay *Replay `json:"replay,omitempty"`
	Loop   *Loop   `json:"loop,omitempty"` // only in Node

	Budgets []Verdict `json:"budgets,omitempty"`
	Changes []Change  `json:"changes,omitempty"`
	Deltas  []Delta   `json:"deltas,omitempty"`

	frames     []jank.Frame
	composited []trace.CompositorFrames
}

// A Span is a stretch of virtual time.
type Span struct {
	StartMs    float64 `json:"startMs"`
	DurationMs float64 `json:"durationMs"`
}

// A Place is a place in the page's source.
type Place struct {
	Function string `json:"function,omitempty"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
}

// A Note is an error or a gap. A gap's name is what --allow takes.
type Note struct {
	Name     string    `json:"name"`
	Message  string    `json:"message"`
	At       *Place    `json:"at,omitempty"`
	Document *Document `json:"document,omitempty"`
	Allowed  bool      `json:"allowed,omitempty"`
}

// A LongTask is a task of over 50 ms.
type LongTask struct {
	Span
	Name     string `json:"name"`
	QueuedBy *Place `json:"queuedBy,omitempty"`
	// Documents are those whose scripts ran in it, or else its own. They are left out if none is in an iframe.
	Documents []*Document `json:"documents,omitempty"`
}

// A LongFrame is a long animation frame.
type LongFrame struct {
	Span
	BlockingMs  float64   `json:"blockingMs"`
	RenderingMs float64   `json:"renderingMs"` // style, layout and paint in the frame itself
	Scripts     []Script  `json:"scripts"`
	Hotspots    []Hotspot `json:"hotspots"`
	Causes      []Cause   `json:"causes"`
}

// A Script is one entry into script, with its microtasks.
type Script struct {
	Span
	Invoker        string    `json:"invoker"`
	At             *Place    `json:"at,omitempty"`
	Document       *Document `json:"document,omitempty"`
	ForcedLayouts  int       `json:"forcedLayouts"`
	ForcedLayoutMs float64   `json:"forcedLayoutMs"`
	ForcedAt       *Place    `json:"forcedAt,omitempty"`
	Microtasks     int       `json:"microtasks"`
	MicrotaskMs    float64   `json:"microtaskMs"`
}

// A Hotspot is a line with the time that it took itself.
type Hotspot struct {
	Place
	SelfMs  float64  `json:"selfMs"`
	Callers []*Place `json:"callers"`
}

// An Interaction is a click or a key press. Its duration is rounded to 8 ms, as a page sees it; its phases are not.
type Interaction struct {
	Span
	Name           string    `json:"name"`
	Target         string    `json:"target"`
	Document       *Document `json:"document,omitempty"`
	InputDelayMs   float64   `json:"inputDelayMs"`
	ProcessingMs   float64   `json:"processingMs"`
	PresentationMs float64   `json:"presentationMs"`
	WorkMs         float64   `json:"workMs"`
	Hotspots       []Hotspot `json:"hotspots"`
	Causes         []Cause   `json:"causes"`
}

func (i Interaction) title() string { return i.Name + " on " + i.Document.target(Brief(i.Target, 60)) }

// Locator turns sites into places. Maps may be nil.
type Locator struct {
	Files
	Maps *SourceMaps
}

func (l Locator) place(site *trace.Site) *Place {
	if site == nil {
		return nil
	}
	if l.Maps != nil {
		site = l.Maps.Original(site)
	}
	return &Place{site.Function, l.Name(site.URL), site.Line, site.Column}
}

func (l Locator) hotspots(spots []jank.Hotspot) []Hotspot {
	return each(spots, func(h jank.Hotspot) Hotspot {
		return Hotspot{*l.place(h.Site), Ms(h.Time), each(h.Callers, l.place)}
	})
}

func (l Locator) note(n jank.Note) Note {
	return Note{Name: n.Name, Message: n.Text, At: l.place(n.Site), Document: l.document(n.Document)}
}

func (l Locator) longTask(t jank.Task) LongTask {
	return LongTask{
		Span:      span(t.Start, t.Duration),
		Name:      t.Name,
		QueuedBy:  l.place(t.Site),
		Documents: l.documents(t.Documents),
	}
}

func (l Locator) interaction(i jank.Interaction) Interaction {
	return Interaction{
		Span:           span(i.Start, i.Latency()),
		Name:           i.Name,
		Target:         i.Target,
		Document:       l.document(i.Document),
		InputDelayMs:   Ms(i.InputDelay),
		ProcessingMs:   Ms(i.Processing),
		PresentationMs: Ms(i.Presentation),
		WorkMs:         Ms(i.Work),
		Hotspots:       l.hotspots(i.Hotspots),
		Causes:         l.causes(i.Causes, causesOfInteraction),
	}
}

func (l Locator) longFrame(f jank.LongFrame) LongFrame {
	return LongFrame{
		Span:        span(f.Start, f.Duration),
		BlockingMs:  Ms(f.Blocking),
		RenderingMs: Ms(f.Rendering),
		Hotspots:    l.hotspots(f.Hotspots),
		Causes:      l.causes(f.Causes, causesOfFrame),
		Scripts:     each(f.Scripts, l.script),
	}
}

func (l Locator) script(s jank.Script) Script {
	return Script{
		Span:           span(s.Start, s.Duration),
		Invoker:        s.Invoker,
		At:             l.place(s.Site),
		Document:       l.document(s.Document),
		ForcedLayouts:  s.ForcedLayouts,
		ForcedLayoutMs: Ms(s.ForcedLayout),
		ForcedAt:       l.place(s.ForcedAt),
		Microtasks:     s.Microtasks,
		MicrotaskMs:    Ms(s.MicrotaskTime),
	}
}

// Ms returns a duration as reports store it: in milliseconds, to a tenth.
func Ms(d time.Duration) float64 { return math.Round(float64(d)/float64(100*time.Microsecond)) / 10 }

func span(start, duration time.Duration) Span { return Span{Ms(start), Ms(duration)} }

// each maps a list to one that is never null in JSON.
func each[T, U any](items []T, convert func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = convert(item)
	}
	return results
}

// The reasons why a run that did not fail has measured too little.
const (
	EmptyWindow = "nothing happened after the mark"
	NotLoaded   = "the page had not loaded when the run ended"
)

// NewJank returns the figures of a report. The caller fills in the settings.
func NewJank(r *jank.Report, l Locator) *Jank {
	j := &Jank{
		Version:         jankVersion,
		StartMs:         Ms(r.Start),
		DurationMs:      Ms(r.Duration),
		TotalBlockingMs: Ms(r.TotalBlocking),
		WorkMs:          new(Ms(r.Work)),
		Errors:          each(r.Errors, l.note),
		Gaps:            each(r.Gaps, l.note),
		LongTasks:       each(r.LongTasks, l.longTask),
		Interactions:    each(r.Interactions, l.interaction),
		LongFrames:      each(r.LongFrames, l.longFrame),
		Causes:          l.causes(r.Causes, causesOfRun),
		frames:          r.Frames,
	}
	j.Frames.Presented = r.Presented
	j.Frames.Dropped = r.Dropped
	j.addPacing(r)
	if worst, ok := r.INP(); ok {
		j.InpMs = new(Ms(worst.Latency()))
	}
	j.addVitals(r, l)
	if r.Empty {
		j.Unmeasured = EmptyWindow
	}
	if l.Maps != nil {
		j.Notes = l.Maps.notes(l.Files)
	}
	return j
}

// ParseJank reads a report that was saved with --json.
func ParseJank(text string) (*Jank, error) {
	var j Jank
	data := []byte(text)
	if err := jsonfile.Unmarshal(data, &j); err != nil {
		return nil, fmt.Errorf("it is not a report from jank --json: %w", jsonfile.Explain(data, err))
	}
	if j.Version > jankVersion {
		return nil, fmt.Errorf("it has version %d, and this loopsim reads up to %d", j.Version, jankVersion)
	}
	if j.Version < 1 || j.LongTasks == nil {
		return nil, fmt.Errorf("it is not a report from jank --json")
	}
	return &j, nil
}
