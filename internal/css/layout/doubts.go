package layout

import (
	"fmt"
	"iter"
	"strconv"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/trace"
)

// noteDoubts reports what a browser would have laid a measured box out by, and the model has not.
func (v *View) noteDoubts(measured *box.Box) {
	if measured == nil {
		return
	}
	for gap := range Doubts(measured) {
		v.noteGap(gap)
	}
	if measured.MayWrapOtherwise() {
		v.noteGap(trace.Gap{
			Name: "css:text-wrap-style",
			Text: "a part of a line was measured that depends on text-wrap: pretty, which is not modelled",
		})
	}
}

// noteFolded is for a node with no box. If only a closed details element hides it, a browser would lay it out now.
func (v *View) noteFolded(n *dom.Node) {
	for ; n.Parent() != nil; n = n.Parent() {
		if isFolded(n.Parent()) && !n.Is("summary") && style.IsDisplayed(style.Of(n.Parent())) {
			const text = "what is in a closed details element was measured, which is not modelled"
			v.noteGap(trace.Gap{Name: "css:details", Text: text})
		}
	}
}

func isFolded(e *dom.Node) bool { return e.Is("details") && !e.HasAttr("open") }

func (v *View) noteGap(gap trace.Gap) {
	if !v.noted[gap] {
		v.noted[gap] = true
		v.window.Loop.Gap(gap.Name, gap.Text)
	}
}

func (v *View) noteDepth() {
	v.window.Loop.Gap("css:depth", fmt.Sprintf("elements that nest deeper than %d are not rendered", style.MaxDepth))
}

// Doubts yields the gaps that measuring a box makes.
func Doubts(measured *box.Box) iter.Seq[trace.Gap] {
	return func(yield func(trace.Gap) bool) {
		dependsOn := func(name, what string) bool {
			return yield(trace.Gap{Name: name, Text: "a box was measured that depends on " + what})
		}
		for b := range measured.Doubts() {
			if b.IsText() {
				if !dependsOn("css:font", fmt.Sprintf("the width of %U, which no font has", b.Unmeasured())) {
					return
				}
				continue
			}
			if b.HasUnreadableImage() && !dependsOn("image", "the size of an image, which cannot be read") {
				return
			}
			for _, d := range b.Style.Unmodelled {
				what := d.Property + ": " + d.Value + " (" + whereWritten(d) + ")"
				if !dependsOn("css:"+d.Property, what+", which is not modelled") {
					return
				}
			}
		}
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
