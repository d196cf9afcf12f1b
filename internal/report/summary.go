package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// The tones of what a summary says, which are classes in pages/jank.html.
const (
	goodTone = "good"
	warnTone = "warn"
	badTone  = "bad"
)

// A summary is the top of the HTML report.
type summary struct {
	Settings      string
	Verdict, Tone string
	Reasons       []remark
	Cards         []card
	Notes         []noteGroup
}

type remark struct{ Text, Tone string }

// A card is a figure, with what is known of it.
type card struct {
	Label, Value, Tone string
	Rating             *remark
	Remarks            []remark
}

type noteGroup struct {
	Title, Tone, Explanation string
	Notes                    []Note
	More                     int
}

func (j *Jank) summarize() summary {
	s := summary{Settings: fmt.Sprintf("%s, %.0f ms", j.settings(), j.DurationMs)}
	s.Cards = each(j.figures(), j.card)
	if j.Conditions != nil && j.Conditions.Device != "" {
		s.Settings = j.Conditions.Device + ", " + s.Settings
	}
	s.Verdict, s.Tone = j.verdict()
	s.Reasons = j.reasons()

	const gap = "A gap is something that the page used and loopsim does not model, so a browser may differ."
	open := slices.DeleteFunc(slices.Clone(j.Gaps), func(n Note) bool { return n.Allowed })
	allowed := slices.DeleteFunc(slices.Clone(j.Gaps), func(n Note) bool { return !n.Allowed })
	s.addNotes("error", badTone, "The page failed, so the figures may not mean what they seem to.", j.Errors)
	s.addNotes("gap", warnTone, gap+" It leaves budgets inconclusive until --allow names it.", open)
	s.addNotes("allowed gap", "", gap+" --allow names these, so budgets stay conclusive.", allowed)
	s.addNotes("paint gap", "", gap+" These bear only on LCP and CLS.", j.PaintGaps)
	s.addNotes("note", "", "These are about the report, and bear on no budget.", j.Notes)
	return s
}

func (s *summary) addNotes(noun, tone, explanation string, notes []Note) {
	const most = 100 // which is also where the recorder stops counting errors
	if len(notes) == 0 {
		return
	}
	shown := each(notes[:min(len(notes), most)], func(n Note) Note {
		n.Message = Brief(n.Message, 500)
		return n
	})
	title := many(len(notes), noun)
	if len(notes) >= most {
		title = "At least " + title
	}
	s.Notes = append(s.Notes, noteGroup{title, tone, explanation, shown, len(notes) - len(shown)})
}

func (j *Jank) budgetsThatAre(result string) (n int) {
	for _, v := range j.Budgets {
		if v.Result == result {
			n++
		}
	}
	return n
}

func (j *Jank) changesThatAre(trend string) (names []string) {
	for _, c := range j.Changes {
		if c.Trend == trend {
			names = append(names, c.Name)
		}
	}
	return names
}

// verdict returns the one thing that a reader most needs to know.
func (j *Jank) verdict() (text, tone string) {
	ofBudgets := func(result string) string {
		return fmt.Sprintf("%d of %s %s", j.budgetsThatAre(result), many(len(j.Budgets), "budget"), result)
	}
	switch {
	case len(j.Errors) > 0:
		return "The page failed", badTone
	case j.budgetsThatAre("broken") > 0:
		return ofBudgets("broken"), badTone
	case j.budgetsThatAre("inconclusive") > 0:
		return ofBudgets("inconclusive"), warnTone
	case j.Unmeasured != "":
		return "These figures cover too little", warnTone
	case len(j.Budgets) > 0:
		return ofBudgets("met"), goodTone
	case j.changesThatAre(notComparable) != nil:
		return "Not comparable with the baseline", warnTone
	case j.changesThatAre("worse") != nil:
		return "Worse than the baseline in " + strings.Join(j.changesThatAre("worse"), ", "), badTone
	case len(j.Changes) > 0:
		return "No worse than the baseline", goodTone
	case j.Loop != nil:
		return fmt.Sprintf("The loop was blocked for %.1f ms at the longest", j.Loop.BlockedMs), ""
	case len(j.LongTasks) > 0 || j.Frames.Dropped > 0:
		return many(len(j.LongTasks), "long task") + " and " + many(j.Frames.Dropped, "dropped frame"), warnTone
	}
	return "No long task and no dropped frame", ""
}

// reasons returns what lies behind the verdict.
func (j *Jank) reasons() (all []remark) {
	if j.Unmeasured != "" {
		all = append(all, remark{"Too little was measured: " + j.Unmeasured, warnTone})
	}
	for _, v := range j.Budgets {
		f, _ := figureNamed(v.Name)
		limit := v.limitText()
		text := fmt.Sprintf("%s: %s, against a budget of %s", f.label, f.format(v.Value), limit)
		if v.Reason != "" {
			text += ". It is " + v.Result + ", since " + v.Reason
		}
		all = append(all, remark{text, tones[v.Result]})
	}
	for _, c := range j.Changes {
		if !slices.ContainsFunc(figures, func(f figure) bool { return f.label == c.Name }) {
			text := fmt.Sprintf("The baseline differs in %s: %s → %s", c.Name, Brief(c.Before, 80), Brief(c.After, 80))
			all = append(all, remark{text, warnTone})
		}
	}
	return all
}

// tones has those of a budget's results, a change's trends and a vital's ratings.
var tones = map[string]string{
	"met": goodTone, "inconclusive": warnTone, "broken": badTone,
	"better": goodTone, notComparable: warnTone, "worse": badTone,
	"good": goodTone, "needs improvement": warnTone, "poor": badTone,
}

func (c Change) remark() string {
	switch c.Trend {
	case "same":
		return "as in the baseline"
	case "worse":
		return "up from " + c.Before
	case "better":
		return "down from " + c.Before
	}
	return c.Trend + ": was " + c.Before
}

func (j *Jank) card(f figure) card {
	value := f.of(j)
	c := card{Label: f.label, Value: f.format(value)}
	add := func(text, tone string) { c.Remarks = append(c.Remarks, remark{text, tone}) }
	if likely := j.Likely[f.name]; math.Round(likely[0]) != math.Round(likely[1]) {
		add(fmt.Sprintf("likely %.0f–%s", likely[0], f.format(new(math.Round(likely[1])))), "")
	}
	limits, isVital := map[string][2]float64{"inp": inpLimits, "lcp": lcpLimits, "cls": clsLimits}[f.name]
	if isVital && value != nil {
		grade := rating(*value, limits)
		c.Rating = &remark{grade, tones[grade]}
	}
	if f.name == "dropped" {
		add(strconv.Itoa(j.Frames.Presented)+" presented", "")
	}
	for _, change := range j.Changes {
		if change.Name == f.label {
			add(change.remark(), tones[change.Trend])
		}
	}
	for _, v := range j.Budgets {
		if v.Name == f.name && c.Tone != badTone {
			c.Tone = tones[v.Result]
		}
	}
	return c
}
