package web

import (
	"cmp"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/csp"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/internal/web/window"
	"github.com/loopsim/loopsim/trace"
)

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigating-nested-browsing-contexts-in-the-dom
func declareFrames(s *webidl.Set) {
	extend(s, "Window", func(c class[global]) {
		c.Get("top", func(global) any { return c.r.related((*window.Frame).Top) })
		c.replaceable("parent", func() any { return c.r.related(parentOf) })
		c.replaceable("frames", func() any { return c.r.global })
		c.replaceable("length", func() any { return len(c.r.window.Children()) })
		c.replaceable("opener", func() any { return nil })
		c.Get("closed", func(global) any { return c.r.window.Frame.Removed() })
		c.Get("frameElement", func(global) any {
			return nodeIf(c.r.window.Active() && c.r.window.Frame.IsLocal(), c.r.window.Frame.Container)
		})
		c.Attribute("name", func(global) any {
			if !c.r.window.Active() {
				return ""
			}
			return c.r.window.Frame.Name
		}, func(_ global, v value) { c.r.window.Frame.Name = v.String() })
		c.Action("stop", func(global, call) { c.r.window.Stop() })
		c.Action("close", func(global, call) {}) // only a window that a script has opened can be closed
		c.Method("open", func(_ global, a call) any { return c.r.openWindow(a) })
	})
	extend(s, "HTMLIFrameElement HTMLFrameElement", func(c class[node]) {
		c.Get("contentWindow", func(e node) any { return window.Of(e) })
		c.Get("contentDocument", func(e node) any {
			if f := window.Of(e); f != nil && f.IsLocal() {
				return c.r.realmOfWindow(f.Window).window.Document.Node
			}
			return nil
		})
	})
}

func parentOf(f *window.Frame) *window.Frame {
	if f.Parent == nil {
		return f
	}
	return f.Parent.Frame
}

// related returns a frame around the realm's own, or nil once its window is no longer shown.
func (r *Realm) related(pick func(*window.Frame) *window.Frame) *window.Frame {
	if !r.window.Active() {
		return nil
	}
	return pick(r.window.Frame)
}

// openWindow sends a frame of the page to a URL. A new window is refused, as by a pop-up blocker.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#window-open-steps
func (r *Realm) openWindow(a call) *window.Frame {
	ref := a.Arg(0).String()
	f := r.window.Named(cmp.Or(a.Arg(1).String(), "_blank"))
	if f == nil {
		r.loop.Gap("navigation", "the page would open a window; it is refused instead")
	} else if ref != "" {
		f.Navigate(r.window, r.resolve(r.rt.String(ref)), history.Push)
	}
	return f
}

// frameScripts is the page as package window sees it.
type frameScripts struct{ *page }

func (s frameScripts) Open(w, previous *window.Window, sameGlobal bool) {
	rn := s.runtimeOf(w.Agent)
	if previous != nil && previous.Agent != w.Agent {
		s.runtimeOf(w.Frame.Parent.Agent).estrange(w.Frame)
	}
	if sameGlobal && realmOfDocument.Peek(previous.Document.Node) != nil {
		rn.realmOfWindow(previous).moveTo(w)
	} else {
		rn.realmOfWindow(w)
	}
}

func (s frameScripts) RunURL(w *window.Window, script string) (text string, isText bool) {
	r := s.runtimeOf(w.Agent).realmOfWindow(w)
	start := &trace.Site{URL: "javascript:", Line: 1, Column: 1}
	r.loop.Call(func() {
		r.Guard(start, func() {
			r.Enter("script", start)
			result := r.rt.Run(engine.Source{URL: start.URL, Text: script})
			isText = result.Kind() == engine.String
			if isText {
				text = result.String()
			}
		})
	})
	return text, isText
}

func (s frameScripts) Remove(f *window.Frame) {
	for _, a := range []*agent.Agent{f.Parent.Agent, f.Window.Agent} {
		if rn := s.runtimes[a]; rn != nil && rn.proxies[f] != nil {
			rn.proxies[f].Detach()
			delete(rn.proxies, f)
		}
	}
}

