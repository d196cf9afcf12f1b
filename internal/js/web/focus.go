package web

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// https://html.spec.whatwg.org/multipage/interaction.html#focus-management-apis
func declareFocus(s *webidl.Set) {
	extend(s, "Document ShadowRoot", func(c class[node]) {
		c.Get("activeElement", func(root node) any {
			if focused := elements.Focused(root.Document()); focused != nil {
				seen := dom.Retarget(focused, root).(node)
				return nodeIf(seen.Root() == root, seen)
			}
			return nodeIf(root.Type() == dom.DocumentNode, root.Document().Body())
		})
	})
	extend(s, "Document", func(c class[node]) {
		c.Method("hasFocus", func(d node, _ call) any {
			return d.Document() == c.global.Document && c.window.HasFocus()
		})
	})
	extend(s, "HTMLElement SVGElement MathMLElement", func(c class[node]) {
		c.Action("focus", func(e node, _ call) { elements.Focus(c.window.Host(), e) })
		c.Action("blur", func(e node, _ call) {
			if elements.Focused(e.Document()) == e {
				elements.MoveFocus(c.window.Host(), e.Document(), nil)
			}
		})
	})
	extend(s, "Window", func(c class[global]) {
		c.Action("focus", func(global, call) {
			if c.window.Active() {
				c.window.Frame.Focus(c.global.Agent)
			}
		})
		c.Action("blur", func(global, call) {}) // which the standard has do nothing
	})
}
