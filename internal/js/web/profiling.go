package web

import (
	"math/rand/v2"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/dom/live"
	"github.com/loopsim/loopsim/trace"
)

const (
	sampleDepth = 8
	// The gaps between samples are drawn at random below maxSampleGap, from a fixed seed. With any pattern in them,
	// some loop would fall into step with it, and be caught on one line more often than on its twin.
	maxSampleGap = 200 * time.Microsecond
)

// A sampler says when an agent's running scripts are next sampled.
type sampler struct {
	last   time.Duration
	gap    time.Duration
	random rand.PCG
}

// Enter tells the trace that a script or a function is about to run.
func (r *Realm) Enter(name string, site *trace.Site) {
	r.sampleIfDue() // what a host function has done so far is its caller's, not this callback's
	r.loop.Announce(name, site, r.firing)
	r.loop.Work(cost.Callback, 1)
	r.firing = 0
	if r.Sampling && r.rt.Site() == nil {
		r.sampler.last = r.loop.Now()
	}
}

// requested tells the trace that a script has asked for a callback, and returns its id.
func (r *Realm) requested(name string, id int) int {
	if r.Traced {
		r.loop.Emit(r.rt.Site(), trace.Request{Name: name, ID: id})
	}
	return id
}

// answering says which request the next callback is for.
func (r *Realm) answering(id int) *Realm {
	if r.Traced {
		r.firing = id
	}
	return r
}

func (rn *runtime) sampleIfDue() {
	if rn.Sampling && rn.loop.Now()-rn.sampler.last >= rn.sampler.gap {
		rn.sample()
	}
}

// sample puts the time since the last sample down to the running script, if there is one.
func (rn *runtime) sample() {
	stack := rn.engine.Sites(sampleDepth)
	if stack == nil {
		return
	}
	since := max(rn.sampler.last, rn.loop.TaskStart())
	rn.loop.Emit(stack[0], trace.Sample{Start: since, Callers: stack[1:]})
	rn.sampler.last = rn.loop.Now()
	rn.sampler.gap = time.Duration(rn.sampler.random.Uint64() % uint64(maxSampleGap))
}

func (r *Realm) chargeForChange(c dom.Change) {
	if c.Kind == dom.Created {
		r.loop.Work(cost.ParsedNode, 1)
	} else {
		r.loop.Work(cost.Mutation, max(len(c.Added)+len(c.Removed), 1))
	}
}

// chargeForSearches charges for the nodes that queries have looked at since it last did.
func (r *Realm) chargeForSearches() {
	d := r.global.Document
	if d == nil {
		return
	}
	s := &r.searches
	if s.byLists == nil {
		s.byLists = live.Searched(d)
	}
	if searched := d.Searched() + *s.byLists; searched != s.charged {
		r.loop.Work(cost.SearchedNode, int(searched-s.charged))
		s.charged = searched
	}
}

// searches count the nodes of a realm's document that have been looked at.
type searches struct {
	byLists *uint64 // kept at hand, since it is read around each host call
	charged uint64
}
