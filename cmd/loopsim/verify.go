package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/browser"
	"github.com/loopsim/loopsim/internal/verify"
)

const chromeUsage = "the `path` of the browser (default: CHROME_PATH, or else the usual places)"

type verifyFlags struct {
	pageFlags
	json   bool
	chrome string
}

func verifyCommand() *cobra.Command {
	var flags verifyFlags
	cmd := &cobra.Command{
		Use:   "verify FILE",
		Short: "Play a journey in the model and in your Chrome, and show where they part",
		Long: `Play a journey in the model and in the Chrome that is installed, with the same
files and mocks. Compare the DOM after each step, the console and the times, and
give the --cpu that fits this machine. Chrome can reach nothing else.

The status is 1 if they did different work. Times alone never fail it.`,
		Example: `  loopsim verify dist --input-file steps.txt --mock '/api/orders=orders.json'`,
		Args:    oneFile,
		RunE:    inSession(&flags.pageFlags, flags.run),
	}
	set := cmd.Flags()
	set.BoolVar(&flags.json, "json", false, "print the report as JSON")
	set.StringVar(&flags.chrome, "chrome", "", chromeUsage)
	flags.register(set, "chromium", "vitals", "trace", "schedule")
	// A command line of jank's works as it is.
	for _, name := range []string{"budget", "allow", "baseline"} {
		set.StringArray(name, nil, "")
		_ = set.MarkHidden(name)
	}
	return cmd
}

func (f *verifyFlags) run(cmd *cobra.Command, s *session) error {
	if s.options.Node.Name != "" {
		return errors.New("verify needs a browser's profile")
	}
	chrome, err := browser.Find(f.chrome)
	if err != nil {
		return err
	}
	ctx, stop := untilEnded(cmd.Context())
	defer stop()
	journey := verify.Journey{
		Files: s.files, Name: s.name, Recording: s.recording, Options: s.options, Input: s.input, Limit: s.limit,
	}
	result, err := journey.Run(ctx, chrome)
	if limit, ok := errors.AsType[*core.LimitError](err); ok {
		s.noteStop(limit)
		return statusLimit
	}
	switch {
	case ctx.Err() != nil:
		s.noteStop(ctx.Err())
		return statusInterrupted
	case err != nil:
		return &loadError{s.path(), cause(err)}
	case f.json:
		writeJSON(&s.out, result.Summary())
	default:
		_, _ = io.WriteString(&s.out, result.Text(s.path()))
	}
	if result.Difference != nil {
		return statusFailed
	}
	return nil
}

// untilEnded turns the signals that would end the process into the end of a context, so that a browser is cleaned up.
func untilEnded(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}
