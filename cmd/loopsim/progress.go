package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

// A progress bar is shown on standard error, and only on a terminal. The usual
// library for one links a network stack, which would slow every start.
type progress struct {
	out   io.Writer // nil if it is not shown
	what  string
	drawn time.Time
}

func newProgress(cmd *cobra.Command, what string) *progress {
	p := &progress{what: what}
	if isTerminal(cmd.ErrOrStderr()) {
		p.out = cmd.ErrOrStderr()
	}
	return p
}

func (p *progress) show(done, total int) {
	const width, interval = 30, 100 * time.Millisecond
	if p.out != nil && time.Since(p.drawn) > interval {
		p.drawn = time.Now()
		bar := strings.Repeat("=", width*done/max(total, done, 1))
		_, _ = fmt.Fprintf(p.out, "\r[%-*s] %d/%d %s", width, bar, done, total, p.what)
	}
}

// clear makes room for other output.
func (p *progress) clear() {
	if !p.drawn.IsZero() {
		p.drawn = time.Time{}
		_, _ = io.WriteString(p.out, "\r\x1b[K")
	}
}
