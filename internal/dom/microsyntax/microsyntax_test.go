package microsyntax_test

import (
	"testing"

	"github.com/loopsim/loopsim/internal/dom/microsyntax"
)

func TestMoments(t *testing.T) {
	for _, c := range []struct {
		moment     microsyntax.Moment
		text, want string // want is "" for text that is not valid
	}{
		{microsyntax.Date, "2024-02-29", "2024-02-29"},
		{microsyntax.Date, "2023-02-29", ""},
		{microsyntax.Date, "0000-01-01", ""},
		{microsyntax.Date, "99999999999999999999-01-01", ""},
		{microsyntax.Month, "1969-12", "1969-12"},
		{microsyntax.Week, "2020-W53", "2020-W53"},
		{microsyntax.Week, "2021-W53", ""},
		{microsyntax.Time, "07:05:00.0", "07:05"},
		{microsyntax.Time, "24:00", ""},
		{microsyntax.DateTime, "2024-01-02 03:04:05.50", "2024-01-02T03:04:05.5"},
	} {
		got := ""
		if milliseconds, ok := c.moment.Parse(c.text); ok {
			got = c.moment.Format(milliseconds)
		}
		if got != c.want {
			t.Errorf("%q is read as %q, want %q", c.text, got, c.want)
		}
	}
}

func TestOnlyAValidFloatMustFillItsText(t *testing.T) {
	if n, ok := microsyntax.Float(" +1.5px"); n != 1.5 || !ok {
		t.Errorf("Float gives %v, %v", n, ok)
	}
	for _, text := range []string{"", " 1", "+1", "1.", "1px", "1e999"} {
		if _, ok := microsyntax.ValidFloat(text); ok {
			t.Errorf("%q is valid", text)
		}
	}
}
