package web

import (
	"math/rand/v2"
	"time"

	"github.com/loopsim/loopsim/trace"
)

const (
	sampleDepth = 256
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

// countCalls tells the trace of the calls of each callback, once its microtasks have run.
func (rn *runtime) countCalls() {
	rn.engine.CountCalls()
	tell := func() {
		if counts := rn.engine.TakeCalls(); counts != nil {
			rn.loop.Emit(nil, trace.Calls{Counts: counts})
		}
	}
	before := rn.loop.AfterCheckpoint
	rn.loop.AfterCheckpoint = func() {
		if before != nil {
			before()
		}
		if rn.loop.Err() == nil { // or else the engine may be gone
			tell()
		}
	}
}
