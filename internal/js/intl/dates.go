package intl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A DateFormat has the options of Intl.DateTimeFormat. A field that is not shown is "".
type DateFormat struct {
	Weekday, Era, Year, Month, Day string
	Hour, Minute, Second, ZoneName string
	FractionDigits                 int
	HourCycle                      string
	DateStyle, TimeStyle           string
	Zone                           *time.Location
}

// HasDate reports whether any part of the date is asked for.
func (f *DateFormat) HasDate() bool { return f.Weekday+f.Year+f.Month+f.Day+f.DateStyle != "" }

// HasTime reports whether any part of the time of day is asked for.
func (f *DateFormat) HasTime() bool {
	return f.Hour+f.Minute+f.Second+f.TimeStyle != "" || f.FractionDigits > 0
}

// withStyles returns the format with the fields that its styles stand for.
func (f DateFormat) withStyles() DateFormat {
	if f.DateStyle != "" {
		f.Year = "numeric"
		f.Day = "numeric"
		f.Month = map[string]string{"full": "long", "long": "long", "medium": "short", "short": "numeric"}[f.DateStyle]
		switch f.DateStyle {
		case "full":
			f.Weekday = "long"
		case "short":
			f.Year = "2-digit"
		}
	}
	if f.TimeStyle != "" {
		f.Hour = "numeric"
		f.Minute = "2-digit"
		f.ZoneName = map[string]string{"full": "long", "long": "short"}[f.TimeStyle]
		if f.TimeStyle != "short" {
			f.Second = "2-digit"
		}
	}
	return f
}

// Parts formats a moment.
func (f DateFormat) Parts(t time.Time) []Part {
	f = f.withStyles()
	t = t.In(f.Zone)
	date := f.dateParts(t)
	clock := f.timeParts(t)
	between := ", "
	if f.Month == "long" {
		between = " at "
	} else if f.Year+f.Month+f.Day == "" && f.Weekday != "" && f.Hour != "" {
		between = " "
	}
	zone := field("timeZoneName", f.ZoneName, zoneName(t, f.ZoneName))
	return joinParts(between, date, joinParts(" ", clock, zone))
}

// field returns one part, or none if its option is not set.
func field(kind, option, text string) []Part {
	if option == "" {
		return nil
	}
	return []Part{{kind, text}}
}

func number(kind, option string, n int) []Part {
	if option == "2-digit" {
		return field(kind, option, fmt.Sprintf("%02d", n%100))
	}
	return field(kind, option, strconv.Itoa(n))
}

func word(kind, option, name string) []Part {
	switch option {
	case "narrow":
		name = name[:min(len(name), 1)]
	case "short":
		name = name[:min(len(name), 3)]
	}
	return field(kind, option, name)
}

func joinParts(separator string, groups ...[]Part) (parts []Part) {
	for _, group := range groups {
		if parts != nil && group != nil {
			parts = append(parts, Part{"literal", separator})
		}
		parts = append(parts, group...)
	}
	return parts
}

func (f DateFormat) dateParts(t time.Time) []Part {
	eraNames := map[string]string{"long": "Anno Domini", "short": "AD", "narrow": "A"}
	yearNumber := t.Year()
	if yearNumber < 1 {
		eraNames = map[string]string{"long": "Before Christ", "short": "BC", "narrow": "B"}
		yearNumber = 1 - yearNumber
	}
	weekday := word("weekday", f.Weekday, t.Weekday().String())
	day := number("day", f.Day, t.Day())
	year := joinParts(" ", number("year", f.Year, yearNumber), field("era", f.Era, eraNames[f.Era]))
	switch month := word("month", f.Month, t.Month().String()); {
	case f.Month == "numeric" || f.Month == "2-digit":
		return joinParts(", ", weekday, joinParts("/", number("month", f.Month, int(t.Month())), day, year))
	case f.Month == "":
		return joinParts(" ", year, day, weekday)
	case f.Day == "":
		return joinParts(" ", month, year, weekday)
	default:
		return joinParts(", ", weekday, joinParts(" ", month, day), year)
	}
}

func (f DateFormat) timeParts(t time.Time) []Part {
	hour := t.Hour()
	period := field("dayPeriod", f.Hour, t.Format("PM"))
	switch f.HourCycle {
	case "h11":
		hour %= 12
	case "h12":
		hour = (hour+11)%12 + 1
	default:
		period = nil
		if f.Hour != "" {
			f.Hour = "2-digit"
		}
		if f.HourCycle == "h24" && hour == 0 {
			hour = 24
		}
	}
	// Minutes and seconds are padded unless they stand alone.
	pad := func(option, others string) string {
		if option != "" && others != "" {
			return "2-digit"
		}
		return strings.Replace(option, "2-digit", "numeric", 1)
	}
	clock := joinParts(":", number("hour", f.Hour, hour),
		number("minute", pad(f.Minute, f.Hour+f.Second), t.Minute()),
		number("second", pad(f.Second, f.Minute), t.Second()))
	if f.FractionDigits > 0 {
		clock = joinParts(".", clock, []Part{
			{"fractionalSecond", fmt.Sprintf("%03d", t.Nanosecond()/1e6)[:f.FractionDigits]},
		})
	}
	return joinParts(" ", clock, period)
}

var americanZones = map[byte]string{'E': "Eastern", 'C': "Central", 'M': "Mountain", 'P': "Pacific"}

// NOT MODELLED: the long names of zones outside North America. They are given by their offsets.
func zoneName(t time.Time, form string) string {
	name, offset := t.Zone()
	american := len(name) == 3 && americanZones[name[0]] != "" && offset <= -4*3600
	switch {
	case form == "short" && (american || name == "UTC"):
		return name
	case form == "long" && name == "UTC":
		return "Coordinated Universal Time"
	case form == "long" && american && t.IsDST():
		return americanZones[name[0]] + " Daylight Time"
	case form == "long" && american:
		return americanZones[name[0]] + " Standard Time"
	case strings.HasPrefix(form, "long"):
		return t.Format("GMT-07:00")
	case offset == 0 && form == "short":
		return "GMT"
	}
	return strings.TrimSuffix(strings.NewReplacer("+0", "+", "-0", "-").Replace(t.Format("GMT-07:00")), ":00")
}

// RangeParts formats the span between two moments, and says once what their dates share.
func (f DateFormat) RangeParts(from, to time.Time) []Part {
	const dash = "\u2009–\u2009"
	a := f.Parts(from)
	b := f.Parts(to)
	f = f.withStyles()
	from = from.In(f.Zone)
	to = to.In(f.Zone)
	index := func(parts []Part, kind string) int {
		return slices.IndexFunc(parts, func(p Part) bool { return p.Type == kind })
	}
	wordy := !f.HasTime() && f.Weekday == "" && f.Day != "" && (f.Month == "long" || f.Month == "short") &&
		from.Year() == to.Year()
	switch {
	case slices.Equal(a, b):
		return a
	case wordy && from.Month() == to.Month():
		a = a[:index(a, "day")+1]
		b = b[index(b, "day"):]
	case wordy:
		a = a[:index(a, "day")+1]
	case f.Hour != "" && from.Format(time.DateOnly) == to.Format(time.DateOnly):
		if i := index(a, "dayPeriod"); i > 0 && a[i] == b[i] {
			a = a[:i-1]
		}
		b = b[index(b, "hour"):]
	}
	return joinParts(dash, a, b)
}
