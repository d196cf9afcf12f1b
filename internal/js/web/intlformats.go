package web

import (
	"math"
	"time"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/intl"
)

var numberFormats = service[*intl.NumberFormat]{"NumberFormat", (*intl.Host).NumberFormat}

// dateFormats returns the service that shows the default fields if none of those required is asked for.
func dateFormats(required, defaults intl.Fields) service[*intl.DateTimeFormat] {
	create := func(h *intl.Host, locales []string, options intl.Options) (*intl.DateTimeFormat, error) {
		return h.DateTimeFormat(locales, options, required, defaults)
	}
	return service[*intl.DateTimeFormat]{"DateTimeFormat", create}
}

// defineIntlFormats defines the classes that turn numbers and times into text.
func (r *Realm) defineIntlFormats(namespace value) {
	dates := dateFormats(intl.Date|intl.Time, intl.Date).define(r, namespace)
	dates.formats(dates.bound, "format", 1, func(f *intl.DateTimeFormat, a call) ([]intl.Part, error) {
		return f.Parts(r.moment(a.Arg(0))), nil
	})
	dates.formats(dates.method, "formatRange", 2, func(f *intl.DateTimeFormat, a call) ([]intl.Part, error) {
		r.needBothEnds(a)
		return f.RangeParts(r.moment(a.Arg(0)), r.moment(a.Arg(1))), nil
	})

	numbers := numberFormats.define(r, namespace)
	numbers.formats(numbers.bound, "format", 1, func(f *intl.NumberFormat, a call) ([]intl.Part, error) {
		return f.Parts(exactNumber(a.Arg(0))), nil
	})
	numbers.formats(numbers.method, "formatRange", 2, func(f *intl.NumberFormat, a call) ([]intl.Part, error) {
		r.needBothEnds(a)
		return f.RangeParts(exactNumber(a.Arg(0)), exactNumber(a.Arg(1)))
	})

	plurals := service[*intl.PluralRules]{"PluralRules", (*intl.Host).PluralRules}.define(r, namespace)
	plurals.method("select", 1, func(p *intl.PluralRules, a call) any { return p.Select(a.Arg(0).Float()) })
	plurals.method("selectRange", 2, func(p *intl.PluralRules, a call) any {
		r.needBothEnds(a)
		return r.orThrow(p.SelectRange(a.Arg(0).Float(), a.Arg(1).Float()))
	})

	relative := service[*intl.RelativeTimeFormat]{"RelativeTimeFormat", (*intl.Host).RelativeTimeFormat}
	times := relative.define(r, namespace)
	times.formats(times.method, "format", 2, func(f *intl.RelativeTimeFormat, a call) ([]intl.Part, error) {
		return f.Parts(a.Arg(0).Float(), a.Arg(1).String())
	})

	durations := service[*intl.DurationFormat]{"DurationFormat", (*intl.Host).DurationFormat}.define(r, namespace)
	durations.formats(durations.method, "format", 1, func(f *intl.DurationFormat, a call) ([]intl.Part, error) {
		d, err := intl.ReadDuration(intlOptions{a.Arg(0)})
		return f.Parts(d), err
	})
}

func (r *Realm) needBothEnds(a call) {
	if a.Arg(0).IsUndefined() || a.Arg(1).IsUndefined() {
		r.rt.ThrowTypeError("a range needs a start and an end")
	}
}

// https://tc39.es/ecma402/#sec-tointlmathematicalvalue
func exactNumber(v value) intl.Number {
	v = v.Primitive()
	if v.Kind() == engine.BigInt {
		v = v.ToString()
	}
	if v.IsString() {
		return intl.Exact(v.String(), v.Float())
	}
	return intl.Float(v.Float())
}

func (r *Realm) moment(v value) time.Time {
	if v.IsUndefined() {
		return Epoch.Add(r.ReadClock(time.Millisecond))
	}
	ms := v.Float()
	if !(math.Abs(ms) <= intl.MaxTime) {
		r.checkIntl(intl.RangeError("Invalid time value"))
	}
	return time.UnixMilli(int64(ms))
}
