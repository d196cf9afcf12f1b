package elements

import "github.com/loopsim/loopsim/dom"

// maxOptions is the longest that a script can make a select by its length or an index.
const maxOptions = 100_000

// SetOptionCount adds blank options to a select, or removes its last ones.
//
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#dom-htmloptionscollection-length
func SetOptionCount(selectElement *dom.Node, count int) {
	options := Options(selectElement)
	for _, option := range options[min(count, len(options)):] {
		option.Remove()
	}
	if count <= len(options) || count > maxOptions {
		return
	}
	blanks := selectElement.Document().CreateFragment()
	for range count - len(options) {
		_ = blanks.AppendChild(selectElement.Document().CreateElement("option")) // a new element fits
	}
	_ = selectElement.AppendChild(blanks)
}

// SetOption puts an option at an index of a select, or removes what is there if option is nil.
//
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#dom-htmloptionscollection-setter
func SetOption(selectElement *dom.Node, index int, option *dom.Node) error {
	options := Options(selectElement)
	switch {
	case index < len(options) && option == nil:
		options[index].Remove()
	case index < len(options):
		return options[index].Parent().ReplaceChild(option, options[index])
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
	case before == nil:
		return selectElement.AppendChild(option)
	case before == selectElement || !selectElement.Contains(before):
		return dom.Errorf("NotFoundError", "the reference element is not in this select")
	}
	return before.Parent().InsertBefore(option, before)
}
