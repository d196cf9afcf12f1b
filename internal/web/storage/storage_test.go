package storage

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestEachOriginHasOneShelf(t *testing.T) {
	var shed Shed
	first, _ := shed.Shelf("http://a")
	for origin, shared := range map[string]bool{"http://a": true, "http://a:81": false, "null": false} {
		shelf, err := shed.Shelf(origin)
		if (shelf == first) != shared || (err != nil) != (origin == "null") {
			t.Errorf("%s: shared is %v, with the error %v", origin, shelf == first, err)
		}
	}
}

func TestQuota(t *testing.T) {
	var a Area
	for _, step := range []struct {
		remove, key, text string
		fits              bool
		keys              []string
	}{
		{key: "b", text: strings.Repeat("é", quota-4), fits: true, keys: []string{"b"}},
		{key: "a", text: "😀", fits: true, keys: []string{"a", "b"}},
		{key: "c", keys: []string{"a", "b"}},
		{key: "a", text: "xy", fits: true, keys: []string{"a", "b"}},
		{key: "a", text: "xyz", keys: []string{"a", "b"}},
		{remove: "a", key: "c", fits: true, keys: []string{"b", "c"}},
	} {
		a.Remove(step.remove)
		if err := a.Set(step.key, step.text); (err == nil) != step.fits || !slices.Equal(a.Keys(), step.keys) {
			t.Errorf("%s=%.5s: got %v and %q", step.key, step.text, err, a.Keys())
		}
	}
}

func TestCookies(t *testing.T) {
	now := time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)
	for lines, want := range map[string]string{
		"a=1|b=2|a=3":         "b=2; a=3",
		"a=1|b=2|a=1":         "a=1; b=2",
		" a = 1=2 ; path=/":   "a=1=2",
		"alone|=":             "alone",
		"a=1; HttpOnly":       "",
		"a=1|a=; Max-Age=0":   "",
		"a=1; max-age=30":     "",
		"a=1; max-age=90":     "a=1",
		"a=1; max-age=1m":     "a=1",
		"a=1; expires=sunday": "a=1",

		"a=1; expires=Thu, 01 Jan 1970 00:00:00 GMT":               "",
		"a=1; expires=Thu, 01-Jan-70 00:00:01 GMT":                 "",
		"a=1; expires=Thu Jan 01 1970 00:00:00 GMT+0000":           "",
		"a=1; expires=Tue, 02 Jan 2024 00:00:00 GMT":               "a=1",
		"a=1; max-age=90; expires=Thu, 01 Jan 1970 00:00:00 GMT":   "a=1",
		"b=1|a=" + strings.Repeat("x", maxCookieSize) + "; Path=/": "b=1",
	} {
		var jar Jar
		for line := range strings.SplitSeq(lines, "|") {
			jar.Set(line, now)
		}
		if got := jar.Get(now.Add(time.Minute)); got != want {
			t.Errorf("%.60q: got %q a minute later, want %q", lines, got, want)
		}
	}
}
