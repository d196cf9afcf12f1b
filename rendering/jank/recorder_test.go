package jank_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/internal/tracetest"
	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/trace"
)

var (
	page   = tracetest.Page
	widget = tracetest.Widget
	worker = tracetest.Worker
	ad     = tracetest.Ad
	ms     = tracetest.Ms
)

func record(logs ...trace.Log) *jank.Report {
	var recorder jank.Recorder
	tracetest.Play(recorder.Read, logs...)
	return recorder.Report()
}

func name(d *trace.Document) string {
	if d == nil {
		return "page"
	}
	return d.Frame
}

// summary has a line for each figure that is not zero.
func summary(r *jank.Report) (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	for _, task := range r.LongTasks {
		var names []string
		for _, d := range task.Documents {
			names = append(names, name(d))
		}
		add("task %v in %s", task.Duration, strings.Join(names, ", "))
	}
	if r.TotalBlocking > 0 {
		add("blocking %v", r.TotalBlocking)
	}
	for _, f := range r.LongFrames {
		add("frame %v, blocking %v", f.Duration, f.Blocking)
	}
	for _, i := range r.Interactions {
		add("%s in %s: %v + %v + %v", i.Name, name(i.Document), i.InputDelay, i.Processing, i.Presentation)
	}
	if r.Dropped > 0 {
		add("%d dropped", r.Dropped)
	}
	if r.Empty {
		add("empty")
	}
	return lines
}

func mark(acted, seen int) trace.Log {
	return page.Task("timer", seen, seen, page.At(seen, trace.Mark{Acted: ms(acted)}))
}

func skipped(s tracetest.Source, at int) trace.Log {
	return s.At(at, trace.FrameSkipped{Timestamp: ms(at)})
}

func TestFigures(t *testing.T) {
	listener := trace.Callback{Name: "listener", Nested: true}
	tests := []struct {
		name   string
		events []trace.Log
		want   []string
	}{
		{"50 ms is not long", []trace.Log{page.Timer(10, 60)}, nil},
		{
			"a long task blocks for what it takes beyond 50 ms",
			[]trace.Log{page.Timer(10, 80), skipped(page, 80)},
			[]string{"task 70ms in page", "blocking 20ms", "frame 70ms, blocking 20ms", "1 dropped"},
		},
		{
			"rendering is added to a frame's longest task",
			[]trace.Log{page.Click(1, 5, 10, 50), page.Frame(55, 85)},
			[]string{"frame 75ms, blocking 20ms", "click in page: 5ms + 40ms + 35ms"},
		},
		{
			"an interaction that has no frame yet counts until now",
			[]trace.Log{page.Click(1, 10, 10, 20), page.At(40, trace.TaskStart{Source: "timer"})},
			[]string{"click in page: 0s + 10ms + 20ms"},
		},
		{
			"a mark forgets what came before it",
			[]trace.Log{page.Click(1, 10, 10, 90), skipped(page, 90), page.Frame(90, 92), mark(100, 100)},
			[]string{"empty"},
		},
		{
			"a mark that is seen late keeps the tasks since it was made",
			[]trace.Log{page.Timer(110, 170), mark(100, 170)},
			[]string{"task 60ms in page", "blocking 10ms", "frame 60ms, blocking 10ms"},
		},
		{"a worker's tasks do not count", []trace.Log{worker.Timer(0, 200)}, nil},
		{
			"a same-origin iframe blocks the page",
			[]trace.Log{widget.Timer(10, 80)},
			[]string{"task 70ms in IFRAME#widget", "blocking 20ms", "frame 70ms, blocking 20ms"},
		},
		{
			"a task has each document whose script ran in it, once",
			[]trace.Log{
				page.Task("timer", 0, 60, widget.At(0, listener), page.At(1, listener), widget.At(2, listener)),
			},
			[]string{"task 60ms in IFRAME#widget, page", "blocking 10ms", "frame 60ms, blocking 10ms"},
		},
		{
			"a task with no script has its own document",
			[]trace.Log{widget.Task("networking", 0, 60)},
			[]string{"task 60ms in IFRAME#widget", "blocking 10ms", "frame 60ms, blocking 10ms"},
		},
		{
			"a cross-origin iframe's work does not count",
			[]trace.Log{ad.Timer(0, 200), skipped(ad, 200), ad.Frame(200, 300)},
			nil,
		},
		{
			"an interaction in a cross-origin iframe lasts until that one's frame",
			[]trace.Log{ad.Click(1, 10, 30, 130), page.Frame(132, 133), ad.Frame(140, 150)},
			[]string{"click in IFRAME#ad: 20ms + 100ms + 20ms"},
		},
		{
			"the interactions of two agents are apart, and in order of time",
			[]trace.Log{page.Click(1, 50, 50, 60), page.Frame(60, 61), ad.Click(1, 10, 10, 30), ad.Frame(30, 32)},
			[]string{"click in IFRAME#ad: 0s + 20ms + 2ms", "click in page: 0s + 10ms + 1ms"},
		},
		{
			"an iframe that ends before its frame is not charged the rest of the run",
			[]trace.Log{ad.Click(1, 10, 10, 30), page.Timer(5000, 5001)},
			[]string{"click in IFRAME#ad: 0s + 20ms + 0s"},
		},
		{
			"an iframe's input from before the mark is forgotten, however late it runs",
			[]trace.Log{ad.Click(1, 10, 10, 20), mark(100, 100), ad.Click(2, 90, 120, 130), ad.Frame(130, 131)},
			[]string{"empty"},
		},
		{
			"an iframe's input from after the mark is kept, however late the page sees the mark",
			[]trace.Log{ad.Click(1, 110, 110, 120), ad.Frame(120, 121), mark(100, 140)},
			[]string{"click in IFRAME#ad: 0s + 10ms + 1ms"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if diff := cmp.Diff(test.want, summary(record(test.events...))); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
		})
	}
}

