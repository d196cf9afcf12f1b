package main

import (
	"strings"

	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/internal/stepper"
)

func (s *session) newStepper() *stepper.Recorder {
	served := s.network()
	return stepper.New(stepper.Settings{
		Title:        s.path(),
		Profile:      profileOf(s.options),
		Policy:       unless(strings.ToLower(s.policy), ownPolicy),
		Node:         s.options.Node.Name != "",
		DrainPerList: s.options.Node.DrainPerList,
		EmptyPage:    s.inEmptyPage(),
		Locator:      report.Locator{Files: s.Files, Maps: &report.SourceMaps{Network: served}},
	})
}

// stepperEnding returns what the stepper says of a whole run, given the note about its order.
func (s *session) stepperEnding(end ending, order string) stepper.Ending {
	e := stepper.Ending{Why: "Nothing is left to do, so the run is over."}
	switch {
	case end.stopped != nil:
		e.Why = "The run was cut short. " + end.failure(s.Files)
	case len(end.pending) > 0:
		e.Why = "The run has reached its limit of " + s.limit.String() + ", with work still waiting."
	case s.options.Node.Name != "":
		e.Why = "The process has ended."
	}
	if order != "" {
		e.Note = strings.ToUpper(order[:1]) + order[1:] + "."
	}
	return e
}
