package web

import (
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// https://html.spec.whatwg.org/multipage/interaction.html#focus-management-apis
func declareFocus(s *webidl.Set) {
	extend(s, "Document ShadowRoot", func(c class[node]) {
		c.Get("activeElement", func(root node) any { return elements.ActiveElement(root) })
	})
	extend(s, "Document", func(c class[node]) {
		c.Method("hasFocus", func(d node, _ call) any {
			return d.Document() == c.r.global.Document && c.r.window.HasFocus()
		})
	})
	extend(s, "HTMLElement SVGElement MathMLElement", func(c class[node]) {
		c.Action("focus", func(e node, a call) {
			if a.Arg(0).Get("preventScroll").Bool() {
				elements.FocusInPlace(c.r.window.Host(), e)
			} else {
				elements.Focus(c.r.window.Host(), e)
			}
			if visible := a.Arg(0).Get("focusVisible"); !visible.IsUndefined() {
				elements.ShowFocus(e, visible.Bool())
			}
		})
		c.Action("blur", func(e node, _ call) { elements.Blur(c.r.window.Host(), e) })
	})
	extend(s, "Window", func(c class[global]) {
		c.Action("focus", func(global, call) {
			if c.r.window.Active() {
				c.r.window.Frame.Focus(c.r.global.Agent)
			}
		})
		c.Action("blur", func(global, call) {}) // which the standard has do nothing
	})
}
