package web

import (
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/window"
)

// oneOrAll returns the only element of a list, which may be nil, a collection of several, or nil.
func (r *Realm) oneOrAll(root node, named *live.Collection) any {
	switch {
	case named == nil || named.Item(0) == nil:
		return nil
	case named.Item(1) == nil:
		return named.Item(0)
	}
	return r.collection(root, named)
}

// exposeOnDocument adds or removes a named property of the document. They are ordinary accessors, so that the many
// reads of a document's other members need not ask for them first.
//
// https://html.spec.whatwg.org/multipage/dom.html#dom-document-nameditem
func (r *Realm) exposeOnDocument(name string, present bool) {
	d := r.window.Document
	r.rt.Try(func() {
		object := r.ToJS(d.Node)
		if !present {
			object.Delete(name)
			return
		}
		get := r.rt.Nameless(func(call) value {
			found := r.oneOrAll(d.Node, elements.DocumentNamed(d, name))
			if e, _ := found.(node); e.Is("iframe") && window.Of(e) != nil {
				return r.ToJS(window.Of(e))
			}
			return r.ToJS(found)
		})
		set := r.rt.Nameless(func(a call) value {
			a.This.Define(name, a.Arg(0), engine.Plain)
			return r.rt.Undefined()
		})
		object.DefineAccessor(name, get, set, engine.Enumerable|engine.Configurable)
	})
}

// allCollection is document.all.
type allCollection struct {
	htmlCollection
	document node
}

func (*allCollection) InterfaceName() string { return "HTMLAllCollection" }

func (r *Realm) allElements(d node) value {
	all := r.ToJS(&allCollection{*r.ownedCollection(live.ByTagName(d, "*")), d})
	all.PassForUndefined()
	return all
}

func (l *allCollection) allNamed(name string) any {
	return l.r.oneOrAll(l.document, elements.AllNamed(l.document.Document(), name))
}

func (l *allCollection) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	if key.Index >= 0 || !visible(self, key.String()) {
		return l.nodeList.Property(self, key)
	}
	found := l.allNamed(key.String())
	return l.r.ToJS(found), engine.Configurable, found != nil
}

func declareNamedAccess(s *webidl.Set) {
	// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#the-htmlallcollection-interface
	declare(s, "HTMLAllCollection", func(c class[*allCollection]) {
		c.Get("length", func(l *allCollection) any { return l.nodes.Len() })
		c.Method("namedItem", func(l *allCollection, a call) any { return l.allNamed(a.Arg(0).String()) })
		c.Method("item", func(l *allCollection, a call) any {
			if isArrayIndex(a.Arg(0).String()) {
				return l.nodes.Item(a.Arg(0).Uint())
			}
			return l.allNamed(webidl.OrEmpty(a.Arg(0)))
		})
	})
}

// serveElements gives the window's elements what they need of a script engine.
func (r *Realm) serveElements() {
	r.window.AttachScripts(formScripts{r})
	elements.WatchNames(r.window.Document, r.exposeOnDocument)
}
