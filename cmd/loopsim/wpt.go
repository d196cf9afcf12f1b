package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/wpt"
)

func wptCommand() *cobra.Command {
	var (
		flags                  pageFlags
		reportFile, expectFile string
	)
	cmd := &cobra.Command{
		Use:   "wpt --root DIR [PATH...]",
		Short: "Run web-platform-tests from a checkout",
		Long: `Run testharness.js tests from a checkout of web-platform-tests. A PATH is a file
or a folder inside the root; with none, every test runs.

The status is 1 if a test fails that is not listed in the expectations, or a
listed one passes.`,
		Example: `  loopsim wpt --root ~/wpt html/webappapis/timers scheduler
  loopsim wpt --root ~/wpt --expectations known.txt --log-wptreport report.json dom`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			outputs, err := planOutputs(cmd)
			if err != nil {
				return err
			}
			outputs.protectPaths(expectFile)
			outputs.protectProfile(flags.profile)
			runner, tests, err := findTests(&flags, paths, outputs)
			if err != nil {
				return err
			}
			expected, err := readExpectations(expectFile)
			err = cmp.Or(err, outputs.err())
			if err != nil {
				return err
			}
			out := newOutput(cmd)
			bar := newProgress(cmd, "tests")
			done := 0
			results := runner.RunAll(cmd.Context(), tests, func(wpt.Result) {
				done++
				bar.show(done, len(tests))
			})
			bar.clear()

			outcome := summarize(&out.out, results, expected)
			if cmd.Context().Err() != nil {
				return out.finish(statusInterrupted)
			}
			err = outputs.stage(reportFile, func(w io.Writer) error {
				return wpt.WriteReport(w, runner.Options.Profile.Name, results)
			})
			return outputs.commit(out.finish(cmp.Or(err, outcome)))
		},
	}
	cmd.Flags().StringVar(&expectFile, "expectations", "", "a `file` that lists the known failures")
	cmd.Flags().StringVar(&reportFile, "log-wptreport", "", "write the results to a `file` in WPT's format")
	flags.register(cmd.Flags(), "spec", "for", "input", "input-file", "trace", "schedule", "url", "mock",
		"storage-state", "storage-origin", "cookie", "local-storage", "session-storage")
	cmd.Flags().Lookup("root").Usage = "the `folder` of the checkout"
	return cmd
}

func findTests(flags *pageFlags, paths []string, outputs *outputFiles) (wpt.Runner, []wpt.Test, error) {
	var runner wpt.Runner
	var err error
	if err := cmp.Or(flags.check(), flags.openMaps(fetch.Origin, outputs)); err != nil {
		return runner, nil, err
	}
	if flags.options.Node.Name != "" {
		return runner, nil, errors.New("wpt needs a browser's profile")
	}
	if flags.root == "" {
		return runner, nil, errors.New("wpt needs --root, the folder of a checkout")
	}
	runner = wpt.Runner{Options: flags.options, RealTime: flags.realTime}
	runner.Root, err = outputs.openFolder(flags.root)
	if err != nil {
		return runner, nil, err
	}
	for i, path := range paths {
		// A shell completes paths from the current folder, so those are taken too.
		if inside, err := relativeTo(flags.root, path); err == nil {
			path = inside
		}
		paths[i] = filepath.ToSlash(path)
	}
	tests, err := wpt.Find(runner.Root, paths...)
	return runner, tests, err
}

func readExpectations(file string) (expected wpt.Expectations, err error) {
	if file == "" {
		return nil, nil
	}
	text, err := readText(file)
	if err == nil {
		expected, err = wpt.ParseExpectations(text)
	}
	if err != nil {
		return nil, fmt.Errorf("--expectations %s: %w", file, cause(err))
	}
	return expected, nil
}

func summarize(out *stream, results []wpt.Result, expected wpt.Expectations) error {
	const shown = 5
	var passed, subtests, failedSubtests, unexpected int
	for _, r := range results {
		subtests += len(r.Subtests)
		failedSubtests += len(r.Failures())
		if r.Passed() {
			passed++
		}
		surprises := expected.Surprises(r)
		if len(surprises) > shown {
			surprises = append(surprises[:shown], fmt.Sprintf("... and %d more", len(surprises)-shown))
		}
		for i, surprise := range surprises {
			if i == 0 {
				unexpected++
				out.println(out.style().Red(report.Inert(r.Test)))
			}
			out.println("  " + report.Brief(surprise, 300))
		}
	}
	whole := fmt.Sprintf("%d of %s", passed, report.Count(len(results), "test"))
	parts := fmt.Sprintf("%d of %s", subtests-failedSubtests, report.Count(subtests, "subtest"))
	out.println(fmt.Sprintf("%s pass whole, with %s; %d unexpected", whole, parts, unexpected))
	if unexpected > 0 {
		return statusFailed
	}
	return nil
}
