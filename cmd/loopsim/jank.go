package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/trace"
)

type jankFlags struct {
	pageFlags
	reportFlags
	allowed []string
}

// reportFlags are those of a command that gives a jank report.
type reportFlags struct {
	json               bool
	htmlFile, baseline string
	budgets            []string
}

func jankCommand() *cobra.Command {
	var flags jankFlags
	cmd := &cobra.Command{
		Use:   "jank FILE",
		Short: "Report dropped frames, long tasks and slow interactions, and what caused them",
		Long: `Run a page and report its frames, long tasks and interactions, worst first, with
the lines that took the time; and its largest contentful paint and layout shifts.
Under a Node profile, report how long the loop was blocked, and by which lines.

The status is 1 if the page failed or a budget is not met. A gap, which is a sign
that the run may differ from a browser's, makes a budget inconclusive unless
--allow names it.`,
		Example: `  loopsim jank examples/jank/slow-click.html --input '200ms click #sort'
  loopsim jank dist --input-file steps.txt --cpu 4 --budget inp=200ms --html report.html
  loopsim jank page.html --json > before.json; loopsim jank page.html --baseline before.json`,
		Args: oneFile,
		RunE: inSession(&flags.pageFlags, flags.run),
	}
	set := cmd.Flags()
	flags.reportFlags.register(set)
	set.StringArrayVar(&flags.allowed, "allow", nil, "the `name` of a gap that leaves budgets conclusive (repeatable)")
	flags.pageFlags.register(set, "chromium", "vitals")
	return cmd
}

func (f *reportFlags) register(set *pflag.FlagSet) {
	set.BoolVar(&f.json, "json", false, "print the report as JSON")
	set.StringVar(&f.htmlFile, "html", "", "also write the report, with a flame chart, to an HTML `file`")
	set.StringArrayVar(&f.budgets, "budget", nil,
		"a `limit` such as inp=200ms or work=+10%, also on lcp, cls, tbt, dropped, longTasks and blocked (repeatable)")
	set.StringVar(&f.baseline, "baseline", "", "a `file` from --json, to show what has changed since")
}

func (f *reportFlags) print(o *output, j *report.Jank) {
	if f.json {
		writeJSON(&o.out, j)
	} else {
		_, _ = io.WriteString(&o.out, j.Text(o.out.style()))
	}
}

func (f *jankFlags) run(cmd *cobra.Command, s *session) error {
	s.outputs.protectPaths(f.baseline)
	budgets, baseline, err := f.expectations()
	err = cmp.Or(s.outputs.err(), err)
	if err != nil {
		return err
	}
	locator := report.Locator{Files: s.Files, Maps: s.sourceMaps()}
	recorder := jank.Recorder{Original: locator.Maps.Original, Library: locator.Maps.Library}
	timeline := report.NewTimeline(locator)
	reader := trace.Tee(locator.Maps.Read, recorder.Read)
	if f.htmlFile != "" {
		reader = trace.Tee(reader, timeline.Read)
	}
	var loop report.LoopReader
	inNode := s.options.Node.Name != ""
	if inNode {
		reader = trace.Tee(reader, loop.Read)
	} else {
		go style.Prepare() // since every frame is laid out
	}
	s.options.Sampling = true
	s.options.Vitals = true
	s.measures = true
	end, err := s.run(cmd.Context(), reader)
	if err != nil {
		return err
	}

	measured := end.complete(recorder.Report())
	j := report.NewJank(measured, locator)
	s.describe(j, end)
	if inNode {
		j.AddLoop(&loop, locator)
	}
	j.AddRanges(measured)
	outcome := end.code().orNil()
	if !j.Judge(budgets, f.allowed, baseline) {
		outcome = cmp.Or(outcome, error(statusFailed))
	}
	f.print(s.output, j)
	page := func(w io.Writer) error { return timeline.WriteHTML(w, j) }
	return cmp.Or(s.outputs.stage(f.htmlFile, page), outcome)
}

// unless returns a setting, or "" if it is the usual one.
func unless(setting, usual string) string {
	if setting == usual {
		return ""
	}
	return setting
}

// describe records in a report what was run, and under which conditions.
func (s *session) describe(j *report.Jank, end ending) {
	o := s.options
	j.Page = s.path()
	j.Profile = profileVersion(o)
	j.Hz = o.Hz
	j.CPU = o.CPU
	j.Conditions = &report.Conditions{
		Input:      []string{},
		Device:     o.Device.Name,
		Display:    strings.ToLower(s.display),
		Viewport:   fmt.Sprintf("%vx%v", o.Viewport.Width, o.Viewport.Height),
		LatencyMs:  report.Ms(o.Latency),
		Bandwidth:  o.Bandwidth,
		Policy:     strings.ToLower(s.policy),
		Locale:     unless(o.Locale, "en-US"),
		TimeZone:   unless(o.TimeZone, "UTC"),
		URL:        s.route,
		Mocks:      s.mocks,
		HAR:        s.harDigest(),
		Storage:    s.storage.names(),
		Seed:       o.Seed,
		Schedule:   s.schedule,
		ForMs:      report.Ms(s.limit),
		Unfinished: len(end.pending) > 0,
	}
	for _, action := range s.input {
		j.Conditions.Input = append(j.Conditions.Input, action.Line())
	}
	if !end.loaded {
		j.Unmeasured = report.NotLoaded
	}
}

func (f *reportFlags) expectations() (budgets []report.Budget, baseline *report.Jank, err error) {
	for _, text := range f.budgets {
		budget, err := report.ParseBudget(text)
		if err != nil {
			return nil, nil, fmt.Errorf("--budget %w", err)
		}
		if budget.Relative != "" && f.baseline == "" {
			return nil, nil, fmt.Errorf("--budget %q is relative, so it needs --baseline", text)
		}
		budgets = append(budgets, budget)
	}
	if f.baseline != "" {
		text, err := readText(f.baseline)
		if err == nil {
			baseline, err = report.ParseJank(text)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("--baseline %s: %w", f.baseline, cause(err))
		}
	}
	return budgets, baseline, nil
}

// complete adds to a report the failures that only the end of the run shows.
func (e ending) complete(r *jank.Report) *jank.Report {
	if limit, ok := errors.AsType[*core.LimitError](e.stopped); ok {
		r.Errors = append(r.Errors, jank.Note{
			Name: "error",
			Text: "The run was stopped: " + limit.Reason(),
			Site: limit.Site,
		})
	} else if e.stopped != nil {
		r.Errors = append(r.Errors, jank.Note{Name: "error", Text: "The run was interrupted"})
	} else if missed := e.missedInput(); missed != "" {
		r.Errors = append(r.Errors, jank.Note{Name: "error", Text: missed})
	}
	return r
}

func writeJSON(w io.Writer, value any) {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // a failed write shows when the output is flushed
}
