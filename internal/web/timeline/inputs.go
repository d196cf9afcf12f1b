package timeline

import "slices"

// TimedEvents are the types of event that event timing counts.
//
// https://w3c.github.io/event-timing/#sec-events-exposed
var TimedEvents = []string{
	"auxclick", "click", "contextmenu", "dblclick", "mousedown", "mouseenter", "mouseleave", "mouseout", "mouseover",
	"mouseup", "pointerover", "pointerenter", "pointerdown", "pointerup", "pointercancel", "pointerout", "pointerleave",
	"gotpointercapture", "lostpointercapture", "touchstart", "touchend", "touchcancel", "keydown", "keypress", "keyup",
	"beforeinput", "input", "compositionstart", "compositionupdate", "compositionend", "dragstart", "dragend",
	"dragenter", "dragleave", "dragover", "drop",
}

// Inputs is what event timing has counted in one window. The zero value is nothing.
type Inputs struct {
	Counts       map[string]int // by the type of event
	Interactions int

	latest   int // the number of the latest interaction, which counts those of the page's other windows too
	sawFirst bool
}

// Interaction ids rise by this step from a start, as Chromium's do. Libraries count interactions by it.
const firstInteractionID, interactionIDStep = 1000, 7

// Count notes an event of an interaction, or of none if that is 0. It returns the interaction's id, and whether the
// event is the window's first input.
//
// https://w3c.github.io/event-timing/#sec-dispatch-pending
func (in *Inputs) Count(eventType string, interaction int) (id int, isFirst bool) {
	if in.Counts == nil {
		in.Counts = map[string]int{}
	}
	in.Counts[eventType]++
	if interaction > 0 {
		id = firstInteractionID + interactionIDStep*interaction
	}
	if interaction > in.latest {
		in.latest = interaction
		in.Interactions++
	}
	isFirst = !in.sawFirst && slices.Contains([]string{"pointerdown", "mousedown", "keydown", "click"}, eventType)
	in.sawFirst = in.sawFirst || isFirst
	return id, isFirst
}
