package web

import (
	"strconv"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/scripting"
)

// https://html.spec.whatwg.org/multipage/embedded-content.html#htmlimageelement
func declareImages(s *webidl.Set) {
	extend(s, "Window", func(c class[global]) {
		c.r.legacyFactory("Image", "img", func(e node, a call) {
			for i, name := range []string{"width", "height"} {
				if !a.Arg(i).IsUndefined() {
					e.SetAttr(name, strconv.Itoa(a.Arg(i).Uint()))
				}
			}
		})
	})
	extend(s, "HTMLImageElement", func(c class[node]) {
		c.Get("complete", func(e node) any { return scripting.Complete(e) })
		c.Get("currentSrc", func(e node) any { return scripting.CurrentImage(e).URL })
		c.Get("naturalWidth", func(e node) any {
			width, _ := c.r.window.Loader.NaturalSize(e)
			return width
		})
		c.Get("naturalHeight", func(e node) any {
			_, height := c.r.window.Loader.NaturalSize(e)
			return height
		})
		reflectOnSetting(c, "width", func(e node) any { return c.r.window.View.ImageSize(e).Width })
		reflectOnSetting(c, "height", func(e node) any { return c.r.window.View.ImageSize(e).Height })
		c.Method("decode", func(e node, _ call) any {
			return c.r.Promising(func(p *webidl.Promise) {
				c.r.window.Loader.Decode(e, func(ok bool) {
					if ok {
						p.Resolve(webidl.Undefined)
					} else {
						p.Reject(dom.Errorf("EncodingError", "The source image cannot be decoded."))
					}
				})
			})
		})
	})
}
