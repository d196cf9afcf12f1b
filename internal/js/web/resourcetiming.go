package web

import (
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/timeline"
)

type serverTiming struct{ timeline.ServerTiming }

func (*serverTiming) InterfaceName() string { return "PerformanceServerTiming" }

// markResourceTiming gives a request its entry, in the timeline of the global object that made it.
//
// https://w3c.github.io/resource-timing/#dfn-mark-resource-timing
func (p *page) markResourceTiming(g *agent.Global, timing fetch.Timing) {
	r := p.realms[g]
	if r == nil {
		return
	}
	start := r.timeOf(timing.Start)
	r.timeline().Add(&timeline.Entry{
		Name:     timing.URL,
		Type:     "resource",
		Start:    start,
		Duration: r.timeOf(timing.End) - start,
		Detail:   timeline.NewResource(timing, r.originName()),
	})
}

// timeOf returns a time of the loop, or [timeline.Never], as an entry shows it.
func (r *Realm) timeOf(t time.Duration) float64 { return webidl.Milliseconds(max(r.timestamp(t), 0)) }

// milestone returns a time of the window's navigation.
func (r *Realm) milestone(name string) (at float64, reached bool) {
	t := r.window.Navigation.Milestone(name)
	return r.timeOf(t), t != timeline.Never
}

func resourceOf(e *timeline.Entry) *timeline.Resource {
	if navigation, ok := e.Detail.(*timeline.Navigation); ok {
		return navigation.Resource
	}
	return e.Detail.(*timeline.Resource)
}

// https://w3c.github.io/resource-timing/#sec-performanceresourcetiming
func defineResourceTiming(c class[*timeline.Entry]) {
	get := func(name string, pick func(*timeline.Resource) any) {
		c.Get(name, func(e *timeline.Entry) any { return pick(resourceOf(e)) })
	}
	for _, name := range []string{
		"redirectStart", "redirectEnd", "fetchStart", "domainLookupStart", "domainLookupEnd", "connectStart",
		"connectEnd", "secureConnectionStart", "requestStart", "finalResponseHeadersStart", "responseStart",
		"responseEnd",
	} {
		get(name, func(r *timeline.Resource) any { return c.r.timeOf(r.Milestone(name)) })
	}
	get("initiatorType", func(r *timeline.Resource) any { return r.Type })
	get("nextHopProtocol", func(r *timeline.Resource) any { return r.Protocol })
	get("transferSize", func(r *timeline.Resource) any { return r.TransferSize })
	get("encodedBodySize", func(r *timeline.Resource) any { return r.BodySize - r.Saved })
	get("decodedBodySize", func(r *timeline.Resource) any { return r.BodySize })
	get("responseStatus", func(r *timeline.Resource) any { return r.Status })
	get("contentType", func(r *timeline.Resource) any { return r.ContentType })
	get("renderBlockingStatus", func(r *timeline.Resource) any {
		if r.RenderBlocking {
			return "blocking"
		}
		return "non-blocking"
	})
	c.Stored("serverTiming", func(e *timeline.Entry, o *engine.Object) any {
		return o.SlotOr("serverTiming", func() value {
			wrap := func(m timeline.ServerTiming) any { return &serverTiming{m} }
			return c.r.ToJS(sequences.Map(resourceOf(e).Server, wrap)).Freeze()
		})
	}, nil)
	// No response comes from a cache or a service worker, is compressed, or follows an interim one.
	c.Fixed(dict{
		{"deliveryType", ""}, {"contentEncoding", ""}, {"firstInterimResponseStart", 0},
		{"workerStart", 0}, {"workerRouterEvaluationStart", 0}, {"workerCacheLookupStart", 0},
	})
}

// https://w3c.github.io/navigation-timing/#sec-PerformanceNavigationTiming
func defineNavigationTiming(c class[*timeline.Entry]) {
	of := func(e *timeline.Entry) *timeline.Navigation { return e.Detail.(*timeline.Navigation) }
	for _, name := range []string{
		"unloadEventStart", "unloadEventEnd", "domInteractive", "domContentLoadedEventStart",
		"domContentLoadedEventEnd", "domComplete", "loadEventStart", "loadEventEnd",
	} {
		c.Get(name, func(e *timeline.Entry) any { return c.r.timeOf(of(e).Milestone(name)) })
	}
	c.Get("type", func(e *timeline.Entry) any { return of(e).Type.String() })
	c.Get("redirectCount", func(e *timeline.Entry) any { return of(e).Redirects })
	// No page is prerendered, restarted or kept for going back.
	c.Fixed(dict{{"activationStart", 0}, {"criticalCHRestart", 0}, {"notRestoredReasons", nil}})
}

// https://w3c.github.io/server-timing/#the-performanceservertiming-interface
func defineServerTiming(c class[*serverTiming]) {
	c.Get("name", func(m *serverTiming) any { return m.Name })
	c.Get("duration", func(m *serverTiming) any { return m.Duration })
	c.Get("description", func(m *serverTiming) any { return m.Description })
}
