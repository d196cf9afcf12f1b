package animation

import "github.com/loopsim/loopsim/internal/css/style"

// handOver gives the compositor what is left of an animation's active phase, if it can run that alone.
// It keeps to it until the next frame, whatever scripts do to the animation meanwhile.
func (an *Animator) handOver(a *Animation) {
	if !an.window.Traced || a.PlayState() != "running" || !a.isDrawn() || !a.isComposited() {
		return
	}
	// BROWSERS: as recorded, it gets none that plays backwards, nor one that waits out a delay with no fill.
	if a.rate <= 0 || !resolved(a.sample().Progress) {
		return
	}
	timing := a.timing()
	from := a.scheduled(timing.Delay)
	until := a.scheduled(min(timing.Delay+timing.ActiveDuration(), timing.End()))
	if !resolved(from) || !resolved(until) {
		return
	}
	stop := an.window.Rendering.Composite(max(an.onClock(from), an.window.Loop.Now()), an.onClock(until))
	an.motions = append(an.motions, stop)
}

func (an *Animator) stopMotions() {
	for _, stop := range an.motions {
		stop()
	}
	an.motions = an.motions[:0]
}

// isDrawn reports whether the animation changes an element that is displayed.
func (a *Animation) isDrawn() bool {
	if len(a.properties()) == 0 || a.effect.element == nil {
		return false
	}
	// A bare page has no computed styles, and hides nothing.
	isBare := !a.animator.of(a.effect.element).view.Styles.Started()
	return a.effect.element.IsConnected() && (isBare || style.IsDisplayed(style.Of(a.effect.element)))
}
