package main

import (
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
)

// A progress bar is shown on standard error, and only on a terminal.
type progress struct{ bar *progressbar.ProgressBar }

// newProgress takes a total of -1 if that is not known.
func newProgress(cmd *cobra.Command, total int, what string) progress {
	return progress{progressbar.NewOptions(total,
		progressbar.OptionSetWriter(cmd.ErrOrStderr()), progressbar.OptionSetVisibility(isTerminal(cmd.ErrOrStderr())),
		progressbar.OptionSetDescription(what), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(100*time.Millisecond),
	)}
}

func (p progress) advance() { _ = p.bar.Add(1) }
func (p progress) finish()  { _ = p.bar.Finish() }
func (p progress) clear()   { _ = p.bar.Clear() }
