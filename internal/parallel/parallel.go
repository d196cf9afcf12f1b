// Package parallel spreads independent runs over processors without letting that show in their order.
package parallel

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// lead is how many results may wait behind a slow one.
const lead = 1024

// Ordered yields f(0) to f(n-1) in that order, computing up to workers at a time, or one for each
// processor if that is 0. Once ctx ends no call starts. No call outlives the loop over the results.
func Ordered[T any](ctx context.Context, n, workers int, f func(int) T) iter.Seq2[int, T] {
	workers = min(n, cmp.Or(workers, runtime.GOMAXPROCS(0)))
	return func(yield func(int, T) bool) {
		if workers <= 1 {
			for i := range n {
				if ctx.Err() != nil || !yield(i, f(i)) {
					break
				}
			}
			return
		}
		ctx, cancel := context.WithCancel(ctx)
		var running sync.WaitGroup
		defer running.Wait()
		defer cancel()

		slots := make([]chan T, min(n, lead))
		room := make(chan struct{}, lead)
		for i := range slots {
			slots[i] = make(chan T, 1)
		}
		var started atomic.Int64
		for range workers {
			running.Go(func() {
				for ctx.Err() == nil {
					select {
					case <-ctx.Done():
					case room <- struct{}{}:
						i := int(started.Add(1)) - 1
						if i >= n {
							return
						}
						slots[i%lead] <- f(i)
					}
				}
			})
		}
		for i := range n {
			select {
			case result := <-slots[i%lead]:
				if <-room; !yield(i, result) {
					return
				}
			case <-ctx.Done():
				// The calls that have started still count.
				if running.Wait(); len(slots[i%lead]) == 0 || !yield(i, <-slots[i%lead]) {
					return
				}
			}
		}
	}
}
