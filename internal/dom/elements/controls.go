package elements

import (
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/chardata"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/infra"
)

// control is the state of a form control. Until it is dirty, the attributes speak for it.
type control struct {
	value                    string
	checked                  bool // an option's selectedness too
	dirtyValue, dirtyChecked bool
	indeterminate            bool
	noSelection              bool // a select that script left with nothing selected
	edited                   bool // by the user, since the last change event
	selection                [2]int
	busy                     bool // being clicked or submitted
	customError              string
}

var controls dom.Key[control]

var (
	textTypes  = infra.Fields("text search url tel email password number")
	otherTypes = infra.Fields(`hidden date month week time datetime-local range color checkbox radio file
		submit image reset button`)
)

// Type returns a form control's type, as its type property does.
func Type(e *dom.Node) string {
	given := infra.Lower(e.Attr("type"))
	switch {
	case e.Is("input") && (slices.Contains(textTypes, given) || slices.Contains(otherTypes, given)):
		return given
	case e.Is("input"):
		return "text"
	case e.Is("button") && (given == "reset" || given == "button"):
		return given
	case e.Is("button"):
		return "submit"
	case e.Is("select") && e.HasAttr("multiple"):
		return "select-multiple"
	case e.Is("select"):
		return "select-one"
	}
	return e.Name().Local
}

// IsTextField reports whether e is a control that holds typed text.
func IsTextField(e *dom.Node) bool {
	return e.Is("textarea") || e.Is("input") && slices.Contains(textTypes, Type(e))
}

// Editable reports whether the user can type into e.
func Editable(e *dom.Node) bool {
	if IsTextField(e) {
		return !Disabled(e) && !e.HasAttr("readonly")
	}
	return e.HasAttr("contenteditable") && infra.Lower(e.Attr("contenteditable")) != "false"
}

func isCheckable(e *dom.Node) bool { return Type(e) == "checkbox" || Type(e) == "radio" }

// valueIsAttribute reports whether the value mode of e is "default" or "default/on".
func valueIsAttribute(e *dom.Node) bool {
	return !isOneOf(e, "input", "textarea") ||
		slices.Contains([]string{"hidden", "submit", "image", "reset", "button", "checkbox", "radio"}, Type(e))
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
		return strings.Join(infra.Fields(e.TextContent()), " ")
	case isCheckable(e) && !e.HasAttr("value"):
		return "on"
	case valueIsAttribute(e):
		return e.Attr("value")
	case c != nil && c.dirtyValue:
		return sanitize(e, c.value)
	case e.Is("textarea"):
		return chardata.OfChildren(e)
	}
	return sanitize(e, e.Attr("value"))
}

// https://html.spec.whatwg.org/multipage/input.html#value-sanitization-algorithm
func sanitize(e *dom.Node, value string) string {
	if e.Is("textarea") {
		return strings.ReplaceAll(strings.ReplaceAll(value, "\r\n", "\n"), "\r", "\n")
	}
	value = strings.ReplaceAll(strings.ReplaceAll(value, "\r", ""), "\n", "")
	number, err := strconv.ParseFloat(value, 64)
	switch Type(e) {
	case "url", "email":
		return strings.Trim(value, infra.Whitespace)
	case "number":
		if err != nil {
			return ""
		}
	case "range":
		low := numberAttr(e, "min", 0)
		high := numberAttr(e, "max", 100)
		if err != nil {
			number = (low + high) / 2
		}
		return strconv.FormatFloat(max(low, min(number, high)), 'f', -1, 64)
	}
	return value
}

func numberAttr(e *dom.Node, name string, otherwise float64) float64 {
	return parseNumber(e.Attr(name), otherwise)
}

func parseNumber(text string, otherwise float64) float64 {
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return number
	}
	return otherwise
}

// SetValue sets a form control's value as a script does, with no event.
func SetValue(e *dom.Node, value string) {
	switch {
	case e.Is("select"):
		SetSelectedIndex(e, slices.IndexFunc(Options(e), func(o *dom.Node) bool { return Value(o) == value }))
	case valueIsAttribute(e):
		e.SetAttr("value", value)
	default:
		c := controls.Of(e)
		changed := value != Value(e)
		c.value = value
		c.dirtyValue = true
		if changed {
			end := len(infra.UTF16(value))
			c.selection = [2]int{end, end}
			textChanged(e)
		}
	}
}

// Selection returns the start and end of a text field's selection.
func Selection(e *dom.Node) (start, end int) {
	selection := controls.Of(e).selection
	length := len(infra.UTF16(typedText(e)))
	return min(selection[0], length), min(selection[1], length)
}

