package chrome

import "github.com/loopsim/loopsim/trace"

const loading = "loading"

func (t *thread) largestPaint(e trace.Event, paint trace.LargestPaint) {
	t.paints++
	kind := "text"
	if paint.URL != "" {
		kind = "image"
	}
	args := t.args(e.Document, object{
		"candidateIndex":       t.paints,
		"isMainFrame":          e.Document == nil,
		"isOutermostMainFrame": e.Document == nil,
		"nodeName":             paint.Element,
		"size":                 paint.Size,
		"type":                 kind,
	})
	args["frame"] = t.frameOf(e.Document)
	t.instant(paint.Presented, loading, "largestContentfulPaint::Candidate", args)
}

func (t *thread) layoutShift(e trace.Event, shift trace.LayoutShift) {
	args := t.args(e.Document, object{
		"had_recent_input":     shift.RecentInput,
		"impacted_nodes":       []object{},
		"is_main_frame":        e.Document == nil,
		"score":                shift.Score,
		"weighted_score_delta": shift.Score,
	})
	args["frame"] = t.frameOf(e.Document)
	t.instant(e.Time, loading, "LayoutShift", args)
}
