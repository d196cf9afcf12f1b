// Package elements gives HTML elements their behaviour: the values of form
// controls, focus, dialogs and popovers, and what a click activates.
//
// Time never moves here. The few events that come in a later task are queued through the [Host].
package elements

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/reflection"
	"github.com/loopsim/loopsim/internal/infra"
)

// A Host is an event loop, as elements need it.
type Host interface {
	dom.Host
	// QueueElementTask queues run on the DOM manipulation task source.
	QueueElementTask(element *dom.Node, name string, run func())
	// QueueLateEvent is QueueElementTask for an event that some browsers keep for the next frame.
	QueueLateEvent(element *dom.Node, name string, run func())
	Scripts
}

// Scripts is what forms need of a script engine.
type Scripts interface {
	// MatchesPattern tests a value against a pattern attribute, which is in JavaScript's syntax.
	MatchesPattern(pattern, value string) bool
	// FireFormData fires a formdata event, and returns the entries as its listeners have left them.
	FireFormData(form *dom.Node, entries []Entry) []Entry
}

// Page is the state that the elements of one document share.
type Page struct {
	// Frame is nil for a document that no frame has shown.
	Frame Frame
	// Follow, if set, follows a link.
	Follow func(link *dom.Node)
	// Submit, if set, sends a form.
	Submit func(Submission)
	// Deliver, if set, dispatches a click that a key or a label has made, as a part of the user's input.
	Deliver func(target *dom.Node, click *dom.Event)
	// Hovered and Pressed are where the pointer is, and where it went down. Target is what the URL's fragment names.
	Hovered, Pressed, Target *dom.Node
	// DesignMode makes the whole document editable.
	DesignMode bool

	focusState
	layers
	exposure
}

// ContentType is set on a document that is not text/html.
var ContentType dom.Key[string]

var pages dom.Key[Page]

// PageOf returns the state of a document.
func PageOf(d *dom.Document) *Page { return pages.Of(d.Node) }

// Changed runs the elements' own steps for a change to the DOM.
func Changed(host Host, c *dom.Change) {
	n := c.Target
	switch {
	case c.Moving:
	case c.Kind == dom.Attributes && c.Attribute.Namespace == "":
		attributeChanged(host, c)
	case c.Kind == dom.Created:
		if from := c.Previous; from != nil {
			copyState(from, n)
		}
		if n.Is("details") && n.HasAttr("open") {
			queueToggle(host, n, transition{open: true})
		}
	case c.Kind == dom.Inserted && n.IsElement():
		optionsChanged(n, n.Parent())
		if n.IsConnected() {
			for e := range n.ShadowIncluding() {
				inserted(host, e)
			}
		} else {
			yieldToOpenDetails(n)
		}
	case c.Kind == dom.Removed && n.IsElement():
		optionsChanged(n, c.Parent)
		if c.Parent.IsConnected() {
			page := PageOf(n.Document())
			page.dropDisconnectedFocus(c)
			page.dropDisconnectedLayers(host)
			page.dropDisconnectedNames(n)
		}
	}
}

func inserted(host Host, e *dom.Node) {
	if len(e.Attrs()) == 0 {
		return
	}
	if e.HasAttr("autofocus") {
		addAutofocusCandidate(e)
	}
	switch e.Name().Local {
	case "input":
		uncheckRestOfGroup(e)
	case "dialog":
		watchDialog(host, e)
	case "details":
		yieldToOpenDetails(e)
	case "embed", "form", "iframe", "img", "object":
		expose(e)
	}
}

func attributeChanged(host Host, c *dom.Change) {
	e := c.Target
	name := c.Attribute.Local
	if name == "name" || name == "id" {
		expose(e)
	}
	switch toggled := c.Absent == e.HasAttr(name); {
	case name == "open" && toggled && e.Is("details"):
		detailsToggled(host, e)
	case name == "name" && e.Is("details"):
		yieldToOpenDetails(e)
	case name == "open" && toggled && e.Is("dialog"):
		watchDialog(host, e)
	case name == "popover":
		popoverAttrChanged(host, e)
	case name == "type" && e.Is("input"):
		typeChanged(e, inputType(c.OldValue))
		uncheckRestOfGroup(e)
	case (name == "checked" || name == "name") && e.Is("input"):
		uncheckRestOfGroup(e)
	}
}

func isOneOf(e *dom.Node, names ...string) bool {
	return e.IsHTML() && slices.Contains(names, e.Name().Local)
}

// keyword returns the state of an enumerated attribute: one of the keywords, or "".
func keyword(e *dom.Node, attribute string, keywords ...string) string {
	if given := infra.Lower(e.Attr(attribute)); slices.Contains(keywords, given) {
		return given
	}
	return ""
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

// elementAttr returns the element that an attribute such as popovertarget names, or nil.
func elementAttr(e *dom.Node, attribute string) *dom.Node {
	return last(reflection.Elements(e, attribute))
}
