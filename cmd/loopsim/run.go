package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/trace"
)

func runCommand() *cobra.Command {
	var (
		flags   pageFlags
		explain bool
	)
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a page or a script, and print its console output",
		Long: `Run a .html page, or a .js or .mjs script in an empty page. FILE "-" reads a
script from standard input.

Standard output is exactly the page's console.log, info and debug lines.`,
		Example: `  loopsim run examples/order.html --explain
  loopsim run examples/click.html --input '300ms click #inner'
  echo 'setTimeout(() => console.log(2)); console.log(1)' | loopsim run -`,
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := newSession(cmd, &flags, args[0])
			if err != nil {
				return err
			}
			end, err := s.run(cmd.Context(), s.printer(explain))
			if missed := end.missedInput(); missed != "" {
				s.note(missed)
			}
			return s.finish(cmp.Or(err, end.code().orNil()))
		},
	}
	cmd.Flags().BoolVar(&explain, "explain", false, "give a step-by-step account of the loop on standard error")
	flags.register(cmd.Flags(), "spec")
	return cmd
}

// printer returns the reader that prints what the page says, and its errors.
func (s *session) printer(explain bool) trace.Reader {
	if !explain {
		return trace.Tee(s.printOutput, s.printComplaint)
	}
	// The account has every line, so a terminal that shows both streams would show each twice.
	account := &report.Explainer{Out: &s.err, Style: s.err.style()}
	if s.out.isTerminal && s.err.isTerminal {
		return account.Read
	}
	return trace.Tee(s.printOutput, account.Read)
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
