package rendering

import "time"

// A Step is one of the "update the rendering" steps that a script can observe.
type Step uint8

// The steps, in the order that they run. The numbers are the standard's.
const (
	Input           Step = iota // BROWSERS: mouse moves are dispatched once a frame, before its steps.
	Autofocus                   // 7. Flush autofocus candidates.
	Resize                      // 8. Run the resize steps.
	Scroll                      // 9. Run the scroll steps.
	MediaQueries                // 10. Evaluate media queries and report changes.
	Animations                  // 11. Update animations and send events.
	AnimationFrames             // 14. Run the animation frame callbacks.
	Layout                      // 16. Recalculate styles, update layout, and broadcast resize observations.
	FocusFixup                  // 17. Move focus off an element that can no longer have it.
	Intersections               // 19. Run the update intersection observations steps.
	Paint                       // 22. Update the user interface.

	stepCount
)

// On adds work to a step of every frame. It asks for no frame: see [Renderer.Need].
func (r *Renderer) On(step Step, work func(timestamp time.Duration)) {
	r.steps[step] = append(r.steps[step], work)
}

// updateTheRendering runs the steps for a window with one document.
//
// NOT MODELLED: reveal (6), fullscreen (12), canvas context loss (13), view
// transitions (18) and the top layer (23).
//
// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
func (r *Renderer) updateTheRendering(timestamp time.Duration) {
	for r.step = 0; r.step < stepCount; r.step++ {
		for _, work := range r.steps[r.step] {
			work(timestamp)
		}
	}
}
