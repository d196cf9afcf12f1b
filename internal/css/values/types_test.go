package values

import (
	"slices"
	"testing"

	"github.com/loopsim/loopsim/internal/css/keyword"
)

func TestLengths(t *testing.T) {
	const base = 200
	for text, want := range map[string]float64{
		"10.02px":              10.015625,
		"-10.02px":             -10.015625,
		"calc(50% - 3px)":      97,
		"calc(2 * (5% + 1px))": 22,
		"min(50%, 70px)":       70,
		"auto":                 0,
	} {
		var l Length
		if !l.Parse(text) || l.Of(base) != want {
			t.Errorf("%s is %v, want %v", text, l.Of(base), want)
		}
	}
	var l Length
	if l.Parse("anchor(top)") {
		t.Error("a function that is not modelled was read")
	}
	l.Parse("0%")
	if _, ok := l.Resolve(-1); ok {
		t.Error("a percentage of an unknown size was resolved")
	}
}

func TestSimplify(t *testing.T) {
	for text, want := range map[string]string{
		"calc(1px + 2px)":       "3px",
		"calc(3px + 50% - 5px)": "calc(50% - 2px)",
		"calc(25% * 2)":         "50%",
		"max(1px, 2%)":          "max(1px, 2%)",
		"round(up, 11px, 10px)": "20px",
		"translate(1px, 2px)":   "translate(1px, 2px)",
	} {
		if got := Simplify(text); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestTracks(t *testing.T) {
	var tracks Tracks
	if !tracks.Parse("[a]1px repeat(2, [b] 1fr [c]) repeat(auto-fit, minmax(9px, max-content)) fit-content(5px)") {
		t.Fatal("the tracks were refused")
	}
	names := [][]string{{"a"}, {"b"}, {"c", "b"}, {"c"}}
	if !slices.EqualFunc(tracks.Before.Names, names, slices.Equal) || tracks.Before.Tracks[2].Fr != 1 {
		t.Errorf("before the repetition: %+v", tracks.Before)
	}
	if !tracks.Collapses || tracks.Repeated.Tracks[0].Max.Keyword != keyword.MaxContent ||
		!tracks.After.Tracks[0].Fits {
		t.Errorf("from the repetition on: %+v", tracks)
	}
	if tracks.Parse("repeat(99999999, 1px 1px)"); len(tracks.Before.Tracks) != MaxTracks {
		t.Errorf("a vast repetition gives %d tracks", len(tracks.Before.Tracks))
	}
}

func TestAreasAreRectangles(t *testing.T) {
	for text, want := range map[string]bool{
		`"a a" ". b"`: true,
		`"a.b"`:       true,
		`"a a" "a b"`: false,
		`"a" "b c"`:   false,
	} {
		if got := new(Areas).Parse(text); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
