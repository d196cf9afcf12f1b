package web

import (
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/fetch"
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
			func(_ global, v value) { c.window.History.Navigate(c.resolve(v), false) },
		)
		c.singleton("history", func() any { return historyObject{} })
	})
	extend(s, "Document", func(c class[node]) {
		c.Attribute("location", func(d node) any {
			if d.Document() != c.global.Document {
				return nil
			}
			return c.rt.Global().Get("location")
		}, func(_ node, v value) { c.window.History.Navigate(c.resolve(v), false) })
	})

	declare(s, "Location", webidl.InWindow, func(c class[location]) {
		href := func(location) string { return c.global.Document.URL }
		defineURLParts(c, href, func(l location, to string) {
			if to != href(l) {
				c.window.History.Navigate(to, false)
			}
		})
		c.Attribute("href",
			func(l location) any { return href(l) },
			func(_ location, v value) { c.window.History.Navigate(c.resolve(v), false) },
		)
		c.Action("assign", 1, func(_ location, a call) { c.window.History.Navigate(c.resolve(a.Arg(0)), false) })
		c.Action("replace", 1, func(_ location, a call) { c.window.History.Navigate(c.resolve(a.Arg(0)), true) })
		c.Action("reload", 0, func(location, call) {
			c.loop.Gap("navigation", "the page would reload; it goes on instead")
		})
	})

	declare(s, "History", webidl.InWindow, func(c class[historyObject]) {
		c.Prototype.Define("scrollRestoration", c.rt.String("auto"), engine.Plain)
		c.Get("length", func(historyObject) any { return c.window.History.Len() })
		c.Get("state", func(historyObject) any { return c.window.History.State() })
		c.Action("go", 0, func(_ historyObject, a call) { c.window.History.Go(a.Arg(0).Int()) })
		c.Action("back", 0, func(historyObject, call) { c.window.History.Go(-1) })
		c.Action("forward", 0, func(historyObject, call) { c.window.History.Go(1) })
		for _, name := range []string{"pushState", "replaceState"} {
			c.Action(name, 2, func(_ historyObject, a call) {
				state := c.clone(a.Arg(0))
				to := c.global.Document.URL
				if ref := webidl.OrEmpty(a.Arg(2)); ref != "" {
					u := c.parseURL(ref, c.baseURL(), "SecurityError")
					to = u.Href(false)
					if originOf(u) != fetch.Origin {
						c.throw("SecurityError", "a history entry cannot have another origin")
					}
				}
				replace := name == "replaceState"
				if old, ok := c.window.History.State().(*engine.Ref); ok && replace {
					old.Release()
				}
				c.window.History.Push(to, state.Ref(), replace)
			})
		}
	})
}
