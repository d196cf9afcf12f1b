package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/loopsim/loopsim/trace"
)

// A Comparison is the output of one file under several profiles, in its JSON form.
type Comparison struct {
	Version int     `json:"version"`
	Page    string  `json:"page"`
	Agree   bool    `json:"agree"`
	Groups  []Group `json:"groups"`
	// FirstDifference counts lines from 1. It is null if all groups printed the same.
	FirstDifference *int      `json:"firstDifference"`
	Skipped         []Skipped `json:"skipped"`
}

// A Group is the profiles that did the same.
type Group struct {
	Profiles []string `json:"profiles"`
	Lines    []string `json:"lines"`
	Errors   []string `json:"errors"`
	Status   int      `json:"status"`
	// Turn printed the first line that differs, under the group's first profile.
	Turn *Turn `json:"turn,omitempty"`

	turns []Turn
}

// Skipped is a profile that cannot run the file.
type Skipped struct {
	Profile string `json:"profile"`
	Reason  string `json:"reason"`
}

// A Turn is the place in the loop from which a line was printed.
type Turn struct {
	Number   uint64  `json:"number"`
	StartMs  float64 `json:"startMs"`
	Task     string  `json:"task"`
	Source   string  `json:"source"`
	QueuedBy string  `json:"queuedBy,omitempty"`
	Job      string  `json:"job,omitempty"` // the microtask or tick, if it was in one
}

// A Transcript collects what one run prints, and from which turns.
type Transcript struct {
	Files   Files
	Errors  []string
	lines   []string
	turns   []Turn
	running map[int]*turnState
}

type turnState struct {
	task, job trace.Event
	previous  trace.Payload
}

// Read is the transcript's [trace.Reader].
func (t *Transcript) Read(e trace.Event) {
	if t.running == nil {
		t.running = map[int]*turnState{}
	}
	if t.running[e.Agent] == nil {
		t.running[e.Agent] = &turnState{}
	}
	state := t.running[e.Agent]
	switch data := e.Data.(type) {
	case trace.TaskStart:
		*state = turnState{task: e}
	case trace.Microtask:
		state.job = e
	case trace.Callback:
		if _, isJob := state.previous.(trace.Microtask); !isJob && !data.Nested {
			state.job = trace.Event{}
		}
	case trace.Error:
		t.Errors = append(t.Errors, t.Files.In(e.Document, e.Site, data.Text))
	}
	if text, ok := e.Output(); ok {
		for line := range strings.SplitSeq(text, "\n") {
			t.turns = append(t.turns, state.turn())
			t.lines = append(t.lines, line)
		}
	}
	state.previous = e.Data
}

func (s *turnState) turn() Turn {
	task, _ := s.task.Data.(trace.TaskStart)
	turn := Turn{
		Number:  s.task.Task,
		StartMs: exactMs(s.task.Time),
		Task:    owner(s.task) + task.Name,
		Source:  task.Source,
	}
	if s.task.Site != nil {
		turn.QueuedBy = Line(s.task.Site)
	}
	if job, ok := s.job.Data.(trace.Microtask); ok {
		turn.Job = jobName(job)
		if s.job.Site != nil {
			turn.Job += " (" + Line(s.job.Site) + ")"
		}
	}
	return turn
}

// NewComparison returns a comparison of no profiles.
func NewComparison(page string) *Comparison {
	return &Comparison{Version: 1, Page: page, Agree: true, Groups: []Group{}, Skipped: []Skipped{}}
}

// Add puts a profile's run in the group that did the same, or in a new one.
func (c *Comparison) Add(profile string, t *Transcript, status int) {
	i := slices.IndexFunc(c.Groups, func(g Group) bool {
		return slices.Equal(g.Lines, t.lines) && slices.Equal(g.Errors, t.Errors) && g.Status == status
	})
	if i >= 0 {
		c.Groups[i].Profiles = append(c.Groups[i].Profiles, profile)
		return
	}
	c.Groups = append(c.Groups, Group{
		Profiles: []string{profile},
		Lines:    append([]string{}, t.lines...),
		Errors:   append([]string{}, t.Errors...),
		Status:   status,
		turns:    t.turns,
	})
	c.Agree = len(c.Groups) == 1
	common := c.rows()
	for _, g := range c.Groups {
		common = min(common, commonPrefix(g.Lines, c.Groups[0].Lines))
	}
	if common == c.rows() {
		return
	}
	c.FirstDifference = new(common + 1)
	for i := range c.Groups {
		if g := &c.Groups[i]; common < len(g.turns) {
			g.Turn = &g.turns[common]
		}
	}
}

