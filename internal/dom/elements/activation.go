package elements

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
)

// Click fires a click that no pointer made: that of el.click(), or a trusted one from a key or a label.
//
// https://html.spec.whatwg.org/multipage/interaction.html#dom-click
func Click(host Host, e *dom.Node, trusted bool) {
	state := controls.Of(e)
	if state.busy || Disabled(e) && !e.Is("fieldset") {
		return
	}
	state.busy = true
	dom.Dispatch(host, e, &dom.Event{
		Type: "click", Bubbles: true, Cancelable: true, Composed: true, Activates: true, Trusted: trusted,
		TimeStamp: host.Now(),
		Interface: "PointerEvent",
		Fields:    map[string]any{"view": e.Document().Window, "pointerId": -1},
	})
	state.busy = false
}

// Activation returns what a click on e does, or nil.
func Activation(host Host, e *dom.Node) *dom.Activation {
	run := func(behaviour func()) *dom.Activation { return &dom.Activation{Run: func(*dom.Event) { behaviour() }} }
	switch {
	case e.Is("input") && isCheckable(e):
		return toggleCheckedness(host, e)
	case isButton(e):
		return run(func() { pressButton(host, e) })
	case e.Is("label"):
		return &dom.Activation{Run: func(click *dom.Event) { forwardClick(host, e, click) }}
	case isOneOf(e, "a", "area") && e.HasAttr("href"):
		return run(func() {
			if follow := PageOf(e.Document()).Follow; follow != nil && !e.HasAttr("download") {
				follow(e)
			}
		})
	case isSummary(e):
		return run(func() {
			if details := e.Parent(); isSummary(e) && details.HasAttr("open") {
				details.RemoveAttr("open")
			} else if isSummary(e) {
				details.SetAttr("open", "")
			}
		})
	}
	return nil
}

// toggleCheckedness ticks the box before the listeners run, and undoes that if one of them cancels.
//
// https://html.spec.whatwg.org/multipage/input.html#the-input-element:legacy-pre-activation-behavior
func toggleCheckedness(host Host, e *dom.Node) *dom.Activation {
	was := Checked(e)
	wasIndeterminate := *Indeterminate(e)
	radio := Type(e) == "radio"
	var previous *dom.Node
	if radio {
		previous = dom.Find(slices.Values(radioGroup(e)), Checked)
	}
	return &dom.Activation{
		Before: func() {
			SetChecked(e, radio || !was)
			*Indeterminate(e) = false
		},
		Canceled: func() {
			SetChecked(e, was)
			*Indeterminate(e) = wasIndeterminate
			if previous != nil {
				SetChecked(previous, true)
			}
		},
		Run: func(*dom.Event) {
			if e.IsConnected() && (!radio || !was) {
				dom.Fire(host, e, &dom.Event{Type: "input", Bubbles: true, Composed: true})
				dom.Fire(host, e, &dom.Event{Type: "change", Bubbles: true})
			}
		},
	}
}

// https://html.spec.whatwg.org/multipage/form-elements.html#the-button-element:activation-behaviour
func pressButton(host Host, button *dom.Node) {
	switch form := Form(button); {
	case form == nil || Disabled(button):
	case Type(button) == "reset":
		Reset(host, form)
	case Type(button) != "button":
		Submit(host, form, button)
	}
}

// https://html.spec.whatwg.org/multipage/forms.html#the-label-element:activation-behaviour
func forwardClick(host Host, label *dom.Node, click *dom.Event) {
	target, _ := click.Target().(*dom.Node)
	if control := Labelled(label); control != nil && !control.Contains(target) {
		if click.Trusted {
			Focus(host, control)
		}
		Click(host, control, click.Trusted)
	}
}

func isSummary(e *dom.Node) bool {
	return e.Is("summary") && e.Parent().Is("details") && firstChild(e.Parent(), "summary") == e
}

// ActivatedBy reports whether a key, by its key value, clicks the focused element e.
func ActivatedBy(e *dom.Node, key string) bool {
	pressable := isButton(e) || isSummary(e)
	return key == "Enter" && (pressable || e.Is("a")) || key == " " && (pressable || isCheckable(e))
}
