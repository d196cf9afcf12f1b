package loopsim_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/trace"
)

func TestFontsThatDoNotArrive(t *testing.T) {
	inter, err := os.ReadFile("wpt/testdata/browser/support/fonts/inter.woff2")
	if err != nil {
		t.Fatal(err)
	}
	const elsewhere, fallback, own = "url(https://fonts.example/a.woff2)", "36", "39"
	for _, c := range []struct {
		name, source, width string
		isGap               bool
	}{
		{"another origin", elsewhere, fallback, true},
		{"another origin, and then a file", elsewhere + ", url(inter.woff2)", own, false},
		{"another origin, for other characters", elsewhere + "; unicode-range: U+400", fallback, false},
		{"a file that is not there", "url(none.woff2)", fallback, false},
		{"a file that is no font", "url(page.html)", fallback, false},
		{"late, and optional", "url(inter.woff2); font-display: optional", fallback, false},
		{"late, but within the swap period", "url(inter.woff2); font-display: fallback", own, false},
	} {
		html := `<!doctype html><style>@font-face { font-family: F; src: ` + c.source + ` }</style>
			<span id=text style="font-family: F">Hello</span>
			<script>setTimeout(() => console.log(text.offsetWidth), 2000)</script>`
		files := fstest.MapFS{"page.html": {Data: []byte(html)}, "inter.woff2": {Data: inter}}
		var width string
		var isGap bool
		read := func(e trace.Event) {
			if line, isOutput := e.Output(); isOutput {
				width = line
			}
			gap, _ := e.Data.(trace.Gap)
			isGap = isGap || strings.HasPrefix(gap.Name, "request:")
		}
		options := loopsim.Options{Latency: 200 * time.Millisecond, Trace: read}
		page, err := loopsim.Load(t.Context(), files, "page.html", options)
		if err != nil {
			t.Fatal(err)
		}
		if err := page.Run(time.Minute); err != nil || width != c.width || isGap != c.isGap {
			t.Errorf("%s: got %v, a width of %s, and a gap: %v", c.name, err, width, isGap)
		}
		page.Close()
	}
}
