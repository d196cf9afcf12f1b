package web

import "time"

// Epoch is the date at navigation.
var Epoch = time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)

// clockResolution is that of performance.now and of every other time that a script sees.
//
// https://w3c.github.io/hr-time/#dfn-coarsen-time
const clockResolution = 100 * time.Microsecond

// timestamp returns a time of the loop as the realm's scripts see it.
func (r *Realm) timestamp(t time.Duration) time.Duration {
	return t.Truncate(clockResolution) - r.origin
}

// A clockWatch is the last read of the clock.
type clockWatch struct {
	steps int
	value time.Duration
}

// waitSteps is the most steps that one round of a loop takes if it only reads the clock.
const waitSteps = 3 * hostCallSteps

// ReadClock returns the time, rounded down to a resolution. A loop that only
// waits for the clock cannot tell two reads within a tick apart, so it skips to the next tick.
func (r *Realm) ReadClock(resolution time.Duration) time.Duration {
	last := r.clock
	now := r.loop.Now()
	if now.Truncate(resolution) == last.value && r.steps-last.steps <= waitSteps && r.rt.OnlyWaits() {
		r.loop.Charge(last.value + resolution - now)
		r.rt.Sync()
	}
	r.clock = clockWatch{r.steps, r.loop.Now().Truncate(resolution)}
	return r.clock.value
}
