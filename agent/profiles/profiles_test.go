package profiles_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/noise"
	"github.com/loopsim/loopsim/agent/profiles"
	"github.com/loopsim/loopsim/tasksources"
)

func ExampleParse() {
	all, _ := profiles.Parse([]byte(`{
		"version": 1, "base": "chromium", "rules": {"timers": {"clampAbove": 0}},
		"variants": {"slow": {"rules": {"timers": {"clamp": "10ms"}}}, "none": {"rules": {"timers": {"clamp": "0s"}}}}
	}`))
	for _, p := range all {
		a := agent.New(agent.Options{Profile: p.Browser})
		a.Timers.SetTimeout(func() { a.Timers.SetTimeout(func() {}, 0) }, 0)
		_ = a.Run()
		fmt.Printf("%q %v\n", p.Variant, a.Now())
	}
	// Output:
	// "" 4ms
	// "slow" 10ms
	// "none" 0s
}

func roundTrip(t *testing.T, p profiles.Profile) {
	t.Helper()
	data, err := p.Format()
	if err != nil {
		t.Fatal(err)
	}
	// With another base, the file must still set everything.
	other := "firefox"
	if p.Node.Name != "" {
		other = "node10"
	}
	all, err := profiles.Parse([]byte(strings.Replace(string(data), `"`+p.Base()+`"`, `"`+other+`"`, 1)))
	if err != nil {
		t.Fatal(err)
	}
	got := all[0]
	got.Browser.Name = p.Browser.Name
	got.Node.Name = p.Node.Name
	if timers := &got.Browser.Rules.Timers; timers.Clamp == tasksources.DefaultClamp {
		timers.Clamp = 0
	}
	if diff := cmp.Diff(p, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFileKeepsEverySetting(t *testing.T) {
	for _, name := range profiles.Names() {
		p, _ := profiles.Named(name)
		roundTrip(t, p)
	}
	p, _ := profiles.Named("spec")
	p.Browser.Rules.Timers.Clamp = -1
	p.Browser.Rules.Frames.StartDelay = 1500 * time.Nanosecond
	for _, p.Browser.Policy = range []tasksources.Policy{
		tasksources.OldestFirst{},
		tasksources.Ranked{tasksources.Rendering, tasksources.NewSource("sensor")},
		tasksources.Weighted{Seed: 3, Weights: map[tasksources.Source]uint32{tasksources.Timer: 2}},
		tasksources.Share{Source: tasksources.Networking, Percent: 10},
	} {
		roundTrip(t, p)
	}
	for _, p.Noise.Lateness = range []noise.Distribution{
		noise.Constant(0), noise.Uniform{Max: 2}, noise.Exponential{Mean: 1}, noise.Pareto{Min: 1, Shape: 2},
		noise.Samples{3, 1},
	} {
		roundTrip(t, p)
	}
}

type ownPolicy struct{ tasksources.OldestFirst }

func TestAProgramsOwnPolicyHasNoFile(t *testing.T) {
	p, _ := profiles.Named("spec")
	p.Browser.Policy = ownPolicy{}
	if _, err := p.Format(); err == nil {
		t.Error("it was written")
	}
}

var refusals = map[string]string{
	``:                                  "line 1: it is not JSON",
	"{\n\"version\": 1,\n}":             "line 3: it is not JSON",
	`[]`:                                "the file must be an object",
	`{}`:                                `lacks "version": 1`,
	`{"version": 2, "new": 0}`:          "version must be 1",
	`{"version": 1}`:                    "base must be one of spec, chromium",
	`{"version": 1, "base": "safari"}`:  "base must be one of",
	`"base": "spec"`:                    "base is there twice",
	`"rule": {}`:                        `rule is not a key here; the nearest is "rules"`,
	`"rules": null`:                     "rules must be an object",
	`"rules": {"blurOnRemoval": 1}`:     "rules.blurOnRemoval must be true or false",
	`"rules": {"loading": "late"}`:      "must be one of first, inTurn, atOnce",
	`"rules": {"frameStarvation": 4}`:   "rules.frameStarvation must be a time",
	`"rules": {"frameStarvation":"2h"}`: "must be a time",
	`"prices": {"Task": 1}`:             `the nearest is "task"`,
	`"prices": {"task": -1}`:            "prices.task must be a number of nanoseconds",
	`"policy": "fair"`:                  "one of batches, oldest, priority, ranked",
	`"policy": "share"`:                 `policy.share needs "source"`,
	`"policy": {"strict": {"a": 1}}`:    "policy.strict.a is not a key",
	`"policy": {"ranked": ["timers"]}`:  `policy.ranked[0]: "timers" is no task source`,
	`"variants": {"a,b": {}}`:           "cannot name a variant",
	`"variants": {"a": {"base": ""}}`:   "variants.a.base is not a key",

	`"rules": {"timers": {"clampAbove": -1}}`:                "must be a whole number",
	`"noise": {"cost": {"samples": []}}`:                     "must be a list that is not empty",
	`"noise": {"cost": {"logNormal": {"sigma": 1}}}`:         `needs "median"`,
	`"noise": {"cost": {"uniform": {"min": 2, "max": 1}}}`:   "needs a min that is not above",
	`{"version": 1, "base": "node", "policy": "oldest"}`:     "policy is not a key",
	`{"version": 1, "base": "node", "rules": {"name": "x"}}`: "rules.name is not a key",
}

// fileOf puts members into a file.
func fileOf(text string) []byte {
	if strings.HasPrefix(text, `"`) {
		text = `{"version": 1, "base": "spec", ` + text + "}"
	}
	return []byte(text)
}

func TestRefusals(t *testing.T) {
	for text, want := range refusals {
		if _, err := profiles.Parse(fileOf(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range refusals {
		f.Add(fileOf(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		all, _ := profiles.Parse(data)
		for _, p := range all {
			if _, err := p.Format(); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestAWholeNumberMayHaveAPoint(t *testing.T) {
	const file = `{"version": 1.0, "base": "spec", "rules": {"timers": {"clampAbove": 3.0}}}`
	data := []byte(file)
	if _, err := profiles.Parse(data); err != nil || string(data) != file {
		t.Errorf("got %v, and the file is now %s", err, data)
	}
}
