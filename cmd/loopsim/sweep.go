package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/sweep"
)

// maxGrid is the most runs that one shard may have.
const maxGrid = 1_000_000

type sweepFlags struct {
	pageFlags
	vary            []string
	shard, htmlFile string
	summary         bool
}

func sweepCommand() *cobra.Command {
	var flags sweepFlags
	cmd := &cobra.Command{
		Use:   "sweep FILE --vary NAME=A,B...",
		Short: "Run a grid of settings, and print a CSV row of jank figures for each run",
		Long: `Run a page once for each combination of settings. NAME is profile, policy, device, hz,
display, cpu, latency, bandwidth, viewport, locale, timezone or seed, or else ?NAME for a query
parameter of the page.
A value may be a range of whole numbers, such as 1..20. With several seeds, --summary
gives each figure's percentiles and confidence intervals, and --html its distribution.

FILE may also be a trace, as for replay, with cpu, hz, display, policy, profile and device to vary.
A run that fails is a row that says so, and makes the status 1.`,
		Example: `  loopsim sweep examples/jank/layout-thrash.html --input '200ms click #grow' --vary cpu=1,4
  loopsim sweep page.html --vary '?rows=100,1000' --vary seed=1..20 --html plots.html --shard 2/8`,
		Args: oneFile,
		RunE: inSession(&flags.pageFlags, flags.run),
	}
	set := cmd.Flags()
	set.StringArrayVar(&flags.vary, "vary", nil, "a setting and its `values`, such as hz=60,120 (repeatable)")
	set.StringVar(&flags.shard, "shard", "1/1", "run only one `part` of the grid")
	set.BoolVar(&flags.summary, "summary", false, "print statistics over the seeds, in place of the runs")
	set.StringVar(&flags.htmlFile, "html", "", "also write plots to an HTML `file`")
	flags.register(set, "chromium", "schedule", "trace")
	return cmd
}

func (f *sweepFlags) run(cmd *cobra.Command, s *session) error {
	grid, err := f.grid(s)
	if err != nil {
		return err
	}
	s.measures = true
	s.atOnce = runtime.GOMAXPROCS(0)
	var rows []sweep.Row
	var status exitStatus
	bar := newProgress(cmd, "runs")
	done := 0
	run := func(o loopsim.Options) error {
		end, err := s.simulate(cmd.Context(), o)
		return cmp.Or(err, end.err(s))
	}
	if isTrace(s.name) {
		if run, err = replayer(s, grid); err != nil {
			return err
		}
	}
	if !f.summary {
		_ = grid.WriteHeader(&s.out) // a failed write shows when the output is flushed
	}
	for row := range grid.Rows(cmd.Context(), run) {
		bar.clear()
		if !f.summary {
			_ = row.WriteCSV(&s.out)
		} else if row.Failure() != "" && status == 0 {
			s.note("loopsim: failed runs are left out. The first: " + report.Brief(row.Failure(), 500))
		}
		if s.flush() != nil {
			return nil
		}
		done++
		bar.show(done, grid.Len())
		if row.Failure() != "" {
			status = statusFailed
		}
		if f.htmlFile != "" || f.summary {
			row.Report = nil // the row has its figures, and a million reports would not fit
			rows = append(rows, row)
		}
	}
	bar.clear()
	if cmd.Context().Err() != nil {
		return statusInterrupted
	}
	if f.summary {
		_ = grid.WriteSummary(&s.out, rows)
	}
	plot := func(w io.Writer) error { return grid.WriteHTML(w, "Sweep of "+s.path(), rows) }
	return cmp.Or(s.outputs.stage(f.htmlFile, plot), status.orNil())
}

// err returns the failure that only the end of a run shows, or nil.
func (e ending) err(s *session) error {
	switch {
	case e.stopped != nil:
		return errors.New(e.failure(s.Files))
	case len(e.undone) > 0:
		return fmt.Errorf("the run ended before the input %q; --for may be too short", e.undone[0])
	case !e.loaded:
		return errors.New(report.NotLoaded)
	case e.exitCode > 1:
		return fmt.Errorf("exit code %d", e.exitCode)
	}
	return nil
}

