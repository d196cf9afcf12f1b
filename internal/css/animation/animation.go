package animation

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/eventloop"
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

// A Kind says what made an animation. Later kinds override earlier ones.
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
	Effect          *Effect
	Kind            Kind
	Name            string // of the transition's property, or of the keyframes
	ID              string
	Ready, Finished *Promise
	// Persisted keeps a finished animation from being removed when later ones cover it. Removed says that it was.
	Persisted, Removed bool

	timeline              *Timeline
	order                 int
	start, hold, previous float64
	rate                  float64
	pendingPlay           bool
	pendingPause          bool
	reversing             bool
	notifying             bool
	release               func() // set while the timeline watches it
	properties            []string
	shown                 Sample // what the element's style was last computed for
	owned
}

// New returns an idle animation of an effect.
func (t *Timeline) New(effect *Effect) *Animation {
	t.count++
	effect.animation = &Animation{
		Effect: effect, Kind: Scripted, Ready: &Promise{Settled: true}, Finished: &Promise{},
		timeline: t, order: t.count, start: Unresolved, hold: Unresolved, previous: Unresolved, rate: 1,
	}
	return effect.animation
}

// Watched reports whether the animation may yet get an event without a call from a script.
func (a *Animation) Watched() bool { return a.release != nil }

// Pending reports whether the animation waits for a frame to start or to pause.
func (a *Animation) Pending() bool { return a.pendingPlay || a.pendingPause }

// StartTime returns the time on the timeline at which the animation was at 0.
func (a *Animation) StartTime() float64 { return a.start }

// PlaybackRate returns the animation's speed. A reversal shows only once the animation is ready.
func (a *Animation) PlaybackRate() float64 {
	if a.reversing && a.Pending() {
		return -a.rate
	}
	return a.rate
}

// SetEffect replaces the animation's effect.
func (a *Animation) SetEffect(effect *Effect) {
	a.timeline.restyle(a)
	a.leaveStack()
	a.Effect.animation = nil
	a.Effect = effect
	effect.animation = a
	a.changed(false)
}

