package elements

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

// layers are the dialogs and popovers that a document has open, each oldest first.
type layers struct {
	dialogs  []*dom.Node
	modals   []*dom.Node
	popovers []*dom.Node

	// https://html.spec.whatwg.org/multipage/interaction.html#close-watcher-manager
	groups     [][]*closeWatcher
	extra      int  // how many groups there may be, beyond one
	interacted bool // whether the user has earned another since the last watcher was made
	activated  bool // whether the page may still refuse a close request for the user's last action

	pressedPopover, pressedDialog *dom.Node // those around where the pointer went down
}

// A closeWatcher is what the Escape key closes.
//
// https://html.spec.whatwg.org/multipage/interaction.html#close-watcher
type closeWatcher struct {
	element *dom.Node
	enabled func() bool
	// request closes the element, unless refusable is set and the page refuses. It reports whether that did not.
	request func(refusable bool) bool
}

// https://html.spec.whatwg.org/multipage/interaction.html#establish-a-close-watcher
func (l *layers) watch(w *closeWatcher) {
	if len(l.groups) <= l.extra {
		l.groups = append(l.groups, nil)
	}
	newest := &l.groups[len(l.groups)-1]
	*newest = append(*newest, w)
	l.interacted = false
}

func (l *layers) unwatch(e *dom.Node) {
	for i := range l.groups {
		l.groups[i] = slices.DeleteFunc(l.groups[i], func(w *closeWatcher) bool { return w.element == e })
	}
	l.groups = slices.DeleteFunc(l.groups, func(group []*closeWatcher) bool { return len(group) == 0 })
}

// NoteActivation tells a document that the user has pressed a button, or else a key other than Escape.
//
// https://html.spec.whatwg.org/multipage/interaction.html#notify-the-close-watcher-manager-about-user-activation
func NoteActivation(d *dom.Document, byPointer bool) {
	page := PageOf(d)
	if !page.interacted {
		page.extra++
	}
	page.interacted = true
	page.activated = true
	page.ring.afterKey = page.ring.afterKey && !byPointer
}

// RequestClose is what the Escape key does: it closes the newest group of dialogs and popovers.
//
// https://html.spec.whatwg.org/multipage/interaction.html#process-close-watchers
func RequestClose(d *dom.Document) {
	page := PageOf(d)
	if len(page.groups) > 0 {
		for _, w := range slices.Backward(slices.Clone(page.groups[len(page.groups)-1])) {
			if w.enabled() && !w.request(page.activated && len(page.groups) <= page.extra) {
				page.activated = false
				break
			}
		}
	}
	page.extra = max(page.extra-1, 0)
}

// LightDismiss closes the popovers and dialogs that a click falls outside of. It is told of the press and the release.
//
// https://html.spec.whatwg.org/multipage/interactive-elements.html#run-light-dismiss-activities
func LightDismiss(host Host, target *dom.Node, down bool) {
	page := PageOf(target.Document())
	popover := page.clickedPopover(target)
	dialog := nearest(target, func(e *dom.Node) bool { return slices.Contains(page.dialogs, e) })
	if Inert(target) {
		dialog = nil // it is the backdrop that was hit
	}
	if down {
		page.pressedPopover = popover
		page.pressedDialog = dialog
		return
	}
	if popover == page.pressedPopover {
		page.hidePopoversAbove(host, popover, isDismissable)
	}
	top := last(page.dialogs)
	if top != nil && dialog == page.pressedDialog && dialog != top && ClosedBy(top) == "any" {
		cancelDialog(host, top, true, closing{})
	}
	page.pressedPopover = nil
	page.pressedDialog = nil
}

// dropDisconnectedLayers runs the removing steps of dialogs and popovers, which fire no event.
func (l *layers) dropDisconnectedLayers(host Host) {
	if len(l.dialogs)+len(l.modals)+len(l.popovers) == 0 {
		return
	}
	for _, e := range slices.Concat(l.dialogs, l.modals, l.popovers) {
		if !e.IsConnected() {
			l.modals = without(l.modals, e)
			l.popovers = without(l.popovers, e)
			l.unwatch(e)
			watchDialog(host, e)
		}
	}
}

// Blocker returns the modal dialog that makes the rest of a document inert, or nil.
//
// https://html.spec.whatwg.org/multipage/interaction.html#blocked-by-a-modal-dialog
func Blocker(d *dom.Document) *dom.Node { return last(PageOf(d).modals) }

// Inert reports whether the user can neither point at a node nor focus it.
//
// https://html.spec.whatwg.org/multipage/interaction.html#inert
func Inert(n *dom.Node) bool {
	blocker := Blocker(n.Document())
	found := nearest(n, func(e *dom.Node) bool { return e == blocker || e.IsHTML() && e.HasAttr("inert") })
	if found != blocker || found != nil && found.HasAttr("inert") {
		return true
	}
	frame := PageOf(n.Document()).Frame
	return frame != nil && frame.Container() != nil && Inert(frame.Container())
}

// nearest returns n or the closest node around it in the flat tree that matches, or nil.
func nearest(n *dom.Node, match func(*dom.Node) bool) *dom.Node {
	for n != nil && !match(n) {
		n = traversal.FlatParent(n)
	}
	return n
}

func last(nodes []*dom.Node) *dom.Node {
	if len(nodes) == 0 {
		return nil
	}
	return nodes[len(nodes)-1]
}

func without(nodes []*dom.Node, unwanted *dom.Node) []*dom.Node {
	return slices.DeleteFunc(nodes, func(n *dom.Node) bool { return n == unwanted })
}

// TopLayer returns the modal dialogs and then the popovers that are open, each oldest first.
//
// https://drafts.csswg.org/css-position-4/#top-layer
func TopLayer(d *dom.Document) []*dom.Node {
	return slices.Concat(PageOf(d).modals, PageOf(d).popovers)
}
