package elements

import (
	"cmp"

	"github.com/loopsim/loopsim/dom"
)

// switchOf reads an attribute that is on if it is empty, and reports whether it says either.
func switchOf(e *dom.Node, attribute, on, off string) (isOn, isSet bool) {
	if !e.IsHTML() || !e.HasAttr(attribute) {
		return false, false
	}
	state := keyword(e, attribute, on, off)
	isOn = state == on || e.Attr(attribute) == ""
	return isOn, isOn || state == off
}

// inherited reads a switch from the nearest element that sets it. It is on if none does.
func inherited(e *dom.Node, attribute, on, off string) bool {
	for ; e != nil; e = e.ParentOrHost() {
		if isOn, isSet := switchOf(e, attribute, on, off); isSet {
			return isOn
		}
	}
	return true
}

// Translates reports whether an element's text is meant to be translated.
//
// https://html.spec.whatwg.org/multipage/dom.html#translation-mode
func Translates(e *dom.Node) bool { return inherited(e, "translate", "yes", "no") }

// ChecksSpelling reports whether what is typed into an element is meant to be checked.
//
// https://html.spec.whatwg.org/multipage/interaction.html#dom-spellcheck
func ChecksSpelling(e *dom.Node) bool { return inherited(e, "spellcheck", "true", "false") }

// Suggests reports whether an element is meant to offer writing suggestions.
//
// https://html.spec.whatwg.org/multipage/interaction.html#computed-writing-suggestions-value
func Suggests(e *dom.Node) bool { return inherited(e, "writingsuggestions", "true", "false") }

// hinting returns the element whose attribute counts for e: itself, or else the form that it is a control of.
func hinting(e *dom.Node, attribute string) *dom.Node {
	if e.HasAttr(attribute) || !IsListed(e) {
		return e
	}
	return cmp.Or(Form(e), e)
}

// Autocorrects reports whether what is typed into an element is meant to be corrected.
//
// https://html.spec.whatwg.org/multipage/interaction.html#used-autocorrection-state
func Autocorrects(e *dom.Node) bool {
	return !isInput(e, "url", "email", "password") && keyword(hinting(e, "autocorrect"), "autocorrect", "off") == ""
}

// Autocapitalize returns "none", "sentences", "words" or "characters", or "" for the default.
//
// https://html.spec.whatwg.org/multipage/interaction.html#own-autocapitalization-hint
func Autocapitalize(e *dom.Node) string {
	const attribute = "autocapitalize"
	e = hinting(e, attribute)
	switch {
	case e.Attr(attribute) == "":
		return ""
	case keyword(e, attribute, "off", "none") != "":
		return "none"
	}
	return cmp.Or(keyword(e, attribute, "words", "characters"), "sentences")
}

// Draggable reports whether an element is meant to be dragged.
//
// https://html.spec.whatwg.org/multipage/dnd.html#dom-draggable
func Draggable(e *dom.Node) bool {
	if state := keyword(e, "draggable", "true", "false"); state != "" {
		return state == "true"
	}
	return e.Is("img") || e.Is("a") && e.HasAttr("href")
}
