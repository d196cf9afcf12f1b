package elements

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
)

// addAutofocusCandidate lists an element with the top-level document, which has one list for all its frames.
//
// https://html.spec.whatwg.org/multipage/interaction.html#autofocus-candidates
func addAutofocusCandidate(e *dom.Node) {
	frame := PageOf(e.Document()).Frame
	if frame == nil || frame.AutofocusDocument() == nil {
		return
	}
	if top := PageOf(frame.AutofocusDocument()); !top.focusSet && takesAutofocus(e) {
		top.autofocus = append(without(top.autofocus, e), e)
	}
}

// FlushAutofocus focuses the first autofocus element of a top-level document and its frames, unless something has had
// focus.
//
// https://html.spec.whatwg.org/multipage/interaction.html#flush-autofocus-candidates
func FlushAutofocus(host Host, d *dom.Document) {
	page := PageOf(d)
	candidates := page.autofocus
	page.autofocus = nil
	for _, e := range candidates {
		if !page.focusSet && Focused(d) == nil && !underTarget(e) {
			Focus(host, e)
		}
	}
}

// underTarget reports whether the URL of e's document, or of one around it, names an element.
func underTarget(e *dom.Node) bool {
	for e != nil {
		page := PageOf(e.Document())
		if page.Target != nil {
			return true
		}
		if page.Frame == nil {
			break
		}
		e = page.Frame.Container()
	}
	return false
}

func takesAutofocus(e *dom.Node) bool {
	namespace := e.Name().Namespace
	return e.IsHTML() || namespace == infra.SVGNamespace || namespace == infra.MathMLNamespace
}

// endAutofocus keeps any candidate from taking the focus that a dialog or a popover has placed.
func endAutofocus(d *dom.Document) {
	if top := PageOf(d).Frame.AutofocusDocument(); top != nil {
		PageOf(top).autofocus = nil
		PageOf(top).focusSet = true
	}
}

// ResetFocus gives the focus to the first autofocus element of a document, or else to the document.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#potentially-reset-the-focus
func ResetFocus(host Host, d *dom.Document) { MoveFocus(host, d, autofocusDelegate(d.Node)) }
