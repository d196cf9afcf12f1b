package elements

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/live"
)

// A transition is an element's opening or closing, and the element that asked for it, if any.
type transition struct {
	open   bool
	source *dom.Node
}

func (t transition) event(eventType string, wasOpen bool) *dom.Event {
	state := func(open bool) string {
		if open {
			return "open"
		}
		return "closed"
	}
	return &dom.Event{
		Type:      eventType,
		Interface: "ToggleEvent",
		Fields:    map[string]any{"oldState": state(wasOpen), "newState": state(t.open), "source": t.source},
	}
}

// announce fires beforetoggle, and reports whether that was not cancelled. Only an opening can be.
func (t transition) announce(host Host, e *dom.Node) bool {
	before := t.event("beforetoggle", !t.open)
	before.Cancelable = t.open
	return dom.Fire(host, e, before)
}

type toggleTracker struct {
	latest  int
	pending bool
	wasOpen bool
}

var toggles dom.Key[toggleTracker]

// queueToggle fires one event for any number of changes, from the place in the queue of the last.
//
// https://html.spec.whatwg.org/multipage/interactive-elements.html#queue-a-details-toggle-event-task
func queueToggle(host Host, e *dom.Node, to transition) {
	t := toggles.Of(e)
	if !t.pending {
		t.pending = true
		t.wasOpen = !to.open
	}
	t.latest++
	this := t.latest
	host.QueueElementTask(e, "toggle", func() {
		if t.latest == this {
			t.pending = false
			dom.Fire(host, e, to.event("toggle", t.wasOpen))
		}
	})
}

// https://html.spec.whatwg.org/multipage/interactive-elements.html#the-details-element:concept-element-attributes-change-ext
func detailsToggled(host Host, details *dom.Node) {
	queueToggle(host, details, transition{open: details.HasAttr("open")})
	if other := openRival(details); other != nil {
		other.RemoveAttr("open")
	}
}

// https://html.spec.whatwg.org/multipage/interactive-elements.html#ensure-details-exclusivity-by-closing-the-given-element-if-needed
func yieldToOpenDetails(e *dom.Node) {
	if openRival(e) != nil {
		e.RemoveAttr("open")
	}
}

// openRival returns another open member of the group of an open details element, or nil.
func openRival(e *dom.Node) *dom.Node {
	if !e.Is("details") || !e.HasAttr("open") || e.Attr("name") == "" {
		return nil
	}
	return dom.Find(live.ByTagName(e.Root(), "details").All(), func(other *dom.Node) bool {
		return other != e && other.HasAttr("open") && other.Attr("name") == e.Attr("name")
	})
}

func isSummary(e *dom.Node) bool {
	return e.Is("summary") && e.Parent().Is("details") && firstChild(e.Parent(), "summary") == e
}

// https://html.spec.whatwg.org/multipage/interactive-elements.html#the-summary-element:activation-behaviour
func pressSummary(summary *dom.Node) {
	switch details := summary.Parent(); {
	case !isSummary(summary):
	case details.HasAttr("open"):
		details.RemoveAttr("open")
	default:
		details.SetAttr("open", "")
	}
}
