package report

import (
	"fmt"
	"strings"
	"testing"
)

func TestASettingHasOneStyle(t *testing.T) {
	var p Plots
	looks := map[string]bool{}
	for first := range 9 {
		for second := range 3 {
			number := p.Series(fmt.Sprint(first, second), []int{first, second})
			l := p.lines
			if l[number].Dashes != l[second].Dashes || l[number].Colour != l[3*first].Colour {
				t.Errorf("line %d, %d is %+v", first, second, l[number])
			}
			looks[fmt.Sprint(l[number].Colour, l[number].Dashes, l[number].Shape)] = true
		}
	}
	if len(looks) != 27 {
		t.Errorf("27 lines have %d looks", len(looks))
	}
}

func TestTiesAndFailures(t *testing.T) {
	p := Plots{Labels: []string{"1", "2", "3", "4"}}
	var plot Plot
	for series := range 2 {
		p.Series(fmt.Sprint(series), []int{series})
		plot.Add(series, 0, 5)
		plot.Add(series, 1, 5)
		plot.Fail(series, 2)
		plot.Add(series, 3, 5)
	}
	d := p.draw(plot)
	if a, b := d.Lines[0].Path, d.Lines[1].Path; a != "M84 16L160 16M312 16" || b != "M84 20L160 20M312 20" {
		t.Errorf("the lines are %q and %q", a, b)
	}
}

func TestLabelsHaveRoom(t *testing.T) {
	for _, test := range []struct{ labels, length, apart int }{{3, 12, 84}, {8, 14, 14}, {100, 3, 21}, {500, 14, 14}} {
		var p Plots
		for range test.labels {
			p.Labels = append(p.Labels, strings.Repeat("8", test.length))
		}
		var d drawing
		p.label(&d)
		if apart := d.Labels[1].X - d.Labels[0].X; apart < test.apart || d.Slanted != (test.length == 14) {
			t.Errorf("%+v: %d apart, slanted %v", test, apart, d.Slanted)
		}
	}
}
