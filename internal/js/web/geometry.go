package web

import (
	"math"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

type domRect struct {
	layout.Rect
	name string
}

func (r *domRect) InterfaceName() string { return r.name }
func (r *domRect) clone() any            { return new(*r) }

func readOnlyRect(r layout.Rect) *domRect { return &domRect{r, "DOMRectReadOnly"} }

// A rectList supplies its items as properties.
type rectList []*domRect

func (rectList) InterfaceName() string { return "DOMRectList" }

func (l rectList) Keys(value) (keys []string) {
	for i := range l {
		keys = append(keys, strconv.Itoa(i))
	}
	return keys
}

func (l rectList) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	if key.Index < 0 || key.Index >= len(l) {
		return value{}, 0, false
	}
	return self.Realm().Owner.(*Realm).ToJS(l[key.Index]), engine.Enumerable | engine.Configurable, true
}

var rectFields = sortedMap[func(*layout.Rect) *float64]{
	"x": func(r *layout.Rect) *float64 { return &r.X }, "width": func(r *layout.Rect) *float64 { return &r.Width },
	"y": func(r *layout.Rect) *float64 { return &r.Y }, "height": func(r *layout.Rect) *float64 { return &r.Height },
}

func declareGeometry(s *webidl.Set) {
	// https://drafts.fxtf.org/geometry/#DOMRect
	declare(s, "DOMRectReadOnly", func(c class[*domRect]) {
		c.Get("left", func(r *domRect) any { return min(r.X, r.X+r.Width) })
		c.Get("right", func(r *domRect) any { return max(r.X, r.X+r.Width) })
		c.Get("top", func(r *domRect) any { return min(r.Y, r.Y+r.Height) })
		c.Get("bottom", func(r *domRect) any { return max(r.Y, r.Y+r.Height) })
	})
	declare[*domRect](s, "DOMRect", nil).Accepts = isNamed("DOMRect")
	declare(s, "DOMRectList", func(c class[rectList]) {
		c.Get("length", func(l rectList) any { return len(l) })
		c.Method("item", func(l rectList, a call) any {
			if i := a.Arg(0).Uint(); i < len(l) {
				return l[i]
			}
			return nil
		})
	})
	extend(s, "DOMRectReadOnly DOMRect", func(c class[*domRect]) {
		create := func(given ...value) *domRect {
			n := floats(given)
			return &domRect{layout.Rect{X: n[0], Y: n[1], Width: n[2], Height: n[3]}, c.Name}
		}
		c.Constructor(func(a call) *domRect { return create(a.Args...) })
		c.Static("fromRect", func(a call) any {
			init := a.Arg(0)
			return create(init.Get("x"), init.Get("y"), init.Get("width"), init.Get("height"))
		})
		for name, field := range rectFields.all() {
			set := func(r *domRect, v value) { *field(&r.Rect) = v.Float() }
			if c.Name != "DOMRect" {
				set = nil
			}
			c.Attribute(name, func(r *domRect) any { return *field(&r.Rect) }, set)
		}
	})

	// https://drafts.csswg.org/cssom-view/
	extend(s, "Element", defineElementGeometry)
	extend(s, "HTMLElement", func(c class[node]) {
		defineRectAttributes(c, "offset", func(g layout.Geometry) layout.Rect {
			rect, _ := g.Offset()
			return rect
		})
		c.Get("offsetParent", func(e node) any {
			_, parent := c.r.window.View.Measure(e).Offset()
			return parent
		})
	})
	extend(s, "Document", func(c class[node]) {
		c.Get("scrollingElement", func(node) any { return c.r.window.View.ScrollingElement() })
	})
	extend(s, "Document ShadowRoot", func(c class[node]) {
		at := func(root node, a call) fixedNodes {
			return c.r.window.View.ElementsAt(root, a.Arg(0).Float(), a.Arg(1).Float())
		}
		c.Method("elementFromPoint", func(root node, a call) any { return at(root, a).Item(0) })
		c.Method("elementsFromPoint", func(root node, a call) any { return webidl.List(c.r, at(root, a)) })
	})
	extend(s, "Window", defineWindowGeometry)
	declare(s, "MediaQueryList", func(c class[*layout.MediaQuery]) {
		c.Get("media", func(q *layout.MediaQuery) any { return q.Media })
		c.Get("matches", func(q *layout.MediaQuery) any { return c.r.window.View.Size().Matches(q.Media) })
		for _, verb := range []string{"add", "remove"} {
			c.Action(verb+"Listener", func(_ *layout.MediaQuery, a call) {
				a.This.Invoke(verb+"EventListener", c.r.rt.String("change"), a.Arg(0))
			})
		}
	})
	declare(s, "VisualViewport", func(c class[*layout.VisualViewport]) {
		c.Fixed(dict{{"offsetLeft", 0}, {"offsetTop", 0}, {"scale", 1}})
		for name, same := range (sortedMap[string]{
			"width":    "innerWidth",
			"height":   "innerHeight",
			"pageLeft": "scrollX",
			"pageTop":  "scrollY",
		}).all() {
			c.Get(name, func(*layout.VisualViewport) any { return c.r.rt.Global().Get(same) })
		}
	})
}

