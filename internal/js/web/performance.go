package web

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/timeline"
)

type performance struct{ dom.EventTarget }

type performanceTiming struct{}

func (*performance) InterfaceName() string      { return "Performance" }
func (performanceTiming) InterfaceName() string { return "PerformanceTiming" }

// The names of navigation timing. The first group is reached at navigation, and the last never.
var (
	startMilestones = strings.Fields(
		`navigationStart fetchStart domainLookupStart domainLookupEnd connectStart connectEnd
		requestStart responseStart responseEnd domLoading`,
	)
	laterMilestones = strings.Fields(
		`domInteractive domContentLoadedEventStart domContentLoadedEventEnd domComplete loadEventStart
		loadEventEnd unloadEventStart unloadEventEnd redirectStart redirectEnd secureConnectionStart`,
	)
)

func (r *Realm) timeline() *timeline.Timeline {
	return stateOf(r, func() *timeline.Timeline { return timeline.New(r.global) })
}

func (r *Realm) now() float64 { return webidl.Milliseconds(r.timestamp(r.ReadClock(clockResolution))) }

func (r *Realm) timeOrigin() float64 {
	return float64(Epoch.UnixMilli()) + webidl.Milliseconds(r.origin)
}

func isMilestone(name string) bool {
	return slices.Contains(startMilestones, name) || slices.Contains(laterMilestones, name)
}

func (r *Realm) milestone(name string) (at time.Duration, reached bool) {
	at, reached = r.window.Loader.Milestones[name]
	return r.timestamp(at), reached || slices.Contains(startMilestones, name)
}

func declarePerformance(s *webidl.Set) {
	onGlobal(s, func(c class[global]) { c.singleton("performance", func() any { return &performance{} }) })

	// https://w3c.github.io/hr-time/#sec-performance
	declare(s, "Performance : EventTarget", webidl.Everywhere, func(c class[*performance]) {
		c.Method("now", 0, func(*performance, call) any { return c.now() })
		c.Get("timeOrigin", func(*performance) any { return c.timeOrigin() })
		defineEntryQueries(c, func(*performance) []*timeline.Entry { return c.timeline().Entries() })
		defineUserTiming(c)
		if c.scope == webidl.InWorker {
			c.toJSON("timeOrigin")
			return
		}
		c.toJSON("timeOrigin timing navigation")
		c.Same("timing", func(*performance) any { return performanceTiming{} }, nil)
		c.Same("navigation", func(*performance) any { return dict{{"type", 0}, {"redirectCount", 0}} }, nil)
		c.Get("interactionCount", func(*performance) any { return c.inputs().interactions })
		c.Get("eventCounts", func(*performance) any { return c.rt.Builtin("Map").New(c.ToJS(c.inputs().countPairs())) })
	})

	// https://w3c.github.io/navigation-timing/#the-performancetiming-interface
	declare(s, "PerformanceTiming", webidl.InWindow, func(c class[performanceTiming]) {
		names := slices.Concat(startMilestones, laterMilestones)
		for _, name := range names {
			c.Get(name, func(performanceTiming) any {
				if at, reached := c.milestone(name); reached {
					return math.Floor(c.timeOrigin() + webidl.Milliseconds(at))
				}
				return 0
			})
		}
		c.toJSON(strings.Join(names, " "))
	})
}

// toJSON defines the method that copies the attributes named, and those of the interface's parents.
//
// https://webidl.spec.whatwg.org/#js-default-tojson
func (c class[T]) toJSON(attributes string) {
	c.Method("toJSON", 0, func(_ T, a call) any {
		object := c.rt.Object()
		if inherited := c.Prototype.Prototype().Get("toJSON"); inherited.IsFunction() {
			object = inherited.Call(a.This)
		}
		for name := range strings.FieldsSeq(attributes) {
			object.Set(name, a.This.Get(name))
		}
		return object
	})
}

