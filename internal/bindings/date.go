package bindings

import (
	"math"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/engine"
	"github.com/loopsim/loopsim/internal/lazy"
)

// installDate puts Date on the virtual clock and in UTC. The engine would ask the host for both.
func (r *Realm) installDate() {
	rt, native := r.rt, r.rt.Builtin("Date")
	prototype := native.Get("prototype")
	define := func(object value, name string, f value) { object.Define(name, f, engine.Writable|engine.Configurable) }
	now := func() value { return rt.Number(float64(epoch.Add(r.readClock(time.Millisecond)).UnixMilli())) }
	parse := func(text value) value { return native.Invoke("parse", rt.String(withZone(text.String()))) }

	date := rt.Constructor("Date", 7, prototype, func(c call) value {
		switch {
		case !c.New:
			return rt.String(formatDate(now().Float(), dateLayouts["toString"]))
		case len(c.Args) == 0:
			return native.NewAs(c.This, now())
		case len(c.Args) > 1:
			return native.NewAs(c.This, native.Invoke("UTC", c.Args...))
		case c.Args[0].Kind() == engine.String:
			return native.NewAs(c.This, parse(c.Args[0]))
		}
		return native.NewAs(c.This, c.Args[0])
	})
	define(date, "now", rt.Function("now", 0, func(call) value { return now() }))
	define(date, "parse", rt.Function("parse", 1, func(c call) value { return parse(c.Arg(0)) }))
	define(date, "UTC", native.Get("UTC"))
	define(rt.Global(), "Date", date)

	for part := range strings.FieldsSeq("FullYear Month Date Hours Minutes Seconds Milliseconds") {
		define(prototype, "get"+part, prototype.Get("getUTC"+part))
		define(prototype, "set"+part, prototype.Get("setUTC"+part))
	}
	define(prototype, "getDay", prototype.Get("getUTCDay"))
	timeOf := func(c call) float64 {
		if c.This.Kind() != engine.Date {
			rt.ThrowTypeError("not a Date object")
		}
		return c.This.Unbox().Float()
	}
	define(prototype, "getTimezoneOffset", rt.Function("getTimezoneOffset", 0, func(c call) value { return rt.Number(math.Abs(0 * timeOf(c))) }))
	define(prototype, "getYear", rt.Function("getYear", 0, func(c call) value { return rt.Number(c.This.Invoke("getUTCFullYear").Float() - 1900) }))
	for name, layout := range dateLayouts.all() {
		define(prototype, name, rt.Function(name, 0, func(c call) value { return rt.String(formatDate(timeOf(c), layout)) }))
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
