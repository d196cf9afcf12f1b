package elements

import (
	"fmt"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/keys"
)

// KeyDown is what a focused control other than a text field does when a key goes down. It reports whether that has used
// the key up, so that it neither types nor scrolls. An error says what is not modelled.
func KeyDown(host Host, e *dom.Node, k keys.Key) (handled bool, err error) {
	switch {
	case k.Value == " " && (isPressable(e) || isCheckable(e)):
		PageOf(e.Document()).setHeld(e)
	case k.Value == "Enter" && (isLink(e) || isSVG(e, "a")):
		Click(host, e, true)
		return true, nil
	case isInput(e, "radio"):
		return moveInGroup(host, e, k), nil
	case isInput(e, "range"):
		return stepSlider(host, e, k.Value), nil
	case e.Is("select"):
		return keyInSelect(host, e, k), nil
	case IsDateField(e) && k.Text == "":
		return keyInSegments(host, e, k)
	}
	return false, nil
}

// KeyPress is [KeyDown] for the keypress event of a character or of the Enter key.
func KeyPress(host Host, e *dom.Node, k keys.Key) (handled bool, err error) {
	isEnter := k.Value == "Enter"
	switch {
	case e.Is("select"):
		typeInSelect(host, e, k)
	case isEnter && isPressable(e):
		Click(host, e, true)
	case isEnter && e.Is("input"):
		Commit(host, e)
		if isInput(e, "search") {
			host.QueueElementTask(e, "search", func() { dom.Fire(host, e, &dom.Event{Type: "search", Bubbles: true}) })
		}
		submitFrom(host, e)
	case IsDateField(e):
		return keyInSegments(host, e, k)
	case isOneOf(e, "audio", "video"):
		return true, fmt.Errorf("the controls of %s are not modelled", e.Describe())
	default:
		return isPressable(e) || isCheckable(e), nil
	}
	return true, nil
}

// KeyUp ends the press of the Space key on a control. If the event was not cancelled, that clicks it.
func KeyUp(host Host, d *dom.Document, k keys.Key, cancelled bool) {
	page := PageOf(d)
	e := page.held
	if k.Value != " " || e == nil {
		return
	}
	page.setHeld(nil)
	if !cancelled && (!isInput(e, "radio") || !Checked(e)) {
		Click(host, e, true)
	}
}

func isPressable(e *dom.Node) bool { return isButton(e) || isSummary(e) || isInput(e, "file", "color") }

// setHeld makes the control that the Space key is down on :active.
func (s *focusState) setHeld(e *dom.Node) {
	if s.held != nil {
		s.held.StateChanged()
	}
	s.held = e
	if e != nil {
		e.StateChanged()
	}
}

func submitFrom(host Host, control *dom.Node) {
	// BROWSERS: in a form with no button, only a field submits.
	form := Form(control)
	if form != nil && (defaultButton(form) != nil || IsTextField(control) || IsDateField(control)) {
		SubmitImplicitly(host, form)
	}
}
