package absence

import (
	"time"

	"github.com/loopsim/loopsim/trace"
)

const (
	// drift is how far apart in time a page and its trial may be on one path. To look at a stand-in takes time too.
	drift = 20 * time.Millisecond
	// maxIdle is how long a trial goes on after the page has run out of work.
	maxIdle = time.Minute
)

// A trial is a run in which some of the APIs that the model lacks have stand-ins.
type trial struct {
	Rerun
	replay     *Replay
	hasStandIn func(api string) bool
	conduct    conduct
	used       []lookUp
}

// try starts a trial, or returns nil.
func (q *Inquiry) try(hasStandIn func(api string) bool) *trial {
	if q.trials == maxTrials || q.Journal.incomplete {
		return nil
	}
	q.trials++
	t := &trial{replay: q.Journal.replay(), hasStandIn: hasStandIn}
	t.Rerun = q.Rerun(t, t.replay, t.conduct.read)
	if t.Rerun == nil {
		return nil
	}
	return t
}

func (t *trial) LookedFor(api string, _ *trace.Site) bool { return t.hasStandIn(api) }

func (t *trial) Used(api string, site *trace.Site) {
	if !includes(t.used, api) {
		t.used = append(t.used, lookUp{api, site})
	}
}

// catchUp runs the trial as far as the page has come, or until it uses a stand-in.
func (t *trial) catchUp(page *conduct, p Progress) {
	for t.used == nil {
		deadline := p.Now + min(p.Idle, maxIdle)
		if t.conduct.tasks < page.tasks {
			deadline += drift
		}
		if !t.StepBy(deadline) {
			return
		}
	}
}

// departs reports whether the trial has left the page's path.
func (t *trial) departs(page *conduct, p Progress) bool {
	return t.used != nil || t.Err() != nil || t.conduct.differs(page, p)
}
