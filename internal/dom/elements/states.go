package elements

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/bidi"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/traversal"
)

// InState reports whether an element matches a pseudo-class of state.
//
// https://html.spec.whatwg.org/multipage/semantics-other.html#pseudo-classes
func InState(host Host, e *dom.Node, pseudoClass string) bool {
	page := PageOf(e.Document())
	switch state, argument, _ := strings.Cut(pseudoClass, " "); state {
	case "focus":
		return page.focused != nil && dom.Retarget(page.focused, e) == dom.Target(e) && page.Frame.HasFocus()
	case "focus-visible":
		return page.focused == e && page.ring.visible
	case "focus-within":
		return traversal.FlatContains(e, page.focused)
	case "hover":
		return isPointedAt(e, page.Hovered)
	case "active":
		return isPointedAt(e, page.Pressed) || e == page.held
	case "target":
		return e == page.Target
	case "open":
		return isOneOf(e, "details", "dialog") && e.HasAttr("open") || MenuIsOpen(e)
	case "modal":
		return slices.Contains(page.modals, e)
	case "popover-open":
		return IsShowing(e)
	case "defined":
		isBuiltIn := CustomName(e) == "" && (!e.IsHTML() || !e.HasIsValue())
		return isBuiltIn || customs.Peek(e) != nil && CustomOf(e).Defined
	case "state":
		return internalsOf(e) != nil && internalsOf(e).states[argument]
	case "dir":
		return direction(e) == argument
	}
	return controlInState(host, e, pseudoClass)
}

// isPointedAt reports whether the element under a pointer is in e, or in one of its labels.
//
// https://html.spec.whatwg.org/multipage/semantics-other.html#selector-hover
func isPointedAt(e, under *dom.Node) bool {
	if traversal.FlatContains(e, under) {
		return true
	}
	labels := func(n *dom.Node) bool { return n.Is("label") && Labelled(n) == e }
	return under != nil && isLabelable(e) && nearest(under, labels) != nil
}

func controlInState(host Host, e *dom.Node, state string) bool {
	switch state {
	case "checked":
		return isCheckable(e) && Checked(e) || e.Is("option") && Selected(e)
	case "default":
		return isCheckable(e) && e.HasAttr("checked") || e.Is("option") && e.HasAttr("selected") ||
			isSubmitButton(e) && Form(e) != nil && defaultButton(Form(e)) == e
	case "indeterminate":
		return isInput(e, "checkbox") && Indeterminate(e) || e.Is("progress") && !e.HasAttr("value") ||
			isInput(e, "radio") && !slices.ContainsFunc(radioGroup(e), Checked)
	case "disabled":
		return Disabled(e)
	case "enabled":
		return canBeDisabled(e) && !Disabled(e)
	case "required", "optional":
		return isOneOf(e, "input", "select", "textarea") && isRequired(e) == (state == "required")
	case "valid", "invalid":
		return (WillValidate(e) || isOneOf(e, "form", "fieldset")) && (len(failing(host, e)) == 0) == (state == "valid")
	case "user-valid", "user-invalid":
		return WillValidate(e) && controls.Of(e).interacted && (ValidityOf(host, e) == 0) == (state == "user-valid")
	case "in-range", "out-of-range":
		return WillValidate(e) && hasRange(e) &&
			(ValidityOf(host, e)&(RangeUnderflow|RangeOverflow) == 0) == (state == "in-range")
	case "read-write", "read-only":
		return Editable(e) == (state == "read-write")
	case "placeholder-shown":
		return IsTextField(e) && e.HasAttr("placeholder") && Value(e) == ""
	}
	return false
}

// direction returns "ltr" or "rtl".
//
// https://html.spec.whatwg.org/multipage/dom.html#the-directionality
func direction(e *dom.Node) string {
	for ; e != nil; e = e.ParentOrHost() {
		switch dir := keyword(e, "dir", "ltr", "rtl", "auto"); {
		case dir == "auto" && IsTextField(e):
			return directionOfText(Value(e))
		case dir == "auto" || dir == "" && e.Is("bdi"):
			return directionOfText(e.TextContent())
		case dir != "":
			return dir
		}
	}
	return "ltr"
}

func directionOfText(text string) string {
	for _, character := range text {
		switch properties, _ := bidi.LookupRune(character); properties.Class() {
		case bidi.L:
			return "ltr"
		case bidi.R, bidi.AL:
			return "rtl"
		default:
		}
	}
	return "ltr"
}
