package animation

import (
	"cmp"
	"math"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
)

// queueCSSEvents compares the animation's phase with the one that it last had.
//
// https://drafts.csswg.org/css-transitions-2/#event-dispatch
// https://drafts.csswg.org/css-animations-2/#event-dispatch
func (a *Animation) queueCSSEvents() {
	if a.owner == nil {
		return
	}
	was, is := a.last, a.sample()
	if a.disowned {
		is = Sample{}
	}
	a.last = is
	timing := &cmp.Or(a.effect, a.styledEffect).Timing
	begin := timing.activeTime(0)
	end := timing.activeTime(timing.End())
	e := event{rank: a.rank, owner: a.owner}
	if was.phase == idle || a.disowned {
		e.rank = a.opening
	}
	// BROWSERS: transitions open, and are replaced, in the order in which they were made.
	if a.Kind == CSSTransition && (was.phase == idle || a.disowned) {
		e.owner = nil
	}
	queue := func(what string, elapsed, scheduled float64) {
		e.target, e.Event = a.cssEvent(what, elapsed)
		e.scheduled = scheduled
		if !resolved(scheduled) {
			e.scheduled = a.animator.Now()
		}
		a.animator.queue(a, e)
	}
	due := func(elapsed float64) float64 { return a.scheduled(max(timing.Delay+elapsed, 0)) }

	if was.phase == idle && is.phase != idle {
		was.phase = before
		if a.Kind == CSSTransition {
			queue("run", begin, a.scheduled(0))
		}
	}
	if was.phase > is.phase {
		begin, end = end, begin
	}
	switch {
	case is.phase == idle:
		if was.phase == before || was.phase == active {
			queue("cancel", a.cancelledAt, a.cancelledOn)
		}
	case was.phase != is.phase:
		if was.phase != active {
			queue("start", begin, due(begin))
		}
		if is.phase != active {
			queue("end", end, due(end))
		}
	case is.phase == active && is.Iteration != was.Iteration && a.Kind == CSSAnimation:
		boundary := is.Iteration
		if was.Iteration > is.Iteration {
			boundary++
		}
		elapsed := (boundary - timing.IterationStart) * timing.Duration
		queue("iteration", elapsed, due(elapsed))
	}
	if a.disowned {
		a.owner = nil
	}
}

func (a *Animation) cssEvent(what string, elapsed float64) (target *dom.Node, e *dom.Event) {
	target, selector := style.Origin(a.owner)
	e = &dom.Event{Bubbles: true, Fields: map[string]any{
		"elapsedTime":   math.Round(elapsed*1000) / 1e6,
		"pseudoElement": selector,
		"animation":     func() any { return a },
	}}
	if a.Kind == CSSTransition {
		e.Type = "transition" + what
		e.Interface = "TransitionEvent"
		e.Fields["propertyName"] = a.Name
	} else {
		e.Type = "animation" + what
		e.Interface = "AnimationEvent"
		e.Fields["animationName"] = a.Name
	}
	return target, e
}
