package elements

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/chardata"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/infra"
)

// Title returns a document's title.
//
// https://html.spec.whatwg.org/multipage/dom.html#document.title
func Title(d *dom.Document) string {
	title := titleElement(d)
	if title == nil {
		return ""
	}
	return strings.Join(infra.Fields(chardata.OfChildren(title)), " ")
}

// SetTitle sets a document's title, and makes the element for it if there is a place for one.
func SetTitle(d *dom.Document, text string) {
	root := d.DocumentElement()
	if root == nil || !root.IsHTML() && !isSVG(root, "svg") {
		return
	}
	title := titleElement(d)
	if title == nil {
		title = d.CreateElementNS(dom.Name{Namespace: root.Name().Namespace, Local: "title"})
		// An element can always take a new element, so neither insertion fails.
		if !root.IsHTML() {
			_ = root.InsertBefore(title, root.FirstChild())
		} else if head := d.Head(); head != nil {
			_ = head.AppendChild(title)
		}
	}
	title.SetTextContent(text)
}

func titleElement(d *dom.Document) *dom.Node {
	if root := d.DocumentElement(); isSVG(root, "svg") {
		return dom.Find(root.Children(), func(n *dom.Node) bool { return isSVG(n, "title") })
	}
	titles := live.Elements(d.Node, func(e *dom.Node) bool { return e.Is("title") })
	return live.Shared(d.Node, "titles", titles).Item(0)
}

func isSVG(n *dom.Node, local string) bool {
	return n.IsElement() && n.Name().Namespace == infra.SVGNamespace && n.Name().Local == local
}
