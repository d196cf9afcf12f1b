package nodeloop

import (
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
)

func TestNotifyWakesAnotherThreadAtItsOwnTime(t *testing.T) {
	l := New(Profile{}, agent.Options{})
	var notified bool
	var sent, woke time.Duration
	code := -1
	l.Main(func() {
		worker := l.NewWorker(func(exit int) { code = exit })
		worker.Main(func() {
			worker.Charge(5 * time.Millisecond)
			sent = worker.Now()
			worker.Notify("place", 1)
			worker.Exit(3)
		})
		l.SetTimeout(func() {}, time.Second)
		notified = l.Wait("place", core.Forever)
		woke = l.Now()
	})
	if err := l.Run(); err != nil || !notified || woke != sent || code != 3 {
		t.Errorf("error %v, notified %v at %v, sent at %v, exit code %d", err, notified, woke, sent, code)
	}
}

func TestAWaitThatNothingCanEndStopsTheRun(t *testing.T) {
	l := New(Profile{}, agent.Options{})
	l.Main(func() { l.Wait("place", core.Forever) })
	if l.Run() == nil {
		t.Error("the run ended as if the wait had")
	}
}
