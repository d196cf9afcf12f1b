package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/rendering/jank"
)

// A Delta is how an interaction, or the work of the whole run, has changed since the baseline.
type Delta struct {
	Name     string       `json:"name"`
	AtMs     float64      `json:"atMs"`
	BeforeMs float64      `json:"beforeMs"`
	AfterMs  float64      `json:"afterMs"`
	Causes   []CauseDelta `json:"causes"` // the page's own first, and the largest change first
}

// A CauseDelta is a function, a library, a rule or a layout that has changed. Its cause is as it is now, with all
// lines of a function added up.
type CauseDelta struct {
	Cause
	Title       string  `json:"title"`
	BeforeMs    float64 `json:"beforeMs"`
	BeforeCount int     `json:"beforeCount"`
	BeforeSize  int     `json:"beforeSize,omitempty"`
}

const wholeRun = "the whole run"

func (d Delta) change() float64      { return d.AfterMs - d.BeforeMs }
func (d CauseDelta) change() float64 { return d.Ms - d.BeforeMs }

// Sampled times differ by about this much between runs that do the same, so less is a change only if a count is.
const noiseMs, noiseShare = 0.5, 0.1

func (d CauseDelta) matters() bool {
	noise := max(noiseMs, noiseShare*d.BeforeMs)
	return math.Abs(d.change()) >= noise || d.Count != d.BeforeCount || d.Size != d.BeforeSize
}

// deltas compares the interactions of two runs of the same input, largest change first, and then the whole runs, unless
// the interactions explain those.
func deltas(before, after *Jank) (all []Delta) {
	if before.Causes == nil || before.WorkMs == nil {
		return nil
	}
	add := func(d Delta, before, after []Cause) {
		d.Causes = causeDeltas(before, after, d.change())
		if len(d.Causes) > 0 && math.Abs(d.change()) >= noiseMs {
			all = append(all, d)
		}
	}
	// An action that makes no interaction in one run would pair all later ones wrongly.
	if len(before.Interactions) == len(after.Interactions) {
		for i, now := range after.Interactions {
			then := before.Interactions[i]
			d := Delta{Name: now.title(), AtMs: now.StartMs, BeforeMs: then.WorkMs, AfterMs: now.WorkMs}
			add(d, then.Causes, now.Causes)
		}
	}
	slices.SortStableFunc(all, func(a, b Delta) int { return cmp.Compare(math.Abs(b.change()), math.Abs(a.change())) })
	whole := Delta{Name: wholeRun, AtMs: after.StartMs, BeforeMs: *before.WorkMs, AfterMs: *after.WorkMs}
	unexplained := whole.change()
	for _, d := range all {
		unexplained -= d.change()
	}
	if math.Abs(unexplained) > math.Abs(whole.change())/5 {
		add(whole, before.Causes, after.Causes)
	}
	return all
}

// byKey adds up the lines of each function. The first, which is the worst, stands for it.
func byKey(causes []Cause) (merged []Cause, index map[string]int) {
	index = map[string]int{}
	counted := map[string]bool{} // a function's lines each have all its calls
	for _, c := range causes {
		i, known := index[c.Key]
		if !known {
			i = len(merged)
			index[c.Key] = i
			merged = append(merged, c)
		} else {
			merged[i].Ms = math.Round((merged[i].Ms+c.Ms)*100) / 100
			merged[i].Size += c.Size
		}
		call := fmt.Sprint(c.Key, c.Count)
		if known && (c.Kind != jank.OwnCode || !counted[call]) {
			merged[i].Count += c.Count
		}
		counted[call] = true
	}
	return merged, index
}

