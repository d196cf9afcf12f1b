package web

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/transform"
	"github.com/loopsim/loopsim/internal/dom/elements"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

// A context2D charges for each call, keeps its settings, and draws nothing.
type context2D struct {
	element node // nil if it is off screen
	drawingState
	saved []drawingState
}

type drawingState struct {
	settings  map[string]any // shared with the saved states until one is changed
	owned     bool
	transform geom.Matrix
}

type (
	offscreenCanvas struct{ size map[string]int }
	path2D          struct{}
	paint           string // a gradient or a pattern
)

func (*context2D) InterfaceName() string { return "CanvasRenderingContext2D" }
func (p paint) InterfaceName() string    { return string(p) }

const (
	pathMethods = "closePath moveTo lineTo quadraticCurveTo bezierCurveTo arcTo rect roundRect arc ellipse"
	drawMethods = "clearRect fillRect strokeRect fill stroke drawImage putImageData"
)

var canvasSettings = dict{
	{"fillStyle", "#000000"}, {"strokeStyle", "#000000"}, {"globalAlpha", 1},
	{"globalCompositeOperation", "source-over"}, {"filter", "none"},
	{"lineWidth", 1}, {"lineCap", "butt"}, {"lineJoin", "miter"}, {"miterLimit", 10}, {"lineDashOffset", 0},
	{"fontKerning", "auto"}, {"fontStretch", "normal"}, {"fontVariantCaps", "normal"},
	{"textAlign", "start"}, {"textBaseline", "alphabetic"}, {"direction", "inherit"}, {"lang", "inherit"},
	{"textRendering", "auto"},
	{"imageSmoothingEnabled", true}, {"imageSmoothingQuality", "low"},
	{"shadowBlur", 0}, {"shadowColor", "rgba(0, 0, 0, 0)"}, {"shadowOffsetX", 0}, {"shadowOffsetY", 0},
}

// https://html.spec.whatwg.org/multipage/canvas.html
func declareCanvas(s *webidl.Set) {
	extend(s, "HTMLCanvasElement", func(c class[node]) {
		c.Method("getContext", c.r.getContext)
		c.Method("toDataURL", func(node, call) any {
			c.r.notePixelsRead()
			return "data:,"
		})
	})
	declare(s, "OffscreenCanvas", func(c class[offscreenCanvas]) {
		c.Constructor(func(a call) offscreenCanvas {
			return offscreenCanvas{map[string]int{"width": a.Arg(0).Uint(), "height": a.Arg(1).Uint()}}
		})
		c.Method("getContext", func(_ offscreenCanvas, a call) any { return c.r.getContext(nil, a) })
		for _, name := range []string{"width", "height"} {
			c.Attribute(name,
				func(o offscreenCanvas) any { return o.size[name] },
				func(o offscreenCanvas, v value) { o.size[name] = v.Uint() },
			)
		}
	})
	declare(s, "ImageData", defineImageData)
	declareRecord(s, "TextMetrics", textMetrics)
	declare(s, "Path2D", func(c class[path2D]) {
		c.Constructor(func(call) path2D { return path2D{} })
		defineCharged(c, pathMethods+" addPath", func(path2D) {})
	})
	declare(s, "CanvasGradient", func(c class[paint]) {
		defineCharged(c, "addColorStop", func(paint) {})
	})
	declare(s, "CanvasPattern", func(c class[paint]) {
		defineCharged(c, "setTransform", func(paint) {})
	})
	declare(s, "CanvasRenderingContext2D", defineContext2D)
}

func (r *Realm) getContext(e node, a call) any {
	if kind := a.Arg(0).String(); kind != "2d" {
		if strings.Contains(kind, "webg") || kind == "bitmaprenderer" {
			r.loop.Gap("api:"+kind, "the page asked for a "+kind+" context, which is not modelled")
		}
		return nil
	}
	return a.This.Object().SlotOr("context", func() value {
		context := r.ToJS(&context2D{element: e, drawingState: drawingState{transform: geom.Identity}})
		context.Object().SetSlot("canvas", a.This)
		return context
	})
}

func (r *Realm) notePixelsRead() {
	r.loop.Gap("canvas", "the page read the pixels of a canvas, on which nothing is drawn")
}

func defineCharged[T any](c class[T], names string, then func(T)) {
	for name := range strings.FieldsSeq(names) {
		c.Action(name, func(self T, _ call) {
			c.r.loop.Work(cost.CanvasCall, 1)
			then(self)
		})
	}
}

func (x *context2D) set(name string, v any) {
	if !x.owned {
		x.settings = maps.Collect(maps.All(x.settings))
		x.owned = true
	}
	x.settings[name] = v
}

func (r *Realm) draw(x *context2D) {
	r.loop.Work(cost.CanvasDraw, 1)
	if x.element != nil {
		elements.DrawOn(x.element)
	}
	if x.element != nil && x.element.IsConnected() {
		r.window.View.Drew()
	}
}

