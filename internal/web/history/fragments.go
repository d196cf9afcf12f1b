package history

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// A Viewport is the scroll position of a navigable.
type Viewport interface {
	Position() (x, y float64)
	ScrollTo(x, y float64)
	// Reveal scrolls an element to the top of the viewport.
	Reveal(e *dom.Node)
}

// ScrollToFragment makes what the URL's fragment names the document's :target, and scrolls there.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#scroll-to-the-fragment-identifier
func (h *History) ScrollToFragment() {
	_, fragment, found := strings.Cut(h.window.Document.URL, "#")
	switch target := indicate(h.window.Document); {
	case target != nil:
		h.viewport.Reveal(target)
	case found && (fragment == "" || infra.Lower(fetch.PercentDecode(fragment)) == "top"):
		h.viewport.ScrollTo(0, 0)
	}
}

// indicate sets the document's :target, and returns it.
//
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#the-indicated-part-of-the-document
func indicate(d *dom.Document) *dom.Node {
	_, fragment, _ := strings.Cut(d.URL, "#")
	page := elements.PageOf(d)
	before := page.Target
	page.Target = potentialTarget(d, fragment)
	if decoded := fetch.PercentDecode(fragment); page.Target == nil && decoded != fragment {
		page.Target = potentialTarget(d, decoded)
	}
	for _, e := range []*dom.Node{before, page.Target} {
		if e != nil {
			e.StateChanged()
		}
	}
	return page.Target
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#find-a-potential-indicated-element
func potentialTarget(d *dom.Document, fragment string) *dom.Node {
	if fragment == "" {
		return nil
	}
	if e := d.ElementByID(fragment); e != nil {
		return e
	}
	return dom.Find(d.Descendants(), func(e *dom.Node) bool { return e.Is("a") && e.Attr("name") == fragment })
}

// fragmentOf includes the number sign, since an empty fragment differs from none.
func fragmentOf(url string) string {
	if i := strings.IndexByte(url, '#'); i >= 0 {
		return url[i:]
	}
	return ""
}
