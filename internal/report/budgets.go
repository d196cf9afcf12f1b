package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/loopsim/loopsim/rendering/jank"
)

// A figure is one of the headline numbers of a jank report.
type figure struct {
	name, label string
	unit        unit
	of          func(*Jank) *float64       // nil if the run has none
	scaled      func(jank.Figures) float64 // nil if it does not rest on prices
	lacking     string                     // why it would have none
	only        platform
	ofPaint     bool // it rests on boxes that no script has measured
}

// A platform is where a figure can be had. The zero value is anywhere.
type platform uint8

const (
	inPages platform = iota + 1
	inNode
)

func (f figure) appliesTo(j *Jank) bool { return f.only == 0 || (f.only == inNode) == (j.Loop != nil) }

// figures returns those that a report can have.
func (j *Jank) figures() []figure {
	return slices.DeleteFunc(slices.Clone(figures), func(f figure) bool { return !f.appliesTo(j) })
}

type unit uint8

const (
	inCounts unit = iota
	inMilliseconds
	inScores
)

var figures = []figure{
	{
		name: "inp", label: "INP", unit: inMilliseconds, only: inPages, lacking: "there was no interaction to measure",
		of:     func(j *Jank) *float64 { return j.InpMs },
		scaled: func(f jank.Figures) float64 { return Ms(f.INP) },
	},
	{
		name: "dropped", label: "dropped frames", only: inPages,
		of:     func(j *Jank) *float64 { return new(float64(j.Frames.Dropped)) },
		scaled: func(f jank.Figures) float64 { return float64(f.Dropped) },
	},
	{
		name: "longTasks", label: "long tasks",
		of:     func(j *Jank) *float64 { return new(float64(len(j.LongTasks))) },
		scaled: func(f jank.Figures) float64 { return float64(f.LongTasks) },
	},
	{
		name: "tbt", label: "blocking time", unit: inMilliseconds,
		of:     func(j *Jank) *float64 { return &j.TotalBlockingMs },
		scaled: func(f jank.Figures) float64 { return Ms(f.TotalBlocking) },
	},
	{
		name: "work", label: "work", unit: inMilliseconds,
		of:     func(j *Jank) *float64 { return j.WorkMs },
		scaled: func(f jank.Figures) float64 { return Ms(f.Work) },
	},
	{
		name: "lcp", label: "LCP", unit: inMilliseconds, ofPaint: true, only: inPages,
		lacking: "no text or image was painted before the first input",
		of:      func(j *Jank) *float64 { return j.LcpMs },
		scaled:  func(f jank.Figures) float64 { return Ms(f.LCP) },
	},
	{
		name: "cls", label: "CLS", unit: inScores, ofPaint: true, only: inPages,
		of: func(j *Jank) *float64 { return j.Cls },
	},
	{
		name: "blocked", label: "longest block", unit: inMilliseconds, only: inNode,
		of: func(j *Jank) *float64 {
			if j.Loop == nil {
				return nil
			}
			return &j.Loop.BlockedMs
		},
	},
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
	if f.unit == inMilliseconds {
		text += " ms"
	}
	return text
}

// A Budget is the most that a figure may be.
type Budget struct {
	Name  string  `json:"name"`
	Limit float64 `json:"limit"`
	// Relative is what a baseline's figure may grow by, such as "+10%". The limit is then worked out from that figure.
	Relative string `json:"relative,omitempty"`

	share float64 // of that figure, which is added to the limit as it was read
}

// ParseBudget reads a budget such as "inp=200ms", "dropped=3", "work=+10%" or "tbt=+50ms".
func ParseBudget(text string) (Budget, error) {
	name, limit, _ := strings.Cut(strings.ReplaceAll(text, " ", ""), "=")
	f, known := figureNamed(name)
	if !known {
		const names = "inp=, lcp=, cls=, dropped=, longTasks=, tbt=, work= or blocked="
		return Budget{}, fmt.Errorf("%q must start with %s", text, names)
	}
	b := Budget{Name: f.name}
	amount, isRelative := strings.CutPrefix(limit, "+")
	if isRelative {
		b.Relative = limit
	}
	var ok bool
	if percent, isShare := strings.CutSuffix(amount, "%"); isShare && isRelative {
		b.share, ok = inScores.parse(percent)
		b.share = 1 + b.share/100
	} else {
		b.Limit, ok = f.unit.parse(amount)
		b.share = 1
	}
	if !ok {
		return Budget{}, fmt.Errorf("%q needs %s, or a growth such as %s=+10%%", text, f.example(), f.name)
	}
	return b, nil
}

