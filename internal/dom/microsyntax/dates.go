package microsyntax

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/loopsim/loopsim/internal/lazy"
)

// A Moment is a way to write a date or a time. It stands for milliseconds since 1970, or since midnight.
type Moment uint8

// The ways, each with an example.
const (
	Date     Moment = iota // 2024-02-29
	Month                  // 2024-02
	Week                   // 2024-W09
	Time                   // 13:05:09.5
	DateTime               // 2024-02-29T13:05
)

const (
	day    = 24 * 60 * 60 * 1000
	latest = 100_000_000 * day // JavaScript's
)

var (
	datePattern = lazy.Regexp(`^(\d{4,})-(\d\d)-(\d\d)$`)
	weekPattern = lazy.Regexp(`^(\d{4,})-W(\d\d)$`)
	timePattern = lazy.Regexp(`^([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.(\d{1,3}))?)?$`)
)

// Parse reads text that is valid, and reports whether it is.
//
// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#dates-and-times
func (m Moment) Parse(text string) (milliseconds float64, ok bool) {
	switch m {
	case Date:
		return parseDate(text)
	case Month:
		return parseDate(text + "-01")
	case Week:
		return parseWeek(text)
	case Time:
		return parseTime(text)
	default:
		date, clock, _ := strings.Cut(strings.Replace(text, " ", "T", 1), "T")
		midnight, isDate := parseDate(date)
		since, isTime := parseTime(clock)
		return midnight + since, isDate && isTime && midnight+since <= latest
	}
}

// number reads digits, or none. Too many give a number that is no year.
func number(digits string) int {
	n, _ := strconv.ParseInt(digits, 10, 24)
	return int(n)
}

func inRange(t time.Time) bool { return t.Year() > 0 && t.UnixMilli() <= latest }

func parseDate(text string) (float64, bool) {
	m := datePattern().FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	month := time.Month(number(m[2]))
	t := time.Date(number(m[1]), month, number(m[3]), 0, 0, 0, 0, time.UTC)
	return float64(t.UnixMilli()), t.Month() == month && t.Day() == number(m[3]) && inRange(t)
}

func parseWeek(text string) (float64, bool) {
	m := weekPattern().FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	// The first week is the one with the 4th of January.
	fourth := time.Date(number(m[1]), time.January, 4, 0, 0, 0, 0, time.UTC)
	monday := fourth.AddDate(0, 0, 7*(number(m[2])-1)-int(fourth.Weekday()+6)%7)
	_, week := monday.ISOWeek()
	return float64(monday.UnixMilli()), week == number(m[2]) && inRange(monday)
}

func parseTime(text string) (float64, bool) {
	m := timePattern().FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	seconds := (number(m[1])*60+number(m[2]))*60 + number(m[3])
	return float64(seconds*1000 + number((m[4] + "000")[:3])), true
}

// Format writes a moment as briefly as it can be, or returns "" if it is out of range.
func (m Moment) Format(milliseconds float64) string {
	if m == Time {
		milliseconds = math.Mod(milliseconds, day)
	}
	if math.IsNaN(milliseconds) || math.Abs(milliseconds) > latest {
		return ""
	}
	t := time.UnixMilli(int64(math.Floor(milliseconds))).UTC()
	switch year, week := t.ISOWeek(); {
	case !inRange(t):
		return ""
	case m == Date:
		return t.Format("2006-01-02")
	case m == Month:
		return t.Format("2006-01")
	case m == Week:
		return fmt.Sprintf("%04d-W%02d", year, week)
	case m == Time:
		return strings.TrimSuffix(strings.TrimSuffix(t.Format("15:04:05.000"), ".000"), ":00")
	}
	return strings.TrimSuffix(t.Format("2006-01-02T15:04:05.999"), ":00")
}
