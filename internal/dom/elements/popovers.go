package elements

import (
	"cmp"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

type popoverState struct {
	mode              string // as of when it was shown
	previouslyFocused *dom.Node
	changing          bool // whether it is being shown or hidden
}

var popovers dom.Key[popoverState]

// PopoverMode returns "auto", "hint" or "manual", or "" if e is not a popover.
func PopoverMode(e *dom.Node) string {
	switch {
	case !e.HasAttr("popover"):
		return ""
	case e.Attr("popover") == "":
		return "auto"
	}
	return cmp.Or(keyword(e, "popover", "auto", "hint"), "manual")
}

// IsShowing reports whether e is a popover that is open.
func IsShowing(e *dom.Node) bool { return slices.Contains(PageOf(e.Document()).popovers, e) }

func isDismissable(popover *dom.Node) bool { return popovers.Of(popover).mode != "manual" }
func isHint(popover *dom.Node) bool        { return popovers.Of(popover).mode == "hint" }

// checkPopover reports whether a popover has yet to be opened, or closed, and can be.
//
// https://html.spec.whatwg.org/multipage/popover.html#check-popover-validity
func checkPopover(e *dom.Node, open bool) (bool, error) {
	switch {
	case PopoverMode(e) == "":
		return false, dom.Errorf("NotSupportedError", "the element has no popover attribute")
	case IsShowing(e) == open:
		return false, nil
	case !e.IsConnected() || !e.Document().FullyActive() || isModal(e):
		return false, dom.Errorf("InvalidStateError", "the popover is a modal dialog, or is not in an active document")
	}
	return true, nil
}

// SetShowing shows or hides a popover. source, which may be nil, is the element that asked for that.
func SetShowing(host Host, e *dom.Node, open bool, source *dom.Node) error {
	if due, err := checkPopover(e, open); !due {
		return err
	}
	if open {
		return showPopover(host, e, source)
	}
	hidePopover(host, e, source, true)
	return nil
}

// https://html.spec.whatwg.org/multipage/popover.html#show-popover
func showPopover(host Host, e, source *dom.Node) error {
	state := popovers.Of(e)
	if state.changing {
		return nil
	}
	state.changing = true
	defer func() { state.changing = false }()
	opening := transition{open: true, source: source}
	if !opening.announce(host, e) {
		return nil
	}
	page := PageOf(e.Document())
	switch PopoverMode(e) {
	case "auto":
		page.hidePopoversAbove(host, page.ancestorPopover(e, source), isDismissable)
	case "hint":
		page.hidePopoversAbove(host, page.ancestorPopover(e, source), isHint)
	}
	if due, err := checkPopover(e, true); !due || page != PageOf(e.Document()) {
		return err
	}
	state.mode = PopoverMode(e)
	state.previouslyFocused = nil
	if isDismissable(e) {
		if !slices.ContainsFunc(page.popovers, isDismissable) {
			state.previouslyFocused = page.focused
		}
		page.watch(&closeWatcher{
			element: e,
			enabled: func() bool { return true },
			request: func(bool) bool { return SetShowing(host, e, false, nil) == nil },
		})
	}
	page.popovers = append(page.popovers, e)
	e.StateChanged()
	focusPopover(host, e)
	queueToggle(host, e, opening)
	return nil
}

// https://html.spec.whatwg.org/multipage/popover.html#popover-focusing-steps
func focusPopover(host Host, e *dom.Node) {
	control := e
	switch {
	case e.Is("dialog"):
		focusDialog(host, e)
		return
	case !e.HasAttr("autofocus"):
		control = autofocusDelegate(e)
	}
	if control != nil {
		Focus(host, control)
		endAutofocus(e.Document())
	}
}

// https://html.spec.whatwg.org/multipage/popover.html#hide-popover-algorithm
func hidePopover(host Host, e, source *dom.Node, restoresFocus bool) {
	state := popovers.Of(e)
	page := PageOf(e.Document())
	// A listener that hides the popover again gets no event.
	if !state.changing {
		state.changing = true
		if isDismissable(e) {
			page.hidePopoversAbove(host, e, isDismissable)
		}
		to := transition{source: source}
		to.announce(host, e)
		state.changing = false
		if IsShowing(e) {
			queueToggle(host, e, to)
		}
	}
	page.popovers = without(page.popovers, e)
	page.unwatch(e)
	e.StateChanged()
	previous := state.previouslyFocused
	state.previouslyFocused = nil
	if previous != nil && restoresFocus && e.ShadowContains(page.focused) {
		FocusInPlace(host, previous)
	}
}

// hidePopoversAbove hides those of a kind that were shown after one, or all of that kind if it is nil.
//
// https://html.spec.whatwg.org/multipage/popover.html#hide-all-popovers-until
func (l *layers) hidePopoversAbove(host Host, kept *dom.Node, kind func(*dom.Node) bool) {
	above := slices.Clone(l.popovers[slices.Index(l.popovers, kept)+1:])
	for _, e := range slices.Backward(above) {
		if kind(e) && IsShowing(e) {
			hidePopover(host, e, nil, false)
		}
	}
}

// ancestorPopover returns the newest dismissable popover that is around an element or its source, or nil.
//
// https://html.spec.whatwg.org/multipage/popover.html#topmost-popover-ancestor
func (l *layers) ancestorPopover(e, source *dom.Node) *dom.Node {
	for _, p := range slices.Backward(l.popovers) {
		if isDismissable(p) && (traversal.FlatContains(p, e) || traversal.FlatContains(p, source)) {
			return p
		}
	}
	return nil
}

// clickedPopover is [layers.ancestorPopover] for a click, which may also be on the button of a popover.
//
// https://html.spec.whatwg.org/multipage/popover.html#topmost-clicked-popover
func (l *layers) clickedPopover(target *dom.Node) *dom.Node {
	if len(l.popovers) == 0 {
		return nil
	}
	var invoked *dom.Node
	if button := nearest(target, isButton); button != nil {
		invoked = cmp.Or(elementAttr(button, "commandfor"), elementAttr(button, "popovertarget"))
	}
	return l.ancestorPopover(target, invoked)
}

func popoverAttrChanged(host Host, e *dom.Node) {
	if IsShowing(e) && popovers.Of(e).mode != PopoverMode(e) {
		hidePopover(host, e, nil, true)
	}
}
