package elements

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/dom/microsyntax"
	"github.com/loopsim/loopsim/internal/infra"
)

// OptionList returns a live list of the options of a select or a datalist.
//
// https://html.spec.whatwg.org/multipage/form-elements.html#concept-select-option-list
func OptionList(owner *dom.Node) *live.Collection {
	isOption := func(n *dom.Node) bool { return n.Is("option") }
	enters := func(n *dom.Node) bool { return !isOneOf(n, "option", "select", "datalist", "hr") }
	return live.Shared(owner, "options", live.ElementsWithin(owner, enters, isOption))
}

// Options returns a select's options. The slice must not be modified.
func Options(selectElement *dom.Node) []*dom.Node { return OptionList(selectElement).Nodes() }

// OptionIndex returns an option's place in its select, or 0.
func OptionIndex(option *dom.Node) int {
	if s := closest(option, "select"); s != nil {
		return max(slices.Index(Options(s), option), 0)
	}
	return 0
}

// OptionText returns an option's text, without its scripts and with its spaces collapsed.
//
// https://html.spec.whatwg.org/multipage/form-elements.html#dom-option-text
func OptionText(option *dom.Node) string {
	var text strings.Builder
	for n := range option.Descendants() {
		if n.Type() == dom.TextNode && n.Parent().Name().Local != "script" {
			text.WriteString(n.Data())
		}
	}
	return strings.Join(infra.Fields(text.String()), " ")
}

// isDropDown reports whether a select shows one option, and so keeps one selected.
func isDropDown(selectElement *dom.Node) bool {
	size, _ := microsyntax.Integer(selectElement.Attr("size"))
	return size <= 1 && !selectElement.HasAttr("multiple")
}

// https://html.spec.whatwg.org/multipage/form-elements.html#placeholder-label-option
func isPlaceholder(selectElement, option *dom.Node) bool {
	return isDropDown(selectElement) && option == Options(selectElement)[0] && option.Parent() == selectElement &&
		Value(option) == ""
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
	if controls.Of(selectElement).noSelection || !isDropDown(selectElement) {
		return -1
	}
	return slices.IndexFunc(options, func(o *dom.Node) bool { return !Disabled(o) })
}

// SelectedOptions returns a select's selected options.
func SelectedOptions(selectElement *dom.Node) []*dom.Node {
	options := Options(selectElement)
	if selectElement.HasAttr("multiple") {
		return slices.DeleteFunc(slices.Clone(options), func(o *dom.Node) bool { return !ownSelectedness(o) })
	}
	if i := SelectedIndex(selectElement); i >= 0 {
		return options[i : i+1]
	}
	return nil
}

// SetSelectedIndex selects one option of a select, or none.
func SetSelectedIndex(selectElement *dom.Node, index int) {
	controls.Of(selectElement).noSelection = true
	for i, option := range Options(selectElement) {
		if i == index || ownSelectedness(option) {
			setSelectedness(option, i == index)
		}
	}
}

func setSelectedness(option *dom.Node, selected bool) {
	c := controls.Of(option)
	c.checked = selected
	c.dirtyChecked = true
}

// Selected returns an option's selectedness.
func Selected(option *dom.Node) bool {
	s := closest(option, "select")
	if s == nil || s.HasAttr("multiple") {
		return ownSelectedness(option)
	}
	// Few options can be, so a loop over all need not search for each.
	firstEnabled := dom.Find(OptionList(s).All(), func(o *dom.Node) bool { return !Disabled(o) })
	return (option == firstEnabled || ownSelectedness(option)) && slices.Contains(SelectedOptions(s), option)
}

// SetSelected sets an option's selectedness.
func SetSelected(option *dom.Node, selected bool) {
	s := closest(option, "select")
	if s != nil && selected && !s.HasAttr("multiple") {
		SetSelectedIndex(s, -1)
	}
	if s != nil {
		controls.Of(s).noSelection = false
	}
	setSelectedness(option, selected)
}

// optionsChanged lets a select that had nothing selected choose again, when options have entered or left parent.
//
// https://html.spec.whatwg.org/multipage/form-elements.html#ask-for-a-reset
func optionsChanged(n, parent *dom.Node) {
	if !isOneOf(n, "option", "optgroup") {
		return
	}
	if parent.Is("optgroup") {
		parent = parent.Parent()
	}
	if !parent.Is("select") {
		return
	}
	controls.Of(parent).noSelection = false
	// A selected option that is put before another takes over from that.
	if n.Is("option") && n.NextSibling() != nil && ownSelectedness(n) {
		SetSelected(n, true)
	}
}

// maxOptions is the longest that a script can make a select by its length or an index.
const maxOptions = 100_000

// SetOptionCount adds blank options to a select, or removes its last ones.
//
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#dom-htmloptionscollection-length
func SetOptionCount(selectElement *dom.Node, count int) {
	options := OptionList(selectElement)
	had := options.Len()
	var surplus []*dom.Node
	for i := count; i < had; i++ {
		surplus = append(surplus, options.Item(i))
	}
	for _, option := range surplus {
		option.Remove()
	}
	if count <= had || count > maxOptions {
		return
	}
	blanks := selectElement.Document().CreateFragment()
	for range count - had {
		_ = blanks.AppendChild(selectElement.Document().CreateElement("option")) // a new element fits
	}
	_ = selectElement.AppendChild(blanks)
}

// SetOption puts an option at an index of a select, or removes what is there if option is nil.
//
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#dom-htmloptionscollection-setter
func SetOption(selectElement *dom.Node, index int, option *dom.Node) error {
	options := OptionList(selectElement)
	switch exists := index < options.Len(); {
	case exists && option == nil:
		options.Item(index).Remove()
	case exists:
		old := options.Item(index)
		return old.Parent().ReplaceChild(option, old)
	case option != nil && index < maxOptions:
		SetOptionCount(selectElement, index)
		return selectElement.AppendChild(option)
	}
	return nil
}

// AddOption inserts an option or a group before another element of a select, or last if that is nil.
//
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#dom-htmloptionscollection-add
func AddOption(selectElement, option, before *dom.Node) error {
	switch {
	case before == option:
		return nil
	case before == nil:
		return selectElement.AppendChild(option)
	case before == selectElement || !selectElement.Contains(before):
		return dom.Errorf("NotFoundError", "the reference element is not in this select")
	}
	return before.Parent().InsertBefore(option, before)
}
