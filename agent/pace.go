package agent

import (
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/tasksources"
)

var speeds = []core.Candidate{
	{Label: "work takes as long as it is priced"},
	{Label: "all work takes twice as long as it is priced"},
	{Label: "all work takes half as long as it is priced"},
}

// chooseSpeed lets a chooser say that the prices are out by [core.SpeedFactor], unless time is to be exact.
func (a *Agent) chooseSpeed() {
	if a.options.Prices == (cost.Prices{}) || a.Loop.Jitter < time.Microsecond {
		return
	}
	factors := [...]float64{1, core.SpeedFactor, 1.0 / core.SpeedFactor}
	if taken := a.Loop.Choose(core.Speed, speeds); taken > 0 {
		a.options.Prices = a.options.Prices.Scaled(factors[taken])
		a.Loop.Meter.Prices = a.options.Prices
	}
}

// tellChooser tells the chooser what the running task has done.
func (a *Agent) tellChooser(task *tasksources.Task, source tasksources.Source) {
	loop := a.Loop
	if !task.Quiet {
		loop.Affect(eventloop.ScriptState)
	}
	loop.Ran(eventloop.Ran{ID: task.ID(), Name: task.Name, Cause: task.Cause, Source: source.String()})
}
