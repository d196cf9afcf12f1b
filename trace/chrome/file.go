package chrome

import (
	"encoding/json"
	"io"
	"math"
	"time"
)

// offset keeps events away from time 0, where DevTools ignores them.
const offset = time.Second

// The categories of events.
const (
	metadata = "__metadata"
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

// A file is the list of events that is being written. It keeps the first error.
type file struct {
	out   io.Writer
	err   error
	count int
}

func (f *file) print(text string) {
	if f.err == nil {
		_, f.err = io.WriteString(f.out, text)
	}
}

// A track is the events of one thread in a file.
type track struct {
	file            *file
	process, thread int
}

func (t track) name(what, name string) {
	t.write(0, event{Name: what, Category: metadata, Phase: "M", Args: object{"name": name}})
}

func (t track) instant(at time.Duration, category, name string, args object) {
	t.write(at, event{Name: name, Category: category, Phase: "I", Args: args})
}

func (t track) slice(start, end time.Duration, category, name string, args object) {
	duration := microseconds(end+offset) - microseconds(start+offset)
	t.write(start, event{Name: name, Category: category, Phase: "X", Duration: &duration, Args: args})
}

func (t track) write(at time.Duration, e event) {
	e.Time = microseconds(at + offset)
	e.Process = t.process
	e.Thread = t.thread
	if e.Args == nil {
		e.Args = object{}
	}
	line, _ := json.Marshal(e) // it holds only numbers and text
	t.file.count++
	if t.file.count == 1 {
		t.file.print("{\"traceEvents\": [\n" + string(line))
	} else {
		t.file.print(",\n" + string(line))
	}
}

// microseconds rounds to a binary fraction, so that no start plus duration
// takes an inner slice past the end of its parent.
func microseconds(d time.Duration) float64 {
	const steps = 128
	return math.Floor(float64(d)/float64(time.Microsecond)*steps) / steps
}
