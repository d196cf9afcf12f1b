package web

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/xml"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

type (
	domParser     struct{}
	xmlSerializer struct{}
)

// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-parsing-and-serialization
func declareMarkup(s *webidl.Set) {
	extend(s, "Element ShadowRoot", defineInnerMarkup)
	extend(s, "Element", defineOuterMarkup)
	extend(s, "Document", func(c class[node]) {
		c.Static("parseHTMLUnsafe", func(a call) any {
			return must(dom.ParseUnsafe(c.r.global.Host(), c.r.markup(a.Arg(0).String())))(c.r).Node
		})
	})
	declare(s, "DOMParser", func(c class[domParser]) {
		c.Constructor(func(call) domParser { return domParser{} })
		c.Method("parseFromString", func(_ domParser, a call) any {
			markup := c.r.markup(a.Arg(0).String())
			var d *dom.Document
			if kind := a.Arg(1).String(); kind == "text/html" {
				d = must(dom.Parse(c.r.global.Host(), markup))(c.r)
			} else {
				d = c.r.newXMLDocument(kind)
				xml.Parse(d, markup)
			}
			d.URL = c.r.global.Document.URL
			return d.Node
		})
	})
	declare(s, "XMLSerializer", func(c class[xmlSerializer]) {
		c.Constructor(func(call) xmlSerializer { return xmlSerializer{} })
		c.Method("serializeToString", func(_ xmlSerializer, a call) any { return xml.Serialize(c.r.node(a.Arg(0))) })
	})
}

func defineInnerMarkup(c class[node]) {
	c.Attribute("innerHTML", func(n node) any {
		if n.Document().XML {
			return xml.SerializeChildren(n)
		}
		return n.InnerHTML()
	}, func(n node, v value) {
		if n.Document().XML {
			c.r.Check(xml.SetChildren(n, c.r.markup(v.String())))
		} else {
			c.r.Check(n.SetInnerHTML(c.r.markup(v.String())))
		}
	})
	c.Action("setHTMLUnsafe", func(n node, a call) { c.r.Check(n.SetHTMLUnsafe(c.r.markup(a.Arg(0).String()))) })
	c.Method("getHTML", func(n node, a call) any {
		serializable := a.Arg(0).Get("serializableShadowRoots").Bool()
		listed := sequences.Map(webidl.Items(a.Arg(0).Get("shadowRoots")), c.r.node)
		return n.GetHTML(func(root node) bool {
			return serializable && root.Shadow().Serializable || slices.Contains(listed, root)
		})
	})
}

func defineOuterMarkup(c class[node]) {
	check := func(parent node) node {
		if parent == nil || parent.Type() == dom.DocumentNode {
			c.r.throw("NoModificationAllowedError", "the element has no parent that markup can go into")
		}
		return parent
	}
	c.Attribute("outerHTML", func(e node) any {
		if e.Document().XML {
			return xml.Serialize(e)
		}
		return e.OuterHTML()
	}, func(e node, v value) {
		if parent := e.Parent(); parent != nil {
			c.r.Check(parent.ReplaceChild(c.r.parseFragment(check(parent), v.String()), e))
		}
	})
	c.Action("insertAdjacentHTML", func(e node, a call) {
		parent, before := c.r.adjacent(e, a.Arg(0).String())
		context := check(parent)
		if parent.Is("html") {
			context = parent.Document().CreateElement("body")
		}
		c.r.Check(parent.InsertBefore(c.r.parseFragment(context, a.Arg(1).String()), before))
	})
}

// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#fragment-parsing-algorithm-steps
func (r *Realm) parseFragment(context node, markup string) node {
	if context.Document().XML {
		return must(xml.ParseFragment(context, r.markup(markup)))(r)
	}
	return must(dom.ParseFragment(context, r.markup(markup)))(r)
}
