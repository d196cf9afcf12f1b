package intl

import (
	"cmp"
	"math"
	"time"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
)

// MaxTime is the largest time value of a Date, in milliseconds.
const MaxTime = 8.64e15

const millisecondsADay = 86_400_000

// Offset returns how many milliseconds the user's clock is ahead of UTC at a time value.
func (h *Host) Offset(utc float64) float64 {
	if math.IsNaN(utc) || math.Abs(utc) > MaxTime+2*millisecondsADay {
		return math.NaN()
	}
	_, seconds := time.UnixMilli(int64(utc)).In(h.Zone).Zone()
	return float64(seconds * 1000)
}

// UTC returns the time value at which the user's clock shows a local time. One that the clock skips or repeats is
// read with the offset from before the change.
//
// https://tc39.es/ecma262/#sec-utc-t
func (h *Host) UTC(local float64) float64 {
	before, after := h.Offset(local-millisecondsADay), h.Offset(local+millisecondsADay)
	if h.Offset(local-before) != before && h.Offset(local-after) == after {
		return local - after
	}
	return local - before
}

// ZoneName returns what Date's toString calls the user's zone at a moment.
func (h *Host) ZoneName(t time.Time) string {
	if h.Zone == time.UTC && h.Locale == "en-US" {
		return "Coordinated Universal Time" // without loading any data
	}
	m, _ := h.match(h.Locale)
	l := cmp.Or(m.data, cldr.English())
	t = t.In(h.Zone)
	_, offset := t.Zone()
	// BROWSERS: Chromium gives the zone its present names in every year.
	present := time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)
	return cmp.Or(l.ZoneName(h.Zone.String(), present, true, seasonOf(t)), l.Offset(offset, true))
}
