package verify

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/loopsim/loopsim/internal/report"
)

// A Result is how a journey went on both sides.
type Result struct {
	Browser string
	CPU     float64 // the model's
	// Steps end with the one after which they parted, if they did.
	Steps      []Step
	Difference *Difference // or nil
	Gaps       []string
	Notes      []string
}

// A Step is the load, or one action.
type Step struct {
	Name          string
	Model, Chrome Times
	Excused       int // how many texts differed only by time, chance or rounding
}

// Times are those of one step, on one side.
type Times struct {
	Work       time.Duration // of the page's tasks
	Estimated  time.Duration // the part of the model's work that --cpu scales
	Latency    time.Duration // of the slowest interaction
	Interacted bool
}

// A Difference is a place where the two did different work.
type Difference struct {
	Place  string `json:"place"`
	Model  string `json:"model"`
	Chrome string `json:"chrome"`
}

// leastWork is the least from which a --cpu is fitted. Below it, Chrome's time is mostly that of being driven.
const leastWork = 30 * time.Millisecond

// Fit returns the --cpu at which the model's work takes as long as Chrome's did. It goes by the actions if they have
// enough work, since the load also pays for a cold browser.
func (r *Result) Fit() (cpu float64, basis string, ok bool) {
	if cpu, ok := r.fit(r.Steps[1:]); ok {
		return cpu, "input", true
	}
	cpu, ok = r.fit(r.Steps)
	return cpu, "load and the input", ok
}

func (r *Result) fit(steps []Step) (cpu float64, ok bool) {
	var priced, measured time.Duration
	for _, s := range steps {
		priced += s.Model.Estimated
		measured += s.Chrome.Work - (s.Model.Work - s.Model.Estimated)
	}
	if r.Difference != nil || float64(priced)/r.CPU < float64(leastWork) || measured <= 0 {
		return 0, false
	}
	return max(math.Round(10*r.CPU*float64(measured)/float64(priced))/10, 0.1), true
}

// Text returns the report, in which a page's text is inert.
func (r *Result) Text(page string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s  the model at cpu %v, and %s\n\n", report.Inert(page), r.CPU, report.Inert(r.Browser))
	table := tabwriter.NewWriter(&b, 0, 0, 3, ' ', 0)
	_, _ = fmt.Fprintln(table, "  step\twork: model\tChrome\tlatency: model\tChrome\tDOM and console")
	for i, s := range r.Steps {
		verdict := "same"
		if r.Difference != nil && i == len(r.Steps)-1 {
			verdict = "DIFFERENT"
		} else if s.Excused > 0 {
			verdict = fmt.Sprintf("same, but for %d by time or chance", s.Excused)
		}
		_, _ = fmt.Fprintf(table, "  %s\t%s\t%s\t%s\t%s\t%s\n",
			shorten(s.Name, 0), ms(s.Model.Work), ms(s.Chrome.Work), latency(s.Model), latency(s.Chrome), verdict)
	}
	_ = table.Flush()
	b.WriteString("\n" + r.verdict())
	for _, note := range r.Notes {
		b.WriteString(report.Inert(note) + "\n")
	}
	return b.String()
}

func (r *Result) verdict() string {
	d := r.Difference
	if d == nil {
		if cpu, basis, ok := r.Fit(); ok {
			return fmt.Sprintf("They did the same work. By the %s, --cpu %v fits this machine.\n", basis, cpu)
		}
		return "They did the same work, which is too little to tell what --cpu fits this machine.\n"
	}
	ours, theirs := []rune(d.Model), []rune(d.Chrome)
	common := 0
	for common < min(len(ours), len(theirs)) && ours[common] == theirs[common] {
		common++
	}
	text := fmt.Sprintf("They part after %s, in %s:\n  model   %s\n  Chrome  %s\n",
		shorten(r.Steps[len(r.Steps)-1].Name, 0), shorten(d.Place, 0),
		shorten(d.Model, common), shorten(d.Chrome, common))
	const mostGaps = 3
	for i, gap := range r.Gaps[:min(len(r.Gaps), mostGaps)] {
		if i == 0 {
			text += "The model's gaps may say why:\n"
		}
		text += "  " + shorten(gap, 0) + "\n"
	}
	return text
}

func ms(d time.Duration) string { return fmt.Sprintf("%.0f ms", d.Seconds()*1000) }

func latency(t Times) string {
	switch {
	case !t.Interacted:
		return "-"
	case t.Latency == 0:
		return "< 16 ms"
	}
	return ms(t.Latency)
}

// shorten returns one inert line from a text, with the part around a character.
func shorten(text string, around int) string {
	const width, lead = 120, 40
	runes := []rune(text)
	from := max(min(around-lead, len(runes)-width), 0)
	to := min(from+width, len(runes))
	var b strings.Builder
	if from > 0 {
		b.WriteString("…")
	}
	for _, r := range runes[from:to] {
		if strconv.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	if to < len(runes) {
		b.WriteString("…")
	}
	return b.String()
}

// Summary returns the report as data for JSON.
func (r *Result) Summary() any {
	type side struct {
		WorkMs    float64 `json:"workMs"`
		LatencyMs float64 `json:"latencyMs,omitzero"`
	}
	type row struct {
		Name    string `json:"name"`
		Model   side   `json:"model"`
		Chrome  side   `json:"chrome"`
		Excused int    `json:"excused"`
	}
	summary := struct {
		Browser    string      `json:"browser"`
		Same       bool        `json:"same"`
		CPU        float64     `json:"cpu,omitzero"`
		Steps      []row       `json:"steps"`
		Difference *Difference `json:"difference,omitzero"`
		Gaps       []string    `json:"gaps,omitzero"`
		Notes      []string    `json:"notes,omitzero"`
	}{Browser: r.Browser, Same: r.Difference == nil, Difference: r.Difference, Gaps: r.Gaps, Notes: r.Notes}
	summary.CPU, _, _ = r.Fit()
	sideOf := func(t Times) side { return side{float64(report.Ms(t.Work)), float64(report.Ms(t.Latency))} }
	for _, s := range r.Steps {
		summary.Steps = append(summary.Steps, row{s.Name, sideOf(s.Model), sideOf(s.Chrome), s.Excused})
	}
	return summary
}
