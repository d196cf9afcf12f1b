package user

import (
	"fmt"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// pressControl is the default action of a mousedown event on a native control, after the focus has moved. The point is
// in the window's viewport.
func (w *window) pressControl(target *dom.Node, at geom.Vector, clicks int) {
	w.gripped = nil
	switch list := elements.SelectOf(target); {
	case inDisabledControl(target) || !target.IsConnected():
	case list != nil && !elements.IsListBox(list):
		if target.Is("option") {
			w.doubt(fmt.Errorf("the menu of %s was closed, so the click on an option opened it", list.Describe()))
		}
		elements.ToggleMenu(w.host, list)
	case list != nil && target.Is("option"):
		w.gripped = list
		elements.PressOption(target, false)
	case elements.IsTextField(target) && w.focus() == target:
		w.gripped = target
		w.placeCaret(target, at, clicks)
	case elements.IsDateField(target):
		elements.ForgetSegment(target)
	case target.Is("input") && slices.Contains([]string{"file", "color"}, elements.Type(target)):
		w.doubt(fmt.Errorf("the picker of %s is not modelled", target.Describe()))
	}
}

// dragControl is the default action of a mousemove event while the button is down.
func (w *window) dragControl(over *dom.Node, at geom.Vector) {
	switch control := w.gripped; {
	case control == nil || !control.IsConnected():
	case control.Is("select"):
		if over.Is("option") && elements.SelectOf(over) == control {
			elements.PressOption(over, true)
		}
	case elements.IsTextField(control):
		text := w.view.FieldText(control)
		elements.SelectByUser(w.host, control, elements.Selection(control).ExtendedTo(text.OffsetAt(at)))
	}
}

// releaseControl follows the mouseup event, whether that was cancelled or not.
func (w *window) releaseControl() {
	control := w.gripped
	w.gripped = nil
	if control.Is("select") {
		elements.ReleaseOption(w.host, control)
	}
}

func (w *window) placeCaret(field *dom.Node, at geom.Vector, clicks int) {
	text := w.view.FieldText(field)
	offset := text.OffsetAt(at)
	s := elements.TextSelection{Start: offset, End: offset}
	if clicks > 1 {
		s = elements.WordAt(field, offset)
	}
	elements.SelectByUser(w.host, field, s)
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
