// Package chrome writes trace events as Chrome Trace Event JSON, which Perfetto
// and the Performance panel of DevTools open.
//
// Time never moves here. Events are written as they are read, so a long run needs no more memory than a short one.
package chrome

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/trace"
)

const (
	// offset keeps events away from time 0, where DevTools ignores them.
	offset    = time.Second
	frameID   = "loopsim"
	processID = 1
	layerTree = 1

	timeline = "devtools.timeline"
	internal = "disabled-by-default-devtools.timeline"
	frames   = "disabled-by-default-devtools.timeline.frame"
)

type object = map[string]any

type event struct {
	Name     string   `json:"name"`
	Category string   `json:"cat"`
	Phase    string   `json:"ph"`
	Time     float64  `json:"ts"`
	Duration *float64 `json:"dur,omitempty"`
	Process  int      `json:"pid"`
	Thread   int      `json:"tid"`
	ID       string   `json:"id,omitempty"`
	Binding  string   `json:"bp,omitempty"`
	Args     object   `json:"args"`
}

// A Writer turns the events that it reads into a trace file.
type Writer struct {
	out     io.Writer
	err     error
	count   int
	monitor jank.Monitor
	threads map[int]*thread
	frames  int
}

// A thread is an agent's running task, and the callback or the run of microtasks that is open in it.
type thread struct{ task, open trace.Event }

// NewWriter starts the trace of a page at an absolute URL. Close it to end the file.
func NewWriter(out io.Writer, url string) *Writer {
	w := &Writer{out: out, threads: map[int]*thread{}}
	w.monitor.OnEvent = w.eventTiming
	w.instant(0, 0, internal, "TracingStartedInBrowser", object{"data": object{"frames": []object{{
		"frame":                frameID,
		"url":                  url,
		"name":                 "",
		"processId":            processID,
		"isInPrimaryMainFrame": true,
		"isOutermostMainFrame": true,
	}}}})
	w.write(0, 0, event{Name: "process_name", Category: "__metadata", Phase: "M", Args: object{"name": "Renderer"}})
	w.instant(0, 0, internal, "SetLayerTreeId", data(object{"layerTreeId": layerTree}))
	return w
}

// Close ends the file, and returns the first error of writing it.
func (w *Writer) Close() error {
	w.print("\n]}\n")
	return w.err
}

// Read is the writer's [trace.Reader].
func (w *Writer) Read(e trace.Event) {
	t := w.thread(e.Agent)
	switch d := e.Data.(type) {
	case trace.TaskStart:
		t.task = e
	case trace.TaskEnd:
		w.closeOpen(t, e.Time)
		w.slice(e.Agent, d.Start, e.Time, internal, "RunTask", data(object{"name": d.Name, "source": d.Source}))
	case trace.Callback:
		if !d.Nested {
			w.closeOpen(t, e.Time)
			t.open = e
		}
	case trace.Microtask:
		if _, isOpen := t.open.Data.(trace.Microtask); !isOpen {
			w.closeOpen(t, e.Time)
			t.open = e
		}
	case trace.Request:
		w.request(e, d)
	case trace.Layout:
		if !d.Forced {
			w.closeOpen(t, d.Start)
		}
		w.slice(e.Agent, d.Start, e.Time, timeline, "Layout", object{
			"beginData": object{"frame": frameID, "stackTrace": stack(e.Site)},
		})
	case trace.Input:
		w.closeOpen(t, e.Time)
		w.slice(e.Agent, d.ProcessingStart, e.Time, timeline, "EventDispatch", data(object{"type": d.Type}))
	case trace.Frame:
		w.frame("DrawFrame", max(d.Timestamp, t.task.Time), e.Time+d.Latency)
	case trace.FrameSkipped:
		w.frame("DroppedFrame", d.Timestamp, d.Timestamp)
	case trace.Console:
		w.timeStamp(e, d.Text)
	case trace.Error:
		w.timeStamp(e, d.Text)
	case trace.Gap:
		w.timeStamp(e, d.Text)
	case trace.Mark:
		w.timeStamp(e, "")
	}
	w.monitor.Read(e)
}

func (w *Writer) timeStamp(e trace.Event, text string) {
	message := strings.TrimSuffix(e.Kind()+": "+text, ": ")
	w.instant(e.Agent, e.Time, timeline, "TimeStamp", data(object{"message": message}))
}

func (w *Writer) thread(agent int) *thread {
	if w.threads[agent] == nil {
		w.threads[agent] = &thread{}
		// DevTools finds the threads by these names.
		name := map[bool]string{true: "CrRendererMain", false: "DedicatedWorker thread"}[agent == 0]
		w.write(agent, 0, event{Name: "thread_name", Category: "__metadata", Phase: "M", Args: object{"name": name}})
	}
	return w.threads[agent]
}

