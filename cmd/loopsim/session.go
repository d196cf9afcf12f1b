package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/trace"
)

// A session is a command's page, with its checked flags and its output.
type session struct {
	*pageFlags
	*output
	target
	input []input.Action
}

func newSession(cmd *cobra.Command, flags *pageFlags, file string) (s *session, err error) {
	s = &session{pageFlags: flags, output: newOutput(cmd)}
	if err = flags.check(); err != nil {
		return nil, err
	}
	if s.input, err = flags.actions(); err != nil {
		return nil, err
	}
	s.target, err = openTarget(file, flags.root, cmd.InOrStdin())
	return s, err
}

// load returns the page with its input scheduled.
func (s *session) load(ctx context.Context, options loopsim.Options) (*loopsim.Page, error) {
	page, err := loopsim.Load(ctx, s.files, s.name, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(s.Root, s.name), cause(err))
	}
	page.Do(s.input...)
	return page, nil
}

// run runs the page once under the watchdog, and says on standard error why it ended early, if it did.
// The error is nil, an [exitStatus], or why the page could not be loaded.
func (s *session) run(ctx context.Context, reader trace.Reader) error {
	var dog watchdog
	ctx, done := dog.watch(ctx, s)
	defer done()
	options := s.options
	options.Trace = trace.Tee(dog.read, reader)
	page, err := s.load(ctx, options)
	if err != nil {
		return err
	}
	defer page.Close()
	if err := page.Run(s.limit); err != nil {
		return s.stopped(err)
	}
	if work := page.Pending(); len(work) > 0 {
		s.note(fmt.Sprintf("loopsim: stopped after --for %v with work pending: %s", s.limit, s.Pending(work)))
	}
	if len(page.Errors()) > 0 {
		return statusFailed
	}
	return nil
}

// stopped says why a page was stopped.
func (s *session) stopped(reason error) exitStatus {
	if limit, ok := errors.AsType[*core.LimitError](reason); ok {
		s.note(s.At(limit.Site, "stopped: "+(&core.LimitError{Limit: limit.Limit, Value: limit.Value}).Error()))
		return statusLimit
	} else if s.flush() != nil {
		return statusUsage // finish names the failed write
	}
	s.note("loopsim: interrupted")
	return statusInterrupted
}
