package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// foldRepeats shortens a long run of choices that differ only in their time, as the requests of a transaction make.
func foldRepeats(choices []string) (folded []string) {
	const longRun = 4
	what := func(choice string) string {
		_, afterTime, _ := strings.Cut(choice, " ms, ")
		return afterTime
	}
	for len(choices) > 0 {
		n := 1
		for n < len(choices) && what(choices[n]) == what(choices[0]) {
			n++
		}
		if n < longRun {
			folded = append(folded, choices[:n]...)
		} else {
			folded = append(folded, fmt.Sprintf("%s, and %d more times", choices[0], n-1))
		}
		choices = choices[n:]
	}
	return folded
}

// A report for a terminal shows at most so many outcomes, and of each so many departures and lines.
const (
	shownOutcomes = 10
	shownChoices  = 8
	shownLines    = 40
)

// Text returns the report for a terminal. Unless all is set, it shortens a long one.
func (e *Exploration) Text(style Style, all bool) string {
	var out strings.Builder
	shown := e.shown(all)
	for _, i := range shown {
		e.writeOutcome(&out, style, i, all)
	}
	if rest := len(e.Outcomes) - len(shown); rest > 0 {
		fmt.Fprintf(&out, "%s\n\n", style.Faint("... and "+Count(rest, "more outcome")+", which --all lists"))
	}
	fmt.Fprintf(&out, "%s in %s under %s", Count(len(e.Outcomes), "outcome"), Count(e.Runs, "run"), e.Profile)
	passing := slices.DeleteFunc(slices.Clone(e.Outcomes), func(o Outcome) bool { return o.Status != 0 })
	if failed := len(e.Outcomes) - len(passing); failed > 0 {
		out.WriteString(style.Red(fmt.Sprintf(", %d failing", failed)))
	}
	fmt.Fprintf(&out, ". The search is %s.\nVaried: %s.\n", e.completeness(), strings.Join(e.Varied, "; "))
	return out.String()
}

// shown returns the outcomes to list: the default, the first of each failure, and then the simplest.
func (e *Exploration) shown(all bool) (chosen []int) {
	var others []int
	seen := map[string]bool{}
	for i, o := range e.Outcomes {
		failure := strings.Join(slices.Concat(o.Errors, o.Document), "\n")
		if i == 0 || o.Status != 0 && !seen[failure] {
			chosen = append(chosen, i)
		} else {
			others = append(others, i)
		}
		seen[failure] = seen[failure] || o.Status != 0
	}
	chosen = append(chosen, others...)
	if !all {
		chosen = chosen[:min(len(chosen), shownOutcomes)]
	}
	slices.Sort(chosen)
	return chosen
}

func (e *Exploration) writeOutcome(out *strings.Builder, style Style, i int, all bool) {
	o := e.Outcomes[i]
	title := style.Bold(fmt.Sprintf("Outcome %d", i+1))
	if o.Status != 0 {
		title += style.Red(fmt.Sprintf(" fails with status %d", o.Status))
	}
	fmt.Fprintf(out, "%s  --schedule=%s\n", title, o.Schedule)
	var choices, lines strings.Builder
	for _, choice := range foldRepeats(o.Choices) {
		fmt.Fprintf(&choices, "  because %s\n", Inert(choice))
	}
	o.writeLines(&lines, style, e.Outcomes[0].Lines, i > 0)
	if all {
		out.WriteString(choices.String() + lines.String())
	} else {
		out.WriteString(abridge(choices.String(), shownChoices, style) + abridge(lines.String(), shownLines, style))
	}
	o.writeEnding(out, style)
	out.WriteString("\n")
}

// abridge leaves out the middle of a text that has too many lines.
func abridge(text string, most int, style Style) string {
	lines := slices.Collect(strings.Lines(text))
	if len(lines) <= most+1 {
		return text
	}
	gap := "    " + style.Faint("... "+Count(len(lines)-most, "more line")) + "\n"
	return strings.Join(slices.Replace(lines, most/2, len(lines)-most/2, gap), "")
}

func (e *Exploration) completeness() string {
	switch {
	case e.Complete:
		return "complete"
	case e.Interrupted:
		return "NOT complete: it was interrupted"
	case e.Runaway:
		return "NOT complete: it stopped when a run hit a limit"
	case e.NotLoaded:
		return "NOT complete: " + NotLoaded
	}
	return "NOT complete: there are too many schedules, and other outcomes may exist.\nCovered: " + e.Coverage.text()
}

func (c *Coverage) text() string {
	text := "only some of the schedules with 1 departure"
	if c.Departures > 0 {
		text = "every schedule with up to " + Count(c.Departures, "departure")
	}
	if c.Samples == 0 {
		return text
	}
	text += fmt.Sprintf(", and %d random ones, which found %s", c.Samples, Count(c.New, "new outcome"))
	if c.Tasks > 0 {
		percent := math.Ceil(c.Miss*1000) / 10
		text += fmt.Sprintf(".\nThey miss a given race between two of the %d tasks with a chance of at most %v%%",
			c.Tasks, max(percent, 0.1))
	}
	return text
}

// context is how many lines are shown on each side of those that differ.
const context = 3

// writeLines lists the output. In a variant of the default, it marks the first line that differs, and leaves out long
// stretches that do not.
func (o Outcome) writeLines(out *strings.Builder, style Style, usual []string, variant bool) {
	from := 0
	to := len(o.Lines)
	parts := -1
	if variant {
		parts = commonPrefix(o.Lines, usual)
		for same := 0; to > parts && same < len(usual)-parts && o.Lines[to-1] == usual[len(usual)-1-same]; same++ {
			to--
		}
		from = max(parts-context, 0)
		to = min(to+context, len(o.Lines))
	}
	skip := func(n int) {
		if n > 0 {
			fmt.Fprintf(out, "    %s\n", style.Faint("... "+Count(n, "line")+" as in outcome 1"))
		}
	}
	skip(from)
	for i := from; i < to; i++ {
		fmt.Fprintf(out, "  %s %s\n", marker(i == parts), Inert(o.Lines[i]))
	}
	skip(len(o.Lines) - to)
	if len(o.Lines) == 0 {
		fmt.Fprintf(out, "    %s\n", style.Faint("(no output)"))
	}
}

func (o Outcome) writeEnding(out *strings.Builder, style Style) {
	if len(o.Document) > 0 {
		out.WriteString("  The document ends differently from outcome 1:\n")
	}
	for _, line := range o.Document {
		fmt.Fprintf(out, "    %s\n", Inert(line))
	}
	for _, failure := range o.Errors {
		fmt.Fprintf(out, "  %s\n", style.Red("! "+Inert(failure)))
	}
	if o.Unfinished {
		fmt.Fprintf(out, "    %s\n", style.Faint("(stopped by --for with work pending)"))
	}
}

func marker(marked bool) string {
	if marked {
		return ">"
	}
	return " "
}

func commonPrefix(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