// https://w3c.github.io/user-timing/
func defineUserTiming(c class[*performance]) {
	add := func(e *timeline.Entry) any {
		v := c.entry(e)
		c.timeline().Add(e)
		return v
	}
	c.Method("mark", 1, func(_ *performance, a call) any { return add(c.newMark(a)) })
	c.Method("measure", 1, func(_ *performance, a call) any { return add(c.newMeasure(a)) })
	for name, entryType := range (sortedMap[string]{"clearMarks": "mark", "clearMeasures": "measure"}).all() {
		c.Action(name, 0, func(_ *performance, a call) {
			wanted := webidl.StringOr(a.Arg(0), "")
			c.timeline().Clear(entryType, func(e *timeline.Entry) bool {
				return a.Arg(0).IsUndefined() || e.Name == wanted
			})
		})
	}
}

// https://w3c.github.io/user-timing/#the-performancemark-constructor
func (r *Realm) newMark(a call) *timeline.Entry {
	e := &timeline.Entry{Name: a.Arg(0).String(), Type: "mark", Start: r.now()}
	detail := webidl.Option(a.Arg(1), "detail")
	start := webidl.Option(a.Arg(1), "startTime")
	if r.scope == webidl.InWindow && isMilestone(e.Name) {
		r.throw("SyntaxError", e.Name+" is a name of navigation timing")
	}
	if !start.IsUndefined() {
		e.Start = r.nonNegative(start)
	}
	e.Detail = r.userDetail(detail)
	return e
}

// userDetail copies the detail of a mark or measure. The entry's object takes it from the scope.
func (r *Realm) userDetail(detail value) dict {
	if detail.IsUndefined() {
		return dict{{"detail", nil}}
	}
	return dict{{"detail", r.clone(detail)}}
}

func (r *Realm) nonNegative(v value) float64 {
	ms := webidl.Finite(v)
	if ms < 0 {
		r.rt.ThrowTypeError("a time must not be negative")
	}
	return ms
}

// https://w3c.github.io/user-timing/#measure-method
func (r *Realm) newMeasure(a call) *timeline.Entry {
	name := a.Arg(0).String()
	none := r.rt.Undefined()
	start := a.Arg(1)
	end := a.Arg(2)
	duration := none
	detail := none
	given := func(v value) bool { return !v.IsUndefined() }
	if given(end) {
		end = r.rt.String(end.String())
	}
	if options := start; options.IsObject() || options.IsNullish() {
		detail = webidl.Option(options, "detail")
		duration = webidl.Option(options, "duration")
		start = webidl.Option(options, "start")
		if ownEnd := webidl.Option(options, "end"); given(detail) || given(duration) || given(start) || given(ownEnd) {
			if given(end) || !given(start) && !given(ownEnd) || given(start) && given(duration) && given(ownEnd) {
				r.rt.ThrowTypeError(
					"the options must have a start or an end, and not all of start, duration and end; and no end mark may follow",
				)
			}
			end = ownEnd
		}
	} else {
		start = r.rt.String(start.String())
	}
	var from, to float64
	switch {
	case given(end):
		to = r.markTime(end)
	case given(duration):
		to = r.markTime(start) + r.nonNegative(duration)
	default:
		to = r.now()
	}
	if given(start) {
		from = r.markTime(start)
	} else if given(duration) {
		from = to - r.nonNegative(duration)
	}
	return &timeline.Entry{Name: name, Type: "measure", Start: from, Duration: to - from, Detail: r.userDetail(detail)}
}

// https://w3c.github.io/user-timing/#convert-a-mark-to-a-timestamp
func (r *Realm) markTime(mark value) float64 {
	if mark.Kind() == engine.Number {
		return r.nonNegative(mark)
	}
	name := mark.String()
	if isMilestone(name) {
		if r.scope == webidl.InWorker {
			r.rt.ThrowTypeError("a worker has no navigation timing")
		}
		at, reached := r.milestone(name)
		if !reached {
			r.throw("InvalidAccessError", name+" has not happened")
		}
		return math.Floor(webidl.Milliseconds(at))
	}
	e := r.timeline().Latest("mark", name)
	if e == nil {
		r.throw("SyntaxError", "there is no mark named "+name)
	}
	return e.Start
}
