package web

import (
	"slices"

	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/responsiveness"
	"github.com/loopsim/loopsim/internal/web/timeline"
)

type eventCounts struct{}

func (eventCounts) InterfaceName() string { return "EventCounts" }

func (r *Realm) inputs() *timeline.Inputs {
	return stateOf(r, func() *timeline.Inputs { return &timeline.Inputs{} })
}

// https://w3c.github.io/event-timing/#sec-event-counts
func defineEventCounts(c class[eventCounts]) {
	isTimed := func(a call) bool { return slices.Contains(timeline.TimedEvents, a.Arg(0).String()) }
	c.Get("size", func(eventCounts) any { return len(timeline.TimedEvents) })
	c.Method("has", func(_ eventCounts, a call) any { return isTimed(a) })
	c.Method("get", func(_ eventCounts, a call) any {
		if !isTimed(a) {
			return webidl.Undefined
		}
		return c.r.inputs().Counts[a.Arg(0).String()]
	})
	c.PairIterable(func(_ eventCounts, index int) (key, item any, ok bool) {
		if index >= len(timeline.TimedEvents) {
			return nil, nil, false
		}
		return timeline.TimedEvents[index], c.r.inputs().Counts[timeline.TimedEvents[index]], true
	})
}

// https://w3c.github.io/event-timing/#sec-dispatch-pending
func (r *Realm) addEventTiming(e responsiveness.Event) {
	id, isFirst := r.inputs().Count(e.Type, e.Interaction)
	target := e.Node
	details := dict{
		{"processingStart", r.timestamp(e.ProcessingStart)}, {"processingEnd", r.timestamp(e.ProcessingEnd)},
		{"cancelable", e.Cancelable}, {"interactionId", id},
		{"target", func() any {
			return nodeIf(target != nil && target.IsConnected() && target.Root().Shadow() == nil, target)
		}},
	}
	span := responsiveness.Span{Start: e.Start, Duration: e.Rounded()}
	r.timeline().Add(r.newEntry(e.Type, "event", span, details))
	if isFirst {
		r.timeline().Add(r.newEntry(e.Type, "first-input", span, details))
	}
}
