package web

import (
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/dom/naming"
	"github.com/loopsim/loopsim/internal/dom/xpath"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

type (
	xpathEvaluator  struct{}
	xpathExpression struct{ *xpath.Expression }
	xpathResult     struct{ *xpath.Result }
)

func (xpathExpression) InterfaceName() string { return "XPathExpression" }
func (xpathResult) InterfaceName() string     { return "XPathResult" }
func (r xpathResult) heldNodes() []node       { return r.Nodes }

// https://dom.spec.whatwg.org/#xpath
func declareXPath(s *webidl.Set) {
	declare(s, "XPathEvaluator", func(c class[xpathEvaluator]) {
		c.Constructor(func(call) xpathEvaluator { return xpathEvaluator{} })
		defineXPathEvaluator(c)
	})
	extend(s, "Document", defineXPathEvaluator[node])
	declare(s, "XPathExpression", func(c class[xpathExpression]) {
		c.Method("evaluate", func(x xpathExpression, a call) any { return c.r.evaluateXPath(x, a.Arg(0), a.Arg(1)) })
	})
	declare(s, "XPathResult", func(c class[xpathResult]) {
		of := func(r xpathResult, types ...xpath.Type) xpathResult {
			c.r.Check(r.Require(types...))
			return r
		}
		snapshot := func(r xpathResult) fixedNodes {
			return of(r, xpath.UnorderedSnapshot, xpath.OrderedSnapshot).Nodes
		}
		c.Get("resultType", func(r xpathResult) any { return int(r.Type) })
		c.Get("numberValue", func(r xpathResult) any { return of(r, xpath.Number).Value })
		c.Get("stringValue", func(r xpathResult) any { return of(r, xpath.String).Value })
		c.Get("booleanValue", func(r xpathResult) any { return of(r, xpath.Boolean).Value })
		c.Get("singleNodeValue", func(r xpathResult) any {
			return fixedNodes(of(r, xpath.AnyNode, xpath.FirstNode).Nodes).Item(0)
		})
		c.Get("invalidIteratorState", func(r xpathResult) any { return r.Stale() })
		c.Get("snapshotLength", func(r xpathResult) any { return snapshot(r).Len() })
		c.Method("snapshotItem", func(r xpathResult, a call) any { return snapshot(r).Item(a.Arg(0).Uint()) })
		c.Method("iterateNext", func(r xpathResult, _ call) any { return must(r.Next())(c.r) })
	})
}

func defineXPathEvaluator[T any](c class[T]) {
	c.Method("createExpression", func(_ T, a call) any { return c.r.parseXPath(a.Arg(0), a.Arg(1)) })
	c.Method("createNSResolver", func(_ T, a call) any { return a.Arg(0) })
	c.Method("evaluate", func(_ T, a call) any {
		return c.r.evaluateXPath(c.r.parseXPath(a.Arg(0), a.Arg(2)), a.Arg(1), a.Arg(3))
	})
}

func (r *Realm) parseXPath(text, resolver value) xpathExpression {
	resolve := func(prefix string) string {
		switch n, isNode := r.Native(resolver).(node); {
		case isNode:
			return naming.LookupNamespace(n, prefix)
		case resolver.IsFunction():
			return webidl.OrEmpty(resolver.Call(r.rt.Undefined(), r.rt.String(prefix)))
		case resolver.IsObject():
			return webidl.OrEmpty(resolver.Invoke("lookupNamespaceURI", r.rt.String(prefix)))
		}
		return ""
	}
	return xpathExpression{must(xpath.Parse(text.String(), resolve))(r)}
}

func (r *Realm) evaluateXPath(x xpathExpression, context, wanted value) xpathResult {
	n := r.node(context)
	return xpathResult{must(x.Evaluate(n, xpath.Type(wanted.Int()), live.Searched(n.Document())))(r)}
}
