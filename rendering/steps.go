package rendering

import (
	"slices"
	"time"
)

// A Step is one of the "update the rendering" steps that a script can observe.
type Step uint8

// The steps, in the order that they run.
const (
	Input Step = iota + 1
	autofocus
	Resize
	Scroll
	mediaQueries
	Animations
	animationFrames
	Layout
	focusFixUp
	ViewTransitions
	Intersections
	Paint
)

// updateTheRendering runs each step for every document before the next step. Steps 2-5 are in [Renderer.renderable].
//
// NOT MODELLED: reveal (6), fullscreen (12), canvas context loss (13) and the top layer (23).
//
// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
func (r *Renderer) updateTheRendering(docs []*Document, timestamp time.Duration) {
	// BROWSERS: mouse moves are dispatched once a frame, before its steps.
	r.each(docs, Input, func(d *Document) { d.View.BeginFrame(timestamp) })
	// 7. Flush autofocus candidates.
	r.each(docs, autofocus, func(d *Document) { d.View.FlushAutofocusCandidates() })
	// 8. Run the resize steps.
	r.each(docs, Resize, func(d *Document) { d.View.RunResizeSteps() })
	// 9. Run the scroll steps.
	r.each(docs, Scroll, func(d *Document) { d.View.RunScrollSteps() })
	// 10. Evaluate media queries and report changes.
	r.each(docs, mediaQueries, func(d *Document) { d.View.ReportMediaChanges() })
	// 11. Update animations and send events.
	r.each(docs, Animations, func(d *Document) { d.View.UpdateAnimations() })
	// 14. Run the animation frame callbacks.
	r.each(docs, animationFrames, func(d *Document) { d.runAnimationFrameCallbacks(timestamp) })
	// 16. Recalculate styles and update layout, until no resize observation is left to broadcast.
	r.each(docs, Layout, func(d *Document) { d.View.UpdateLayout() })
	// 17. Move focus off an element that can no longer have it.
	r.each(docs, focusFixUp, func(d *Document) { d.View.FixUpFocus() })
	// 18. Perform pending transition operations.
	r.each(docs, ViewTransitions, func(d *Document) { d.View.PerformTransitionOperations() })
	// 19. Run the update intersection observations steps.
	r.each(docs, Intersections, func(d *Document) { d.View.UpdateIntersections() })
	// 22. Update the user interface.
	r.each(docs, Paint, func(d *Document) { d.View.Paint() })

	for _, d := range docs {
		d.step = 0
	}
}

// renderable returns the documents of a frame, each before those inside it, unless they are blocked or suppressed.
func (r *Renderer) renderable() []*Document {
	docs := r.documents()
	if slices.ContainsFunc(docs, (*Document).isLeftOut) {
		return slices.DeleteFunc(slices.Clone(docs), (*Document).isLeftOut)
	}
	return docs
}

// each runs a step for the documents that are still there.
func (r *Renderer) each(docs []*Document, step Step, run func(*Document)) {
	running := r.loop.Document
	for _, d := range docs {
		if d.node.FullyActive() {
			d.step = step
			r.loop.Document = d.label
			run(d)
		}
	}
	r.loop.Document = running
}
