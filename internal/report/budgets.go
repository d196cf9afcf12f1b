package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A figure is one of the headline numbers of a jank report.
type figure struct {
	name, label string
	isTime      bool
	of          func(*Jank) *float64 // nil if the run has none
}

var figures = []figure{
	{"inp", "INP", true, func(j *Jank) *float64 { return j.InpMs }},
	{"dropped", "dropped frames", false, func(j *Jank) *float64 { return new(float64(j.Frames.Dropped)) }},
	{"longTasks", "long tasks", false, func(j *Jank) *float64 { return new(float64(len(j.LongTasks))) }},
	{"tbt", "blocking time", true, func(j *Jank) *float64 { return &j.TotalBlockingMs }},
}

func figureNamed(name string) (figure, bool) {
	i := slices.IndexFunc(figures, func(f figure) bool { return strings.EqualFold(f.name, name) })
	return figures[max(i, 0)], i >= 0
}

func (f figure) format(value *float64) string {
	if value == nil {
		return "none"
	}
	text := strconv.FormatFloat(*value, 'f', -1, 64)
	if f.isTime {
		text += " ms"
	}
	return text
}

// A Budget is the most that a figure may be.
type Budget struct {
	Name  string  `json:"name"`
	Limit float64 `json:"limit"`
}

// ParseBudget reads a budget such as "inp=200ms" or "dropped=3".
func ParseBudget(text string) (Budget, error) {
	name, limit, _ := strings.Cut(strings.ReplaceAll(text, " ", ""), "=")
	f, known := figureNamed(name)
	if !known {
		return Budget{}, fmt.Errorf("%q must start with inp=, dropped=, longTasks= or tbt=", text)
	}
	if f.isTime {
		if d, err := time.ParseDuration(limit); err == nil && d >= 0 {
			return Budget{f.name, float64(d) / float64(time.Millisecond)}, nil
		}
		return Budget{}, fmt.Errorf("%q needs a time, such as %s=200ms", text, f.name)
	}
	if n, err := strconv.ParseUint(limit, 10, 31); err == nil {
		return Budget{f.name, float64(n)}, nil
	}
	return Budget{}, fmt.Errorf("%q needs a count, such as %s=3", text, f.name)
}

// A Verdict is how a run did against a budget.
type Verdict struct {
	Budget
	Value  *float64 `json:"value"`
	Result string   `json:"result"` // "met", "broken" or "inconclusive"
	Reason string   `json:"reason,omitempty"`
}

// Judge marks the gaps that are allowed, adds a verdict for each budget, and reports whether the run passes.
// A name in allowed covers a gap of that name, and those that start with it and a colon.
func (j *Jank) Judge(budgets []Budget, allowed []string) (passes bool) {
	doubt := ""
	for i, gap := range j.Gaps {
		j.Gaps[i].Allowed = slices.ContainsFunc(allowed, func(name string) bool {
			return gap.Name == name || strings.HasPrefix(gap.Name, name+":")
		})
		if !j.Gaps[i].Allowed {
			doubt = "the run has a gap that --allow does not name"
		}
	}
	doubt = cmp.Or(j.Unmeasured, doubt)
	passes = len(j.Errors) == 0
	if !passes {
		doubt = "the page failed"
	}
	for _, b := range budgets {
		f, _ := figureNamed(b.Name)
		v := Verdict{Budget: b, Value: f.of(j), Result: "met"}
		switch {
		case v.Value == nil:
			v.Result = "broken"
			v.Reason = "there was no interaction to measure"
		case doubt != "":
			v.Result = "inconclusive"
			v.Reason = doubt
		case *v.Value > b.Limit:
			v.Result = "broken"
		}
		j.Budgets = append(j.Budgets, v)
		passes = passes && v.Result == "met"
	}
	return passes
}
