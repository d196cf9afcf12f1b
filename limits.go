package loopsim

import (
	"cmp"
	"time"
)

// Limits stop a page that runs away, with a [*core.LimitError]. A field of zero is as in [DefaultLimits].
type Limits struct {
	Steps      int           // calls and branches in one task, and the platform's work that takes as long
	Microtasks int           // microtasks in one checkpoint
	TaskTime   time.Duration // virtual time of one task
	Memory     int           // bytes that the page holds: scripts, documents, queues and output
	Workers    int           // alive at once
	Frames     int           // in the page at once
	Requests   int           // in flight at once, or open sockets of Node's
}

// DefaultLimits returns the limits that a page has unless it is given others.
func DefaultLimits() Limits {
	return Limits{
		Steps:      500_000_000,
		Microtasks: 2_000_000,
		TaskTime:   10 * time.Minute,
		Memory:     512 << 20,
		Workers:    256,
		Frames:     1000,
		Requests:   50_000,
	}
}

func (l Limits) orDefaults() Limits {
	d := DefaultLimits()
	return Limits{
		Steps:      cmp.Or(l.Steps, d.Steps),
		Microtasks: cmp.Or(l.Microtasks, d.Microtasks),
		TaskTime:   cmp.Or(l.TaskTime, d.TaskTime),
		Memory:     cmp.Or(l.Memory, d.Memory),
		Workers:    cmp.Or(l.Workers, d.Workers),
		Frames:     cmp.Or(l.Frames, d.Frames),
		Requests:   cmp.Or(l.Requests, d.Requests),
	}
}

// stalledTasks stops an endless chain of tasks where the prices make them free, so that the clock stands still.
const stalledTasks = 1_000_000
