package web

import (
	"math"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/lazy"
)

// installDate puts Date on the virtual clock and in UTC. The engine would ask the host for both.
func (r *Realm) installDate() {
	rt := r.rt
	native := rt.Builtin("Date")
	now := func() value { return rt.Number(float64(Epoch.Add(r.ReadClock(time.Millisecond)).UnixMilli())) }
	parse := func(text value) value { return native.Invoke("parse", rt.String(withZone(text.String()))) }

	date := rt.Constructor("Date", 7, native.Get("prototype"), func(c call) value {
		switch {
		case !c.New:
			return rt.String(formatDate(now().Float(), dateLayouts["toString"]))
		case len(c.Args) == 0:
			return native.NewAs(c.This, now())
		case len(c.Args) > 1:
			return native.NewAs(c.This, native.Invoke("UTC", c.Args...))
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

func (r *Realm) installDateMethods(prototype value) {
	rt := r.rt
	for part := range strings.FieldsSeq("FullYear Month Date Hours Minutes Seconds Milliseconds") {
		prototype.Get("get" + part).BehaveAs(prototype.Get("getUTC" + part))
		prototype.Get("set" + part).BehaveAs(prototype.Get("setUTC" + part))
	}
	prototype.Get("getDay").BehaveAs(prototype.Get("getUTCDay"))
	method := func(name string, length int, f func(ms float64, c call) value) {
		prototype.Define(name, rt.Function(name, length, func(c call) value {
			if c.This.Kind() != engine.Date {
				rt.ThrowTypeError("this is not a Date object.")
			}
			return f(c.This.Unbox().Float(), c)
		}), builtinMethod)
	}
	method("getTimezoneOffset", 0, func(ms float64, _ call) value { return rt.Number(math.Abs(0 * ms)) })
	method("getYear", 0, func(ms float64, _ call) value {
		if math.IsNaN(ms) {
			return rt.Number(ms)
		}
		return rt.Number(float64(time.UnixMilli(int64(ms)).UTC().Year() - 1900))
	})
	setFullYear := prototype.Get("setFullYear").Ref()
	method("setYear", 1, func(_ float64, c call) value {
		year := math.Trunc(c.Arg(0).Float())
		if year >= 0 && year <= 99 {
			year += 1900
		}
		return setFullYear.Value().Call(c.This, rt.Number(year))
	})
	for name, layout := range dateLayouts.all() {
		method(name, 0, func(ms float64, _ call) value { return rt.String(formatDate(ms, layout)) })
	}
}

var dateLayouts = sortedMap[string]{
	"toString":     "Mon Jan 02 2006 15:04:05 GMT-0700 (Coordinated Universal Time)",
	"toDateString": "Mon Jan 02 2006", "toTimeString": "15:04:05 GMT-0700 (Coordinated Universal Time)",
}

func formatDate(ms float64, layout string) string {
	if math.IsNaN(ms) {
		return "Invalid Date"
	}
	return time.UnixMilli(int64(ms)).UTC().Format(layout)
}

var (
	isoDate = lazy.Regexp(`^[+-]?\d{4,6}(-\d\d){0,2}(T[\d:.]+)?$`)
	hasZone = lazy.Regexp(`(?i)\dZ|\b(?:Z|GMT|UTC?|[ECMP][SD]T)\b|:[\d.]+\s*(?:[AP]M\s*)?[+-]\d`)
)

// withZone makes a date string that is in local time say UTC.
func withZone(text string) string {
	switch iso := isoDate().FindStringSubmatch(text); {
	case iso != nil && iso[2] != "":
		return text + "Z"
	case iso != nil || hasZone().MatchString(text):
		return text
	}
	return text + " UTC"
}
