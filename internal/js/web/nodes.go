package web

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/chardata"
	"github.com/loopsim/loopsim/internal/dom/compare"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/dom/naming"
	"github.com/loopsim/loopsim/internal/dom/traversal"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/history"
)

type node = *dom.Node

// declareNode declares an interface for the nodes that accepts is true of.
func declareNode(s *webidl.Set, name string, accepts func(node) bool, members func(class[node])) {
	declare(s, name, members).Accepts = func(native any) bool { return accepts(native.(node)) }
}

func ofType(t dom.NodeType) func(node) bool { return func(n node) bool { return n.Type() == t } }

var nodeInterfaces = map[dom.NodeType]string{
	dom.AttributeNode: "Attr", dom.TextNode: "Text", dom.ProcessingInstructionNode: "ProcessingInstruction",
	dom.CommentNode:  "Comment",
	dom.DocumentNode: "HTMLDocument",
	dom.DoctypeNode:  "DocumentType",
	dom.FragmentNode: "DocumentFragment",
}

func nodeInterface(n node) string {
	switch {
	case n.IsElement():
		return elementInterface(n)
	case n.Shadow() != nil:
		return "ShadowRoot"
	case n.IsCDATA():
		return "CDATASection"
	case n.Type() == dom.DocumentNode && constructedDocuments.Peek(n) != nil:
		return "Document"
	case n.Type() == dom.DocumentNode && n.Document().XML:
		return "XMLDocument"
	}
	return nodeInterfaces[n.Type()]
}

func (r *Realm) node(v value) node { return webidl.As[node](r, v, "Node") }

func (r *Realm) nodeOrNull(v value) node {
	if v.IsNullish() {
		return nil
	}
	return r.node(v)
}

func declareNodes(s *webidl.Set) {
	declareNode(s, "Node", func(node) bool { return true }, defineNode)
	declareNode(s, "CharacterData", node.IsCharacterData, defineCharacterData)
	declareNode(s, "Text", ofType(dom.TextNode), func(c class[node]) {
		c.Constructor(func(a call) node { return c.r.global.Document.CreateText(a.Arg(0).String()) })
		c.Method("splitText", func(n node, a call) any { return must(n.SplitText(a.Arg(0).Uint()))(c.r) })
		c.Get("wholeText", func(n node) any {
			for n.PreviousSibling() != nil && n.PreviousSibling().Type() == dom.TextNode {
				n = n.PreviousSibling()
			}
			return chardata.Run(n)
		})
	})
	declareNode(s, "CDATASection", node.IsCDATA, nil)
	declareNode(s, "Comment", ofType(dom.CommentNode), func(c class[node]) {
		c.Constructor(func(a call) node { return c.r.global.Document.CreateComment(a.Arg(0).String()) })
	})
	declareNode(s, "ProcessingInstruction", ofType(dom.ProcessingInstructionNode), func(c class[node]) {
		c.Get("target", func(n node) any { return n.Name().Local })
	})
	declareNode(s, "DocumentType", ofType(dom.DoctypeNode), func(c class[node]) {
		c.Get("name", func(n node) any { return n.Name().Local })
		c.Get("publicId", func(n node) any { return n.Attr("public") })
		c.Get("systemId", func(n node) any { return n.Attr("system") })
	})
	declareNode(s, "DocumentFragment", ofType(dom.FragmentNode), func(c class[node]) {
		c.Constructor(func(call) node { return c.r.global.Document.CreateFragment() })
	})
	extend(s, "Document DocumentFragment", func(c class[node]) {
		c.Method("getElementById", func(n node, a call) any { return n.ElementByID(a.Arg(0).String()) })
	})
	extend(s, "Document DocumentFragment Element", defineParentNode)
	extend(s, "Element CharacterData DocumentType", defineChildNode)
	extend(s, "Element CharacterData", func(c class[node]) {
		c.Get("previousElementSibling", func(n node) any {
			return traversal.NearestElement(n.PreviousSibling(), node.PreviousSibling)
		})
		c.Get("nextElementSibling", func(n node) any {
			return traversal.NearestElement(n.NextSibling(), node.NextSibling)
		})
	})
}

