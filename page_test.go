package loopsim_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/explore"
)

func expect(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func load(t testing.TB, html string, options loopsim.Options) *loopsim.Page {
	t.Helper()
	page, err := loopsim.Load(t.Context(), fstest.MapFS{"p.html": {Data: []byte(html)}}, "p.html", options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(page.Close)
	return page
}

func run(t *testing.T, html string, input ...string) *loopsim.Page {
	t.Helper()
	page := load(t, html, loopsim.Options{})
	if err := errors.Join(page.Input(input...), page.Run(time.Minute)); err != nil {
		t.Fatal(err)
	}
	return page
}

func TestTheNavigatorIsThatOfTheProfile(t *testing.T) {
	const script = `[navigator.vendor, /(Chrome|Firefox)\//.exec(navigator.userAgent)?.[1]].join()`
	for want, profile := range map[string]agent.Profile{
		",": agent.Spec(), "Google Inc.,Chrome": agent.Chromium(), ",Firefox": agent.Firefox(),
	} {
		var got string
		expect(t, nil, load(t, "", loopsim.Options{Profile: profile}).Eval(script, &got))
		expect(t, want, got)
	}
}

// A dependency that defines a flag would make a program with one of the same name panic.
func TestImportingDefinesNoFlag(t *testing.T) {
	flag.VisitAll(func(f *flag.Flag) {
		if !strings.HasPrefix(f.Name, "test.") && f.Name != "rounds" {
			t.Errorf("-%s is defined", f.Name)
		}
	})
}

func TestSteppingAPage(t *testing.T) {
	page := load(t, `<p id=n>0</p><script>
		requestAnimationFrame(function f() { if (++n.textContent < 5) requestAnimationFrame(f) })
	</script>`, loopsim.Options{Hz: 100})
	count := func() string { return page.Document().ElementByID("n").TextContent() }

	expect(t, true, page.Step())
	expect(t, "0", count())
	expect(t, nil, page.NextFrame(time.Second))
	expect(t, "1", count())
	expect(t, nil, page.RunUntil(65*time.Millisecond))
	expect(t, []any{"3", 65 * time.Millisecond}, []any{count(), page.Now()})

	var value struct{ Text string }
	expect(t, nil, page.Eval(`({text: n.textContent})`, &value))
	expect(t, "3", value.Text)
	if err := page.WaitFor(func() bool { return count() == "6" }, time.Second); !errors.Is(err, loopsim.ErrNotReached) {
		t.Errorf("got %v, want ErrNotReached", err)
	}
	page.Close()
	if err := page.Run(time.Second); !errors.Is(err, loopsim.ErrClosed) || count() != "5" {
		t.Errorf("a closed page gives %v and %q", err, count())
	}
}

func TestErrorsHaveTheirPlaceInTheHTMLFile(t *testing.T) {
	page := run(t, `<!doctype html>
<p>é</p> <script>let x = ;</script>
<script>
  setTimeout(() => {
    null.x });
  Promise.reject(new RangeError('no'));
  throw 'text';
</script>
<button id=b onclick="missing()"></button><script src=gone.js></script>
<script>(async () => { for await (const x of [1]) document.querySelector('>') })(); console.log('goes on')</script>`,
		"1s click #b", "2s click #none")
	got := strings.Split(strings.ReplaceAll(errors.Join(page.Errors()...).Error(), "http://localhost/", ""), "\n")
	expect(t, []string{
		"p.html:2:26: Uncaught SyntaxError: Unexpected token ';'",
		"p.html:7:3: Uncaught text",
		"p.html:5:9: Uncaught TypeError: Cannot read properties of null (reading 'x')",
		"p.html:6:32: Uncaught (in promise) RangeError: no",
		"p.html:9:63: Failed to load the script gone.js: status 404",
		`p.html:10:73: Uncaught (in promise) SyntaxError: ">" is not a valid selector`,
		"p.html:9:23: Uncaught ReferenceError: missing is not defined",
		`The input "click #none" failed at 2s: no element matches the selector`,
	}, got)
	expect(t, []string{"goes on"}, page.Console())
}

func TestRunawaysAreStoppedAndKeepTheirOutput(t *testing.T) {
	for script, want := range map[string]string{
		`while (true) {}`: "p.html:2:1: endless loop",
		`for (;;) try { for (;;); } catch {} finally { continue }`:            "endless loop",
		`(async () => { for (;;) await new Promise(() => { for (;;); }) })()`: "endless loop",
		`(function f() { queueMicrotask(f) })()`:                              "p.html:2:31: endless microtasks",

		`while (Date.now() > 0);`: "endless loop: one task took over 1s",

		`/(a+)+$/.test('a'.repeat(50) + 'b')`:                                      "endless loop",
		`for (const all = [];;) try { all.push(new Array(1e4).fill(0)) } catch {}`: "out of memory",
		`new ArrayBuffer(1e9)`:                                                     "out of memory",
	} {
		page := load(t, "<script>console.log('before');\n"+script+"</script><script>console.log('after')</script>",
			loopsim.Options{
				Limits: loopsim.Limits{Steps: 1e6, Microtasks: 1000, Memory: 16 << 20, TaskTime: time.Second},
			})
		err := page.Run(time.Minute)
		if _, ok := errors.AsType[*core.LimitError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
		expect(t, []string{"before"}, page.Console())
	}
}

func TestACancelledContextStopsAPage(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	page, _ := loopsim.Load(ctx, fstest.MapFS{"s.js": {Data: []byte("for (;;);")}}, "s.js", loopsim.Options{})
	defer page.Close()
	cancel()
	if err := page.Run(time.Minute); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestEncodings(t *testing.T) {
	const script = "\r\n<script>console.log('é', document.compatMode)</script>"
	for head, e := range map[string]encoding.Encoding{
		"<!DOCTYPE html>": unicode.UTF8BOM, "<!doctype html> ": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"<!doctype html><meta charset=utf-8>":                     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"<!doctype html><meta charset=ISO-8859-1>":                charmap.Windows1252,
		"<!doctype html><!--" + strings.Repeat(" ", 2000) + "-->": unicode.UTF8,
	} {
		saved, _ := e.NewEncoder().String(head + script)
		expect(t, []string{"é CSS1Compat"}, run(t, saved).Console())
	}
	files := fstest.MapFS{"p.html": {Data: []byte("\n<p>\xe9")}}
	_, err := loopsim.Load(t.Context(), files, "p.html", loopsim.Options{})
	if !strings.Contains(fmt.Sprint(err), "line 2 has bytes that are not valid UTF-8") {
		t.Errorf("got %v", err)
	}
}

func TestSeedsRepeat(t *testing.T) {
	output := func(seed uint64) []string {
		const source = `<script>console.log(Math.random(), crypto.randomUUID(), Date.now())</script>`
		page := load(t, source, loopsim.Options{Seed: seed})
		_ = page.Run(time.Second)
		return page.Console()
	}
	expect(t, output(7), output(7))
	if cmp.Equal(output(7), output(8)) {
		t.Error("two seeds give the same numbers")
	}
}

func TestNodesOutOfReachAreFreed(t *testing.T) {
	page := load(t, `<body><script>
		const kept = document.createElement('ul');
		kept.append(document.createElement('li'));
		kept.firstChild.mark = 'kept';
		new MutationObserver((records) => records.forEach((r) => r.cycle = r))
			.observe(document.body, { childList: true });
		let rounds = 0;
		const timer = setInterval(() => {
			document.body.replaceChildren();
			for (let i = 0; i < 1000; i++) {
				const p = document.body.appendChild(document.createElement('p'));
				p.addEventListener('click', () => p.classList);
			}
			if (++rounds === 80) clearInterval(timer), console.log(kept.firstChild.mark);
		}, 10)</script>`, loopsim.Options{Limits: loopsim.Limits{Memory: 20 << 20}})
	expect(t, nil, page.Run(time.Minute))
	expect(t, []string{"kept"}, page.Console())
}

func BenchmarkTrivialPage(b *testing.B) {
	files := fstest.MapFS{"p.html": {Data: []byte(`<script>setTimeout(() => console.log('done'))</script>`)}}
	for b.Loop() {
		page, _ := loopsim.Load(b.Context(), files, "p.html", loopsim.Options{})
		_ = page.Run(time.Second)
		page.Close()
	}
}

func BenchmarkSchedulesOfAPage(b *testing.B) {
	files := fstest.MapFS{"page.html": {Data: []byte(`<script>
		setTimeout(() => console.log('timer'));
		requestAnimationFrame(() => console.log('frame'));
		onmessage = () => console.log('message');
		postMessage(0);
	</script>`)}}
	runs := 0
	for b.Loop() {
		runs += explore.Search(b.Context(), func(chooser core.Chooser) string {
			page, _ := loopsim.Load(b.Context(), files, "page.html", loopsim.Options{Chooser: chooser})
			defer page.Close()
			_ = page.Run(time.Minute)
			return strings.Join(page.Console(), " ")
		}, explore.Options{Workers: 1}).Runs
	}
	b.ReportMetric(float64(runs)/b.Elapsed().Seconds(), "schedules/s")
}
