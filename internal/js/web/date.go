package web

import (
	"math"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/intl"
	"github.com/loopsim/loopsim/internal/lazy"
)

// installDate puts Date on the virtual clock and in the page's time zone. The engine would ask the host for both.
func (r *Realm) installDate() {
	rt := r.rt
	native := rt.Builtin("Date")
	now := func() value { return rt.Number(float64(Epoch.Add(r.ReadClock(time.Millisecond)).UnixMilli())) }
	parse := func(v value) value {
		text, isLocal := withZone(v.String())
		if isLocal {
			return r.fromLocal(native.Invoke("parse", rt.String(text)))
		}
		return native.Invoke("parse", rt.String(text))
	}

	date := rt.Constructor("Date", 7, native.Get("prototype"), func(c call) value {
		switch {
		case !c.New:
			return rt.String(r.formatDate(now().Float(), dateLayouts["toString"]))
		case len(c.Args) == 0:
			return native.NewAs(c.This, now())
		case len(c.Args) > 1:
			return native.NewAs(c.This, r.fromLocal(native.Invoke("UTC", c.Args...)))
		case c.Args[0].Kind() == engine.Date:
			return native.NewAs(c.This, c.Args[0])
		}
		primitive := c.Args[0].Primitive()
		if primitive.Kind() == engine.String {
			primitive = parse(primitive)
		}
		return native.NewAs(c.This, primitive)
	})
	date.Define("now", rt.Function("now", 0, func(call) value { return now() }), builtinMethod)
	date.Define("parse", rt.Function("parse", 1, func(c call) value { return parse(c.Arg(0)) }), builtinMethod)
	date.Define("UTC", native.Get("UTC"), builtinMethod)
	rt.Global().Define("Date", date, builtinMethod)
	r.installDateMethods(native.Get("prototype"))
}

const builtinMethod = engine.Writable | engine.Configurable

// https://tc39.es/ecma262/#sec-thistimevalue
func (r *Realm) timeValue(this value) float64 {
	if this.Kind() != engine.Date {
		r.rt.ThrowTypeError("this is not a Date object.")
	}
	return this.Unbox().Float()
}

func (r *Realm) fromLocal(ms value) value {
	if r.TimeZone == time.UTC {
		return ms
	}
	utc := r.intl().UTC(ms.Float())
	if math.Abs(utc) > intl.MaxTime {
		utc = math.NaN()
	}
	return r.rt.Number(utc)
}

func (r *Realm) installDateMethods(prototype value) {
	rt := r.rt
	for part := range strings.FieldsSeq("FullYear Month Date Day Hours Minutes Seconds Milliseconds") {
		r.localize(prototype, "get", part)
		if part != "Day" {
			r.localize(prototype, "set", part)
		}
	}
	method := func(name string, length int, f func(ms float64, c call) any) {
		r.defineBuiltin(prototype, name, length, func(c call) any { return f(r.timeValue(c.This), c) })
	}
	method("getTimezoneOffset", 0, func(ms float64, _ call) any { return 0 - r.intl().Offset(ms)/60_000 })
	method("getYear", 0, func(ms float64, _ call) any {
		if math.IsNaN(ms) {
			return ms
		}
		return time.UnixMilli(int64(ms)).In(r.TimeZone).Year() - 1900
	})
	setFullYear := prototype.Get("setFullYear").Ref()
	method("setYear", 1, func(_ float64, c call) any {
		year := math.Trunc(c.Arg(0).Float())
		if year >= 0 && year <= 99 {
			year += 1900
		}
		return setFullYear.Value().Call(c.This, rt.Number(year))
	})
	for name, layout := range dateLayouts.all() {
		method(name, 0, func(ms float64, _ call) any { return r.formatDate(ms, layout) })
	}
}

// localize makes a getter or a setter of local time. It is the one for UTC, on a date that is moved by the offset.
func (r *Realm) localize(prototype value, verb, part string) {
	inUTC := prototype.Get(verb + "UTC" + part)
	if r.TimeZone == time.UTC {
		prototype.Get(verb + part).BehaveAs(inUTC)
		return
	}
	setTime := prototype.Get("setTime")
	setTime.Ref()
	inUTC.Ref()
	r.defineBuiltin(prototype, verb+part, inUTC.Get("length").Int(), func(c call) any {
		ms := r.timeValue(c.This)
		moved := r.rt.Builtin("Date").New(r.rt.Number(ms + r.intl().Offset(ms)))
		result := inUTC.Call(moved, c.Args...)
		if verb == "get" {
			return result
		}
		return setTime.Call(c.This, r.fromLocal(result))
	})
}

var dateLayouts = sortedMap[string]{
	"toString":     "Mon Jan 02 2006 15:04:05 GMT-0700",
	"toDateString": "Mon Jan 02 2006",
	"toTimeString": "15:04:05 GMT-0700",
}

func (r *Realm) formatDate(ms float64, layout string) string {
	if math.IsNaN(ms) {
		return "Invalid Date"
	}
	r.loop.Work(cost.FormattedDate, 1)
	t := time.UnixMilli(int64(ms)).In(r.TimeZone)
	if strings.Contains(layout, "GMT") {
		return t.Format(layout) + " (" + r.intl().ZoneName(t) + ")"
	}
	return t.Format(layout)
}

var (
	isoDate = lazy.Regexp(`^[+-]?\d{4,6}(-\d\d){0,2}(T[\d:.]+)?$`)
	hasZone = lazy.Regexp(`(?i)\dZ|\b(?:Z|GMT|UTC?|[ECMP][SD]T)\b|:[\d.]+\s*(?:[AP]M\s*)?[+-]\d`)
)

// withZone makes a date string that is in local time say UTC.
func withZone(text string) (zoned string, isLocal bool) {
	switch iso := isoDate().FindStringSubmatch(text); {
	case iso != nil && iso[2] != "":
		return text + "Z", true
	case iso != nil || hasZone().MatchString(text):
		return text, false
	}
	return text + " UTC", true
}
