package report

import (
	"fmt"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/explore"
)

// An Exploration is the report of a search over schedules, in its JSON form.
type Exploration struct {
	Version  int       `json:"version"`
	Page     string    `json:"page"`
	Profile  string    `json:"profile"`
	JitterMs float64   `json:"jitterMs"`
	Complete bool      `json:"complete"`
	Runs     int       `json:"runs"`
	Outcomes []Outcome `json:"outcomes"`

	// Why the search is not complete, if not for the number of runs.
	Interrupted bool `json:"interrupted,omitempty"`
	Runaway     bool `json:"runaway,omitempty"`
	NotLoaded   bool `json:"notLoaded,omitempty"`
}

// An Outcome is what a page did under some schedule.
type Outcome struct {
	Lines      []string `json:"lines"`
	Errors     []string `json:"errors"`
	Status     int      `json:"status"`
	Unfinished bool     `json:"unfinished,omitempty"` // time ran out with work pending
	Schedule   string   `json:"schedule"`
	Choices    []string `json:"choices"` // the schedule in words
}

// NewExploration returns a report with no outcomes.
func NewExploration(page, profile string, jitter time.Duration) *Exploration {
	return &Exploration{Version: 1, Page: page, Profile: profile, JitterMs: exactMs(jitter), Outcomes: []Outcome{}}
}

// Departures puts each departure from the default schedule into words.
func Departures(departures []explore.Departure) []string {
	label := func(c core.Candidate) string {
		if c.Site == nil {
			return c.Label
		}
		return c.Label + " (" + Line(c.Site) + ")"
	}
	return each(departures, func(d explore.Departure) string {
		text := "at " + Milliseconds(d.Time) + ", "
		switch {
		case d.Kind != core.NextTask || d.Taken.Source == core.HoldUp:
			return text + label(d.Taken)
		case d.Taken.Delay >= noticeable:
			late := label(d.Default) + " is " + Milliseconds(d.Taken.Delay) + " late"
			return text + late + ", and " + label(d.Taken) + " runs first"
		}
		return text + label(d.Taken) + " runs before " + label(d.Default)
	})
}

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

// Text returns the report for a terminal.
func (e *Exploration) Text(style Style) string {
	var out strings.Builder
	failed := 0
	for i, o := range e.Outcomes {
		title := style.Bold(fmt.Sprintf("Outcome %d", i+1))
		if o.Status != 0 {
			failed++
			title += style.Red(fmt.Sprintf(" fails with status %d", o.Status))
		}
		fmt.Fprintf(&out, "%s  --schedule=%s\n", title, o.Schedule)
		for _, choice := range foldRepeats(o.Choices) {
			fmt.Fprintf(&out, "  because %s\n", Inert(choice))
		}
		o.writeLines(&out, style, e.Outcomes[0].Lines, i > 0)
		out.WriteString("\n")
	}
	fmt.Fprintf(&out, "%s in %s under %s", Count(len(e.Outcomes), "outcome"), Count(e.Runs, "run"), e.Profile)
	if failed > 0 {
		out.WriteString(style.Red(fmt.Sprintf(", %d failing", failed)))
	}
	switch {
	case e.Complete:
		fmt.Fprintf(&out, ". The search is complete for up to %v ms of lateness.\n", e.JitterMs)
	case e.Interrupted:
		out.WriteString(". The search is NOT complete: it was interrupted.\n")
	case e.Runaway:
		out.WriteString(". The search is NOT complete: it stopped when a run hit a limit.\n")
	case e.NotLoaded:
		out.WriteString(". The search is NOT complete: " + NotLoaded + ".\n")
	default:
		out.WriteString(". The search is NOT complete: it stopped at --max-runs, and other outcomes may exist.\n")
	}
	return out.String()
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
