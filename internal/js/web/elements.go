package web

import (
	"fmt"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/dom/naming"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/user"
)

// attributeLookups are the two ways in which arguments name an attribute.
var attributeLookups = []struct {
	suffix string
	index  func(e node, a call) int
}{
	{"", func(e node, a call) int { return naming.IndexAttr(e, a.Arg(0).String()) }},
	{"NS", func(e node, a call) int { return e.IndexAttrNS(webidl.OrEmpty(a.Arg(0)), a.Arg(1).String()) }},
}

func declareElements(s *webidl.Set) {
	declareNode(s, "Element", node.IsElement, defineElement)
	extend(s, "Element", defineAttributeMethods)
	extend(s, "Element", defineAdjacentInsertion)

	// https://dom.spec.whatwg.org/#interface-attr
	declareNode(s, "Attr", ofType(dom.AttributeNode), func(c class[node]) {
		c.Get("name", func(n node) any { return n.Name().String() })
		c.Attribute("value",
			func(n node) any { return n.Data() },
			func(n node, v value) { n.SetTextContent(v.String()) },
		)
		c.Get("ownerElement", func(n node) any { return n.Owner() })
		c.Fixed(dict{{"specified", true}})
	})
	extend(s, "Element Attr", func(c class[node]) {
		c.Get("namespaceURI", func(n node) any { return webidl.Nullable(n.Name().Namespace) })
		c.Get("prefix", func(n node) any { return webidl.Nullable(n.Name().Prefix) })
		c.Get("localName", func(n node) any { return n.Name().Local })
	})
	extend(s, "Element Document", func(c class[node]) {
		c.Method("getElementsByTagName", func(n node, a call) any {
			return c.r.collection(n, live.ByTagName(n, a.Arg(0).String()))
		})
		c.Method("getElementsByClassName", func(n node, a call) any {
			return c.r.collection(n, live.ByClassName(n, a.Arg(0).String()))
		})
		c.Method("getElementsByTagNameNS", func(n node, a call) any {
			namespace := webidl.OrEmpty(a.Arg(0))
			local := a.Arg(1).String()
			list := live.Elements(n, func(e node) bool {
				return (namespace == "*" || e.Name().Namespace == namespace) &&
					(local == "*" || e.Name().Local == local)
			})
			return c.r.collection(n, live.Shared(n, fmt.Sprintf("name %q in %q", local, namespace), list))
		})
	})
}

// matches charges for each compound of a selector that it compares.
func (r *Realm) matches(s dom.Selector, e, scope node) bool {
	start := e.Document().Compared()
	matches := s.Matches(e, scope)
	r.loop.Work(cost.SelectorStep, int(e.Document().Compared()-start))
	return matches
}

// https://dom.spec.whatwg.org/#interface-element
func defineElement(c class[node]) {
	c.Get("tagName", func(e node) any { return e.NodeName() })
	c.Same("attributes", func(e node) any { return namedNodeMap{c.r, e} }, nil)

	for _, name := range []string{"matches", "webkitMatchesSelector"} {
		c.Method(name, func(e node, a call) any { return c.r.matches(c.r.selector(a.Arg(0)), e, e) })
	}
	c.Method("closest", func(e node, a call) any {
		found := e
		selector := c.r.selector(a.Arg(0))
		for found.IsElement() && !c.r.matches(selector, found, e) {
			found = found.Parent()
		}
		return nodeIf(found.IsElement(), found)
	})

	// https://w3c.github.io/pointerevents/#extensions-to-the-element-interface
	c.Action("setPointerCapture", func(e node, a call) { c.r.Check(user.SetCapture(e, a.Arg(0).Int())) })
	c.Action("releasePointerCapture", func(e node, a call) { c.r.Check(user.ReleaseCapture(e, a.Arg(0).Int())) })
	c.Method("hasPointerCapture", func(e node, a call) any { return user.HasCapture(e, a.Arg(0).Int()) })
}