func causeDeltas(before, after []Cause, totalMs float64) (all []CauseDelta) {
	before, earlier := byKey(before)
	after, later := byKey(after)
	for _, c := range after {
		d := CauseDelta{Cause: c, Title: c.title()}
		if i, found := earlier[c.Key]; found {
			d.BeforeMs = before[i].Ms
			d.BeforeCount = before[i].Count
			d.BeforeSize = before[i].Size
		}
		all = append(all, d)
	}
	for _, c := range before {
		if _, found := later[c.Key]; !found {
			d := CauseDelta{c, c.title(), c.Ms, c.Count, c.Size}
			d.Ms, d.Count, d.Size = 0, 0, 0
			all = append(all, d)
		}
	}
	all = slices.DeleteFunc(all, func(d CauseDelta) bool { return !d.matters() })
	rank(all, totalMs)
	own := len(all)
	if first := slices.IndexFunc(all, func(d CauseDelta) bool { return d.Kind == jank.LibraryCode }); first >= 0 {
		own = first
	}
	const kept = 10
	return slices.Delete(all, min(own, kept), own)
}

// rank sorts changes. First come those of the page's own that explain much of the total. Then come its functions that
// are called far more or less, in the order of their first calls: a framework takes the time of a component that
// renders too often, and calls it before those inside it. Libraries come last, since they do what the page asks.
func rank(all []CauseDelta, totalMs float64) {
	const large, recounted, small, library = 0, 1, 2, 3
	growth := func(d CauseDelta) int { return max(d.Count-d.BeforeCount, d.BeforeCount-d.Count) }
	most := 0
	for _, d := range all {
		if d.Kind == jank.OwnCode {
			most = max(most, growth(d))
		}
	}
	class := func(d CauseDelta) int {
		switch {
		case d.Kind == jank.LibraryCode:
			return library
		case math.Abs(d.change()) >= math.Abs(totalMs)/3:
			return large
		case d.Kind == jank.OwnCode && d.isRecounted() && growth(d) >= most/50:
			return recounted
		}
		return small
	}
	slices.SortStableFunc(all, func(a, b CauseDelta) int {
		if class(a) == recounted && class(b) == recounted {
			return a.Order - b.Order
		}
		return cmp.Or(class(a)-class(b), cmp.Compare(math.Abs(b.change()), math.Abs(a.change())))
	})
}

func (d CauseDelta) isRecounted() bool {
	const noticeable = 20
	low := min(d.Count, d.BeforeCount)
	return max(d.Count, d.BeforeCount) >= low+max(low/2, noticeable)
}

func (w *writer) deltas(all []Delta) {
	for i, d := range all {
		if i >= worstShown && d.Name != wholeRun {
			continue
		}
		name := Brief(d.Name, 160)
		if d.Name != wholeRun {
			name += fmt.Sprintf(" at %.0f ms", d.AtMs)
		}
		change := w.Bold(fmt.Sprintf("%+6.1f ms", d.change()))
		w.line("\n  %s  %s: %.1f → %.1f ms of work", change, name, d.BeforeMs, d.AfterMs)
		for i, c := range d.Causes {
			isLarge := math.Abs(c.change()) >= math.Abs(d.change())/20
			if i == 0 || isLarge || i < 4 && c.Kind == jank.OwnCode && c.isRecounted() {
				w.causeDelta(c)
			}
		}
	}
}

// counts says how the counts have changed, or returns "".
func (d CauseDelta) counts() string {
	var counts []string
	if d.Size != d.BeforeSize {
		counts = append(counts, number(d.BeforeSize)+" → "+many(d.Size, d.sizeUnit()))
	}
	if d.Count != d.BeforeCount {
		counts = append(counts, number(d.BeforeCount)+" → "+many(d.Count, cmp.Or(d.unit(), "call")))
	}
	return strings.Join(counts, ", ")
}

func (w *writer) causeDelta(d CauseDelta) {
	text := d.Title
	if d.Kind == jank.OwnCode && d.At.Function == "" && d.From != nil {
		text += ", from " + d.From.String()
	}
	if counts := d.counts(); counts != "" {
		text += ": " + counts
	}
	w.line("         %+6.1f ms  %s", d.change(), text)
	if remark := d.remark(); remark != "" {
		w.line("%20s%s", "", w.Faint(remark))
	}
}
