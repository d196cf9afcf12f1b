package elements

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/mazznoer/csscolorparser"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/chardata"
	"github.com/loopsim/loopsim/internal/dom/microsyntax"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/sequences"
)

// control is the state of a form control. Until it is dirty, the attributes speak for it.
type control struct {
	value                    string
	checked                  bool // an option's selectedness too
	dirtyValue, dirtyChecked bool
	indeterminate            bool
	noSelection              bool // a select that script left with nothing selected
	typed                    bool // whether the value was last changed by the user
	interacted               bool // whether the user has changed it or tried to submit it
	selection                TextSelection
	busy                     bool // being clicked or submitted
	resetting, listing       bool // of a form: being reset, and having its entries listed
	customError              string
	clickedAt                func(axis string) string // of an image button
	typing
}

var controls dom.Key[control]

// https://html.spec.whatwg.org/multipage/input.html#the-input-element:concept-node-clone-ext
func copyState(from, to *dom.Node) {
	if c := controls.Peek(from); c != nil && isOneOf(from, "input", "textarea") {
		*controls.Of(to) = control{
			value:         c.value,
			checked:       c.checked,
			dirtyValue:    c.dirtyValue,
			dirtyChecked:  c.dirtyChecked,
			indeterminate: c.indeterminate,
		}
	}
}

var (
	textTypes = infra.Fields("text search url tel email password number")
	dateTypes = infra.Fields("date month week time datetime-local")
	// The value of these is their attribute.
	fixedTypes = infra.Fields("hidden submit image reset button checkbox radio")
	otherTypes = infra.Fields("range color file")
)

func inputType(attribute string) string {
	given := infra.Lower(attribute)
	for _, types := range [][]string{textTypes, fixedTypes, dateTypes, otherTypes} {
		if slices.Contains(types, given) {
			return given
		}
	}
	return "text"
}

// Type returns a form control's type, as its type property does.
func Type(e *dom.Node) string {
	switch {
	case e.Is("input"):
		return inputType(e.Attr("type"))
	case e.Is("button") && (e.HasAttr("command") || e.HasAttr("commandfor")):
		return cmp.Or(keyword(e, "type", "submit", "reset"), "button")
	case e.Is("button"):
		return cmp.Or(keyword(e, "type", "reset", "button"), "submit")
	case e.Is("select") && e.HasAttr("multiple"):
		return "select-multiple"
	case e.Is("select"):
		return "select-one"
	}
	return e.Name().Local
}

func isInput(e *dom.Node, types ...string) bool {
	return e.Is("input") && slices.Contains(types, Type(e))
}

// IsTextField reports whether e is a control that holds typed text.
func IsTextField(e *dom.Node) bool { return e.Is("textarea") || isInput(e, textTypes...) }

func isCheckable(e *dom.Node) bool { return isInput(e, "checkbox", "radio") }

// valueIsAttribute reports whether the value mode of e is "default" or "default/on".
func valueIsAttribute(e *dom.Node) bool {
	return !isOneOf(e, "input", "textarea") || isInput(e, fixedTypes...)
}

// Value returns a form control's value.
//
// https://html.spec.whatwg.org/multipage/input.html#dom-input-value
func Value(e *dom.Node) string {
	switch c := controls.Peek(e); {
	case e.Is("select"):
		if i := SelectedIndex(e); i >= 0 {
			return Value(Options(e)[i])
		}
		return ""
	case e.Is("option") && !e.HasAttr("value"):
		return OptionText(e)
	case isCheckable(e) && !e.HasAttr("value"):
		return "on"
	case valueIsAttribute(e):
		return e.Attr("value")
	case c != nil && c.dirtyValue && c.typed && isInput(e, "number"):
		return sanitize(e, strings.TrimSuffix(c.value, ".")) // BROWSERS: the digits after the point are still to come
	case c != nil && c.dirtyValue:
		return sanitize(e, c.value)
	case e.Is("textarea"):
		return sanitize(e, chardata.OfChildren(e))
	}
	return sanitize(e, e.Attr("value"))
}

// https://html.spec.whatwg.org/multipage/input.html#value-sanitization-algorithm
func sanitize(e *dom.Node, value string) string {
	switch kind := Type(e); kind {
	case "textarea":
		return normalizeNewlines(value)
	case "file":
		return "" // the user never picks one
	case "color":
		colour, _ := csscolorparser.Parse(value)
		colour.A = 1
		return colour.HexString()
	case "range":
		return microsyntax.FormatFloat(clampToRange(e, value))
	case "number", "date", "month", "week", "time", "datetime-local":
		number, ok := scaleOf(e).parse(value)
		if !ok {
			return ""
		}
		if kind == "datetime-local" {
			return scaleOf(e).format(number)
		}
		return value
	}
	value = strings.ReplaceAll(strings.ReplaceAll(value, "\r", ""), "\n", "")
	if isInput(e, "url", "email") {
		return strings.Join(parts(e, value), ",")
	}
	return value
}

