package animation

import (
	"math"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

// Finish seeks to the end at once.
//
// https://drafts.csswg.org/web-animations-1/#finishing-an-animation-section
func (a *Animation) Finish() error {
	limit := a.end()
	if rate := a.effectiveRate(); rate < 0 {
		limit = 0
	} else if rate == 0 || math.IsInf(limit, 0) {
		return invalidState(endless)
	}
	a.applyPendingRate()
	a.seek(limit)
	a.hold = limit
	if !resolved(a.start) {
		a.start = a.startFor(limit)
	}
	if resolved(a.start) {
		a.dropTask()
	}
	a.changed(true)
	a.notifyFinished()
	return nil
}

// https://drafts.csswg.org/web-animations-1/#updating-the-finished-state
func (a *Animation) updateFinishedState(didSeek bool) {
	current := a.unconstrained()
	if didSeek {
		current = a.CurrentTime()
	}
	isOver := func(t float64) bool { return a.rate > 0 && t >= a.end() || a.rate < 0 && t <= 0 }
	switch {
	case !resolved(current) || !resolved(a.start) || a.Pending() || a.rate == 0:
	case isOver(current) && didSeek:
		a.hold = current
	case isOver(current) && isOver(a.previous):
		a.hold = a.previous
	case isOver(current) && a.rate > 0:
		a.hold = a.end()
	case isOver(current):
		a.hold = 0
	default:
		if didSeek && resolved(a.hold) {
			a.start = a.startFor(a.hold)
		}
		a.hold = Unresolved
	}
	a.previous = a.CurrentTime()

	if finished := a.isFinished(); finished && !a.Finished.Settled && !a.notifying {
		a.notifying = true
		a.animator.window.Loop.Enqueue(eventloop.Microtask{Name: "animation finished", Run: a.notifyFinished})
	} else if !finished && a.Finished.Settled {
		a.Finished = &Promise{}
	}
}

func (a *Animation) isFinished() bool { return a.PlayState() == "finished" }

// https://drafts.csswg.org/web-animations-1/#finish-notification-steps
func (a *Animation) notifyFinished() {
	a.notifying = false
	if a.isFinished() && !a.Finished.Settled {
		a.Finished.settle(false)
		a.queuePlaybackEvent("finish", a.scheduled(a.end()))
	}
}

func (a *Animation) queuePlaybackEvent(eventType string, scheduled float64) {
	e := &dom.Event{Type: eventType, Interface: "AnimationPlaybackEvent", Fields: map[string]any{}}
	if t := a.timeline.CurrentTime(); resolved(t) {
		e.Fields["timelineTime"] = t
	}
	if t := a.CurrentTime(); resolved(t) {
		e.Fields["currentTime"] = t
	}
	if a.timeline != nil {
		a.animator.queue(a, event{Event: e, target: a, scheduled: scheduled, rank: a.rank, owner: a.owner})
		return
	}
	a.queued++
	a.animator.window.QueueTask(tasksources.DOMManipulation, "animation "+eventType, func() {
		a.animator.window.Fire(a, e)
		a.queued--
	})
}
