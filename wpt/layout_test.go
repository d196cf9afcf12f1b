package wpt_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// wordsIn returns the words of a line, with each number as a float.
func wordsIn(line string) (words []any) {
	for field := range strings.FieldsSeq(strings.ReplaceAll(line, ",", "")) {
		if n, err := strconv.ParseFloat(field, 64); err == nil {
			words = append(words, n)
		} else {
			words = append(words, field)
		}
	}
	return words
}

func TestRecordedLayouts(t *testing.T) {
	for _, r := range recordings(t, "layout") {
		got := strings.Split(r.run(t, "chromium", nil).Text, "\n")
		want := r.observed("chromium")[0].Lines
		if len(got) != len(want) {
			t.Fatalf("%s printed %d lines, not %d", r.name(), len(got), len(want))
		}
		for i := range want {
			if diff := cmp.Diff(wordsIn(want[i]), wordsIn(got[i]), cmpopts.EquateApprox(0, 1)); diff != "" {
				t.Errorf("%s, line %d (-Chromium +got):\n%s", r.name(), i, diff)
			}
		}
	}
}
