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
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/rendering"
)

// A Timeline holds the animations of a document.
//
// https://drafts.csswg.org/web-animations-1/#document-timelines
type Timeline struct {
	// BriefTransitionsSendEvents sends the events of a transition that is cancelled before any frame has seen it.
	BriefTransitionsSendEvents bool

	window   layout.Window
	renderer *rendering.Renderer
	view     *layout.View

	now, shown float64 // the time, and the time that styles were last told of
	readIn     uint64  // the task in which the time was last set
	count      int
	watched    []*Animation // those that are moving, or have events to send
	events     []event
	wake       eventloop.Alarm
}

type event struct {
	*dom.Event
	target    dom.Target
	animation *Animation
	scheduled float64
}

// stacks hold each element's animations, in composite order.
var stacks dom.Key[[]*Animation]

// NewTimeline adds animations to the view of a window.
func NewTimeline(w layout.Window, renderer *rendering.Renderer, view *layout.View) *Timeline {
	t := &Timeline{window: w, renderer: renderer, view: view}
	t.wake = eventloop.Alarm{Name: "animation", Ring: t.needFrame}
	view.Styles.Animate = t.animate
	view.BeforeStyle = t.showProgress
	return t
}

// Now returns the timeline's time in milliseconds: that of the latest frame, even one that had no need to run.
func (t *Timeline) Now() float64 {
	if t.readIn != t.window.Loop.Turns() {
		t.SetTime(t.renderer.LastOpportunity())
	}
	return t.now
}

// SetTime moves the timeline to the time of a frame.
func (t *Timeline) SetTime(now time.Duration) {
	t.now = max(t.now, float64(now.Microseconds())/1000)
	t.readIn = t.window.Loop.Turns()
}

// Stop withdraws the timeline's wait for its next event, once its document is gone.
func (t *Timeline) Stop() { t.window.Loop.CancelAlarm(&t.wake) }

func (t *Timeline) needFrame() { t.window.Rendering.Need(rendering.Animations) }

// Of returns the relevant animations of an element, or of a whole subtree, in composite order.
//
// https://drafts.csswg.org/web-animations-1/#dom-animatable-getanimations
func (t *Timeline) Of(root *dom.Node, subtree bool) (found []*Animation) {
	t.view.Force(false)
	add := func(e *dom.Node) {
		if stack := stacks.Peek(e); stack != nil {
			found = append(found, *stack...)
		}
		if subtree {
			found = append(found, OfPseudoElements(e, "")...)
		}
	}
	add(root)
	if subtree {
		for e := range root.Descendants() {
			add(e)
		}
	}
	found = slices.DeleteFunc(found, func(a *Animation) bool { return !a.isRelevant() })
	slices.SortStableFunc(found, compositeOrder)
	return found
}

func compositeOrder(a, b *Animation) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), a.order-b.order) }

// watch makes the next frame look at an animation.
func (t *Timeline) watch(a *Animation) {
	if e := a.Effect.Target; e != nil {
		stack := stacks.Of(e)
		if i, present := slices.BinarySearchFunc(*stack, a, compositeOrder); !present {
			*stack = slices.Insert(*stack, i, a)
			t.window.Loop.Work(cost.Animation, 1)
		}
		t.restyle(a)
	}
	t.hold(a)
	if a.Pending() {
		t.window.Rendering.Need(rendering.Paint) // it starts with the frame that shows it
	} else {
		t.needFrame()
	}
}

func (t *Timeline) hold(a *Animation) {
	if a.Watched() {
		return
	}
	a.release = func() {}
	t.watched = append(t.watched, a)
	if a.Effect.Target != nil {
		a.release = activity.Retain(a.Effect.Target)
	}
}

func (t *Timeline) restyle(a *Animation) {
	if e := a.Effect.Target; e != nil && e.IsConnected() && !a.beingStyled {
		t.view.Animated(e, slices.ContainsFunc(a.properties, style.AffectsLayout))
	}
}

// showProgress makes styles catch up with the timeline.
func (t *Timeline) showProgress() {
	if len(t.watched) == 0 || t.shown == t.Now() {
		return
	}
	t.shown = t.now
	for _, a := range t.watched {
		if s := a.Effect.Sample(); cmp.Compare(s.Progress, a.shown.Progress) != 0 {
			a.shown = s
			t.restyle(a)
		}
	}
}

func (t *Timeline) queue(a *Animation, target dom.Target, scheduled float64, e *dom.Event) {
	t.events = append(t.events, event{e, target, a, scheduled})
	t.hold(a)
	if !t.window.Rendering.Running(rendering.Animations) {
		t.needFrame()
	}
}

