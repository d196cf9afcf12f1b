package elements

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
)

// HoldsFrame reports whether an element shows a document of its own.
//
// NOT MODELLED: plugins, and an object or an embed that gets its URL when it is in the document already.
//
// https://html.spec.whatwg.org/multipage/document-sequences.html#navigable-container
func HoldsFrame(e *dom.Node) bool {
	if e.Is("object") || e.Is("embed") {
		return strings.TrimSpace(e.Attr(FrameAttribute(e))) != ""
	}
	return e.Is("iframe") || e.Is("frame")
}

// FrameAttribute returns the name of the attribute that has the URL of such a document.
func FrameAttribute(e *dom.Node) string {
	if e.Is("object") {
		return "data"
	}
	return "src"
}
