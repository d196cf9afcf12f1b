package elements

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
)

// Title returns a document's title.
//
// https://html.spec.whatwg.org/multipage/dom.html#document.title
func Title(d *dom.Document) string {
	title := titleElement(d)
	if title == nil {
		return ""
	}
	return strings.Join(dom.Fields(title.ChildText()), " ")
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
	titles := d.Elements(func(e *dom.Node) bool { return e.Is("title") })
	return d.Shared("titles", titles).Item(0)
}

func isSVG(n *dom.Node, local string) bool {
	return n.IsElement() && n.Name().Namespace == dom.SVG && n.Name().Local == local
}