func defineContext2D(c class[*context2D]) {
	c.slot("canvas")
	defineCharged(c, pathMethods+" beginPath clip drawFocusIfNeeded", func(*context2D) {})
	defineCharged(c, drawMethods, c.r.draw)
	defineCharged(c, "save", func(x *context2D) {
		x.owned = false
		x.saved = append(x.saved, x.drawingState)
	})
	defineCharged(c, "restore", func(x *context2D) {
		if last := len(x.saved) - 1; last >= 0 {
			x.drawingState = x.saved[last]
			x.saved = x.saved[:last]
		}
	})
	defineCharged(c, "reset", func(x *context2D) {
		x.drawingState = drawingState{transform: geom.Identity}
		x.saved = nil
	})
	for _, m := range canvasSettings {
		c.Attribute(m.Name, func(x *context2D) any {
			if v, isSet := x.settings[m.Name]; isSet {
				return v
			}
			return m.Value
		}, func(x *context2D, v value) {
			c.r.loop.Work(cost.CanvasCall, 1)
			switch {
			case v.Kind() == engine.Number:
				x.set(m.Name, v.Float())
			case v.Kind() == engine.Boolean:
				x.set(m.Name, v.Bool())
			case v.Kind() == engine.String:
				x.set(m.Name, v.String())
			}
		})
	}
	for name := range strings.FieldsSeq("createLinearGradient createRadialGradient createConicGradient") {
		c.Method(name, func(*context2D, call) any { return paint("CanvasGradient") })
	}
	c.Method("createPattern", func(*context2D, call) any { return paint("CanvasPattern") })
	c.Action("setLineDash", func(x *context2D, a call) {
		c.r.loop.Work(cost.CanvasCall, 1)
		lengths := floats(webidl.Items(a.Arg(0)))
		if !slices.ContainsFunc(lengths, func(l float64) bool { return !(l >= 0 && l <= math.MaxFloat64) }) {
			x.set("lineDash", slices.Repeat(lengths, 1+len(lengths)%2))
		}
	})
	c.Method("getLineDash", func(x *context2D, _ call) any {
		lengths, _ := x.settings["lineDash"].([]float64)
		return webidl.List(c.r, lengths)
	})
	c.Method("isContextLost", func(*context2D, call) any { return false })
	defineCanvasText(c)
	defineCanvasTransforms(c)
	defineCanvasPixels(c)
}

func defineCanvasTransforms(c class[*context2D]) {
	for name := range strings.FieldsSeq("translate scale rotate transform setTransform resetTransform") {
		c.Action(name, func(x *context2D, a call) {
			c.r.loop.Work(cost.CanvasCall, 1)
			m := geom.Identity
			switch {
			case name == "translate":
				m[4] = a.Arg(0).Float()
				m[5] = a.Arg(1).Float()
			case name == "scale":
				m[0] = a.Arg(0).Float()
				m[3] = a.Arg(1).Float()
			case name == "rotate":
				m = geom.Rotation(a.Arg(0).Float() * 180 / math.Pi)
			case name == "resetTransform":
			case len(a.Args) == len(m):
				m = geom.Matrix(sequences.Map(a.Args, value.Float))
			default:
				m = matrixFrom(a.Arg(0)).Flat()
			}
			if slices.Contains([]string{"setTransform", "resetTransform"}, name) {
				x.transform = geom.Identity
			}
			x.transform = x.transform.Times(m)
		})
	}
	c.Method("getTransform", func(x *context2D, _ call) any { return newMatrix(transform.From2D(x.transform)) })
}

// An imageData is an array of pixels that a script owns. The array is in the slot "data".
type imageData struct{ width, height int }

func (imageData) InterfaceName() string { return "ImageData" }

// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#imagedata
func defineImageData(c class[imageData]) {
	c.ConstructWith(func(a call, prototype value) value {
		data := a.Arg(0)
		size := imageData{a.Arg(1).Uint(), 0}
		if data.Kind() == engine.TypedArray {
			size.height = len(data.Bytes()) / max(4*size.width, 1)
		} else {
			size = imageData{data.Uint(), size.width}
			bytes := 4 * float64(size.width) * float64(size.height)
			data = c.r.rt.Global().Get("Uint8ClampedArray").New(c.r.ToJS(bytes))
		}
		if size.height == 0 || size.width == 0 || len(data.Bytes()) != 4*size.width*size.height {
			c.r.throw("IndexSizeError", "the size is zero, or does not fit the data")
		}
		object := c.r.attach(prototype, size)
		object.SetSlot("data", data)
		return object.Value()
	})
	c.Fixed(dict{{"colorSpace", "srgb"}})
	c.Get("width", func(i imageData) any { return i.width })
	c.Get("height", func(i imageData) any { return i.height })
	c.Same("data", func(imageData) any { return nil }, nil)
}

func defineCanvasPixels(c class[*context2D]) {
	blank := func(width, height value) value {
		size := func(v value) value { return c.r.ToJS(math.Abs(float64(v.Int()))) }
		return c.r.Interface("ImageData").Function.New(size(width), size(height))
	}
	c.Method("createImageData", func(_ *context2D, a call) any {
		if like := a.Arg(0); like.IsObject() {
			return blank(like.Get("width"), like.Get("height"))
		}
		return blank(a.Arg(0), a.Arg(1))
	})
	c.Method("getImageData", func(_ *context2D, a call) any {
		c.r.notePixelsRead()
		return blank(a.Arg(2), a.Arg(3))
	})
	for _, name := range []string{"isPointInPath", "isPointInStroke"} {
		c.Method(name, func(*context2D, call) any {
			c.r.notePixelsRead()
			return false
		})
	}
}
