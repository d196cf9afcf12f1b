package elements

import "github.com/loopsim/loopsim/dom"

var showing dom.Key[bool]

// IsShowing reports whether e is a popover that is open.
func IsShowing(e *dom.Node) bool {
	open := showing.Peek(e)
	return open != nil && *open && e.HasAttr("popover") && e.IsConnected()
}

// SetShowing shows or hides a popover. It neither moves the focus nor dismisses other popovers.
//
// https://html.spec.whatwg.org/multipage/popover.html#show-popover
func SetShowing(host Host, e *dom.Node, open bool) error {
	switch {
	case !e.HasAttr("popover"):
		return dom.Errorf("NotSupportedError", "the element has no popover attribute")
	case IsShowing(e) == open:
		return nil
	case !e.IsConnected():
		return dom.Errorf("InvalidStateError", "the popover is not in a document")
	}
	before := toggleEvent("beforetoggle", !open, open)
	before.Cancelable = open
	if dom.Fire(host, e, before) {
		*showing.Of(e) = open
		e.StateChanged()
		queueToggle(host, e, !open, open)
	}
	return nil
}