func numberOr(v value, otherwise float64) float64 {
	if v.IsUndefined() {
		return otherwise
	}
	return v.Float()
}

func defineRectAttributes(c class[node], prefix string, rect func(layout.Geometry) layout.Rect) {
	for field, suffix := range (sortedMap[string]{
		"x":      "Left",
		"y":      "Top",
		"width":  "Width",
		"height": "Height",
	}).all() {
		var set func(node, value)
		if prefix == "scroll" && len(field) == 1 {
			set = func(e node, v value) {
				c.r.scroll(e, false, call{This: v, Args: []value{c.r.ToJS(dict{{infra.Lower(suffix), v}})}})
			}
		}
		c.Attribute(prefix+suffix, func(e node) any {
			return math.Floor(*rectFields[field](new(rect(c.r.window.View.Measure(e)))) + 0.5)
		}, set)
	}
}

func defineElementGeometry(c class[node]) {
	defineRectAttributes(c, "client", layout.Geometry.Client)
	defineRectAttributes(c, "scroll", layout.Geometry.Scroll)
	c.Method("getBoundingClientRect", func(e node, _ call) any {
		return &domRect{c.r.window.View.Bounds(e), "DOMRect"}
	})
	c.Method("getClientRects", func(e node, _ call) any {
		if g := c.r.window.View.Measure(e); g.Exists() {
			return rectList{{g.Bounds(), "DOMRect"}}
		}
		return rectList{}
	})
	c.Method("checkVisibility", func(e node, _ call) any { return c.r.window.View.Measure(e).Exists() })
	defineScrolling(c, func(e node) node { return e })
	c.Action("scrollIntoView", func(e node, a call) {
		block, inline := "start", "nearest"
		if options := a.Arg(0); options.IsObject() {
			block, inline = options.Get("block").String(), options.Get("inline").String()
		} else if !options.Bool() {
			block = "end"
		}
		c.r.window.View.Measure(e).ScrollIntoView(block, inline)
	})
	c.Action("scrollIntoViewIfNeeded", func(e node, a call) {
		alignment := either(a.Arg(0).Bool(), "if needed", "nearest")
		c.r.window.View.Measure(e).ScrollIntoView(alignment, alignment)
	})
}

func defineScrolling[T any](c class[T], scroller func(T) node) {
	for _, name := range []string{"scroll", "scrollTo", "scrollBy"} {
		c.Action(name, func(self T, a call) { c.r.scroll(scroller(self), name == "scrollBy", a) })
	}
}

func (r *Realm) scroll(e node, relative bool, a call) {
	x := a.Arg(0)
	y := a.Arg(1)
	if len(a.Args) < 2 {
		x = a.Arg(0).Get("left")
		y = a.Arg(0).Get("top")
	}
	wanted := [2]float64{numberOr(x, 0), numberOr(y, 0)}
	if e == nil {
		return
	}
	g := r.window.View.Measure(e)
	for axis, now := range []float64{g.Scroll().X, g.Scroll().Y} {
		if math.IsNaN(wanted[axis]) || math.IsInf(wanted[axis], 0) {
			wanted[axis] = 0
		}
		if relative || []value{x, y}[axis].IsUndefined() {
			wanted[axis] += now
		}
	}
	g.ScrollTo(wanted[0], wanted[1])
}

func defineWindowGeometry(c class[global]) {
	size := func() style.Viewport { return c.r.window.View.Size() }
	position := func() layout.Rect {
		if e := c.r.window.View.ScrollingElement(); e != nil {
			return c.r.window.View.Measure(e).Scroll()
		}
		return layout.Rect{}
	}
	for names, get := range (sortedMap[func() any]{
		"innerWidth outerWidth": func() any {
			return size().Width
		}, "innerHeight outerHeight": func() any { return size().Height },
		"scrollX pageXOffset": func() any {
			return position().X
		}, "scrollY pageYOffset": func() any { return position().Y },
		"screenX screenY screenLeft screenTop": func() any { return 0 }, "devicePixelRatio": func() any { return 1 },
	}).all() {
		for name := range strings.FieldsSeq(names) {
			c.replaceable(name, get)
		}
	}
	c.singleton("visualViewport", func() any { return &c.r.window.View.Visual })
	defineScrolling(c, func(global) node { return c.r.window.View.ScrollingElement() })
	c.Method("matchMedia", func(_ global, a call) any { return c.r.window.View.MatchMedia(a.Arg(0).String()) })
}
