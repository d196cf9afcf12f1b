package wpt_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func numbersIn(line string) (numbers []float64) {
	for field := range strings.FieldsSeq(strings.ReplaceAll(line, ",", "")) {
		n, err := strconv.ParseFloat(field, 64)
		if err != nil {
			n = math.Inf(1) // such as the "done" at the end
		}
		numbers = append(numbers, n)
	}
	return numbers
}

func TestRecordedLayouts(t *testing.T) {
	for _, r := range recordings(t, "layout") {
		got := strings.Split(r.run(t, "chromium", nil).Text, "\n")
		want := r.observed("chromium")[0].Lines
		if len(got) != len(want) {
			t.Fatalf("%s printed %d lines, not %d", r.name(), len(got), len(want))
		}
		for i := range want {
			if diff := cmp.Diff(numbersIn(want[i]), numbersIn(got[i]), cmpopts.EquateApprox(0, 1)); diff != "" {
				t.Errorf("%s, layout %d (-Chromium +got):\n%s", r.name(), i, diff)
			}
		}
	}
}
