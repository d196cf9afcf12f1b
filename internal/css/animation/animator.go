// Package animation runs CSS transitions, CSS animations and Web Animations, as
// the rendering step that the standard gives them.
//
// A timeline's time moves from frame to frame, and stands still within a task.
// The only work that is charged is the style and layout that animations cause.
// One that a compositor could run alone, such as a transform's, asks for a
// frame only where it has an event to send.
package animation

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/activity"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/property"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/rendering"
)

// An Animator gives the animations of a window their frames and their events.
type Animator struct {
	// BriefTransitionsSendEvents sends the events of a transition that is cancelled before any frame has seen it.
	BriefTransitionsSendEvents bool

	window   layout.Window
	renderer *rendering.Renderer
	view     *layout.View

	clock
	shown   float64      // the time that styles were last told of
	count   int          // of the places that it has given out in the composite order
	watched []*Animation // those that are moving, or have events to send
	styling *dom.Node    // the element whose style is being computed, and need not be again
	events  []event
	wake    eventloop.Alarm
	motions []func() // each stops one that the compositor has
}

// NewAnimator adds animations to the view of a window.
func NewAnimator(w layout.Window, renderer *rendering.Renderer, view *layout.View) *Animator {
	an := &Animator{window: w, renderer: renderer, view: view}
	an.wake = eventloop.Alarm{Name: "animation", Ring: an.needFrame}
	view.Styles.Animate = an.animate
	view.BeforeStyle = an.showProgress
	TimelineOf(w.Document).animator = an
	return an
}

// of returns the animator of a node's document, which may be another frame's. For one that has none it is an.
func (an *Animator) of(n *dom.Node) *Animator {
	if n == nil {
		return an
	}
	return cmp.Or(TimelineOf(n.Document()).animator, an)
}

// Stop makes the timelines inactive, once the document is gone.
func (an *Animator) Stop() {
	an.stopped = true
	an.stopMotions()
	an.window.Loop.CancelAlarm(&an.wake)
}

func (an *Animator) needFrame() { an.window.Rendering.Need(rendering.Animations) }

// watch makes the next frame look at an animation.
func (an *Animator) watch(a *Animation) {
	an.hold(a)
	if a.Pending() {
		an.window.Rendering.Need(rendering.Paint) // it starts with the frame that shows it
	} else {
		an.needFrame()
	}
}

func (an *Animator) hold(a *Animation) {
	if a.release == nil {
		an.watched = append(an.watched, a)
	} else {
		a.release()
	}
	a.release = func() {}
	if a.effect != nil && a.effect.element != nil {
		a.release = activity.Retain(a.effect.element)
	}
}

// showProgress makes styles catch up with the timeline.
func (an *Animator) showProgress() {
	if len(an.watched) == 0 || an.shown == an.Now() {
		return
	}
	an.shown = an.now
	for _, a := range an.watched {
		if progress := a.sample().Progress; cmp.Compare(progress, a.shown) != 0 {
			a.shown = progress
			a.restyle()
		}
	}
}

// Update moves the animations on, and sends their events.
//
// https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events
func (an *Animator) Update() {
	if len(an.watched) == 0 {
		return
	}
	// 1. Update the animations.
	for _, a := range an.watched {
		a.updateFinishedState(false)
		a.queueCSSEvents()
	}
	// 2-3. Remove replaced animations, and perform a microtask checkpoint.
	removeReplaced(an.watched)
	an.window.Loop.Checkpoint()
	// 4-7. Send the events.
	an.sendEvents()
}

// EndFrame starts the animations that the frame has shown, lets go of those at rest, and asks for the next frame that
// is needed.
func (an *Animator) EndFrame() {
	an.stopMotions()
	if len(an.watched) == 0 {
		return
	}
	next := math.Inf(1)
	for _, a := range an.watched {
		if a.Pending() && resolved(a.timeline.CurrentTime()) {
			if a.task == pendingPlay && a.isComposited() {
				an.window.Loop.Work(cost.Layer, 1)
			}
			a.becomeReady()
		}
		next = min(next, a.nextFrame())
		an.handOver(a)
	}
	if len(an.events) > 0 {
		next = an.now
	} else {
		an.watched = slices.DeleteFunc(an.watched, (*Animation).comeToRest)
	}
	an.window.Loop.CancelAlarm(&an.wake)
	if next <= an.now {
		an.needFrame()
	} else if next < never {
		an.window.Loop.SetAlarm(&an.wake, an.onClock(next))
	}
}

// never is a time that no run reaches.
const never = 1e12

// onClock returns the loop's time for one of the default timeline.
func (an *Animator) onClock(ms float64) time.Duration {
	return an.Origin + time.Duration(math.Round(min(max(ms, 0), never)*1000))*time.Microsecond
}

// isComposited reports whether a compositor can run the animation without the page's thread.
func (a *Animation) isComposited() bool {
	return !slices.ContainsFunc(a.properties(), func(name string) bool {
		p := property.Lookup(name)
		return p == nil || p.Dirties != property.Composite
	})
}

// nextFrame returns when the animation next needs a frame, on the default timeline.
func (a *Animation) nextFrame() float64 {
	now := a.animator.now
	phase := a.sample().phase
	switch {
	case a.notifying || a.owner != nil && a.last.phase != phase:
		return now
	case a.PlayState() != "running" || a.rate == 0 || !resolved(a.unconstrained()):
		return math.Inf(1)
	case a.rate < 0 || phase == active && !a.isComposited():
		return now
	}
	return a.scheduled(a.timing().nextChange(a.CurrentTime()))
}

// comeToRest lets go of an animation that needs no more frames, and reports whether it did.
func (a *Animation) comeToRest() bool {
	if !math.IsInf(a.nextFrame(), 1) {
		return false
	}
	if !a.isRelevant() {
		a.leaveStack()
	}
	a.listTransition()
	a.release()
	a.release = nil
	return true
}
