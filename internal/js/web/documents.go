package web

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/naming"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

type implementation struct{ document *dom.Document }

func (implementation) InterfaceName() string { return "DOMImplementation" }

// constructedDocuments are those that "new Document" has made, which are XML and yet not XMLDocuments.
var constructedDocuments dom.Key[struct{}]

// written holds what document.write has given a document that is not the window's.
var written dom.Key[string]

func declareDocuments(s *webidl.Set) {
	declareNode(s, "Document", ofType(dom.DocumentNode), defineDocument)
	declareNode(s, "HTMLDocument", ofType(dom.DocumentNode), nil)
	declareNode(s, "XMLDocument", ofType(dom.DocumentNode), nil)
	extend(s, "Document", defineNodeFactories)
	extend(s, "Document", defineHTMLDocument)
	declare(s, "DOMImplementation", defineImplementation)
}

func (r *Realm) newXMLDocument(contentType string) *dom.Document {
	d := dom.NewDocument(r.global.Host())
	d.XML = true
	*elements.ContentType.Of(d.Node) = contentType
	return d
}

func contentType(d node) string {
	if given := elements.ContentType.Peek(d); given != nil {
		return *given
	}
	return "text/html"
}

// https://dom.spec.whatwg.org/#interface-document
func defineDocument(c class[node]) {
	c.Constructor(func(call) node {
		d := c.r.newXMLDocument("application/xml").Node
		constructedDocuments.Of(d)
		return d
	})
	c.Same("implementation", func(d node) any { return implementation{d.Document()} }, nil)
	c.Get("URL", func(d node) any { return d.Document().URL })
	c.Get("documentURI", func(d node) any { return d.Document().URL })
	c.Get("compatMode", func(d node) any {
		if d.Document().Quirks {
			return "BackCompat"
		}
		return "CSS1Compat"
	})
	c.Get("contentType", func(d node) any { return contentType(d) })
	c.Fixed(dict{{"characterSet", "UTF-8"}, {"charset", "UTF-8"}, {"inputEncoding", "UTF-8"}})
	c.Get("doctype", func(d node) any { return dom.Find(d.Children(), ofType(dom.DoctypeNode)) })
	c.Get("documentElement", func(d node) any { return d.Document().DocumentElement() })
	c.Method("importNode", func(d node, a call) any {
		deep := a.Arg(1).Bool()
		if a.Arg(1).IsObject() {
			deep = !a.Arg(1).Get("selfOnly").Bool()
		}
		return c.r.cloneNode(d.Document(), c.r.movable(a.Arg(0)), deep)
	})
	c.Method("adoptNode", func(d node, a call) any {
		n := c.r.movable(a.Arg(0))
		if n.Shadow() != nil {
			c.r.throw("HierarchyRequestError", "a shadow root cannot be adopted")
		}
		if n.Type() == dom.AttributeNode && n.Owner() != nil {
			c.r.removeAttrNode(n.Owner(), n)
		}
		d.Document().Adopt(n)
		return n
	})
}

func (r *Realm) movable(v value) node {
	n := r.node(v)
	if n.Type() == dom.DocumentNode {
		r.throw("NotSupportedError", "a document cannot go into another")
	}
	return n
}