func (u unit) parse(text string) (float64, bool) {
	switch u {
	case inScores:
		n, err := strconv.ParseFloat(text, 64)
		return n, err == nil && n >= 0 && n <= math.MaxInt32
	case inMilliseconds:
		d, err := time.ParseDuration(text)
		return float64(d) / float64(time.Millisecond), err == nil && d >= 0
	default:
		n, err := strconv.ParseUint(text, 10, 31)
		return float64(n), err == nil
	}
}

func (f figure) example() string {
	forms := map[unit]string{
		inScores: "a score, such as %s=0.1", inMilliseconds: "a time, such as %s=200ms",
		inCounts: "a count, such as %s=3",
	}
	return fmt.Sprintf(forms[f.unit], f.name)
}

// A Verdict is how a run did against a budget.
type Verdict struct {
	Budget
	Value  *float64 `json:"value"`
	Result string   `json:"result"` // "met", "broken" or "inconclusive"
	Reason string   `json:"reason,omitempty"`
}

func (v Verdict) limitText() string {
	f, _ := figureNamed(v.Name)
	switch {
	case v.Relative == "":
		return f.format(&v.Limit)
	case v.Result == "inconclusive":
		return v.Relative // there may be no figure to work a limit out from
	}
	return f.format(&v.Limit) + " (" + v.Relative + ")"
}

func (v Verdict) isOfPaint() bool {
	f, _ := figureNamed(v.Name)
	return f.ofPaint
}

// allow marks the gaps that are allowed, and returns the doubt that the others leave, or "".
func allow(gaps []Note, allowed []string) (doubt string) {
	for i, gap := range gaps {
		gaps[i].Allowed = slices.ContainsFunc(allowed, func(name string) bool {
			return gap.Name == name || strings.HasPrefix(gap.Name, name+":")
		})
		if !gaps[i].Allowed {
			doubt = "the run has a gap that --allow does not name"
		}
	}
	return doubt
}

// Judge marks the gaps that are allowed, adds a verdict for each budget, and reports whether the run passes.
// A name in allowed covers a gap of that name, and those that start with it and a colon. The baseline may be nil.
func (j *Jank) Judge(budgets []Budget, allowed []string, baseline *Jank) (passes bool) {
	doubt := cmp.Or(j.Unmeasured, allow(j.Gaps, allowed))
	paintDoubt := allow(j.PaintGaps, allowed)
	passes = len(j.Errors) == 0
	if !passes {
		doubt = "the page failed"
	}
	isComparable := baseline != nil && j.compare(baseline)
	for _, b := range budgets {
		f, _ := figureNamed(b.Name)
		v := Verdict{Budget: b, Value: f.of(j), Result: "met"}
		hasBase := isComparable && f.of(baseline) != nil
		if b.Relative != "" && hasBase {
			v.Limit = score(b.Limit + float64(b.share**f.of(baseline)))
		}
		switch {
		case !f.appliesTo(j):
			v.Value = nil
			v.Result = "broken"
			v.Reason = "this profile has no such figure"
		case v.Value == nil:
			v.Result = "broken"
			v.Reason = f.lacking
		case doubt != "" || f.ofPaint && paintDoubt != "":
			v.Result = "inconclusive"
			v.Reason = cmp.Or(doubt, paintDoubt)
		case b.Relative != "" && !hasBase:
			v.Result = "inconclusive"
			v.Reason = "there is no baseline that this run can be compared with"
		case *v.Value > v.Limit:
			v.Result = "broken"
		}
		j.Budgets = append(j.Budgets, v)
		passes = passes && v.Result == "met"
	}
	return passes
}
