package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/explore"
	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/trace"
	"github.com/loopsim/loopsim/trace/chrome"
)

// A session is a command's page, with its checked flags and its output.
type session struct {
	*pageFlags
	*output
	target
	outputs  *outputFiles
	input    []input.Action
	measures bool // whether a run goes on until what it has begun is on the screen
	atOnce   int  // how many pages may share the heap, if more than one
}

func newSession(cmd *cobra.Command, flags *pageFlags, file string) (s *session, err error) {
	s = &session{pageFlags: flags, output: newOutput(cmd)}
	err = flags.check()
	if err != nil {
		return nil, err
	}
	s.outputs, err = planOutputs(cmd)
	if err != nil {
		return nil, err
	}
	s.outputs.protectPaths(flags.inputFile)
	s.outputs.protectProfile(flags.profile)
	// Collecting less often makes runs faster. The soft limit keeps that from costing much memory.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(int64(flags.options.Limits.Memory) * int64(4+runtime.GOMAXPROCS(0)) / 5)
	s.input, err = flags.actions()
	if err != nil {
		return nil, err
	}
	s.options.Storage, err = flags.storage.read(s.outputs)
	if err != nil {
		return nil, err
	}
	s.target, err = openTarget(file, flags.root, cmd.InOrStdin(), s.outputs)
	if err != nil {
		return nil, err
	}
	s.noteSkippedSteps()
	s.noteEmptyInput()
	err = cmp.Or(s.findPage(), s.openAnswers())
	if err != nil {
		return nil, err
	}
	err = flags.openMaps(s.origin(), s.outputs)
	if err != nil {
		return nil, err
	}
	mocks, err := s.parseMocks()
	if err != nil {
		return nil, err
	}
	s.options.Intercept = mocks.Answer
	return s, s.outputs.err()
}

// inSession returns the steps of a command that opens its FILE, does its work and finishes.
func inSession(flags *pageFlags, work func(*cobra.Command, *session) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		s, err := newSession(cmd, flags, args[0])
		if err != nil {
			return err
		}
		return s.finish(work(cmd, s))
	}
}

// finish flushes what the command has printed, writes its files, and returns its outcome.
func (s *session) finish(outcome error) error { return s.outputs.commit(s.output.finish(outcome)) }

// An ending is how a run ended.
type ending struct {
	stopped  error // why it was cut short, or nil
	exitCode int
	undone   []string // the input that never happened
	pending  []agent.Work
	loaded   bool
	document *dom.Document // nil in Node
}

// missedInput describes the input that a run reached its end without, or returns "".
func (e ending) missedInput() string {
	if e.stopped != nil || len(e.undone) == 0 {
		return ""
	}
	return fmt.Sprintf("The run ended before the input %q; --for may be too short", e.undone[0])
}

// failure describes why the run was cut short, or returns "".
func (e ending) failure(files report.Files) string {
	if limit, ok := errors.AsType[*core.LimitError](e.stopped); ok {
		return files.At(limit.Site, "stopped: "+limit.Reason())
	}
	if e.stopped != nil {
		return "loopsim: interrupted"
	}
	return ""
}

func (e ending) code() exitStatus {
	switch _, isLimit := errors.AsType[*core.LimitError](e.stopped); {
	case isLimit:
		return statusLimit
	case e.stopped != nil:
		return statusInterrupted
	case e.missedInput() != "":
		return statusFailed
	}
	return exitStatus(e.exitCode)
}

// firstReleaseNote is needed because a schedule holds no record of its order, against which a replay could be checked.
const firstReleaseNote = "loopsim: this schedule of the first release runs with that release's prices. If the model " +
	`has changed where it matters, the order is another; "loopsim explore" lists today's`

// run runs the page once, with its schedule and its trace file, and says on standard error why it ended early.
func (s *session) run(ctx context.Context, reader trace.Reader) (end ending, err error) {
	options := s.options
	var replay *explore.Replay
	if s.schedule != "" {
		replay, err = explore.NewReplay(s.schedule)
		if err != nil {
			return end, fmt.Errorf("--schedule: %w", err)
		}
		options.Chooser = replay
		if replay.Version() == 1 {
			s.note(firstReleaseNote)
		}
	}
	options.Trace = reader
	if s.traceFile == "" {
		end, err = s.simulate(ctx, options)
	} else {
		writeErr := s.outputs.stage(s.traceFile, func(w io.Writer) error {
			file := chrome.NewWriter(w, s.url())
			file.MapSites(s.sourceMaps().Original)
			options.Sampling = true
			options.Trace = trace.Tee(reader, file.Read)
			end, err = s.simulate(ctx, options)
			return cmp.Or(err, file.Close())
		})
		err = cmp.Or(err, writeErr)
	}
	switch {
	case err != nil:
	case end.stopped != nil:
		s.noteStop(end.stopped)
	case replay != nil && replay.Err() != nil:
		err = fmt.Errorf("--schedule: %w; give the same FILE and flags as to explore", replay.Err())
	case len(end.pending) > 0:
		s.note(fmt.Sprintf("loopsim: stopped after --for %v with work pending: %s", s.limit, s.Pending(end.pending)))
	}
	return end, err
}

// sourceMaps returns a reader of the page's source maps.
func (s *session) sourceMaps() *report.SourceMaps {
	return &report.SourceMaps{Network: s.network()}
}

// simulate runs the page once under a watchdog. Several can run at a time.
func (s *session) simulate(ctx context.Context, options loopsim.Options) (_ ending, err error) {
	defer func() {
		// A fault of our own must not cost what the page has printed, or the other runs of a sweep.
		if fault := recover(); fault != nil {
			summary, _, _ := strings.Cut(fmt.Sprint(fault), "\n")
			err = fmt.Errorf("%s met a fault in loopsim, which is worth reporting: %s", s.path(), summary)
		}
	}()
	var dog watchdog
	ctx, done := dog.watch(ctx, s)
	defer done()
	options.Trace = trace.Tee(dog.read, options.Trace)
	page, err := s.load(ctx, options)
	if err != nil {
		return ending{}, &loadError{s.path(), cause(err)}
	}
	defer page.Close()
	if err := page.Do(s.input...); err != nil {
		return ending{}, &loadError{s.path(), err}
	}
	stopped := page.Run(s.limit)
	if stopped == nil && (s.measures || len(page.UndoneInput()) > 0) {
		stopped = page.Finish()
	}
	dog.abandoned = errors.Is(stopped, loopsim.ErrAbandoned)
	return ending{stopped, page.ExitCode(), page.UndoneInput(), page.Pending(), page.Loaded(), page.Document()}, nil
}

// path returns FILE as its user would name it.
func (s *session) path() string { return filepath.Join(s.Root, cmp.Or(s.Page, s.name)) }

// A loadError says why a page could not start.
type loadError struct {
	path   string
	reason error
}

func (e *loadError) Error() string { return e.path + ": " + e.reason.Error() }

func (s *session) noteStop(reason error) {
	if s.flush() == nil { // a failed write is named when the output is finished
		s.note(ending{stopped: reason}.failure(s.Files))
	}
}
