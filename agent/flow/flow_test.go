package flow_test

import (
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent/flow"
	"github.com/loopsim/loopsim/agent/input"
)

func flowOf(steps string) string { return `{"title": "a", "steps": [` + steps + `]}` }

const everyKind = `{"type": "setViewport", "width": 390, "height": 844, "hasTouch": true},
	{"type": "emulateNetworkConditions", "download": 200000, "upload": 1, "latency": 150},
	{"type": "navigate", "url": "chrome://new-tab-page/"}, {"type": "navigate", "url": "https://a.example/b?c"},
	{"type": "click", "selectors": [["aria/It's \"on\" >> ]"], "a > b"], "offsetX": 1.5, "offsetY": 2, "duration": 9},
	{"type": "change", "selectors": ["#a"], "value": "", "frame": [1.0], "target": "https://b.example/"},
	{"type": "keyDown", "key": " "}, {"type": "keyUp", "key": "KeyA"}, {"type": "scroll", "y": 10.4},
	{"type": "waitForElement", "selectors": ["li"], "count": 3, "visible": false},
	{"type": "customStep", "name": "x"}, {"type": "close"}`

func TestSettingsAndActions(t *testing.T) {
	f, err := flow.Parse(flowOf(everyKind))
	if err != nil {
		t.Fatal(err)
	}
	if f.URL != "https://a.example/b?c" || f.Viewport.Width != 390 || !f.Touch || f.Bandwidth != 1_600_000 ||
		f.Latency != 150*time.Millisecond || len(f.Skipped) != 1 {
		t.Errorf("got %+v", f)
	}
	if got := f.Actions[len(f.Actions)-1].Line(); got != `+0s until any=[["li"]] 0..2` {
		t.Errorf("the wait for fewer than 3 is %s", got)
	}
	for _, action := range f.Actions {
		action.Name = ""
		if again, err := input.Parse(action.Line()); err != nil || again != action {
			t.Errorf("%s reads back as %s, %v", action.Line(), again.Line(), err)
		}
	}
}

func TestWhatCannotBePlayedIsNamed(t *testing.T) {
	const key = `{"type": "keyUp", "key": "a"}, `
	for step, want := range map[string]string{
		`{"type": "navigate", "url": "https://a.example/"}`:                      "step 2 (navigate) cannot",
		`{"type": "waitForExpression", "expression": "1"}`:                       "step 2 (waitForExpression)",
		`{"type": "click", "selectors": ["a["]}`:                                 "step 2 (click) cannot be played",
		`{"type": "click", "offsetX": "1"}`:                                      "offsetx cannot be a JSON string",
		`{"type": "keyDown", "key": "Dead"}`:                                     `no key "Dead"`,
		`{"type": "waitForElement", "selectors": ["a"], "properties": {"x": 1}}`: `the property "x"`,
		`7`:                                "step 2 (no type)",
		strings.Repeat(key, 10_000) + "{}": "limit of 10000 steps",
	} {
		if _, err := flow.Parse(flowOf(key + step)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(flowOf(everyKind))
	f.Add(flowOf(`{"type": "hover", "selectors": [["xpath///a[1]", "pierce/b", "text/c"]]}`))
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := flow.Parse(text)
		if err != nil {
			return
		}
		for _, action := range parsed.Actions {
			if action.At < 0 || !strings.HasPrefix(action.String(), "step ") {
				t.Errorf("%s has no time or no name", action.Line())
			}
		}
	})
}
