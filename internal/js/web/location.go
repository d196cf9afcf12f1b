package web

import (
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/internal/web/window"
)

type (
	location      struct{}
	historyObject struct{}
)

func (location) InterfaceName() string      { return "Location" }
func (historyObject) InterfaceName() string { return "History" }

// https://html.spec.whatwg.org/multipage/nav-history-apis.html
func declareLocation(s *webidl.Set) {
	extend(s, "Window", func(c class[global]) {
		c.Same("location",
			func(global) any { return location{} },
			func(_ global, v value) { c.assign(v, history.Push) },
		)
		c.singleton("history", func() any { return historyObject{} })
	})
	extend(s, "Document", func(c class[node]) {
		c.Attribute("location", func(d node) any {
			if !d.Document().FullyActive() {
				return nil
			}
			return c.rt.Global().Get("location")
		}, func(_ node, v value) { c.assign(v, history.Push) })
	})
	declare(s, "Location", defineLocation)
	declare(s, "History", defineHistory)
}

// assign navigates to a URL that is relative to the document of the script that gave it.
func (r *Realm) assign(url value, handling history.Handling) {
	r.window.Navigate(r.realmOf(r.rt.Incumbent()).resolve(url), handling)
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-location-interface
func defineLocation(c class[location]) {
	href := func(location) string { return c.window.Document.URL }
	defineURLParts(c, href, func(l location, to string) {
		if to != href(l) {
			c.window.Navigate(to, history.Push)
		}
	})
	c.Attribute("href",
		func(l location) any { return href(l) },
		func(_ location, v value) { c.assign(v, history.Push) },
	)
	c.Action("assign", func(_ location, a call) { c.assign(a.Arg(0), history.Push) })
	c.Action("replace", func(_ location, a call) { c.assign(a.Arg(0), history.Replace) })
	c.Action("reload", func(l location, _ call) { c.window.Navigate(href(l), history.Reload) })
}

// A historyState is serialized, since its entry may outlive its document. Each realm gets one copy.
type historyState struct {
	parcel *parcel
	realm  *Realm
	copied *engine.Ref
}

func (r *Realm) stateValue(s *historyState) value {
	if s.realm != r {
		copied, _ := r.unpack(s.parcel)
		s.realm = r
		s.copied = copied.Ref()
	}
	return s.copied.Value()
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-history-interface
func defineHistory(c class[historyObject]) {
	active := func() *history.History {
		if !c.window.Active() {
			c.throw("SecurityError", "the document is no longer shown")
		}
		return c.window.Frame.History
	}
	c.Prototype.Define("scrollRestoration", c.rt.String("auto"), engine.Plain)
	c.Get("length", func(historyObject) any { return active().Len() })
	c.Get("state", func(historyObject) any { return active().State() })
	c.Action("go", func(_ historyObject, a call) { active().Go(a.Arg(0).Int()) })
	c.Action("back", func(historyObject, call) { active().Go(-1) })
	c.Action("forward", func(historyObject, call) { active().Go(1) })
	c.Action("pushState", func(_ historyObject, a call) { c.updateHistory(active(), a, history.Push) })
	c.Action("replaceState", func(_ historyObject, a call) { c.updateHistory(active(), a, history.Replace) })
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#shared-history-push/replace-state-steps
func (r *Realm) updateHistory(h *history.History, a call, handling history.Handling) {
	state := &historyState{parcel: r.pack(a.Arg(0), nil)}
	to := r.window.Document.URL
	if ref := webidl.OrEmpty(a.Arg(2)); ref != "" {
		to = r.parseURL(ref, r.baseURL(), "SecurityError").Href(false)
		if window.OriginOf(to) != window.OriginOf(r.window.Document.URL) {
			r.throw("SecurityError", "a history entry cannot have another origin")
		}
	}
	// An entry that is no longer current makes a new copy if it is come back to.
	if old, ok := h.State().(*historyState); ok {
		old.copied.Release()
		old.realm = nil
	}
	h.Update(to, state, handling)
}
