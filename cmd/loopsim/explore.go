package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/explore"
	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/trace"
)

const incompleteNote = "loopsim: an incomplete search is no pass; raise --max-runs or --for, or give --allow incomplete"

func exploreCommand() *cobra.Command {
	var (
		flags   pageFlags
		asJSON  bool
		maxRuns int
		allowed []string
	)
	cmd := &cobra.Command{
		Use:   "explore FILE",
		Short: "List every output that the loop's open choices allow",
		Long: `Run a page under every schedule that the profile allows, within --jitter, and list
each distinct outcome with a schedule that "loopsim run --schedule" replays.

The status is 1 if some schedule makes the page fail. Otherwise it is 3 if the search
was cut short, unless --allow incomplete is given.`,
		Example: `  loopsim explore examples/order.html
  loopsim explore examples/race/search.html --input '100ms type #query ab' --latency 30ms --jitter 100ms
  loopsim explore script.js --profile node --json`,
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			if maxRuns < 1 {
				return fmt.Errorf("--max-runs %d: it must be positive", maxRuns)
			}
			for _, name := range allowed {
				if !strings.EqualFold(name, "incomplete") {
					return fmt.Errorf("--allow %q: explore can only allow incomplete", name)
				}
			}
			s, err := newSession(cmd, &flags, args[0])
			if err != nil {
				return err
			}
			bar := newProgress(cmd, "schedules")
			found, status, err := s.explore(cmd.Context(), explore.Options{MaxRuns: maxRuns, Progress: bar.show})
			bar.clear()
			switch {
			case err != nil:
				return err
			case asJSON:
				writeJSON(&s.out, found)
			default:
				_, _ = io.WriteString(&s.out, found.Text(s.out.style()))
			}
			if status == 0 && !found.Complete && len(allowed) == 0 {
				s.note(incompleteNote)
				status = statusLimit
			}
			return s.finish(status.orNil())
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the outcomes as JSON")
	cmd.Flags().IntVar(&maxRuns, "max-runs", explore.DefaultMaxRuns, "stop after this many schedules")
	cmd.Flags().StringArrayVar(&allowed, "allow", nil, "`incomplete` lets a search that was cut short pass")
	flags.register(cmd.Flags(), "spec", "schedule", "trace")
	return cmd
}

// An outcome is what tells two runs apart.
type outcome struct {
	lines, errors string // each entry ends in a line break
	status        exitStatus
	limited       bool
	unfinished    bool
	loaded        bool
	refusal       string // why the page could not start, or a fault of loopsim's own
}

func (s *session) explore(ctx context.Context, options explore.Options) (*report.Exploration, exitStatus, error) {
	s.atOnce = runtime.GOMAXPROCS(0)
	gaps := s.newGapNotes()
	run := func(c core.Chooser) outcome { return s.outcomeOf(ctx, c, gaps) }
	// A runaway takes seconds, and would in most other schedules too.
	found := explore.SearchUntil(ctx, run, options, func(o outcome) bool { return o.limited || o.refusal != "" })
	for _, o := range found.Outcomes {
		if o.Value.refusal != "" {
			return nil, 0, errors.New(o.Value.refusal)
		}
	}

	var status exitStatus
	e := report.NewExploration(s.path(), profileOf(s.options), s.options.Jitter)
	e.Complete = found.Complete
	e.Runs = found.Runs
	e.Interrupted = ctx.Err() != nil
	for _, o := range found.Outcomes {
		e.Outcomes = append(e.Outcomes, report.Outcome{
			Lines:      splitLines(o.Value.lines),
			Errors:     splitLines(o.Value.errors),
			Status:     int(o.Value.status),
			Unfinished: o.Value.unfinished,
			Schedule:   o.Schedule,
			Choices:    report.Departures(o.Departures),
		})
		status = max(status, min(o.Value.status, statusFailed))
		if o.Value.limited {
			status = statusLimit
			e.Runaway = true
		} else if !o.Value.loaded {
			e.Complete = false
			e.NotLoaded = true
		}
	}
	if e.Interrupted {
		status = statusInterrupted
	}
	// Which runs were under way when a search was stopped depends on the machine.
	if !e.Interrupted && !e.Runaway {
		gaps.print()
	}
	return e, status, nil
}

func (s *session) outcomeOf(ctx context.Context, chooser core.Chooser, gaps *gapNotes) outcome {
	var lines, failures strings.Builder
	options := s.options
	options.Chooser = chooser
	options.Trace = func(e trace.Event) {
		gaps.read(e)
		if line, ok := e.Output(); ok {
			lines.WriteString(line + "\n")
		} else if failure, ok := e.Data.(trace.Error); ok {
			failures.WriteString(strings.ReplaceAll(s.In(e.Document, e.Site, failure.Text), "\n", " ") + "\n")
		}
	}
	end, err := s.simulate(ctx, options)
	if err != nil {
		return outcome{refusal: err.Error()}
	}
	if end.stopped != nil {
		failures.WriteString(end.failure(s.Files) + "\n")
	} else if missed := end.missedInput(); missed != "" {
		failures.WriteString(missed + "\n")
	}
	return outcome{
		lines:      lines.String(),
		errors:     failures.String(),
		status:     end.code(),
		limited:    end.stopped != nil,
		unfinished: len(end.pending) > 0,
		loaded:     end.loaded,
	}
}

func splitLines(text string) []string {
	lines := strings.Split(text, "\n")
	return lines[:len(lines)-1]
}
