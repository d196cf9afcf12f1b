package bindings

import "github.com/loopsim/loopsim/dom"

// A fontFaceSet is always empty and ready, since no font is ever read.
type fontFaceSet struct{ dom.EventTarget }

func (*fontFaceSet) interfaceName() string { return "FontFaceSet" }

// https://drafts.csswg.org/css-font-loading/#FontFaceSet-interface
func init() {
	extend("Document", func(c class[node]) { c.same("fonts", func(node) any { return &fontFaceSet{} }, nil) })
	declare("FontFaceSet : EventTarget", inWindow, func(c class[*fontFaceSet]) {
		c.fixed(dict{{"status", "loaded"}, {"size", 0}})
		c.handlers("loading loadingdone loadingerror")
		c.pairIterable(func(*fontFaceSet) [][2]any { return nil })
		c.same("ready", func(s *fontFaceSet) any { return c.promising(func(p *promise) { p.resolve(s) }) }, nil)
		c.method("check", 1, func(*fontFaceSet, call) any { return true })
		c.method("load", 1, func(*fontFaceSet, call) any {
			return c.promising(func(p *promise) { p.resolve([]any{}) })
		})
	})
}