// Select sets a text field's selection.
func Select(e *dom.Node, start, end int) { controls.Of(e).selection = [2]int{min(start, end), end} }

// typedText returns what a field shows, which may not yet be a valid value.
func typedText(e *dom.Node) string {
	if c := controls.Of(e); c.dirtyValue {
		return c.value
	}
	return Value(e)
}

// Edit replaces a text field's selection as typing does; if nothing is
// selected, it first extends the selection by reach. It reports whether anything changed.
func Edit(e *dom.Node, text string, reach int) bool {
	if !IsTextField(e) {
		units := infra.UTF16(e.TextContent())
		e.SetTextContent(infra.FromUTF16(units[:max(len(units)+min(reach, 0), 0)]) + text)
		return true
	}
	units := infra.UTF16(typedText(e))
	start, end := Selection(e)
	if start == end {
		start = max(start+min(reach, 0), 0)
		end = min(end+max(reach, 0), len(units))
	}
	typed := infra.UTF16(text)
	units = slices.Replace(units, start, end, typed...)
	if start == end && text == "" ||
		text != "" && float64(len(units)) > numberAttr(e, "maxlength", float64(len(units))) {
		return false
	}
	c := controls.Of(e)
	c.value = infra.FromUTF16(units)
	c.dirtyValue = true
	c.edited = true
	Select(e, start+len(typed), start+len(typed))
	textChanged(e)
	return true
}

func textChanged(e *dom.Node) {
	if e.HasAttr("placeholder") {
		e.StateChanged()
	}
}

// Commit fires the change event of a field that the user has edited.
func Commit(host Host, e *dom.Node) {
	if c := controls.Peek(e); c != nil && c.edited {
		c.edited = false
		dom.Fire(host, e, &dom.Event{Type: "change", Bubbles: true})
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

// Indeterminate returns a checkbox's indeterminate flag, to read or set.
func Indeterminate(e *dom.Node) *bool { return &controls.Of(e).indeterminate }

// CustomError returns a control's custom validity message, to read or set.
func CustomError(e *dom.Node) *string { return &controls.Of(e).customError }

func uncheckRestOfGroup(e *dom.Node) {
	if Type(e) == "radio" && Checked(e) {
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
	if name == "" {
		return []*dom.Node{e}
	}
	for other := range e.Root().Descendants() {
		if other.Is("input") && other.Attr("name") == name && Type(other) == "radio" && Form(other) == Form(e) {
			group = append(group, other)
		}
	}
	return group
}

// Options returns a select's options. The slice must not be modified.
func Options(selectElement *dom.Node) []*dom.Node {
	return live.ByTagName(selectElement, "option").Nodes()
}

func ownSelectedness(option *dom.Node) bool {
	if c := controls.Peek(option); c != nil && c.dirtyChecked {
		return c.checked
	}
	return option.HasAttr("selected")
}

// SelectedIndex returns the index of a select's first selected option, or -1.
//
// https://html.spec.whatwg.org/multipage/form-elements.html#selectedness-setting-algorithm
func SelectedIndex(selectElement *dom.Node) int {
	options := Options(selectElement)
	if selectElement.HasAttr("multiple") {
		return slices.IndexFunc(options, ownSelectedness)
	}
	for i, option := range slices.Backward(options) {
		if ownSelectedness(option) {
			return i
		}
	}
	if controls.Of(selectElement).noSelection {
		return -1
	}
	return slices.IndexFunc(options, func(o *dom.Node) bool { return !Disabled(o) })
}

// SetSelectedIndex selects one option of a select, or none.
func SetSelectedIndex(selectElement *dom.Node, index int) {
	controls.Of(selectElement).noSelection = true
	for i, option := range Options(selectElement) {
		c := controls.Of(option)
		c.checked = i == index
		c.dirtyChecked = true
	}
}

// Selected returns an option's selectedness.
func Selected(option *dom.Node) bool {
	if s := closest(option, "select"); s != nil && !s.HasAttr("multiple") {
		i := SelectedIndex(s)
		return i >= 0 && Options(s)[i] == option
	}
	return ownSelectedness(option)
}

// SetSelected sets an option's selectedness.
func SetSelected(option *dom.Node, selected bool) {
	if s := closest(option, "select"); s != nil && selected && !s.HasAttr("multiple") {
		SetSelectedIndex(s, -1)
		controls.Of(s).noSelection = false
	}
	c := controls.Of(option)
	c.checked = selected
	c.dirtyChecked = true
}

func canBeDisabled(e *dom.Node) bool {
	return isOneOf(e, "button", "input", "select", "textarea", "fieldset", "optgroup", "option")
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
