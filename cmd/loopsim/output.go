package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/loopsim/loopsim/internal/report"
)

// output is a command's two streams. It buffers them, keeps their order, and can be flushed by the watchdog.
type output struct {
	mutex    sync.Mutex
	out, err stream
	pending  *stream
	failure  error // the first failed write to standard output
}

type stream struct {
	owner      *output
	buffer     *bufio.Writer
	isTerminal bool
	width      int // in columns
}

func newOutput(cmd *cobra.Command) *output {
	o := &output{}
	o.out = o.newStream(cmd.OutOrStdout())
	o.err = o.newStream(cmd.ErrOrStderr())
	return o
}

func (o *output) newStream(w io.Writer) stream {
	s := stream{owner: o, buffer: bufio.NewWriter(w), isTerminal: isTerminal(w), width: 120}
	if s.isTerminal {
		if width, _, err := term.GetSize(int(w.(*os.File).Fd())); err == nil && width > 0 {
			s.width = width
		}
	}
	return s
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (s *stream) Write(p []byte) (int, error) {
	o := s.owner
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.pending != s {
		o.flushLocked()
		o.pending = s
	}
	return s.buffer.Write(p)
}

func (s *stream) println(text string) { _, _ = io.WriteString(s, text+"\n") }

func (s *stream) style() report.Style {
	return report.Style{Colour: s.isTerminal && os.Getenv("NO_COLOR") == ""}
}

// note writes a line on standard error.
func (o *output) note(text string) { o.err.println(report.Inert(text)) }

// flush returns the error of the first write to standard output that failed.
func (o *output) flush() error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.flushLocked()
	return o.failure
}

func (o *output) flushLocked() {
	if o.pending == nil {
		return
	}
	if err := o.pending.buffer.Flush(); err != nil && o.pending == &o.out {
		o.failure = err
	}
}

// finish flushes the output, and returns the command's outcome.
func (o *output) finish(outcome error) error {
	if err := o.flush(); err != nil {
		return fmt.Errorf("standard output: %w", cause(err))
	}
	return outcome
}
