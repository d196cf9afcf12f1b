package elements

import (
	"regexp"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/infra"
)

// Form returns a control's form owner, or nil.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#form-owner
func Form(e *dom.Node) *dom.Node {
	if !e.HasAttr("form") || !e.IsConnected() {
		return closest(e, "form")
	}
	if form := e.Root().ElementByID(e.Attr("form")); form.Is("form") {
		return form
	}
	return nil
}

// Controls returns a live list of a form's controls.
func Controls(form *dom.Node) *live.Collection {
	owned := func(e *dom.Node) bool {
		return isOneOf(e, "button", "fieldset", "input", "output", "select", "textarea") && Form(e) == form
	}
	return live.Shared(form, "controls", live.TreeElements(form, owned, "form", "id"))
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
	labelable := func(e *dom.Node) bool {
		return e != nil && isOneOf(e, "button", "input", "meter", "output", "progress", "select", "textarea") &&
			Type(e) != "hidden"
	}
	if !label.HasAttr("for") {
		return dom.Find(label.Descendants(), labelable)
	}
	if e := label.Root().ElementByID(label.Attr("for")); labelable(e) {
		return e
	}
	return nil
}

var emailAddress = regexp.MustCompile(`^[^\s@]+@[a-zA-Z0-9]([a-zA-Z0-9.-]*[a-zA-Z0-9])?$`)

// Valid reports whether a control, or each control of a form, meets its constraints.
//
// NOT MODELLED: step, URL syntax, and patterns that Go's regular expressions cannot express.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-fv-valid
func Valid(e *dom.Node) bool {
	if e.Is("form") {
		return dom.Find(Controls(e).All(), func(c *dom.Node) bool { return !Valid(c) }) == nil
	}
	value := Value(e)
	switch {
	case Disabled(e) || e.HasAttr("readonly") || !isOneOf(e, "input", "select", "textarea"):
		return true
	case *CustomError(e) != "":
		return false
	case Type(e) == "radio":
		return !e.HasAttr("required") || slices.ContainsFunc(radioGroup(e), Checked)
	case Type(e) == "checkbox":
		return !e.HasAttr("required") || Checked(e)
	case value == "":
		return !e.HasAttr("required")
	case Type(e) == "email" && !emailAddress.MatchString(value):
		return false
	case Type(e) == "number":
		number := parseNumber(value, 0)
		return number >= numberAttr(e, "min", number) && number <= numberAttr(e, "max", number)
	}
	pattern, err := regexp.Compile(`^(?:` + e.Attr("pattern") + `)$`)
	return !e.HasAttr("pattern") || err != nil || pattern.MatchString(value)
}

// CheckValidity fires an invalid event at a control, or at each of a form's, that is not [Valid].
func CheckValidity(host Host, e *dom.Node) bool {
	checked := []*dom.Node{e}
	if e.Is("form") {
		checked = slices.Collect(Controls(e).All())
	}
	invalid := slices.DeleteFunc(checked, Valid)
	for _, c := range invalid {
		dom.Fire(host, c, &dom.Event{Type: "invalid", Cancelable: true})
	}
	return len(invalid) == 0
}

// Submit submits a form as a button does. submitter may be nil.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-form-submit
func Submit(host Host, form, submitter *dom.Node) {
	state := controls.Of(form)
	if !form.IsConnected() || state.busy {
		return
	}
	state.busy = true
	unchecked := form.HasAttr("novalidate") || submitter != nil && submitter.HasAttr("formnovalidate")
	submitted := (unchecked || CheckValidity(host, form)) && dom.Fire(host, form, &dom.Event{
		Type:       "submit",
		Bubbles:    true,
		Cancelable: true,
		Interface:  "SubmitEvent",
		Fields:     map[string]any{"submitter": submitter},
	})
	state.busy = false
	if submitted {
		Send(host, form)
	}
}

// Send is the part of a form's submission that follows its events.
func Send(host Host, form *dom.Node) {
	if dialog := closest(form, "dialog"); dialog != nil && infra.Lower(form.Attr("method")) == "dialog" {
		CloseDialog(host, dialog)
		return
	}
	if submit := PageOf(form.Document()).Submit; submit != nil && form.IsConnected() {
		submit(form)
	}
}

// CloseDialog closes a dialog that is open.
//
// https://html.spec.whatwg.org/multipage/interactive-elements.html#close-the-dialog
func CloseDialog(host Host, dialog *dom.Node) {
	if dialog.HasAttr("open") {
		dialog.RemoveAttr("open")
		host.QueueElementTask(dialog, "close", func() { dom.Fire(host, dialog, &dom.Event{Type: "close"}) })
	}
}

// SubmitImplicitly does what Enter does in a field of a form.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission
func SubmitImplicitly(host Host, form *dom.Node) {
	fields := 0
	for c := range Controls(form).All() {
		if Type(c) == "submit" || Type(c) == "image" {
			Click(host, c, true)
			return
		}
		if c.Is("input") && IsTextField(c) {
			fields++
		}
	}
	if fields <= 1 {
		Submit(host, form, nil)
	}
}

// Reset gives a form's controls their defaults again.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-form-reset
func Reset(host Host, form *dom.Node) {
	if dom.Fire(host, form, &dom.Event{Type: "reset", Bubbles: true, Cancelable: true}) {
		for c := range Controls(form).All() {
			for _, e := range append(Options(c), c) {
				*controls.Of(e) = control{}
			}
			if c.Is("output") {
				resetOutput(c)
			}
		}
	}
}

// Entries returns the names and values that a form would submit.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constructing-the-form-data-set
func Entries(form *dom.Node) (entries [][2]string) {
	for c := range Controls(form).All() {
		name := c.Attr("name")
		switch {
		case name == "" || Disabled(c) || isButton(c) || isOneOf(c, "fieldset", "output") ||
			isCheckable(c) && !Checked(c):
		case c.Is("select"):
			for _, option := range Options(c) {
				if Selected(option) {
					entries = append(entries, [2]string{name, Value(option)})
				}
			}
		default:
			entries = append(entries, [2]string{name, Value(c)})
		}
	}
	return entries
}

func isButton(e *dom.Node) bool {
	return isOneOf(e, "button", "input") && slices.Contains([]string{"submit", "image", "reset", "button"}, Type(e))
}
