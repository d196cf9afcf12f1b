package web

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/web/window"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/dom/naming"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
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

// https://html.spec.whatwg.org/multipage/dom.html#the-document-object
func defineHTMLDocument(c class[node]) {
	// shown defines an attribute that only the window's own document has a value for.
	shown := func(name string, get func() any, otherwise any) {
		c.Get(name, func(d node) any {
			if d.Document() != c.r.global.Document {
				return otherwise
			}
			return get()
		})
	}
	shown("defaultView", func() any { return c.r.global.Document.Window }, nil)
	shown("readyState", func() any { return c.r.window.Loader.ReadyState() }, "complete")
	shown("currentScript", func() any { return c.r.window.Loader.CurrentScript() }, nil)
	shown("hidden", func() any { return c.r.window.Hidden() }, true)
	shown("visibilityState", func() any {
		if c.r.window.Hidden() {
			return "hidden"
		}
		return "visible"
	}, "hidden")
	shown("referrer", func() any { return c.r.window.Referrer }, "")
	c.Get("domain", func(node) any { return c.r.window.Domain() })
	c.Fixed(dict{
		{"fullscreenElement", nil},
		{"pointerLockElement", nil},
	})

	c.Attribute("designMode", func(d node) any {
		return either(elements.PageOf(d.Document()).DesignMode, "on", "off")
	}, func(d node, v value) {
		if mode := infra.Lower(v.String()); mode == "on" || mode == "off" {
			elements.PageOf(d.Document()).DesignMode = mode == "on"
		}
	})
	// No file is served with a date, and then the standard gives the present.
	c.Get("lastModified", func(node) any { return c.r.date().Format("01/02/2006 15:04:05") })
	c.Get("head", func(d node) any { return d.Document().Head() })
	c.Attribute("body", func(d node) any { return d.Document().Body() }, func(d node, v value) {
		body := c.r.nodeOrNull(v)
		old := d.Document().Body()
		root := d.Document().DocumentElement()
		switch {
		case root == nil || !body.Is("body") && !body.Is("frameset"):
			c.r.throw("HierarchyRequestError", "the body must be a body element, in a document that has a root")
		case old == nil:
			c.r.Check(root.AppendChild(body))
		case old != body:
			c.r.Check(root.ReplaceChild(body, old))
		}
	})
	defineReflectionOf(c, "dir", "dir", func(d *dom.Document) node {
		return nodeIf(d.DocumentElement().Is("html"), d.DocumentElement())
	})
	colours := sortedMap[string]{
		"alinkColor": "alink", "bgColor": "bgcolor", "fgColor": "text", "linkColor": "link", "vlinkColor": "vlink",
	}
	for name, attribute := range colours.all() {
		defineReflectionOf(c, name, attribute, func(d *dom.Document) node {
			return nodeIf(d.Body().Is("body"), d.Body())
		})
	}
	c.Attribute("title", func(d node) any { return elements.Title(d.Document()) }, func(d node, v value) {
		elements.SetTitle(d.Document(), v.String())
	})
	list := func(name, attribute string, tags ...string) {
		match := func(e node) bool {
			return slices.ContainsFunc(tags, e.Is) && (attribute == "" || e.HasAttr(attribute))
		}
		c.Same(name, func(d node) any { return c.r.collection(d, live.Elements(d, match, attribute)) }, nil)
	}
	list("anchors", "name", "a")
	list("applets", "")
	list("embeds", "", "embed")
	list("plugins", "", "embed")
	list("forms", "", "form")
	list("images", "", "img")
	list("links", "href", "a", "area")
	list("scripts", "", "script")
	c.Same("all", func(d node) any { return c.r.allElements(d) }, nil)
	for _, name := range []string{"clear", "captureEvents", "releaseEvents"} {
		c.Action(name, func(node, call) {}) // which the standard has do nothing
	}
	c.Method("getElementsByName", func(d node, a call) any {
		name := a.Arg(0).String()
		named := func(e node) bool { return e.IsHTML() && e.HasAttr("name") && e.Attr("name") == name }
		return &nodeList{c.r, live.Shared(d, "named "+name, live.Elements(d, named, "name")), []node{d}}
	})
	defineDynamicMarkup(c)
}

// defineReflectionOf defines an attribute of a document that reflects one of an element, if there is that element.
func defineReflectionOf(c class[node], name, attribute string, element func(*dom.Document) node) {
	c.Attribute(name, func(d node) any {
		if e := element(d.Document()); e != nil {
			return e.Attr(attribute)
		}
		return ""
	}, func(d node, v value) {
		if e := element(d.Document()); e != nil {
			e.SetAttr(attribute, v.String())
		}
	})
}

// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html
func defineDynamicMarkup(c class[node]) {
	define := func(name string, onPage func(text string), elsewhere func(d node, text string)) {
		c.Method(name, func(d node, a call) any {
			text := strings.Join(sequences.Map(a.Args, value.String), "") + map[string]string{"writeln": "\n"}[name]
			switch {
			case d.Document().XML:
				c.r.throw("InvalidStateError", "an XML document cannot be written to")
			case d.Document() == c.r.global.Document:
				c.r.Check(c.r.window.Registry.CheckMarkupInsertion())
				onPage(c.r.markup(text))
			default:
				elsewhere(d, text)
			}
			if name == "open" {
				return d
			}
			return webidl.Undefined
		})
	}
	// No script runs in another document, so all that it has been written is simply parsed again.
	write := func(d node, text string) {
		*written.Of(d) += text
		parsed := must(dom.Parse(c.r.global.Host(), c.r.markup(*written.Of(d))))(c.r)
		c.r.Check(d.ReplaceChildren(nil))
		for _, child := range slices.Collect(parsed.Children()) {
			c.r.Check(d.AppendChild(child))
		}
	}
	restart := func(d node, _ string) { *written.Of(d) = "" }
	caller := func() *window.Window { return c.r.realmOf(c.r.rt.Incumbent()).window }
	define("write", func(text string) { c.r.window.Write(caller(), text) }, write)
	define("writeln", func(text string) { c.r.window.Write(caller(), text) }, write)
	define("open", func(string) { c.r.window.Open(caller()) }, restart)
	define("close", func(string) { c.r.window.Loader.Close() }, restart)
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
