package bindings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

type (
	implementation struct{ document *dom.Document }
	domParser      struct{}
)

func (implementation) interfaceName() string { return "DOMImplementation" }

// contentTypes holds the type of a document that is not text/html.
var contentTypes dom.Key[string]

// written holds what document.write has given a document that is not the window's.
var written dom.Key[string]

func init() {
	declareNode("Document : Node", ofType(dom.DocumentNode), defineDocument)
	declareNode("HTMLDocument : Document", ofType(dom.DocumentNode), nil)
	declareNode("XMLDocument : Document", ofType(dom.DocumentNode), nil)
	extend("Document", defineNodeFactories)
	extend("Document", defineHTMLDocument)
	declare("DOMImplementation", inWindow, defineImplementation)

	// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#the-domparser-interface
	declare("DOMParser", inWindow, func(c class[domParser]) {
		c.constructor(0, func(call) domParser { return domParser{} })
		c.method("parseFromString", 2, func(_ domParser, a call) any {
			markup := c.markup(a.Arg(0).String())
			var d *dom.Document
			kind := enumeration(
				a.Arg(1), "text/html", "text/xml", "application/xml", "application/xhtml+xml", "image/svg+xml",
			)
			if kind == "text/html" {
				d = must(dom.Parse(c.agent.Host(), markup))(c.Realm)
			} else {
				d = c.parseXML(markup, kind)
			}
			d.URL = c.agent.Document.URL
			return d.Node
		})
	})
	extend("Document ShadowRoot", func(c class[node]) {
		c.get("activeElement", func(root node) any {
			if focused := elements.Focused(root.Document()); focused != nil {
				seen := dom.Retarget(focused, root).(node)
				return nodeIf(seen.Root() == root, seen)
			}
			return nodeIf(root.Type() == dom.DocumentNode, root.Document().Body())
		})
	})
}

func (r *Realm) newXMLDocument(contentType string) *dom.Document {
	d := dom.NewDocument(r.agent.Host())
	d.XML, *contentTypes.Of(d.Node) = true, contentType
	return d
}

func contentType(d node) string {
	if given := contentTypes.Peek(d); given != nil {
		return *given
	}
	return "text/html"
}

