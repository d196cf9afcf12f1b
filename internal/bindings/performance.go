package bindings

import "github.com/loopsim/loopsim/dom"

type performance struct{ dom.EventTarget }

func (*performance) interfaceName() string { return "Performance" }

func init() {
	onGlobal(func(c class[global]) { c.singleton("performance", func() any { return &performance{} }) })

	// https://w3c.github.io/hr-time/#sec-performance
	declare("Performance : EventTarget", everywhere, func(c class[*performance]) {
		c.method("now", 0, func(*performance, call) any { return c.timestamp(c.readClock(clockResolution)) })
		c.get("timeOrigin", func(*performance) any { return c.timeOrigin() })
	})
}

func (r *Realm) timeOrigin() float64 {
	return float64(epoch.UnixMilli()) + milliseconds(r.origin.Truncate(clockResolution))
}