func (a *Animation) leaveStack() {
	if e := a.Effect.Target; e != nil {
		*stacks.Of(e) = slices.DeleteFunc(*stacks.Of(e), func(other *Animation) bool { return other == a })
	}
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

func (a *Animation) unconstrained() float64 { return float64((a.timeline.Now() - a.start) * a.rate) }

func (a *Animation) isOver(current float64) bool {
	return a.rate > 0 && current >= a.Effect.End() || a.rate < 0 && current <= 0
}

// PlayState returns "idle", "paused", "finished" or "running".
//
// https://drafts.csswg.org/web-animations-1/#play-states
func (a *Animation) PlayState() string {
	switch current := a.CurrentTime(); {
	case !resolved(current) && !resolved(a.start) && !a.Pending():
		return "idle"
	case a.pendingPause || !resolved(a.start) && !a.pendingPlay:
		return "paused"
	case a.isOver(current):
		return "finished"
	}
	return "running"
}

// SetCurrentTime seeks.
//
// https://drafts.csswg.org/web-animations-1/#setting-the-current-time-of-an-animation
func (a *Animation) SetCurrentTime(t float64) {
	a.seek(t)
	if a.pendingPause {
		a.hold = t
		a.becomeReady()
	}
	a.changed(true)
}

func (a *Animation) seek(t float64) {
	a.previous = Unresolved
	if resolved(a.hold) || !resolved(a.start) || a.rate == 0 {
		a.hold = t
	} else {
		a.start = a.timeline.Now() - t/a.rate
	}
}

// SetStartTime plays the animation as if it had started at a time, or pauses it if that is unresolved.
//
// https://drafts.csswg.org/web-animations-1/#setting-the-start-time-of-an-animation
func (a *Animation) SetStartTime(t float64) {
	a.hold = a.CurrentTime()
	if resolved(t) && a.rate != 0 {
		a.hold = Unresolved
	}
	a.start = t
	a.pendingPlay = false
	a.pendingPause = false
	a.Ready.settle(false)
	a.changed(true)
}

// SetPlaybackRate changes the speed, and keeps the current time.
//
// https://drafts.csswg.org/web-animations-1/#setting-the-playback-rate-of-an-animation
func (a *Animation) SetPlaybackRate(rate float64) {
	current := a.CurrentTime()
	a.rate = rate
	a.reversing = false
	if resolved(current) {
		a.seek(current)
		a.changed(true)
	}
}

var errEndless = dom.Errorf("InvalidStateError", "the animation has no end")

// rewind returns where the animation starts in its direction.
func (a *Animation) rewind() (float64, error) {
	if a.rate >= 0 {
		return 0, nil
	}
	if math.IsInf(a.Effect.End(), 0) {
		return 0, errEndless
	}
	return a.Effect.End(), nil
}

// Play starts the animation in the next frame, from the beginning if it is over.
//
// https://drafts.csswg.org/web-animations-1/#playing-an-animation-section
func (a *Animation) Play() error {
	if current := a.CurrentTime(); !resolved(current) || a.isOver(current) || current < 0 || current > a.Effect.End() {
		beginning, err := a.rewind()
		if err != nil {
			return err
		}
		a.hold = beginning
	}
	if resolved(a.hold) || a.pendingPause {
		if resolved(a.hold) {
			a.start = Unresolved
		}
		a.await(true)
	}
	return nil
}

// Pause stops the animation in the next frame.
//
// https://drafts.csswg.org/web-animations-1/#pausing-an-animation-section
func (a *Animation) Pause() (err error) {
	if !resolved(a.CurrentTime()) {
		a.hold, err = a.rewind()
		if err != nil {
			a.hold = Unresolved
			return err
		}
	} else if a.PlayState() == "paused" {
		return nil
	}
	a.await(false)
	return nil
}

func (a *Animation) await(play bool) {
	if !a.Pending() {
		a.Ready = &Promise{}
	}
	a.pendingPlay = play
	a.pendingPause = !play
	a.reversing = false
	a.changed(false)
}

// becomeReady runs the pending play task or pause task.
func (a *Animation) becomeReady() {
	switch {
	case a.pendingPause:
		a.hold = a.CurrentTime()
		a.start = Unresolved
	case a.rate == 0:
		a.hold = a.CurrentTime()
		a.start = a.timeline.Now()
	case resolved(a.hold):
		a.start = a.timeline.Now() - a.hold/a.rate
		a.hold = Unresolved
	}
	a.pendingPlay = false
	a.pendingPause = false
	a.Ready.settle(false)
}

// Reverse plays the animation in the other direction.
func (a *Animation) Reverse() error {
	a.hold = a.CurrentTime()
	a.rate = -a.rate
	err := a.Play()
	a.reversing = true
	return err
}

// Finish seeks to the end at once.
//
// https://drafts.csswg.org/web-animations-1/#finishing-an-animation-section
func (a *Animation) Finish() error {
	limit := a.Effect.End()
	if a.rate < 0 {
		limit = 0
	} else if a.rate == 0 || math.IsInf(limit, 0) {
		return errEndless
	}
	a.start = a.timeline.Now() - limit/a.rate
	a.hold = limit
	a.pendingPlay = false
	a.pendingPause = false
	a.Ready.settle(false)
	a.changed(true)
	a.notifyFinished()
	return nil
}

// Cancel makes the animation idle, and takes its effect away.
//
// https://drafts.csswg.org/web-animations-1/#canceling-an-animation-section
func (a *Animation) Cancel() {
	if a.PlayState() == "idle" {
		return
	}
	a.cancelledAt = max(a.CurrentTime()-a.Effect.Delay, 0)
	a.Ready.settle(true)
	a.Finished.settle(true)
	a.Ready = &Promise{Settled: true}
	a.Finished = &Promise{}
	a.hold = Unresolved
	a.start = Unresolved
	a.pendingPlay = false
	a.pendingPause = false
	a.queuePlaybackEvent("cancel", a.timeline.Now())
	a.changed(false)
}

// CommitStyles writes the animation's present values to its element's style attribute.
func (a *Animation) CommitStyles() error {
	e := a.Effect.Target
	if e == nil || !e.IsConnected() {
		return dom.Errorf("InvalidStateError", "the target is not rendered")
	}
	// As in today's browsers, an animation that is over commits its last values even if it does not fill.
	inline := style.Inline(e)
	filling := *a.Effect
	filling.Fill = "both"
	filling.base = nil
	for _, d := range filling.apply(a.timeline.view.Styles.Compute(e), nil) {
		inline = inline.With(d)
	}
	style.SetInline(e, inline)
	return nil
}

// changed follows each change that a script or a style makes.
func (a *Animation) changed(didSeek bool) {
	a.updateFinishedState(didSeek)
	a.properties = a.Effect.properties()
	a.timeline.watch(a)
}

// https://drafts.csswg.org/web-animations-1/#updating-the-finished-state
func (a *Animation) updateFinishedState(didSeek bool) {
	current := a.unconstrained()
	if didSeek {
		current = a.CurrentTime()
	}
	switch limit := max(math.Copysign(a.Effect.End(), a.rate), 0); {
	case !resolved(current) || !resolved(a.start) || a.Pending() || a.rate == 0:
	case a.isOver(current) && didSeek:
		a.hold = current
	case a.isOver(current):
		a.hold = limit
		if a.isOver(a.previous) {
			a.hold = a.previous
		}
	default:
		if didSeek && resolved(a.hold) {
			a.start = a.timeline.Now() - a.hold/a.rate
		}
		a.hold = Unresolved
	}
	a.previous = a.CurrentTime()

	if finished := a.PlayState() == "finished"; finished && !a.Finished.Settled && !a.notifying {
		a.notifying = true
		a.timeline.window.Loop.Enqueue(eventloop.Microtask{Name: "animation finished", Run: a.notifyFinished})
	} else if !finished && a.Finished.Settled {
		a.Finished = &Promise{}
	}
}

// https://drafts.csswg.org/web-animations-1/#finish-notification-steps
func (a *Animation) notifyFinished() {
	a.notifying = false
	if a.PlayState() == "finished" && !a.Finished.Settled {
		a.Finished.settle(false)
		a.queuePlaybackEvent("finish", a.toTimeline(a.Effect.End()))
	}
}

func (a *Animation) toTimeline(local float64) float64 { return a.start + local/a.rate }

func (a *Animation) queuePlaybackEvent(eventType string, scheduled float64) {
	fields := map[string]any{"timelineTime": a.timeline.Now()}
	if current := a.CurrentTime(); resolved(current) && eventType != "cancel" {
		fields["currentTime"] = current
	}
	a.timeline.queue(a, a, scheduled, &dom.Event{Type: eventType, Interface: "AnimationPlaybackEvent", Fields: fields})
}

// isRelevant reports whether the animation has an effect, or has yet to have one.
//
// https://drafts.csswg.org/web-animations-1/#relevant-animation
func (a *Animation) isRelevant() bool {
	s := a.Effect.Sample()
	return !a.Removed && (resolved(s.Progress) || s.phase == before && a.rate > 0 || s.phase == after && a.rate < 0)
}
