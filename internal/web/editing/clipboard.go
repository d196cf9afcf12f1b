package editing

import (
	"cmp"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/datatransfer"
)

// A Clipboard is the system's, which all the documents of a page share. The zero value is empty.
type Clipboard struct {
	items []datatransfer.Item
	// lacksMarkup is set if Chromium would have put the selection there as HTML too.
	lacksMarkup bool
}

// WriteText makes a text all that the clipboard has.
func (c *Clipboard) WriteText(text string) {
	*c = Clipboard{items: []datatransfer.Item{{Type: "text/plain", Text: text}}}
}

// Text returns the clipboard's plain text.
func (c *Clipboard) Text() string { return c.view().GetData("text/plain") }

func (c *Clipboard) view() *datatransfer.DataTransfer {
	return datatransfer.New(datatransfer.ReadOnly, c.items...)
}

// field returns the text field that has the focus, or nil.
func (ed *Editor) field() *dom.Node {
	if focused := elements.Focused(ed.document); focused != nil && elements.IsTextField(focused) {
		return focused
	}
	return nil
}

// clipboardTarget returns the element in which the selection starts.
func (ed *Editor) clipboardTarget() *dom.Node {
	r := ed.selection.Range()
	if field := ed.field(); field != nil || r == nil {
		return cmp.Or(field, ed.document.Body(), ed.document.Node)
	}
	start := r.Start
	if host := ed.Host(); host != nil {
		f := ed.readNearby(host)
		start = f.between(ed.selected(f)).Start
		if next := childAt(start); next.IsElement() {
			return next
		}
	}
	return cmp.Or(around(start.Node, nil, (*dom.Node).IsElement), ed.document.Node)
}

// https://w3c.github.io/clipboard-apis/#fire-a-clipboard-event
func (ed *Editor) fireClipboardEvent(eventType string, data *datatransfer.DataTransfer, fire Dispatcher) bool {
	data.EffectAllowed = "uninitialized"
	accepted := fire(ed.clipboardTarget(), &dom.Event{
		Type: eventType, Bubbles: true, Cancelable: true, Composed: true,
		Interface: "ClipboardEvent", Fields: map[string]any{"clipboardData": data},
	})
	data.Mode = datatransfer.Disabled
	return accepted
}

// Paste fires a paste event, and pastes into editable content. It reports whether the text field that has the focus
// is to take the clipboard's text, which is left to the caller.
//
// https://w3c.github.io/clipboard-apis/#paste-action
func (ed *Editor) Paste(fire Dispatcher) (intoField bool) {
	if ed.clipboard.lacksMarkup && ed.field() == nil {
		ed.gap("pasting the markup of a selection that was copied")
	}
	if !ed.fireClipboardEvent("paste", ed.clipboard.view(), fire) {
		return false
	}
	data := ed.clipboard.view()
	if len(data.Items()) > 0 {
		isMarkup := data.GetData("text/html") != ""
		ed.Request(Edit{Type: "insertFromPaste", Text: ed.clipboard.Text(), Transfer: data, IsMarkup: isMarkup}, fire)
	}
	return ed.field() != nil
}

// Copy fires a copy event, and copies what the page gives or else what is selected.
//
// https://w3c.github.io/clipboard-apis/#copy-action
func (ed *Editor) Copy(fire Dispatcher) { ed.copy("copy", fire) }

// Cut is [Editor.Copy] with a cut event, and deletes from editable content. It reports whether the text field that
// has the focus is to lose its selection, which is left to the caller.
//
// https://w3c.github.io/clipboard-apis/#cut-action
func (ed *Editor) Cut(fire Dispatcher) (fromField bool) {
	if !ed.copy("cut", fire) {
		return false
	}
	ed.Request(Edit{Type: "deleteByCut"}, fire)
	return ed.field() != nil
}

func (ed *Editor) copy(eventType string, fire Dispatcher) (tookSelection bool) {
	if field := ed.field(); field != nil && elements.Type(field) == "password" {
		return false
	}
	data := datatransfer.New(datatransfer.ReadWrite)
	if !ed.fireClipboardEvent(eventType, data, fire) {
		if items := data.Contents(); len(items) > 0 {
			*ed.clipboard = Clipboard{items: items}
		}
		return false
	}
	var text string
	field := ed.field()
	mayChange := ed.Host() != nil
	if field != nil {
		text = elements.SelectedText(field)
		mayChange = elements.Editable(field)
	} else {
		text = ed.selection.Text(ed.view.SelectedText)
	}
	isEmpty := field != nil && text == "" || field == nil && ed.selection.Type() != "Range"
	if isEmpty || eventType == "cut" && !mayChange {
		return false
	}
	ed.clipboard.WriteText(strings.ReplaceAll(text, noBreakSpace, " "))
	ed.clipboard.lacksMarkup = field == nil
	return true
}
