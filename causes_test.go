package loopsim_test

import (
	"context"
	"testing"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/trace"
)

func TestALayoutNamesItsCause(t *testing.T) {
	const html = `<!doctype html><style>.wide { width: 9px }</style><p id=other></p><div id=bar></div><script>
		bar.offsetWidth;
		other.style.color = "red";
		bar.className = "wide";
		bar.offsetWidth;
	</script>`
	var forced []trace.Layout
	read := func(e trace.Event) {
		if layout, ok := e.Data.(trace.Layout); ok && layout.Forced {
			forced = append(forced, layout)
		}
	}
	files := fstest.MapFS{"page.html": {Data: []byte(html)}}
	page, err := loopsim.Load(context.Background(), files, "page.html", loopsim.Options{Trace: read})
	if err != nil {
		t.Fatal(err)
	}
	defer page.Close()
	if err := page.WaitFor(func() bool { return len(forced) == 2 }, time.Second); err != nil {
		t.Fatal(err)
	}
	got := forced[1]
	if got.Boxes != 4 || got.Cause != "width of DIV#bar" || got.ChangedAt == nil || got.ChangedAt.Line != 4 {
		t.Errorf("%d boxes for %q at %v, want 4 for the width on line 4", got.Boxes, got.Cause, got.ChangedAt)
	}
}
