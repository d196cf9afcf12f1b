package web

import (
	"math"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/timeline"
)

type (
	performance           struct{ dom.EventTarget }
	performanceTiming     struct{}
	performanceNavigation struct{}
)

func (*performance) InterfaceName() string          { return "Performance" }
func (performanceTiming) InterfaceName() string     { return "PerformanceTiming" }
func (performanceNavigation) InterfaceName() string { return "PerformanceNavigation" }

func (r *Realm) timeline() *timeline.Timeline {
	return stateOf(r, func() *timeline.Timeline { return timeline.New(r.global) })
}

func (r *Realm) now() float64 { return webidl.Milliseconds(r.timestamp(r.ReadClock(clockResolution))) }

func (r *Realm) timeOrigin() float64 {
	return float64(Epoch.UnixMilli()) + webidl.Milliseconds(r.origin)
}

func (r *Realm) newPerformance() any {
	p := &performance{}
	r.timeline().ResourceBufferFull = func() { r.global.Fire(p, &dom.Event{Type: "resourcetimingbufferfull"}) }
	return p
}

func declarePerformance(s *webidl.Set) {
	onGlobal(s, func(c class[global]) { c.singleton("performance", c.r.newPerformance) })

	// https://w3c.github.io/hr-time/#sec-performance
	declare(s, "Performance", func(c class[*performance]) {
		c.Method("now", func(*performance, call) any { return c.r.now() })
		c.Get("timeOrigin", func(*performance) any { return c.r.timeOrigin() })
		defineEntryQueries(c, func(*performance) []*timeline.Entry { return c.r.timeline().Entries() })
		defineUserTiming(c)
		c.Action("clearResourceTimings", func(*performance, call) { c.r.timeline().Clear("resource", nil) })
		c.Action("setResourceTimingBufferSize", func(_ *performance, a call) {
			c.r.timeline().SetResourceLimit(a.Arg(0).Uint())
		})
		if c.r.scope == idl.InWorker {
			return
		}
		c.Same("timing", func(*performance) any { return performanceTiming{} }, nil)
		c.Same("navigation", func(*performance) any { return performanceNavigation{} }, nil)
		c.Method("toJSON", func(_ *performance, a call) any {
			parts := []string{"timeOrigin", "timing", "navigation"}
			return dict(sequences.Map(parts, func(name string) member { return member{name, a.This.Get(name)} }))
		})
		c.Get("interactionCount", func(*performance) any { return c.r.inputs().Interactions })
		c.Same("eventCounts", func(*performance) any { return eventCounts{} }, nil)
	})

	// https://w3c.github.io/navigation-timing/#obsolete
	declare(s, "PerformanceTiming", func(c class[performanceTiming]) {
		for _, name := range timeline.Milestones {
			c.Get(name, func(performanceTiming) any {
				if at, reached := c.r.milestone(name); reached {
					return math.Floor(c.r.timeOrigin() + at)
				}
				return 0
			})
		}
	})
	declare(s, "PerformanceNavigation", func(c class[performanceNavigation]) {
		c.Get("type", func(performanceNavigation) any { return int(c.r.window.Navigation.Type) })
		c.Get("redirectCount", func(performanceNavigation) any { return c.r.window.Navigation.Redirects })
	})
}
