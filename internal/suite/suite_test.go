package suite

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func casesOf(text string) ([]Case, error) {
	config, err := Parse(text)
	if err != nil {
		return nil, err
	}
	return config.Cases()
}

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"journeys\": {\"a\": {\n\"budget\": []}}}": `line 3: "budget" is not a key here; did you mean "budgets"?`,
		"{\r\n\"Page\": \"x\"}":                         `line 2: "Page" is not a key here; did you mean "page"?`,
		"{\n\"mocks\": \"x\"}":                          `line 2: "mocks" must be a list of strings`,
		"{\"allow\": [\n1]}":                            `line 2: each item of "allow" must be a string`,
		"{\"journeys\": {\"a\": {},\n\"a\": {}}}":       `line 2: "a" is there twice`,
		"{\n\"page\": \"x\",\n}":                        "line 3: it is not JSON",
		"":                                              "line 1: it is not JSON",
		"[]":                                            "line 1: the file must be an object",
		"{}":                                            `it has no "journeys"`,
		`{"journeys": {"a": {}}}`:                       `journey "a": it needs a "page"`,
		`{"page": "p", "journeys": {"a b": {}, "A/b": {}}}`:  "would share a baseline",
		`{"page": "p", "journeys": {"a": {"input": ["x"]}}}`: `journey "a": the input "x" must start with a time`,
	} {
		if _, err := casesOf(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestAJourneyAddsToTheCommonSettings(t *testing.T) {
	cases, err := casesOf(`{
		"page": "dist", "devices": ["laptop", "tablet"], "mocks": ["/a=1.json"], "budgets": ["inp=200ms", "inp=+10%"],
		"journeys": {"../Sort": {"mocks": ["/a=2.json"], "budgets": ["inp=300ms"], "flags": ["--cpu=2"]}}
	}`)
	if err != nil || len(cases) != 2 {
		t.Fatal(cases, err)
	}
	want := []string{"--device=tablet", "--mock=/a=2.json", "--mock=/a=1.json", "--budget=inp=300ms", "--cpu=2"}
	if diff := cmp.Diff(want, cases[1].Arguments(false)); diff != "" {
		t.Error(diff)
	}
	if c := cases[1]; c.Stem() != "-sort.tablet" || !slices.Contains(c.Arguments(true), "--budget=inp=+10%") {
		t.Errorf("%s has the arguments %q", c.Stem(), c.Arguments(true))
	}
}

func TestTheSchemaHasEveryKey(t *testing.T) {
	type object struct{ Properties map[string]any }
	var schema struct {
		object
		Definitions struct{ Journey object }
	}
	if err := json.Unmarshal([]byte(Schema), &schema); err != nil {
		t.Fatal(err)
	}
	for goType, o := range map[reflect.Type]object{
		reflect.TypeFor[Config](): schema.object, reflect.TypeFor[Journey](): schema.Definitions.Journey,
	} {
		diff := cmp.Diff(slices.Sorted(maps.Keys(keysOf(goType))), slices.Sorted(maps.Keys(o.Properties)))
		if diff != "" {
			t.Errorf("%v: %s", goType, diff)
		}
	}
}
