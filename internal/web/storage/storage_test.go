package storage

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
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
		if _, err := a.Set(step.key, step.text); (err == nil) != step.fits || !slices.Equal(a.Keys(), step.keys) {
			t.Errorf("%s=%.5s: got %v and %q", step.key, step.text, err, a.Keys())
		}
	}
}

func TestOnlyAChangeIsAnnounced(t *testing.T) {
	var a Area
	set := func(text string) *Change {
		change, _ := a.Set("k", text)
		return change
	}
	got := []*Change{a.Clear(), a.Remove("k"), set("1"), set("1"), set("2"), a.Remove("k"), set(""), a.Clear()}
	want := []*Change{nil, nil, {"k", nil, "1"}, nil, {"k", "1", "2"}, {"k", "2", nil}, {"k", nil, ""}, {}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