// https://dom.spec.whatwg.org/#interface-node
func defineNode(c class[node]) {
	c.Get("nodeType", func(n node) any { return nodeType(n) })
	c.Get("nodeName", func(n node) any { return n.NodeName() })
	c.Get("baseURI", func(n node) any { return history.BaseURL(n.Document()) })
	c.Get("isConnected", func(n node) any { return n.IsConnected() })
	c.Get("ownerDocument", func(n node) any { return nodeIf(n.Type() != dom.DocumentNode, n.Document().Node) })
	c.Get("parentNode", func(n node) any { return n.Parent() })
	c.Get("parentElement", func(n node) any { return nodeIf(n.Parent().IsElement(), n.Parent()) })
	c.Get("firstChild", func(n node) any { return n.FirstChild() })
	c.Get("lastChild", func(n node) any { return n.LastChild() })
	c.Get("previousSibling", func(n node) any { return n.PreviousSibling() })
	c.Get("nextSibling", func(n node) any { return n.NextSibling() })
	c.Same("childNodes", func(n node) any { return &nodeList{r: c.r, nodes: live.Children(n, nil)} }, nil)
	c.Method("hasChildNodes", func(n node, _ call) any { return n.FirstChild() != nil })
	c.Method("getRootNode", func(n node, a call) any {
		composed := a.Arg(0).Get("composed").Bool()
		for n = n.Root(); composed && n.Shadow() != nil; {
			n = n.Owner().Root()
		}
		return n
	})

	text := func(name string, applies func(node) bool) {
		c.Attribute(name, func(n node) any {
			if !applies(n) {
				return nil
			}
			return n.TextContent()
		}, func(n node, v value) {
			text := webidl.OrEmpty(v)
			if applies(n) {
				n.SetTextContent(text)
			}
		})
	}
	text("nodeValue", func(n node) bool { return n.IsCharacterData() || n.Type() == dom.AttributeNode })
	text("textContent", func(n node) bool { return n.Type() != dom.DocumentNode && n.Type() != dom.DoctypeNode })

	c.Action("normalize", func(n node, _ call) { n.Normalize() })
	c.Method("cloneNode", func(n node, a call) any { return c.r.cloneNode(n.Document(), n, a.Arg(0).Bool()) })
	c.Method("isEqualNode", func(n node, a call) any { return compare.Equal(n, c.r.nodeOrNull(a.Arg(0))) })
	c.Method("isSameNode", func(n node, a call) any { return n == c.r.nodeOrNull(a.Arg(0)) })
	c.Method("contains", func(n node, a call) any { return n.Contains(c.r.nodeOrNull(a.Arg(0))) })
	c.Method("compareDocumentPosition", func(n node, a call) any {
		other := c.r.node(a.Arg(0))
		position := compare.Position(n, other)
		if position != compare.Disconnected {
			return position
		}
		// Separate trees need some order that stays the same: that in which scripts met their roots.
		if c.r.wrapperOf(n.Root()).serial > c.r.wrapperOf(other.Root()).serial {
			return position | compare.ImplementationSpecific | compare.Precedes
		}
		return position | compare.ImplementationSpecific | compare.Follows
	})
	c.Method("lookupNamespaceURI", func(n node, a call) any {
		return webidl.Nullable(naming.LookupNamespace(n, webidl.OrEmpty(a.Arg(0))))
	})
	c.Method("isDefaultNamespace", func(n node, a call) any {
		return naming.LookupNamespace(n, "") == webidl.OrEmpty(a.Arg(0))
	})
	c.Method("lookupPrefix", func(n node, a call) any {
		return webidl.Nullable(naming.LookupPrefix(n, webidl.OrEmpty(a.Arg(0))))
	})

	c.Method("appendChild", func(n node, a call) any {
		c.r.Check(n.AppendChild(c.r.node(a.Arg(0))))
		return a.Arg(0)
	})
	c.Method("insertBefore", func(n node, a call) any {
		c.r.Check(n.InsertBefore(c.r.node(a.Arg(0)), c.r.nodeOrNull(a.Arg(1))))
		return a.Arg(0)
	})
	c.Method("replaceChild", func(n node, a call) any {
		c.r.Check(n.ReplaceChild(c.r.node(a.Arg(0)), c.r.node(a.Arg(1))))
		return a.Arg(1)
	})
	c.Method("removeChild", func(n node, a call) any {
		c.r.Check(n.RemoveChild(c.r.node(a.Arg(0))))
		return a.Arg(0)
	})
}

// nodeType tells CDATA sections from other text, as only scripts and filters do.
func nodeType(n node) int {
	const cdataSection = 4
	if n.IsCDATA() {
		return cdataSection
	}
	return int(n.Type())
}

func nodeIf(condition bool, n node) node {
	if !condition {
		return nil
	}
	return n
}

func (r *Realm) cloneNode(into *dom.Document, n node, deep bool) node {
	if n.Shadow() != nil {
		r.throw("NotSupportedError", "a shadow root cannot be cloned")
	}
	clone := into.Clone(n, deep)
	if n.Type() == dom.DocumentNode {
		*elements.ContentType.Of(clone) = contentType(n)
		if constructedDocuments.Peek(n) != nil {
			constructedDocuments.Of(clone)
		}
	}
	return clone
}

