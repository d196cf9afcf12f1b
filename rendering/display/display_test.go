package display

import (
	"testing"
	"time"
)

const ms = time.Millisecond

func TestPresent(t *testing.T) {
	fixed := Fixed{10 * ms}
	variable := Variable{Shortest: 5 * ms, Longest: 20 * ms}
	for _, test := range []struct {
		name                  string
		display               Display
		ready, previous, want time.Duration
	}{
		{"at once", fixed, 13, 12, 13},
		{"at the next refresh", Pipeline{fixed, 0}, 13, 10, 20},
		{"just in time", Pipeline{fixed, 7 * ms}, 13, 10, 20},
		{"just too late", Pipeline{fixed, 8 * ms}, 13, 10, 30},
		{"behind another frame", Pipeline{fixed, 0}, 13, 20, 30},
		{"at any refresh of a throttled screen", Pipeline{Throttled{fixed, 30 * ms}, 0}, 33, 10, 40},
		{"when it is ready", variable, 17, 10, 17},
		{"no faster than the screen", variable, 12, 10, 15},
		{"in place of a repeat", variable, 30, 10, 30},
		{"after a repeat", variable, 51, 10, 55},
		{"with no repeats", Variable{Shortest: 5 * ms}, 51, 10, 51},
		{"off any grid", Pipeline{variable, 2 * ms}, 17, 10, 19},
	} {
		if got := test.display.Present(test.ready*ms, test.previous*ms); got != test.want*ms {
			t.Errorf("%s: at %v, want %v", test.name, got, test.want*ms)
		}
	}
}

func TestAGridGoesOnBeforeZero(t *testing.T) {
	for at, want := range map[time.Duration]time.Duration{-10: -10, -3: -10, 0: 0, 19: 10} {
		if last, next := (Fixed{10}).Opportunities(at); last != want || next != want+10 {
			t.Errorf("at %v: %v and %v", at, last, next)
		}
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]Display{
		"100":                Fixed{10 * ms},
		"50-200":             Variable{5 * ms, 20 * ms},
		"100+vsync":          Pipeline{Fixed{10 * ms}, 0},
		"100+cap25+VSync8ms": Pipeline{Throttled{Fixed{10 * ms}, 40 * ms}, 8 * ms},
	} {
		if got, err := Parse(text); got != want {
			t.Errorf("%s: %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "0", "nan", "144-48", "60-", "60+", "60+cap", "60+8ms", "60+vsync-1ms"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("%q: %+v", text, got)
		}
	}
}
