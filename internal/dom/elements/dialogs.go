package elements

import (
	"cmp"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

type dialogState struct {
	returnValue       string
	previouslyFocused *dom.Node
	cancelling        bool
}

var dialogs dom.Key[dialogState]

// ReturnValue returns a dialog's return value, to read or set.
func ReturnValue(dialog *dom.Node) *string { return &dialogs.Of(dialog).returnValue }

func isModal(dialog *dom.Node) bool { return slices.Contains(PageOf(dialog.Document()).modals, dialog) }

// ClosedBy returns what closes a dialog: "any", "closerequest" or "none".
//
// https://html.spec.whatwg.org/multipage/interactive-elements.html#computed-closed-by-state
func ClosedBy(dialog *dom.Node) string {
	given := keyword(dialog, "closedby", "any", "closerequest", "none")
	if isModal(dialog) {
		return cmp.Or(given, "closerequest")
	}
	return cmp.Or(given, "none")
}

// watchDialog keeps a dialog on its document's lists for as long as it is open and connected.
//
// https://html.spec.whatwg.org/multipage/interactive-elements.html#dialog-setup-steps
func watchDialog(host Host, dialog *dom.Node) {
	page := PageOf(dialog.Document())
	switch open := dialog.Is("dialog") && dialog.HasAttr("open") && dialog.IsConnected(); {
	case open == slices.Contains(page.dialogs, dialog):
	case open:
		page.dialogs = append(page.dialogs, dialog)
		page.watch(&closeWatcher{
			element: dialog,
			enabled: func() bool { return ClosedBy(dialog) != "none" },
			request: func(refusable bool) bool { return cancelDialog(host, dialog, refusable, closing{}) },
		})
	default:
		page.dialogs = without(page.dialogs, dialog)
		page.unwatch(dialog)
	}
}

// ShowDialog opens a dialog. source, which may be nil, is the button that asked for that.
//
// https://html.spec.whatwg.org/multipage/interactive-elements.html#show-a-modal-dialog
func ShowDialog(host Host, dialog *dom.Node, modal bool, source *dom.Node) error {
	if dialog.HasAttr("open") && isModal(dialog) == modal {
		return nil
	}
	if err := checkDialog(dialog, modal); err != nil {
		return err
	}
	opening := transition{open: true, source: source}
	if !opening.announce(host, dialog) || checkDialog(dialog, modal) != nil {
		return nil
	}
	queueToggle(host, dialog, opening)
	page := PageOf(dialog.Document())
	if modal {
		page.modals = append(without(page.modals, dialog), dialog)
		dialog.StateChanged()
	}
	dialog.SetAttr("open", "")
	dialogs.Of(dialog).previouslyFocused = page.focused
	page.hidePopoversAbove(host, page.ancestorPopover(dialog, nil), isDismissable)
	focusDialog(host, dialog)
	return nil
}

func checkDialog(dialog *dom.Node, modal bool) error {
	switch {
	case dialog.HasAttr("open"):
		return dom.Errorf("InvalidStateError", "the dialog is already open in the other way")
	case modal && (!dialog.IsConnected() || !dialog.Document().FullyActive()):
		return dom.Errorf("InvalidStateError", "the dialog is not in an active document")
	case modal && IsShowing(dialog):
		return dom.Errorf("InvalidStateError", "the dialog is open as a popover")
	}
	return nil
}

// https://html.spec.whatwg.org/multipage/interactive-elements.html#dialog-focusing-steps
func focusDialog(host Host, dialog *dom.Node) {
	d := dialog.Document()
	if !dialog.IsConnected() || !d.FullyActive() {
		return
	}
	PageOf(d).Frame.UpdateStyle()
	control := dialog
	if !dialog.HasAttr("autofocus") {
		control = cmp.Or(focusDelegate(dialog), dialog)
	}
	Focus(host, control)
	if focused := PageOf(d).focused; focused != nil && Inert(focused) {
		Unfocus(host, d)
	}
	endAutofocus(d)
}

// A closing says with which result, if any, and at whose request a dialog closes.
type closing struct {
	result *string
	source *dom.Node
}

// CloseDialog closes a dialog that is open. result may be nil.
func CloseDialog(host Host, dialog *dom.Node, result *string) {
	closeDialog(host, dialog, closing{result: result})
}

// https://html.spec.whatwg.org/multipage/interactive-elements.html#close-the-dialog
func closeDialog(host Host, dialog *dom.Node, c closing) {
	if !dialog.HasAttr("open") {
		return
	}
	to := transition{source: c.source}
	to.announce(host, dialog)
	if !dialog.HasAttr("open") {
		return
	}
	queueToggle(host, dialog, to)
	page := PageOf(dialog.Document())
	wasModal := isModal(dialog)
	page.modals = without(page.modals, dialog)
	dialog.RemoveAttr("open")
	state := dialogs.Of(dialog)
	if c.result != nil {
		state.returnValue = *c.result
	}
	previous := state.previouslyFocused
	state.previouslyFocused = nil
	if previous != nil && (wasModal || traversal.FlatContains(dialog, page.focused)) {
		FocusInPlace(host, previous)
	}
	host.QueueLateEvent(dialog, "close", func() { dom.Fire(host, dialog, &dom.Event{Type: "close"}) })
}

// RequestDialogClose closes a dialog unless its cancel event is cancelled. result may be nil.
//
// https://html.spec.whatwg.org/multipage/interactive-elements.html#dom-dialog-requestclose
func RequestDialogClose(host Host, dialog *dom.Node, result *string) {
	cancelDialog(host, dialog, true, closing{result: result})
}

// cancelDialog reports whether the page has not refused.
//
// https://html.spec.whatwg.org/multipage/interaction.html#close-watcher-request-close
func cancelDialog(host Host, dialog *dom.Node, refusable bool, c closing) bool {
	state := dialogs.Of(dialog)
	d := dialog.Document()
	if state.cancelling || !d.FullyActive() || !slices.Contains(PageOf(d).dialogs, dialog) {
		return true
	}
	state.cancelling = true
	agreed := dom.Fire(host, dialog, &dom.Event{Type: "cancel", Cancelable: refusable})
	state.cancelling = false
	if agreed {
		closeDialog(host, dialog, c)
	}
	return agreed
}
