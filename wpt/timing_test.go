package wpt_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// knownMisses are the recorded figures that the model does not reach: see docs/jank.md.
var knownMisses = []string{"tasks-of-40ms longFrames", "click-yields worstGapMs"}

func figuresIn(lines []string) map[string]float64 {
	figures := map[string]float64{}
	for _, line := range lines {
		if name, text, ok := strings.Cut(line, "="); ok {
			figures[name], _ = strconv.ParseFloat(text, 64)
		}
	}
	return figures
}

// accepts returns the recorded quartiles, widened by a tenth of the median, or
// by one frame or one count. Long tasks and slices are counted exactly.
func accepts(name string, values []float64) (low, high float64) {
	slices.Sort(values)
	quartile := func(q float64) float64 {
		i, part := math.Modf(q * float64(len(values)-1))
		return values[int(i)]*(1-part) + values[min(int(i)+1, len(values)-1)]*part
	}
	slack := max(quartile(0.5)/10, 1)
	if strings.HasSuffix(name, "Ms") {
		slack = max(slack, 17)
	} else if name == "longTasks" || name == "slices" {
		slack = 0
	}
	return quartile(0.25) - slack, quartile(0.75) + slack
}

func TestRecordedTiming(t *testing.T) {
	for _, r := range recordings(t, "timing") {
		t.Run(r.name(), func(t *testing.T) {
			recorded := map[string][]float64{}
			for _, output := range r.Observed["chromium"] {
				for name, value := range figuresIn(output.Lines) {
					recorded[name] = append(recorded[name], slices.Repeat([]float64{value}, output.Runs)...)
				}
			}
			got := figuresIn(strings.Split(r.run(t, "chromium", nil).Text, "\n"))
			for _, name := range slices.Sorted(maps.Keys(recorded)) {
				low, high := accepts(name, recorded[name])
				value, printed := got[name]
				holds := printed && value >= low && value <= high
				if holds == slices.Contains(knownMisses, fmt.Sprint(r.name(), " ", name)) {
					t.Errorf("%s is %v, against %v to %v; if that holds, it is listed as a known miss",
						name, value, low, high)
				}
			}
		})
	}
}
