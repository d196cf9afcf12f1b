package web

import (
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/trace"
)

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

var momentsOfMarks = [...]eventloop.MomentKind{
	engine.EnterMark:     eventloop.Enter,
	engine.StatementMark: eventloop.Statement,
	engine.AwaitMark:     eventloop.Await,
	engine.YieldMark:     eventloop.Yield,
	engine.ReturnMark:    eventloop.Return,
}

// showMarks lets the loop's inspector follow the scripts.
func (rn *runtime) showMarks() {
	rn.loop.Stack = rn.engine.Frames
	rn.engine.OnMarks(func(mark engine.Mark) { rn.loop.Reached(momentsOfMarks[mark]) })
}
