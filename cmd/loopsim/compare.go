package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/trace"
)

func compareCommand() *cobra.Command {
	var (
		flags  pageFlags
		chosen []string
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "compare FILE",
		Short: "Show the output under several profiles side by side, and where they first part",
		Long: `Run a file under several profiles, group those that agree, and show the turn that
printed the first line on which they differ. A page runs under the browser
profiles, and a script under all that can run it.

A difference is no failure. The status is 1 if the file failed under some profile.`,
		Example: `  loopsim compare examples/guide/node11.js
  loopsim compare examples/guide/clamp.js --profile chromium,firefox --json`,
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			flags.profile = "spec"
			s, err := newSession(cmd, &flags, args[0])
			if err != nil {
				return err
			}
			trials, err := s.tryAll(cmd.Context(), chosen)
			if err != nil {
				return err
			}
			comparison, status, err := s.compare(trials)
			switch {
			case err != nil:
				return err
			case asJSON:
				writeJSON(&s.out, comparison)
			default:
				_, _ = io.WriteString(&s.out, comparison.Text(s.out.style(), s.out.width))
			}
			if order := s.otherOrderOf(cmd.Context(), trials); order != "" {
				s.note("loopsim: " + order)
			}
			return s.finish(status.orNil())
		},
	}
	cmd.Flags().StringSliceVar(&chosen, "profile", nil, "the `profiles` to compare, such as node,node10")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the comparison as JSON")
	flags.register(cmd.Flags(), "", "profile", "schedule", "trace")
	return cmd
}

// A trial is the run under one profile.
type trial struct {
	report.Transcript
	ending
	shown             glance
	options           loopsim.Options
	profile, platform string
	refusal           string // why it cannot run the file
}

func (s *session) tryAll(ctx context.Context, profiles []string) ([]*trial, error) {
	if len(profiles) == 0 {
		profiles = []string{"spec", "chromium", "firefox"}
		if !s.isPage() {
			profiles = append(profiles, "node", "node10")
		}
	}
	var trials []*trial
	gaps := s.newGapNotes()
	for _, name := range withVariants(profiles, s.outputs) {
		t, err := s.try(ctx, name, gaps)
		if err != nil {
			return nil, err
		}
		if ctx.Err() != nil {
			return nil, statusInterrupted
		}
		trials = append(trials, t)
	}
	gaps.print()
	return trials, nil
}

func (s *session) compare(trials []*trial) (c *report.Comparison, status exitStatus, err error) {
	c = report.NewComparison(s.path())
	for _, t := range trials {
		if reason := t.cannotRun(trials); reason != "" {
			c.Skipped = append(c.Skipped, report.Skipped{Profile: t.profile, Reason: reason})
			continue
		}
		c.Add(t.profile, &t.Transcript, int(t.code()))
		status = max(status, min(t.code(), statusFailed))
		if t.stopped != nil {
			status = statusLimit
		}
	}
	if len(c.Groups) == 0 {
		return nil, 0, fmt.Errorf("%s: %s", s.path(), c.Skipped[0].Reason)
	}
	return c, status, nil
}

func (s *session) try(ctx context.Context, profile string, gaps *gapNotes) (*trial, error) {
	options, err := withProfile(s.options, profile)
	if err != nil {
		return nil, err
	}
	t := &trial{Transcript: report.Transcript{Files: s.Files}, profile: profileOf(options), platform: options.Node.Name}
	t.options = options
	options.Trace = trace.Tee(t.Read, trace.Tee(t.shown.read, gaps.read))
	t.ending, err = s.simulate(ctx, options)
	if refused, ok := errors.AsType[*loadError](err); ok {
		t.refusal = refused.reason.Error()
		err = nil
	} else if t.stopped != nil {
		t.Errors = append(t.Errors, t.failure(s.Files))
	} else if missed := t.missedInput(); missed != "" {
		t.Errors = append(t.Errors, missed)
	}
	return t, err
}

// otherOrderOf returns the note of the first trial whose output is one of several, or "".
func (s *session) otherOrderOf(ctx context.Context, trials []*trial) string {
	for _, t := range trials {
		if t.stopped != nil || t.cannotRun(trials) != "" {
			continue
		}
		if note := s.otherOrder(ctx, t.options, &t.shown); note != "" {
			return note
		}
	}
	return ""
}

var lacksAPI = lazy.Regexp(
	`ReferenceError: .* is not defined|Failed to (load the script node:|resolve)|Cannot find module`,
)

// cannotRun returns why the file is not one for the trial's platform: it needs
// a global or a module that is missing there, and that another platform has.
func (t *trial) cannotRun(all []*trial) string {
	i := slices.IndexFunc(t.Errors, lacksAPI().MatchString)
	runsElsewhere := func(other *trial) bool {
		hasAPIs := !slices.ContainsFunc(other.Errors, lacksAPI().MatchString)
		return other.platform != t.platform && other.refusal == "" && hasAPIs
	}
	if i >= 0 && slices.ContainsFunc(all, runsElsewhere) {
		return t.Errors[i]
	}
	return t.refusal
}
