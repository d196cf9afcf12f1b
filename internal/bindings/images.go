package bindings

import (
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/scripting"
)

// https://html.spec.whatwg.org/multipage/embedded-content.html#htmlimageelement
func init() {
	extend("HTMLImageElement", func(c class[node]) {
		c.get("complete", func(e node) any { return scripting.Complete(e) })
		c.get("currentSrc", func(e node) any { return urlAttribute(e, "src") })
		c.get("naturalWidth", func(e node) any { return elements.ImageOf(e).Width })
		c.get("naturalHeight", func(e node) any { return elements.ImageOf(e).Height })
		c.method("decode", 0, func(e node, _ call) any {
			return c.promising(func(p *promise) {
				settle := func() {
					if elements.ImageOf(e).Available {
						p.resolve(undefined)
					} else {
						p.reject(dom.Errorf("EncodingError", "The source image cannot be decoded."))
					}
				}
				scripting.WhenComplete(e, func() { c.agent.Host().QueueElementTask(e, "decode", settle) })
			})
		})
	})
}
