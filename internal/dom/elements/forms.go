package elements

import (
	"cmp"
	"iter"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/dom/parser"
)

// Form returns a control's form owner, or nil.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#form-owner
func Form(e *dom.Node) *dom.Node {
	if !e.HasAttr("form") || !e.IsConnected() {
		return cmp.Or(parser.FormOf(e), closest(e, "form"))
	}
	if form := e.Root().ElementByID(e.Attr("form")); form.Is("form") {
		return form
	}
	return nil
}

// FormThrough returns the form of the control that a label, a legend or an option belongs to, or nil.
func FormThrough(e *dom.Node) *dom.Node {
	var control *dom.Node
	switch {
	case e.Is("label"):
		control = Labelled(e)
	case e.Is("option"):
		control = closest(e, "select")
	case e.Parent().Is("fieldset"):
		control = e.Parent()
	}
	if control == nil || !IsListed(control) {
		return nil
	}
	return Form(control)
}

// https://html.spec.whatwg.org/multipage/forms.html#categories
func isSubmittable(e *dom.Node) bool {
	return isOneOf(e, "button", "input", "select", "textarea") || isCustomControl(e)
}

// IsListed reports whether e is one of the elements that a form lists.
func IsListed(e *dom.Node) bool {
	return isSubmittable(e) || isOneOf(e, "fieldset", "object", "output")
}

func isLabelable(e *dom.Node) bool {
	return e != nil && (isSubmittable(e) && !isInput(e, "hidden") || isOneOf(e, "meter", "output", "progress"))
}

func isButton(e *dom.Node) bool {
	return e.Is("button") || isInput(e, "submit", "image", "reset", "button")
}

func isSubmitButton(e *dom.Node) bool {
	return isButton(e) && (Type(e) == "submit" || Type(e) == "image")
}

// listed returns a live list of the controls of a form or a fieldset.
func listed(owner *dom.Node) *live.Collection {
	if owner.Is("fieldset") {
		return live.Shared(owner, "listed", live.Elements(owner, IsListed))
	}
	owned := func(e *dom.Node) bool { return IsListed(e) && Form(e) == owner }
	return live.Shared(owner, "listed", live.TreeElements(owner, owned, "form", "id"))
}

// Controls is that list as a script sees it: a form's has no image buttons.
//
// https://html.spec.whatwg.org/multipage/forms.html#dom-form-elements
func Controls(owner *dom.Node) *live.Collection {
	if owner.Is("fieldset") {
		return listed(owner)
	}
	owned := func(e *dom.Node) bool { return IsListed(e) && !isInput(e, "image") && Form(e) == owner }
	return live.Shared(owner, "controls", live.TreeElements(owner, owned, "form", "id", "type"))
}

// ControlsNamed returns a live list of the controls of a form that have an id or a name.
func ControlsNamed(form *dom.Node, name string) *live.Collection {
	named := func(e *dom.Node) bool {
		hasName := e.Attr("id") == name || e.Attr("name") == name
		return hasName && IsListed(e) && !isInput(e, "image") && Form(e) == form
	}
	return live.Shared(form, "controls "+name, live.TreeElements(form, named, "form", "id", "name", "type"))
}

// RadioValue returns the value of the first checked radio button among some controls, or "".
//
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#dom-radionodelist-value
func RadioValue(controls iter.Seq[*dom.Node]) string {
	if e := dom.Find(controls, func(e *dom.Node) bool { return isInput(e, "radio") && Checked(e) }); e != nil {
		return Value(e)
	}
	return ""
}

// SetRadioValue checks the first radio button that has a value.
func SetRadioValue(controls iter.Seq[*dom.Node], value string) {
	if e := dom.Find(controls, func(e *dom.Node) bool { return isInput(e, "radio") && Value(e) == value }); e != nil {
		SetChecked(e, true)
	}
}

// Labels returns a live list of a control's labels.
//
// https://html.spec.whatwg.org/multipage/forms.html#dom-lfe-labels
func Labels(e *dom.Node) *live.Collection {
	labels := func(label *dom.Node) bool { return label.Is("label") && Labelled(label) == e }
	return live.Shared(e, "labels", live.TreeElements(e, labels, "for", "id", "type"))
}

// Labelled returns the control that a label is for, or nil.
//
// https://html.spec.whatwg.org/multipage/forms.html#labeled-control
func Labelled(label *dom.Node) *dom.Node {
	if !label.HasAttr("for") {
		return dom.Find(label.Descendants(), isLabelable)
	}
	if e := label.Root().ElementByID(label.Attr("for")); isLabelable(e) {
		return e
	}
	return nil
}

// Reset gives a form's controls their defaults again.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-form-reset
func Reset(host Host, form *dom.Node) {
	state := controls.Of(form)
	if state.resetting {
		return
	}
	state.resetting = true
	if dom.Fire(host, form, &dom.Event{Type: "reset", Bubbles: true, Cancelable: true}) {
		for c := range listed(form).All() {
			resetControl(c)
		}
	}
	state.resetting = false
}

func resetControl(e *dom.Node) {
	c := controls.Of(e)
	*c = control{indeterminate: c.indeterminate, busy: c.busy, customError: c.customError, selection: c.selection}
	switch {
	case e.Is("select"):
		for _, option := range Options(e) {
			controls.Of(option).dirtyChecked = false
		}
	case e.Is("output"):
		resetOutput(e)
	case isCustomControl(e) && CustomOf(e).Reset != nil:
		CustomOf(e).Reset()
	}
	e.StateChanged()
}
