package web

import (
	"time"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/timeline"
	"github.com/loopsim/loopsim/trace"
)

// https://w3c.github.io/user-timing/
func defineUserTiming(c class[*performance]) {
	add := func(e *timeline.Entry) any {
		v := c.r.entry(e)
		c.r.timeline().Add(e)
		c.r.traceUserTiming(e)
		return v
	}
	c.Method("mark", func(_ *performance, a call) any { return add(c.r.newMark(a)) })
	c.Method("measure", func(_ *performance, a call) any { return add(c.r.newMeasure(a)) })
	c.Action("clearMarks", func(_ *performance, a call) { c.r.clearNamed("mark", a.Arg(0)) })
	c.Action("clearMeasures", func(_ *performance, a call) { c.r.clearNamed("measure", a.Arg(0)) })
}

func (r *Realm) traceUserTiming(e *timeline.Entry) {
	if !r.Traced {
		return
	}
	const farthest = 1e12 // milliseconds, which a duration can hold
	at := func(ms float64) time.Duration {
		return r.origin + time.Duration(min(max(ms, -farthest), farthest)*float64(time.Millisecond))
	}
	r.loop.Emit(nil, trace.UserTiming{
		Name:    e.Name,
		Measure: e.Type == "measure",
		Start:   at(e.Start),
		End:     at(e.Start + e.Duration),
	})
}

func (r *Realm) clearNamed(entryType string, name value) {
	if name.IsUndefined() {
		r.timeline().Clear(entryType, nil)
		return
	}
	wanted := name.String()
	r.timeline().Clear(entryType, func(e *timeline.Entry) bool { return e.Name == wanted })
}

func (r *Realm) userTiming() timeline.UserTiming {
	u := timeline.UserTiming{Timeline: r.timeline(), Now: r.now}
	if r.window != nil {
		u.Milestone = r.milestone
	}
	return u
}

func (r *Realm) newMark(a call) *timeline.Entry {
	start := webidl.Optional(a.Arg(1).Get("startTime"), value.Float)
	e := must(r.userTiming().Mark(a.Arg(0).String(), start))(r)
	e.Detail = r.userDetail(a.Arg(1).Get("detail"))
	return e
}

func (r *Realm) newMeasure(a call) *timeline.Entry {
	detail := r.rt.Undefined()
	span := timeline.Span{End: pointInTime(a.Arg(2))}
	if options := a.Arg(1); options.IsObject() {
		detail = options.Get("detail")
		given := timeline.Span{
			Duration: webidl.Optional(options.Get("duration"), value.Float),
			End:      pointInTime(options.Get("end")),
			Start:    pointInTime(options.Get("start")),
		}
		span = must(timeline.WithOptions(given, !detail.IsUndefined(), span.End))(r)
	} else {
		span.Start = options.String()
	}
	e := must(r.userTiming().Measure(a.Arg(0).String(), span))(r)
	e.Detail = r.userDetail(detail)
	return e
}

func pointInTime(v value) timeline.Point {
	switch v.Kind() {
	case engine.Undefined:
		return nil
	case engine.Number:
		return v.Float()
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
