package web

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// A fontFaceSet is always empty and ready, since no font is ever read.
type fontFaceSet struct{ dom.EventTarget }

func (*fontFaceSet) InterfaceName() string { return "FontFaceSet" }

// https://drafts.csswg.org/css-font-loading/#FontFaceSet-interface
func declareFonts(s *webidl.Set) {
	extend(s, "Document", func(c class[node]) { c.Same("fonts", func(node) any { return &fontFaceSet{} }, nil) })
	declare(s, "FontFaceSet", func(c class[*fontFaceSet]) {
		c.Fixed(dict{{"status", "loaded"}})
		c.Prototype.Define("size", c.r.ToJS(0), 0)
		c.PairIterable(func(*fontFaceSet, int) (any, any, bool) { return nil, nil, false })
		c.Same("ready", func(s *fontFaceSet) any {
			return c.r.Promising(func(p *webidl.Promise) { p.Resolve(s) })
		}, nil)
		c.Method("check", func(*fontFaceSet, call) any { return true })
		c.Method("load", func(*fontFaceSet, call) any {
			return c.r.Promising(func(p *webidl.Promise) { p.Resolve([]any{}) })
		})
	})
}
