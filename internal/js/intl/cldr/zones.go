package cldr

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

// A Season tells a zone's names apart.
type Season uint16

// The seasons.
const (
	AllYear Season = iota
	Daylight
	Standard
)

// KnowsZone reports whether CLDR has names for a zone under this identifier, which is then its canonical one.
func KnowsZone(id string) bool {
	return English().recentZoneName(sample.In(time.FixedZone(id, 0))) != ""
}

// recentZoneName returns the long name of a moment's zone, or "".
func (l *Locale) recentZoneName(t time.Time) string {
	abbreviation, offset := t.Zone()
	before, after, _ := strings.Cut(l.recent.FormatTimeFull(t.In(time.FixedZone(sampleZone, offset))), sampleZone)
	name := strings.TrimSuffix(strings.TrimPrefix(l.recent.FormatTimeFull(t), before), after)
	if name == abbreviation {
		return ""
	}
	return name
}

// ZoneName returns what the locale calls a moment's zone, or "". The zone goes by its canonical identifier.
func (l *Locale) ZoneName(t time.Time, long bool, season Season) string {
	var length uint16
	if long {
		length = 1
	}
	id := t.Location().String()
	var name string
	if i := slices.Index([]string{"UTC", "Europe/London", "Europe/Dublin", "Pacific/Honolulu"}, id); i >= 0 {
		name = l.old.text(zoneNames, zones, length, uint16(season), uint16(i))
	}
	if name == "" && long && season != AllYear {
		name = l.recentZoneName(t)
	}
	if i := metazoneOf(id); name == "" && i >= 0 {
		name = l.old.text(zoneNames, metazones, length, uint16(season), uint16(i))
	}
	return strings.Trim(name, "∅") // which stops a name from being inherited
}

var metazoneIndexes sync.Map

// metazoneOf returns the group of zones that share a zone's names today, or -1. The two libraries meet at its
// English name.
func metazoneOf(id string) int {
	if i, ok := metazoneIndexes.Load(id); ok {
		return i.(int)
	}
	name := English().recentZoneName(sample.In(time.FixedZone(id, 0)))
	if name == "" {
		return -1
	}
	found := -1
	for i := range metazoneCount {
		if English().old.text(zoneNames, metazones, 1, uint16(Standard), uint16(i)) == name {
			found = i
		}
	}
	metazoneIndexes.Store(id, found)
	return found
}

// Offset returns the name of a zone by its offset in seconds, such as GMT+1 or, if long, GMT+01:00.
//
// https://unicode.org/reports/tr35/tr35-dates.html#Time_Zone_Format_Terminology
func (l *Locale) Offset(offset int, long bool) string {
	ahead, behind, _ := strings.Cut(cmp.Or(l.old.text(zoneNames, zoneFormats, 0), "+HH:mm;-HH:mm"), ";")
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
	}
	if offset%60 != 0 {
		text += fmt.Sprintf("%s%02d", separator, offset%60)
	}
	return strings.Replace(cmp.Or(l.old.text(zoneNames, zoneFormats, 1), "GMT{0}"), "{0}", sign+text+end, 1)
}
