package bindings

import (
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

type (
	location      struct{}
	historyObject struct{}
)

func (location) interfaceName() string      { return "Location" }
func (historyObject) interfaceName() string { return "History" }

// https://html.spec.whatwg.org/multipage/nav-history-apis.html
func init() {
	extend("Window", func(c class[global]) {
		c.same("location",
			func(global) any { return location{} },
			func(_ global, v value) { c.history.Navigate(c.resolve(v), false) },
		)
		c.singleton("history", func() any { return historyObject{} })
	})
	extend("Document", func(c class[node]) {
		c.attribute("location", func(d node) any {
			if d.Document() != c.agent.Document {
				return nil
			}
			return c.rt.Global().Get("location")
		}, func(_ node, v value) { c.history.Navigate(c.resolve(v), false) })
	})

	declare("Location", inWindow, func(c class[location]) {
		href := func(location) string { return c.agent.Document.URL }
		defineURLParts(c, href, func(l location, to string) {
			if to != href(l) {
				c.history.Navigate(to, false)
			}
		})
		c.attribute("href",
			func(l location) any { return href(l) },
			func(_ location, v value) { c.history.Navigate(c.resolve(v), false) },
		)
		c.action("assign", 1, func(_ location, a call) { c.history.Navigate(c.resolve(a.Arg(0)), false) })
		c.action("replace", 1, func(_ location, a call) { c.history.Navigate(c.resolve(a.Arg(0)), true) })
		c.action("reload", 0, func(location, call) {
			c.agent.Gap("navigation", "the page would reload; it goes on instead")
		})
	})

	declare("History", inWindow, func(c class[historyObject]) {
		c.prototype.Define("scrollRestoration", c.rt.String("auto"), engine.Plain)
		c.get("length", func(historyObject) any { return c.history.Len() })
		c.get("state", func(historyObject) any { return c.history.State() })
		c.action("go", 0, func(_ historyObject, a call) { c.history.Go(a.Arg(0).Int()) })
		c.action("back", 0, func(historyObject, call) { c.history.Go(-1) })
		c.action("forward", 0, func(historyObject, call) { c.history.Go(1) })
		for _, name := range []string{"pushState", "replaceState"} {
			c.action(name, 2, func(_ historyObject, a call) {
				state := c.clone(a.Arg(0))
				to := c.agent.Document.URL
				if ref := orEmpty(a.Arg(2)); ref != "" {
					u := c.parseURL(ref, c.baseURL(), "SecurityError")
					to = u.Href(false)
					if originOf(u) != fetch.Origin {
						c.throw("SecurityError", "a history entry cannot have another origin")
					}
				}
				replace := name == "replaceState"
				if old, ok := c.history.State().(*engine.Ref); ok && replace {
					old.Release()
				}
				c.history.Push(to, state.Ref(), replace)
			})
		}
	})
}
