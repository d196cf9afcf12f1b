package web

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/abort"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
)

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#navigation-api
func declareNavigation(s *webidl.Set) {
	extend(s, "Window", func(c class[global]) {
		c.Stored("navigation", func(_ global, object *engine.Object) any {
			// A frame's first document may take over the global object of the blank one.
			kept, _ := object.Slot("navigation")
			if n, ok := c.r.Native(kept).(*history.Navigation); ok && n.Window() == c.r.window.Window {
				return kept
			}
			kept = c.r.ToJS(c.r.window.Frame.History.NewNavigation(c.r.window.Window, navigationScripts{c.r.ecma()}))
			object.SetSlot("navigation", kept)
			return kept
		}, nil)
	})
	declare(s, "Navigation", defineNavigation)
	declare(s, "NavigationHistoryEntry", func(c class[*history.Entry]) {
		c.Get("url", func(e *history.Entry) any { return e.URL })
		c.Get("key", func(e *history.Entry) any { return e.Key })
		c.Get("id", func(e *history.Entry) any { return e.ID })
		c.Get("index", func(e *history.Entry) any { return e.Index })
		c.Get("sameDocument", func(e *history.Entry) any { return e.SameDocument })
		c.Method("getState", func(e *history.Entry, _ call) any { return c.r.navigationState(e.State) })
	})
	declare(s, "NavigationActivation", func(c class[*history.Activation]) {
		c.Get("from", func(a *history.Activation) any { return entryOrNull(a.From) })
		c.Get("entry", func(a *history.Activation) any { return a.Entry })
		c.Get("navigationType", func(a *history.Activation) any { return a.Type })
	})
	declare(s, "NavigationTransition", func(c class[*history.Transition]) {
		c.Get("navigationType", func(t *history.Transition) any { return t.Type })
		c.Get("from", func(t *history.Transition) any { return t.From.Value() })
		c.Get("to", func(t *history.Transition) any { return t.To.Value() })
		c.Get("committed", func(t *history.Transition) any { return t.Result().Committed })
		c.Get("finished", func(t *history.Transition) any { return t.Result().Finished })
	})
	declare(s, "NavigationDestination", defineNavigationDestination)
	declareEventInterface(s, "NavigateEvent NavigationCurrentEntryChangeEvent")
	extend(s, "NavigateEvent", defineNavigateEvent)
}

func defineNavigation(c class[*history.Navigation]) {
	c.Method("entries", func(n *history.Navigation, _ call) any {
		return c.r.rt.Array(sequences.Map(n.Entries(), func(e *history.Entry) value { return c.r.ToJS(e) })...)
	})
	c.Get("currentEntry", func(n *history.Navigation) any { return entryOrNull(n.Neighbour(0)) })
	c.Action("updateCurrentEntry", func(n *history.Navigation, a call) {
		c.r.Check(n.SetState(c.r.pack(a.Arg(0).Get("state"), nil)))
	})
	c.Get("transition", func(n *history.Navigation) any {
		if t := n.Transition(); t != nil {
			return t
		}
		return nil
	})
	c.Same("activation", func(n *history.Navigation) any {
		if n.Activation != nil {
			return n.Activation
		}
		return nil
	}, nil)
	c.Get("canGoBack", func(n *history.Navigation) any { return n.Neighbour(-1) != nil })
	c.Get("canGoForward", func(n *history.Navigation) any { return n.Neighbour(1) != nil })
	c.Method("navigate", func(n *history.Navigation, a call) any {
		url, err := fetch.Resolve(c.r.baseURL(), a.Arg(0).String())
		if err != nil {
			return resultOf(n.Refusal(dom.Errorf("SyntaxError", "%v", err)))
		}
		return c.r.withState(n, a.Arg(1), func(state any, info value) history.Result {
			return n.Navigate(url, a.Arg(1).Get("history").String(), state, info)
		})
	})
	c.Method("reload", func(n *history.Navigation, a call) any {
		return c.r.withState(n, a.Arg(0), func(state any, info value) history.Result { return n.Reload(state, info) })
	})
	c.Method("traverseTo", func(n *history.Navigation, a call) any {
		return resultOf(n.TraverseTo(a.Arg(0).String(), a.Arg(1).Get("info")))
	})
	step := func(delta int) func(*history.Navigation, call) any {
		return func(n *history.Navigation, a call) any {
			return resultOf(n.TraverseTo(keyOf(n.Neighbour(delta)), a.Arg(0).Get("info")))
		}
	}
	c.Method("back", step(-1))
	c.Method("forward", step(1))
}