// https://dom.spec.whatwg.org/#interface-document
func defineDocument(c class[node]) {
	c.constructor(0, func(call) node { return c.newXMLDocument("application/xml").Node })
	c.same("implementation", func(d node) any { return implementation{d.Document()} }, nil)
	c.get("URL", func(d node) any { return d.Document().URL })
	c.get("documentURI", func(d node) any { return d.Document().URL })
	c.get("compatMode", func(d node) any {
		return map[bool]string{false: "CSS1Compat", true: "BackCompat"}[d.Document().Quirks]
	})
	c.get("contentType", func(d node) any { return contentType(d) })
	c.fixed(dict{{"characterSet", "UTF-8"}, {"charset", "UTF-8"}, {"inputEncoding", "UTF-8"}})
	c.get("doctype", func(d node) any { return dom.Find(d.Children(), ofType(dom.DoctypeNode)) })
	c.get("documentElement", func(d node) any { return d.Document().DocumentElement() })
	c.method("importNode", 1, func(d node, a call) any {
		return c.cloneNode(d.Document(), c.movable(a.Arg(0)), a.Arg(1).Bool())
	})
	c.method("adoptNode", 1, func(d node, a call) any {
		n := c.movable(a.Arg(0))
		if n.Shadow() != nil {
			c.throw("HierarchyRequestError", "a shadow root cannot be adopted")
		}
		if n.Type() == dom.AttributeNode && n.Owner() != nil {
			c.removeAttrNode(n.Owner(), n)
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
		c.check(check(name))
		if d.Document().XML {
			return name
		}
		return dom.Lower(name)
	}
	c.method("createElement", 1, func(d node, a call) any {
		local := dom.Name{Local: name(d, a.Arg(0), dom.CheckElementName)}
		if !d.Document().XML || contentType(d) == "application/xhtml+xml" {
			local.Namespace = dom.HTML
		}
		return c.createElement(d.Document(), local)
	})
	c.method("createElementNS", 2, func(d node, a call) any {
		return c.createElement(
			d.Document(), must(dom.ParseName(orEmpty(a.Arg(0)), a.Arg(1).String(), dom.CheckElementName))(c.Realm),
		)
	})
	c.method("createAttribute", 1, func(d node, a call) any {
		return d.Document().CreateAttrNode(dom.Name{Local: name(d, a.Arg(0), dom.CheckAttributeName)})
	})
	c.method("createAttributeNS", 2, func(d node, a call) any {
		return d.Document().CreateAttrNode(
			must(dom.ParseName(orEmpty(a.Arg(0)), a.Arg(1).String(), dom.CheckAttributeName))(c.Realm),
		)
	})
	c.method("createDocumentFragment", 0, func(d node, _ call) any { return d.Document().CreateFragment() })
	c.method("createTextNode", 1, func(d node, a call) any { return d.Document().CreateText(a.Arg(0).String()) })
	c.method("createComment", 1, func(d node, a call) any { return d.Document().CreateComment(a.Arg(0).String()) })
	c.method("createProcessingInstruction", 2, func(d node, a call) any {
		target := a.Arg(0).String()
		data := a.Arg(1).String()
		c.check(dom.CheckElementName(target))
		if strings.Contains(data, "?>") {
			c.throw("InvalidCharacterError", `the data must not contain "?>"`)
		}
		return d.Document().CreateProcessingInstruction(target, data)
	})
	c.method("createEvent", 1, func(_ node, a call) any { return c.createEvent(a.Arg(0).String()) })
}

// https://html.spec.whatwg.org/multipage/dom.html#the-document-object
func defineHTMLDocument(c class[node]) {
	// shown defines an attribute that only the window's own document has a value for.
	shown := func(name string, get func() any, otherwise any) {
		c.get(name, func(d node) any {
			if d.Document() != c.agent.Document {
				return otherwise
			}
			return get()
		})
	}
	shown("defaultView", func() any { return c.agent.Global }, nil)
	shown("readyState", func() any { return c.Loader.ReadyState() }, "complete")
	shown("currentScript", func() any { return c.Loader.CurrentScript() }, nil)
	shown("hidden", func() any { return c.agent.Rendering.Hidden() }, true)
	shown("visibilityState", func() any {
		return map[bool]string{false: "visible", true: "hidden"}[c.agent.Rendering.Hidden()]
	}, "hidden")
	c.fixed(dict{
		{"referrer", ""},
		{"domain", "localhost"},
		{"designMode", "off"},
		{"fullscreenElement", nil},
		{"pointerLockElement", nil},
	})
	c.method("hasFocus", 0, func(d node, _ call) any {
		return d.Document() == c.agent.Document && !c.agent.Rendering.Hidden()
	})
	c.handlers(globalHandlers + "readystatechange visibilitychange")

	c.get("head", func(d node) any { return d.Document().Head() })
	c.attribute("body", func(d node) any { return d.Document().Body() }, func(d node, v value) {
		body := c.node(v)
		old := d.Document().Body()
		root := d.Document().DocumentElement()
		switch {
		case root == nil || !body.Is("body") && !body.Is("frameset"):
			c.throw("HierarchyRequestError", "the body must be a body element, in a document that has a root")
		case old == nil:
			c.check(root.AppendChild(body))
		case old != body:
			c.check(root.ReplaceChild(body, old))
		}
	})
	c.attribute("dir", func(d node) any {
		return cmp.Or(d.Document().DocumentElement(), d).Attr("dir")
	}, func(d node, v value) {
		if root := d.Document().DocumentElement(); root != nil {
			root.SetAttr("dir", v.String())
		}
	})
	c.attribute("title", func(d node) any { return elements.Title(d.Document()) }, func(d node, v value) {
		elements.SetTitle(d.Document(), v.String())
	})
	list := func(name, attribute string, tags ...string) {
		match := func(e node) bool {
			return slices.ContainsFunc(tags, e.Is) && (attribute == "" || e.HasAttr(attribute))
		}
		c.same(name, func(d node) any { return c.collection(d, d.Elements(match, attribute)) }, nil)
	}
	list("anchors", "name", "a")
	list("embeds", "", "embed")
	list("forms", "", "form")
	list("images", "", "img")
	list("links", "href", "a", "area")
	list("scripts", "", "script")
	c.method("getElementsByName", 1, func(d node, a call) any {
		name := a.Arg(0).String()
		named := func(e node) bool { return e.IsHTML() && e.HasAttr("name") && e.Attr("name") == name }
		return &nodeList{c.Realm, d.Shared("named "+name, d.Elements(named, "name")), []node{d}}
	})
	defineDynamicMarkup(c)
}

// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html
func defineDynamicMarkup(c class[node]) {
	define := func(name string, onPage func(text string), elsewhere func(d node, text string)) {
		c.method(name, 0, func(d node, a call) any {
			text := strings.Join(mapped(a.Args, value.String), "") + map[string]string{"writeln": "\n"}[name]
			switch {
			case d.Document().XML:
				c.throw("InvalidStateError", "an XML document cannot be written to")
			case d.Document() == c.agent.Document:
				onPage(c.markup(text))
			default:
				elsewhere(d, text)
			}
			if name == "open" {
				return d
			}
			return undefined
		})
	}
	// No script runs in another document, so all that it has been written is simply parsed again.
	write := func(d node, text string) {
		*written.Of(d) += text
		parsed := must(dom.Parse(c.agent.Host(), c.markup(*written.Of(d))))(c.Realm)
		c.check(d.ReplaceChildren(nil))
		for _, child := range slices.Collect(parsed.Children()) {
			c.check(d.AppendChild(child))
		}
	}
	restart := func(d node, _ string) { *written.Of(d) = "" }
	define("write", c.Loader.Write, write)
	define("writeln", c.Loader.Write, write)
	define("open", func(string) { c.Loader.Open() }, restart)
	define("close", func(string) { c.Loader.Close() }, restart)
}

// https://dom.spec.whatwg.org/#interface-domimplementation
func defineImplementation(c class[implementation]) {
	c.method("hasFeature", 0, func(implementation, call) any { return true })
	c.method("createDocumentType", 3, func(i implementation, a call) any {
		name := a.Arg(0).String()
		if strings.ContainsAny(name, dom.Whitespace+"\x00>") {
			c.throw("InvalidCharacterError", "the doctype's name is not valid")
		}
		return i.document.CreateDoctype(name, a.Arg(1).String(), a.Arg(2).String())
	})
	c.method("createHTMLDocument", 0, func(_ implementation, a call) any {
		d := must(dom.Parse(c.agent.Host(), "<!doctype html>"))(c.Realm)
		if !a.Arg(0).IsUndefined() {
			title := d.CreateElement("title")
			c.check(title.AppendChild(d.CreateText(a.Arg(0).String())))
			c.check(d.Head().AppendChild(title))
		}
		return d.Node
	})
	c.method("createDocument", 2, func(_ implementation, a call) any {
		namespace := orEmpty(a.Arg(0))
		name := nullAsEmpty(a.Arg(1))
		doctype := c.nodeOrNull(a.Arg(2))
		types := []string{"application/xml", "application/xhtml+xml", "image/svg+xml"}
		d := c.newXMLDocument(types[1+slices.Index([]string{dom.HTML, dom.SVG}, namespace)])
		var root node
		if name != "" {
			root = d.CreateElementNS(must(dom.ParseName(namespace, name, dom.CheckElementName))(c.Realm))
		}
		for _, child := range []node{doctype, root} {
			if child != nil {
				c.check(d.AppendChild(child))
			}
		}
		return d.Node
	})
}