// parts returns the addresses in a value, without the space around them.
func parts(e *dom.Node, value string) []string {
	all := []string{value}
	if isInput(e, "email") && e.HasAttr("multiple") {
		all = strings.Split(value, ",")
	}
	return sequences.Map(all, func(part string) string { return strings.Trim(part, infra.Whitespace) })
}

// SetValue sets a form control's value as a script does, with no input event.
func SetValue(host Host, e *dom.Node, value string) error {
	switch {
	case e.Is("select"):
		SetSelectedIndex(e, slices.IndexFunc(Options(e), func(o *dom.Node) bool { return Value(o) == value }))
	case valueIsAttribute(e):
		e.SetAttr("value", value)
	case isInput(e, "file") && value != "":
		return dom.Errorf("InvalidStateError", "only the user can pick a file")
	default:
		before := Value(e)
		c := controls.Of(e)
		c.value = sanitize(e, value)
		c.dirtyValue = true
		c.typed = false
		if c.value != before {
			moveCaret(host, e, math.MaxInt)
			textChanged(e)
		}
	}
	return nil
}

func textChanged(e *dom.Node) {
	// Pseudo-classes depend on it, and so may its box.
	if e.HasAttr("placeholder") || e.HasAttr("required") || e.HasAttr("pattern") || e.Is("textarea") {
		e.StateChanged()
	}
}

// https://html.spec.whatwg.org/multipage/input.html#input-type-change
func typeChanged(e *dom.Node, before string) {
	c := controls.Peek(e)
	if c == nil || !c.dirtyValue {
		return
	}
	if !valueIsAttribute(e) && before != "file" {
		c.value = sanitize(e, c.value)
		return
	}
	c.dirtyValue = false
	if c.value != "" {
		e.SetAttr("value", c.value)
	}
}

// Checked returns an input's checkedness.
func Checked(e *dom.Node) bool {
	if c := controls.Peek(e); c != nil && c.dirtyChecked {
		return c.checked
	}
	return e.HasAttr("checked")
}

// SetChecked sets an input's checkedness, with no event.
func SetChecked(e *dom.Node, checked bool) {
	c := controls.Of(e)
	c.checked = checked
	c.dirtyChecked = true
	e.StateChanged()
	uncheckRestOfGroup(e)
}

// Indeterminate returns a checkbox's indeterminate flag.
func Indeterminate(e *dom.Node) bool { return controls.Of(e).indeterminate }

// SetIndeterminate sets that.
func SetIndeterminate(e *dom.Node, indeterminate bool) {
	if c := controls.Of(e); c.indeterminate != indeterminate {
		c.indeterminate = indeterminate
		e.StateChanged()
	}
}

func uncheckRestOfGroup(e *dom.Node) {
	if isInput(e, "radio") && Checked(e) {
		for _, other := range radioGroup(e) {
			if other != e && Checked(other) {
				SetChecked(other, false)
			}
		}
	}
}

// https://html.spec.whatwg.org/multipage/input.html#radio-button-group
func radioGroup(e *dom.Node) (group []*dom.Node) {
	name := e.Attr("name")
	if name == "" || e.Parent() == nil {
		return []*dom.Node{e}
	}
	form := Form(e)
	for other := range e.Root().Descendants() {
		if other.Is("input") && other.Attr("name") == name && Type(other) == "radio" && Form(other) == form {
			group = append(group, other)
		}
	}
	return group
}

// Suggestions returns the datalist that an input names, or nil.
//
// https://html.spec.whatwg.org/multipage/input.html#concept-input-list
func Suggestions(e *dom.Node) *dom.Node {
	list := e.Root().ElementByID(e.Attr("list"))
	if !list.Is("datalist") || valueIsAttribute(e) || isInput(e, "password", "file") {
		return nil
	}
	return list
}

func canBeDisabled(e *dom.Node) bool {
	return isOneOf(e, "button", "input", "select", "textarea", "fieldset", "optgroup", "option") || isCustomControl(e)
}

// Disabled reports whether a control is disabled, by itself or by a fieldset.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-fe-disabled
func Disabled(e *dom.Node) bool {
	if !canBeDisabled(e) {
		return false
	}
	for child, parent := e, e.Parent(); parent != nil; child, parent = parent, parent.Parent() {
		if isOneOf(parent, "fieldset", "optgroup") && parent.HasAttr("disabled") &&
			child != firstChild(parent, "legend") {
			return true
		}
	}
	return e.HasAttr("disabled")
}
