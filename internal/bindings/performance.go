package bindings

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/web/timeline"
)

type performance struct{ dom.EventTarget }

type performanceTiming struct{}

func (*performance) interfaceName() string      { return "Performance" }
func (performanceTiming) interfaceName() string { return "PerformanceTiming" }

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
	return stateOf(r, func() *timeline.Timeline { return timeline.New(r.agent) })
}

func (r *Realm) now() float64 { return milliseconds(r.timestamp(r.readClock(clockResolution))) }

func (r *Realm) timeOrigin() float64 {
	return float64(epoch.UnixMilli()) + milliseconds(r.origin)
}

func isMilestone(name string) bool {
	return slices.Contains(startMilestones, name) || slices.Contains(laterMilestones, name)
}

func (r *Realm) milestone(name string) (at time.Duration, reached bool) {
	at, reached = r.Loader.Milestones[name]
	return r.timestamp(at), reached || slices.Contains(startMilestones, name)
}

func init() {
	onGlobal(func(c class[global]) { c.singleton("performance", func() any { return &performance{} }) })

	// https://w3c.github.io/hr-time/#sec-performance
	declare("Performance : EventTarget", everywhere, func(c class[*performance]) {
		c.method("now", 0, func(*performance, call) any { return c.now() })
		c.get("timeOrigin", func(*performance) any { return c.timeOrigin() })
		defineEntryQueries(c, func(*performance) []*timeline.Entry { return c.timeline().Entries() })
		defineUserTiming(c)
		if c.scope == inWorker {
			c.toJSON("timeOrigin")
			return
		}
		c.toJSON("timeOrigin timing navigation")
		c.same("timing", func(*performance) any { return performanceTiming{} }, nil)
		c.same("navigation", func(*performance) any { return dict{{"type", 0}, {"redirectCount", 0}} }, nil)
		c.get("interactionCount", func(*performance) any { return c.inputs().interactions })
		c.get("eventCounts", func(*performance) any { return c.rt.Builtin("Map").New(c.toJS(c.inputs().countPairs())) })
	})

	// https://w3c.github.io/navigation-timing/#the-performancetiming-interface
	declare("PerformanceTiming", inWindow, func(c class[performanceTiming]) {
		names := slices.Concat(startMilestones, laterMilestones)
		for _, name := range names {
			c.get(name, func(performanceTiming) any {
				if at, reached := c.milestone(name); reached {
					return math.Floor(c.timeOrigin() + milliseconds(at))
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
	c.method("toJSON", 0, func(_ T, a call) any {
		object := c.rt.Object()
		if inherited := c.prototype.Prototype().Get("toJSON"); inherited.IsFunction() {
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
	c.method("mark", 1, func(_ *performance, a call) any { return add(c.newMark(a)) })
	c.method("measure", 1, func(_ *performance, a call) any { return add(c.newMeasure(a)) })
	for name, entryType := range (sortedMap[string]{"clearMarks": "mark", "clearMeasures": "measure"}).all() {
		c.action(name, 0, func(_ *performance, a call) {
			wanted := stringOr(a.Arg(0), "")
			c.timeline().Clear(entryType, func(e *timeline.Entry) bool {
				return a.Arg(0).IsUndefined() || e.Name == wanted
			})
		})
	}
}

// https://w3c.github.io/user-timing/#the-performancemark-constructor
func (r *Realm) newMark(a call) *timeline.Entry {
	e := &timeline.Entry{Name: a.Arg(0).String(), Type: "mark", Start: r.now()}
	detail := option(a.Arg(1), "detail")
	start := option(a.Arg(1), "startTime")
	if r.scope == inWindow && isMilestone(e.Name) {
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
	ms := finite(v)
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
		detail = option(options, "detail")
		duration = option(options, "duration")
		start = option(options, "start")
		if ownEnd := option(options, "end"); given(detail) || given(duration) || given(start) || given(ownEnd) {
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
		if r.scope == inWorker {
			r.rt.ThrowTypeError("a worker has no navigation timing")
		}
		at, reached := r.milestone(name)
		if !reached {
			r.throw("InvalidAccessError", name+" has not happened")
		}
		return math.Floor(milliseconds(at))
	}
	e := r.timeline().Latest("mark", name)
	if e == nil {
		r.throw("SyntaxError", "there is no mark named "+name)
	}
	return e.Start
}
