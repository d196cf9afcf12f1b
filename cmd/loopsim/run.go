package main

import (
	"cmp"
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/internal/stepper"
	"github.com/loopsim/loopsim/trace"
)

func runCommand() *cobra.Command {
	var (
		flags    pageFlags
		explain  bool
		htmlFile string
	)
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a page or a script, and print its console output",
		Long: `Run a .html page, or a .js or .mjs script in an empty page. FILE "-" reads a
script from standard input.

Standard output is exactly the page's console.log, info and debug lines.`,
		Example: `  loopsim run examples/order.html --explain
  loopsim run examples/order.html --html steps.html
  loopsim run examples/click.html --input '300ms click #inner'
  echo 'setTimeout(() => console.log(2)); console.log(1)' | loopsim run -`,
		Args: oneFile,
		RunE: inSession(&flags, func(cmd *cobra.Command, s *session) error {
			return s.runAndShow(cmd.Context(), explain, htmlFile)
		}),
	}
	cmd.Flags().BoolVar(&explain, "explain", false, "give a step-by-step account of the loop on standard error")
	cmd.Flags().StringVar(&htmlFile, "html", "", "write a page that steps through the run to `file`")
	flags.register(cmd.Flags(), "spec")
	return cmd
}

// runAndShow runs the page, with an account of it and a stepper if those are wanted.
func (s *session) runAndShow(ctx context.Context, explain bool, htmlFile string) error {
	var inspectors []eventloop.Inspector
	reader := trace.Tee(s.printOutput, s.printComplaint)
	if explain {
		account := &report.Explainer{Out: &s.err, Style: s.err.style(), EmptyPage: s.inEmptyPage()}
		inspectors = append(inspectors, account.Inspect)
		reader = account.Read
		// The account has every line, so a terminal that shows both streams would show each twice.
		if !s.out.isTerminal || !s.err.isTerminal {
			reader = trace.Tee(s.printOutput, reader)
		}
	}
	var steps *stepper.Recorder
	if htmlFile != "" {
		steps = s.newStepper()
		inspectors = append(inspectors, steps.Inspect)
		reader = trace.Tee(reader, steps.Read)
	}
	var shown glance
	needsNode := false
	end, err := s.run(inspectedBy(ctx, inspectors), func(e trace.Event) {
		reader(e)
		shown.read(e)
		if failure, ok := e.Data.(trace.Error); ok && s.inEmptyPage() {
			needsNode = needsNode || lacksNode().MatchString(failure.Text)
		}
	})
	if missed := end.missedInput(); missed != "" {
		s.note(missed)
	}
	if err != nil {
		return err
	}
	if needsNode {
		s.note("loopsim: this looks like a script for Node, but it ran in a page; try --profile node")
	}
	var order string
	if end.stopped == nil {
		order = s.otherOrder(ctx, s.options, &shown)
	}
	if order != "" {
		s.note("loopsim: " + order)
	}
	page := func(w io.Writer) error { return steps.WriteHTML(w, s.stepperEnding(end, order)) }
	return cmp.Or(s.outputs.stage(htmlFile, page), end.code().orNil())
}

var lacksNode = lazy.Regexp(
	`ReferenceError: (require|process|module|exports|global|Buffer|setImmediate|__dirname|__filename) is not defined|` +
		`Failed to load the script node:|` +
		`failed to resolve the module specifier "(assert|events|fs|net|os|path|process|stream|timers|util)[/"]`,
)

// inEmptyPage reports whether FILE is a script that a browser's profile runs.
func (s *session) inEmptyPage() bool {
	return s.options.Node.Name == "" && !s.isPage()
}

func inspectedBy(ctx context.Context, inspectors []eventloop.Inspector) context.Context {
	if len(inspectors) == 0 {
		return ctx
	}
	return eventloop.WithInspector(ctx, func(loop *eventloop.Loop, moment eventloop.Moment) {
		for _, inspect := range inspectors {
			inspect(loop, moment)
		}
	})
}

func (s *session) printOutput(e trace.Event) {
	switch line, ok := e.Output(); {
	case !ok:
	case s.out.isTerminal:
		s.out.println(report.Inert(line))
	default:
		s.out.println(line)
	}
}

func (s *session) printComplaint(e trace.Event) {
	switch data := e.Data.(type) {
	case trace.Console:
		if _, isOutput := e.Output(); !isOutput {
			s.note(data.Text)
		}
	case trace.Error:
		s.note(s.In(e.Document, e.Site, data.Text))
	case trace.Gap:
		s.note(s.In(e.Document, e.Site, "note: "+data.Text))
	}
}
