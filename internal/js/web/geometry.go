package web

import (
	"math"
	"strconv"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/ranges"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

type domRect struct {
	geom.Rect
	name string
}

func (r *domRect) InterfaceName() string { return r.name }
func (r *domRect) clone() any            { return new(*r) }

func readOnlyRect(r geom.Rect) *domRect { return &domRect{r, "DOMRectReadOnly"} }

// A rectList supplies its items as properties.
type rectList []*domRect

func rectListOf(rects []geom.Rect) rectList {
	return sequences.Map(rects, func(r geom.Rect) *domRect { return &domRect{r, "DOMRect"} })
}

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

var rectFields = sortedMap[func(*geom.Rect) *float64]{
	"x": func(r *geom.Rect) *float64 { return &r.X }, "width": func(r *geom.Rect) *float64 { return &r.Width },
	"y": func(r *geom.Rect) *float64 { return &r.Y }, "height": func(r *geom.Rect) *float64 { return &r.Height },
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
			return &domRect{geom.Rect{X: n[0], Y: n[1], Width: n[2], Height: n[3]}, c.Name}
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
		defineRectAttributes(c, "offset", func(g layout.Geometry) geom.Rect {
			rect, _ := g.Offset()
			return rect
		})
		c.Get("offsetParent", func(e node) any {
			_, parent := c.r.window.View.Measure(e).Offset()
			return parent
		})
	})
	extend(s, "HTMLImageElement", func(c class[node]) {
		for axis, name := range []string{"x", "y"} {
			c.Get(name, func(e node) any { return roundPixels(c.r.window.View.Measure(e).InPage()[axis]) })
		}
	})
	declareScrolling(s)
	declareCarets(s)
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
			c.Get(name, func(*layout.VisualViewport) any {
				c.r.window.View.Force(true) // for the scroll bars
				return c.r.rt.Global().Get(same)
			})
		}
	})
}

func numberOr(v value, otherwise float64) float64 {
	if v.IsUndefined() {
		return otherwise
	}
	return v.Float()
}

func roundPixels(length float64) float64 { return math.Floor(length + 0.5) }

func defineRectAttributes(c class[node], prefix string, rect func(layout.Geometry) geom.Rect) {
	for field, suffix := range (sortedMap[string]{
		"x":      "Left",
		"y":      "Top",
		"width":  "Width",
		"height": "Height",
	}).all() {
		c.Get(prefix+suffix, func(e node) any {
			return roundPixels(*rectFields[field](new(rect(c.r.window.View.Measure(e)))))
		})
	}
}

func defineElementGeometry(c class[node]) {
	defineRectAttributes(c, "client", layout.Geometry.Client)
	c.Method("getBoundingClientRect", func(e node, _ call) any {
		return &domRect{c.r.window.View.Measure(e).Bounds(), "DOMRect"}
	})
	c.Method("getClientRects", func(e node, _ call) any { return rectListOf(c.r.window.View.Measure(e).Rects()) })
	c.Method("checkVisibility", func(e node, a call) any {
		asks := func(name string) bool { return a.Arg(0).Get(name).Bool() }
		return c.r.window.View.IsVisible(e, layout.Checks{
			Opacity:    asks("checkOpacity") || asks("opacityProperty"),
			Visibility: asks("checkVisibilityCSS") || asks("visibilityProperty"),
			Skipping:   asks("contentVisibilityAuto"),
		})
	})
}

type caretPosition struct{ ranges.Point }

func (*caretPosition) InterfaceName() string { return "CaretPosition" }

// https://drafts.csswg.org/cssom-view/#dom-document-caretpositionfrompoint
func declareCarets(s *webidl.Set) {
	extend(s, "Document", func(c class[node]) {
		at := func(d node, a call) ranges.Point {
			return c.r.window.View.CaretAt(d, a.Arg(0).Float(), a.Arg(1).Float())
		}
		c.Method("caretPositionFromPoint", func(d node, a call) any {
			if caret := at(d, a); caret.Node != nil {
				return &caretPosition{caret}
			}
			return nil
		})
		c.Method("caretRangeFromPoint", func(d node, a call) any {
			if caret := at(d, a); caret.Node != nil {
				return c.r.rangeObject(ranges.At(caret))
			}
			return nil
		})
	})
	declare(s, "CaretPosition", func(c class[*caretPosition]) {
		c.Get("offsetNode", func(p *caretPosition) any { return p.Node })
		c.Get("offset", func(p *caretPosition) any { return p.Offset })
		c.Method("getClientRect", func(p *caretPosition, _ call) any {
			caret := &ranges.Range{Start: p.Point, End: p.Point}
			return &domRect{geom.Bounding(c.r.window.View.RangeRects(caret)), "DOMRect"}
		})
	})
}

func defineWindowGeometry(c class[global]) {
	size := func() style.Viewport { return c.r.window.View.Size() }
	for _, kind := range []string{"inner", "outer"} {
		c.replaceable(kind+"Width", func() any { return size().Width })
		c.replaceable(kind+"Height", func() any { return size().Height })
	}
	for _, name := range []string{"screenX", "screenY", "screenLeft", "screenTop"} {
		c.replaceable(name, func() any { return 0 })
	}
	c.replaceable("devicePixelRatio", func() any { return 1 })
	c.singleton("visualViewport", func() any { return &c.r.window.View.Visual })
	c.Method("matchMedia", func(_ global, a call) any { return c.r.window.View.MatchMedia(a.Arg(0).String()) })
}
