package animation

import (
	"math"

	"github.com/loopsim/loopsim/dom"
)

func invalidState(why string) error { return dom.Errorf("InvalidStateError", "%s", why) }

const endless = "the animation has no end"

// Play starts the animation in the next frame, from the beginning if it is over.
func (a *Animation) Play() error {
	err := a.play(true)
	a.ignoresPlayState = a.ignoresPlayState || err == nil
	return err
}

// https://drafts.csswg.org/web-animations-1/#playing-an-animation-section
func (a *Animation) play(autoRewind bool) error {
	current, rate, end := a.CurrentTime(), a.effectiveRate(), a.end()
	isWithin := rate > 0 && current >= 0 && current < end || rate < 0 && current > 0 && current <= end ||
		rate == 0 && resolved(current)
	switch {
	case isWithin || !autoRewind:
	case rate >= 0:
		a.hold = 0
	case math.IsInf(end, 0):
		return invalidState(endless)
	default:
		a.hold = end
	}
	if resolved(a.hold) {
		a.start = Unresolved
	}
	if resolved(a.hold) || a.task == pendingPause || resolved(a.pendingRate) {
		a.await(pendingPlay)
	}
	return nil
}

// Pause stops the animation in the next frame.
func (a *Animation) Pause() error {
	err := a.pause()
	a.ignoresPlayState = a.ignoresPlayState || err == nil
	return err
}

// https://drafts.csswg.org/web-animations-1/#pausing-an-animation-section
func (a *Animation) pause() error {
	switch {
	case a.PlayState() == "paused":
		return nil
	case resolved(a.CurrentTime()):
	case a.rate >= 0:
		a.hold = 0
	case math.IsInf(a.end(), 0):
		return invalidState(endless)
	default:
		a.hold = a.end()
	}
	a.await(pendingPause)
	return nil
}

func (a *Animation) await(t task) {
	if !a.Pending() {
		a.Ready = &Promise{}
	}
	a.task = t
	a.changed(false)
}

// becomeReady runs the pending play task or pause task.
func (a *Animation) becomeReady() {
	current := a.CurrentTime()
	keepsStart := !resolved(a.hold) && !resolved(a.pendingRate)
	a.applyPendingRate()
	switch {
	case a.task == pendingPause:
		a.hold = current
		a.start = Unresolved
	case keepsStart:
	case a.rate == 0:
		a.hold = current
		a.start = a.startFor(current)
	default:
		a.hold = Unresolved
		a.start = a.startFor(current)
	}
	a.dropTask()
	a.updateFinishedState(false)
}

// dropTask ends the wait of an animation that is pending.
func (a *Animation) dropTask() {
	a.task = noTask
	a.Ready.settle(false)
}

// Reverse plays the animation in the other direction.
//
// https://drafts.csswg.org/web-animations-1/#reversing-an-animation-section
func (a *Animation) Reverse() error {
	if !resolved(a.timeline.CurrentTime()) {
		return invalidState("the animation has no active timeline")
	}
	defer a.noteChangeOfPause()()
	original := a.pendingRate
	a.pendingRate = 0 - a.effectiveRate()
	err := a.play(true)
	if err != nil {
		a.pendingRate = original
	}
	return err
}

// Cancel makes the animation idle, and takes its effect away.
//
// https://drafts.csswg.org/web-animations-1/#canceling-an-animation-section
func (a *Animation) Cancel() {
	if a.PlayState() == "idle" {
		return
	}
	a.cancelledAt = a.timing().activeTime(a.CurrentTime())
	if a.Kind == CSSAnimation { // BROWSERS: Chromium counts its delay too
		a.cancelledAt = a.CurrentTime()
	}
	a.cancelledOn = a.animator.Now()
	if a.Pending() {
		a.task = noTask
		a.Ready.settle(true)
		a.Ready = &Promise{Settled: true}
	}
	a.applyPendingRate()
	a.Finished.settle(true)
	a.Finished = &Promise{}
	a.hold = Unresolved
	a.start = Unresolved
	a.queuePlaybackEvent("cancel", a.cancelledOn)
	a.changed(false)
}
