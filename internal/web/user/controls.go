package user

import (
	"fmt"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// A grip is the hold of a press on a list box or a text field.
type grip struct {
	control     *dom.Node
	onSelection bool // it is on selected text, which stays so until the click
}

// pressControl is the default action of a mousedown event on a native control, after the focus has moved.
func (p *press) pressControl(hadFocus bool) {
	target := p.element
	switch list := elements.SelectOf(target); {
	case inDisabledControl(target) || !target.IsConnected():
	case list != nil && !elements.IsListBox(list):
		if target.Is("option") {
			p.doubt(fmt.Errorf("the menu of %s was closed, so the click on an option opened it", list.Describe()))
		}
		elements.ToggleMenu(p.host, list)
	case list != nil && target.Is("option"):
		p.control = list
		elements.PressOption(target, false)
	case elements.IsTextField(target) && p.focus() == target:
		p.pressField(hadFocus)
	case elements.IsDateField(target):
		elements.ForgetSegment(target)
	}
}

// pressField places the caret, or on a second click selects a word.
func (p *press) pressField(hadFocus bool) {
	field := p.element
	offset := p.offsetIn(field, p.at)
	switch s := elements.Selection(field); {
	case p.clicks > 1:
		elements.SelectByUser(p.host, field, elements.WordAt(field, offset))
	case s.Start != s.End && !hadFocus:
		// BROWSERS: what a focus listener has selected stays so.
	case s.Start != s.End && offset >= s.Start && offset <= s.End:
		p.grip = grip{control: field, onSelection: true}
	default:
		p.control = field
		elements.SelectByUser(p.host, field, elements.TextSelection{Start: offset, End: offset})
	}
}

func (w *window) offsetIn(field *dom.Node, at geom.Vector) int {
	text := w.view.FieldText(field)
	return text.OffsetAt(at)
}

// dragControl is the default action of a mousemove event while the button is down.
func (p *press) dragControl(over hit) {
	switch control := p.control; {
	case control == nil || !control.IsConnected():
	case p.onSelection:
		p.doubt(fmt.Errorf("dragging the selected text of %s is not modelled", control.Describe()))
	case elements.IsTextField(control):
		elements.SelectByUser(p.host, control, elements.Selection(control).ExtendedTo(p.offsetIn(control, over.at)))
	case over.element.Is("option") && elements.SelectOf(over.element) == control:
		elements.PressOption(over.element, true)
	}
}

// releaseControl follows the mouseup event, whether that was cancelled or not.
func (p *press) releaseControl() {
	if p.control.Is("select") {
		elements.ReleaseOption(p.host, p.control)
	}
}

// clickControl follows the click event.
func (p *press) clickControl() {
	if p.onSelection && elements.IsTextField(p.control) {
		offset := p.offsetIn(p.control, p.at)
		elements.SelectByUser(p.host, p.control, elements.TextSelection{Start: offset, End: offset})
	}
}

// pressInMenu picks an option of an open menu, and reports whether the target is one. The page sees no mouse there.
func (w *window) pressInMenu(target *dom.Node) bool {
	list := elements.SelectOf(target)
	if !target.Is("option") || !elements.MenuIsOpen(list) {
		return false
	}
	if !elements.Disabled(target) {
		elements.ChooseFromMenu(w.host, list, target)
	}
	return true
}

// revealOption scrolls a list box to its active option.
func (w *window) revealOption(e *dom.Node) {
	if !elements.IsListBox(e) || !w.frame.Active() {
		return
	}
	if option := elements.ActiveOption(e); option != nil {
		w.view.ScrollIntoView(option, [2]layout.Alignment{"nearest", "nearest"}, layout.Instant)
	}
}
