package cldr

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A Season tells a zone's names apart.
type Season string

// The seasons.
const (
	AllYear  Season = "g"
	Daylight Season = "d"
	Standard Season = "s"
)

// CanonicalZone returns the identifier that CLDR has for a zone of IANA's.
func CanonicalZone(name string) string { return cmp.Or(load(shared, "zones")[name], name) }

// ZoneName returns what the locale calls a zone at some date, or "". The zone goes by its canonical identifier.
//
// https://unicode.org/reports/tr35/tr35-dates.html#Time_Zone_Names
func (l *Locale) ZoneName(id string, date time.Time, long bool, season Season) string {
	kind := "/s" + string(season)
	if long {
		kind = "/l" + string(season)
	}
	t := l.table("zones")
	name := cmp.Or(t[CanonicalZone(id)+kind], t[metazoneOf(id, date.Unix())+kind])
	return strings.Trim(name, "∅") // which stops a name from being inherited
}

// metazoneOf returns the group of zones whose names a zone shares at a Unix time, or "".
func metazoneOf(id string, at int64) string {
	for span := range strings.SplitSeq(load(shared, "metazones")[id], ",") {
		if fields := strings.Fields(span); len(fields) > 0 {
			start, end := must(strconv.ParseInt(fields[1], 10, 64)), must(strconv.ParseInt(fields[2], 10, 64))
			if start <= at && at < end {
				return fields[0]
			}
		}
	}
	return ""
}

// Offset returns the name of a zone by its offset in seconds, such as GMT+1 or, if long, GMT+01:00.
//
// https://unicode.org/reports/tr35/tr35-dates.html#Time_Zone_Format_Terminology
func (l *Locale) Offset(offset int, long bool) string {
	ahead, behind, _ := strings.Cut(l.table("zones")["hourFormat"], ";")
	pattern := ahead
	if offset < 0 {
		pattern = behind
		offset = -offset
	}
	sign, rest, _ := strings.Cut(strings.Replace(pattern, "HH", "H", 1), "H")
	separator, end, _ := strings.Cut(rest, "mm")
	text := fmt.Sprint(offset / 3600)
	if long {
		text = fmt.Sprintf("%02d", offset/3600)
	}
	if long || offset%3600 != 0 {
		text += fmt.Sprintf("%s%02d", separator, offset/60%60)
	} else {
		end = ""
	}
	if offset%60 != 0 {
		text += fmt.Sprintf("%s%02d", separator, offset%60)
	}
	return strings.Replace(l.table("zones")["gmtFormat"], "{0}", sign+text+end, 1)
}