func (c *Comparison) rows() (n int) {
	for _, g := range c.Groups {
		n = max(n, len(g.Lines))
	}
	return n
}

// Text returns the comparison for a terminal of a width.
func (c *Comparison) Text(style Style, width int) string {
	var out strings.Builder
	c.writeTable(&out, style, width)
	out.WriteString("\n")
	switch {
	case c.FirstDifference != nil:
		fmt.Fprintf(&out, "They first part at line %d.\n", *c.FirstDifference)
		for _, g := range c.Groups {
			g.writeTurn(&out, style, *c.FirstDifference-1)
		}
	case c.Agree:
		fmt.Fprintf(&out, "No difference in %s.\n", Count(len(c.Groups[0].Profiles), "profile"))
	default:
		out.WriteString("They print the same, and end differently.\n")
	}
	for _, g := range c.Groups {
		if g.Status != 0 {
			fmt.Fprintf(&out, "%s\n", style.Red(fmt.Sprintf("%s: failed with status %d", g.name(), g.Status)))
		}
		for _, failure := range g.Errors[:min(len(g.Errors), 5)] {
			fmt.Fprintf(&out, "  %s\n", Inert(failure))
		}
	}
	var names []string
	for i, s := range c.Skipped {
		names = append(names, s.Profile)
		if i+1 == len(c.Skipped) || c.Skipped[i+1].Reason != s.Reason {
			fmt.Fprintf(&out, "%s cannot run it: %s\n", strings.Join(names, ", "), Inert(s.Reason))
			names = nil
		}
	}
	return out.String()
}

func (g Group) name() string { return strings.Join(g.Profiles, ", ") }

func (g Group) writeTurn(out *strings.Builder, style Style, line int) {
	t := g.Turn
	if t == nil {
		fmt.Fprintf(out, "  %s: prints nothing more\n", style.Bold(g.name()))
		return
	}
	fmt.Fprintf(out, "  %s: %s\n", style.Bold(g.name()), Inert(g.Lines[line]))
	fmt.Fprintf(out, "    turn %d at %.1f ms: %s [%s]", t.Number, t.StartMs, Inert(t.Task), t.Source)
	if t.QueuedBy != "" {
		out.WriteString(" from " + Inert(t.QueuedBy))
	}
	if t.Job != "" {
		out.WriteString("\n    in its " + Inert(t.Job))
	}
	out.WriteString("\n")
}

func (c *Comparison) writeTable(out *strings.Builder, style Style, width int) {
	const gutter, gap, narrowest = 7, 3, 16
	rows := make([]string, c.rows()+1)
	for n, g := range c.Groups {
		cells := make([]string, len(rows))
		widest := 0
		cells[0] = g.name()
		for i, line := range g.Lines {
			cells[i+1] = Inert(strings.ReplaceAll(line, "\t", " "))
			if len(c.Groups) > 1 {
				cells[i+1] = clip(cells[i+1], max((width-gutter)/len(c.Groups)-gap, narrowest))
			}
		}
		for _, cell := range cells {
			widest = max(widest, uniseg.StringWidth(cell))
		}
		for i, cell := range cells {
			rows[i] += cell
			if n < len(c.Groups)-1 {
				rows[i] += strings.Repeat(" ", widest+gap-uniseg.StringWidth(cell))
			}
		}
	}
	fmt.Fprintf(out, "%*s%s\n", gutter, "", style.Bold(rows[0]))
	for i := 1; i < len(rows); i++ {
		parts := c.FirstDifference != nil && *c.FirstDifference == i
		row := strings.TrimRight(fmt.Sprintf("%s %3d  %s", marker(parts), i, rows[i]), " ")
		if parts {
			row = style.Bold(row)
		}
		out.WriteString(row + "\n")
	}
}

// clip shortens text to a number of a terminal's columns.
func clip(text string, columns int) string {
	if uniseg.StringWidth(text) <= columns {
		return text
	}
	end := 0
	for g := uniseg.NewGraphemes(text); g.Next() && g.Width() < columns; columns -= g.Width() {
		_, end = g.Positions()
	}
	return text[:end] + "…"
}
