package chrome

import "github.com/loopsim/loopsim/trace"

func (t *thread) style(e trace.Event, style trace.Style) {
	if e.Site == nil {
		t.closeOpen(style.Start)
	}
	begin := object{"frame": t.frameOf(e.Document), "stackTrace": t.sources.stack(e.Site)}
	args := object{"beginData": begin, "elementCount": style.Elements}
	t.slice(style.Start, e.Time, timeline, "UpdateLayoutTree", args)
	t.styledTo = e.Time
}

// layout writes the part of style and layout that follows the restyle.
func (t *thread) layout(e trace.Event, layout trace.Layout) {
	if !layout.Forced {
		t.closeOpen(layout.Start)
	}
	start := max(layout.Start, t.styledTo)
	if start == e.Time {
		return
	}
	begin := object{
		"frame":         t.frameOf(e.Document),
		"stackTrace":    t.sources.stack(e.Site),
		"dirtyObjects":  layout.Boxes,
		"totalObjects":  layout.Boxes, // the trace does not count the boxes that were left alone
		"partialLayout": false,
	}
	t.slice(start, e.Time, timeline, "Layout", object{"beginData": begin, "endData": object{"layoutRoots": []object{}}})
}
