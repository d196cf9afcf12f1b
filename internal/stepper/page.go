package stepper

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/report"
)

//go:embed page
var page embed.FS

// scripts are the page's, in the order that they need each other.
var scripts = []string{"elements", "source", "panels", "controls"}

// An Ending is what the page says of the whole run.
type Ending struct {
	Why  string // it ended, as a sentence
	Note string // about its order, or ""
}

// WriteHTML writes one page that needs no other file.
func (r *Recorder) WriteHTML(w io.Writer, ending Ending) error {
	last := &step{Kind: endStep, Why: ending.Why}
	if t := r.threads[0]; t != nil {
		last.Ms = ms(t.ended)
		last.Queues = t.queues
	}
	var notes []string
	if r.full {
		cut := fmt.Sprintf("Only the first %d steps of this run are kept.", len(r.steps))
		notes = append(notes, cut)
		last = new(*r.steps[len(r.steps)-1])
		last.Kind = endStep
		last.Why = cut
		last.More = "The run goes on from here."
	}
	if ending.Note != "" {
		notes = append(notes, ending.Note)
	}
	var script strings.Builder
	for _, name := range scripts {
		text, _ := page.ReadFile("page/" + name + ".js")
		script.Write(text)
	}
	places, files := r.sources()
	return template.Must(template.ParseFS(page, "page/stepper.html")).Execute(w, map[string]any{
		"Head":     report.PageHead(),
		"Settings": r.Settings,
		"Notes":    notes,
		"Script":   template.JS(script.String()),
		"Run": map[string]any{
			"node":    r.Node,
			"steps":   append(slices.Clip(r.steps), last),
			"console": orEmpty(r.console),
			"queues":  orEmpty(r.queues.values),
			"items":   orEmpty(r.items.values),
			"places":  orEmpty(places),
			"files":   orEmpty(files),
		},
	})
}

func orEmpty[T any](list []T) []T { return append([]T{}, list...) }
