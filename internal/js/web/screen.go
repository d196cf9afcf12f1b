package web

import (
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// A quietTarget stands for a part of the device that never changes, and so fires no event.
type quietTarget struct {
	dom.EventTarget
	name string
}

func (t *quietTarget) InterfaceName() string { return t.name }

// The page is in a tab that fills the screen.
func declareScreen(s *webidl.Set) {
	extend(s, "Window", func(c class[global]) {
		c.singleton("screen", func() any { return &quietTarget{name: "Screen"} })
		for name := range strings.FieldsSeq("locationbar menubar personalbar scrollbars statusbar toolbar") {
			c.singleton(name, func() any { return recordOf("BarProp") })
		}
		// A tab cannot be moved or resized.
		for name := range strings.FieldsSeq("moveBy moveTo resizeBy resizeTo") {
			c.Action(name, func(global, call) {})
		}
	})

	// https://html.spec.whatwg.org/multipage/nav-history-apis.html#barprop
	declare(s, "BarProp", func(c class[recordOf]) { c.Fixed(dict{{"visible", true}}) })

	// https://drafts.csswg.org/cssom-view/#the-screen-interface
	declare(s, "Screen", func(c class[*quietTarget]) {
		c.Prototype.SetPrototype(c.r.Interface("EventTarget").Prototype) // as in Chromium
		size := c.r.Viewport
		c.Fixed(dict{
			{"width", size.Width}, {"height", size.Height}, {"availWidth", size.Width}, {"availHeight", size.Height},
			{"availLeft", 0}, {"availTop", 0}, {"colorDepth", 24}, {"pixelDepth", 24},
		})
		c.Same("orientation", func(*quietTarget) any { return &quietTarget{name: "ScreenOrientation"} }, nil)
	})

	// https://w3c.github.io/screen-orientation/#screenorientation-interface
	declare(s, "ScreenOrientation", func(c class[*quietTarget]) {
		orientation := "landscape-primary"
		if c.r.Viewport.Height > c.r.Viewport.Width {
			orientation = "portrait-primary"
		}
		c.Fixed(dict{{"type", orientation}, {"angle", 0}})
	})
}
