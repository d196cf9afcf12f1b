package web

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/web/window"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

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
