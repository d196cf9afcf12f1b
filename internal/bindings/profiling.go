package bindings

import (
	"time"

	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/trace"
)

const (
	sampleDepth = 8
	// The gaps between samples are spread evenly below maxSampleGap. With a fixed gap, a loop whose rounds are about as
	// long would be caught on the same line each time. The stride is the golden section, which spreads them best.
	maxSampleGap    = 200 * time.Microsecond
	sampleGapStride = 123_607 * time.Nanosecond
)

// A sampler says when an agent's running scripts are next sampled.
type sampler struct {
	last time.Duration
	gap  time.Duration
}

// enter tells the trace that a script or a function is about to run.
func (r *Realm) enter(name string, site *trace.Site) {
	r.sampleIfDue() // what a host function has done so far is its caller's, not this callback's
	r.agent.Announce(name, site, r.firing)
	r.agent.Work(cost.Callback, 1)
	r.firing = 0
	if r.Sampling && r.rt.Site() == nil {
		r.sampler.last = r.agent.Now()
	}
}

// requested tells the trace that a script has asked for a callback, and returns its id.
func (r *Realm) requested(name string, id int) int {
	r.agent.Emit(r.rt.Site(), trace.Request{Name: name, ID: id})
	return id
}

// answering says which request the next callback is for.
func (r *Realm) answering(id int) *Realm {
	r.firing = id
	return r
}

func (r *Realm) sampleIfDue() {
	if r.Sampling && r.agent.Now()-r.sampler.last >= r.sampler.gap {
		r.sample()
	}
}

// sample puts the time since the last sample down to the running script, if there is one.
func (r *Realm) sample() {
	stack := r.rt.Sites(sampleDepth)
	if stack == nil {
		return
	}
	since := max(r.sampler.last, r.agent.TaskStart())
	r.agent.Emit(stack[0], trace.Sample{Start: since, Callers: stack[1:]})
	r.sampler.last = r.agent.Now()
	r.sampler.gap = (r.sampler.gap + sampleGapStride) % maxSampleGap
}

func (r *Realm) chargeForChange(c dom.Change) {
	if c.Kind == dom.Created {
		r.agent.Work(cost.ParsedNode, 1)
	} else {
		r.agent.Work(cost.Mutation, max(len(c.Added)+len(c.Removed), 1))
	}
}
