package animation

// SetCurrentTime seeks.
//
// https://drafts.csswg.org/web-animations-1/#setting-the-current-time-of-an-animation
func (a *Animation) SetCurrentTime(t float64) {
	a.seek(t)
	if a.task == pendingPause {
		a.hold = t
		a.start = Unresolved
		a.applyPendingRate()
		a.dropTask()
	}
	a.changed(true)
}

// https://drafts.csswg.org/web-animations-1/#silently-set-the-current-time
func (a *Animation) seek(t float64) {
	if !resolved(a.timeline.CurrentTime()) {
		a.start = Unresolved
	}
	if resolved(a.hold) || !resolved(a.start) || a.rate == 0 {
		a.hold = t
	} else {
		a.start = a.startFor(t)
	}
	a.previous = Unresolved
}

// SetStartTime plays the animation as if it had started at a time, or pauses it if that is unresolved.
//
// https://drafts.csswg.org/web-animations-1/#setting-the-start-time-of-an-animation
func (a *Animation) SetStartTime(t float64) {
	defer a.noteChangeOfPause()()
	if resolved(t) && !resolved(a.timeline.CurrentTime()) {
		a.hold = Unresolved
	}
	a.hold = a.CurrentTime()
	a.applyPendingRate()
	a.start = t
	if resolved(t) && a.rate != 0 {
		a.hold = Unresolved
	}
	a.dropTask()
	a.changed(true)
}

// SetPlaybackRate changes the speed, and keeps the current time.
//
// https://drafts.csswg.org/web-animations-1/#setting-the-playback-rate-of-an-animation
func (a *Animation) SetPlaybackRate(rate float64) {
	current := a.CurrentTime()
	a.rate = rate
	a.pendingRate = Unresolved
	if resolved(current) {
		a.SetCurrentTime(current)
	}
}

// UpdatePlaybackRate changes the speed once the animation is ready.
//
// https://drafts.csswg.org/web-animations-1/#seamlessly-updating-the-playback-rate-of-an-animation
func (a *Animation) UpdatePlaybackRate(rate float64) {
	state := a.PlayState()
	a.pendingRate = rate
	switch {
	case a.Pending():
	case state == "idle" || state == "paused" || !resolved(a.CurrentTime()):
		a.applyPendingRate()
	case state == "finished":
		current := a.unconstrained()
		a.applyPendingRate()
		a.start = a.startFor(current)
		a.changed(false)
	default:
		_ = a.play(false) // only rewinding can fail
	}
}
