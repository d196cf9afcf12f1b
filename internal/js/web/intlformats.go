package web

import (
	"cmp"
	"errors"
	"math"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/intl"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// https://tc39.es/ecma402/#numberformat-objects
func (r *Realm) numberFormat(options value) formatter {
	choice := func(name, words string) string { return r.choice(options, name, words) }
	const roundingModes = "halfExpand halfEven halfTrunc halfCeil halfFloor ceil floor expand trunc"
	f := &intl.NumberFormat{
		Style:           choice("style", "decimal percent currency unit"),
		Notation:        choice("notation", "standard compact scientific engineering"),
		SignDisplay:     choice("signDisplay", "auto never always exceptZero negative"),
		RoundingMode:    choice("roundingMode", roundingModes),
		Currency:        webidl.OrEmpty(webidl.Option(options, "currency")),
		CurrencyDisplay: choice("currencyDisplay", "symbol narrowSymbol code name"),
		CurrencySign:    choice("currencySign", "standard accounting"),
		CompactDisplay:  choice("compactDisplay", "short long"),
		Unit:            webidl.OrEmpty(webidl.Option(options, "unit")),
		UnitDisplay:     choice("unitDisplay", "short narrow long"),
		Grouping:        strings.Replace(webidl.OrEmpty(webidl.Option(options, "useGrouping")), "true", "always", 1),
		StripIfInteger:  choice("trailingZeroDisplay", "auto stripIfInteger") != "auto",
		MinInteger:      max(r.digits(options, "minimumIntegerDigits", 1, 21), 1),
		MinFraction:     r.digits(options, "minimumFractionDigits", 0, 100),
		MaxFraction:     r.digits(options, "maximumFractionDigits", 0, 100),
		MinSignificant:  r.digits(options, "minimumSignificantDigits", 1, 21),
		MaxSignificant:  r.digits(options, "maximumSignificantDigits", 1, 21),
	}
	if f.Style == "currency" && f.Currency == "" || f.Style == "unit" && f.Unit == "" {
		r.rt.ThrowTypeError("the style " + f.Style + " needs the option of that name")
	}
	if r.digits(options, "roundingIncrement", 1, 5000) > 1 ||
		choice("roundingPriority", "auto morePrecision lessPrecision") != "auto" {
		r.checkRange(intl.Unmodelled("roundingIncrement or roundingPriority"))
	}
	r.checkRange(f.Resolve())
	if f.MinFraction > f.MaxFraction {
		r.checkRange(errors.New("maximumFractionDigits is out of range"))
	}
	return formatter{dict{
		{"numberingSystem", "latn"}, {"style", f.Style}, {"currency", f.Currency}, {"unit", f.Unit},
		{"minimumIntegerDigits", f.MinInteger},
		{"minimumFractionDigits", f.MinFraction}, {"maximumFractionDigits", f.MaxFraction}, {
			"minimumSignificantDigits", f.MinSignificant,
		},
		{"maximumSignificantDigits", f.MaxSignificant}, {"useGrouping", f.Grouping}, {
			"notation", f.Notation,
		}, {"signDisplay", f.SignDisplay},
	}, r.formatting(func(a call) []intl.Part {
		if v := a.Arg(0); v.Kind() == engine.BigInt {
			return f.Parts(r.rt.String(v.String()).Float())
		}
		return f.Parts(a.Arg(0).Float())
	})}
}

// dateFormatFor returns a maker of formatters that show the defaults, "date", "time" or both, if no field of the
// required kind is asked for.
//
// https://tc39.es/ecma402/#sec-createdatetimeformat
func dateFormatFor(defaults, required string) func(*Realm, value) formatter {
	return func(r *Realm, options value) formatter {
		f := r.dateOptions(options)
		if given := required != "time" && f.HasDate() || required != "date" && f.HasTime(); !given {
			if strings.Contains(defaults, "date") {
				f.Year = "numeric"
				f.Month = "numeric"
				f.Day = "numeric"
			}
			if strings.Contains(defaults, "time") {
				f.Hour = "numeric"
				f.Minute = "2-digit"
				f.Second = "2-digit"
			}
		}
		methods := r.formatting(func(a call) []intl.Part { return f.Parts(r.moment(a.Arg(0))) })
		methods["formatRange"] = func(a call) any {
			return intl.Join(f.RangeParts(r.moment(a.Arg(0)), r.moment(a.Arg(1))))
		}
		resolved := dict{{"calendar", "gregory"}, {"numberingSystem", "latn"}, {"timeZone", f.Zone.String()}}
		if f.Hour+f.TimeStyle != "" {
			resolved = append(resolved, dict{{"hourCycle", f.HourCycle}, {"hour12", f.HourCycle < "h23"}}...)
		}
		return formatter{append(resolved, dict{
			{"weekday", f.Weekday}, {"era", f.Era}, {"year", f.Year}, {"month", f.Month}, {"day", f.Day},
			{"hour", f.Hour}, {"minute", f.Minute},
			{"second", f.Second}, {"timeZoneName", f.ZoneName}, {"dateStyle", f.DateStyle}, {"timeStyle", f.TimeStyle},
		}...), methods}
	}
}

func (r *Realm) dateOptions(options value) intl.DateFormat {
	const number, word, style = "- numeric 2-digit", "- long short narrow", "- full long medium short"
	choice := func(name, words string) string { return r.choice(options, name, words) }
	zone, err := intl.LoadZone(webidl.StringOr(webidl.Option(options, "timeZone"), "UTC"))
	r.checkRange(err)
	if cmp.Or(webidl.OrEmpty(webidl.Option(options, "calendar")), "gregory") != "gregory" ||
		choice("dayPeriod", word) != "" {
		r.checkRange(intl.Unmodelled("other calendars or dayPeriod"))
	}
	f := intl.DateFormat{
		Weekday:        choice("weekday", word),
		Era:            choice("era", word),
		Year:           choice("year", number),
		Month:          choice("month", number+" "+word),
		Day:            choice("day", number),
		Hour:           choice("hour", number),
		Minute:         choice("minute", number),
		Second:         choice("second", number),
		ZoneName:       choice("timeZoneName", "- short long shortOffset longOffset"),
		FractionDigits: r.digits(options, "fractionalSecondDigits", 1, 3),
		HourCycle:      choice("hourCycle", "h12 h11 h23 h24"),
		DateStyle:      choice("dateStyle", style),
		TimeStyle:      choice("timeStyle", style),
		Zone:           zone,
	}
	if twelve := webidl.Option(options, "hour12"); !twelve.IsUndefined() {
		f.HourCycle = "h23"
		if twelve.Bool() {
			f.HourCycle = "h12"
		}
	}
	return f
}

func (r *Realm) moment(v value) time.Time {
	if v.IsUndefined() {
		return Epoch.Add(r.ReadClock(time.Millisecond))
	}
	ms := v.Float()
	if !(math.Abs(ms) <= 8.64e15) {
		r.checkRange(errors.New("invalid time value"))
	}
	return time.UnixMilli(int64(ms))
}