func (f *sweepFlags) grid(s *session) (g sweep.Grid, err error) {
	g.Base = f.withDefaults(s.options, loopsim.Device{}) // each run has them from its own device
	_, err = fmt.Sscanf(f.shard+"\n", "%d/%d\n", &g.Shard, &g.Shards)
	if err != nil || g.Shard < 1 || g.Shard > g.Shards || g.Shards > maxGrid {
		return g, fmt.Errorf("--shard %q: it must be a part such as 2/8", f.shard)
	}
	for _, text := range f.vary {
		axis, err := parseAxis(text, s)
		if err == nil && slices.ContainsFunc(g.Axes, func(a sweep.Axis) bool { return a.Name == axis.Name }) {
			err = errors.New("that setting is varied already")
		}
		if err != nil {
			return g, fmt.Errorf("--vary %q: %w", text, err)
		}
		g.Axes = append(g.Axes, axis)
	}
	varies := func(name string) bool {
		return slices.ContainsFunc(g.Axes, func(a sweep.Axis) bool { return a.Name == name })
	}
	switch {
	case (varies("display") || f.given("display")) && (varies("hz") || f.given("hz")):
		return g, errors.New("a display has a rate of its own, so it cannot go with hz")
	case f.summary && (!varies("seed") || g.Shards > 1):
		return g, errors.New("--summary needs seeds, as with --vary seed=1..30, and all of them: no --shard")
	}
	if !varies("device") {
		g.Base.Viewport = cmp.Or(g.Base.Viewport, f.flowViewport())
	}
	if g.Len() > maxGrid {
		return g, fmt.Errorf("the grid has over %d runs; split it with --shard", maxGrid)
	}
	return g, nil
}

// settings copy what a flag has set from one set of options to another.
var settings = map[string]func(to, from *loopsim.Options){
	"profile": func(to, from *loopsim.Options) {
		to.Profile = from.Profile
		to.Node = from.Node
		to.Prices = from.Prices
		to.Noise = from.Noise
	},
	"policy":    func(to, from *loopsim.Options) { to.Policy = from.Policy },
	"device":    func(to, from *loopsim.Options) { to.Device = from.Device },
	"hz":        func(to, from *loopsim.Options) { to.Hz = from.Hz },
	"display":   func(to, from *loopsim.Options) { to.Display = from.Display },
	"cpu":       func(to, from *loopsim.Options) { to.CPU = from.CPU },
	"latency":   func(to, from *loopsim.Options) { to.Latency = from.Latency },
	"bandwidth": func(to, from *loopsim.Options) { to.Bandwidth = from.Bandwidth },
	"viewport":  func(to, from *loopsim.Options) { to.Viewport = from.Viewport },
	"locale":    func(to, from *loopsim.Options) { to.Locale = from.Locale },
	"timezone":  func(to, from *loopsim.Options) { to.TimeZone = from.TimeZone },
	"seed":      func(to, from *loopsim.Options) { to.Seed = from.Seed },
}

func parseAxis(text string, s *session) (axis sweep.Axis, err error) {
	name, list, ok := strings.Cut(text, "=")
	if !ok || strings.Trim(name, "?") == "" || list == "" {
		return axis, errors.New("it must be NAME=A,B")
	}
	values, err := expand(list)
	copySetting, isSetting := settings[strings.ToLower(name)]
	if !isSetting {
		parameter, marked := strings.CutPrefix(name, "?")
		if !marked {
			s.note("loopsim: " + name + " is not a setting, so it goes to the page as the query parameter ?" + name)
		}
		axis = sweep.Query(parameter, values...)
		axis.Name = name
		return axis, err
	}
	axis.Name = strings.ToLower(name)
	if axis.Name == "profile" {
		values = withVariants(values, s.outputs)
	}
	// Each value is read and checked as its own flag would be.
	var flags pageFlags
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.register(set, "spec")
	for _, value := range values {
		if err := cmp.Or(set.Set(axis.Name, value), flags.check()); err != nil {
			return axis, err
		}
		from := flags.options
		axis.Values = append(axis.Values, sweep.Value{Label: value, Set: func(to *loopsim.Options) {
			copySetting(to, &from)
		}})
	}
	return axis, err
}

var wholeRange = lazy.Regexp(`^(\d{1,9})\.\.(\d{1,9})$`)

// expand returns the values of a list, with its ranges written out.
func expand(list string) (values []string, err error) {
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		ends := wholeRange().FindStringSubmatch(item)
		if ends == nil {
			values = append(values, item)
			continue
		}
		from, _ := strconv.Atoi(ends[1])
		to, _ := strconv.Atoi(ends[2])
		if to < from || len(values)+to-from >= maxGrid {
			return nil, fmt.Errorf("a range must rise, and have at most %d values", maxGrid)
		}
		for ; from <= to; from++ {
			values = append(values, strconv.Itoa(from))
		}
	}
	return values, nil
}
