package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/activity"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

func declareLayoutObservers(s *webidl.Set) {
	declare(s, "ResizeObserver", defineResizeObserver)
	declare(s, "IntersectionObserver", defineIntersectionObserver)
	declareRecord(s, "ResizeObserverEntry", "target contentRect borderBoxSize contentBoxSize devicePixelContentBoxSize")
	declareRecord(s, "ResizeObserverSize", "inlineSize blockSize")
	declareRecord(s, "IntersectionObserverEntry",
		"time rootBounds boundingClientRect intersectionRect isIntersecting intersectionRatio target isVisible")
}

// targetObserver is an observer of elements.
type targetObserver[M observerModel] struct {
	*observer
	model M
}

func (o targetObserver[M]) Reaches(visit func(dom.Target)) { o.model.Reaches(visit) }

type observerModel interface {
	activity.Reacher
	Unobserve(node)
	Disconnect()
	Active() bool
}

func defineTargets[M observerModel](c class[targetObserver[M]], observe func(M, node, value)) {
	define := func(name string, f func(M, call)) {
		c.Action(name, func(o targetObserver[M], a call) {
			f(o.model, a)
			o.setActive(o.model.Active())
		})
	}
	define("observe", func(model M, a call) { observe(model, c.r.element(a.Arg(0)), a.Arg(1)) })
	define("unobserve", func(model M, a call) { model.Unobserve(c.r.element(a.Arg(0))) })
	define("disconnect", func(model M, _ call) { model.Disconnect() })
}

// https://drafts.csswg.org/resize-observer/#resize-observer-interface
func defineResizeObserver(c class[targetObserver[*layout.ResizeObserver]]) {
	sizes := func(r geom.Rect) value {
		size := c.r.record("ResizeObserverSize", dict{{"inlineSize", r.Width}, {"blockSize", r.Height}})
		return c.r.rt.Array(size).Freeze()
	}
	entry := func(e layout.ResizeEntry) any {
		return c.r.record("ResizeObserverEntry", dict{
			{"target", e.Target}, {"contentRect", readOnlyRect(e.Content)}, {"borderBoxSize", sizes(e.Border)},
			{"contentBoxSize", sizes(e.Content)}, {"devicePixelContentBoxSize", sizes(e.Content)},
		})
	}
	constructObserver(c, func(o *observer, _ call) targetObserver[*layout.ResizeObserver] {
		return targetObserver[*layout.ResizeObserver]{
			o,
			c.r.window.View.NewResizeObserver(func(entries []layout.ResizeEntry) {
				o.notify(sequences.Map(entries, entry))
			}),
		}
	})
	defineTargets(c, func(o *layout.ResizeObserver, target node, options value) {
		o.Observe(target, options.Get("box").String() == "border-box")
	})
}

type intersectionObserver = targetObserver[*layout.IntersectionObserver]

// https://w3c.github.io/IntersectionObserver/#intersection-observer-interface
func defineIntersectionObserver(c class[intersectionObserver]) {
	entry := func(e layout.IntersectionEntry) any {
		return c.r.record("IntersectionObserverEntry", dict{
			{"time", c.r.timestamp(e.Time)},
			{"rootBounds", readOnlyRect(e.Root)},
			{"boundingClientRect", readOnlyRect(e.Bounds)},
			{"intersectionRect", readOnlyRect(e.Intersection)},
			{"isIntersecting", e.Intersecting},
			{"intersectionRatio", e.Ratio},
			{"target", e.Target},
			{"isVisible", false},
		})
	}
	constructObserver(c, func(o *observer, a call) intersectionObserver {
		notify := func(entries []layout.IntersectionEntry) { o.notify(sequences.Map(entries, entry)) }
		options := c.r.intersectionOptions(a.Arg(1))
		return intersectionObserver{o, c.r.window.View.NewIntersectionObserver(notify, options)}
	})
	defineTargets(c, func(o *layout.IntersectionObserver, target node, _ value) { o.Observe(target) })
	c.Get("root", func(o intersectionObserver) any { return o.model.Root })
	c.Get("rootMargin", func(o intersectionObserver) any { return strings.Join(o.model.Margin[:], " ") })
	c.Get("scrollMargin", func(o intersectionObserver) any { return strings.Join(o.model.ScrollMargin[:], " ") })
	c.Get("thresholds", func(o intersectionObserver) any { return webidl.List(c.r, o.model.Thresholds).Freeze() })
	c.Method("takeRecords", func(o intersectionObserver, _ call) any {
		return sequences.Map(o.model.TakeRecords(), entry)
	})
}

func (r *Realm) intersectionOptions(init value) layout.IntersectionOptions {
	options := layout.IntersectionOptions{
		Root:         r.nodeOrNull(init.Get("root")),
		Margin:       r.observerMargin(init, "rootMargin"),
		ScrollMargin: r.observerMargin(init, "scrollMargin"),
	}
	if init.Get("trackVisibility").Bool() {
		r.loop.Gap("api:IntersectionObserver", "an observer has trackVisibility, which is not modelled")
	}
	if threshold := init.Get("threshold"); threshold.IsObject() {
		options.Thresholds = floats(webidl.Items(threshold))
	} else {
		options.Thresholds = []float64{threshold.Float()}
	}
	slices.Sort(options.Thresholds)
	if len(options.Thresholds) == 0 {
		options.Thresholds = []float64{0}
	} else if options.Thresholds[0] < 0 || slices.Max(options.Thresholds) > 1 {
		r.rt.Throw(r.rt.NewError("RangeError", "a threshold must be between 0 and 1"))
	}
	return options
}

// https://w3c.github.io/IntersectionObserver/#parse-a-margin
func (r *Realm) observerMargin(init value, name string) (sides [4]string) {
	margin := cmp.Or(strings.TrimSpace(init.Get(name).String()), "0px")
	isPlain := func(length string) bool {
		return length == "0" || strings.HasSuffix(length, "px") || strings.HasSuffix(length, "%")
	}
	if !style.Supports("margin", margin) || len(slices.DeleteFunc(strings.Fields(margin), isPlain)) > 0 {
		r.throw("SyntaxError", name+" must be in px or %")
	}
	side := 0
	style.Expand("margin", margin, func(_, length string) {
		sides[side] = either(length == "0", "0px", length)
		side++
	})
	return sides
}
