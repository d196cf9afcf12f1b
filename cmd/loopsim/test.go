package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loopsim/loopsim/internal/parallel"
	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/internal/suite"
)

const defaultConfig = "loopsim.json"

type testFlags struct {
	config, markdown, junit, reports string
	update                           bool
}

func testCommand() *cobra.Command {
	var flags testFlags
	cmd := &cobra.Command{
		Use:   "test [JOURNEY...]",
		Short: "Run the journeys of a config file against their budgets and baselines",
		Long: `Run each journey of loopsim.json on each of its devices, side by side, as jank
would. The status is 1 if any fails. "loopsim init" writes a first config file.`,
		Example: `  loopsim test --markdown comment.md --junit results.xml --reports reports
  loopsim test checkout --update`,
		RunE: flags.run,
	}
	set := cmd.Flags()
	set.StringVar(&flags.config, "config", defaultConfig, "the config `file`")
	set.BoolVar(&flags.update, "update", false, "store each journey's report as its baseline")
	set.StringVar(&flags.markdown, "markdown", "", "also write the summary to a Markdown `file`")
	set.StringVar(&flags.junit, "junit", "", "also write the results to a JUnit XML `file`")
	set.StringVar(&flags.reports, "reports", "", "also write each journey's HTML report into a `folder`")
	return cmd
}

func (f *testFlags) run(cmd *cobra.Command, names []string) error {
	cases, err := f.cases(names)
	if err != nil {
		return err
	}
	outputs, err := f.prepareOutputs(cmd, cases)
	if err != nil {
		return err
	}
	results := make(report.Results, len(cases))
	run := func(i int) (fault error) {
		results[i], fault = f.runCase(cmd.Context(), cases[i])
		return fault
	}
	for _, fault := range parallel.Ordered(cmd.Context(), len(cases), 0, run) {
		err = cmp.Or(err, fault)
	}
	if cmd.Context().Err() != nil {
		return statusInterrupted
	}
	out := newOutput(cmd)
	_, _ = io.WriteString(&out.out, results.Text(out.out.style()))
	err = cmp.Or(err, outputs.stage(f.markdown, results.WriteMarkdown), outputs.stage(f.junit, results.WriteJUnit))
	if results.Failed() > 0 {
		err = cmp.Or(err, error(statusFailed))
	}
	return outputs.commit(out.finish(err))
}

// cases returns those of the named journeys, or of all.
func (f *testFlags) cases(names []string) (cases []suite.Case, err error) {
	text, err := readText(f.config)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("there is no %s; loopsim init writes one", f.config)
	}
	var config *suite.Config
	if err == nil {
		config, err = suite.Parse(text)
	}
	if err == nil {
		cases, err = config.Cases()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.config, cause(err))
	}
	for _, name := range names {
		if _, known := config.Journeys[name]; !known {
			return nil, fmt.Errorf("%s has no journey %q", f.config, name)
		}
	}
	isOther := func(c suite.Case) bool { return len(names) > 0 && !slices.Contains(names, c.Name) }
	return slices.DeleteFunc(cases, isOther), nil
}

// resolve returns a path of the config file as one from the current folder.
func (f *testFlags) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(f.config), path)
}

func (f *testFlags) prepareOutputs(cmd *cobra.Command, cases []suite.Case) (*outputFiles, error) {
	outputs, err := planOutputs(cmd)
	if err != nil {
		return nil, err
	}
	outputs.protectPaths(f.config)
	for _, c := range cases {
		for _, path := range c.Paths() {
			outputs.protectPaths(f.resolve(path))
		}
		// Which files a page loads is known only to its own process, so all that it could load count.
		root := f.resolve(c.Page)
		if info, err := os.Stat(root); err == nil && !info.IsDir() {
			root = filepath.Dir(root)
		}
		for _, name := range []string{f.markdown, f.junit} {
			_, outside := relativeTo(root, name)
			if outside == nil && filepath.Ext(name) != ".md" && filepath.Ext(name) != ".xml" {
				outputs.protectPaths(name)
			}
		}
	}
	if err := outputs.err(); err != nil || f.reports == "" {
		return outputs, err
	}
	if f.reports, err = filepath.Abs(f.reports); err != nil {
		return nil, err
	}
	return outputs, os.MkdirAll(f.reports, 0o777)
}

// runCase runs jank in a process of its own, so that each page has its own memory and limits. It returns an error only
// for a fault that is not the page's.
func (f *testFlags) runCase(ctx context.Context, c suite.Case) (report.Result, error) {
	result := report.Result{Title: c.Title()}
	self, err := os.Executable()
	if err != nil {
		return result, err
	}
	_, missing := os.Stat(f.resolve(c.Baseline))
	args := append([]string{"jank", "--json"}, c.Arguments(missing == nil && !f.update)...)
	if f.reports != "" {
		args = append(args, "--html", filepath.Join(f.reports, c.Stem()+".html"))
	}
	var stdout, stderr bytes.Buffer
	child := exec.CommandContext(ctx, self, append(args, "--", c.Page)...)
	child.Dir = filepath.Dir(f.config)
	child.Stdout = &stdout
	child.Stderr = &stderr
	failure := child.Run()
	result.Report, err = report.ParseJank(stdout.String())
	switch {
	case err != nil:
		result.Fault = cmp.Or(strings.TrimPrefix(stderr.String(), "loopsim: "), cmp.Or(failure, err).Error())
		return result, statusUsage
	case f.update && !result.Report.CanBeBaseline():
		result.Fault = "The baseline is not updated, since this run measured the wrong thing"
	case f.update:
		result.Passed = failure == nil
		return result, storeBaseline(f.resolve(c.Baseline), stdout.Bytes())
	case missing != nil && c.NeedsBaseline():
		result.Fault = "There is no baseline; store one with loopsim test --update"
	default:
		result.Passed = failure == nil
	}
	return result, nil
}

// storeBaseline writes a report whole or not at all, and replaces nothing but another report.
func storeBaseline(name string, content []byte) error {
	old, err := readText(name)
	if !errors.Is(err, os.ErrNotExist) && !strings.Contains(old, `"totalBlockingMs"`) {
		return fmt.Errorf("%s is not a baseline, so it is not replaced", name)
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return writeFile(name, content)
}
