package layout_test

import (
	"strings"
	"testing"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/web/window"
)

func TestSkippedContentsCostOnlyWhenShownOrMeasured(t *testing.T) {
	const sections, texts = 10, 5
	content := strings.Repeat("<p>text</p>", texts)
	section := `<div style="content-visibility: auto; height: 1000px">` + content + "</div>"
	show := func(w *window.Window) {
		check(t, w.Document.Body().SetInnerHTML(strings.Repeat(section, sections)))
		check(t, w.Agent.Run())
	}
	// The viewport is 600px high, so what starts within 1500px is near.
	if got := charged(t, cost.LayoutLine, show); got != 2*texts {
		t.Errorf("the first frame lays out %d texts, want those of two sections", got)
	}
	measure := func(w *window.Window) {
		show(w)
		if !w.View.Measure(w.Document.Body().LastChild().FirstChild()).Exists() {
			t.Error("what is skipped has no box, though it is measured")
		}
	}
	if got := charged(t, cost.LayoutLine, measure); got != 3*texts {
		t.Errorf("with the last one measured, %d texts are laid out, want those of three sections", got)
	}
}
