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

func (d Delta) change() float64      { return d.AfterMs - d.BeforeMs }
func (d CauseDelta) change() float64 { return d.Ms - d.BeforeMs }

// Sampled times differ by about this much between runs that do the same, so less is a change only if a count is.
const noiseMs, noiseShare = 0.5, 0.1

func (d CauseDelta) matters() bool {
	noise := max(noiseMs, noiseShare*d.BeforeMs)
	return math.Abs(d.change()) >= noise || d.Count != d.BeforeCount || d.Size != d.BeforeSize
}

// deltas compares the interactions of two runs of the same input, largest change first, and then the whole runs.
func deltas(before, after *Jank) (all []Delta) {
	if before.Causes == nil || before.WorkMs == nil {
		return nil
	}
	add := func(d Delta, before, after []Cause) {
		d.Causes = causeDeltas(before, after)
		if len(d.Causes) > 0 && math.Abs(d.change()) >= noiseMs {
			all = append(all, d)
		}
	}
	// An action that makes no interaction in one run would pair all later ones wrongly.
	if len(before.Interactions) == len(after.Interactions) {
		for i, now := range after.Interactions {
			then := before.Interactions[i]
			add(Delta{Name: now.title(), AtMs: now.StartMs, BeforeMs: then.WorkMs, AfterMs: now.WorkMs}, then.Causes, now.Causes)
		}
	}
	slices.SortStableFunc(all, func(a, b Delta) int { return cmp.Compare(math.Abs(b.change()), math.Abs(a.change())) })
	whole := Delta{Name: "the whole run", AtMs: after.StartMs, BeforeMs: *before.WorkMs, AfterMs: *after.WorkMs}
	add(whole, before.Causes, after.Causes)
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

func causeDeltas(before, after []Cause) (all []CauseDelta) {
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
	slices.SortStableFunc(all, func(a, b CauseDelta) int {
		return cmp.Or(a.rank()-b.rank(), cmp.Compare(math.Abs(b.change()), math.Abs(a.change())))
	})
	own := len(all)
	if first := slices.IndexFunc(all, func(d CauseDelta) bool { return d.Kind == jank.LibraryCode }); first >= 0 {
		own = first
	}
	const kept = 10
	return slices.Delete(all, min(own, kept), own)
}

// rank puts libraries last, since what they do follows from what the page asks of them.
func (d CauseDelta) rank() int {
	if d.Kind == jank.LibraryCode {
		return 1
	}
	return 0
}

func (w *writer) deltas(all []Delta) {
	for i, d := range all {
		if i >= worstShown && i < len(all)-1 {
			continue
		}
		name := Brief(d.Name, 160)
		if i < len(all)-1 || d.Name != "the whole run" {
			name += fmt.Sprintf(" at %.0f ms", d.AtMs)
		}
		w.line("\n  %s  %s: %.1f → %.1f ms of work", w.Bold(fmt.Sprintf("%+6.1f ms", d.change())), name, d.BeforeMs, d.AfterMs)
		for i, c := range d.Causes {
			if large := math.Abs(c.change()) >= math.Abs(d.change())/20; i == 0 || large && (i < 4 || c.rank() > 0) {
				w.causeDelta(c)
			}
		}
	}
}

func (w *writer) causeDelta(d CauseDelta) {
	var counts []string
	if d.Size != d.BeforeSize {
		counts = append(counts, number(d.BeforeSize)+" → "+many(d.Size, d.sizeUnit()))
	}
	if d.Count != d.BeforeCount {
		counts = append(counts, number(d.BeforeCount)+" → "+many(d.Count, cmp.Or(d.unit(), "call")))
	}
	text := d.Title
	if d.Kind == jank.OwnCode && d.At.Function == "" && d.From != nil {
		text += ", from " + d.From.String()
	}
	if len(counts) > 0 {
		text += ": " + strings.Join(counts, ", ")
	}
	w.line("         %+6.1f ms  %s", d.change(), text)
	if trigger := d.trigger(); trigger != "" {
		w.line("%20s%s", "", w.Faint(trigger))
	}
}
