// Package elements gives HTML elements their behaviour: the values of form
// controls, focus, and what a click activates.
//
// Time never moves here. The few events that come in a later task are queued through the [Host].
package elements

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/markup"
)

// A Host is an event loop, as elements need it.
type Host interface {
	dom.Host
	// QueueElementTask queues run on the DOM manipulation task source.
	QueueElementTask(element *dom.Node, name string, run func())
	// Gap notes that the page met something that is not modelled.
	Gap(name, text string)
}

// Page is the state that the elements of one document share.
type Page struct {
	// Frame is nil for a document that no frame has shown.
	Frame Frame
	// Follow, if set, follows a link.
	Follow func(link *dom.Node)
	// Submit, if set, sends a form.
	Submit func(form *dom.Node)
	// Hovered and Pressed are where the pointer is, and where it went down. Target is what the URL's fragment names.
	Hovered, Pressed, Target *dom.Node

	focused   *dom.Node
	autofocus []*dom.Node
	focusSet  bool // whether anything has had focus
}

// ContentType is set on a document that is not text/html.
var ContentType dom.Key[string]

var pages dom.Key[Page]

// PageOf returns the state of a document.
func PageOf(d *dom.Document) *Page { return pages.Of(d.Node) }

// Changed runs the elements' own steps for a change to the DOM.
func Changed(host Host, c dom.Change) {
	n := c.Target
	switch {
	case c.Kind == dom.Attributes && c.Attribute.Namespace == "":
		attributeChanged(host, n, c.Attribute.Local, c.Absent)
	case c.Kind == dom.Created:
		if from := c.Previous; from != nil && controls.Peek(from) != nil {
			*controls.Of(n) = *controls.Peek(from)
		}
		if from := c.Previous; from != nil && Is.Peek(from) != nil {
			*Is.Of(n) = *Is.Peek(from)
		} else if from == nil && n.HasAttr("is") {
			*Is.Of(n) = n.Attr("is")
		}
		if n.HasAttr("open") {
			attributeChanged(host, n, "open", true)
		}
	case c.Kind == dom.Inserted && n.IsConnected() && n.IsElement():
		for e := n; e != nil; e = e.Following(n) {
			inserted(e)
		}
	case c.Kind == dom.Removed && c.Parent.IsConnected():
		if page := PageOf(n.Document()); page.focused != nil && !page.focused.IsConnected() {
			page.focused = nil // with no blur event, as the standard has it
		}
	}
}

func inserted(e *dom.Node) {
	if len(e.Attrs()) == 0 {
		return
	}
	if e.HasAttr("autofocus") {
		addAutofocusCandidate(e)
	}
	if e.Is("input") {
		uncheckRestOfGroup(e)
	}
}

func attributeChanged(host Host, e *dom.Node, name string, wasAbsent bool) {
	switch {
	case name == "open" && e.Is("details") && wasAbsent == e.HasAttr("open"):
		queueToggle(host, e, !wasAbsent, wasAbsent)
	case (name == "checked" || name == "name" || name == "type") && e.Is("input"):
		uncheckRestOfGroup(e)
	}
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
func queueToggle(host Host, e *dom.Node, wasOpen, open bool) {
	t := toggles.Of(e)
	if !t.pending {
		t.pending = true
		t.wasOpen = wasOpen
	}
	t.latest++
	this := t.latest
	host.QueueElementTask(e, "toggle", func() {
		if t.latest == this {
			t.pending = false
			dom.Fire(host, e, toggleEvent("toggle", t.wasOpen, open))
		}
	})
}

func toggleEvent(eventType string, wasOpen, open bool) *dom.Event {
	state := func(open bool) string {
		if open {
			return "open"
		}
		return "closed"
	}
	return &dom.Event{
		Type:      eventType,
		Interface: "ToggleEvent",
		Fields:    map[string]any{"oldState": state(wasOpen), "newState": state(open)},
	}
}

// Is holds the name that a built-in element was given to be customized by.
//
// https://dom.spec.whatwg.org/#concept-element-is-value
var Is dom.Key[string]

// CustomName returns the name of the definition that would make e a custom element, or "".
func CustomName(e *dom.Node) string {
	switch is := Is.Peek(e); {
	case !e.IsHTML():
		return ""
	case markup.IsCustomName(e.Name().Local):
		return e.Name().Local
	case is != nil:
		return *is
	}
	return ""
}

// Upgraded marks the elements that have become custom.
var Upgraded dom.Key[struct{}]

// InState reports whether an element matches a pseudo-class of state.
//
// https://html.spec.whatwg.org/multipage/semantics-other.html#pseudo-classes
func InState(e *dom.Node, state string) bool {
	page := PageOf(e.Document())
	switch state {
	case "checked":
		return e.Is("input") && isCheckable(e) && Checked(e) || e.Is("option") && Selected(e)
	case "default":
		return e.Is("input") && e.HasAttr("checked") || e.Is("option") && e.HasAttr("selected")
	case "indeterminate":
		return e.Is("input") && *Indeterminate(e)
	case "disabled":
		return Disabled(e)
	case "enabled":
		return canBeDisabled(e) && !Disabled(e)
	case "required", "optional":
		return isOneOf(e, "input", "select", "textarea") && e.HasAttr("required") == (state == "required")
	case "valid", "invalid":
		return isOneOf(e, "input", "select", "textarea", "form") && Valid(e) == (state == "valid")
	case "read-write", "read-only":
		return Editable(e) == (state == "read-write")
	case "placeholder-shown":
		return IsTextField(e) && e.HasAttr("placeholder") && Value(e) == ""
	case "focus":
		return page.focused != nil && dom.Retarget(page.focused, e) == dom.Target(e) && page.Frame.HasFocus()
	case "focus-visible":
		return page.focused == e && IsTextField(e)
	case "focus-within":
		return e.ShadowContains(page.focused)
	case "hover":
		return e.ShadowContains(page.Hovered)
	case "active":
		return e.ShadowContains(page.Pressed)
	case "target":
		return e == page.Target
	case "open":
		return isOneOf(e, "details", "dialog") && e.HasAttr("open")
	case "popover-open":
		return IsShowing(e)
	case "defined":
		return !e.IsHTML() || CustomName(e) == "" && Is.Peek(e) == nil || Upgraded.Peek(e) != nil
	}
	return false
}

func isOneOf(e *dom.Node, names ...string) bool {
	return e.IsHTML() && slices.Contains(names, e.Name().Local)
}

// closest returns the nearest ancestor with a local name, or nil.
func closest(n *dom.Node, local string) *dom.Node {
	for n = n.Parent(); n != nil && !n.Is(local); {
		n = n.Parent()
	}
	return n
}

func firstChild(parent *dom.Node, local string) *dom.Node {
	return dom.Find(parent.Children(), func(c *dom.Node) bool { return c.Is(local) })
}
