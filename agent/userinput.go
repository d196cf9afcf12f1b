package agent

import (
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

// Click presses and releases the mouse's button on an element, as [Window.Interact] does.
func (w *Window) Click(at time.Duration, target *dom.Node) {
	w.Interact(at, target, userEvents("pointerdown", "mousedown"), userEvents("pointerup", "mouseup", "click"))
}

// Press presses and releases a key on an element, as [Window.Interact] does. The events have it in their field "key".
func (w *Window) Press(at time.Duration, target *dom.Node, key string) {
	events := userEvents("keydown", "keyup")
	for _, e := range events {
		e.Fields["key"] = key
	}
	w.Interact(at, target, events[:1], events[1:])
}

func userEvents(types ...string) (events []*dom.Event) {
	for _, name := range types {
		e := &dom.Event{Type: name, Bubbles: true, Cancelable: true, Composed: true, Fields: map[string]any{}}
		events = append(events, e)
	}
	return events
}

// Interact is one interaction of the user's, for a model with no layout. At a time, or now if that has passed, each
// list of events becomes a task that fires them at the target, as trusted. The scheduler treats them as input, they
// ask for a frame, and they count for INP. Nothing is hit-tested, focused or edited; a loopsim.Page's input does that.
func (w *Window) Interact(at time.Duration, target *dom.Node, tasks ...[]*dom.Event) {
	at = max(at, w.Loop.Now())
	interaction := 0 // numbered as it begins, since calls may come in any order
	for _, events := range tasks {
		if len(events) == 0 {
			continue
		}
		w.QueueAt(at, tasksources.UserInteraction, tasksources.Task{Name: events[0].Type, Run: func() {
			if interaction == 0 {
				interaction = w.Loop.NewInteraction()
			}
			for _, e := range events {
				w.fireInput(target, e, at, interaction)
			}
			w.Agent.NoteDiscreteInput()
			w.Rendering.Need(rendering.Paint)
		}})
	}
}

func (w *Window) fireInput(target *dom.Node, e *dom.Event, acted time.Duration, interaction int) {
	start := w.Loop.Now()
	w.Loop.Work(cost.InputEvent, 1)
	e.TimeStamp = acted
	w.Fire(target, e)
	w.Loop.Emit(nil, trace.Input{
		Type:            e.Type,
		Target:          target.Describe(),
		Acted:           acted,
		ProcessingStart: start,
		Cancelable:      e.Cancelable,
		Interaction:     interaction,
	})
}
