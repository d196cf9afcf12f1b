package bindings

import "github.com/loopsim/loopsim/internal/engine"

// A selection holds the range that a script has given it. The user never selects text.
type selection struct{ held *engine.Ref }

func (*selection) interfaceName() string { return "Selection" }

// https://w3c.github.io/selection-api/#selection-interface
func init() {
	extend("Window", func(c class[global]) {
		c.method("getSelection", 0, func(global, call) any { return c.selection() })
	})
	extend("Document", func(c class[node]) { c.method("getSelection", 0, func(node, call) any { return c.selection() }) })
	declare("Selection", inWindow, func(c class[*selection]) {
		set := func(s *selection, to *engine.Ref) {
			s.held.Release()
			s.held = to
		}
		for _, m := range [][3]any{
			{"anchorNode", "startContainer", nil}, {"anchorOffset", "startOffset", 0}, {"focusNode", "endContainer", nil},
			{"focusOffset", "endOffset", 0}, {"isCollapsed", "collapsed", true},
		} {
			c.get(m[0].(string), func(s *selection) any {
				if s.held == nil {
					return m[2]
				}
				return s.held.Value().Get(m[1].(string))
			})
		}
		c.get("rangeCount", func(s *selection) any { return map[bool]int{true: 1}[s.held != nil] })
		c.method("toString", 0, func(s *selection, _ call) any { return orEmpty(c.toJS(s.held)) })
		c.method("getRangeAt", 1, func(s *selection, a call) any {
			if s.held == nil || a.Arg(0).Uint() > 0 {
				c.throw("IndexSizeError", "the selection has no such range")
			}
			return s.held
		})
		c.action("addRange", 1, func(s *selection, a call) { set(s, a.Arg(0).Ref()) })
		c.action("removeAllRanges", 0, func(s *selection, _ call) { set(s, nil) })
		c.action("empty", 0, func(s *selection, _ call) { set(s, nil) })
	})
}

func (r *Realm) selection() *engine.Ref {
	return stateOf(r, func() *struct{ object *engine.Ref } { return &struct{ object *engine.Ref }{r.toJS(&selection{}).Ref()} }).object
}
