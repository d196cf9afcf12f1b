package layout

import (
	"fmt"
	"strconv"

	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// noteDoubts reports what a browser would have laid a measured box out by, and the model has not.
func (v *View) noteDoubts(measured *box.Box) {
	if measured == nil {
		return
	}
	for b := range measured.Doubts() {
		if b.IsText() {
			v.noteText(b.Unmeasured())
			continue
		}
		for _, d := range b.Style.Unmodelled {
			if !v.noted[d] {
				v.noted[d] = true
				what := d.Property + ": " + d.Value + " (" + whereWritten(d) + ")"
				v.window.Loop.Gap("css:"+d.Property, "a box was measured that depends on "+what+", which is not modelled")
			}
		}
	}
}

func (v *View) noteText(r rune) {
	if d := (style.Sourced{Declaration: style.Declaration{Property: "font"}}); !v.noted[d] {
		v.noted[d] = true
		v.window.Loop.Gap("css:font", fmt.Sprintf("a box was measured that depends on the width of %U, which no font has", r))
	}
}

func whereWritten(d style.Sourced) string {
	switch {
	case d.Site.URL != "":
		return fetch.Short(d.Site.URL) + ":" + strconv.Itoa(d.Site.Line)
	case d.Site.Column > 0:
		return "the browser's own style sheet"
	}
	return "a style attribute"
}