func defineNodeFactories(c class[node]) {
	name := func(d node, v value, check func(string) error) string {
		name := v.String()
		c.r.Check(check(name))
		if d.Document().XML {
			return name
		}
		return infra.Lower(name)
	}
	c.Method("createElement", func(d node, a call) any {
		local := dom.Name{Local: name(d, a.Arg(0), naming.CheckElement)}
		if !d.Document().XML || contentType(d) == "application/xhtml+xml" {
			local.Namespace = infra.HTMLNamespace
		}
		return c.r.createElement(d.Document(), local, a.Arg(1))
	})
	c.Method("createElementNS", func(d node, a call) any {
		name := must(naming.Parse(webidl.OrEmpty(a.Arg(0)), a.Arg(1).String(), naming.CheckElement))(c.r)
		return c.r.createElement(d.Document(), name, a.Arg(2))
	})
	c.Method("createAttribute", func(d node, a call) any {
		return d.Document().CreateAttrNode(dom.Name{Local: name(d, a.Arg(0), naming.CheckAttribute)})
	})
	c.Method("createAttributeNS", func(d node, a call) any {
		name := must(naming.Parse(webidl.OrEmpty(a.Arg(0)), a.Arg(1).String(), naming.CheckAttribute))(c.r)
		return d.Document().CreateAttrNode(name)
	})
	c.Method("createDocumentFragment", func(d node, _ call) any { return d.Document().CreateFragment() })
	c.Method("createTextNode", func(d node, a call) any { return d.Document().CreateText(a.Arg(0).String()) })
	c.Method("createComment", func(d node, a call) any { return d.Document().CreateComment(a.Arg(0).String()) })
	c.Method("createCDATASection", func(d node, a call) any {
		data := a.Arg(0).String()
		if !d.Document().XML {
			c.r.throw("NotSupportedError", "an HTML document has no CDATA sections")
		}
		if strings.Contains(data, "]]>") {
			c.r.throw("InvalidCharacterError", `the data must not contain "]]>"`)
		}
		return d.Document().CreateCDATA(data)
	})
	c.Method("createProcessingInstruction", func(d node, a call) any {
		target := a.Arg(0).String()
		data := a.Arg(1).String()
		c.r.Check(naming.CheckXML(target))
		if strings.Contains(data, "?>") {
			c.r.throw("InvalidCharacterError", `the data must not contain "?>"`)
		}
		return d.Document().CreateProcessingInstruction(target, data)
	})
	c.Method("createEvent", func(_ node, a call) any { return c.r.createEvent(a.Arg(0).String()) })
}

// createElement runs a custom element's constructor at once.
func (r *Realm) createElement(d *dom.Document, name dom.Name, options value) node {
	e := d.CreateElementNS(name)
	if options.IsObject() && !options.Get("is").IsUndefined() {
		e.SetIsValue(options.Get("is").String())
	}
	return r.window.Registry.Create(e)
}

// https://dom.spec.whatwg.org/#interface-domimplementation
func defineImplementation(c class[implementation]) {
	c.Method("hasFeature", func(implementation, call) any { return true })
	c.Method("createDocumentType", func(i implementation, a call) any {
		name := a.Arg(0).String()
		if strings.ContainsAny(name, infra.Whitespace+"\x00>") {
			c.r.throw("InvalidCharacterError", "the doctype's name is not valid")
		}
		return i.document.CreateDoctype(name, a.Arg(1).String(), a.Arg(2).String())
	})
	c.Method("createHTMLDocument", func(_ implementation, a call) any {
		d := must(dom.Parse(c.r.global.Host(), "<!doctype html>"))(c.r)
		if !a.Arg(0).IsUndefined() {
			title := d.CreateElement("title")
			c.r.Check(title.AppendChild(d.CreateText(a.Arg(0).String())))
			c.r.Check(d.Head().AppendChild(title))
		}
		return d.Node
	})
	c.Method("createDocument", func(_ implementation, a call) any {
		namespace := webidl.OrEmpty(a.Arg(0))
		name := a.Arg(1).String()
		doctype := c.r.nodeOrNull(a.Arg(2))
		types := []string{"application/xml", "application/xhtml+xml", "image/svg+xml"}
		d := c.r.newXMLDocument(types[1+slices.Index([]string{infra.HTMLNamespace, infra.SVGNamespace}, namespace)])
		var root node
		if name != "" {
			root = d.CreateElementNS(must(naming.Parse(namespace, name, naming.CheckElement))(c.r))
		}
		for _, child := range []node{doctype, root} {
			if child != nil {
				c.r.Check(d.AppendChild(child))
			}
		}
		return d.Node
	})
}
