package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/loopsim/loopsim/internal/browser"
	"github.com/loopsim/loopsim/internal/har"
	"github.com/loopsim/loopsim/internal/report"
)

type recordFlags struct {
	pageFlags
	harFile, chrome string
	credentials     bool
}

// visitFlags are those of a page that also apply to a real site.
var visitFlags = []string{
	"for", "input", "input-file", "device", "viewport", "locale", "timezone",
	"storage-state", "storage-origin", "cookie", "local-storage", "session-storage",
}

func recordCommand() *cobra.Command {
	var flags recordFlags
	cmd := &cobra.Command{
		Use:   "record URL",
		Short: "Visit a site in your Chrome, and save its responses and a trace",
		Long: `Play a journey on a real site, in the Chrome that is installed, with a fresh
profile. Save every response as a HAR file, which the other commands can run with
no server, and a trace for DevTools' Performance panel.

The status is 1 if an input could not be played. The files then end at that step.`,
		Example: `  loopsim record http://localhost:5173/ --input-file steps.txt --save-har shop.har
  loopsim jank shop.har --input-file steps.txt`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("record needs one URL, and got %d; see loopsim record --help", len(args))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	set := cmd.Flags()
	set.SortFlags = false
	all := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.register(all, "chromium")
	all.Lookup("for").Usage = "how long to wait after the input for the network to rest, at most"
	set.StringVar(&flags.harFile, "save-har", "recording.har", "the `file` for the responses")
	set.StringVar(&flags.traceFile, "trace", "recording.trace.json", "the `file` for the trace, or '' for none")
	set.BoolVar(&flags.credentials, "keep-credentials", false, "keep cookies and authorization headers in the HAR file")
	set.StringVar(&flags.chrome, "chrome", "", chromeUsage)
	all.VisitAll(func(flag *pflag.Flag) {
		if slices.Contains(visitFlags, flag.Name) {
			set.AddFlag(flag)
		}
	})
	return cmd
}

func (f *recordFlags) run(cmd *cobra.Command, address string) error {
	outputs, err := planOutputs(cmd)
	if err != nil {
		return err
	}
	recording, err := f.plan(address, outputs)
	if err != nil {
		return err
	}
	out := newOutput(cmd)
	return outputs.commit(out.finish(f.record(cmd, recording, out, outputs)))
}

func (f *recordFlags) plan(address string, outputs *outputFiles) (r browser.Recording, err error) {
	site, err := url.Parse(address)
	if err != nil || site.Scheme != "http" && site.Scheme != "https" || site.Host == "" {
		return r, fmt.Errorf("%q is not a URL that starts with http:// or https://", address)
	}
	if err := f.check(); err != nil {
		return r, err
	}
	outputs.protectPaths(f.inputFile)
	r = browser.Recording{Address: address, Limit: f.limit}
	r.Input, err = f.actions()
	if err != nil {
		return r, err
	}
	f.options.Storage, err = f.storage.read(outputs)
	if err != nil {
		return r, err
	}
	r.Page = f.options
	r.Traffic = &browser.Traffic{}
	r.Path, err = browser.Find(f.chrome)
	return r, cmp.Or(outputs.err(), err)
}

func (f *recordFlags) record(cmd *cobra.Command, r browser.Recording, out *output, outputs *outputFiles) error {
	ctx, stop := untilEnded(cmd.Context())
	defer stop()
	var visitErr, writeErr error
	if f.traceFile == "" {
		visitErr = r.Run(ctx, io.Discard)
	} else {
		writeErr = outputs.stage(f.traceFile, func(w io.Writer) error {
			visitErr = r.Run(ctx, w)
			return nil
		})
	}
	var outcome error
	switch _, isObstacle := errors.AsType[browser.Obstacle](visitErr); {
	case ctx.Err() != nil:
		return errors.New("interrupted, so nothing was saved")
	case isObstacle:
		out.note("loopsim: " + visitErr.Error())
		outcome = statusFailed
	case visitErr != nil:
		return visitErr
	}
	log := har.Log{Creator: har.Creator{Name: "loopsim", Version: version()}, Entries: r.Traffic.Entries(f.credentials)}
	err := cmp.Or(writeErr, outputs.stage(f.harFile, func(w io.Writer) error { return har.Write(w, log) }))
	if err != nil {
		return err
	}
	out.out.println(report.Inert(fmt.Sprintf("%s has %d requests.", f.harFile, len(log.Entries))))
	for _, entry := range log.Entries {
		if r := entry.Response; r.Status >= 200 && r.Content.Text == nil && entry.Request.Method == "GET" {
			out.note("loopsim: Chrome did not keep the body of " + entry.Request.URL)
		}
	}
	return outcome
}
