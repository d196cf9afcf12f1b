package eventloop

import (
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/cost"
)

const toilLimit core.Limit = "endless loop: one task gave the platform the work of over %v steps"

// stepToil is about how long a step of a script takes to simulate.
const stepToil = 20 * time.Nanosecond

// toils has the kinds of work that a loop can ask for in few steps and little virtual time, though each takes long to
// simulate.
var toils = [cost.Kinds]time.Duration{
	cost.Realm:         2 * time.Millisecond,
	cost.ProcessCall:   10 * time.Microsecond,
	cost.PromiseStep:   time.Microsecond,
	cost.DeflatedByte:  10 * time.Nanosecond,
	cost.InflatedByte:  2 * time.Nanosecond,
	cost.LayoutPass:    25 * time.Microsecond,
	cost.LayoutSibling: 80 * time.Nanosecond,
}

// Toil counts work of the platform's towards [Loop.StepLimit], by about how long it takes to simulate. That must be an
// estimate, not a measurement, so that each run is stopped at the same point. Virtual time does not move.
func (l *Loop) Toil(estimate time.Duration) {
	l.toil += estimate
	if l.inTask && l.err == nil && exceeds(int(l.toil/stepToil), l.StepLimit) {
		l.Exceed(toilLimit, l.StepLimit, l.Site())
	}
}
