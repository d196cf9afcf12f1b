package aria

import (
	"strconv"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/infra"
)

// States names those that [State] knows.
const States = "checked disabled expanded level pressed selected"

// Supports reports whether a state means something for a role.
func Supports(role, state string) bool {
	switch state {
	case "checked":
		return among(role, "checkbox menuitemcheckbox menuitemradio option radio switch treeitem")
	case "expanded":
		return among(role, `application button checkbox columnheader combobox gridcell link listbox menuitem
			menuitemcheckbox menuitemradio row rowheader switch tab treeitem`)
	case "level":
		return among(role, "heading listitem row treeitem")
	case "pressed":
		return role == "button"
	case "selected":
		return among(role, "columnheader gridcell option row rowheader tab treeitem")
	}
	return state == "disabled"
}

// State returns "true", "false" or "mixed", or the number of a level. What neither expands nor collapses has "".
//
// https://w3c.github.io/aria/#state_prop_def
func State(e *dom.Node, state string) string {
	declared := infra.Lower(e.Attr("aria-" + state))
	switch {
	case state == "disabled":
		return strconv.FormatBool(isDisabled(e))
	case state == "level" && is(e, "h1 h2 h3 h4 h5 h6"):
		return e.Name().Local[1:]
	case state == "level":
		return declared
	case state == "checked" && e.Is("input") && elements.Indeterminate(e):
		return "mixed"
	case state == "checked" && isInput(e, "checkbox radio"):
		return strconv.FormatBool(elements.Checked(e))
	case state == "selected" && e.Is("option"):
		return strconv.FormatBool(elements.Selected(e))
	case state == "expanded" && e.Is("details"):
		return strconv.FormatBool(e.HasAttr("open"))
	case state == "expanded" && !e.HasAttr("aria-expanded"):
		return ""
	case declared == "mixed" && among(state, "checked pressed"):
		return declared
	}
	return strconv.FormatBool(declared == "true")
}

func isInput(e *dom.Node, types string) bool { return e.Is("input") && among(elements.Type(e), types) }

func isDisabled(e *dom.Node) bool {
	const widgets = `application button checkbox columnheader combobox grid gridcell group link listbox menu menubar
		menuitem menuitemcheckbox menuitemradio option radio radiogroup row rowheader scrollbar searchbox separator
		slider spinbutton switch tab tablist textbox toolbar tree treegrid treeitem`
	if !e.Is("fieldset") && elements.Disabled(e) {
		return true
	}
	decider := around(e, func(n *dom.Node) bool { return among(infra.Lower(n.Attr("aria-disabled")), "true false") })
	return decider != nil && isTrue(decider, "aria-disabled") && among(Role(e), widgets)
}

func isTrue(e *dom.Node, attribute string) bool { return infra.Lower(e.Attr(attribute)) == "true" }

// A View knows how the elements of a document are shown.
type View interface {
	// Rendered returns the style of an element that is rendered, or nil.
	Rendered(e *dom.Node) *style.Computed
	// Shows reports whether an element has a box that is visible.
	Shows(e *dom.Node) bool
}

// Hidden reports whether an element is left out of the accessibility tree.
//
// https://w3c.github.io/aria/#tree_exclusion
func Hidden(v View, e *dom.Node) bool {
	if isCode(e) || around(e, func(n *dom.Node) bool { return isTrue(n, "aria-hidden") }) != nil {
		return true
	}
	computed := v.Rendered(e)
	switch {
	case computed == nil:
		return true
	case e.Is("slot"), e.Is("option") && around(e, func(n *dom.Node) bool { return n.Is("select") }) != nil:
		return false
	case computed.Display != keyword.Contents:
		return !v.Shows(e)
	}
	isShown := func(child *dom.Node) bool {
		return child.Type() == dom.TextNode && !isBlank(child.Data()) || child.IsElement() && !Hidden(v, child)
	}
	return dom.Find(e.Children(), isShown) == nil
}

func isCode(e *dom.Node) bool { return is(e, "noscript script style template") }