// https://dom.spec.whatwg.org/#interface-characterdata
func defineCharacterData(c class[node]) {
	c.Attribute("data",
		func(n node) any { return n.Data() },
		func(n node, v value) { n.SetTextContent(v.String()) },
	)
	c.Get("length", func(n node) any { return len(infra.UTF16(n.Data())) })
	c.Method("substringData", func(n node, a call) any {
		return must(chardata.Substring(n, a.Arg(0).Uint(), a.Arg(1).Uint()))(c.r)
	})
	c.Action("appendData", func(n node, a call) { n.AppendData(a.Arg(0).String()) })
	c.Action("insertData", func(n node, a call) {
		c.r.Check(n.ReplaceData(a.Arg(0).Uint(), 0, a.Arg(1).String()))
	})
	c.Action("deleteData", func(n node, a call) {
		c.r.Check(n.ReplaceData(a.Arg(0).Uint(), a.Arg(1).Uint(), ""))
	})
	c.Action("replaceData", func(n node, a call) {
		c.r.Check(n.ReplaceData(a.Arg(0).Uint(), a.Arg(1).Uint(), a.Arg(2).String()))
	})
}

// nodesOf converts arguments that are nodes or strings.
func (r *Realm) nodesOf(d *dom.Document, args []value) []node {
	return sequences.Map(args, func(v value) node {
		if n, ok := r.Native(v).(node); ok {
			return n
		}
		return d.CreateText(v.String())
	})
}

// https://dom.spec.whatwg.org/#converting-nodes-into-a-node
func (r *Realm) oneNode(d *dom.Document, nodes []node) node {
	if len(nodes) == 1 {
		return nodes[0]
	}
	fragment := d.CreateFragment()
	for _, n := range nodes {
		r.Check(fragment.AppendChild(n))
	}
	return fragment
}

// https://dom.spec.whatwg.org/#interface-parentnode
func defineParentNode(c class[node]) {
	c.Same("children", func(n node) any { return c.r.ownedCollection(childElements(n)) }, nil)
	c.Get("firstElementChild", func(n node) any { return traversal.NearestElement(n.FirstChild(), node.NextSibling) })
	c.Get("lastElementChild", func(n node) any { return traversal.NearestElement(n.LastChild(), node.PreviousSibling) })
	c.Get("childElementCount", func(n node) any { return childElements(n).Len() })

	joined := func(n node, a call) node { return c.r.oneNode(n.Document(), c.r.nodesOf(n.Document(), a.Args)) }
	c.Action("append", func(n node, a call) { c.r.Check(n.AppendChild(joined(n, a))) })
	c.Action("prepend", func(n node, a call) { c.r.Check(n.InsertBefore(joined(n, a), n.FirstChild())) })
	c.Action("replaceChildren", func(n node, a call) { c.r.Check(n.ReplaceChildren(joined(n, a))) })
	c.Action("moveBefore", func(n node, a call) {
		c.r.Check(n.MoveBefore(c.r.node(a.Arg(0)), c.r.nodeOrNull(a.Arg(1))))
	})

	c.Method("querySelector", func(n node, a call) any {
		return dom.Find(c.r.selector(a.Arg(0)).In(n), node.IsElement)
	})
	c.Method("querySelectorAll", func(n node, a call) any {
		return c.r.staticList(slices.Collect(c.r.selector(a.Arg(0)).In(n)))
	})
}

// selector parses a selector argument. Pages use the same few again and again.
func (r *Realm) selector(v value) dom.Selector {
	const kept = 1000
	cache := *stateOf(r, func() *map[string]dom.Selector { return &map[string]dom.Selector{} })
	text := v.String()
	if cache[text] == nil {
		if len(cache) == kept {
			clear(cache)
		}
		cache[text] = must(dom.ParseSelector(text))(r)
	}
	return cache[text]
}

// https://dom.spec.whatwg.org/#interface-childnode
func defineChildNode(c class[node]) {
	// define passes on the parent, the nearest sibling in one direction that is not being moved, and the new content.
	define := func(name string, step func(node) node, insert func(n, parent, sibling, content node) error) {
		c.Action(name, func(n node, a call) {
			nodes := c.r.nodesOf(n.Document(), a.Args)
			parent := n.Parent()
			sibling := step(n)
			for sibling != nil && slices.Contains(nodes, sibling) {
				sibling = step(sibling)
			}
			if parent != nil {
				c.r.Check(insert(n, parent, sibling, c.r.oneNode(n.Document(), nodes)))
			}
		})
	}
	define("before", node.PreviousSibling, func(_, parent, previous, content node) error {
		if previous == nil {
			return parent.InsertBefore(content, parent.FirstChild())
		}
		return parent.InsertBefore(content, previous.NextSibling())
	})
	define("after", node.NextSibling, func(_, parent, next, content node) error {
		return parent.InsertBefore(content, next)
	})
	define("replaceWith", node.NextSibling, func(n, parent, next, content node) error {
		if n.Parent() == parent {
			return parent.ReplaceChild(content, n)
		}
		return parent.InsertBefore(content, next)
	})
	c.Action("remove", func(n node, _ call) {
		if parent := n.Parent(); parent != nil {
			c.r.Check(parent.RemoveChild(n))
		}
	})
}

func childElements(n node) *live.Collection {
	return live.Shared(n, "children", live.Children(n, node.IsElement))
}
