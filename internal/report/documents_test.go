package report

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/internal/tracetest"
	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/trace"
)

func playIframes(read trace.Reader) {
	page, widget, ad := tracetest.Page, tracetest.Widget, tracetest.Ad
	tracetest.Play(read,
		widget.Task("timer", 0, 70,
			widget.At(0, trace.Callback{Name: "setTimeout"}),
			page.At(60, trace.Callback{Name: "Window.onping", Nested: true}),
			widget.At(70, trace.Error{Text: "Uncaught oops"}),
		),
		ad.Click(1, 10, 10, 210),
		ad.Frame(210, 210),
		page.Frame(220, 220),
	)
}

func TestExplainNamesIframes(t *testing.T) {
	var out strings.Builder
	playIframes((&Explainer{Out: &out}).Read)
	const want = `       ms  turn
    0.000     0  IFRAME#widget: task [timer]
                   (IFRAME#widget holds widget.html)
                   run setTimeout
                   run Window.onping in the page
                     ! in IFRAME#widget: Uncaught oops
                   took 70.0 ms
   10.000     0  IFRAME#ad (agent 2): task [user interaction]
                   (IFRAME#ad holds https://ads.example/ad.html)
                   run BUTTON.onclick
                   took 200.0 ms
  210.000     0  IFRAME#ad (agent 2): task [rendering]
                   frame 1 of agent 2 is presented
                 goes on
                   (idle for 150.0 ms)
  220.000     0  task [rendering]
                   frame 1 is presented
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestJankNamesIframes(t *testing.T) {
	var recorder jank.Recorder
	timeline := NewTimeline(Locator{})
	playIframes(trace.Tee(recorder.Read, timeline.Read))
	j := NewJank(recorder.Report(), Locator{})
	j.Hz = 60
	stored, _ := json.Marshal(j)
	var html strings.Builder
	if err := timeline.WriteHTML(&html, j); err != nil {
		t.Fatal(err)
	}
	const widget = `{"frame":"IFRAME#widget","file":"widget.html"}`
	const ad = `{"frame":"IFRAME#ad","file":"https://ads.example/ad.html"}`
	tests := []struct{ form, want string }{
		{j.Text(Style{}), "  in IFRAME#widget: Uncaught oops\n"},
		{j.Text(Style{}), "1, blocking for 20 ms\n              1 with work of IFRAME#widget (widget.html)\n"},
		{j.Text(Style{}), "200 ms  click on IFRAME#ad >> BUTTON at 10 ms\n"},
		{j.Text(Style{}), "70 ms  setTimeout in IFRAME#widget\n"},
		{string(stored), `"message":"Uncaught oops","document":` + widget},
		{string(stored), `"documents":[` + widget + `,null]`},
		{string(stored), `"invoker":"setTimeout","document":` + widget},
		{string(stored), `"target":"BUTTON","document":` + ad},
		{html.String(), `"frame":"IFRAME#ad","source":"rendering"`},
	}
	for _, test := range tests {
		if !strings.Contains(test.form, test.want) {
			t.Errorf("no %q in:\n%s", test.want, test.form)
		}
	}
	if read, err := ParseJank(string(stored)); err != nil || !cmp.Equal(read.LongTasks, j.LongTasks) {
		t.Errorf("read back %+v, %v", read, err)
	}
}
