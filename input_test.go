package loopsim_test

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/rendering/jank"
)

// recordInput loads a page with some input, under a recorder.
func recordInput(t *testing.T, markup string, input ...string) (*loopsim.Page, *jank.Recorder) {
	t.Helper()
	recorder := &jank.Recorder{}
	files := fstest.MapFS{"index.html": {Data: []byte(markup)}}
	page, err := loopsim.Load(t.Context(), files, "index.html", loopsim.Options{Trace: recorder.Read})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(page.Close)
	if err := page.Input(input...); err != nil {
		t.Fatal(err)
	}
	return page, recorder
}

func TestInputThatNoUserCouldMake(t *testing.T) {
	for _, c := range []struct{ markup, action, want string }{
		{`<button id=e disabled>`, "click #e", "is disabled"},
		{`<button disabled><b id=e>`, "click #e", "is disabled"},
		{`<fieldset disabled><input id=e>`, "type #e a", "is disabled"},
		{`<button id=e hidden>`, "click #e", "not rendered"},
		{`<style>p { display: none }</style><p><input id=e>`, "type #e a", "not rendered"},
		{`<details><button id=e>`, "click #e", "not rendered"},
		{`<dialog><button id=e>`, "move #e", "not rendered"},
		{`<div popover id=e>`, "scroll #e 10", "not rendered"},
		{`<p id=p><b id=e></b></p><script>p.attachShadow({ mode: 'open' })</script>`, "click #e", "not rendered"},
		{`<select hidden><option id=e>`, "click #e", "not rendered"},
		{`<p style="visibility: hidden"><button id=e>`, "click #e", "not visible"},
		{`<p inert><input id=e>`, "type #e a", "cannot have focus"},
		{`<button id=e>`, "hide; click #e", "page is hidden"},
		{`<button id=e>`, "hide; press a", "page is hidden"},
		{`<button id=e>`, "hide; move #e", "page is hidden"},
		{`<button id=e>`, "hide; scroll 10", "page is hidden"},

		{`<button id=e>`, "hide; show; click #e", ""},
		{`<button id=e disabled>`, "move #e", ""},
		{`<fieldset disabled><a id=e>link`, "click #e", ""},
		{`<details><summary id=e>more`, "click #e", ""},
		{`<select size=2><option id=e>a`, "click #e", ""},
		{`<svg><circle id=e r=5>`, "click #e", ""},
		{`<p id=e style="display: contents">text`, "click #e", ""},
		{`<p style="visibility: hidden"><b id=e style="visibility: visible">text`, "click #e", ""},
		{`<style>b { display: none } p:hover b { display: inline }</style><p>a<b id=e>b`, "move p; click #e", ""},
	} {
		var input []string
		for action := range strings.SplitSeq(c.action, "; ") {
			input = append(input, "+100ms "+action)
		}
		page, _ := recordInput(t, c.markup, input...)
		err := errors.Join(page.Run(time.Minute), errors.Join(page.Errors()...))
		if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s on %s: got %v, want %q", c.action, c.markup, err, c.want)
		}
	}
}

func TestClickGoesThrough(t *testing.T) {
	for _, markup := range []string{`<button id=e style="pointer-events: none">`, `<b inert><button id=e>`} {
		page, recorder := recordInput(t, "<p id=p>"+markup, "0ms click #e")
		if err := page.Run(time.Minute); err != nil {
			t.Fatal(err)
		}
		if r := recorder.Report(); len(r.Gaps) != 1 || r.Interactions[0].Target != "P#p" {
			t.Errorf("%s: the gaps are %v and the interactions %v", markup, r.Gaps, r.Interactions)
		}
	}
}

func TestReportOfARunThatWasCut(t *testing.T) {
	const markup = `<button onclick="while (performance.now() < 1300);">`
	page, recorder := recordInput(t, markup, "900ms click button")
	if err := page.Run(time.Second); err != nil {
		t.Fatal(err)
	}
	cut, _ := recorder.Report().INP()
	if err := page.Finish(); err != nil {
		t.Fatal(err)
	}
	report := recorder.Report()
	whole, _ := report.INP()
	if cut.Duration < 400*time.Millisecond || whole.Duration <= cut.Duration {
		t.Errorf("the click took %v when the run was cut, and %v in all", cut.Duration, whole.Duration)
	}
	if len(report.Interactions) != 1 || len(report.LongFrames) != 1 {
		t.Errorf("an early report left its mark on %+v", report)
	}
}

// framed loads a page whose frames can be of another origin, and gives it some input.
func framed(t *testing.T, markup, inner string, input ...string) (*loopsim.Page, *jank.Recorder) {
	t.Helper()
	recorder := &jank.Recorder{}
	files := fstest.MapFS{"index.html": {Data: []byte(markup)}, "inner.html": {Data: []byte(inner)}}
	options := loopsim.Options{Trace: recorder.Read, Maps: map[string]fs.FS{"http://other.test/": files}}
	page, err := loopsim.Load(t.Context(), files, "index.html", options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(page.Close)
	if err := page.Input(input...); err != nil {
		t.Fatal(err)
	}
	return page, recorder
}

func TestRunThatWasCutInAFrame(t *testing.T) {
	const inner = `<button onclick="while (performance.now() < 1300);"></button>
		<script>setInterval(() => {}, 5)</script>`
	const markup = `<iframe src="http://other.test/inner.html"></iframe>`
	page, recorder := framed(t, markup, inner, "900ms click iframe >> button", "2s press a")
	if err := errors.Join(page.Run(time.Second), page.Finish()); err != nil {
		t.Fatal(err)
	}
	slowest, _ := recorder.Report().INP()
	if slowest.Duration < 400*time.Millisecond || slowest.Document == nil || slowest.Presentation <= 0 {
		t.Errorf("the click is %+v", slowest)
	}
	if undone := fmt.Sprint(page.UndoneInput()); undone != "[press a (down) press a (up)]" {
		t.Errorf("the undone input is %s", undone)
	}
}

func TestWhatFramesSeeOfInput(t *testing.T) {
	const reports = `<button>b</button><input id=auto autofocus><script>
		onmessage = () => parent.postMessage([innerWidth, performance.interactionCount, document.activeElement.id], '*')
	</script>`
	for src, want := range map[string]string{"inner.html": "200,1,auto", "http://other.test/inner.html": "200,1,"} {
		markup := `<body style="margin: 0"><p>text</p><iframe style="width: 50%" src="` + src + `"></iframe>
			<script>let seen; onmessage = (e) => seen = e.data.join()</script>`
		page, _ := framed(t, markup, reports, "500ms resize 400x400")
		ask := func() (seen []string) {
			var text string
			err := errors.Join(
				page.Run(time.Second), page.Eval("frames[0].postMessage(0, '*')", nil),
				page.Run(time.Second), page.Eval("seen", &text),
			)
			if err != nil {
				t.Fatal(err)
			}
			return strings.Split(text, ",")
		}
		focused := ask()[2]
		if err := page.Input("+0ms click p", "+100ms click iframe >> button"); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(append(ask()[:2], focused), ","); got != want {
			t.Errorf("%s: the width, the interactions and what took the focus are %s, not %s", src, got, want)
		}
	}
}
