package loopsim_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/trace"
)

// Playwright saved the files, of a site that redirects, has two origins and two charsets, and uses the cache, cookies,
// a frame and a WebSocket. chromium.txt is what it printed then.
func TestARecordedSitePrintsWhatItDidInChromium(t *testing.T) {
	want, err := os.ReadFile("testdata/har/chromium.txt")
	if err != nil {
		t.Fatal(err)
	}
	options := loopsim.Options{Profile: agent.Chromium()}
	for _, name := range []string{"playwright.har", "playwright.zip"} {
		page, err := loopsim.Load(t.Context(), os.DirFS("testdata/har"), name, options)
		if err != nil {
			t.Fatal(err)
		}
		if err := page.Run(time.Minute); err != nil || page.Errors() != nil {
			t.Error(name, err, page.Errors())
		}
		if diff := cmp.Diff(string(want), strings.Join(page.Console(), "\n")+"\n"); diff != "" {
			t.Errorf("%s (-Chromium +loopsim):\n%s", name, diff)
		}
		page.Close()
	}
}

func TestARecordedPageWaitsForItsOwnResponse(t *testing.T) {
	const recording = `{"log": {"entries": [
		{"time": 200, "_resourceType": "document", "request": {"method": "GET", "url": "http://shop.example/"},
			"response": {"status": 301, "redirectURL": "https://shop.example/"}},
		{"time": 900, "timings": {"receive": 100}, "_resourceType": "document",
			"request": {"method": "GET", "url": "https://shop.example/"},
			"response": {"status": 200, "content": {"mimeType": "text/html", "text": "<script>eval('')</script>"},
				"headers": [{"name": "Content-Security-Policy", "value": "script-src 'self'"}]}}]}}`
	var gaps []string
	options := loopsim.Options{Latency: 10 * time.Millisecond, Trace: func(e trace.Event) {
		if gap, ok := e.Data.(trace.Gap); ok {
			gaps = append(gaps, gap.Name)
		}
	}}
	page, err := loopsim.Load(t.Context(), fstest.MapFS{"a.har": {Data: []byte(recording)}}, "a.har", options)
	if err != nil {
		t.Fatal(err)
	}
	defer page.Close()
	if err := page.Run(time.Minute); err != nil {
		t.Fatal(err)
	}
	var got string
	err = page.Eval(`performance.getEntriesByType('navigation')
		.map((e) => [e.fetchStart, e.responseStart, e.responseEnd, e.domInteractive > e.responseEnd]).join()`, &got)
	if want := "210,1020,1120,true"; err != nil || got != want {
		t.Errorf("got %v and %v, want %s", got, err, want)
	}
	if !slices.Equal(gaps, []string{"csp"}) || len(page.Errors()) != 1 {
		t.Errorf("its policy gave the gaps %v and the errors %v", gaps, page.Errors())
	}
}
