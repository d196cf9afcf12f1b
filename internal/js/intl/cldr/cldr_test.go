package cldr

import (
	"strings"
	"testing"
	"time"

	"golang.org/x/text/feature/plural"
)

// Each line follows another kind of path, so that a release of x/text that renumbers one is noticed.
func TestTreeLayout(t *testing.T) {
	if !treeIsKnown() {
		t.Fatal("x/text's tree has changed")
	}
	german := Find("de-DE")
	berlin := sample.In(time.FixedZone("Europe/Berlin", 3600))
	day, _ := german.Field("day", "narrow")
	zone, _ := german.Field("timeZoneName", "long")
	for _, c := range [][2]string{
		{Find("ru").Calendar().Month(time.May, Wide, true), "май"},
		{german.Calendar().Weekday(time.Friday, Narrow, false), "F"},
		{german.Calendar().Era(0, Abbreviated), "v. Chr."},
		{Find("ja").Calendar().DayPeriod(13), "午後"},
		{Find("el").Calendar().Joints[Short], "{1}, {0}"},
		{day.Phrase(-2), "vorgestern"},
		{day.Pattern(true, plural.One), "vor {0} Tag"},
		{zone.Name(), "Zeitzone"},
		{german.ZoneName(berlin, false, Daylight), "MESZ"},
		{Find("fr").Offset(-19800, false), "UTC−5:30"},
		{English().old.text(zoneNames, metazones, 1, uint16(Standard), metazoneCount-1), "Qyzylorda Standard Time"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestPatternsAreReadBack(t *testing.T) {
	spanish := Find("es").Calendar()
	if got, want := spanish.Dates[Full], "EEEE', 'd' de 'MMMM' de 'y"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := Find("nl").Numbers().CurrencyPattern, (Pattern{"¤\u00a00", "¤\u00a0-0"}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSupplementsAreWhole(t *testing.T) {
	for _, s := range supplements {
		for name := range strings.FieldsSeq(s.locales) {
			if _, isOwn := Find(name).Supplement(); !isOwn {
				t.Errorf("%s does not find its supplement", name)
			}
		}
		for list, items := range map[string]int{
			s.NumericDates: 5, s.AbbreviatedDates: 5, s.Alone: 4, s.Times: 8, s.Joints: 4, s.Lists: 9, s.Range: 2,
		} {
			if strings.Count(list, "|") != items-1 {
				t.Errorf("%s: %q does not have %d items", s.locales, list, items)
			}
		}
	}
}
