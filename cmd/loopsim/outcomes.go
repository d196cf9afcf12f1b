package main

import (
	"context"
	"crypto/sha256"
	"strings"
	"sync"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/explore"
	"github.com/loopsim/loopsim/agent/node"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/report"
	"github.com/loopsim/loopsim/trace"
)

// An outcome is what tells two runs apart.
type outcome struct {
	lines, errors string // each entry ends in a line break
	difference    string // likewise, from the document of the default run
	document      [sha256.Size]byte
	status        exitStatus
	limited       bool
	unfinished    bool
	loaded        bool
	refusal       string // why the page could not start, or a fault of loopsim's own
}

// Failure implements [explore.Failing].
func (o outcome) Failure() string {
	switch {
	case o.status == 0:
		return ""
	case o.errors == "" && o.difference != "":
		return "another document"
	}
	return "failed: " + o.errors
}

// A judge runs a session's page for a search, and says what came of each run.
type judge struct {
	*session
	selector dom.Selector // of the part of the document that counts
	strict   bool         // whether a difference there fails even a run whose output differs too
	gaps     *gapNotes

	mapping sync.Mutex
	maps    *report.SourceMaps

	// Of the default run, which ends before any other starts.
	once            sync.Once
	usualLines      string
	usualAppearance []string
}

func (j *judge) outcomeOf(ctx context.Context, chooser core.Chooser) outcome {
	var lines, failures strings.Builder
	options := j.options
	options.Chooser = chooser
	options.Trace = func(e trace.Event) {
		j.gaps.read(e)
		if line, ok := e.Output(); ok {
			lines.WriteString(line + "\n")
		} else if failure, ok := e.Data.(trace.Error); ok {
			text := j.In(e.Document, j.original(e.Site), failure.Text)
			failures.WriteString(strings.ReplaceAll(text, "\n", " ") + "\n")
		}
	}
	end, err := j.simulate(ctx, options)
	if err != nil {
		return outcome{refusal: err.Error()}
	}
	if end.stopped != nil {
		failures.WriteString(end.failure(j.Files) + "\n")
	} else if missed := end.missedInput(); missed != "" {
		failures.WriteString(missed + "\n")
	}
	o := outcome{
		lines:      lines.String(),
		errors:     failures.String(),
		status:     end.code(),
		limited:    end.stopped != nil,
		unfinished: len(end.pending) > 0,
		loaded:     end.loaded,
	}
	if end.document != nil && !o.limited {
		j.compare(&o, report.Appearance(end.document, j.selector))
	}
	return o
}

func (j *judge) original(site *trace.Site) *trace.Site {
	j.mapping.Lock()
	defer j.mapping.Unlock()
	return j.maps.Original(site)
}

// compare adds to an outcome how its document differs from the default run's.
func (j *judge) compare(o *outcome, appearance []string) {
	j.once.Do(func() {
		j.usualLines = o.lines
		j.usualAppearance = appearance
	})
	for _, line := range report.Difference(j.usualAppearance, appearance) {
		o.difference += line + "\n"
	}
	if o.difference == "" {
		return
	}
	o.document = sha256.Sum256([]byte(strings.Join(appearance, "\n")))
	// Output that differs may be all that the document shows, and so may the moment at which --for cuts it off.
	if j.strict || o.lines == j.usualLines && !o.unfinished {
		o.status = max(o.status, statusFailed)
	}
}

// report returns what a search has found, and the status that its outcomes call for.
func (j *judge) report(found explore.Report[outcome], interrupted bool) (e *report.Exploration, status exitStatus) {
	e = report.NewExploration(j.path(), profileOf(j.options), j.options.Jitter, j.options.Node != node.Profile{})
	e.Complete = found.Complete
	e.Runs = found.Runs
	e.Interrupted = interrupted
	if c := found.Coverage; !found.Complete {
		e.Coverage = &report.Coverage{
			Departures: c.Departures, Samples: c.Samples, New: c.New, Tasks: c.Tasks,
			Miss: c.Miss, Settled: c.Settled(),
		}
	}
	for _, o := range found.Outcomes {
		e.Outcomes = append(e.Outcomes, report.Outcome{
			Lines:      splitLines(o.Value.lines),
			Errors:     splitLines(o.Value.errors),
			Document:   splitLines(o.Value.difference),
			Status:     int(o.Value.status),
			Unfinished: o.Value.unfinished,
			Schedule:   o.Schedule,
			Choices:    report.Departures(o.Departures, j.maps),
		})
		status = max(status, min(o.Value.status, statusFailed))
		if o.Value.limited {
			status = statusLimit
			e.Runaway = true
		} else if !o.Value.loaded {
			e.Complete = false
			e.NotLoaded = true
		}
	}
	if interrupted {
		status = statusInterrupted
	}
	return e, status
}

func splitLines(text string) []string {
	lines := strings.Split(text, "\n")
	return lines[:len(lines)-1]
}
