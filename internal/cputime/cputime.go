// Package cputime tells how much processor time a job has had, among others in the same process.
//
// Go keeps no such figure for a goroutine, and only some systems give it for a thread. But the scheduler shares the
// processors evenly among jobs that never wait, so each is given an equal part of what the whole process uses.
package cputime

import (
	"sync"
	"time"
)

// A Pool shares out the processor time of the process among its running jobs. It is safe for concurrent use.
type Pool struct {
	read func() (used time.Duration, now time.Time)

	lock  sync.Mutex
	jobs  int
	used  time.Duration
	now   time.Time
	share time.Duration
}

// NewPool returns a pool with no jobs.
func NewPool() *Pool {
	return &Pool{read: func() (time.Duration, time.Time) { return process(), time.Now() }}
}

// Join counts one more job.
func (p *Pool) Join() { p.update(1) }

// Leave counts one job less.
func (p *Pool) Leave() { p.update(-1) }

// Share returns a clock that advances by the processor time that each running job gets.
func (p *Pool) Share() time.Duration { return p.update(0) }

func (p *Pool) update(joining int) time.Duration {
	p.lock.Lock()
	defer p.lock.Unlock()
	used, now := p.read()
	if p.jobs > 0 {
		// A job has one processor at most. The collector may be using the others.
		p.share += min((used-p.used)/time.Duration(p.jobs), now.Sub(p.now))
	}
	p.used = used
	p.now = now
	p.jobs += joining
	return p.share
}
