package web

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/timeline"
)

type performance struct{ dom.EventTarget }

type performanceTiming struct{}

func (*performance) InterfaceName() string      { return "Performance" }
func (performanceTiming) InterfaceName() string { return "PerformanceTiming" }

func (r *Realm) timeline() *timeline.Timeline {
	return stateOf(r, func() *timeline.Timeline { return timeline.New(r.global) })
}

func (r *Realm) now() float64 { return webidl.Milliseconds(r.timestamp(r.ReadClock(clockResolution))) }

func (r *Realm) timeOrigin() float64 {
	return float64(Epoch.UnixMilli()) + webidl.Milliseconds(r.origin)
}

func (r *Realm) milestone(name string) (float64, bool) {
	at, reached := r.window.Loader.Milestones[name]
	return webidl.Milliseconds(max(r.timestamp(at), 0)), reached || slices.Contains(timeline.StartMilestones, name)
}

func declarePerformance(s *webidl.Set) {
	onGlobal(s, func(c class[global]) { c.singleton("performance", func() any { return &performance{} }) })

	// https://w3c.github.io/hr-time/#sec-performance
	declare(s, "Performance", func(c class[*performance]) {
		c.Method("now", func(*performance, call) any { return c.now() })
		c.Get("timeOrigin", func(*performance) any { return c.timeOrigin() })
		defineEntryQueries(c, func(*performance) []*timeline.Entry { return c.timeline().Entries() })
		defineUserTiming(c)
		if c.scope == idl.InWorker {
			return
		}
		c.Same("timing", func(*performance) any { return performanceTiming{} }, nil)
		c.Same("navigation", func(*performance) any { return dict{{"type", 0}, {"redirectCount", 0}} }, nil)
		c.Get("interactionCount", func(*performance) any { return c.inputs().interactions })
		c.Get("eventCounts", func(*performance) any { return c.rt.Builtin("Map").New(c.ToJS(c.inputs().countPairs())) })
	})

	// https://w3c.github.io/navigation-timing/#the-performancetiming-interface
	declare(s, "PerformanceTiming", func(c class[performanceTiming]) {
		names := slices.Concat(timeline.StartMilestones, timeline.LaterMilestones)
		for _, name := range names {
			c.Get(name, func(performanceTiming) any {
				if at, reached := c.milestone(name); reached {
					return math.Floor(c.timeOrigin() + at)
				}
				return 0
			})
		}
	})
}

// https://w3c.github.io/user-timing/
func defineUserTiming(c class[*performance]) {
	add := func(e *timeline.Entry) any {
		v := c.entry(e)
		c.timeline().Add(e)
		return v
	}
	c.Method("mark", func(_ *performance, a call) any { return add(c.newMark(a)) })
	c.Method("measure", func(_ *performance, a call) any { return add(c.newMeasure(a)) })
	for name, entryType := range (sortedMap[string]{"clearMarks": "mark", "clearMeasures": "measure"}).all() {
		c.Action(name, func(_ *performance, a call) {
			wanted := webidl.StringOr(a.Arg(0), "")
			c.timeline().Clear(entryType, func(e *timeline.Entry) bool {
				return a.Arg(0).IsUndefined() || e.Name == wanted
			})
		})
	}
}

func (r *Realm) userTiming() timeline.UserTiming {
	u := timeline.UserTiming{Timeline: r.timeline(), Now: r.now}
	if r.scope == idl.InWindow {
		u.Milestone = r.milestone
	}
	return u
}

func (r *Realm) newMark(a call) *timeline.Entry {
	name := a.Arg(0).String()
	detail := webidl.Option(a.Arg(1), "detail")
	start := webidl.Optional(webidl.Option(a.Arg(1), "startTime"), webidl.Finite)
	e := must(r.userTiming().Mark(name, start))(r)
	e.Detail = r.userDetail(detail)
	return e
}

func (r *Realm) newMeasure(a call) *timeline.Entry {
	name := a.Arg(0).String()
	detail := r.rt.Undefined()
	var span timeline.Span
	if !a.Arg(2).IsUndefined() {
		span.End = a.Arg(2).String()
	}
	if options := a.Arg(1); options.IsObject() || options.IsNullish() {
		detail = webidl.Option(options, "detail")
		given := timeline.Span{
			Duration: webidl.Optional(webidl.Option(options, "duration"), webidl.Finite),
			End:      pointInTime(webidl.Option(options, "end")),
			Start:    pointInTime(webidl.Option(options, "start")),
		}
		span = must(timeline.WithOptions(given, !detail.IsUndefined(), span.End))(r)
	} else {
		span.Start = options.String()
	}
	e := must(r.userTiming().Measure(name, span))(r)
	e.Detail = r.userDetail(detail)
	return e
}

func pointInTime(v value) timeline.Point {
	switch v.Kind() {
	case engine.Undefined:
		return nil
	case engine.Number:
		return webidl.Finite(v)
	default:
		return v.String()
	}
}

// userDetail copies the detail of a mark or measure. The entry's object takes it from the scope.
func (r *Realm) userDetail(detail value) dict {
	if detail.IsUndefined() {
		return dict{{"detail", nil}}
	}
	return dict{{"detail", r.clone(detail)}}
}