// requests are the events for asking for a callback and for running it, with the key by which DevTools pairs them.
var requests = map[string]struct{ ask, run, key string }{
	"setTimeout":            {"TimerInstall", "TimerFire", "timerId"},
	"setInterval":           {"TimerInstall", "TimerFire", "timerId"},
	"requestAnimationFrame": {"RequestAnimationFrame", "FireAnimationFrame", "id"},
	"requestIdleCallback":   {"RequestIdleCallback", "FireIdleCallback", "id"},
	"scheduler.postTask":    {"SchedulePostTaskCallback", "RunPostTaskCallback", "taskId"},
}

func (w *Writer) request(e trace.Event, r trace.Request) {
	if names, ok := requests[r.Name]; ok {
		w.instant(e.Agent, e.Time, timeline, names.ask, data(object{names.key: r.ID, "stackTrace": stack(e.Site)}))
		w.flow(e, r, "s")
	}
}

// flow writes one end of an arrow. Perfetto draws arrows only from these, as does DevTools for animation frames.
func (w *Writer) flow(e trace.Event, r trace.Request, phase string) {
	if r.Name != "setInterval" { // a flow has one end
		w.write(e.Agent, e.Time, event{
			Name:     r.Name,
			Category: timeline,
			Phase:    phase,
			Binding:  "e",
			ID:       fmt.Sprint(r.Name, "-", e.Agent, "-", r.ID),
		})
	}
}

func (w *Writer) closeOpen(t *thread, end time.Duration) {
	e := t.open
	t.open = trace.Event{}
	switch d := e.Data.(type) {
	case trace.Microtask:
		w.slice(e.Agent, e.Time, end, timeline, "RunMicrotasks", nil)
	case trace.Callback:
		if names, ok := requests[d.Name]; ok && d.ID != 0 {
			w.slice(e.Agent, e.Time, end, timeline, names.run, data(object{names.key: d.ID}))
			w.flow(e, trace.Request{Name: d.Name, ID: d.ID}, "f")
		}
		name := "FunctionCall"
		if d.Name == "script" || d.Name == "module script" {
			name = "EvaluateScript"
		}
		w.slice(e.Agent, e.Time, end, timeline, name, data(callFrame(e.Site)))
	}
}

func (w *Writer) frame(outcome string, begin, end time.Duration) {
	w.frames++
	args := object{"layerTreeId": layerTree, "frameSeqId": w.frames}
	w.instant(0, begin, frames, "BeginFrame", args)
	w.instant(0, end, frames, outcome, args)
}

func (w *Writer) eventTiming(e jank.Event) {
	ms := func(t time.Duration) float64 { return microseconds(t+offset) / 1000 }
	w.count++
	pair := event{
		Name:     "EventTiming",
		Category: timeline,
		Phase:    "b",
		ID:       fmt.Sprint("event-", w.count),
		Args: data(object{
			"type": e.Type, "interactionId": e.Interaction, "duration": microseconds(e.Duration) / 1000,
			"timeStamp": ms(e.Start), "processingStart": ms(e.ProcessingStart), "processingEnd": ms(e.ProcessingEnd),
		}),
	}
	w.write(0, e.Start, pair)
	pair.Phase = "e"
	pair.Args = nil
	w.write(0, e.End(), pair)
}

func data(fields object) object {
	fields["frame"] = frameID
	return object{"data": fields}
}

func callFrame(site *trace.Site) object {
	if site == nil {
		return object{}
	}
	return object{
		"url":          site.URL,
		"functionName": site.Function,
		"lineNumber":   site.Line,
		"columnNumber": site.Column,
		"scriptId":     "0",
	}
}

func stack(site *trace.Site) []object {
	if site == nil {
		return []object{}
	}
	return []object{callFrame(site)}
}

// microseconds rounds to a binary fraction, so that no start plus duration takes an inner slice past the end of its
// parent.
func microseconds(d time.Duration) float64 {
	const steps = 128
	return math.Floor(float64(d)/float64(time.Microsecond)*steps) / steps
}

func (w *Writer) instant(agent int, at time.Duration, category, name string, args object) {
	w.write(agent, at, event{Name: name, Category: category, Phase: "I", Args: args})
}

func (w *Writer) slice(agent int, start, end time.Duration, category, name string, args object) {
	duration := microseconds(end+offset) - microseconds(start+offset)
	w.write(agent, start, event{Name: name, Category: category, Phase: "X", Duration: &duration, Args: args})
}

func (w *Writer) write(agent int, at time.Duration, e event) {
	e.Time = microseconds(at + offset)
	e.Process = processID
	e.Thread = agent + 1
	if e.Args == nil {
		e.Args = object{}
	}
	line, _ := json.Marshal(e) // it holds only numbers and text
	w.count++
	if w.count == 1 {
		w.print("{\"traceEvents\": [\n" + string(line))
	} else {
		w.print(",\n" + string(line))
	}
}

func (w *Writer) print(text string) {
	if w.err == nil {
		_, w.err = io.WriteString(w.out, text)
	}
}
