package animation

import (
	"math"
	"strings"

	"github.com/loopsim/loopsim/internal/css/easing"
)

// Timing places an effect in time. As in scripts, times are milliseconds.
//
// https://drafts.csswg.org/web-animations-1/#timing-model
type Timing struct {
	Delay, EndDelay, Duration  float64
	Iterations, IterationStart float64
	Direction                  string // "normal", "reverse", "alternate" or "alternate-reverse"
	Fill                       string // "auto", "none", "forwards", "backwards" or "both"
	Easing                     easing.Function
	AutoDuration               bool // the duration is 0, and scripts see "auto"
}

// ActiveDuration returns the length of all iterations.
func (t *Timing) ActiveDuration() float64 {
	if t.Duration == 0 || t.Iterations == 0 {
		return 0
	}
	return float64(t.Duration * t.Iterations)
}

// End returns when the effect is over.
func (t *Timing) End() float64 { return max(t.Delay+t.ActiveDuration()+t.EndDelay, 0) }

type phase uint8

const (
	idle phase = iota
	before
	active
	after
)

// A Sample is where an effect is at some time. If it has no effect then, both numbers are [Unresolved].
type Sample struct {
	Progress, Iteration float64
	phase               phase
	early               bool // the progress has yet to be reached
}

// Unresolved stands for a time that has no value, which scripts see as null.
var Unresolved = math.NaN()

func resolved(t float64) bool { return !math.IsNaN(t) }

// https://drafts.csswg.org/web-animations-1/#animation-effect-phases-and-states
func (t *Timing) phaseAt(local float64, backwards bool) phase {
	start := max(min(t.Delay, t.End()), 0)
	end := max(min(t.Delay+t.ActiveDuration(), t.End()), 0)
	switch {
	case !resolved(local):
		return idle
	case local < start || backwards && local == start:
		return before
	case local > end || !backwards && local == end:
		return after
	}
	return active
}

// https://drafts.csswg.org/web-animations-1/#core-animation-effect-calculations
func (t *Timing) sample(local float64, backwards bool) Sample {
	s := Sample{Progress: Unresolved, Iteration: Unresolved, phase: t.phaseAt(local, backwards)}
	fill := [...]string{before: "backwards", after: "forwards"}[s.phase]
	if s.phase == idle || s.phase != active && t.Fill != "both" && t.Fill != fill {
		return s
	}
	activeTime := t.activeTime(local)
	overall := t.IterationStart
	if t.Duration > 0 {
		overall += activeTime / t.Duration
	} else if s.phase != before {
		overall += t.Iterations
	}
	s.Iteration, s.Progress = math.Modf(overall)
	if math.IsInf(overall, 0) {
		s.Progress = math.Mod(t.IterationStart, 1)
	}
	if s.Progress == 0 && s.phase != before && activeTime == t.ActiveDuration() && t.Iterations != 0 {
		s.Iteration--
		s.Progress = 1
	}
	odd := math.Mod(s.Iteration, 2) == 1
	reversed := strings.HasSuffix(t.Direction, "reverse") != (odd && strings.HasPrefix(t.Direction, "alternate"))
	if reversed {
		s.Progress = 1 - s.Progress
	}
	s.early = s.phase == before && !reversed || s.phase == after && reversed
	s.Progress = t.Easing.At(s.Progress, s.early)
	return s
}

// activeTime returns how much of the active interval lies before a time.
func (t *Timing) activeTime(local float64) float64 {
	return max(min(local-t.Delay, t.ActiveDuration()), 0)
}

// sampleWithEnds is like [Timing.sample], but gives a value at both ends of the active interval.
func (t *Timing) sampleWithEnds(local float64, backwards bool) Sample {
	filling := *t
	if t.phaseAt(local, !backwards) != t.phaseAt(local, backwards) {
		filling.Fill = "both"
	}
	return filling.sample(local, backwards)
}

// nextChange returns the first local time after this one at which the phase or the iteration changes.
func (t *Timing) nextChange(local float64) float64 {
	switch end := t.Delay + t.ActiveDuration(); {
	case local < t.Delay:
		return t.Delay
	case local < end:
		return min(local+t.Duration-math.Mod(local-t.Delay, t.Duration), end)
	}
	return t.End()
}