// withState serializes the state of a navigation's options, and starts the navigation if it can.
func (r *Realm) withState(n *history.Navigation, options value, start func(state any, info value) history.Result) dict {
	var state any
	if given := options.Get("state"); !given.IsUndefined() {
		if thrown, threw := r.rt.Try(func() { state = r.pack(given, nil) }); threw {
			return resultOf(n.Refusal(thrown))
		}
	}
	return resultOf(start(state, options.Get("info")))
}

func resultOf(r history.Result) dict {
	return dict{{"committed", r.Committed}, {"finished", r.Finished}}
}

// navigationState returns a new copy each time.
func (r *Realm) navigationState(state any) any {
	if state == nil {
		return webidl.Undefined
	}
	copied, _ := r.unpack(state.(*parcel))
	return copied
}

func entryOrNull(e *history.Entry) any {
	if e == nil {
		return nil
	}
	return e
}

func keyOf(e *history.Entry) string {
	if e == nil {
		return ""
	}
	return e.Key
}

func defineNavigationDestination(c class[*history.NavigationDestination]) {
	entry := func(d *history.NavigationDestination) *history.Entry {
		if d.Entry == nil {
			return &history.Entry{Index: -1}
		}
		return d.Entry
	}
	c.Get("url", func(d *history.NavigationDestination) any { return d.URL })
	c.Get("key", func(d *history.NavigationDestination) any { return entry(d).Key })
	c.Get("id", func(d *history.NavigationDestination) any { return entry(d).ID })
	c.Get("index", func(d *history.NavigationDestination) any { return entry(d).Index })
	c.Get("sameDocument", func(d *history.NavigationDestination) any { return d.SameDocument })
	c.Method("getState", func(d *history.NavigationDestination, _ call) any { return c.r.navigationState(d.State) })
}

func defineNavigateEvent(c class[*event]) {
	navigationOf := func(e *event) *history.Navigation {
		n, _ := e.Target().(*history.Navigation)
		return n
	}
	c.Action("scroll", func(e *event, _ call) { c.r.Check(navigationOf(e).Scroll(e.Event)) })
	c.Action("intercept", func(e *event, a call) {
		options := a.Arg(0)
		if !options.Get("precommitHandler").IsUndefined() {
			platform{c.r}.NotModelled("gave", "NavigateEvent.precommitHandler")
		}
		var handler ecma.Value
		if given := options.Get("handler"); !given.IsUndefined() {
			handler = given
		}
		c.r.Check(navigationOf(e).Intercept(e.Event, handler, history.Interception{
			FocusReset: webidl.OrEmpty(options.Get("focusReset")),
			Scroll:     webidl.OrEmpty(options.Get("scroll")),
			Call:       c.r.callNavigationHandler,
		}))
	})
}

func (r *Realm) callNavigationHandler(handler ecma.Value) ecma.Promise {
	f := r.ecma().toJS(handler)
	r.announce("navigation handler", f)
	result, err := r.ecma().attempt(func() value { return f.Call(r.rt.Undefined()) })
	if err != nil {
		return ecma.Rejected(r.ecma(), err)
	}
	return r.ecma().Resolved(result)
}

// navigationScripts implements [history.Scripts].
type navigationScripts struct{ ecmaRealm }

func (s navigationScripts) Abort(signal *abort.Signal, reason ecma.Value) {
	signal.Abort(s.r.global.Host(), s.r.wrapperOf(signal).object.Keep(s.toJS(reason)))
}

func (s navigationScripts) ErrorFields(exception ecma.Value) map[string]any {
	message, _ := s.String(exception)
	return map[string]any{"error": s.toJS(exception), "message": message}
}

func (s navigationScripts) ResetFocus() { elements.ResetFocus(s.r.window.Host(), s.r.window.Document) }