func TestReportLeavesTheRecorderAsItWas(t *testing.T) {
	events := []trace.Log{page.Click(1, 0, 0, 80), ad.Click(1, 5, 5, 90), page.Frame(90, 95), ad.Frame(95, 99)}
	var recorder jank.Recorder
	tracetest.Play(func(e trace.Event) {
		recorder.Read(e)
		recorder.Report()
	}, events...)
	if diff := cmp.Diff(summary(record(events...)), summary(recorder.Report())); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestNotes(t *testing.T) {
	failure := trace.Error{Text: "broken"}
	events := []trace.Log{page.At(0, failure), page.At(1, failure), ad.At(2, failure), worker.At(3, failure)}
	for i := range 200 {
		events = append(events, page.At(4, trace.Gap{Name: fmt.Sprint("css:", i), Text: fmt.Sprint(i)}))
	}
	r := record(append(events, ad.At(5, trace.Console{Method: "error", Text: "caught"}))...)
	if len(r.Errors) != 2 || r.Errors[1].Document != ad.Document {
		t.Errorf("errors: got %v, want one of the page and one of the iframe", r.Errors)
	}
	if len(r.Gaps) != 101 || r.Gaps[100].Name != "console.error" {
		t.Errorf("got %d gaps, want 100 of one kind and then the console.error", len(r.Gaps))
	}
}

func TestHotspots(t *testing.T) {
	sample := func(s tracetest.Source, line, start, end int) trace.Log {
		log := s.At(end, trace.Sample{Start: ms(start)})
		log[0].Site = &trace.Site{Line: line, Column: start, Definition: &trace.Site{Line: 1}}
		return log
	}
	inside := []trace.Log{
		sample(page, 2, 0, 10), sample(page, 3, 10, 40), sample(ad, 9, 0, 70), sample(page, 2, 40, 70),
	}
	var got []string
	for _, h := range record(page.Task("timer", 0, 70, inside...)).LongFrames[0].Hotspots {
		got = append(got, fmt.Sprint("line ", h.Site.Line, ": ", h.Time))
	}
	if diff := cmp.Diff([]string{"line 2: 40ms", "line 3: 30ms"}, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
