package report

import (
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/explore"
)

// An Exploration is the report of a search over schedules, in its JSON form.
type Exploration struct {
	Version  int       `json:"version"`
	Page     string    `json:"page"`
	Profile  string    `json:"profile"`
	JitterMs float64   `json:"jitterMs"`
	Complete bool      `json:"complete"`
	Runs     int       `json:"runs"`
	Outcomes []Outcome `json:"outcomes"`
	Varied   []string  `json:"varied"`
	Coverage *Coverage `json:"coverage,omitempty"` // if it has run out of runs

	// Why the search is not complete, if not for the number of runs.
	Interrupted bool `json:"interrupted,omitempty"`
	Runaway     bool `json:"runaway,omitempty"`
	NotLoaded   bool `json:"notLoaded,omitempty"`
}

// Coverage is [explore.Coverage] in its JSON form.
type Coverage struct {
	Departures int     `json:"departures"`
	Samples    int     `json:"samples"`
	New        int     `json:"newInSamples"`
	Tasks      int     `json:"tasks"`
	Miss       float64 `json:"missChance"`
	Settled    bool    `json:"settled"`
}

// An Outcome is what a page did under some schedule.
type Outcome struct {
	Lines      []string `json:"lines"`
	Errors     []string `json:"errors"`
	Document   []string `json:"document,omitempty"` // how it ends differently from the first
	Status     int      `json:"status"`
	Unfinished bool     `json:"unfinished,omitempty"` // time ran out with work pending
	Schedule   string   `json:"schedule"`
	Choices    []string `json:"choices"` // the schedule in words
}

// NewExploration returns a report with no outcomes.
func NewExploration(page, profile string, jitter time.Duration, inNode bool) *Exploration {
	e := &Exploration{Version: 1, Page: page, Profile: profile, JitterMs: exactMs(jitter), Outcomes: []Outcome{}}
	late := fmt.Sprintf("up to %v ms", e.JitterMs)
	if jitter < time.Microsecond {
		e.Varied = []string{"the choice of a queue and the phase of frames, with nothing late"}
		return e
	}
	if inNode {
		e.Varied = []string{
			"the clock, the thread pool and sockets, " + late + " late",
			fmt.Sprintf("script %d times as fast where a timer races I/O", core.SpeedFactor),
		}
		return e
	}
	e.Varied = []string{
		"tasks, frames and the setting of timers, " + late + " late",
		fmt.Sprintf("each fetch or XHR %v ms slow", exactMs(core.Slowness(jitter))),
		fmt.Sprintf("all work %d times as fast or as slow", core.SpeedFactor),
	}
	return e
}

// Departures puts each departure from the default schedule into words.
func Departures(departures []explore.Departure, maps *SourceMaps) []string {
	label := func(c core.Candidate) string {
		if c.Site == nil {
			return c.Label
		}
		return c.Label + " (" + Line(maps.Original(c.Site)) + ")"
	}
	return each(departures, func(d explore.Departure) string {
		text := "at " + Milliseconds(d.Time) + ", "
		switch {
		case d.Kind == core.Speed:
			return d.Taken.Label
		case d.Kind != core.NextTask || !d.Taken.RunsTask():
			return text + label(d.Taken)
		case d.Taken.Delay >= noticeable:
			late := label(d.Default) + " is " + Milliseconds(d.Taken.Delay) + " late"
			return text + late + ", and " + label(d.Taken) + " runs first"
		}
		return text + label(d.Taken) + " runs before " + label(d.Default)
	})
}
