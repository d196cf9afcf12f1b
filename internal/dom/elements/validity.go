package elements

import (
	"cmp"
	"math"
	"slices"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/lazy"
)

// A Validity is the set of constraints that a control fails.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#validity-states
type Validity uint16

// The constraints, in the order of [ValidityNames].
const (
	ValueMissing Validity = 1 << iota
	TypeMismatch
	PatternMismatch
	TooLong
	TooShort
	RangeUnderflow
	RangeOverflow
	StepMismatch
	BadInput
	CustomError
)

// ValidityNames are those of ValidityState's attributes.
var ValidityNames = [...]string{
	"valueMissing", "typeMismatch", "patternMismatch", "tooLong", "tooShort", "rangeUnderflow", "rangeOverflow",
	"stepMismatch", "badInput", "customError",
}

func (v Validity) when(failed bool) Validity {
	if failed {
		return v
	}
	return 0
}

// WillValidate reports whether a control's constraints count.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#candidate-for-constraint-validation
func WillValidate(e *dom.Node) bool {
	readOnly := e.HasAttr("readonly") && !isOneOf(e, "button", "select")
	return isSubmittable(e) && !slices.Contains([]string{"hidden", "reset", "button"}, Type(e)) && !readOnly &&
		!Disabled(e) && closest(e, "datalist") == nil
}

func isRequired(e *dom.Node) bool {
	return e.HasAttr("required") && !isButton(e) && !isInput(e, "hidden", "range", "color")
}

// SetCustomValidity gives a control an error of the page's own, or with "" takes that away.
func SetCustomValidity(e *dom.Node, message string) {
	controls.Of(e).customError = normalizeNewlines(message)
	e.StateChanged()
}

// ValidityOf returns the constraints that a control fails.
func ValidityOf(host Host, e *dom.Node) Validity {
	if i := internalsOf(e); i != nil {
		return i.validity
	}
	c := controls.Of(e)
	v := CustomError.when(c.customError != "") | ValueMissing.when(isMissing(e))
	value := Value(e)
	switch {
	case valueIsAttribute(e):
		return v
	case value == "":
		return v | BadInput.when(c.typed && c.value != "" && scaleOf(e) != nil)
	case scaleOf(e) != nil:
		return v | numberValidity(e)
	case !IsTextField(e):
		return v
	}
	length := len(typedText(e))
	v |= TooLong.when(c.typed && length > lengthAttr(e, "maxlength", math.MaxInt))
	v |= TooShort.when(c.typed && length < lengthAttr(e, "minlength", 0))
	values := []string{value}
	if isInput(e, "email") {
		values = parts(e, value)
	}
	for _, value := range values {
		v |= TypeMismatch.when(!fitsType(e, value)) | PatternMismatch.when(!fitsPattern(host, e, value))
	}
	return v
}

func isMissing(e *dom.Node) bool {
	switch {
	case isInput(e, "radio"):
		group := radioGroup(e)
		return slices.ContainsFunc(group, isRequired) && !slices.ContainsFunc(group, Checked)
	case !isRequired(e) || !isOneOf(e, "input", "select", "textarea"):
		return false
	case isInput(e, "checkbox"):
		return !Checked(e)
	case e.Is("select"):
		selected := SelectedOptions(e)
		return len(selected) == 0 || isPlaceholder(e, selected[0])
	}
	return Value(e) == "" && (isInput(e, "file") || !Disabled(e) && !e.HasAttr("readonly"))
}

func numberValidity(e *dom.Node) Validity {
	s := scaleOf(e)
	number := Number(e)
	low, high := s.limits(e)
	v := RangeUnderflow.when(number < low) | RangeOverflow.when(number > high)
	// A range of times may go through midnight.
	if isInput(e, "time") && low > high && v != RangeUnderflow|RangeOverflow {
		v = 0
	}
	if g := s.gridOf(e); g != nil {
		position := g.position(number)
		v |= StepMismatch.when(position != math.Floor(position))
	}
	return v
}

// https://html.spec.whatwg.org/multipage/input.html#valid-e-mail-address
var emailAddress = lazy.Regexp("^[\\w.!#$%&'*+/=?^`{|}~-]+@" + domainLabel + `(\.` + domainLabel + `)*$`)

const domainLabel = `[a-zA-Z0-9]([a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?`

func fitsType(e *dom.Node, value string) bool {
	if isInput(e, "url") {
		_, err := whatwg.Parse(value)
		return err == nil
	}
	return !isInput(e, "email") || emailAddress().MatchString(value)
}

func fitsPattern(host Host, e *dom.Node, value string) bool {
	return !e.Is("input") || !e.HasAttr("pattern") || host.MatchesPattern(e.Attr("pattern"), value)
}

// ValidationMessage says, in English, what is wrong with a control, or returns "".
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#dom-cva-validationmessage
func ValidationMessage(host Host, e *dom.Node) string {
	v := ValidityOf(host, e)
	switch {
	case v == 0 || !WillValidate(e) && internalsOf(e) == nil:
		return ""
	case internalsOf(e) != nil:
		return internalsOf(e).message
	case v&CustomError != 0:
		return controls.Of(e).customError
	case v&BadInput != 0:
		return "Please enter a number."
	case v&ValueMissing != 0:
		return missingMessage(e)
	case v&TypeMismatch != 0 && isInput(e, "url"):
		return "Please enter a URL."
	case v&TypeMismatch != 0:
		return "Please enter an email address."
	case v&PatternMismatch != 0:
		return "Please match the requested format."
	case v&TooLong != 0:
		return "Please shorten this text to " + e.Attr("maxlength") + " characters or less."
	case v&TooShort != 0:
		return "Please lengthen this text to " + e.Attr("minlength") + " characters or more."
	case v&RangeUnderflow != 0:
		return "Value must be greater than or equal to " + e.Attr("min") + "."
	case v&RangeOverflow != 0:
		return "Value must be less than or equal to " + e.Attr("max") + "."
	}
	return "Please enter a valid value."
}

func missingMessage(e *dom.Node) string {
	switch {
	case isInput(e, "checkbox"):
		return "Please check this box if you want to proceed."
	case isInput(e, "radio"):
		return "Please select one of these options."
	case isInput(e, "file"):
		return "Please select a file."
	case e.Is("select"):
		return "Please select an item in the list."
	}
	return "Please fill out this field."
}

// failing returns a control, or those of a form or a fieldset, if its constraints count and it fails one.
func failing(host Host, e *dom.Node) []*dom.Node {
	all := []*dom.Node{e}
	if isOneOf(e, "form", "fieldset") {
		all = slices.Clone(listed(e).Nodes())
	}
	return slices.DeleteFunc(all, func(c *dom.Node) bool { return !WillValidate(c) || ValidityOf(host, c) == 0 })
}

// CheckValidity fires an invalid event at a control, or at each of a form's, that fails, and reports whether none did.
// In a report, the first whose event is not cancelled gets the focus.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#interactively-validate-the-constraints
func CheckValidity(host Host, e *dom.Node, report bool) bool {
	if e.Is("fieldset") {
		return true
	}
	invalid := failing(host, e)
	var unhandled []*dom.Node
	for _, c := range invalid {
		if dom.Fire(host, c, &dom.Event{Type: "invalid", Cancelable: true}) && report {
			unhandled = append(unhandled, c)
		}
	}
	for _, c := range unhandled {
		if i := internalsOf(c); i != nil {
			c = cmp.Or(i.anchor, c)
		}
		if focusableArea(c) != nil {
			Focus(host, c)
			break
		}
	}
	return len(invalid) == 0
}