// realmOfDocument is set on the document of each window that has a realm.
var realmOfDocument dom.Key[*Realm]

// realmOfWindow returns the realm of one of the agent's windows, which it makes on first use.
func (rn *runtime) realmOfWindow(w *window.Window) *Realm {
	if r := realmOfDocument.Peek(w.Document.Node); r != nil {
		return *r
	}
	r := rn.newRealm(rn.replaceProxy(w.Frame), w.Global, idl.InWindow)
	r.origin = w.Navigation.Start.Truncate(time.Millisecond)
	w.Animations.Origin = r.origin
	r.attachWindow(w)
	if r == rn.first {
		rn.monitorPerformance()
	} else {
		rn.hasFrames = true
		rn.loop.Work(cost.Realm, 1)
	}
	r.install("Window")
	return r
}

// replaceProxy returns a new context for a frame. Its global object is the one that scripts already know the frame by.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-windowproxy-exotic-object
func (rn *runtime) replaceProxy(f *window.Frame) *engine.Context {
	old := rn.proxies[f]
	if old == nil {
		rn.proxies[f] = rn.newContext()
	} else {
		rn.proxies[f] = rn.engine.NewContextReplacing(old, rn.random.Uint64())
		old.Detach()
	}
	return rn.proxies[f]
}

// proxyOf returns what the runtime's scripts see of a frame's window.
func (rn *runtime) proxyOf(f *window.Frame) value {
	switch {
	case f == nil || f.Removed():
		return rn.first.rt.Null()
	case f.Window.Agent == rn.agent:
		rn.realmOfWindow(f.Window)
	case rn.proxies[f] == nil:
		rn.first.defineCrossOriginWindow(rn.replaceProxy(f), f)
	}
	return rn.proxies[f].Global()
}

// estrange turns what scripts hold of a frame's window into a cross-origin one, unless it is that already.
func (rn *runtime) estrange(f *window.Frame) {
	if old := rn.proxies[f]; old != nil && old.Owner != nil && f.Window.Agent != rn.agent {
		rn.first.defineCrossOriginWindow(rn.replaceProxy(f), f)
	}
}

func (r *Realm) attachWindow(w *window.Window) {
	r.window = w
	r.global = w.Global
	r.realms[w.Global] = r
	*realmOfDocument.Of(w.Document.Node) = r
	w.OnDiscard(func() {
		delete(r.realms, w.Global)
		r.kept.tempted = true
	})
	w.Attach(scriptEngine{r})
	r.rt.RefuseEval = func() string { return csp.RefuseEval(w.Document) }
	r.serveElements()
	w.Watch(r.watchHandlerAttributes, dom.Created, dom.Attributes)
	w.Watch(r.chargeForChange, dom.Created, dom.ChildList, dom.Attributes, dom.CharacterData)
	w.Watch(r.accountForChange, dom.Created, dom.Inserted, dom.ChildList, dom.Attributes, dom.CharacterData)
	r.startTimeline()
}

// moveTo makes the realm of a frame's first, blank document that of the next, with its listeners and variables.
func (r *Realm) moveTo(w *window.Window) {
	w.EventTarget = r.global.EventTarget
	r.globalWrapper.object.Native = w.Global
	r.searches = searches{}
	r.attachWindow(w)
}

// realmOfNode returns the realm of the window that shows a node's document, or that made it.
func (rn *runtime) realmOfNode(n node) *Realm {
	if !rn.hasFrames {
		return rn.first
	}
	r := realmOfDocument.Peek(agent.WindowOf(n.Document()).Document.Node)
	if r == nil || (*r).rt.Freed() {
		return rn.first
	}
	return *r
}

// https://html.spec.whatwg.org/multipage/webappapis.html#concept-relevant-realm
func (rn *runtime) relevantRealm(o *engine.Object) *Realm {
	if !rn.hasFrames {
		return rn.first
	}
	if n, ok := o.Native.(node); ok {
		rn.current = rn.realmOfNode(n)
	} else {
		rn.current = rn.realmOf(o.Value().Realm())
	}
	return rn.current
}