func defineAttributeMethods(c class[node]) {
	c.Method("hasAttributes", func(e node, _ call) any { return len(e.Attrs()) > 0 })
	c.Method("getAttributeNames", func(e node, _ call) any {
		return sequences.Map(e.Attrs(), func(a dom.Attr) string { return a.String() })
	})
	for _, by := range attributeLookups {
		c.Method("getAttribute"+by.suffix, func(e node, a call) any {
			if i := by.index(e, a); i >= 0 {
				return e.Attrs()[i].Value
			}
			return nil
		})
		c.Method("hasAttribute"+by.suffix, func(e node, a call) any { return by.index(e, a) >= 0 })
		c.Action("removeAttribute"+by.suffix, func(e node, a call) { e.RemoveAttrAt(by.index(e, a)) })
		c.Method("getAttributeNode"+by.suffix, func(e node, a call) any {
			return e.AttrNode(by.index(e, a))
		})
		c.Method("setAttributeNode"+by.suffix, func(e node, a call) any {
			return must(e.SetAttrNode(c.r.attr(a.Arg(0))))(c.r)
		})
	}
	c.Method("removeAttributeNode", func(e node, a call) any { return c.r.removeAttrNode(e, c.r.attr(a.Arg(0))) })
	c.Action("setAttribute", func(e node, a call) {
		name := a.Arg(0).String()
		text := a.Arg(1).String()
		c.r.Check(naming.CheckAttribute(name))
		if i := naming.IndexAttr(e, name); i >= 0 {
			e.SetAttrNS(e.Attrs()[i].Name, text)
		} else {
			e.SetAttr(naming.Fold(e, name), text)
		}
	})
	c.Action("setAttributeNS", func(e node, a call) {
		namespace := webidl.OrEmpty(a.Arg(0))
		name := a.Arg(1).String()
		text := a.Arg(2).String()
		e.SetAttrNS(must(naming.Parse(namespace, name, naming.CheckAttribute))(c.r), text)
	})
	c.Method("toggleAttribute", func(e node, a call) any {
		name := a.Arg(0).String()
		c.r.Check(naming.CheckAttribute(name))
		i := naming.IndexAttr(e, name)
		wanted := a.Arg(1).Bool() || a.Arg(1).IsUndefined() && i < 0
		if !wanted {
			e.RemoveAttrAt(i)
		} else if i < 0 {
			e.SetAttr(naming.Fold(e, name), "")
		}
		return wanted
	})
}

func (r *Realm) attr(v value) node {
	n := r.node(v)
	if n.Type() != dom.AttributeNode {
		r.rt.ThrowTypeError("the argument is not of type 'Attr'")
	}
	return n
}

func (r *Realm) removeAttrNode(e, attr node) node {
	if attr == nil || attr.Owner() != e {
		r.throw("NotFoundError", "the element has no such attribute")
	}
	e.RemoveAttrAt(e.IndexAttrNS(attr.Name().Namespace, attr.Name().Local))
	return attr
}

func defineAdjacentInsertion(c class[node]) {
	insert := func(e node, where string, content node) node {
		parent, before := c.r.adjacent(e, where)
		if parent != nil {
			c.r.Check(parent.InsertBefore(content, before))
		}
		return nodeIf(parent != nil, content)
	}
	c.Method("insertAdjacentElement", func(e node, a call) any {
		return insert(e, a.Arg(0).String(), c.r.element(a.Arg(1)))
	})
	c.Action("insertAdjacentText", func(e node, a call) {
		insert(e, a.Arg(0).String(), e.Document().CreateText(a.Arg(1).String()))
	})
}

func (r *Realm) element(v value) node {
	n := r.node(v)
	if !n.IsElement() {
		r.rt.ThrowTypeError("the argument is not of type 'Element'")
	}
	return n
}

// https://dom.spec.whatwg.org/#insert-adjacent
func (r *Realm) adjacent(e node, where string) (parent, before node) {
	switch infra.Lower(where) {
	case "beforebegin":
		return e.Parent(), e
	case "afterbegin":
		return e, e.FirstChild()
	case "beforeend":
		return e, nil
	case "afterend":
		return e.Parent(), e.NextSibling()
	}
	r.throw("SyntaxError", "the position must be beforebegin, afterbegin, beforeend or afterend")
	return nil, nil
}
