package chrome

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/trace"
)

// A thread writes the events of one agent.
type thread struct {
	track
	tree    *frameTree
	sources *sources
	profile *profile // nil until the first sample
	monitor responsiveness.Monitor
	task    trace.Event // the start of the running task
	open    trace.Event // the start of the callback, or the run of microtasks, that is open in it
	frames  int
	paints  int // the candidates for the largest

	styledTo time.Duration // the end of the last restyle
}

func newThread(agent int, track track, tree *frameTree, sources *sources) *thread {
	t := &thread{track: track, tree: tree, sources: sources}
	t.monitor.Agent = agent
	t.monitor.OnEvent = t.eventTiming
	return t
}

func (t *thread) read(e trace.Event) {
	switch data := e.Data.(type) {
	case trace.TaskStart:
		t.task = e
	case trace.TaskEnd:
		t.closeOpen(e.Time)
		args := t.args(t.task.Document, object{"name": data.Name, "source": data.Source})
		t.slice(data.Start, e.Time, internal, "RunTask", args)
	case trace.Callback:
		if !data.Nested {
			t.closeOpen(e.Time)
			t.open = e
		}
	case trace.Microtask:
		if _, isOpen := t.open.Data.(trace.Microtask); !isOpen {
			t.closeOpen(e.Time)
			t.open = e
		}
	case trace.Request:
		t.request(e, data)
	case trace.Sample:
		t.sample(e, data)
	case trace.Calls:
		t.closeOpen(e.Time)
	case trace.UserTiming:
		t.userTiming(e, data)
	case trace.Style:
		t.style(e, data)
	case trace.Layout:
		t.layout(e, data)
	case trace.Input:
		t.closeOpen(e.Time)
		t.slice(data.ProcessingStart, e.Time, timeline, "EventDispatch", t.args(e.Document, object{"type": data.Type}))
	case trace.Frame:
		t.frame("DrawFrame", max(data.Timestamp, t.task.Time), e.Time+data.Latency)
	case trace.LargestPaint:
		t.largestPaint(e, data)
	case trace.LayoutShift:
		t.layoutShift(e, data)
	case trace.FrameSkipped:
		t.frame("DroppedFrame", data.Timestamp, data.Timestamp)
	case trace.Console:
		t.timeStamp(e, data.Text)
	case trace.Error:
		t.timeStamp(e, data.Text)
	case trace.Gap:
		t.timeStamp(e, data.Text)
	case trace.Mark:
		late := microseconds(e.Time-cmp.Or(data.Acted, e.Time)) / 1000
		t.instant(e.Time, timeline, "TimeStamp", t.args(e.Document, object{"message": e.Kind(), "delay": late}))
	}
	t.monitor.Read(e)
}

func (t *thread) sample(e trace.Event, sample trace.Sample) {
	if e.Site == nil {
		return
	}
	if t.profile == nil {
		t.profile = newProfile(t.track, t.sources)
	}
	t.profile.sample(max(sample.Start, t.open.Time), e.Site, sample.Callers)
}

func (t *thread) frameOf(document *trace.Document) string { return t.tree.id(document, t.process) }

// args returns the arguments of an event in a document.
func (t *thread) args(document *trace.Document, data object) object {
	data["frame"] = t.frameOf(document)
	return object{"data": data}
}

func (t *thread) timeStamp(e trace.Event, text string) {
	message := strings.TrimSuffix(e.Kind()+": "+text, ": ")
	t.instant(e.Time, timeline, "TimeStamp", t.args(e.Document, object{"message": message}))
}

// requests are the events for asking for a callback and for running it, with the key by which DevTools pairs them.
var requests = map[string]struct{ ask, run, key string }{
	"setTimeout":            {"TimerInstall", "TimerFire", "timerId"},
	"setInterval":           {"TimerInstall", "TimerFire", "timerId"},
	"requestAnimationFrame": {"RequestAnimationFrame", "FireAnimationFrame", "id"},
	"requestIdleCallback":   {"RequestIdleCallback", "FireIdleCallback", "id"},
	"scheduler.postTask":    {"SchedulePostTaskCallback", "RunPostTaskCallback", "taskId"},
}

func (t *thread) request(e trace.Event, r trace.Request) {
	if names, ok := requests[r.Name]; ok {
		args := t.args(e.Document, object{names.key: r.ID, "stackTrace": t.sources.stack(e.Site)})
		if names.run == "TimerFire" {
			args["data"].(object)["singleShot"] = r.Name == "setTimeout"
		}
		t.instant(e.Time, timeline, names.ask, args)
		t.flow(e, r, "s")
	}
}

// flow writes one end of an arrow. Perfetto draws arrows only from these, as does DevTools for animation frames.
func (t *thread) flow(e trace.Event, r trace.Request, phase string) {
	if r.Name == "setInterval" {
		return // a flow has one end
	}
	id := fmt.Sprint(r.Name, "-", e.Agent, "-", r.ID)
	if e.Document != nil {
		id += "-" + t.frameOf(e.Document)
	}
	t.write(e.Time, event{Name: r.Name, Category: timeline, Phase: phase, Binding: "e", ID: id})
}

func (t *thread) closeOpen(end time.Duration) {
	e := t.open
	t.open = trace.Event{}
	if t.profile != nil {
		t.profile.rest(end)
	}
	switch data := e.Data.(type) {
	case trace.Microtask:
		t.slice(e.Time, end, timeline, "RunMicrotasks", nil)
	case trace.Callback:
		if names, ok := requests[data.Name]; ok && data.ID != 0 {
			t.slice(e.Time, end, timeline, names.run, t.args(e.Document, object{names.key: data.ID}))
			t.flow(e, trace.Request{Name: data.Name, ID: data.ID}, "f")
		}
		name := "FunctionCall"
		if data.Name == "script" || data.Name == "module script" {
			name = "EvaluateScript"
		}
		t.slice(e.Time, end, timeline, name, t.args(e.Document, t.sources.callFrame(e.Site)))
	}
}

func (t *thread) frame(outcome string, begin, end time.Duration) {
	t.frames++
	args := object{"layerTreeId": t.process, "frameSeqId": t.frames}
	t.instant(begin, frames, "BeginFrame", args)
	t.instant(end, frames, outcome, args)
}

// interactionsOfAgent keeps the ids of interactions apart, which DevTools compares across processes.
const interactionsOfAgent = 1_000_000

func (t *thread) eventTiming(e responsiveness.Event) {
	ms := func(at time.Duration) float64 { return microseconds(at+offset) / 1000 }
	interaction := e.Interaction
	if interaction > 0 {
		interaction += t.monitor.Agent * interactionsOfAgent
	}
	t.file.count++
	pair := event{Name: "EventTiming", Category: timeline, Phase: "b", ID: fmt.Sprint("event-", t.file.count)}
	pair.Args = t.args(e.Document, object{
		"type":            e.Type,
		"target":          e.Target,
		"interactionId":   interaction,
		"duration":        microseconds(e.Duration) / 1000,
		"timeStamp":       ms(e.Start),
		"processingStart": ms(e.ProcessingStart),
		"processingEnd":   ms(e.ProcessingEnd),
	})
	t.write(e.Start, pair)
	pair.Phase = "e"
	pair.Args = nil
	t.write(e.End(), pair)
}
