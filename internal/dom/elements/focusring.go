package elements

import "github.com/loopsim/loopsim/dom"

// ring decides whether the focused element matches :focus-visible, by Chromium's rules.
//
// https://drafts.csswg.org/selectors-4/#the-focus-visible-pseudo
type ring struct {
	visible   bool
	fromMouse bool // whether it was the mouse, and not a key, that last gave an element the focus
	afterKey  bool // whether a key has gone down since the mouse did
}

func (r *ring) moveTo(e *dom.Node) {
	takesText := IsTextField(e) || IsDateField(e) || e.Is("select") || EditingHost(e) != nil
	r.visible = takesText || r.afterKey || !r.fromMouse
}

// NoteKey tells a document that a key has gone down that is no shortcut.
func NoteKey(d *dom.Document) {
	page := PageOf(d)
	page.ring.afterKey = true
	if page.focused != nil {
		ShowFocus(page.focused, true)
	}
}

// ShowFocus says whether an element matches :focus-visible, if it has the focus.
func ShowFocus(e *dom.Node, visible bool) {
	if page := PageOf(e.Document()); page.focused == e && page.ring.visible != visible {
		page.ring.visible = visible
		e.StateChanged()
	}
}
