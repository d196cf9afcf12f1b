package bindings

import (
	"time"

	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/trace"
)

const (
	sampleInterval = 100 * time.Microsecond
	sampleDepth    = 8
)

// enter tells the trace that a script or a function is about to run.
func (r *Realm) enter(name string, site *trace.Site) {
	r.agent.Announce(name, site, r.firing)
	r.agent.Work(cost.Callback, 1)
	if r.firing = 0; r.Sampling && r.rt.Site() == nil {
		r.sampled = r.agent.Now()
	}
}

// requested tells the trace that a script has asked for a callback, and returns its id.
func (r *Realm) requested(name string, id int) int {
	r.agent.Emit(trace.Event{Kind: trace.Request, Name: name, ID: id, Site: r.rt.Site()})
	return id
}

// answering says which request the next callback is for.
func (r *Realm) answering(id int) *Realm {
	r.firing = id
	return r
}

// sample puts the time since the last sample down to the running script, if there is one.
func (r *Realm) sample() {
	if stack := r.rt.Sites(sampleDepth); stack != nil {
		r.agent.Emit(trace.Event{Kind: trace.Sample, Site: stack[0], Since: max(r.sampled, r.agent.TaskStart()), Detail: stack[1:]})
		r.sampled = r.agent.Now()
	}
}

func (r *Realm) chargeForChange(c dom.Change) {
	if c.Kind == dom.Created {
		r.agent.Work(cost.ParsedNode, 1)
	} else {
		r.agent.Work(cost.Mutation, max(len(c.Added)+len(c.Removed), 1))
	}
}
