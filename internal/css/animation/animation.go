package animation

import (
	"math"

	"github.com/loopsim/loopsim/dom"
)

// A Promise is an animation's ready or finished promise. The animation replaces it when it starts again.
type Promise struct {
	Settled, Aborted bool
	// OnSettled, if set, is called when it settles.
	OnSettled func()
}

func (p *Promise) settle(aborted bool) {
	if !p.Settled {
		p.Settled = true
		p.Aborted = aborted
		if p.OnSettled != nil {
			p.OnSettled()
		}
	}
}

// A Kind says what made an animation.
type Kind uint8

// The kinds, in composite order.
const (
	CSSTransition Kind = iota
	CSSAnimation
	Scripted
)

// An Animation plays an effect. It gets the finish, cancel and remove events.
//
// https://drafts.csswg.org/web-animations-1/#animations
type Animation struct {
	dom.EventTarget
	Kind            Kind
	Name            string // of the transition's property, or of the keyframes
	ID              string
	Ready, Finished *Promise

	effect   *Effect   // may be nil
	timeline *Timeline // may be nil
	animator *Animator

	start, hold, previous float64
	rate, pendingRate     float64 // the second is unresolved if there is none
	task                  task
	notifying             bool // a microtask will say that it has finished
	queued                int  // tasks that will fire an event at it
	replaceState          string

	rank
	listedOn *dom.Node // the element whose stack has it
	hasPaid  bool      // for being set up
	release  func()    // set while the animator watches it
	shown    float64   // the progress that the element's style was last computed for
	owned
}

// A task is what an animation waits to do until it is ready.
type task uint8

const (
	noTask task = iota
	pendingPlay
	pendingPause
)

// New returns an idle animation. Its effect and its timeline may be nil.
func (an *Animator) New(effect *Effect, timeline *Timeline) *Animation {
	if effect != nil {
		an = an.of(effect.element)
	}
	a := &Animation{
		Kind: Scripted, Ready: &Promise{Settled: true}, Finished: &Promise{}, timeline: timeline, animator: an,
		start: Unresolved, hold: Unresolved, previous: Unresolved, rate: 1, pendingRate: Unresolved,
		replaceState: "active", rank: an.nextRank(Scripted),
	}
	a.associate(effect)
	return a
}

// Effect returns what the animation plays, or nil.
func (a *Animation) Effect() *Effect { return a.effect }

// SetEffect replaces the effect, which it takes from any other animation.
//
// https://drafts.csswg.org/web-animations-1/#setting-the-associated-effect
func (a *Animation) SetEffect(effect *Effect) {
	if effect != a.effect {
		a.associate(effect)
		a.changed(false)
	}
}

func (a *Animation) associate(effect *Effect) {
	if a.effect != nil {
		a.restyle()
		a.leaveStack()
		a.effect.animation = nil
	}
	a.effect = effect
	if effect == nil {
		return
	}
	if effect.animation != nil {
		effect.animation.SetEffect(nil)
	}
	effect.animation = a
}

// Timeline returns the animation's timeline, or nil.
func (a *Animation) Timeline() *Timeline { return a.timeline }

// SetTimeline replaces the timeline.
//
// https://drafts.csswg.org/web-animations-1/#setting-the-timeline
func (a *Animation) SetTimeline(timeline *Timeline) {
	if timeline == a.timeline {
		return
	}
	a.timeline = timeline
	if resolved(a.start) {
		a.hold = Unresolved
	}
	a.changed(false)
}

// timing returns that of the effect. An animation with none is over at once.
func (a *Animation) timing() *Timing {
	if a.effect == nil {
		return &Timing{}
	}
	return &a.effect.Timing
}

func (a *Animation) end() float64 { return a.timing().End() }

func (a *Animation) sample() Sample { return a.timing().sample(a.CurrentTime(), a.rate < 0) }

// Pending reports whether the animation waits for a frame to start or to pause.
func (a *Animation) Pending() bool { return a.task != noTask }

// StartTime returns the time on the timeline at which the animation was at 0.
func (a *Animation) StartTime() float64 { return a.start }

// PlaybackRate returns the animation's speed.
func (a *Animation) PlaybackRate() float64 { return a.rate }

// https://drafts.csswg.org/web-animations-1/#effective-playback-rate
func (a *Animation) effectiveRate() float64 {
	if resolved(a.pendingRate) {
		return a.pendingRate
	}
	return a.rate
}

func (a *Animation) applyPendingRate() {
	a.rate = a.effectiveRate()
	a.pendingRate = Unresolved
}

// CurrentTime returns how far the animation has played.
//
// https://drafts.csswg.org/web-animations-1/#the-current-time-of-an-animation
func (a *Animation) CurrentTime() float64 {
	if resolved(a.hold) {
		return a.hold
	}
	return a.unconstrained()
}

func (a *Animation) unconstrained() float64 {
	t := float64((a.timeline.CurrentTime()-a.start)*a.rate) + 0 // never -0
	// Rounding must not keep an animation from its end.
	if end := a.end(); math.Abs(t-end) < 1e-6 {
		return end
	}
	return t
}

// startFor returns the start time that puts the animation at a time now.
func (a *Animation) startFor(current float64) float64 {
	if a.rate == 0 {
		return a.timeline.CurrentTime()
	}
	return a.timeline.CurrentTime() - current/a.rate
}

// scheduled returns when the animation is at a time, on the default timeline.
//
// https://drafts.csswg.org/web-animations-1/#animation-time-to-origin-relative-time
func (a *Animation) scheduled(local float64) float64 {
	if a.timeline == nil || a.rate == 0 {
		return Unresolved
	}
	return a.timeline.origin + a.start + local/a.rate
}

// PlayState returns "idle", "paused", "finished" or "running".
//
// https://drafts.csswg.org/web-animations-1/#play-states
func (a *Animation) PlayState() string {
	switch current, rate := a.CurrentTime(), a.effectiveRate(); {
	case !resolved(current) && !resolved(a.start) && !a.Pending():
		return "idle"
	case a.task == pendingPause || !resolved(a.start) && a.task != pendingPlay:
		return "paused"
	case rate > 0 && current >= a.end() || rate < 0 && current <= 0:
		return "finished"
	}
	return "running"
}

// OverallProgress returns how much of the whole effect has been played, from 0 to 1.
//
// https://drafts.csswg.org/web-animations-2/#the-overall-progress-of-an-animation
func (a *Animation) OverallProgress() float64 {
	switch current := a.CurrentTime(); {
	case a.effect == nil || !resolved(current):
		return Unresolved
	case current < 0:
		return 0
	case current >= a.end():
		return 1
	default:
		return current / a.end()
	}
}

// changed follows each change that a script or a style makes.
func (a *Animation) changed(didSeek bool) {
	a.updateFinishedState(didSeek)
	a.listTransition()
	a.joinStack()
	a.restyle()
	a.animator.watch(a)
}

// isRelevant reports whether the animation has an effect, or has yet to have one.
//
// https://drafts.csswg.org/web-animations-1/#relevant-animation
func (a *Animation) isRelevant() bool {
	s := a.sample()
	isCurrent := s.phase == before && a.rate > 0 || s.phase == after && a.rate < 0
	return a.effect != nil && a.replaceState != "removed" && (isCurrent || resolved(s.Progress))
}
