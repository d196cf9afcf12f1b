package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/explore"
	"github.com/loopsim/loopsim/dom"
)

const incompleteNote = "loopsim: an incomplete search is no pass; raise --max-runs or --for, or give --allow incomplete"

// exploreFlags are those that only explore has.
type exploreFlags struct {
	search      explore.Options
	asJSON, all bool
	allowed     []string
	dom         string
}

func exploreCommand() *cobra.Command {
	var (
		flags pageFlags
		own   exploreFlags
	)
	cmd := &cobra.Command{
		Use:   "explore FILE",
		Short: "List every output and final document that the loop's open choices allow",
		Long: `Run a page under every schedule that the profile allows, and list each distinct
outcome with a schedule that "loopsim run --schedule" replays. If there are too many
schedules, it goes on with random ones, and says how much it has covered.

The status is 1 if some schedule makes the page fail, or leaves another document with
nothing in the output to show for it. Otherwise it is 3 if the search was cut short
before it was complete or its samples had settled, unless --allow incomplete is given.`,
		Example: `  loopsim explore examples/order.html
  loopsim explore examples/race/search.html --input '100ms type #query pl'
  loopsim explore script.js --profile node --json`,
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			judge, err := own.check()
			if err != nil {
				return err
			}
			return inSession(&flags, func(cmd *cobra.Command, s *session) error {
				return s.explore(cmd, &own, judge)
			})(cmd, args)
		},
	}
	set := cmd.Flags()
	set.BoolVar(&own.asJSON, "json", false, "print the outcomes as JSON")
	set.BoolVar(&own.all, "all", false, "print a long report in full")
	set.IntVar(&own.search.MaxRuns, "max-runs", explore.DefaultMaxRuns, "stop after this many schedules")
	set.BoolVar(&own.search.Exhaustive, "exhaustive", false, "draw no samples, so that only a complete search passes")
	set.StringVar(&own.dom, "dom", "", "fail if the elements that match a `selector` end differently, or none")
	set.StringArrayVar(&own.allowed, "allow", nil, "`incomplete` lets a search that was cut short pass")
	flags.register(set, "spec", "schedule", "trace")
	return cmd
}

// check returns the judge that the flags ask for, or says which flag is wrong.
func (f *exploreFlags) check() (*judge, error) {
	if f.search.MaxRuns < 1 {
		return nil, fmt.Errorf("--max-runs %d: it must be positive", f.search.MaxRuns)
	}
	for _, name := range f.allowed {
		if !strings.EqualFold(name, "incomplete") {
			return nil, fmt.Errorf("--allow %q: explore can only allow incomplete", name)
		}
	}
	selector, err := dom.ParseSelector(cmp.Or(f.dom, "body"))
	if err != nil {
		return nil, fmt.Errorf("--dom: %w", err)
	}
	return &judge{selector: selector, strict: f.dom != ""}, nil
}

func (s *session) explore(cmd *cobra.Command, flags *exploreFlags, j *judge) error {
	ctx := cmd.Context()
	s.atOnce = runtime.GOMAXPROCS(0)
	j.session = s
	j.gaps = s.newGapNotes()
	j.maps = s.sourceMaps()
	bar := newProgress(cmd, "schedules")
	flags.search.Progress = bar.show
	run := func(c core.Chooser) outcome { return j.outcomeOf(ctx, c) }
	// A runaway takes seconds, and would in most other schedules too.
	found := explore.SearchUntil(ctx, run, flags.search, func(o outcome) bool { return o.limited || o.refusal != "" })
	bar.clear()
	for _, o := range found.Outcomes {
		if o.Value.refusal != "" {
			return errors.New(o.Value.refusal)
		}
	}

	e, status := j.report(found, ctx.Err() != nil)
	// Which runs were under way when a search was stopped depends on the machine.
	if !e.Interrupted && !e.Runaway {
		j.gaps.print()
	}
	if flags.asJSON {
		writeJSON(&s.out, e)
	} else {
		_, _ = io.WriteString(&s.out, e.Text(s.out.style(), flags.all))
	}
	settled := e.Complete || !e.NotLoaded && found.Coverage.Settled()
	if status == 0 && !settled && len(flags.allowed) == 0 {
		s.note(incompleteNote)
		status = statusLimit
	}
	return status.orNil()
}
