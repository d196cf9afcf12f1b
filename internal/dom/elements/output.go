package elements

import "github.com/loopsim/loopsim/dom"

// overrides hold the default value of an output element whose text is no longer that.
var overrides dom.Key[*string]

// DefaultOutput returns what an output element shows after a reset.
//
// https://html.spec.whatwg.org/multipage/form-elements.html#concept-output-default-value
func DefaultOutput(e *dom.Node) string {
	if override := *overrides.Of(e); override != nil {
		return *override
	}
	return e.TextContent()
}

// SetDefaultOutput sets that, and shows it unless the element has been given a value.
func SetDefaultOutput(e *dom.Node, text string) {
	if override := *overrides.Of(e); override != nil {
		*override = text
	} else {
		e.SetTextContent(text)
	}
}

// SetOutput gives an output element a value.
func SetOutput(e *dom.Node, text string) {
	*overrides.Of(e) = new(DefaultOutput(e))
	e.SetTextContent(text)
}

func resetOutput(e *dom.Node) {
	e.SetTextContent(DefaultOutput(e))
	*overrides.Of(e) = nil
}
