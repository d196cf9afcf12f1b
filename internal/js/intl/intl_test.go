package intl

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
)

func newHost(t *testing.T, zone string) (h *Host, gaps *[]string) {
	t.Helper()
	locale, location, err := Settings("", zone)
	if err != nil {
		t.Fatal(err)
	}
	gaps = new([]string)
	return &Host{Locale: locale, Zone: location, Gap: func(text string) { *gaps = append(*gaps, text) }}, gaps
}

func TestRounding(t *testing.T) {
	h, _ := newHost(t, "")
	for _, c := range []struct {
		x       float64
		options Given
		want    string
	}{
		{1.005, Given{"maximumFractionDigits": 2}, "1.01"},
		{2.5, Given{"maximumFractionDigits": 0, "roundingMode": "halfEven"}, "2"},
		{-0.001, Given{"maximumFractionDigits": 1, "roundingMode": "floor"}, "-0.1"},
		{99999.9996, Given{}, "100,000"},
		{999_999, Given{"notation": "compact"}, "1M"},
		{11.275, Given{"minimumFractionDigits": 2, "maximumFractionDigits": 2, "roundingIncrement": 5}, "11.30"},
		{99_999.99, Given{"maximumFractionDigits": 0, "roundingIncrement": 25}, "100,000"},
		{0.00012, Given{"notation": "engineering"}, "120E-6"},
	} {
		f, err := h.NumberFormat(nil, c.options)
		if err != nil {
			t.Fatal(err)
		}
		if got := Join(f.Parts(Float(c.x))); got != c.want {
			t.Errorf("%v with %v: got %s, want %s", c.x, c.options, got, c.want)
		}
	}
}

func TestOnlyBorrowedDataIsAGap(t *testing.T) {
	for _, c := range []struct {
		locale  string
		options Given
		isGap   bool
	}{
		{"de-DE", Given{}, false},
		{"hu", Given{"dateStyle": "long"}, false},
		{"hu", Given{"month": "short", "day": "numeric"}, false},
		{"th", Given{}, true},
		{"mt-MT", Given{}, true},
		{"default", Given{}, false},
		{"en", Given{"calendar": "hebrew"}, true},
	} {
		h, gaps := newHost(t, "")
		if _, err := h.DateTimeFormat([]string{c.locale}, c.options, Date, Date); err != nil {
			t.Fatal(err)
		}
		if len(*gaps) > 0 != c.isGap {
			t.Errorf("%s with %v: got the gaps %q", c.locale, c.options, *gaps)
		}
	}
}

// The results are those of Chromium 156.
func TestDatePatterns(t *testing.T) {
	h, _ := newHost(t, "Europe/Berlin")
	start := time.Date(2025, time.January, 5, 9, 5, 7, 0, time.UTC)
	const days = 24 * time.Hour
	for _, c := range []struct {
		locale  string
		options Given
		span    time.Duration
		want    string
	}{
		{"en-ZA", Given{"month": "2-digit", "day": "numeric"}, 0, "01/05"},
		{"ru", Given{"era": "short"}, 0, "05.01.2025 н. э."},
		{"en-001", Given{"dateStyle": "full"}, 3 * days, "Sunday, 5 – Wednesday, 8 January 2025"},
		{"it", Given{"month": "short", "day": "numeric"}, 40 * days, "05 gen – 14 feb"},
		{"it", Given{"day": "numeric"}, 40 * days, "05/01 – 14/02"},
		{"it", Given{"timeStyle": "short"}, 3 * days, "05/01/2025, 10:05 – 08/01/2025, 10:05"},
		{"en-001", Given{"dateStyle": "medium", "timeStyle": "short"}, time.Hour, "5 Jan 2025, 10:05 – 11:05 am"},
	} {
		f, _ := h.DateTimeFormat([]string{c.locale}, c.options, Date|Time, Date)
		if got := Join(f.RangeParts(start, start.Add(c.span))); got != c.want {
			t.Errorf("%s with %v: got %q, want %q", c.locale, c.options, got, c.want)
		}
	}
}

func TestEveryLocaleFormats(t *testing.T) {
	h, _ := newHost(t, "Europe/Berlin")
	moment := time.Date(2025, time.March, 14, 15, 9, 26, 0, time.UTC)
	for _, tag := range cldr.Names() {
		locales := []string{tag}
		for _, options := range []Given{
			{"dateStyle": "full", "timeStyle": "full"},
			{"dateStyle": "medium", "timeStyle": "short", "hour12": true},
			{"weekday": "short", "month": "short", "day": "numeric", "hour": "numeric", "timeZoneName": "short"},
		} {
			options["numberingSystem"] = "latn"
			f, _ := h.DateTimeFormat(locales, options, Date|Time, Date)
			if got := Join(f.Parts(moment)); !strings.Contains(got, "14") {
				t.Errorf("%s with %v: got %q", tag, options, got)
			}
			f.RangeParts(moment, moment.AddDate(0, 1, 0))
		}
		for _, system := range []string{"latn", "arab"} {
			f, _ := h.NumberFormat(locales, Given{"style": "currency", "currency": "EUR", "numberingSystem": system})
			if got := Join(f.Parts(Float(-123))); system == "latn" && !strings.Contains(got, "123") {
				t.Errorf("%s: got %q", tag, got)
			}
		}
		f, _ := h.NumberFormat(locales, Given{"notation": "compact", "compactDisplay": "long"})
		for x := 1.0; x < 1e22; x *= 10 {
			if parts, _ := f.RangeParts(Float(x), Float(-2*x)); len(parts) == 0 {
				t.Errorf("%s: got no range from %v", tag, x)
			}
		}
	}
}

func TestLocalTimeAroundChanges(t *testing.T) {
	h, _ := newHost(t, "America/New_York")
	for local, want := range map[string]string{
		"2025-03-09 02:30:00": "2025-03-09 07:30:00", // skipped
		"2025-03-09 03:30:00": "2025-03-09 07:30:00",
		"2025-11-02 01:30:00": "2025-11-02 05:30:00", // repeated
		"2025-11-02 02:30:00": "2025-11-02 07:30:00",
	} {
		shown, _ := time.Parse(time.DateTime, local)
		if got := time.UnixMilli(int64(h.UTC(float64(shown.UnixMilli())))).UTC().Format(time.DateTime); got != want {
			t.Errorf("%s: got %s, want %s", local, got, want)
		}
	}
	if got := h.UTC(math.Inf(1)); !math.IsNaN(got) {
		t.Errorf("infinity: got %v", got)
	}
}

func TestTags(t *testing.T) {
	for text, want := range map[string]string{
		"IW-il":                     "he-IL",
		"de-u-kn-true-co-phonebk":   "de-u-co-phonebk-kn",
		"en-x-a-u-b":                "en-x-a-u-b",
		"sl-rozaj-1994-u-ca-t-m0-x": "",
		"de-1996-1996":              "",
		"en_US":                     "",
	} {
		if tag, err := ParseTag(text); tag.String() != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %s and %v, want %q", text, tag, err, want)
		}
	}
}
