package web

import (
	"cmp"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/web/canvas"
)

const textMetrics = `width actualBoundingBoxLeft actualBoundingBoxRight fontBoundingBoxAscent fontBoundingBoxDescent
	actualBoundingBoxAscent actualBoundingBoxDescent hangingBaseline alphabeticBaseline ideographicBaseline`

func (r *Realm) typesetter() *canvas.Typesetter {
	return stateOf(r, func() *canvas.Typesetter { return &canvas.Typesetter{} })
}

// canvasFonts returns the fonts of the realm, with any that new style sheets declare.
func (r *Realm) canvasFonts() *font.Set {
	if r.window == nil {
		return r.fonts().Fonts
	}
	r.window.Fonts.ReadRules()
	return r.window.Fonts.Fonts
}

func (x *context2D) textStyles() canvas.TextStyles {
	get := func(name, initial string) string {
		if text, isSet := x.settings[name].(string); isSet {
			return text
		}
		return initial
	}
	return canvas.TextStyles{
		Font:          get("font", "10px sans-serif"),
		Kerning:       get("fontKerning", "auto"),
		Stretch:       get("fontStretch", "normal"),
		LetterSpacing: get("letterSpacing", "0px"),
		WordSpacing:   get("wordSpacing", "0px"),
		Align:         get("textAlign", "start"),
		Baseline:      get("textBaseline", "alphabetic"),
		Direction:     get("direction", "inherit"),
	}
}

// https://html.spec.whatwg.org/multipage/canvas.html#text-styles
func defineCanvasText(c class[*context2D]) {
	c.Attribute("font", func(x *context2D) any { return x.textStyles().Font }, func(x *context2D, v value) {
		c.r.loop.Work(cost.CanvasCall, 1)
		size := float64(canvas.DefaultSize)
		if x.element != nil && style.Of(x.element) != nil {
			size = style.Of(x.element).Em()
		}
		if parsed := c.r.typesetter().ParseFont(v.String(), size); parsed != "" {
			x.set("font", parsed)
		}
	})
	for _, name := range []string{"letterSpacing", "wordSpacing"} {
		get := func(x *context2D) any { return cmp.Or(x.settings[name], "0px") }
		c.Attribute(name, get, func(x *context2D, v value) {
			c.r.loop.Work(cost.CanvasCall, 1)
			if canvas.IsSpacing(v.String()) {
				x.set(name, v.String())
			}
		})
	}
	for _, name := range []string{"fillText", "strokeText"} {
		c.Action(name, func(x *context2D, a call) {
			c.r.loop.Work(cost.CanvasCall, 1)
			c.r.draw(x)
			if c.r.window != nil {
				c.r.typesetter().Need(c.r.window.Fonts.Fonts, x.textStyles(), a.Arg(0).String())
			}
		})
	}
	c.Method("measureText", func(x *context2D, a call) any {
		c.r.loop.Work(cost.LayoutText, 1)
		c.r.loop.Work(cost.ShapedCharacter, len(a.Arg(0).String()))
		m := c.r.typesetter().Measure(c.r.canvasFonts(), x.textStyles(), a.Arg(0).String())
		if m.Guessed {
			c.r.loop.Gap("css:font", "the page measured text on a canvas whose characters no font has")
		}
		up := func(y float64) float64 { return 0 - y }
		return c.r.record("TextMetrics", dict{
			{"width", m.Width},
			{"actualBoundingBoxLeft", 0 - m.Ink.X},
			{"actualBoundingBoxRight", m.Ink.X + m.Ink.Width},
			{"fontBoundingBoxAscent", up(m.Top)},
			{"fontBoundingBoxDescent", m.Bottom},
			{"actualBoundingBoxAscent", up(m.Ink.Y)},
			{"actualBoundingBoxDescent", m.Ink.Y + m.Ink.Height},
			{"hangingBaseline", up(m.Hanging)},
			{"alphabeticBaseline", up(m.Alphabetic)},
			{"ideographicBaseline", up(m.Ideographic)},
		})
	})
}
