package history

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// bases is what a document knows of its base URL.
type bases struct {
	inherited string
	// anywhere is set once a base element has been outside the head. Until then, only the head is searched.
	anywhere bool

	// https://html.spec.whatwg.org/multipage/semantics.html#frozen-base-url
	element      *dom.Node
	href, frozen string
}

var basesOf dom.Key[bases]

// InheritBaseURL gives a document that has no address of its own, such as about:blank, the base URL of its creator.
//
// https://html.spec.whatwg.org/multipage/dom.html#concept-document-about-base-url
func InheritBaseURL(d *dom.Document, base string) { basesOf.Of(d.Node).inherited = base }

// FallbackBaseURL is the base URL that a document has without a base element.
//
// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#fallback-base-url
func FallbackBaseURL(d *dom.Document) string {
	if inherited := basesOf.Of(d.Node).inherited; inherited != "" && strings.HasPrefix(d.URL, "about:") {
		return inherited
	}
	return d.URL
}

// BaseURL returns what a document's relative URLs are resolved against.
//
// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#document-base-url
func BaseURL(d *dom.Document) string {
	b := basesOf.Of(d.Node)
	element := BaseElement(d, "href")
	if element == nil {
		b.element = nil
		return FallbackBaseURL(d)
	}
	if href := element.Attr("href"); element != b.element || href != b.href {
		url, err := fetch.Resolve(FallbackBaseURL(d), href)
		if err != nil || strings.HasPrefix(url, "data:") || strings.HasPrefix(url, "javascript:") {
			url = FallbackBaseURL(d)
		}
		b.element = element
		b.href = href
		b.frozen = url
	}
	return b.frozen
}

// BaseChanged must be told of a base element that is inserted or whose attributes change.
func BaseChanged(e *dom.Node) {
	if d := e.Document(); e.Root() == d.Node {
		b := basesOf.Of(d.Node)
		b.anywhere = b.anywhere || e.Parent() != d.Head()
		// A document that is being made has no URL to freeze yet.
		if d.Window != nil {
			BaseURL(d)
		}
	}
}

// BaseElement returns the first base element that has an attribute, or nil.
func BaseElement(d *dom.Document, attribute string) *dom.Node {
	has := func(n *dom.Node) bool { return n.Is("base") && n.HasAttr(attribute) }
	if basesOf.Of(d.Node).anywhere {
		return dom.Find(d.Descendants(), has)
	}
	if head := d.Head(); head != nil {
		return dom.Find(head.Children(), has)
	}
	return nil
}
