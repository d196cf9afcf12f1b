package eventloop

import (
	"slices"
	"time"

	"github.com/loopsim/loopsim/agent/core"
)

// slice is how far a busy loop's clock may get ahead of the others'.
const slice = 100 * time.Microsecond

// A Family is the loops that run beside a root, as workers do. Each has a clock of its own and is a coroutine, so that
// it can pause in the middle of a task. The root drives them all, always running the one that is furthest behind.
type Family[M comparable] struct {
	Root    *Loop
	Members []M // those that have not ended, oldest first
	Started int // how many there have been

	LoopOf func(M) *Loop
	// NextActivity returns when a member next has something to do, or [core.Forever].
	NextActivity func(M) time.Duration
	// Resume runs a member until it pauses.
	Resume func(M)
}

// Add makes a member of a new loop, whose clock starts at a time.
func (f *Family[M]) Add(member M, start time.Duration) {
	f.Started++
	f.Members = append(f.Members, member)
	f.Root.Pause = f.catchUp
	loop := f.LoopOf(member)
	loop.join(f.Root, f.Started)
	loop.SkipTo(start)
}

// Remove forgets a member that has ended.
func (f *Family[M]) Remove(member M) {
	f.Members = slices.DeleteFunc(f.Members, func(m M) bool { return m == member })
}

func (f *Family[M]) catchUp() {
	f.Run(f.Root.Now)
	f.Root.PauseAt = f.Root.Now() + slice
}

// Run runs the members until none has anything to do by the horizon.
func (f *Family[M]) Run(horizon func() time.Duration) {
	for f.Root.Err() == nil {
		behind, at := f.furthestBehind()
		if at == core.Forever || at > horizon() {
			return
		}
		loop := f.LoopOf(behind)
		loop.SleepUntil(at)
		loop.PauseAt = loop.Now() + slice
		f.Resume(behind)
	}
}

func (f *Family[M]) furthestBehind() (behind M, at time.Duration) {
	at = core.Forever
	for _, member := range f.Members {
		if next := f.NextActivity(member); next < at {
			behind = member
			at = next
		}
	}
	return behind, at
}

// join numbers a loop, and makes it share what the loops of a page have in common.
func (l *Loop) join(root *Loop, id int) {
	l.ID = id
	l.FirstRelease = root.FirstRelease
	l.Inspector = root.Inspector
	l.Noise = root.Noise
	l.gaps = root.notedGaps()
}
