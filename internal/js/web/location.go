package web

import (
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/internal/web/weburl"
)

type location struct{}

func (location) InterfaceName() string { return "Location" }

// https://html.spec.whatwg.org/multipage/nav-history-apis.html
func declareLocation(s *webidl.Set) {
	extend(s, "Window", func(c class[global]) {
		c.Same("location",
			func(global) any { return c.r.newLocation() },
			func(_ global, v value) { c.r.assign(v, history.Push) },
		)
		c.singleton("history", func() any { return historyObject{} })
	})
	extend(s, "Document", func(c class[node]) {
		c.Attribute("location", func(d node) any {
			if !d.Document().FullyActive() {
				return nil
			}
			return c.r.rt.Global().Get("location")
		}, func(_ node, v value) { c.r.assign(v, history.Push) })
	})
	declare(s, "Location", defineLocation)
	declare(s, "History", defineHistory)
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-location-interface
func (r *Realm) newLocation() value {
	object := r.ToJS(location{})
	object.Define("valueOf", r.rt.Object().Get("valueOf"), 0)
	object.DefineKey(r.rt.Symbol("toPrimitive"), r.rt.Undefined(), 0)
	r.Interface("Location").DefineUnforgeables(object)
	return object
}

// assign navigates to a URL that is relative to the document of the script that gave it.
func (r *Realm) assign(url value, handling history.Handling) {
	r.window.Navigate(r.realmOf(r.rt.Incumbent()).resolve(url), handling)
}

func defineLocation(c class[location]) {
	href := func(location) string { return c.r.window.Document.URL }
	for _, part := range weburl.Parts {
		if c.Member(part.Name, false) == nil {
			continue // a location has no credentials
		}
		set := func(l location, v value) {
			if to := must(history.Destination(href(l), part, v.String()))(c.r); to != "" {
				c.r.window.Navigate(to, history.Push)
			}
		}
		if part.ReadOnly() {
			set = nil
		}
		c.Attribute(part.Name, func(l location) any { return part.Of(href(l)) }, set)
	}
	c.Attribute("href",
		func(l location) any { return href(l) },
		func(_ location, v value) { c.r.assign(v, history.Push) },
	)
	c.Same("ancestorOrigins", func(location) any { return stringList(c.r.window.AncestorOrigins()) }, nil)
	c.Action("assign", func(_ location, a call) { c.r.assign(a.Arg(0), history.Push) })
	c.Action("replace", func(_ location, a call) { c.r.assign(a.Arg(0), history.Replace) })
	c.Action("reload", func(l location, _ call) { c.r.window.Navigate(href(l), history.Reload) })
}