// Update moves the animations on, and sends their events.
//
// https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events
func (t *Timeline) Update() {
	if len(t.watched) == 0 {
		return
	}
	// 1. Update the animations.
	for _, a := range t.watched {
		a.updateFinishedState(false)
		a.queueCSSEvents()
	}
	// 2-3. Remove replaced animations, and perform a microtask checkpoint.
	for _, a := range t.watched {
		t.removeReplaced(a)
	}
	t.window.Loop.Checkpoint()
	// 4-7. Send the events, by when they were due.
	events := t.events
	t.events = nil
	slices.SortStableFunc(events, func(a, b event) int {
		return cmp.Or(cmp.Compare(a.scheduled, b.scheduled), compositeOrder(a.animation, b.animation))
	})
	for _, e := range events {
		t.window.Fire(e.target, e.Event)
	}
}

// removeReplaced drops the finished animations all of whose properties a later one, which has finished too, fills.
//
// https://drafts.csswg.org/web-animations-1/#removing-replaced-animations
func (t *Timeline) removeReplaced(by *Animation) {
	replaceable := func(a *Animation) bool {
		return a.Kind == Scripted && a.PlayState() == "finished" && a.isRelevant()
	}
	if by.Effect.Target == nil || !replaceable(by) {
		return
	}
	covered := map[string]bool{}
	for _, a := range slices.Backward(*stacks.Of(by.Effect.Target)) {
		if !replaceable(a) {
			continue
		}
		if !a.Persisted && !slices.ContainsFunc(a.properties, func(name string) bool { return !covered[name] }) {
			a.Removed = true
			a.queuePlaybackEvent("remove", t.now)
		}
		for _, name := range a.properties {
			covered[name] = true
		}
	}
}

// EndFrame starts the animations that the frame has shown, lets go of those at rest, and asks for the next frame that
// is needed.
func (t *Timeline) EndFrame() {
	if len(t.watched) == 0 {
		return
	}
	next := math.Inf(1)
	for _, a := range t.watched {
		if a.Pending() {
			if a.pendingPlay && a.isComposited() {
				t.window.Loop.Work(cost.Layer, 1)
			}
			a.becomeReady()
			a.updateFinishedState(false)
		}
		next = min(next, a.nextFrame())
	}
	if len(t.events) > 0 {
		next = t.now
	} else {
		t.watched = slices.DeleteFunc(t.watched, (*Animation).comeToRest)
	}
	t.window.Loop.CancelAlarm(&t.wake)
	if next <= t.now {
		t.needFrame()
	} else if !math.IsInf(next, 0) {
		t.window.Loop.SetAlarm(&t.wake, time.Duration(math.Ceil(min(next, 1e12)*1000))*time.Microsecond)
	}
}

// isComposited reports whether a compositor can run the animation without the page's thread.
func (a *Animation) isComposited() bool {
	return !slices.ContainsFunc(a.properties, func(name string) bool {
		p := property.Lookup(name)
		return p == nil || p.Dirties != property.Composite
	})
}

// nextFrame returns when the animation next needs a frame.
func (a *Animation) nextFrame() float64 {
	now := a.timeline.now
	s := a.Effect.Sample()
	switch {
	case a.notifying || a.owner != nil && a.last.phase != s.phase:
		return now
	case a.PlayState() != "running" || a.rate == 0:
		return math.Inf(1)
	case a.rate < 0 || s.phase == active && !a.isComposited():
		return now
	}
	return a.toTimeline(a.Effect.nextChange(a.CurrentTime()))
}

// comeToRest lets go of an animation that needs no more frames, and reports whether it did.
func (a *Animation) comeToRest() bool {
	if !math.IsInf(a.nextFrame(), 0) {
		return false
	}
	// A CSS animation that is over stays, so that its name does not start it again.
	if !a.isRelevant() && (a.Kind != CSSAnimation || a.disowned) {
		a.leaveStack()
	}
	a.release()
	a.release = nil
	return true
}

// animate is the style engine's hook: it follows the change of an element's style, and returns the values that
// animations override.
func (t *Timeline) animate(e *dom.Node, before, after *style.Computed) (values style.Declarations) {
	if before != after {
		t.updateTransitions(e, before, after)
		t.updateCSSAnimations(e, after)
	}
	if stack := stacks.Peek(e); stack != nil && after != nil {
		// Transitions come first in composite order, and last in the cascade.
		for _, transitions := range []bool{false, true} {
			for _, a := range *stack {
				if !a.Removed && (a.Kind == CSSTransition) == transitions {
					values = a.Effect.apply(after, values)
				}
			}
		}
	}
	return values
}
