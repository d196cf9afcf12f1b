package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/trace/chrome"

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

// An ending is how a run ended.
type ending struct {
	stopped error // why it was cut short, or nil
	failed  bool
	undone  []string // the input that never happened
}

func endingOf(page *loopsim.Page, stopped error) ending {
	return ending{stopped, len(page.Errors()) > 0, page.UndoneInput()}
}

// status returns nil or an [exitStatus].
func (e ending) status() error {
	switch _, isLimit := errors.AsType[*core.LimitError](e.stopped); {
	case isLimit:
		return statusLimit
	case e.stopped != nil:
		return statusInterrupted
	case e.failed:
		return statusFailed
	}
	return nil
}

// run runs the page once under the watchdog, with its trace file, and says on standard error why it ended early.
func (s *session) run(ctx context.Context, reader trace.Reader) (end ending, err error) {
	if s.traceFile == "" {
		return s.runWatched(ctx, reader)
	}
	writeErr := writeFile(s.traceFile, func(w io.Writer) error {
		file := chrome.NewWriter(w, network.Origin+"/"+s.name)
		end, err = s.runWatched(ctx, trace.Tee(reader, file.Read))
		return cmp.Or(err, file.Close())
	})
	return end, cmp.Or(err, writeErr)
}

func (s *session) runWatched(ctx context.Context, reader trace.Reader) (ending, error) {
	var dog watchdog
	ctx, done := dog.watch(ctx, s)
	defer done()
	options := s.options
	options.Trace = trace.Tee(dog.read, reader)
	page, err := s.load(ctx, options)
	if err != nil {
		return ending{}, err
	}
	defer page.Close()
	end := endingOf(page, page.Run(s.limit))
	if end.stopped != nil {
		s.noteStop(end.stopped)
	} else if work := page.Pending(); len(work) > 0 {
		s.note(fmt.Sprintf("loopsim: stopped after --for %v with work pending: %s", s.limit, s.Pending(work)))
	}
	return end, nil
}

func (s *session) noteStop(reason error) {
	if limit, ok := errors.AsType[*core.LimitError](reason); ok {
		s.note(s.At(limit.Site, "stopped: "+limit.Reason()))
	} else if s.flush() == nil { // a failed write is named when the output is finished
		s.note("loopsim: interrupted")
	}
}
