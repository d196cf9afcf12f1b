package cldr

import (
	"testing"
	"time"
)

func TestEachPart(t *testing.T) {
	german := Find("de-DE")
	for _, c := range [][2]string{
		{Find("ru").Calendar().Month(time.May, Wide, true), "май"},
		{Find("de-AT").Calendar().Month(time.January, Wide, false), "Jänner"},
		{Find("zh-TW").Calendar().Weekday(time.Friday, Abbreviated, false), "週五"},
		{german.Calendar().DayPeriod(19, true, Wide), "abends"},
		{german.Field("day", "long").Phrase(-2), "vorgestern"},
		{german.Field("day", "long").Pattern(true, One), "vor {0} Tag"},
		{german.ZoneName("Europe/Berlin", time.Unix(1e9, 0), false, Daylight), "MESZ"},
		{german.ZoneName("Europe/Berlin", time.Unix(-1e9, 0), false, Daylight), ""},
		{Find("fr").Offset(-19800, false), "UTC−5:30"},
		{Find("nl").Numbers().CurrencyPattern.Negative, "¤\u00a0-0"},
		{german.CurrencySymbol("USD", false), "$"},
		{English().CurrencyAmount("EUR", Other), "{0} euros"},
		{English().Unit("byte-per-acre", "long", Other), "{0} bytes per acre"},
		{german.List("or", "long").End, "{0} oder {1}"},
		{Find("en-GB").NameOf("US", true), "US"},
		{CanonicalZone("US/Eastern"), "America/New_York"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestPluralRules(t *testing.T) {
	for _, c := range []struct {
		locale string
		amount Amount
		want   Form
	}{
		{"en", Amount{Whole: "1"}, One},
		{"en", Amount{Whole: "1", Fraction: "0"}, Other},
		{"ru", Amount{Whole: "100000000000000000000022"}, "few"},
		{"ru", Amount{Whole: "12"}, "many"},
		{"ar", Amount{Whole: "3", Fraction: "5"}, Other},
		{"fr", Amount{Whole: "1", Fraction: "5", Power: 6}, "many"},
		{"pt", Amount{Whole: "0"}, One},
		{"pt-PT", Amount{Whole: "0"}, Other},
	} {
		if got := Find(c.locale).Cardinal().Select(c.amount); got != c.want {
			t.Errorf("%v in %s: got %s, want %s", c.amount, c.locale, got, c.want)
		}
	}
}
