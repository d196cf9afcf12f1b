package report

import (
	"strings"
	"testing"
)

func FuzzBudget(f *testing.F) {
	f.Add(`inp=200ms`)
	f.Add(`work=+5%`)
	f.Fuzz(func(_ *testing.T, text string) {
		_, _ = ParseBudget(text)
	})
}

func FuzzBaseline(f *testing.F) {
	const report = `{"version": 1, "workMs": 9, "causes": [], "inpMs": 60, "longTasks": [{}], "interactions": [{}]}`
	f.Add(report)
	f.Add(`{"version": 1, "longTasks": [null], "conditions": {}, "causes": [{}], "loop": {}, "replay": {}}`)
	budget, _ := ParseBudget("work=+5%")
	f.Fuzz(func(_ *testing.T, text string) {
		if baseline, err := ParseJank(text); err == nil {
			j, _ := ParseJank(report)
			j.Judge([]Budget{budget}, nil, baseline)
			j.Text(Style{})
		}
	})
}

func TestAFaultInABaselineHasItsLine(t *testing.T) {
	_, err := ParseJank("{\"version\": 1.0,\n\"hz\": \"60\"}")
	if err == nil || !strings.HasSuffix(err.Error(), "line 2: hz cannot be a JSON string") {
		t.Errorf("got %v", err)
	}
}
