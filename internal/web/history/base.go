package history

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

var fallbacks dom.Key[string]

// InheritBaseURL gives a document that has no address of its own, such as about:blank, the base URL of its creator.
//
// https://html.spec.whatwg.org/multipage/dom.html#concept-document-about-base-url
func InheritBaseURL(d *dom.Document, base string) { *fallbacks.Of(d.Node) = base }

// BaseURL returns what a document's relative URLs are resolved against.
//
// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#document-base-url
func BaseURL(d *dom.Document) string {
	fallback := d.URL
	if inherited := fallbacks.Peek(d.Node); inherited != nil && strings.HasPrefix(d.URL, "about:") {
		fallback = *inherited
	}
	if base := BaseElement(d, "href"); base != nil {
		if resolved, err := fetch.Resolve(fallback, base.Attr("href")); err == nil {
			return resolved
		}
	}
	return fallback
}

// BaseElement returns the first base element in the head that has an attribute, or nil.
func BaseElement(d *dom.Document, attribute string) *dom.Node {
	head := d.Head()
	if head == nil {
		return nil
	}
	return dom.Find(head.Children(), func(n *dom.Node) bool { return n.Is("base") && n.HasAttr(attribute) })
}
