package chrome

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/internal/tracetest"
	"github.com/loopsim/loopsim/trace"
)

// written returns the events of a file by their names.
func written(t *testing.T, logs ...trace.Log) map[string][]event {
	t.Helper()
	var out bytes.Buffer
	w := NewWriter(&out, "http://localhost/")
	tracetest.Play(w.Read, logs...)
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	var file struct{ TraceEvents []event }
	if err := json.Unmarshal(out.Bytes(), &file); err != nil {
		t.Fatal(err)
	}
	byName := map[string][]event{}
	for _, e := range file.TraceEvents {
		byName[e.Name] = append(byName[e.Name], e)
	}
	return byName
}

func dataOf(e event) object { return e.Args["data"].(object) }

func TestIframes(t *testing.T) {
	page, widget, worker, ad := tracetest.Page, tracetest.Widget, tracetest.Worker, tracetest.Ad
	inner := ad
	inner.Document = &trace.Document{URL: "about:blank", Frame: "IFRAME#ad >> IFRAME"}
	events := written(t,
		page.Timer(0, 1), widget.Timer(1, 2), worker.Timer(0, 1),
		ad.Click(1, 0, 0, 5), ad.Frame(6, 7), inner.Timer(7, 8),
	)

	var got []string
	add := func(values ...any) { got = append(got, fmt.Sprintln(values...)) }
	for _, value := range dataOf(events["TracingStartedInBrowser"][1])["frames"].([]any) {
		frame := value.(object)
		add(frame["frame"], frame["parent"], frame["processId"], frame["url"])
	}
	for _, e := range events["thread_name"] {
		add(e.Process, e.Thread, e.Args["name"])
	}
	for _, e := range events["FunctionCall"] {
		add("call", e.Process, e.Thread, dataOf(e)["frame"])
	}
	timing := events["EventTiming"][0]
	add("timing", timing.Process, dataOf(timing)["frame"], dataOf(timing)["duration"])
	add("frame", events["DrawFrame"][0].Process, events["DrawFrame"][0].Args["layerTreeId"])

	want := []string{
		"loopsim <nil> 1 http://localhost/\n",
		"loopsim-1 loopsim 1 http://localhost/widget.html\n",
		"loopsim-2 loopsim 3 https://ads.example/ad.html\n",
		"loopsim-3 loopsim-2 3 about:blank\n",
		"1 1 CrRendererMain\n",
		"1 2 DedicatedWorker thread\n",
		"3 3 CrRendererMain\n",
		"call 1 1 loopsim\n",
		"call 1 1 loopsim-1\n",
		"call 1 2 loopsim\n",
		"call 3 3 loopsim-2\n",
		"call 3 3 loopsim-3\n",
		"timing 3 loopsim-2 7\n",
		"frame 3 3\n",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestEachDocumentHasItsOwnArrows(t *testing.T) {
	request := trace.Request{Name: "setTimeout", ID: 1}
	arrows := written(t, tracetest.Page.At(0, request), tracetest.Widget.At(0, request))["setTimeout"]
	if arrows[0].ID == arrows[1].ID {
		t.Errorf("both arrows have the id %s", arrows[0].ID)
	}
}

func TestProfile(t *testing.T) {
	page := tracetest.Page
	outer := &trace.Site{URL: "app.js", Line: 3, Column: 1, Function: "outer"}
	inner := &trace.Site{URL: "app.js", Line: 9, Definition: &trace.Site{URL: "app.js", Line: 7, Function: "inner"}}
	samples := trace.Log{
		{Time: tracetest.Ms(3), Site: outer, Data: trace.Sample{}},
		{Time: tracetest.Ms(5), Site: inner, Data: trace.Sample{Start: tracetest.Ms(3), Callers: []*trace.Site{outer}}},
	}
	events := written(t, page.Task("timer", 0, 6, page.At(1, trace.Callback{Name: "setTimeout"}), samples))
	chunk := dataOf(events["ProfileChunk"][0])
	tree := chunk["cpuProfile"].(object)
	last := tree["nodes"].([]any)[3].(object)
	frame := last["callFrame"].(object)
	got := fmt.Sprintln(tree["samples"], chunk["timeDeltas"], chunk["lines"], last["parent"], frame["lineNumber"])
	if want := "[3 4 2] [1001 2000 2999] [3 9 0] 3 6\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStyleComesBeforeLayout(t *testing.T) {
	page := tracetest.Page
	events := written(t, page.At(2, trace.Style{Elements: 7}), page.At(5, trace.Layout{Boxes: 4}))
	style, layout := events["UpdateLayoutTree"][0], events["Layout"][0]
	boxes := layout.Args["beginData"].(object)["dirtyObjects"]
	got := fmt.Sprint(*style.Duration, style.Args["elementCount"], layout.Time-style.Time, *layout.Duration, boxes)
	if want := "2000 7 2000 3000 4"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
