package elements

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
)

// Click fires a click that no pointer made: that of el.click(), or a trusted one from a key or a label.
//
// https://html.spec.whatwg.org/multipage/interaction.html#dom-click
func Click(host Host, e *dom.Node, trusted bool) { clickLike(host, e, trusted, nil) }

// clickLike is [Click] with the pointer and the place of another, whose fields may be nil.
func clickLike(host Host, e *dom.Node, trusted bool, other map[string]any) {
	state := controls.Of(e)
	if state.busy || Disabled(e) && !e.Is("fieldset") {
		return
	}
	state.busy = true
	click := &dom.Event{
		Type: "click", Bubbles: true, Cancelable: true, Composed: true, Activates: true, Trusted: trusted,
		TimeStamp: host.Now(),
		Interface: "PointerEvent",
		Fields:    map[string]any{"view": e.Document().Window, "pointerId": -1},
	}
	for name := range strings.FieldsSeq("detail pointerId pointerType clientX clientY screenX screenY") {
		if field, ok := other[name]; ok {
			click.Fields[name] = field
		}
	}
	if deliver := PageOf(e.Document()).Deliver; trusted && deliver != nil {
		deliver(e, click)
	} else {
		dom.Dispatch(host, e, click)
	}
	state.busy = false
}

// Activation returns what a click on e does, or nil.
func Activation(host Host, e *dom.Node) *dom.Activation {
	run := func(behaviour func()) *dom.Activation { return &dom.Activation{Run: func(*dom.Event) { behaviour() }} }
	switch {
	case e.Is("input") && isCheckable(e):
		return toggleCheckedness(host, e)
	case isButton(e):
		return &dom.Activation{Run: func(click *dom.Event) { pressButton(host, e, click) }}
	case e.Is("label"):
		return &dom.Activation{Run: func(click *dom.Event) { forwardClick(host, e, click) }}
	case isLink(e):
		return run(func() {
			if follow := PageOf(e.Document()).Follow; follow != nil && !e.HasAttr("download") {
				follow(e)
			}
		})
	case isSummary(e):
		return run(func() { pressSummary(e) })
	}
	return nil
}

// toggleCheckedness ticks the box before the listeners run, and undoes that if one of them cancels.
//
// https://html.spec.whatwg.org/multipage/input.html#the-input-element:legacy-pre-activation-behavior
func toggleCheckedness(host Host, e *dom.Node) *dom.Activation {
	was := Checked(e)
	wasIndeterminate := Indeterminate(e)
	radio := Type(e) == "radio"
	var previous *dom.Node
	if radio {
		previous = dom.Find(slices.Values(radioGroup(e)), Checked)
	}
	return &dom.Activation{
		Before: func() {
			SetChecked(e, radio || !was)
			SetIndeterminate(e, false)
		},
		Canceled: func() {
			SetChecked(e, was)
			SetIndeterminate(e, wasIndeterminate)
			if previous != nil {
				SetChecked(previous, true)
			}
		},
		Run: func(*dom.Event) {
			if e.IsConnected() && (!radio || !was) {
				controls.Of(e).interacted = true
				fireInput(host, e)
				dom.Fire(host, e, &dom.Event{Type: "change", Bubbles: true})
			}
		},
	}
}

// https://html.spec.whatwg.org/multipage/form-elements.html#the-button-element:activation-behaviour
func pressButton(host Host, button *dom.Node, click *dom.Event) {
	switch form := Form(button); {
	case Disabled(button):
	case form != nil && Type(button) == "reset":
		Reset(host, form)
	case form != nil && isSubmitButton(button):
		controls.Of(button).clickedAt = offsetOf(click)
		Submit(host, form, button)
	default:
		invoke(host, button, click)
	}
}

// offsetOf returns a way to find where in its target a click fell, since few ask and that takes a layout.
func offsetOf(click *dom.Event) func(axis string) string {
	fields := click.Fields
	return func(axis string) string {
		if offset, ok := fields["offset"+axis].(func() any); ok {
			return fmt.Sprint(offset())
		}
		return "0"
	}
}

// https://html.spec.whatwg.org/multipage/forms.html#the-label-element:activation-behaviour
func forwardClick(host Host, label *dom.Node, click *dom.Event) {
	target, _ := click.Target().(*dom.Node)
	inner := nearest(target, func(e *dom.Node) bool { return e == label || isInteractive(e) })
	control := Labelled(label)
	if control != nil && !control.ShadowContains(target) && (inner == nil || inner == label) {
		if click.Trusted {
			PageOf(label.Document()).ring.fromMouse = true
			Focus(host, control)
		}
		clickLike(host, control, click.Trusted, click.Fields)
	}
}

func isLink(e *dom.Node) bool { return isOneOf(e, "a", "area") && e.HasAttr("href") }

// https://html.spec.whatwg.org/multipage/dom.html#interactive-content
func isInteractive(e *dom.Node) bool {
	return isLink(e) || isOneOf(e, "button", "details", "embed", "iframe", "input", "label", "select", "textarea")
}
